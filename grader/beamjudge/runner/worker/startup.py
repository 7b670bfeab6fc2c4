"""Where a runner's interpreter starts. It is clean: it has seen no pack, seed or submission."""

import ctypes
import gc
import importlib
import os
import select
import signal
import sys
from contextlib import nullcontext, suppress

from ..system import END, LOAD_NUMPY, START_AHEAD

# From madvise(2). Kernels before 5.14 refuse them, which only loses the head start.
_POPULATE_READ, _POPULATE_WRITE = 22, 23
# Larger regions are BLAS code and buffers, which solutions hardly touch.
_LARGEST_REGION = 12 * 2**20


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
    from .serve import serve

    workers: list[int] = []
    with suppress(OSError):
        while (message := control.recvmsg(1, _socket.CMSG_SPACE(4)))[0]:
            order, sent = message[:2]
            if order == END:
                control.send(_end(workers.pop(0)).to_bytes(2, "big", signed=True))
                continue
            if order == LOAD_NUMPY:
                _load("numpy")
                continue
            if order == START_AHEAD:
                # Only live functions are awaited like this, and they need it to load.
                _load("cloudpickle")
            channel = int.from_bytes(sent[0][2], sys.byteorder)
            if (worker := os.fork()) == 0:
                control.close()
                os.setsid()
                if order == START_AHEAD:
                    _fault_in(channel)
                serve(open(channel, "rb"), open(channel, "wb", closefd=False))  # noqa: SIM115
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


def _fault_in(channel: int) -> None:
    """While a forked worker waits, it takes the page faults that would otherwise slow its run."""
    advise = ctypes.CDLL(None).madvise
    advise.argtypes = ctypes.c_void_p, ctypes.c_size_t, ctypes.c_int
    job = select.poll()
    job.register(channel, select.POLLIN)
    with open("/proc/self/maps") as maps:
        regions = [line.split()[:2] for line in maps]
    for span, permissions in regions:
        start, end = (int(address, 16) for address in span.split("-"))
        if job.poll(0):
            return
        if permissions[0] == "r" and end - start < _LARGEST_REGION:
            advise(start, end - start, _POPULATE_WRITE if "w" in permissions else _POPULATE_READ)


def single_run(judge: str) -> None:
    """Serves one submission over standard input and output."""
    import threading

    import psutil

    inbox, outbox = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
    _warm_up("numpy")
    from .serve import serve

    def follow_the_judge() -> None:
        with suppress(psutil.NoSuchProcess):
            psutil.Process(int(judge)).wait()
        os._exit(0)

    threading.Thread(target=follow_the_judge, daemon=True).start()
    serve(inbox, outbox)
