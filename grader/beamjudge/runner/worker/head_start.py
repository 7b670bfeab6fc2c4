"""What a worker does while it waits for a live function, so that the next check is quicker."""

import gc
import pickle
import select
import sys
from collections.abc import Iterator, Mapping
from types import ModuleType
from typing import Any

# From madvise(2). Kernels before 5.14 refuse them, which only loses the head start.
_POPULATE_READ, _POPULATE_WRITE = 22, 23
# Larger regions are BLAS code and buffers, which solutions hardly touch.
_LARGEST_REGION = 12 * 2**20


class HeadStart:
    """The arguments of the cases that are likely to come, each unpickled for one use."""

    def __init__(self) -> None:
        self._model_sources: Mapping[str, str] = {}
        self._ready: dict[bytes, Any] = {}

    def use_models(self, sources: Mapping[str, str]) -> None:
        if sources != self._model_sources:
            for name, source in sources.items():
                _install(name, source)
            self._model_sources = sources
            self._ready.clear()

    def unpickled(self, data: bytes) -> Any:
        return self._ready.pop(data, None) or pickle.loads(data)

    def prepare(self, channel: int, likely_cases: bytes) -> None:
        """Stops as soon as a job comes."""
        job = select.poll()
        job.register(channel, select.POLLIN)
        try:
            for _ in self._steps(likely_cases):
                if job.poll(0):
                    return
        except Exception:
            # The job will meet the same error, and can report it.
            self._ready.clear()
        finally:
            gc.freeze()

    def _steps(self, likely_cases: bytes) -> Iterator[None]:
        yield
        sources, pickles = pickle.loads(likely_cases) if likely_cases else ({}, [])
        self.use_models(sources)
        for data in pickles:
            yield
            self._ready[data] = pickle.loads(data)
        yield from _touching_memory()


def _install(name: str, source: str) -> None:
    """Makes a problem's callback classes importable, without the pack around them."""
    package = name.partition(".")[0]
    sys.modules[package] = ModuleType(package)
    module = sys.modules[name] = ModuleType(name)
    exec(compile(source, "<beamjudge models>", "exec"), vars(module))


def _touching_memory() -> Iterator[None]:
    """Takes the page faults that would otherwise slow a forked worker's run."""
    import ctypes

    advise = ctypes.CDLL(None).madvise
    advise.argtypes = ctypes.c_void_p, ctypes.c_size_t, ctypes.c_int
    with open("/proc/self/maps") as maps:
        regions = [line.split()[:2] for line in maps]
    for span, permissions in regions:
        yield
        start, end = (int(address, 16) for address in span.split("-"))
        if permissions[0] == "r" and end - start < _LARGEST_REGION:
            advise(start, end - start, _POPULATE_WRITE if "w" in permissions else _POPULATE_READ)
