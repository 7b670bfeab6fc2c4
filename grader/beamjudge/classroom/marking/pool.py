"""Worker processes that take one task at a time, so that a worker's death costs only its task."""

import gc
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar, cast

from ...runner.system import can_fork

Task = TypeVar("Task")
Result = TypeVar("Result")
Setup = Callable[[], AbstractContextManager[Callable[[Task], Result]]]

EXIT_SECONDS = 5


class Pool:
    """Enter it before taking a lock or starting a thread.

    On Linux its workers are forked then, which spares each of them the imports. Elsewhere, and in
    place of one that died, a worker is a new interpreter.
    """

    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        self._workers: dict[Connection, BaseProcess] = {}
        self._busy: dict[Connection, Any] = {}

    def __enter__(self) -> "Pool":
        # Frozen objects are never scanned, so a fork does not copy their pages.
        gc.freeze()
        # Any further workers start only when there is a task for them.
        for _ in range(min(self._jobs, os.cpu_count() or 1) if can_fork() else 0):
            self._start(forked=True)
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        for pipe, process in self._workers.items():
            pipe.close()
            if pipe in self._busy:
                process.terminate()
        for process in self._workers.values():
            process.join(EXIT_SECONDS)
            process.kill()
        self._workers.clear()

    def run_all(
        self, setup: Setup[Task, Result], tasks: Iterable[Task]
    ) -> Iterator[tuple[Task, Result | None]]:
        """Yield each task with its result as it finishes, or with None if its worker died.

        Tasks are drawn only as workers need them, so memory does not grow with their number.
        """
        set_up: set[Connection] = set()
        for task in tasks:
            done = self._collect() if len(self._busy) == self._jobs else None
            pipe = next((pipe for pipe in self._workers if pipe not in self._busy), None)
            pipe = pipe or self._start(forked=False)
            self._busy[pipe] = task
            with suppress(OSError):  # a dead worker is noticed when its result is collected
                if pipe not in set_up:
                    set_up.add(pipe)
                    pipe.send(setup)
                pipe.send(task)
            if done:
                yield done
        while self._busy:
            yield self._collect()

    def _start(self, forked: bool) -> Connection:
        # A new interpreter imports from the working folder first, which may be full of submissions.
        os.environ["PYTHONSAFEPATH"] = "1"
        context: Any = multiprocessing.get_context("fork" if forked else "spawn")
        ours, theirs = context.Pipe()
        inherited = [ours, *self._workers] if forked else []
        process = context.Process(target=_serve, args=(theirs, inherited))
        # The worker inherits this: Ctrl-C is for the parent, even while the worker is starting.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            process.start()
        finally:
            signal.signal(signal.SIGINT, handler)
        theirs.close()
        self._workers[ours] = process
        return cast(Connection, ours)

    def _collect(self) -> tuple[Any, Any]:
        pipe = cast(Connection, wait(list(self._busy))[0])
        task = self._busy.pop(pipe)
        try:
            return task, pipe.recv()
        except (EOFError, OSError):
            pipe.close()
            self._workers.pop(pipe).join()
            return task, None


def _serve(pipe: Connection, parents_pipes: Sequence[Connection]) -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    for each in parents_pipes:
        each.close()
    # Remembered cases and predictions are many objects, with no cycles to look for.
    gc.set_threshold(100_000)
    # The pipe closes when the parent finishes or is killed.
    with suppress(EOFError, ConnectionError), pipe.recv()() as work:
        while True:
            pipe.send(work(pipe.recv()))
