"""Running a submission in another process: the judge's side of the conversation."""

import os
import pickle
import signal
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from ...errors import CannotJudge, Refusal
from ...submission.code import DEMO_SECONDS, Cell, Code, Live, LoadingEnded, Place, Setback
from ...submission.tracebacks import sources_of
from ..protocol.job import LOADING_ALLOWANCE, TOTAL_ALLOWANCE, Isolation, Task
from ..protocol.outcome import Input, Outcome, Session, answer_call, read_outcome
from ..system import can_fork, cores
from . import hosts
from .replies import Replies, Worker
from .shared import SharedSession
from .watchdog import TICK, Watchdog

_START_SECONDS = 120
_FEW_CASES = 24
_LAST_WORDS_SECONDS = 0.5
_MOST_SETBACKS = 1000
_REFUSALS = ("invalid-submission", "not-attempted", "runtime-error", "time-limit", "memory-limit")


class ProcessRunner:
    """`preload` names the modules that `isolation` needs, for the warm process to import once."""

    def __init__(
        self,
        submission: Code | Live,
        isolation: Isolation | None = None,
        preload: tuple[str, ...] = (),
    ) -> None:
        self._submission = submission
        self._isolation = isolation
        self._preload = preload
        self._numpy = _may_use_numpy(submission)
        # A large library gets a host of its own, since it makes each run slower to start.
        if submission.uses_torch:
            self._preload += ("torch",)
        elif self._numpy and isolation:
            self._preload += ("numpy",)
        # Elsewhere the judge needs the second core itself, for the answers or for another student.
        is_stateless = isinstance(submission, Live) and submission.is_stateless
        self._shares_cases = is_stateless and can_fork() and cores() > 1

    def warm_up(self) -> None:
        hosts.warm_up(self._preload, self._numpy)

    def expect(self, likely_cases: bytes) -> None:
        """Has each worker that starts ahead get ready for these `likely_cases`."""
        taken = [hosts.take(self._preload, self._numpy) for _ in range(1 + self._shares_cases)]
        for host in reversed(taken):
            # If this is interrupted, the host is left waiting for the rest, and is not given back.
            host.expect(likely_cases)
            hosts.give_back(host, self._preload)

    @contextmanager
    def open(self, task: Task) -> Iterator[Session]:
        seconds_used: dict[int, float] = {}
        with ExitStack() as workers:

            def start() -> Session:
                return workers.enter_context(self._started(task, seconds_used))

            yield SharedSession(start) if self._shares_cases else start()

    @contextmanager
    def _started(self, task: Task, seconds_used: dict[int, float]) -> Iterator[Session]:
        host = hosts.take(self._preload, self._numpy)
        # A live function is being worked on, and will be checked again.
        worker = host.start(another_soon=isinstance(self._submission, Live))
        is_practice = self._isolation is None
        sources = sources_of(self._submission)
        conversation = _Conversation(worker, task, sources, is_practice, seconds_used)
        scratch = _unused_folder()
        try:
            worker.send(pickle.dumps((self._submission, task, self._isolation, scratch)))
            yield conversation
        finally:
            conversation.end()
            hosts.give_back(host, self._preload)
            if os.path.exists(scratch):
                import shutil

                shutil.rmtree(scratch, ignore_errors=True)


def likely_cases(task: Task, cases: Sequence[Input]) -> bytes:
    """Cases in the form that `ProcessRunner.expect` takes."""
    pickles = [data for case in cases for data in (case.pickled, case.pickled_callbacks) if data]
    return pickle.dumps((task.model_sources, pickles))


def _unused_folder() -> str:
    """A name only, since few submissions write. `tempfile` would need room on the disk."""
    temporary = os.environ.get("TMPDIR") or os.environ.get("TEMP") or "/tmp"
    return os.path.join(os.path.realpath(temporary), f"beamjudge-check-{os.urandom(8).hex()}")


def _may_use_numpy(submission: Code | Live) -> bool:
    """Where this misses, the worker imports it itself, which is only slower."""
    # A problem that passes arrays has imported it here.
    if isinstance(submission, Live) or "numpy" in sys.modules:
        return True
    return not submission.imports <= {"beamjudge", *sys.stdlib_module_names}


class _Stopped(Exception):
    """The worker gave no reply, for the reason in this outcome."""

    def __init__(self, outcome: Outcome) -> None:
        self.outcome = outcome


class _Conversation:
    def __init__(
        self,
        worker: Worker,
        task: Task,
        sources: Mapping[str, Cell],
        is_practice: bool,
        seconds_used: dict[int, float],
    ) -> None:
        self._seconds_used = seconds_used
        self.setbacks: list[Setback] = []
        self.loaded_at = 0.0
        self._worker = worker
        self._sources = sources
        self._task = task
        self._is_practice = is_practice
        self._replies = Replies(worker)
        self._watchdog: Watchdog | None = None
        self._ended = False

    def end(self) -> None:
        if not self._ended:
            self._ended = True
            self._worker.end()

    def run(
        self, cases: Sequence[Input], record: bool = False, seconds: float | None = None
    ) -> Iterator[Outcome]:
        if self._ended:
            return iter(())
        sent = [(case.pickled, self._lent(case)) for case in cases]
        self._worker.send(pickle.dumps((sent, record)))
        return self._outcomes(cases, seconds or self._task.seconds)

    def _lent(self, case: Input) -> bytes:
        """Only marks need a count that cannot be forged, and so a trip here for each call."""
        return case.pickled_callbacks if case.metered and self._is_practice else b""

    def _outcomes(self, cases: Sequence[Input], seconds: float) -> Iterator[Outcome]:
        watchdog = self._watchdog or self._wait_until_loaded()
        for done, case in enumerate(cases):
            watchdog.begin(seconds)
            will_ask = case.metered and not self._lent(case)
            self._replies.streaming = len(cases) - done > _FEW_CASES and not will_ask
            try:
                outcome = self._outcome(case, watchdog)
            except _Stopped as stopped:
                outcome = stopped.outcome
            except ValueError:
                outcome = self._after_junk()
            if outcome.is_final:
                self.end()
            yield outcome
            if self._ended:
                return

    def _wait_until_loaded(self) -> Watchdog:
        task = self._task
        started, ready = self._replies.next(_START_SECONDS), self._replies.next(_START_SECONDS)
        if started is None or ready != ["ready"]:
            cause = ready[1] if ready else "it ended or hung as it started"
            raise CannotJudge(f"The process that runs solutions is not working: {cause}")
        _, pid = started
        watchdog = Watchdog(pid, task.seconds * TOTAL_ALLOWANCE, task.megabytes, self._seconds_used)
        self._watchdog = watchdog
        watchdog.begin(task.seconds * LOADING_ALLOWANCE)
        running: Place | None = None
        try:
            while True:
                match self._reply(watchdog):
                    case ["loaded"]:
                        self.loaded_at = time.monotonic()
                        watchdog.begin_cases()
                        return watchdog
                    case ["running", int(cell), int(index), bool(needs_long)]:
                        running = cell, index
                        # The worker stops a demo itself. This is for one that it cannot stop.
                        allowance = task.seconds * LOADING_ALLOWANCE
                        watchdog.begin(allowance if needs_long else 2 * DEMO_SECONDS)
                    case ["setback", int(cell), int(index), str(error), str(summary), str(lines)]:
                        if len(self.setbacks) < _MOST_SETBACKS:
                            said = error[:80], summary[:400], lines[:4000]
                            self.setbacks.append(Setback((cell, index), *said))
                    case ["refused", verdict, str(message), str(lines)] if verdict in _REFUSALS:
                        raise Refusal(message[:1000], lines[:4000], verdict)
                    case reply:
                        outcome = read_outcome(reply)
                        break
        except _Stopped as stopped:
            outcome = stopped.outcome
        except ValueError:
            outcome = self._after_junk()
        error = outcome.error or "ProcessEnded"
        raise LoadingEnded(Setback(running or (-1, -1), error, outcome.summary, outcome.lines))

    def _after_junk(self) -> Outcome:
        if not (report := self._replies.crash_report()):
            return _ended("sent the judge something that is not a result")
        from .crashes import crash_lines

        self.end()
        lines, is_recursion = crash_lines(report, self._sources)
        outcome = _ended(_how_it_ended(self._worker.exit_status()))
        advice = " A function kept calling itself: is there an endless recursion?" * is_recursion
        return outcome._replace(summary=outcome.summary + advice, lines=lines)

    def _outcome(self, case: Input, watchdog: Watchdog) -> Outcome:
        calls: list[list[Any]] = []
        while True:
            match self._reply(watchdog):
                case ["ask", int(position), list(args)] if position in case.metered:
                    began = time.thread_time()
                    answer = answer_call(case.args[position], args, calls)
                    self._worker.send(pickle.dumps(answer))
                    watchdog.charge(time.thread_time() - began)
                case ["called", list(more)] if self._lent(case) and {*map(type, more)} == {list}:
                    calls += more
                case reply:
                    outcome = read_outcome(reply)
                    return outcome._replace(calls=calls) if case.metered else outcome

    def _reply(self, watchdog: Watchdog) -> list[Any]:
        while not (breach := watchdog.breach()):
            reply = self._replies.next(TICK)
            if self._replies.overflowed:
                breach = "MemoryError", "It sent the judge more data than any right answer has."
                break
            if reply is not None:
                return reply
            if self._replies.closed:
                self.end()
                raise _Stopped(_ended(_how_it_ended(self._worker.exit_status())))
        error, summary = breach
        outcome = Outcome(error=error, summary=summary)
        if error == "OutOfTime" and self.loaded_at and watchdog.interrupt():
            outcome = self._with_last_words(outcome)
        self.end()
        raise _Stopped(outcome)

    def _with_last_words(self, outcome: Outcome) -> Outcome:
        """Adds the line that the interrupted worker was on, and what it had printed."""
        deadline = time.monotonic() + _LAST_WORDS_SECONDS
        with suppress(ValueError):
            while (left := deadline - time.monotonic()) > 0 and (reply := self._replies.next(left)):
                if reply[0] in ("raised", "returned"):
                    said = read_outcome(reply)
                    return outcome._replace(lines=said.lines, printed=said.printed)
        return outcome


def _ended(how: str) -> Outcome:
    return Outcome(error="ProcessEnded", summary=f"The process running your code {how}.")


def _how_it_ended(status: int | None) -> str:
    if sys.platform == "win32" and status is not None and not 0 <= status < 2**31:
        return f"crashed (Windows status {status % 2**32:#x})"
    if status is not None and status < 0:
        return f"was stopped by a signal ({signal.strsignal(-status)})"
    return f"exited with status {status}"
