"""The other commands on Windows."""

import csv
import json
import zipfile
from pathlib import Path

import kit
from beamjudge.pack import open_pack
from kit import RIGHT, ROOT, TIES_WRONG
from windows.wine import beamjudge, output, started, until


def test_start_and_then_check_from_inside(monkeypatch):
    printed = beamjudge("start", "my practice")
    assert Path.cwd().name in printed and 'cd "my practice"' in printed
    monkeypatch.chdir("my practice")
    assert Path("tied_beam.py").read_bytes() == open_pack()["tied-beam"].starter_path.read_bytes()
    Path("tied_beam.py").write_text(beamjudge("solution", "tied-beam"))
    assert "Judged tied_beam.py." in beamjudge("check", "tied-beam")
    assert beamjudge("list") == kit.beamjudge("list").stdout


def test_redirected_output_and_errors_are_utf8():
    spec = beamjudge("show", "tied-beam")
    assert "≤" in spec and spec == kit.beamjudge("show", "tied-beam").stdout
    assert "There is no 束.py." in beamjudge("check", "tied-beam", "束.py", status=2)


def test_a_path_on_another_drive_is_shown_whole():
    program = r"from beamjudge.paths import relative; print(relative('Z:/a'), relative('a/b'))"
    assert output("python", "-c", program) == "Z:\\a a\\b\n"


def test_an_interview_and_the_review_after_it():
    folder = Path("interviews/1-tied-beam")
    with started("beamjudge", "interview", "tied-beam") as run:
        until(run, r"Write your solution in interviews\1-tied-beam\tied_beam.py")
        (folder / "tied_beam.py").write_text(RIGHT, newline="\r\n")
        printed, _ = run.communicate("submit\n" + "B ≤ 束\n\nyes\n" * 10)
    assert "Saved, with the questions" in printed
    assert "B ≤ 束" in (folder / "debrief.md").read_text()

    Path(".beamjudge/v1/tied-beam/mistake-wrong-length").touch()
    with started("beamjudge", "review") as run:
        until(run, "Fix it in reviews\\")
        assert "another terminal" in beamjudge("review", status=2)
        (file,) = Path("reviews").glob("*/tied_beam.py")
        assert file.read_text() != RIGHT
        file.write_text(RIGHT)
        printed, _ = run.communicate("submit\n")
    assert "tied-beam: accepted" in printed and run.returncode == 0


def test_a_round_carries_code_forward_and_resumes():
    folder, code = Path("interviews/1-step-to-search"), ROOT / "solutions/beam_step.py"
    with started("beamjudge", "interview", "step-to-search") as run:
        until(run, "Write your solution in")
        (folder / "beam_step.py").write_text(code.read_text() + "# mine ≤\n", newline="\r\n")
        printed, _ = run.communicate("ask\nsubmit\nleave\n")
    assert "Zero probabilities" in printed
    assert "your code from part 1" in printed and "Paused" in printed
    carried = (folder / "callback_beam.py").read_bytes().decode()
    assert "# mine ≤\n" in carried and "\r" not in carried
    assert "Part 2 of 3" in beamjudge("interview", typed="leave\n")


def test_grade_refuses_unless_unconfined_and_keeps_a_file_that_is_open():
    with zipfile.ZipFile("class.zip", "w") as archive:
        archive.writestr("Zoë 束/tied_beam.py", RIGHT)
        archive.writestr("Zoë 束/what?.py", "")
        archive.writestr("con/tied_beam.py", TIES_WRONG)
    grade = ["grade", "class.zip", "--problem", "tied-beam", "--out", "marks", "--seed", 1]
    assert "confinement needs Linux" in beamjudge(*grade, status=2)
    assert not Path("marks").exists()

    beamjudge(*grade, "--unconfined", "--jobs", 1)
    results = map(json.loads, Path("marks/results.jsonl").read_text().splitlines())
    assert sorted(result["score"] for result in results) == [0.75, 1]
    before = Path("marks/grades.csv").read_text("utf-8-sig")
    assert "Zoë 束" in [cell for row in csv.reader(before.splitlines()) for cell in row]

    Path("as_excel.py").write_text(
        "import subprocess, sys\n"
        "with open('marks/grades.csv'):\n"
        "    command = 'grade --out marks --problem tied-beam=50 --unconfined'.split()\n"
        "    sys.exit(subprocess.call([sys.executable, '-m', 'beamjudge', *command]))\n"
    )
    assert "open in another program" in output("python", "as_excel.py", status=2)
    assert Path("marks/grades.csv").read_text("utf-8-sig") == before


def test_a_new_problem_passes_verify_and_goes_to_gradescope():
    assert '--pack "my pack"' in beamjudge("new", "my-sum", "--pack", "my pack")
    beamjudge("verify", "my-sum", "--pack", "my pack")
    beamjudge("gradescope", "--pack", "my pack", "--problem", "my-sum", "--out", "auto.zip")
    with zipfile.ZipFile("auto.zip") as archive:
        assert "pack/problems/my-sum/problem.py" in archive.namelist()
        assert b"\r" not in archive.read("setup.sh")
        (name,) = (name for name in archive.namelist() if name.endswith(".whl"))
        inside = zipfile.ZipFile(archive.open(name)).namelist()
    assert "beamjudge/runner/system.py" in inside


def test_every_module_imports_but_those_for_linux_or_pytest():
    Path("walk.py").write_text(
        "import beamjudge, importlib, pkgutil\n"
        "for module in pkgutil.walk_packages(beamjudge.__path__, 'beamjudge.'):\n"
        "    try: importlib.import_module(module.name)\n"
        "    except ImportError: print(module.name)\n"
    )
    assert output("python", "walk.py").split() == [
        "beamjudge.runner.confine.kernel",
        "beamjudge.runner.confine.syscalls",
        "beamjudge.testing",
    ]
