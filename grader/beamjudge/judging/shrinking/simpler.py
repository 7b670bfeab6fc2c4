"""Simpler inputs to try in place of a failing one, derived from the declared arguments."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import deepcopy
from functools import partial
from itertools import combinations
from typing import Any

from ...authoring.declaration import Declaration
from ...inputs import Kind, ListOf, PrefixModel, Size, Token, Whole, Width
from ...inputs.kind import ROUNDING_LEVELS, Sizes, parts_to_keep
from ...models import TableModel, as_tokens
from ...problem import Args, Problem

# One way to simplify an input. It gives candidates, boldest first, which need not be valid.
Way = Callable[[Any], Iterable[Args]]

# A model is written out as a table only if that takes no more numbers than this.
_MOST_TABLE_ENTRIES = 600


def simpler_than(problem: Problem, args: Args) -> Callable[[Args], bool]:
    """Tells whether a candidate is in range and strictly simpler. It may yet be unfair."""
    if not (declared := problem.declared):
        return lambda candidate: True
    limit, from_a_corner = declared.complexity(args), declared.is_corner(args)
    return lambda other: (
        not declared.broken_rule(other)
        and declared.complexity(other) < limit
        and (from_a_corner or not declared.is_corner(other))
    )


def ways_to_simplify(problem: Problem, reference: Callable[..., Any]) -> list[Way]:
    """In the order to try them: less work first, then less to read, then rounder numbers."""

    def own(args: Args) -> Iterable[Args]:
        return problem.smaller(*args)

    if not (declared := problem.declared):
        return [own]
    wholes = declared.of_kind(Whole)
    models = declared.of_kind(PrefixModel)
    others = [name for name in declared.kinds if name not in wholes and name not in models]
    return [
        *(partial(_smaller, declared, name) for name in (*wholes, *others)),
        *(partial(_shorter_size, declared, size) for size in declared.shared),
        *(partial(_as_table, reference, name) for name in models),
        own,
        *(partial(_smaller, declared, name) for name in models),
        partial(_two_lowered, declared),
        partial(_all_rounded, declared),
        *(partial(_plainer, declared, name) for name in declared.kinds),
    ]


def _smaller(declared: Declaration, name: str, args: Any) -> Iterator[Args]:
    for value in declared.kinds[name].smaller(getattr(args, name)):
        yield _replaced(declared, args, name, value)


def _plainer(declared: Declaration, name: str, args: Any) -> Iterator[Args]:
    for value in declared.kinds[name].plainer(getattr(args, name)):
        yield _replaced(declared, args, name, value)


def _replaced(declared: Declaration, args: Any, name: str, value: Any) -> Args:
    """When a prompt changes, the rows of a table that began with it begin with the new one."""
    changes = {name: value}
    kind = declared.kinds[name]
    if isinstance(kind, ListOf) and isinstance(kind.item, Token):
        old = tuple(getattr(args, name))
        for parameter in declared.of_kind(PrefixModel):
            if isinstance(table := getattr(args, parameter), TableModel):
                rows = {
                    (*value, *prefix[len(old) :]) if prefix[: len(old)] == old else prefix: row
                    for prefix, row in table.rows.items()
                }
                changes[parameter] = TableModel(rows, table.otherwise)
    changed: Args = args._replace(**changes)
    return changed


def _shorter_size(declared: Declaration, size: Size, args: Any) -> Iterator[Args]:
    """Drops tokens, or positions, from every argument at once."""
    length = declared.sizes(args).get(size, 0)
    wholes = declared.of_kind(Whole)
    for kept in parts_to_keep(length, size.simplest):
        shorter = declared.named(*(k.keeping(v, size, kept) for k, v in declared.paired(args)))
        if any(_length(kind, value, size) == length for kind, value in declared.paired(shorter)):
            # A model that cannot lose tokens. It can once it is a table.
            return
        yield shorter
        # A width that was just too narrow, or a count of positions, must fall by as much.
        for name, kind in wholes.items():
            if isinstance(kind, Width) or size is not declared.vocabulary or kind.simplest == 0:
                lower = max(getattr(args, name) - (length - len(kept)), kind.simplest)
                yield shorter._replace(**{name: lower})


def _length(kind: Kind, value: Any, size: Size) -> int | None:
    sizes: Sizes = {}
    kind.measure(value, sizes)
    return sizes.get(size)


def _two_lowered(declared: Declaration, args: Any) -> Iterator[Args]:
    """For numbers that only fail, or are only valid, in step with each other."""
    above = [
        name for name, k in declared.of_kind(Whole).items() if getattr(args, name) > k.simplest
    ]
    for pair in combinations(above, 2):
        yield args._replace(**{name: getattr(args, name) // 2 or 1 for name in pair})
        yield args._replace(**{name: getattr(args, name) - 1 for name in pair})


def _all_rounded(declared: Declaration, args: Any) -> Iterator[Args]:
    for level in ROUNDING_LEVELS:
        yield tuple(kind.rounded(value, level) for kind, value in declared.paired(args))


def _as_table(reference: Callable[..., Any], name: str, args: Any) -> Iterator[Args]:
    """The rows that the right search asks for; then with those that a wrong one might."""
    model = getattr(args, name)
    asked: dict[tuple[int, ...], Sequence[float]] = {}

    def recording(seq: Iterable[int]) -> Any:
        asked[as_tokens(seq)] = model(seq)
        return model(seq)

    reference(*deepcopy(args._replace(**{name: None}))._replace(**{name: recording}))
    first = next(iter(asked.values())) if asked else model([0])
    otherwise = model.otherwise if isinstance(model, TableModel) else first

    def fits(rows: int) -> bool:
        return rows * (len(first) + max(map(len, asked), default=0)) <= _MOST_TABLE_ENTRIES

    if fits(len(asked)):
        yield args._replace(**{name: TableModel(asked, otherwise)})
    if fits(len(asked) * len(first)):
        children = [(*prefix, token) for prefix in asked for token in range(len(first))]
        rows = {prefix: model(prefix) for prefix in (*asked, *children)}
        yield args._replace(**{name: TableModel(rows, otherwise)})
