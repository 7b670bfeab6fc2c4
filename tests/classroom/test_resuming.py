"""Stopping, running again, and never losing a mark."""

import os
import signal
import subprocess
import time

import psutil
import pytest

from classroom.kit import (
    COMMAND,
    PRODUCT,
    RIGHT,
    WRONG,
    grade,
    grade_arguments,
    right_if_it_can,
    run,
    tiny_pack,
    write,
)


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_run_carries_on(pack, tmp_path, stop):
    slow = right_if_it_can("import time; time.sleep(0.2)")
    source, out = write(tmp_path / "in", {f"{n}.py": slow for n in range(12)}), tmp_path / "out"
    line = [*COMMAND, *map(str, grade_arguments(pack, source, out)), "--jobs", "1"]
    with subprocess.Popen(line, stderr=subprocess.PIPE, text=True, start_new_session=True) as first:
        wait_for(lambda: len(list(out.glob("feedback/*"))) >= 2)
        descendants = psutil.Process(first.pid).children(recursive=True)
        # Ctrl-C reaches the whole group; a kill reaches one process.
        (os.killpg if stop == signal.SIGINT else os.kill)(first.pid, stop)
        assert "Traceback" not in first.stderr.read()
    assert first.returncode == (130 if stop == signal.SIGINT else -stop)
    wait_for(lambda: all(map(is_gone, descendants)))
    assert not (out / "grades.csv").exists()

    graded = grade(pack, write(source, {"0.py": WRONG}), out, "--jobs", 4)
    assert "unchanged since the last run" in graded.terminal
    assert [row["score"] for row in graded.table] == ["0.75"] + ["1.0"] * 11
    assert len({result["seed"] for result in graded.results}) == 1


def test_a_run_clears_what_a_killed_one_left_and_no_more(pack, tmp_path):
    holds = (
        "from beamjudge.classroom.marking.scratch_folder import temporary_folder\n"
        "with temporary_folder() as folder:\n    print(folder.name, flush=True)\n    input()"
    )
    temporary = write(tmp_path / "tmp", {"other": ""})
    options = {"env": os.environ | {"TMPDIR": str(temporary)}}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with (
        subprocess.Popen([COMMAND[0], "-c", holds], **pipes, **options) as killed,
        subprocess.Popen([COMMAND[0], "-c", holds], **pipes, **options) as running,
    ):
        assert (temporary / killed.stdout.readline().strip()).is_dir()
        in_use = running.stdout.readline().strip()
        killed.kill()
        grade(pack, write(tmp_path / "in", {"a.py": RIGHT}), tmp_path / "out", **options)
        assert set(os.listdir(temporary)) == {"other", in_use}
        running.communicate("\n")


def test_only_what_changed_is_judged_again_and_no_mark_is_lost(tmp_path):
    pack, out = tiny_pack(tmp_path / "pack"), tmp_path / "out"
    uses_helper = "from helper import f\ndef combine(a, b):\n    return f(a) + b\n"
    files = {"a/main.py": uses_helper, "a/helper.py": "f = abs", "b.py": RIGHT, "c.py": WRONG}
    source = write(tmp_path / "in", files)
    first = grade(pack, source, out)
    original = (out / "grades.csv").read_bytes()

    (out / first.rows["b"]["feedback"]).unlink()
    same = grade(pack, source, out)
    assert "0 judged, 3 unchanged" in same.terminal
    assert same.results == first.results and "accepted" in same.page("b")
    assert not (out / "earlier").exists()

    (source / "c.py").unlink()
    changed = grade(pack, write(source, {"a/helper.py": "f = int"}), out)
    assert "1 judged, 2 unchanged" in changed.terminal
    assert [row["score"] for row in changed.table] == ["1.0", "1.0", "0.75"]
    assert "scored 0.75 before" in changed.rows["a"]["notes"]
    assert "earlier run" in changed.rows["c"]["notes"]
    assert (out / "earlier/grades-1.csv").read_bytes() == original

    write(out, {"grades.csv": "the instructor's own edits"})
    write(pack, {"solutions/add_up.py": WRONG})
    mended = grade(pack, source, out)
    assert [row["score"] for row in mended.table[:2]] == ["0.75", "0.75"]
    assert (out / "earlier/grades-2.csv").read_text() == "the instructor's own edits"


def test_a_run_that_would_lose_marks_is_refused(pack, tmp_path):
    source = write(tmp_path / "in", {"a/1.py": RIGHT, "a/2.py": PRODUCT})
    out, foreign = tmp_path / "out", write(tmp_path / "foreign", {"grades.csv": "mine"})
    first = grade(pack, source, out)
    assert grade(pack, source, tmp_path / "new").results[0]["seed"] != first.results[0]["seed"]
    for arguments, cause in [
        ([*grade_arguments(pack, source, out), "--seed", 1], "another seed"),
        (grade_arguments(pack, source, out, ["multiply"]), "marks for add-up"),
        (grade_arguments(pack, source, foreign), "grades.csv of its own"),
    ]:
        process = run(*arguments)
        assert process.returncode == 2 and cause in process.stderr
    both = grade(pack, source, out, problems=["add-up", "multiply"])
    assert both.result("a") == first.result("a")
    assert both.result("a", "multiply")["verdict"] == "accepted"


def test_two_runs_cannot_share_a_folder(pack, tmp_path):
    from beamjudge.classroom.gradebook.store import open_store

    source = write(tmp_path / "in", {"a.py": RIGHT})
    with open_store(tmp_path, print):
        process = run(*grade_arguments(pack, source, tmp_path))
    assert process.returncode == 2 and "Another `beamjudge grade`" in process.stderr


@pytest.mark.parametrize("fault", ["1 / 0", "os._exit(1)"], ids=["raises", "dies"])
def test_a_fault_of_the_judge_is_not_a_zero(tmp_path, fault):
    pack, out = tiny_pack(tmp_path / "pack"), tmp_path / "out"
    path = pack / "problems/add-up/problem.py"
    check = f"check=lambda attempt: {fault} if attempt.got == 13 else None, seconds="
    path.write_text("import os\n" + path.read_text().replace("seconds=", check))
    files = {"a.py": "def combine(a, b):\n    return 13\n", "b.py": RIGHT}
    source = write(tmp_path / "in", files)
    temporary = write(tmp_path / "tmp", {"beamjudge-exam/mine": ""})
    graded = grade(pack, source, out, "--jobs", 1, env=os.environ | {"TMPDIR": str(temporary)})
    assert os.listdir(temporary) == ["beamjudge-exam"]
    assert graded.verdicts() == {"a": "judge-error", "b": "accepted"}
    assert graded.rows["a"]["score"] == "" and "NOT MARKED" in graded.terminal
    assert "1 judged, 1 unchanged" in grade(pack, source, out).terminal
