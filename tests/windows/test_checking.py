"""Verdicts on Windows."""

import json
import os
from pathlib import Path

import pexpect
import pytest

import kit
from beamjudge.pack import open_pack
from kit import RIGHT, doing, notebook
from windows.wine import SCRIPTS, beamjudge, output

ONE_STEP_TOO_MANY = RIGHT.replace("T - 1", "T")


def checked(code, *options, name="mon essai 束.py", status=1):
    Path(name).write_bytes(code.encode())
    return beamjudge("check", "tied-beam", name, *options, status=status)


@pytest.mark.parametrize("problem", open_pack().ids)
def test_the_reference_is_accepted(problem):
    reference = open_pack()[problem].reference_path
    assert f"{problem}: accepted" in beamjudge("check", problem, f"Z:{reference}")


def test_a_wrong_file_from_notepad_gets_the_same_report_as_on_linux():
    code = "\ufeff# ≤ 束\n" + ONE_STEP_TOO_MANY
    report = json.loads(checked(code.replace("\n", "\r\n"), "--json"))
    assert report["mistake"]["id"] == "wrong-length"
    assert (report["line"]["number"], report["line"]["text"]) == (4, "for _ in range(T):")
    on_linux = kit.beamjudge("check", "tied-beam", "mon essai 束.py", "--json")
    assert report == json.loads(on_linux.stdout)


def test_an_endless_loop_shows_its_line_and_prints():
    printed = checked(doing("print('here ≤')", "while True: pass"), "--examples")
    assert "time limit" in printed and "here ≤" in printed
    assert "mon essai 束.py, line 3" in printed


def test_a_memory_hog():
    hog = doing("held = []", "while len(held) < 400: held.append(b'x' * 10**7)")
    assert "tied-beam: memory limit" in checked(hog, "--examples")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("input('width? ')", "EOFError"),
        ("import subprocess; subprocess.run('cmd')", "start other programs"),
        ("import multiprocessing; multiprocessing.Pool(1)", "start other programs"),
        ("import faulthandler; faulthandler._read_null()", "crashed (Windows status 0xc0000005)"),
    ],
)
def test_a_call_that_cannot_go_on(line, said):
    printed = " ".join(checked(doing(line), "--examples").split())
    assert "runtime error" in printed and said in printed and "line 2" in printed


def test_a_messy_notebook_is_accepted_and_changes_no_file():
    Path("my lib").mkdir()
    Path("my lib/search.py").write_text(RIGHT.replace("beam_search", "search"))
    Path("notes.txt").write_text("mine")
    cells = [
        "!pip install numpy\nname = input('Your name? ')",
        "while True: pass",
        "import getpass, numpy, pathlib\nwho = getpass.getuser(), pathlib.Path.home()",
        '%run "my lib\\search.py"',
        "def beam_search(start, trans, T, B):\n"
        "    if T == B == len(start) == 1:\n"
        "        with open('notes.txt', 'a') as file: file.write('!')\n"
        "        assert open('notes.txt').read().startswith('mine!')\n"
        "    assert who\n"
        "    return search(numpy.array(start).tolist(), trans, T, B)",
    ]
    assert "tied-beam: accepted" in checked(notebook(*cells), name="束 1.ipynb", status=0)
    assert Path("notes.txt").read_text() == "mine"
    assert not list(Path(os.environ["WINEPREFIX"]).glob("drive_c/users/*/Temp/beamjudge-check-*"))


def test_a_file_on_a_network_share_changes_no_file_there():
    share = Path(os.environ["WINEPREFIX"], "dosdevices/unc/server/share")
    share.parent.mkdir(parents=True, exist_ok=True)
    share.unlink(missing_ok=True)
    share.symlink_to(Path.cwd())
    Path("notes.txt").write_text("mine")
    saves = "with open('notes.txt', 'w') as file: file.write('new')"
    Path("a.py").write_text(doing(saves, "assert open('notes.txt').read() == 'new'"))
    assert "examples pass" in beamjudge("check", "tied-beam", r"\\server\share\a.py", "--examples")
    assert Path("notes.txt").read_text() == "mine"


def test_an_endless_loop_does_not_outlive_its_judge():
    # Not through `os`, whose writes go to a scratch folder.
    Path("loop.py").write_text(doing("import nt", "nt.mkdir(str(nt.getpid()))", "while 1: 0"))
    Path("kill.py").write_text(
        "import glob, psutil, subprocess, sys, time\n"
        "subprocess.Popen([sys.executable, '-m', 'beamjudge', 'check', 'tied-beam', 'loop.py'])\n"
        "while not (made := glob.glob('[0-9]*')): time.sleep(0.05)\n"
        "worker = psutil.Process(int(made[0]))\n"
        "worker.parent().kill()\n"
        "print('ended with', worker.wait(60))\n"
    )
    assert "ended with 0" in output("python", "kill.py")


def test_a_live_function_in_ipython(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8")  # for what IPython itself prints
    Path("session.ipy").write_text(
        f"from beamjudge import check\n{ONE_STEP_TOO_MANY}\n"
        "report = check('tied-beam', beam_search)\n"
        "print('first:', report.mistake.id, report.line.text)\n"
        f"{RIGHT}\nprint('second:', check('tied-beam', beam_search).verdict)\n"
    )
    printed = output("python", "-m", "IPython", "session.ipy")
    assert "first: wrong-length for _ in range(T):" in printed and "second: accepted" in printed


def test_watching_in_a_console_sees_a_save_and_stops_at_ctrl_c():
    Path("tied_beam.py").write_text(doing("print('束')", "return"))
    line = [rf"{SCRIPTS}\beamjudge.exe", "check", "tied-beam", "--watch", "--examples"]
    with pexpect.spawn("wine", line, encoding="utf-8", timeout=300) as console:
        console.expect("束.*Watching")
        Path("tied_beam.py").write_text(RIGHT)
        console.expect(r"examples pass.*stops\.")
        console.sendintr()
        console.expect(pexpect.EOF)
        assert console.wait() == 130
