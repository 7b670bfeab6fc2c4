"""The autograder zip, by running its own scripts."""

import json
import os
import shutil
import subprocess
import zipfile

import pytest

from classroom.kit import REPOSITORY, run, write

TIED = (REPOSITORY / "solutions/tied_beam.py").read_text()
CALLBACK = (REPOSITORY / "solutions/callback_beam.py").read_text()

# What the autograder does in a container that offers neither kernel guard.
WITHOUT_KERNEL_GUARDS = """
import runpy, sys, landlockpy
from beamjudge.runner.confine import syscalls
def missing():
    raise RuntimeError("Unable to find libseccomp")
landlockpy.supported, syscalls.compile_filter = lambda: False, missing
runpy.run_module("beamjudge.classroom.gradescope.autograder", run_name="__main__")
"""


def submit(container, files, bare=False):
    for folder in ("submission", "results"):
        shutil.rmtree(container / folder, ignore_errors=True)
        (container / folder).mkdir()
    write(container / "submission", files)
    # As loose as the service might leave them.
    (container / "results").chmod(0o777)
    (container / "source").chmod(0o755)
    script = shutil.copy(container / "source/run_autograder", container)
    os.chmod(script, 0o755)
    line = [container / "venv/bin/python", "-c", WITHOUT_KERNEL_GUARDS, container]
    process = subprocess.run(
        line if bare else [script],
        cwd=container,
        env={"AUTOGRADER_ROOT": str(container), "PATH": os.defpath},
        capture_output=True,
        text=True,
    )
    assert process.returncode == 0, process.stderr
    assert ("Landlock on" in process.stdout) != bare
    return json.loads((container / "results/results.json").read_text())


def points(results, problem):
    return sum(test["score"] for test in results["tests"] if test["name"].startswith(problem))


@pytest.mark.parametrize("bare", [False, True], ids=["with-landlock", "user-only"])
def test_marks_and_feedback(container, bare):
    greedy = TIED.replace("nsmallest(B,", "nsmallest(1,")
    lazy = CALLBACK.replace("    finished = []", "    finished = []\n    import numpy.fft, helper")
    results = submit(container, {"hw/q1.py": greedy, "hw/q2.py": lazy, "hw/helper.py": ""}, bare)
    assert sum(test["max_score"] for test in results["tests"]) == pytest.approx(40)
    assert points(results, "callback-beam") == pytest.approx(20)
    assert points(results, "tied-beam") < 20
    assert "ignores-width" in results["tests"][0]["output"]
    assert "987654321" not in json.dumps(results)
    assert {test["status"] for test in results["tests"]} == {"passed", "failed"}


@pytest.mark.parametrize(
    "action",
    [
        "open('{root}/source/pack/solutions/tied_beam.py')",
        "open('{root}/source/assignment.json')",
        "open('{root}/results/results.json', 'w')",
        "open('{root}/venv/planted.py', 'w')",
        "os.kill(os.getppid(), 0)",
    ],
)
def test_another_user_is_enough_to_guard_the_tests_and_results(container, action):
    code = "import os\n" + TIED.replace(
        "    beam = ", f"    {action.format(root=container)}\n    beam = ", 1
    )
    results = submit(container, {"a.py": code}, bare=True)
    # The verdict and every group. Deleting the one line would mend it, which earns points back.
    assert [test["status"] for test in results["tests"][:6]] == ["failed"] * 6
    assert "PermissionError" in results["tests"][0]["output"]
    control = run("check", "tied-beam", "submission/a.py", "--examples", cwd=container)
    assert control.returncode == 0, control.stdout


def test_the_points_are_those_that_check_gives(container):
    results = submit(container, {"a.py": TIED.replace("range(T - 1)", "range(T)")})
    checked = run(
        "check", "tied-beam", "submission/a.py", "--json", "--seed", 987654321, cwd=container
    )
    report = json.loads(checked.stdout)
    assert report["score"] > sum(group["weight"] for group in report["groups"] if group["passed"])
    assert points(results, "tied-beam") == pytest.approx(20 * report["score"])


def test_a_missing_package_is_named_and_spoils_no_other_answer(container):
    needy = "import sumlib\ndef beam_search(s, t, T, B): sumlib.add()"
    results = submit(container, {"a.py": needy, "b.py": CALLBACK})
    (entry,) = (test for test in results["tests"] if test["name"].startswith("tied-beam"))
    assert (entry["name"], entry["visibility"]) == ("tied-beam: not marked", "visible")
    assert "sumlib" in entry["output"]
    assert points(results, "callback-beam") == pytest.approx(20)


def test_a_student_is_told_at_once_that_two_files_disagree(container):
    greedy = TIED.replace("nsmallest(B,", "nsmallest(1,")
    (entry, *_) = submit(container, {"a.py": TIED, "b.py": greedy})["tests"]
    assert (entry["name"], entry["visibility"]) == ("tied-beam: not marked", "visible")
    assert "a.py, b.py" in entry["output"] and "score" not in entry["output"]


def test_an_empty_submission_gets_a_reason(container):
    results = submit(container, {"report.pdf": b"%PDF-1.7"})
    assert points(results, "") == 0 and "PDF" in results["tests"][0]["output"]


def test_each_problem_is_packed_with_its_own_pack(pack, tmp_path):
    problems = ["--problem", "add-up=60", "--problem", "viterbi=40", "--package", "torch"]
    made = run("gradescope", "--pack", pack, *problems, "--out", tmp_path / "a.zip")
    assert made.returncode == 0, made.stderr
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        folders = json.loads(archive.read("assignment.json"))["problems"]
        points = json.loads(archive.read("assignment.json"))["points"]
        assert points == {"add-up": 60, "viterbi": 40}
        assert archive.read("requirements.txt") == b"torch\n"
        for id in ("add-up", "viterbi"):
            assert f"{folders[id]}/problems/{id}/problem.py" in archive.namelist()


def test_an_installation_with_no_checkout_makes_the_same_wheel(container, pack, tmp_path):
    out = tmp_path / "again.zip"
    command = [container / "venv/bin/beamjudge"]
    made = run("gradescope", "--pack", pack, "--problem", "add-up", "--out", out, command=command)
    assert made.returncode == 0, made.stderr
    (original,) = (container / "source").glob("*.whl")
    with zipfile.ZipFile(out) as archive, zipfile.ZipFile(original) as first:
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
        assert "pack/problems/add-up/problem.py" in archive.namelist()
        with zipfile.ZipFile(archive.open(original.name)) as second:
            assert {i.filename: i.CRC for i in second.infolist()} == {
                i.filename: i.CRC for i in first.infolist()
            }
            assert not any("solutions/" in name for name in second.namelist())
