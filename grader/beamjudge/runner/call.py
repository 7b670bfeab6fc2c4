"""One call of a solution, and the reply that gives its outcome. Runs where the submission does."""

import pickle
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any, TypeVar

from ..models import Model, parameters_of
from ..submission.running.load import Loaded
from ..submission.running.printing import Captured
from ..submission.tracebacks import own_lines, root_cause, summary
from .protocol.job import Task
from .protocol.plain import TOO_LARGE, plain

MAX_RECORDED_CALLS = 300

# Answers a call to the metered callback at a position.
Ask = Callable[[int, list[Any]], Any]
Frozen = TypeVar("Frozen")


def call(
    loaded: Loaded,
    task: Task,
    args: Any,
    ask: Ask,
    record: bool,
    freeze: Callable[[list[Any]], Frozen],
) -> Frozen:
    """`args` is a fresh tuple of arguments, or an experiment.

    `freeze` copies the reply out of the solution's objects, and so may run their code.
    """
    if type(args) is not tuple:
        from .experiments import set_up

        loaded, args = set_up(args, loaded), pickle.loads(args.pickled_args)
    watched = {at: args[at] for at in task.unchanged}
    before = pickle.dumps(watched) if watched else b""
    calls: list[list[Any]] = []
    if record or task.metered:
        args = [_recording(a, calls) if record and isinstance(a, Model) else a for a in args]
        for position in task.metered:
            if type(args[position]) is tuple:
                args[position] = _remote(ask, position, parameters=args[position])
    with Captured() as printed:

        def reply(*outcome: Any) -> Frozen:
            # Part of a record would misrepresent the search.
            return freeze(
                [*outcome, printed.text, calls if len(calls) <= MAX_RECORDED_CALLS else []]
            )

        try:
            result = loaded.function(*args)
            if type(result) is not list and isinstance(result, Iterator):
                result = list(result)
            changed: list[Any] = _changed(watched, before) if watched else []
            if changed and record:
                changed[0] = [changed[0], watched[changed[0]]]
            try:
                return reply("returned", result, changed)
            except (ValueError, RecursionError, OverflowError):
                calls.clear()
                return reply("returned", TOO_LARGE, changed)
        except BaseException as error:
            return reply(*_described(error, loaded))


def _changed(watched: Mapping[int, Any], pickled: bytes) -> list[int]:
    # The same bytes settle it quickly. Other bytes may still be equal values.
    with suppress(Exception):
        if pickle.dumps(watched) == pickled:
            return []
    return [at for at, before in pickle.loads(pickled).items() if _differs(watched[at], before)]


def _differs(now: Any, before: Any) -> bool:
    try:
        return bool(now != before)
    except (ValueError, RuntimeError):
        # Arrays and tensors do not compare to one truth value.
        return repr(plain(now)) != repr(plain(before))


def _remote(ask: Ask, position: int, parameters: tuple[str, ...]) -> Callable[..., Any]:
    return lambda *args, **named: ask(position, _in_order(parameters, args, named))


def _in_order(parameters: tuple[str, ...], args: tuple[Any, ...], named: dict[str, Any]) -> Any:
    """A call's arguments in the order of the callback's parameters, however they were passed."""
    if not named:
        return list(args)
    names = parameters[len(args) : len(args) + len(named)]
    if set(names) != set(named):
        given = ", ".join([*("..." for _ in args), *(f"{name}=..." for name in named)])
        raise TypeError(f"the model takes ({', '.join(parameters)}), but was given ({given})")
    return [*args, *(named[name] for name in names)]


def _recording(model: Model, calls: list[list[Any]]) -> Callable[..., Any]:
    def callback(*args: Any, **named: Any) -> Any:
        answer = model(*args, **named)
        if len(calls) <= MAX_RECORDED_CALLS:
            calls.append(plain(_in_order(parameters_of(model), args, named)))
        return answer

    return callback


def _described(error: BaseException, loaded: Loaded) -> list[str]:
    error = root_cause(error, loaded.failures)
    name = "MemoryError" if isinstance(error, MemoryError) else type(error).__name__
    return ["raised", name, summary(error), own_lines(error, loaded.sources)]
