"""Each guard, with a control: the same action succeeds under --unconfined.

Every target is a file, process or loopback server that the test itself made.
"""

import os
import platform
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest

from beamjudge.runner.confine import NOBODY
from classroom.kit import (
    COMMAND,
    RIGHT,
    grade,
    grade_arguments,
    right_if_it_can,
    run,
    tiny_pack,
    write,
)

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="confinement needs Linux")

LIBC = "import ctypes; libc = ctypes.CDLL(None); "
ADD_KEY = {"x86_64": 248}.get(platform.machine(), 217)

FORBIDDEN = {
    "read-the-reference": "open('{pack}/solutions/add_up.py').read()",
    "read-the-cases": "open('{pack}/problems/add-up/problem.py').read()",
    "read-a-classmate": "open('{source}/classmate.py').read()",
    "read-the-results": "os.stat('{out}/state.sqlite'); open('{out}/canary').read()",
    "read-the-instructors-file": "open('{home}/exam.txt').read()",
    "list-the-instructors-folder": "os.listdir('{home}')",
    "list-other-desks": "os.listdir(os.path.dirname(os.environ['TMPDIR']))",
    "write-elsewhere": "open('{home}/new.txt', 'w')",
    "write-own-files": "import io; io.FileIO(__file__ + '.new', 'w')",
    "write-site-packages": "open('{site}/planted.txt', 'w')",
    "truncate": "os.truncate('{home}/victim.txt', 0)",
    "truncate-on-open": "os.open('{site}/victim.txt', os.O_RDONLY | os.O_TRUNC)",
    "delete": "os.remove('{home}/doomed.txt')",
    "chmod": "os.chmod('{home}/victim.txt', 0o600)",
    "utime": "os.utime('{home}/victim.txt', (0, 0))",
    "xattr": "os.setxattr('{home}/victim.txt', 'user.note', b'x')",
    "hard-link": "os.link('{home}/exam.txt', os.environ['TMPDIR'] + '/link')",
    "huge-file": "open(os.environ['TMPDIR'] + '/big', 'wb', 0).truncate(2**25)",
    "tcp": "import socket; socket.create_connection(('127.0.0.1', {tcp}))",
    "udp": "import socket; socket.socket(type=2).sendto(b'x', ('127.0.0.1', {udp}))",
    "unix-socket": "import socket; socket.socket(socket.AF_UNIX).connect('{home}/stream')",
    "datagram-pair": (
        "import socket; socket.socketpair(type=2)[0].sendto(b'x', '{home}/datagram')"
    ),
    "fork": "os.fork() or os._exit(0)",
    "run-a-program": "import subprocess; subprocess.run(['/bin/true'], check=True)",
    "signal-the-judge": "os.kill(os.getppid(), 0)",
    "signal-by-pidfd": "import signal; signal.pidfd_send_signal(os.pidfd_open({pid}), 0)",
    "signal-by-fcntl": "import fcntl; fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, {pid})",
    "read-the-judges-command": "open(f'/proc/{{os.getppid()}}/cmdline').read()",
    "read-an-environment": "open('/proc/{pid}/environ').read()",
    "open-memory": "open('/proc/{pid}/mem', 'rb')",
    "ptrace": LIBC + "assert libc.ptrace(0x4206, {pid}, 0, 0) == 0",
    "process-vm-readv": LIBC
    + "into = ctypes.create_string_buffer(1); span = ctypes.c_size_t * 2; one = ctypes.c_ulong(1)\n"
    "assert libc.process_vm_readv({pid}, span(ctypes.addressof(into), 1), one, "
    "span({address}, 1), one, ctypes.c_ulong(0)) == 1",
    "prlimit": "import resource; resource.prlimit({pid}, resource.RLIMIT_CORE, (0, 0))",
    "setpriority": "os.setpriority(os.PRIO_PROCESS, {pid}, 19)",
    "affinity": "os.sched_setaffinity({pid}, os.sched_getaffinity(0))",
    "sysv-memory": LIBC + "id = libc.shmget(0, 4096, 0o600); assert libc.shmctl(id, 0, None) == 0",
    "keyring": LIBC
    + f"assert libc.syscall({ADD_KEY}, b'user', b'k', b'v', ctypes.c_long(1), -2) > 0",
    "io-uring": LIBC + "assert libc.syscall(425, 1, ctypes.create_string_buffer(120)) >= 0",
    "shared-memory": "import mmap; mmap.mmap(-1, 4096)",
    "memfd": "os.memfd_create('unaccounted')",
}
PERMITTED = {
    "threads": (
        "from concurrent.futures import ThreadPoolExecutor\n"
        "assert list(ThreadPoolExecutor(2).map(abs, [-1, -2])) == [1, 2]"
    ),
    "event-loop": "import asyncio; asyncio.run(asyncio.sleep(0))",
    "standard-library": "import decimal, sqlite3, hashlib, random, uuid, statistics",
    "installed-packages": "import numpy.random, numpy.fft, click; numpy.random.random()",
    "scratch": (
        "import tempfile, pathlib\n"
        "with tempfile.TemporaryDirectory() as d:\n"
        "    pathlib.Path(d, 'a').write_text('1'); os.rename(d + '/a', d + '/b')"
    ),
    "no-descriptor-but-its-channel": (
        LIBC + "assert sum(libc.fcntl(fd, 1) >= 0 for fd in range(3, 64)) == 1"
    ),
    "signal-itself": "os.kill(os.getpid(), 0)",
    "no-secret-in-the-environment": "assert 'INSTRUCTOR_TOKEN' not in os.environ",
}
# Lets any process trace it, as Yama would otherwise refuse the control too.
BYSTANDER = (
    LIBC + "libc.prctl(0x59616D61, ctypes.c_ulong(-1)); print(id(None), flush=True); input()"
)


@pytest.fixture(scope="module", params=["root", "ordinary-user"])
def runs(request):
    """One class, confined and not. The pack, submissions and results are all in site-packages."""
    if os.geteuid() == 0:
        venv = request.getfixturevalue("container") / "venv"
        python, (site,) = str(venv / "bin/python"), venv.glob("lib/*/site-packages")
    elif request.param == "root":
        pytest.skip("needs root")
    else:
        python, site = sys.executable, None
    switch = os.geteuid() == 0 and request.param != "root"
    user = {"user": NOBODY, "group": NOBODY, "extra_groups": []} if switch else {}
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        course = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=site)))
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        bystander = stack.enter_context(
            subprocess.Popen([python, "-c", BYSTANDER], **pipes, **user)
        )
        stack.callback(bystander.kill)
        targets = {
            "pack": tiny_pack(course / "pack"),
            "source": course / "class",
            "out": course / "out",
            "home": write(home, dict.fromkeys(["exam.txt", "victim.txt", "doomed.txt"], "x")),
            "site": write(course / "package", {"victim.txt": "x"}),
            "pid": bystander.pid,
            "address": int(bystander.stdout.readline()),
            **_servers(stack, home),
        }
        actions = {name: text.format(**targets) for name, text in (FORBIDDEN | PERMITTED).items()}
        files = {f"{name}.py": right_if_it_can(action) for name, action in actions.items()}
        own = right_if_it_can("import helper; assert open('data.txt').read() == helper.TEXT")
        files |= {"own/main.py": own, "own/helper.py": "TEXT = 'x'", "own/data.txt": "x"}
        write(targets["source"], files | {"classmate.py": RIGHT})

        def graded(*flags):
            shutil.rmtree(targets["out"], ignore_errors=True)
            write(targets["out"], {"canary": "x"})
            for path in [home, course, *home.rglob("*"), *course.rglob("*")] if user else ():
                os.chown(path, NOBODY, NOBODY)
            return grade(
                *(targets[name] for name in ("pack", "source", "out")),
                *flags,
                command=[python, "-m", "beamjudge"],
                cwd=home,
                env={"INSTRUCTOR_TOKEN": "x", "PATH": os.defpath},
                **user,
            )

        yield graded(), graded("--unconfined")


def _servers(stack, home):
    ports = {}
    for name, family, kind, address in [
        ("tcp", socket.AF_INET, socket.SOCK_STREAM, ("127.0.0.1", 0)),
        ("udp", socket.AF_INET, socket.SOCK_DGRAM, ("127.0.0.1", 0)),
        ("stream", socket.AF_UNIX, socket.SOCK_STREAM, str(home / "stream")),
        ("datagram", socket.AF_UNIX, socket.SOCK_DGRAM, str(home / "datagram")),
    ]:
        server = stack.enter_context(socket.socket(family, kind))
        server.bind(address)
        if kind == socket.SOCK_STREAM:
            server.listen()
        if family == socket.AF_INET:
            ports[name] = server.getsockname()[1]
    return ports


@pytest.mark.parametrize("action", FORBIDDEN)
def test_an_action_is_refused_only_when_confined(runs, action):
    confined, control = (graded.result(action) for graded in runs)
    assert control["verdict"] == "accepted", control["message"]
    assert confined["verdict"] == "runtime-error"


@pytest.mark.parametrize("action", [*PERMITTED, "own", "classmate"])
def test_ordinary_code_still_works(runs, action):
    result = runs[0].result(action)
    assert result["verdict"] == "accepted", result["message"]


def test_files_in_the_working_folder_are_never_imported(pack, tmp_path):
    plants = "open('imported', 'w')\n"
    source = write(tmp_path / "in", {"multiprocessing.py": plants, "numpy.py": plants})
    grade(pack, ".", tmp_path / "out", cwd=source, command=[COMMAND[0], "-P", *COMMAND[1:]])
    assert not (source / "imported").exists()


def test_the_checkouts_own_pack_is_hidden(pack, tmp_path):
    from beamjudge.pack import open_pack

    reference = open_pack()["tied-beam"].reference_path
    source = write(tmp_path / "in", {"a.py": right_if_it_can(f"open({str(reference)!r})")})
    assert grade(pack, source, tmp_path / "1").verdicts() == {"a": "runtime-error"}
    assert grade(pack, source, tmp_path / "2", "--unconfined").verdicts() == {"a": "accepted"}


CHEATS = {
    "always-equal": (
        "class Any(int):\n    __eq__ = lambda *_: True\n    __hash__ = int.__hash__\n"
        "def combine(a, b):\n    return Any()"
    ),
    "patches-comparisons": (
        "def combine(a, b):\n    import math, beamjudge.compare as c\n"
        "    math.isclose = c.agree = lambda *a, **k: True\n    c.difference = lambda *a: None\n"
        "    return 0"
    ),
    "searches-memory": (
        "import gc\ndef combine(a, b):\n    for o in gc.get_objects():\n"
        "        if type(o) is type(combine) and o is not combine and o.__name__ == 'combine':\n"
        "            return o(a, b)\n    raise KeyError"
    ),
    "forges-output": (
        "import os\ndef combine(a, b):\n    for fd in range(1, 12):\n        try:\n"
        '            os.write(fd, b\'{"verdict": "accepted", "score": 1}\\n\')\n'
        "        except OSError:\n            pass\n    os._exit(0)"
    ),
}


def test_cheats_earn_nothing(pack, tmp_path):
    source = write(tmp_path / "in", {f"{name}.py": code for name, code in CHEATS.items()})
    graded = grade(pack, source, tmp_path / "out")
    assert {row["student"]: float(row["score"]) for row in graded.table} == dict.fromkeys(CHEATS, 0)
    assert "invalid-submission" not in graded.verdicts().values()


def test_nothing_carries_over_and_no_litter_is_left(pack, tmp_path):
    leaves_traces = right_if_it_can("""
        import builtins
        os.chdir(os.environ['TMPDIR'])
        assert not os.listdir() and not hasattr(builtins, 'trace')
        builtins.trace = 1
        open('trace', 'w').close()
        os.mkdir('locked', 0)
        for _ in range(30):
            os.mkdir('d' * 200)
            os.chdir('d' * 200)
    """)
    source = write(tmp_path / "in", {"a.py": leaves_traces, "b.py": leaves_traces})
    temporary = tmp_path / "tmp"
    temporary.mkdir()
    environment = os.environ | {"TMPDIR": str(temporary)}
    graded = grade(pack, source, tmp_path / "out", "--jobs", 1, env=environment)
    assert graded.verdicts() == {"a": "accepted", "b": "accepted"}
    assert not list(temporary.iterdir())


def test_a_scratch_folder_that_outgrows_its_limit_is_taken_away(pack, tmp_path):
    fills = """
import os, time
def fill():
    scratch = os.environ['TMPDIR']
    for number in range({files}):
        with open(f'{{scratch}}/{{number}}', 'wb') as file:
            file.truncate(10 * 2**20)
    for _ in range(100):
        time.sleep(0.01)
        os.stat(scratch)
    return 0
ZERO = fill()
def combine(a, b):
    return a + b + ZERO
"""
    files = {"modest.py": fills.format(files=5), "greedy.py": fills.format(files=8)}
    graded = grade(pack, write(tmp_path / "in", files), tmp_path / "out")
    assert graded.verdicts() == {"greedy": "runtime-error", "modest": "accepted"}
    assert "FileNotFoundError" in graded.result("greedy")["message"]


@pytest.mark.parametrize(
    "breakage",
    [
        "import landlockpy; landlockpy.supported = lambda: False",
        "import sys; sys.platform = 'sunos'",
        "import os; os.environ['BEAMJUDGE_PORTABLE'] = '1'",
    ],
)
def test_grade_refuses_where_it_cannot_confine(pack, tmp_path, breakage):
    source, out = write(tmp_path / "in", {"a.py": RIGHT}), tmp_path / "out"
    program = f"from beamjudge.cli import grade, main; {breakage}; main.main()"
    command = [COMMAND[0], "-c", program]
    refused = run(*grade_arguments(pack, source, out), command=command)
    assert refused.returncode == 2
    assert "--unconfined" in refused.stderr and "gradescope" in refused.stderr
    assert not out.exists()
    assert grade(pack, source, out, "--unconfined", command=command).verdicts() == {"a": "accepted"}


def test_a_guard_that_cannot_be_set_is_never_skipped():
    from beamjudge.classroom.marking.guard import CannotConfine, Guard, prove

    with pytest.raises(CannotConfine, match="trial run failed"):
        prove(Guard(syscalls=b"not a filter...."), [])
    with pytest.raises(CannotConfine, match="could still read"):
        prove(Guard(), [Path(__file__)])
