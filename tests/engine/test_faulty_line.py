"""The faulty line, what it does to the mark, and the run that is shown where there is none."""

import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from beamjudge import check
from beamjudge.cli.check import command
from beamjudge.judging.diagnosis import failures
from beamjudge.judging.lines.faulty_line import LineSearch
from beamjudge.runner.tracing import LineCounter, TooManyLines
from kit import RIGHT, beamjudge, notebook, strict_json
from small_pack import write_pack

# It ranks the wrong way round, on line 4.
SLIP = """\
def top_k(scores, k):
    order = list(range(len(scores)))
    print("sorting", order)
    order.sort(key=lambda index: scores[index])
    return order[:k]
"""
SLIPPED_LINE = "order.sort(key=lambda index: scores[index])"
# Two faults that have no name, so that no one edit repairs it.
TWO_SLIPS = RIGHT.replace("(c - x,", "(c - x * x * x + 1,").replace("-beam[0][0]", "7 - beam[0][0]")


@pytest.fixture
def checked(judged):
    """Checks a file against a private pack that lists no mistakes."""
    write_pack()
    return lambda source, name="mine.py": judged(source, name, "top-k", pack="exam")


def test_the_command_line_gives_the_line_and_keeps_the_edit_until_asked():
    write_pack()
    Path("mine.py").write_text(SLIP)
    command = ["check", "top-k", "mine.py", "--pack", "exam"]

    text = beamjudge(*command).stdout
    assert text.index("wrong answer") < text.index(f"line 4 of mine.py:\n    {SLIPPED_LINE}")
    assert "reverse" not in text and "for one faulty line = 0.75" in text
    assert "reverse=True" in beamjudge(*command, "--show-edit").stdout
    report = strict_json(beamjudge(*command, "--json").stdout)
    assert report["line"] == {"number": 4, "text": SLIPPED_LINE, "cell": None}
    assert (report["verdict"], report["score"]) == ("wrong-answer", 0.75)


def test_a_notebook_names_the_cell(checked):
    report = checked(notebook("%matplotlib inline", f"!ls\n{SLIP}", "top_k([1], 1)"), "mine.ipynb")
    assert report.line[:3] == (5, SLIPPED_LINE, 3)
    assert "reverse" not in report._repr_html_() + repr(report)


def test_a_live_function_with_a_closure():
    write_pack()
    extra = 1

    def top_k(scores, k):
        order = sorted(range(len(scores)), key=lambda index: -scores[index])
        return order[: k + extra]

    report = check("top-k", top_k, pack="exam", show_edit=True)
    assert report.line.text == "return order[: k + extra]"
    assert "<code>k + extra</code> to <code>k</code>" in report._repr_html_()


@pytest.mark.parametrize(
    "source, number",
    [
        pytest.param(
            "SPARE = 1\ndef top_k(s, k):\n"
            "    order = sorted(range(len(s)), key=lambda i: -s[i])\n"
            "    return order[: min(k + SPARE, len(s) + SPARE)]\n",
            1,
            id="constant",
        ),
        pytest.param(
            "class Solution:\n    def top_k(self, s, k):\n        return self.order(s)[:k]\n"
            "    @staticmethod\n    def order(s):\n"
            "        return sorted(range(1, len(s)), key=lambda i: -s[i])\n",
            6,
            id="method",
        ),
        pytest.param(
            "import functools\n@functools.cache\ndef order(s):\n"
            "    return sorted(range(len(s)), key=lambda i: (-s[i], -i))\n"
            "def top_k(s, k):\n    return order(tuple(s))[:k]\n",
            4,
            id="cached helper",
        ),
        pytest.param(
            "def top_k(s, k):\n    left, best = dict(enumerate(s)), []\n    while k > 0:\n"
            "        best.append(max(left, key=left.get))\n        left.pop(best[-1])\n"
            "        k += 1\n    return best\n",
            6,
            id="raises",
        ),
        pytest.param(
            "def top_k(s, k):\n    n = 0\n    while n < k:\n        n *= 1\n"
            "    return sorted(range(len(s)), key=lambda i: -s[i])[:n]\n",
            4,
            id="endless loop",
        ),
    ],
)
def test_where_the_fault_may_be(checked, source, number):
    assert checked(source).line.number == number


def test_a_helper_module_is_named(checked):
    Path("ranking.py").write_text(SLIP)
    line = checked("import ranking\ndef top_k(s, k):\n    return ranking.top_k(s, k)\n").line
    assert (line.source, line.number) == ("ranking.py", 4)


def test_a_missing_term_is_found_but_earns_nothing(checked):
    report = checked(
        "def top_k(s, k):\n    best = sorted(range(len(s)), key=lambda i: -s[i])\n"
        "    first, *rest = best[:k]\n    first = [first]\n    print(first)\n    return rest\n"
    )
    assert (report.line.number, report.score) == (6, 0)


def test_nonsense_has_no_line(checked):
    report = checked("def top_k(s, k):\n    return list(range(len(s)))[:k]\n")
    assert report.line is None and report.score == 0


def test_a_failure_that_needs_an_earlier_call_has_no_line(checked):
    report = checked(
        "seen = {}\ndef top_k(s, k):\n"
        "    return seen.setdefault(k, sorted(range(len(s)), key=lambda i: -s[i])[:k])\n"
    )
    assert report.mistake.id == "keeps-state" and report.line is None


def test_edited_code_cannot_harm_a_file(checked):
    Path("thesis.txt").write_text("years of work")
    checked(
        "def top_k(s, k):\n    log, thesis = 'log.txt', 'thesis.txt'\n    if k < 0:\n"
        "        open(thesis, 'w').close()\n    return [0] * k\n"
    )
    assert Path("thesis.txt").read_text() == "years of work"


def test_grade_gives_the_same_line_and_mark_and_never_the_edit():
    write_pack()
    Path("class").mkdir()
    Path("class/ada.py").write_text(SLIP)
    graded = beamjudge("grade", "class", "--pack", "exam", "--problem", "top-k", "--out", "out")
    assert graded.returncode == 0, graded.stderr

    row = strict_json(Path("out/results.jsonl").read_text())
    assert (row["line"]["number"], row["score"]) == (4, 0.75)
    page = next(Path("out/feedback").glob("*.html")).read_text("utf-8")
    assert "Look at line 4" in page and "reverse" not in page


def test_each_part_of_a_report_is_printed_before_the_next_is_worked_out(monkeypatch, capsys):
    printed = []

    def after_reading_the_screen(step):
        return lambda *args: printed.append(capsys.readouterr().out) or step(*args)

    monkeypatch.setattr(failures, "account_for", after_reading_the_screen(failures.account_for))
    monkeypatch.setattr(LineSearch, "find", after_reading_the_screen(LineSearch.find))
    write_pack()
    Path("mine.py").write_text(SLIP)
    with pytest.raises(SystemExit):
        command(["top-k", "mine.py", "--pack", "exam"])

    verdict, diagnosis, rest = *printed, capsys.readouterr().out
    assert verdict.startswith("top-k: wrong answer (") and "expected" not in verdict
    assert "expected" in diagnosis and "wrong answer" not in diagnosis
    assert not re.search(r"(?i)score:? \d", verdict + diagnosis)
    assert rest.endswith("\nScore: 1 − 0.25 for one faulty line = 0.75.\n")


def test_a_notebook_shows_the_verdict_first_and_keeps_one_report():
    write_pack()
    cells = [SLIP, "from beamjudge import check\ncheck('top-k', top_k, pack='exam')"]
    book = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, cells)])
    shown = []

    class Watching(NotebookClient):
        def process_message(self, message, *args):
            shown.append(message["content"].get("data", {}).get("text/html", ""))
            return super().process_message(message, *args)

    Watching(book).execute()
    first, last = filter(None, shown)
    assert "wrong answer" in first and "Look at" not in first and "Look at line 4" in last
    assert [output.output_type for output in book.cells[1].outputs] == ["execute_result"]


def test_with_neither_name_nor_line_their_run_is_beside_the_right_one(judged):
    source = TWO_SLIPS.replace(
        "7 - beam[0][0]", "-beam[0][0] ** 3 * (T > 1) - beam[0][0] * (T < 2)"
    )
    report = judged(source)
    assert not report.mistake and not report.line

    before, after = report.loop.passes[:2]
    assert (report.loop.line, before.when, after.when) == (3, "before the loop", "after pass 1")
    assert after.variables[0].startswith("beam = [(") and after.right.startswith("step 2 keeps [")
    assert report._repr_html_().count(after.right) == 1 and "Your loop at line 3" in repr(report)


def test_the_line_is_found_beneath_float32(judged):
    source = RIGHT.replace("-beam[0][0]", "-beam[-1][0]").replace("(c - x,", "(np.float32(c - x),")
    report = judged(f"import numpy as np\n{source}")
    assert (report.line.number, report.score) == (7, 0.65)
    assert "every hidden case pass in float64" in repr(report)


@pytest.mark.parametrize("most_lines", range(1, 30))
def test_the_line_limit_holds_when_it_falls_on_a_generator_that_is_closing(most_lines):
    def numbers():
        try:
            yield 1
        finally:
            pass

    def long_loop():
        for _ in range(100):
            any(numbers())

    with pytest.raises(TooManyLines), LineCounter({__file__}, most_lines):
        long_loop()
