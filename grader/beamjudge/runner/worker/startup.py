"""Where a runner's interpreter starts. It is clean: it has seen no pack, seed or submission."""

import gc
import importlib
import os
import signal
import sys
from contextlib import nullcontext, suppress

from ..system import END, EXPECT, LOAD_NUMPY, START_AHEAD

# What a live check would otherwise import each time: for the head start, the function and its
# settings, hashed models, and most beam searches.
_FOR_LIVE_FUNCTIONS = ("ctypes", "cloudpickle", "decimal", "hashlib", "heapq")


def _load(*modules: str) -> None:
    gc.disable()
    for name in modules:
        # If PyTorch is missing or broken, the submission's own import will say so.
        with suppress(Exception) if name == "torch" else nullcontext():
            importlib.import_module(name)
    # Frozen objects are never scanned, so a fork does not copy their pages.
    gc.freeze()
    gc.enable()


def _warm_up(*modules: str) -> None:
    _load("beamjudge.runner.worker.serve", *modules)
    sys.argv[:] = [""]
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    os.close(nowhere)


def fork_server(*preload: str) -> None:
    """Forks a worker for each socket that the judge sends, and ends the oldest when told to."""
    import _socket

    # Whatever the judge had open and inheritable, such as a pipe to its own parent.
    os.closerange(3, max(map(int, os.listdir("/proc/self/fd"))) + 1)
    control = _socket.socket(fileno=os.dup(0))
    _warm_up(*preload)
    from .head_start import HeadStart
    from .serve import serve

    workers: list[int] = []
    likely_cases = b""
    with suppress(OSError):
        while (message := control.recvmsg(1, _socket.CMSG_SPACE(4)))[0]:
            order, sent = message[:2]
            if order == END:
                control.send(_end(workers.pop(0)).to_bytes(2, "big", signed=True))
                continue
            if order == LOAD_NUMPY:
                _load("numpy")
                continue
            if order == EXPECT:
                length = int.from_bytes(control.recv(4, _socket.MSG_WAITALL))
                likely_cases = control.recv(length, _socket.MSG_WAITALL)
                continue
            if order == START_AHEAD:
                _load(*_FOR_LIVE_FUNCTIONS)
            channel = int.from_bytes(sent[0][2], sys.byteorder)
            if (worker := os.fork()) == 0:
                control.close()
                os.setsid()
                head_start = HeadStart()
                if order == START_AHEAD:
                    head_start.prepare(channel, likely_cases)
                inbox, outbox = open(channel, "rb"), open(channel, "wb", closefd=False)  # noqa: SIM115
                serve(inbox, outbox, head_start)
            os.close(channel)
            workers.append(worker)
    # The judge has gone, and no endless loop may outlive it.
    for worker in workers:
        _end(worker)
    os._exit(0)


def _end(worker: int) -> int:
    os.kill(worker, signal.SIGKILL)
    with suppress(OSError):
        os.killpg(worker, signal.SIGKILL)
    return os.waitstatus_to_exitcode(os.waitpid(worker, 0)[1])


def single_run(judge: str) -> None:
    """Serves one submission over standard input and output."""
    import threading

    inbox, outbox = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
    _warm_up()
    from .head_start import HeadStart
    from .serve import serve

    # Imported here, since a thread that imports later would meet the submission's own modules.
    if sys.platform == "win32":
        from ..windows import raise_interrupts_until_it_ends as wait_for
    else:
        import psutil

        def wait_for(judge: int) -> None:
            with suppress(psutil.NoSuchProcess):
                psutil.Process(judge).wait()

    def follow_the_judge() -> None:
        try:
            wait_for(int(judge))
        finally:
            os._exit(0)

    threading.Thread(target=follow_the_judge, daemon=True).start()
    while module := inbox.readline().strip():
        _load(module.decode())
    serve(inbox, outbox, HeadStart())
