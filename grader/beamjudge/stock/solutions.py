"""Wrong solutions that any problem can meet, made by wrapping a right one."""

import math
from array import array
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any, NamedTuple, get_args

from ..authoring.declaration import Declaration
from ..authoring.steps import Change, with_arguments, with_result
from ..inputs import Distribution, Kind, ListOf, Logit, PrefixModel, Steps, Whole, Width
from ..models import as_tokens
from ..problem import LARGE_COST, MODERATE_COST, SMALL_COST, Attempt, Mistake, Problem, Stock

Function = Callable[..., Any]
Prefix = tuple[int, ...]

# For each that a problem can list as a known mistake: its cost and its explanation.
_KNOWN = {
    "loses-precision": (
        SMALL_COST,
        "Your code appears to round numbers, or to hold them in float32. That keeps about seven "
        "digits, and this problem needs float64. PyTorch makes float32 tensors unless you pass "
        "dtype=torch.float64.",
    ),
    "adds-epsilon": (
        SMALL_COST,
        "Your code appears to add a small number to each probability. That changes the scores, "
        "and gives impossible tokens a chance. Handle a probability of 0 by itself.",
    ),
    "floors-scores": (
        SMALL_COST,
        "Your code appears to raise very low scores or probabilities to a fixed floor. Real ones "
        "can be lower than any such number, and they still have to be told apart.",
    ),
    "cuts-context": (
        MODERATE_COST,
        "Your code appears to show the model only the last tokens, and fewer than the spec says. "
        "Its answer can depend on the earlier ones too.",
    ),
    "cache-key-collides": (
        MODERATE_COST,
        "Your code appears to reuse the model's answer for one sequence on a different one. If "
        "you cache its answers, the key must be the whole sequence, in order.",
    ),
    "mutates-input": (
        SMALL_COST,
        "Your code changes a list that the caller passed in. Work on a copy of it.",
    ),
    "greedy-search": (
        LARGE_COST,
        "Your code appears to keep only the best candidate, which is greedy decoding. Beam search "
        "keeps as many as the beam's width allows, at every step.",
    ),
}

_CACHE_KEYS: dict[str, Callable[[Prefix], Hashable]] = {
    "the last token": lambda seq: seq[-1:],
    "the last 2 tokens": lambda seq: seq[-2:],
    "the length": len,
    "the length and the last token": lambda seq: (len(seq), seq[-1:]),
    "the length and the last 6 tokens": lambda seq: (len(seq), seq[-6:]),
    "the length and the last 64 tokens": lambda seq: (len(seq), seq[-64:]),
    "the length and the sum of the tokens": lambda seq: (len(seq), sum(seq)),
    "the set of tokens": frozenset,
    "the sorted tokens": lambda seq: tuple(sorted(seq)),
    "the tokens' digits, joined": lambda seq: "".join(map(str, seq)),
}


class StockSolution(NamedTuple):
    id: str
    # Completes "a solution that ...".
    does: str
    change: Change


def stock_solutions(problem: Problem, reference: Function) -> list[StockSolution]:
    """All that the declaration suggests. Some keep state, so make them afresh for each run."""
    if not (declared := problem.declared):
        return []
    return [
        *_numeric(declared, _has_floats(problem.returns)),
        *_misusing_models(declared),
        *_mutating(problem),
        *_keeping_state(declared, reference),
        *_changing_arguments(declared),
    ]


def as_mistake(stock: Stock, problem: Problem, solutions: Iterable[StockSolution]) -> Mistake:
    if stock.off_by_one:
        cost = MODERATE_COST
        explanation, derived = _off_by_one(stock.off_by_one, problem)
    elif stock.id in _KNOWN:
        cost, explanation = _KNOWN[stock.id]
        derived = [solution.change for solution in solutions if solution.id == stock.id]
    else:
        raise ValueError(f"{stock.id} is not one of the stock mistakes: {', '.join(_KNOWN)}")
    return Mistake(
        stock.id,
        stock.group,
        stock.section,
        stock.explanation or explanation,
        [*stock.variants, *derived],
        stock.sign or (_changed_an_argument if stock.id == "mutates-input" else None),
        cost,
    )


def _off_by_one(name: str, problem: Problem) -> tuple[str, list[Change]]:
    """The explanation, and the forms that the mistake takes."""
    kind = problem.inputs.get(name)
    if not isinstance(kind, Whole):
        raise ValueError(f"off_by_one needs a whole number of `inputs`, and {name} is not one")
    # Below the declared range a method might not end: with 0 slots, requests wait for ever.
    forms = [_moved(name, -1, kind.least), _moved(name, 1, kind.least)]
    does = "Your code appears to use one more"
    if isinstance(kind, Width):
        does = "Your beam appears to hold one sequence more"
    elif isinstance(kind, Steps):
        does = "Your code appears to take one step more"
        # Any method can take no step at all.
        forms += [_moved(name, -1, 0)] if kind.least else []
    return f"{does}, or one fewer, than {name}.", forms


def _moved(name: str, by: int, least: int, most: float = math.inf) -> Change:
    return with_arguments(**{name: lambda a: min(max(getattr(a, name) + by, least), most)})


def _changed_an_argument(attempt: Attempt) -> bool:
    return bool(attempt.changed)


def _has_floats(form: Any) -> bool:
    return form is float or any(map(_has_floats, get_args(form)))


def _float32(number: float) -> float:
    return array("f", [number])[0]


def _each_float(value: Any, change: Callable[[float], float]) -> Any:
    """In a number, in lists of them, or in what a model answers."""
    if isinstance(value, float):
        return change(value)
    if isinstance(value, list | tuple):
        return [_each_float(item, change) for item in value]
    if callable(value):
        return lambda seq: _each_float(value(seq), change)
    return value


def _in_arguments(names: Iterable[str], change: Callable[[float], float]) -> Change:
    def altering(name: str) -> Function:
        return lambda args: _each_float(getattr(args, name), change)

    return with_arguments(**{name: altering(name) for name in names})


def _in_result(change: Callable[[float], float]) -> Change:
    return with_result(lambda result, args: _each_float(result, change))


def _numeric(declared: Declaration, returns_floats: bool) -> Iterator[StockSolution]:
    def holding(wanted: type[Kind]) -> list[str]:
        tables = declared.of_kind(ListOf) | declared.of_kind(PrefixModel)
        return [n for n, kind in tables.items() if any(isinstance(p, wanted) for p in kind.parts())]

    def adding(epsilon: float) -> Callable[[float], float]:
        return lambda prob: prob + epsilon

    def raising_to(floor: float) -> Callable[[float], float]:
        return lambda number: max(number, floor) if number else number

    probabilities, scores = holding(Distribution), holding(Logit)
    if probabilities or scores:
        change = _in_arguments(probabilities + scores, _float32)
        yield StockSolution("loses-precision", "reads its input as float32", change)
    if returns_floats:
        yield StockSolution("loses-precision", "returns float32", _in_result(_float32))
    for epsilon in (1e-9, 1e-10, 1e-12, 1e-30) if probabilities else ():
        change = _in_arguments(probabilities, adding(epsilon))
        yield StockSolution("adds-epsilon", f"adds {epsilon:g} to each probability", change)
    for names, floors in [(probabilities, (1e-12, 1e-30, 1e-300)), (scores, (-1e4, -1e9, -1e30))]:
        for floor in floors if names else ():
            change = _in_arguments(names, raising_to(floor))
            yield StockSolution("floors-scores", f"raises its inputs to {floor:g}", change)
    for floor in (-1e4, -1e9) if returns_floats else ():
        change = _in_result(raising_to(floor))
        yield StockSolution("floors-scores", f"returns no score below {floor:g}", change)


def _wrapping(name: str, wrap: Callable[..., Function], *more: Any) -> Change:
    return with_arguments(**{name: lambda args: wrap(getattr(args, name), *more)})


def _cut(model: Function, count: int) -> Function:
    return lambda seq: model(as_tokens(seq)[-count:])


def _cached(
    model: Function, key: Callable[[Prefix], Hashable], kept: dict[Hashable, Any] | None = None
) -> Function:
    rows = {} if kept is None else kept

    def cached(seq: Iterable[int]) -> list[float]:
        if (known_as := key(as_tokens(seq))) not in rows:
            rows[known_as] = model(seq)
        return list(rows[known_as])

    return cached


def _misusing_models(declared: Declaration) -> Iterator[StockSolution]:
    for name in declared.of_kind(PrefixModel):
        for count in (1, 2, 8, 64, 256, 512, 1024):
            does = f"shows {name} only the last {count} tokens"
            yield StockSolution("cuts-context", does, _wrapping(name, _cut, count))
        for words, key in _CACHE_KEYS.items():
            does = f"caches {name} by {words}"
            yield StockSolution("cache-key-collides", does, _wrapping(name, _cached, key))


def _mutating(problem: Problem) -> Iterator[StockSolution]:
    def lengthening(name: str) -> Change:
        def change(result: Any, args: Any) -> Any:
            getattr(args, name).append(0)
            return result

        return with_result(change)

    for name in problem.unchanged:
        if isinstance(problem.inputs[name], ListOf):
            yield StockSolution("mutates-input", f"appends to {name}", lengthening(name))


def _keeping_state(declared: Declaration, reference: Function) -> Iterator[StockSolution]:
    for name in declared.of_kind(PrefixModel):
        does = f"keeps the answers of {name} from one call to the next"
        yield StockSolution("keeps-state", does, _wrapping(name, _cached, tuple, {}))

    results: dict[Hashable, Any] = {}

    def remembering(*args: Any) -> Any:
        # What is left of a key when all that cannot be hashed is dropped from it.
        key = tuple(value for value in args if isinstance(value, int | float | str))
        if key not in results:
            results[key] = reference(*args)
        return results[key]

    does = "remembers its results by the single numbers among its arguments"
    yield StockSolution("keeps-state", does, Change(whole=remembering))


def _changing_arguments(declared: Declaration) -> Iterator[StockSolution]:
    for name, kind in declared.of_kind(Whole).items():
        half = max(kind.most // 2, kind.least)
        for does, change in [
            (f"adds 1 to {name}", _moved(name, 1, kind.least, kind.most)),
            (f"takes 1 from {name}", _moved(name, -1, kind.least, kind.most)),
            (f"lowers {name} to at most {half}", _moved(name, 0, kind.least, half)),
        ]:
            yield StockSolution("changes-argument", does, change)
    for name, width in declared.of_kind(Width).items():
        change = _moved(name, 0, width.least, width.least)
        yield StockSolution("greedy-search", f"lowers {name} to {width.least}", change)
