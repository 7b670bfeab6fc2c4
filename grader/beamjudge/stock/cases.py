"""Constructed cases for any problem with a `PrefixModel`: every token of the prefix must matter.

Drawn models almost never show that a solution confuses two long prefixes, or forgets the start of
one. These do, and they are the same at every seed.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from copy import deepcopy
from functools import partial
from random import Random
from typing import Any

from ..inputs import ListOf, Number, PrefixModel, Steps, Token, Whole, Width
from ..models import TableModel, as_tokens
from ..problem import Args, Problem

Prefix = tuple[int, ...]
# A model on which the answer is right, and what a solution with the fault takes that model to be.
Models = tuple[TableModel, TableModel]

# The arguments that a story leaves open are drawn up to this many times, until the fault shows.
_DRAWS = 25
_LONGEST_TWINS = 70
# Takes a prompt of 1,000 tokens past 1,024.
_STEPS_AFTER_A_LONG_PROMPT = 26


def shared_cases(problem: Problem, reference: Callable[..., Any]) -> Iterator[Args]:
    declared = problem.declared
    if declared and declared.of_kind(Steps):
        for name, kind in declared.of_kind(PrefixModel).items():
            yield from _Stories(problem, reference, name, kind).cases()


class _Stories:
    """In each, token 0 goes on, and the last token stops."""

    def __init__(
        self, problem: Problem, reference: Callable[..., Any], name: str, kind: PrefixModel
    ) -> None:
        assert problem.declared
        self.problem, self.declared, self.reference = problem, problem.declared, reference
        self.name, self.kind = name, kind
        self.most_steps = min(steps.most for steps in self.declared.of_kind(Steps).values())
        lists = self.declared.of_kind(ListOf).items()
        self.prompts = {name: kind for name, kind in lists if isinstance(kind.item, Token)}

    def cases(self) -> Iterator[Args]:
        pairs: list[tuple[Prefix, Prefix]] = []
        if self.declared.of_kind(Width):
            # The same length and ending; then the same tokens, sum and digits, in another order.
            for length in sorted({min(most, self.most_steps - 1) for most in (3, _LONGEST_TWINS)}):
                pairs.append(((0,) * length, (1,) + (0,) * (length - 1)))
            other = 11 if self.kind.vocabulary.most > 12 else 2
            pairs.append(((1, other, 0), (other, 1, 0)))
        for pair in pairs:
            vocabulary = max(*pair[0], *pair[1]) + 2
            yield from self._case(partial(self._twins, *pair), vocabulary, len(pair[0]) + 1)
        steps = min(self.most_steps, _STEPS_AFTER_A_LONG_PROMPT)
        yield from self._case(self._long_context, 3, steps, longest_prompt=True)

    def _case(
        self,
        story: Callable[[list[Prefix], int], Models],
        vocabulary: int,
        steps: int,
        longest_prompt: bool = False,
    ) -> Iterator[Args]:
        rng = Random(0)
        vocabulary = max(vocabulary, self.kind.vocabulary.least)
        for attempt in range(_DRAWS):
            # A width of 2 is too narrow where it is shared out, as between groups.
            args = self._setting(rng, vocabulary, steps, 2 + 2 * (attempt % 2), longest_prompt)
            if self.problem.broken_rule(args) or not (asked := self._asked(args)):
                continue
            right, confused = (args._replace(**{self.name: m}) for m in story(asked, vocabulary))
            shows = self.reference(*deepcopy(right)) != self.reference(*deepcopy(confused))
            if shows and self.problem.accepts(right):
                yield right
                return

    def _setting(self, rng: Random, vocabulary: int, steps: int, width: int, long: bool) -> Any:
        """Arguments that let a search run undisturbed, with a model that always goes on."""
        values: dict[str, Any] = {self.name: TableModel({}, self._row({0: 1.0}, vocabulary))}
        for name, kind in self.declared.kinds.items():
            if isinstance(kind, Steps | Width):
                values[name] = steps if isinstance(kind, Steps) else width
            elif isinstance(kind, Whole):
                # Such as a window, which must be wide; or a number of groups, which must not be.
                values[name] = kind.simplest if kind.rules or rng.random() < 0.2 else kind.most
            elif isinstance(kind, Token):
                values[name] = vocabulary - 1
            elif isinstance(kind, ListOf) and name in self.prompts:
                values[name] = [0] * (kind.length.most if long else kind.length.simplest)
            elif isinstance(kind, ListOf) and not kind.is_shared and kind.length.least == 0:
                values[name] = []
        return self.declared.draw(rng, {self.kind.vocabulary: vocabulary})._replace(**values)

    def _asked(self, args: Any) -> list[Prefix]:
        model, asked = getattr(args, self.name), []

        def recording(seq: Iterable[int]) -> Any:
            asked.append(as_tokens(seq))
            return model(asked[-1])

        self.reference(*deepcopy(args)._replace(**{self.name: recording}))
        return asked

    def _twins(self, first: Prefix, second: Prefix, asked: list[Prefix], count: int) -> Models:
        """Both paths are forced after the first step. Only the second is then likely to stop."""
        prompt, stop = asked[0], count - 1
        rows = {prompt: {first[0]: 0.6, second[0]: 0.4}}
        for path in (first, second):
            rows |= {prompt + path[:at]: {path[at]: 1.0} for at in range(1, len(path)) if path[at]}
        rows[prompt + first] = {0: 0.9, stop: 0.1}
        right = rows | {prompt + second: {0: 0.2, stop: 0.8}}
        confused = rows | {prompt + second: rows[prompt + first]}
        return self._table(right, count), self._table(confused, count)

    def _long_context(self, asked: list[Prefix], count: int) -> Models:
        """It can stop only at the longest sequence that the model is shown."""
        longest = max(asked, key=len)
        return self._table({longest: {0: 0.2, count - 1: 0.8}}, count), self._table({}, count)

    def _table(self, rows: Mapping[Prefix, Mapping[int, float]], count: int) -> TableModel:
        listed = {prefix: self._row(probs, count) for prefix, probs in rows.items()}
        return TableModel(listed, self._row({0: 1.0}, count))

    def _row(self, probs: Mapping[int, float], count: int) -> list[float]:
        row = [probs.get(token, 0.0) for token in range(count)]
        if self.kind.gives_probabilities:
            return row
        entry = self.kind.row.item
        assert isinstance(entry, Number)
        never = -math.inf if entry.holds(-math.inf) else max(entry.least, -64.0)
        # In eighths, so that sums are exact.
        return [round(8 * math.log(prob)) / 8 if prob else never for prob in row]
