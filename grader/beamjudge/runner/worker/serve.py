"""The submission's process: reads pickles from the judge, and answers in plain data."""

import os
import pickle
import signal
import sys
import warnings
from threading import Lock
from types import ModuleType
from typing import Any, BinaryIO, NoReturn

from ...errors import OutOfTime
from ...submission.load import load
from ..call import call
from ..protocol.job import Isolation, Refusal
from ..protocol.wire import pack
from ..system import limit_memory

_OUT_OF_MEMORY = pack(["raised", "MemoryError", "MemoryError", "", "", []])


def serve(inbox: BinaryIO, outbox: BinaryIO) -> NoReturn:
    """Runs one submission until the judge hangs up."""
    try:
        _serve(inbox, outbox)
    except MemoryError:
        os.write(outbox.fileno(), _OUT_OF_MEMORY)
    finally:
        # No exit handlers, and no waiting for threads that the submission left running.
        os._exit(0)


def _serve(inbox: BinaryIO, outbox: BinaryIO) -> None:
    def send(reply: bytes) -> None:
        outbox.write(reply)
        outbox.flush()

    # A solution may call its model from several threads.
    asking = Lock()

    def ask(position: int, args: list[Any]) -> Any:
        with asking:
            send(pack(["ask", position, args]))
            answer = pickle.load(inbox)
        if isinstance(answer, Exception):
            raise answer
        return answer

    send(pack(["started", os.getpid()]))
    submission, task, isolation = pickle.load(inbox)
    try:
        _set_up(submission.folder, task.megabytes, isolation)
        for name, source in task.model_sources.items():
            _install(name, source)
    except Exception as error:
        send(pack(["failed", f"{type(error).__name__}: {error}"]))
        return
    # Sent before any submitted code runs, so a submission cannot pass for a fault of the judge.
    send(pack(["ready"]))
    try:
        loaded = load(submission, task)
    except Refusal as refusal:
        send(pack(["refused", refusal.verdict, str(refusal), refusal.traceback]))
        return
    send(pack(["loaded"]))
    while True:
        cases, record = pickle.load(inbox)
        for pickled_args in cases:
            send(call(loaded, task, pickled_args, ask, record, pack))


def _set_up(folder: str | None, megabytes: int, isolation: Isolation | None) -> None:
    signal.signal(signal.SIGINT, _out_of_time)
    warnings.simplefilter("ignore")
    sys.dont_write_bytecode = True
    if folder is not None:
        os.chdir(folder)
        sys.path.insert(0, folder)
    limit_memory(megabytes)
    if isolation is not None:
        isolation.enter()


def _out_of_time(number: int, frame: object) -> None:
    raise OutOfTime


def _install(name: str, source: str) -> None:
    """Makes a problem's callback classes importable, without the pack around them."""
    package = name.partition(".")[0]
    sys.modules[package] = ModuleType(package)
    module = sys.modules[name] = ModuleType(name)
    exec(compile(source, "<beamjudge models>", "exec"), vars(module))
