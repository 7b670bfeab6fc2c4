"""A problem's right method in named steps, and wrong solutions as changes to it.

A change replaces steps, alters arguments, or alters the result. Changes that touch different
parts can be run together, which is how the judge recognises several mistakes in one solution.
"""

from collections import namedtuple
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Self

Function = Callable[..., Any]


class Method:
    """Subclass it with an `__init__` that takes the arguments, and a `run` that calls the steps."""

    # What `run` returned, for an object that `solved` made.
    answer: Any

    def __init__(self, *args: Any) -> None:
        raise NotImplementedError

    def run(self) -> Any:
        raise NotImplementedError

    @classmethod
    def solved(cls, *args: Any) -> Self:
        """After its run, so that a picture or a fairness check can look at what it recorded."""
        method = cls(*args)
        method.answer = method.run()
        return method

    @classmethod
    def solve(cls, *args: Any) -> Any:
        return cls(*args).run()

    def in_tie_order(self, items: list[Any]) -> list[Any]:
        """Where the spec leaves ties open, call this on the tuples that you are about to sort.

        A mistake can make ties of its own. The judge changes this order to learn whether a
        prediction rests on one, and if so does not hold a different answer against it.
        """
        return items

    @property
    def right(self) -> Any:
        """For a replaced step to call the right one: `search.right.cut(candidates)`."""
        return super(type(self), self)


@dataclass(frozen=True, eq=False)
class Change:
    """One way to be wrong. Make one with the three functions below, and join two with `&`."""

    steps: Mapping[str, Function] = field(default_factory=dict)
    arguments: Mapping[str, Function] = field(default_factory=dict)
    results: Sequence[Function] = ()
    # A wrong solution that shares no step with the right method.
    whole: Function | None = None

    def clashes_with(self, other: "Change") -> bool:
        if self.whole and (other.whole or other.steps):
            return True
        if other.whole and self.steps:
            return True
        same_steps = self.steps.keys() & other.steps.keys()
        same_arguments = self.arguments.keys() & other.arguments.keys()
        return bool(same_steps or same_arguments)

    def altered(self, args: Any) -> Any:
        """The arguments as a solution with this change reads them."""
        return args._replace(**{name: alter(args) for name, alter in self.arguments.items()})

    def __and__(self, other: "Change") -> "Change":
        if self.clashes_with(other):
            raise ValueError("these changes touch the same step or argument")
        return Change(
            {**self.steps, **other.steps},
            {**self.arguments, **other.arguments},
            (*self.results, *other.results),
            self.whole or other.whole,
        )


def with_steps(**steps: Function) -> Change:
    """Each function replaces the method's step of that name, and gets the method as `self`."""
    return Change(steps=steps)


def with_arguments(**arguments: Function) -> Change:
    """Each function gets all arguments by name, and gives one's new value: `lambda a: a.B + 1`."""
    return Change(arguments=arguments)


def with_result(change: Function) -> Change:
    """The function gets the result and the caller's arguments, and gives the new result."""
    return Change(results=(change,))


# The two usual ways to settle a tie: the smaller item first, or the larger.
TIE_ORDERS = (
    with_steps(in_tie_order=lambda method, items: sorted(items)),
    with_steps(in_tie_order=lambda method, items: sorted(items, reverse=True)),
)


def as_change(variant: Change | Function) -> Change:
    return variant if isinstance(variant, Change) else Change(whole=variant)


@cache
def arguments_type(parameters: tuple[str, ...]) -> Any:
    """A tuple whose items can also be read by these names."""
    return namedtuple("Arguments", parameters, rename=True)


def wrong_solution(
    change: Change, right: type[Method] | Function, parameters: tuple[str, ...]
) -> Function:
    """A function that solves the problem as `right` does, but for the change."""
    if unknown := [name for name in change.steps if not hasattr(right, name)]:
        raise ValueError(f"the problem's method has no step called {unknown[0]}")
    if change.whole:
        solve = change.whole
    elif isinstance(right, type) and issubclass(right, Method):
        with_replaced_steps: Any = type(right.__name__, (right,), dict(change.steps))
        solve = with_replaced_steps.solve
    else:
        solve = right

    def solution(*values: Any) -> Any:
        args = arguments_type(parameters)(*values)
        result = solve(*change.altered(args))
        for alter in change.results:
            result = alter(result, args)
        return result

    return solution
