"""How reports and specs are shown, above all when they are too long for a screen."""

import html
from copy import deepcopy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.console import Console

from beamjudge import check
from beamjudge.judging.report import Report, ShownCase
from beamjudge.render.html import report_html
from beamjudge.render.markdown import TerminalMarkdown
from beamjudge.render.text import report_text


def report(expected=1, got=2, reproduce="f()"):
    return Report(
        "p", "wrong-answer", 0.0, 1, 0, "", (), (), ShownCase({}, expected, got, reproduce)
    )


def answers(expected, got):
    yours, wanted = report_text(report(expected, got), False).splitlines()[-2:]
    return [wanted.removeprefix("  expected "), yours.removeprefix("  yours    ")]


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(st.integers(1, 60), min_size=1, max_size=3), st.data())
def test_the_difference_is_shown_wherever_it_is(shape, data):
    def filled(sizes):
        return [filled(sizes[1:]) for _ in range(sizes[0])] if sizes else 1

    expected = filled(shape)
    got = deepcopy(expected)
    place = [data.draw(st.integers(0, size - 1)) for size in shape]
    for row, value in [(expected, "wanted"), (got, "given")]:
        for index in place[:-1]:
            row = row[index]
        row[place[-1]] = value
    first, second = answers(expected, got)
    assert "'wanted'" in first and first.replace("wanted", "given") == second
    assert len(first) < 400


@pytest.mark.parametrize(
    ("expected", "got", "shown"),
    [
        ([[0, 1], -1.5], [[1, 0], -1.5], ["[[0, 1], -1.5]", "[[1, 0], -1.5]"]),
        ([0] * 99, [0] * 100, ["[<97 items>, 0, 0]", "[<97 items>, 0, 0, 0]"]),
        ([0] * 99, [], ["[0, 0, 0, <96 items>]", "[]"]),
        # Rounding is not the difference.
        (
            [0.3] * 50,
            [0.1 + 0.2] * 47 + [0.3, 0.3, 0.4],
            [f"[<47 items>, 0.3, 0.3, 0.{n}]" for n in (3, 4)],
        ),
        (
            "a" * 300 + "b" + "a" * 300,
            "a" * 300 + "c" + "a" * 300,
            [f"<270 characters> '{'a' * 30}{c}{'a' * 29}' <271 characters>" for c in "bc"],
        ),
    ],
    ids=["short", "longer", "empty", "rounded", "text"],
)
def test_what_is_left_out_is_counted(expected, got, shown):
    assert answers(expected, got) == shown


def rows(count):
    return "\n".join([*(f"row_{n} = {list(range(8))}" for n in range(count)), "f()"])


def test_an_input_of_a_screenful_can_be_pasted():
    text = report_text(report(reproduce=rows(50)), False)
    assert "paste it" in text
    assert all(line in text for line in rows(50).splitlines())


def test_a_huge_input_is_said_to_be_cut_in_text_and_is_whole_in_html():
    huge = report(reproduce=rows(1000))
    text = report_text(huge, False)
    assert len(text) < 2000 and "paste it" not in text
    assert "cut short" in text and "counterexample.reproduce" in text
    assert rows(1000) in html.unescape(report_html(huge))


WORST_FIRST = """\
def beam_step(sequences, scores, probs, beam_size):
    pool = [
        (seq + [token], score + math.log(prob))
        for seq, score, row in zip(sequences, scores, probs)
        for token, prob in enumerate(row)
        if prob
    ]
    return sorted(pool, key=lambda pair: pair[1])[:beam_size]
"""


def checked(source, folder, monkeypatch):
    monkeypatch.chdir(folder)
    (folder / "mine.py").write_text(source)
    return check("beam-step", "mine.py")


def test_pairs_are_shown_as_the_spec_shows_them(tmp_path, monkeypatch):
    report = checked(f"import math\n{WORST_FIRST}", tmp_path, monkeypatch)
    assert "yours    [([" in repr(report) and "expected [([" in repr(report)
    assert report._repr_html_().count(">[([") == 2
    # The notebook has no more to say about this mistake than the report has.
    assert report.mistake.section == "Other mistakes" and "notebook" not in repr(report)


def test_a_forgotten_import_is_named(tmp_path, monkeypatch):
    assert "Is `import math` missing?" in checked(WORST_FIRST, tmp_path, monkeypatch).message


@pytest.mark.parametrize("width", [30, 60, 80])
def test_a_long_line_of_code_goes_on_indented_and_loses_nothing(width):
    line = "def search(prompt, next_token_fn, context_size, max_new_tokens, stop_sequences, width):"
    console = Console(width=width, color_system=None)
    with console.capture() as printed:
        console.print(TerminalMarkdown(f"```python\n{line}\n\n    pass\n```"))
    first, *rest, blank, last = printed.get().strip("\n").split("\n")
    assert " ".join([first, *rest]).split() == line.split()
    assert rest and all(each.startswith(" " * 10) for each in rest)
    assert (blank.strip(), last.rstrip()) == ("", "      pass")
