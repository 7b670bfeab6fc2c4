"""Checking and explaining ranked sequences, with or without scores. Ties may come in any order."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise
from typing import Any

from beamjudge.compare import brief, close
from beamjudge.problem import Attempt
from beamjudge.tree import Path, Tree

from .callbacks import log_prob


def sequences_in(result: list[Any]) -> list[list[int]]:
    """Every list of tokens in a result, whichever problem's form it has."""
    if result and type(result[0]) is int:
        return [result]
    return [sequence for part in result if type(part) is list for sequence in sequences_in(part)]


def unexpected(got: list[Any], expected: list[Any]) -> tuple[list[list[int]], list[list[int]]]:
    """The sequences that should not be in the result, and those missing from it."""
    yours, right = (Counter(map(tuple, sequences_in(result))) for result in (got, expected))
    return [*map(list, yours - right)], [*map(list, right - yours)]


def impossibility(sequence: list[int], args: Any) -> str | None:
    """Why no search could return this sequence, as the end of a sentence about it."""
    prompt = args.input_seq
    generated = sequence[len(prompt) :]
    if sequence[: len(prompt)] != prompt:
        return "does not begin with the prompt"
    if len(generated) > args.max_token:
        return f"adds more than max_token = {args.max_token} tokens"
    if args.stop_word_id in generated[:-1]:
        return "goes on after the stop token"
    if log_prob(args.next_token_fn, prompt, sequence) == -math.inf:
        return "takes a token that has probability 0, or does not exist"
    return None


def sequence_fault(attempt: Attempt, name: str = "Your result") -> str | None:
    extra, missing = unexpected(attempt.got, attempt.expected)
    right = sequences_in(attempt.expected)
    if extra and extra[0] in right:
        return f"{name} has {brief(extra[0])} more than once."
    if extra:
        flaw = impossibility(extra[0], attempt.args) or "the search does not return"
        return f"{name} has {brief(extra[0])}, which {flaw}."
    if len(sequences_in(attempt.got)) != len(attempt.got):
        return f"{name} has an empty sequence."
    if missing:
        count = f"{len(attempt.got)} of the {len(right)} sequences"
        return f"{name} has {count}, and lacks {brief(missing[0])}."
    return None


def order_fault(
    got: list[Any], scores: Mapping[Path, float], name: str = "Your result"
) -> str | None:
    for first, second in pairwise(sequences_in(got)):
        before, after = scores[tuple(first)], scores[tuple(second)]
        if before < after and not close(before, after):
            return f"{name} puts {brief(first)} before {brief(second)}, which scores higher."
    return None


def ranking_fault(attempt: Attempt, name: str = "Your result") -> str | None:
    """For a list of [sequence, score] pairs."""
    if attempt.got == attempt.expected:
        return None
    if fault := sequence_fault(attempt, name):
        return fault
    scores = {tuple(sequence): score for sequence, score in attempt.expected}
    for sequence, score in attempt.got:
        if not close(score, right := scores[tuple(sequence)]):
            return f"{name} gives {brief(sequence)} the score {score!r}; expected {right!r}."
    return order_fault(attempt.got, scores, name)


def pairs_fault(attempt: Attempt) -> str | None:
    """For a list of [text or labels, score] pairs that has no ties, and so only one order."""
    yours, right = ([item for item, _ in pairs] for pairs in (attempt.got, attempt.expected))
    for item in yours:
        if item not in right:
            return f"Your result has {brief(item)}, which the search does not return."
        if yours.count(item) > 1:
            return f"Your result has {brief(item)} more than once."
    if missing := [item for item in right if item not in yours]:
        return f"Your result lacks {brief(missing[0])}."
    for item, score in attempt.got:
        if not close(score, wanted := attempt.expected[right.index(item)][1]):
            return f"Your score for {brief(item)} is {score:.13g}; expected {wanted:.13g}."
    return None if yours == right else f"Your order is {brief(yours)}; expected {brief(right)}."


def marked(tree: Tree, attempt: Attempt) -> Tree:
    """The tree with a sequence that the result should not have, or lacks, marked on it."""
    extra, missing = unexpected(attempt.got, attempt.expected)
    if not extra and not missing:
        return tree
    label = "yours" if extra else "missing"
    return replace(tree, marked=tuple((extra or missing)[0]), marked_label=label)


def beam_notes(tree: Tree, attempt: Attempt) -> tuple[list[str | None], Tree]:
    """Marks the result on the tree and, if its sequences are wrong, says where the beams part."""
    tree = marked(tree, attempt)
    asked = [call[0] for call in attempt.calls] if tree.marked is not None else []
    return [tree.first_difference(asked)], tree
