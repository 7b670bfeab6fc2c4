"""The commands, run as a learner runs them."""

import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pexpect
import pytest

from kit import COMMAND, RIGHT, ROOT, TIES_WRONG, beamjudge, doing, notebook, strict_json


def listed(**options):
    return {row["id"]: row for row in strict_json(beamjudge("list", "--json", **options).stdout)}


def test_from_start_to_solved():
    assert beamjudge("start", "work").returncode == 0
    assert list(listed())[:4] == ["greedy-words", "beam-step", "callback-beam", "tied-beam"]
    untouched = beamjudge("check", "tied-beam", "--json", cwd="work")
    assert (untouched.returncode, strict_json(untouched.stdout)["verdict"]) == (1, "not-attempted")
    assert listed(cwd="work")["tied-beam"]["status"] == "not-attempted"

    Path("work/tied_beam.py").write_text(TIES_WRONG)
    assert beamjudge("check", "tied-beam", "work/tied_beam.py").returncode == 1
    assert "best 75%" in beamjudge("list", cwd="work").stdout
    assert beamjudge("hint", "tied-beam", cwd="work").stdout.startswith("Hint 1 of 3")
    assert beamjudge("hint", "tied-beam", cwd="work").stdout.startswith("Hint 2 of 3")

    Path("work/tied_beam.py").write_text(beamjudge("solution", "tied-beam").stdout)
    assert beamjudge("check", "tied-beam", cwd="work").returncode == 0
    Path("work/tied_beam.py").write_text(TIES_WRONG)
    beamjudge("check", "tied-beam", cwd="work")
    assert listed(cwd="work")["tied-beam"]["status"] == "solved"


def test_a_problem_is_named_by_its_file_or_number_and_in_either_order():
    Path("below").mkdir()
    for name in ("below/tied_beam.py", "a.py"):
        Path(name).write_text(RIGHT)
    for args in (["below/tied_beam.py"], ["a.py", "tied-beam"], ["4", "a.py"]):
        assert beamjudge("check", *args).stdout.startswith("tied-beam: accepted")
    assert beamjudge("show", "4").stdout == beamjudge("show", "tied-beam").stdout
    assert beamjudge("hint", "tied_beam.py").stdout.startswith("Hint 1 of 3")


@pytest.mark.parametrize("name", ['"numpy"', '"num" + "py"'])
def test_numpy_is_there_however_it_is_imported(name):
    Path("a.py").write_text(doing(f"__import__({name}).linalg.inv([[2.0]])"))
    assert beamjudge("check", "tied-beam", "a.py").returncode == 0


def test_a_file_in_the_working_folder_hides_the_one_at_the_top():
    beamjudge("start")
    Path("below").mkdir()
    Path("tied_beam.py").rename("below/tied_beam.py")
    Path("tied_beam.py").write_text(RIGHT)
    said = beamjudge("check", "tied-beam", cwd="below").stdout
    assert "not attempted" in said
    assert "Looked in tied_beam.py." in said
    Path("below/tied_beam.py").unlink()
    said = beamjudge("check", "tied-beam", cwd="below").stdout
    assert "accepted" in said and "Judged ../tied_beam.py." in said


def test_the_steps_that_start_suggests_can_be_pasted():
    shutil.copytree(ROOT / "problems/tied-beam", "my pack/problems/own")
    steps = beamjudge("start", "my work", "--pack", "my pack").stdout.partition("Next:")[2]
    enter, _, show, *_ = (shlex.split(line, comments=True) for line in steps.strip().splitlines())
    assert enter == ["cd", "my work"]
    assert "## Exact rules" in beamjudge(*show[1:], cwd="my work").stdout


def test_the_short_path_counts_down():
    minutes = {id: row["minutes"] for id, row in listed().items() if row["essential"]}
    assert f"{sum(minutes.values())} minutes." in beamjudge("list").stdout
    Path("tied_beam.py").write_text(RIGHT)
    beamjudge("check", "tied-beam")
    left = sum(minutes.values()) - minutes["tied-beam"]
    assert f"{left} minutes left." in beamjudge("list").stdout


def test_stray_progress_does_not_claim_the_folders_below_it():
    Path("below").mkdir()
    assert beamjudge("hint", "tied-beam").stdout.startswith("Hint 1")
    assert beamjudge("hint", "tied-beam", cwd="below").stdout.startswith("Hint 1")


def test_start_never_overwrites():
    Path("tied_beam.py").write_text("mine")
    Path("tied_beam.ipynb").symlink_to("elsewhere")
    assert "left 2 as they were" in beamjudge("start").stdout
    assert Path("tied_beam.py").read_text() == "mine"
    assert not Path("elsewhere").exists()
    assert Path("callback_beam.ipynb").exists()


def test_an_attempted_notebook_is_found_beside_an_untouched_starter():
    Path("tied_beam.ipynb").write_text(notebook(RIGHT))
    beamjudge("start")
    assert beamjudge("check", "tied-beam").returncode == 0


def test_checks_at_once_all_keep_their_progress():
    problems = ["tied-beam", "greedy-trap", "callback-beam"]
    for problem in problems:
        Path(f"{problem}.py").write_text(beamjudge("solution", problem).stdout)
    running = [subprocess.Popen([*COMMAND, "check", name, f"{name}.py"]) for name in problems * 2]
    assert [process.wait() for process in running] == [0] * 6
    assert [id for id, row in listed().items() if row["status"] == "solved"] == sorted(
        problems, key=list(listed()).index
    )


def test_json_has_the_documented_keys_and_follows_the_seed():
    Path("a.py").write_text(TIES_WRONG)
    first, again = (beamjudge("check", "tied-beam", "a.py", "--json", "--seed", 7) for _ in "ab")
    report = strict_json(first.stdout)
    assert first.stdout == again.stdout
    assert (report["problem"], report["verdict"]) == ("tied-beam", "wrong-answer")
    assert (report["score"], report["seed"]) == (0.75, 7)
    assert report["cases"] >= 200
    assert [(g["name"], g["weight"]) for g in report["groups"] if not g["passed"]] == [
        ("ties", 0.25)
    ]
    assert report["mistake"]["id"] == "ties-by-generation-order"
    assert list(report["counterexample"]["arguments"]) == ["start", "trans", "T", "B"]


def test_examples_show_prints_and_solve_nothing():
    Path("a.py").write_text(doing("print('width', B)"))
    shown = beamjudge("check", "tied-beam", "a.py", "--examples")
    assert shown.returncode == 0
    assert all(text in shown.stdout for text in ("width 1", "width 2", "have not been run"))
    assert listed()["tied-beam"]["status"] == "not-attempted"


@pytest.mark.parametrize(
    ("args", "said"),
    [
        (["check", "tide-beam", "a.py"], "Did you mean tied-beam?"),
        (["check", "tied-beam", "missing.py"], "There is no missing.py"),
        (["check", "tied-beam", "."], "is not a file"),
        (["check", "tied-beam"], "beamjudge start"),
        (["check", "a.py"], "beamjudge check PROBLEM a.py"),
        (["check", "a.py", "tied_beam.py"], "two files"),
        (["chek", "tied-beam"], "Did you mean 'check'?"),
        (["show", "0"], "There is no problem"),
        (["show", "../solutions"], "There is no problem"),
        (["list", "--pack", "."], "is not a pack"),
        (["--pack", "nowhere", "list"], "is not a pack"),
        (["start", "a.py/inside"], "Cannot write"),
    ],
)
def test_what_cannot_be_judged_exits_2_with_the_cause(args, said):
    Path("a.py").write_text(RIGHT)
    result = beamjudge(*args)
    assert (result.returncode, result.stdout) == (2, "")
    assert said in result.stderr
    assert "Traceback" not in result.stderr


def test_show_is_markdown_when_piped_and_rendered_in_a_terminal():
    assert "## Exact rules" in beamjudge("show", "tied-beam").stdout
    assert "Viterbi" in beamjudge("show", "tied-beam", "--questions").stdout
    rendered = pexpect.run(" ".join([*COMMAND, "show", "tied-beam"]), encoding="utf-8")
    assert "Exact rules" in rendered
    assert "## Exact rules" not in rendered


def test_a_solution_in_a_narrow_terminal_keeps_its_lines():
    arguments = [*COMMAND[1:], "solution", "tied-beam"]
    with pexpect.spawn(COMMAND[0], arguments, encoding="utf-8", dimensions=(24, 60)) as terminal:
        shown = re.sub(r"\x1b\[[0-9;]*m", "", terminal.read())
    assert shown.splitlines() == beamjudge("solution", "tied-beam").stdout.splitlines()


def test_watch_checks_again_on_each_save():
    Path("a.py").write_text(TIES_WRONG)
    arguments = [*COMMAND[1:], "check", "tied-beam", "a.py", "--watch"]
    with pexpect.spawn(COMMAND[0], arguments, encoding="utf-8", timeout=30) as terminal:
        terminal.expect("wrong answer")
        Path("new").write_text(RIGHT)
        Path("new").replace("a.py")
        terminal.expect("accepted")
        terminal.expect("show tied-beam --questions")
        terminal.expect(r"Checked at \d\d:")
        Path("a.py").write_text("def beam_search(:")
        terminal.expect("invalid submission")
        terminal.sendintr()
        assert "Traceback" not in terminal.read()


def test_watch_sees_a_save_of_a_helper_even_during_a_check():
    Path("helper.py").write_text(f"import time\ntime.sleep(0.3)\n{TIES_WRONG}")
    Path("a.py").write_text("from helper import beam_search")
    arguments = [*COMMAND[1:], "check", "tied-beam", "a.py", "--watch"]
    with pexpect.spawn(COMMAND[0], arguments, encoding="utf-8", timeout=30) as terminal:
        # The search for the faulty line is still to come.
        terminal.expect("wrong answer")
        Path("helper.py").write_text(RIGHT)
        terminal.expect("accepted")
        terminal.expect("Watching")
        Path("notes.txt").write_text("This is not code.")
        assert terminal.expect(["Checked at", pexpect.TIMEOUT], timeout=0.5) == 1
