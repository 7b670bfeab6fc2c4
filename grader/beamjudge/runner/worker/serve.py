"""The submission's process: reads pickles from the judge, and answers in plain data."""

import faulthandler
import os
import pickle
import signal
import sys
import warnings
from contextlib import ExitStack, suppress
from typing import Any, BinaryIO, NoReturn

from ...errors import OutOfTime, Refusal
from ...submission.code import Code, Live, LoadingEnded
from ...submission.running.float64 import in_float64
from ...submission.running.load import Loader
from ...submission.running.stand_ins import hide_the_judge
from ..call import call
from ..protocol.job import Isolation
from ..protocol.wire import pack
from ..system import limit_memory
from .head_start import HeadStart
from .metered import MeteredCalls
from .private_files import PrivateFiles, refuse_other_programs
from .timer import StatementTimer

_OUT_OF_MEMORY = pack(["raised", "MemoryError", "MemoryError", "", "", []])


def serve(inbox: BinaryIO, outbox: BinaryIO, head_start: HeadStart) -> NoReturn:
    """Runs one submission until the judge hangs up."""
    try:
        _serve(inbox, outbox, head_start)
    except MemoryError:
        os.write(outbox.fileno(), _OUT_OF_MEMORY)
    finally:
        # No exit handlers, and no waiting for threads that the submission left running.
        os._exit(0)


def _serve(inbox: BinaryIO, outbox: BinaryIO, head_start: HeadStart) -> None:
    def send(reply: bytes) -> None:
        outbox.write(reply)
        outbox.flush()

    send(pack(["started", os.getpid()]))
    submission, task, isolation, scratch = pickle.load(inbox)
    try:
        # After a crash in C, the judge reads from this which line was running.
        faulthandler.enable(outbox, all_threads=False)
        _set_up(submission.folder, task.megabytes, isolation)
        _protect_files(submission, isolation, scratch)
        head_start.use_models(task.model_sources)
    except Exception as error:
        send(pack(["failed", f"{type(error).__name__}: {error}"]))
        return
    # Sent before any submitted code runs, so a submission cannot pass for a fault of the judge.
    send(pack(["ready"]))
    timer = StatementTimer(lambda message: send(pack(message)))
    loader = Loader(task.function, task.parameters, timer, own_process=True)
    until_the_end = ExitStack()
    until_the_end.enter_context(in_float64(task.in_float64))
    reply: list[Any]
    try:
        loaded, reply = loader.load(submission), ["loaded"]
    except LoadingEnded as ended:
        loaded, reply = None, ["raised", *ended.setback[1:], "", []]
    except Refusal as refusal:
        loaded, reply = None, ["refused", refusal.verdict, str(refusal), refusal.traceback]
    setbacks = [pack(["setback", *each.place, *each[1:]]) for each in loader.setbacks]
    send(b"".join([*setbacks, pack(reply)]))
    metered = MeteredCalls(inbox, send)
    while loaded:
        cases, record = pickle.load(inbox)
        for args, lent in cases:
            metered.lent = head_start.unpickled(lent) if lent else {}
            outcome = call(loaded, task, head_start.unpickled(args), metered.ask, record, pack)
            send(metered.news() + outcome)


def _set_up(folder: str | None, megabytes: int, isolation: Isolation | None) -> None:
    signal.signal(signal.SIGINT, _out_of_time)
    warnings.simplefilter("ignore")
    sys.dont_write_bytecode = True
    if folder is not None:
        os.chdir(folder)
        sys.path.insert(0, folder)
    hide_the_judge()
    limit_memory(megabytes)
    if isolation is not None:
        isolation.enter()


def _protect_files(submission: Code | Live, isolation: Isolation | None, scratch: str) -> None:
    if isolation is None:
        files = PrivateFiles(scratch)
        os.environ["TMPDIR"] = scratch
        refuse_other_programs()
    else:
        # Confinement refuses other paths, and other programs.
        scratch = isolation.scratch
        files = PrivateFiles(scratch, isolation.own)
    # The learner's own cache was made for a module of another name, and must not be mixed with it.
    os.environ["NUMBA_CACHE_DIR"] = os.path.join(scratch, "numba")
    files.install()
    if isinstance(submission, Live):
        return
    if submission.notebook:
        # In Jupyter, imports follow `%cd`.
        sys.path.insert(0, "")
    if submission.notebook or submission.imports - sys.stdlib_module_names - {"numpy"}:
        # On a full disk there is no twin, and C code cannot write either.
        with suppress(OSError):
            files.move_in()


def _out_of_time(number: int, frame: object) -> None:
    raise OutOfTime
