"""Worker processes that take one task at a time, so that a worker's death costs only its task."""

import gc
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Generator, Iterable
from contextlib import AbstractContextManager, suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import TypeVar, cast

Task = TypeVar("Task")
Result = TypeVar("Result")
Setup = Callable[[], AbstractContextManager[Callable[[Task], Result]]]

EXIT_SECONDS = 5


def run_all(
    setup: Setup[Task, Result], tasks: Iterable[Task], jobs: int
) -> Generator[tuple[Task, Result | None], None, None]:
    """Yield each task with its result as it finishes, or with None if its worker died.

    Tasks are drawn only as workers need them, so memory does not grow with their number.
    """
    workers: dict[Connection, BaseProcess] = {}
    busy: dict[Connection, Task] = {}

    try:
        for task in tasks:
            done = _collect(workers, busy) if len(busy) == jobs else None
            pipe = next((pipe for pipe in workers if pipe not in busy), None)
            pipe = pipe or _start(setup, workers)
            busy[pipe] = task
            with suppress(OSError):  # a dead worker is noticed when its result is collected
                pipe.send(task)
            if done:
                yield done
        while busy:
            yield _collect(workers, busy)
    finally:
        for pipe, process in workers.items():
            pipe.close()
            if pipe in busy:
                process.terminate()
        for process in workers.values():
            process.join(EXIT_SECONDS)
            process.kill()


def _start(setup: Setup[Task, Result], workers: dict[Connection, BaseProcess]) -> Connection:
    # A new interpreter imports from the working folder first, which may be full of submissions.
    os.environ["PYTHONSAFEPATH"] = "1"
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_serve, args=(setup, theirs))
    # The worker inherits this: Ctrl-C is for the parent, even while the worker is starting.
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        process.start()
    finally:
        signal.signal(signal.SIGINT, handler)
    theirs.close()
    workers[ours] = process
    return ours


def _collect(
    workers: dict[Connection, BaseProcess], busy: dict[Connection, Task]
) -> tuple[Task, Result | None]:
    pipe = cast(Connection, wait(list(busy))[0])
    task = busy.pop(pipe)
    try:
        return task, pipe.recv()
    except (EOFError, OSError):
        pipe.close()
        workers.pop(pipe).join()
        return task, None


def _serve(setup: Setup[Task, Result], pipe: Connection) -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    # Remembered cases and predictions are many objects, with no cycles to look for.
    gc.set_threshold(100_000)
    # The pipe closes when the parent finishes or is killed.
    with setup() as work, suppress(EOFError, ConnectionError):
        while True:
            pipe.send(work(pipe.recv()))
