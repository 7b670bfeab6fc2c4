"""A fault of the machine never costs a mark."""

import multiprocessing
import os
import subprocess

import pytest

from beamjudge.classroom.marking.pool import Pool
from classroom.kit import CANVAS_ROSTER, RIGHT, WRONG, grade, right_if_it_can, write, zipped


@pytest.fixture
def small_disk(tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=1m", "tmpfs", disk]).returncode:
        pytest.skip("mounting needs root")
    yield disk
    subprocess.run(["umount", disk], check=True)


def test_a_full_temporary_disk_is_tried_again(pack, tmp_path, small_disk):
    writes = "import tempfile; tempfile.TemporaryFile(buffering=0).writelines([bytes(2**20)] * 2)"
    files = {"large.py": RIGHT + "#" * 800_000, "writes.py": right_if_it_can(writes)}
    source, out = write(tmp_path / "in", files | {"wrong.py": WRONG}), tmp_path / "out"
    write(small_disk, {"filler": bytes(600_000)})
    full = grade(pack, source, out, "--jobs", 1, env=os.environ | {"TMPDIR": str(small_disk)})
    assert [row["score"] for row in full.table] == ["", "", "0.75"]
    assert full.verdicts()["large"] == "judge-error" and "TMPDIR" in full.rows["large"]["notes"]
    assert [row["score"] for row in grade(pack, source, out).table] == ["1.0", "1.0", "0.75"]


def test_claiming_a_full_disk_is_an_ordinary_error(pack, tmp_path):
    source = write(tmp_path / "in", {"a.py": right_if_it_can("raise OSError(28, os.strerror(28))")})
    assert grade(pack, source, tmp_path / "out").verdicts() == {"a": "runtime-error"}


def test_thread_pools_work_and_their_locks_lock(pack, tmp_path):
    action = """
        import multiprocessing.pool
        with multiprocessing.pool.ThreadPool(2) as pool:
            assert pool.map(abs, [-1, -2]) == [1, 2]
        lock = multiprocessing.Lock()
        assert lock.acquire() and not lock.acquire(timeout=0.01)
    """
    lists = right_if_it_can("os.listdir('/dev/shm')")
    source = write(tmp_path / "in", {"a.py": right_if_it_can(action), "b.py": lists})
    assert grade(pack, source, tmp_path / "out").verdicts() == {
        "a": "accepted",
        "b": "runtime-error",
    }


def test_a_busy_machine_costs_no_marks(pack, tmp_path):
    """Eight students on one core: each needs half its time limit, and waits four times it."""
    work = "import threading, time\ndef work():\n    while time.process_time() < 0.25: pass\n"
    in_a_thread = "thread = threading.Thread(target=work); thread.start(); thread.join()"
    files = {f"{n}.py": right_if_it_can(work + ["work()", in_a_thread][n % 2]) for n in range(8)}
    files["blocked.py"] = right_if_it_can("import threading; threading.Event().wait()")
    core = {min(os.sched_getaffinity(0))}
    one_core = {"preexec_fn": lambda: os.sched_setaffinity(0, core)}
    graded = grade(pack, write(tmp_path / "in", files), tmp_path / "out", "--jobs", 9, **one_core)
    assert graded.verdicts() == dict.fromkeys("01234567", "accepted") | {"blocked": "time-limit"}


def test_a_zip_of_exactly_1000_files_loses_none(pack, tmp_path):
    files = {f"data/{n}.txt": "" for n in range(999)}
    files["a.py"] = right_if_it_can("assert len(os.listdir('data')) == 999")
    graded = grade(pack, write(tmp_path / "in", {"al.zip": zipped(files)}), tmp_path / "out")
    assert (graded.rows["al"]["score"], graded.rows["al"]["notes"]) == ("1.0", "")


def test_a_missing_package_withholds_the_mark_until_it_is_installed(pack, tmp_path):
    uses = "import {0}\ndef combine(a, b):\n    return {0}.add(a, b)\n"
    files = {"leesam_1_91_a.py": uses.format("sumlib"), "ngzoë_2_92_a.py": uses.format("helpers")}
    source, out = write(tmp_path / "in", files | {"list.csv": CANVAS_ROSTER}), tmp_path / "out"
    # Unconfined, so that a folder on PYTHONPATH can stand for site-packages.
    flags = ["--roster", source / "list.csv", "--column", "Week 3", "--unconfined"]
    first = grade(pack, source, out, *flags)
    assert first.uploaded() == {"Ng, Zoë": "0.0"} and "helpers" in first.rows["Ng, Zoë"]["notes"]
    assert "not installed: sumlib (1)" in first.terminal
    assert "<code>sumlib</code> is not installed" in (out / "index.html").read_text("utf-8")

    site = write(tmp_path / "site", {"sumlib.py": "from operator import add"})
    path = os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), str(site)]))
    second = grade(pack, source, out, *flags, env=os.environ | {"PYTHONPATH": path})
    assert second.uploaded() == {"Lee, Sam": "20.0", "Ng, Zoë": "0.0"}
    assert "1 judged, 1 unchanged" in second.terminal


def test_too_many_jobs_start_no_more_processes_than_there_are_cores():
    before = len(multiprocessing.active_children())
    with Pool(os.cpu_count() + 5):
        assert len(multiprocessing.active_children()) - before <= os.cpu_count()
