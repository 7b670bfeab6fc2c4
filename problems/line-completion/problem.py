"""How `line-completion` is judged."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import Any

from beamjudge.compare import agree, brief
from beamjudge.inputs import (
    Distribution,
    ListOf,
    PrefixModel,
    Steps,
    Text,
    Token,
    Vocabulary,
    Whole,
    Width,
)
from beamjudge.problem import MODERATE_COST, Args, Attempt, Explanation, Group, Problem
from beamjudge.tree import Node, Tree

from .._shared.scored_results import pairs_fault
from . import cases
from .search import Completion, has_no_ties


def short_piece(rng: Random, sizes: object) -> str:
    """Short and from few characters, so that one piece often begins another."""
    return "".join(rng.choices("aaaab(())[]{}\n\n\n _1", k=rng.choice([1, 1, 2, 2, 3])))


V = Vocabulary(2, 16_384)
INPUTS = {
    "context": ListOf(Token(V), (1, 500)),
    "vocab": ListOf(Text(1, 20).drawn_by(short_piece), V)
    .where("must not list a text twice", lambda a: len(set(a.vocab)) == len(a.vocab))
    .where("must be ASCII", lambda a: "".join(a.vocab).isascii()),
    "next_token_fn": PrefixModel(Distribution(V, smallest=1e-15)),
    "beam_size": Width(1, 20),
    "max_steps": Steps(1, 8),
    # The simplest window is one that cuts nothing off.
    "window": Whole(1, 384, simplest=384).drawn_by(lambda rng, _: rng.choice([1, 2, 3, 5, 384])),
}


def smaller(*args: Any) -> Iterator[Args]:
    """Where the fault needs a full window, the context and the window must shrink together."""
    context, *others, window = args
    yield context, *others, 384
    for length in sorted({1, 2, len(context) // 2, len(context) - 1} - {0}):
        for shorter in (context[-length:], context[:length]):
            yield shorter, *others, window - len(context) + length


def _sum(search: Completion, text: str) -> str:
    """How a suggestion's score comes about."""
    terms = [
        " x ".join([f"{h.prob:.4g}", *(f"{n:g} ({why})" for why, n in search.boosts(h).items())])
        for h in search.results()
        if search.suggestion(h) == text
    ]
    total = " + ".join(terms[:3]) + " + ..." * (len(terms) > 3)
    return f"The expected score of {brief(text, 40)} is {total}."


def _tree(search: Completion) -> Tree:
    """Scored by probability. The winner is the likeliest spelling of the best suggestion."""
    results, scores = search.results(), dict(search.answer)
    nodes = []
    for ranked in search.history:
        for rank, h in enumerate(ranked):
            fate: Any = "finished" if search.ends_line(h) else "kept"
            note = f"boost x{search.weight(h) / h.prob:g}" if h in results else ""
            nodes.append(Node(h.path, h.prob, fate if rank < search.width else "pruned", note=note))
    best = max(results, key=lambda h: (scores[search.suggestion(h)], h), default=None)
    ranking = ", ".join(f"{brief(text, 40)} {score:.4g}" for text, score in search.answer[:3])
    last_note = f"Boosted and added up, the best are {ranking}." if ranking else ""
    steps = len({len(node.path) for node in nodes})
    return Tree(
        tuple(nodes),
        winner=best and best.path,
        winner_label="best",
        words={n.path[-1]: search.vocab[n.path[-1]].replace(" ", "␣") for n in nodes},
        step_notes=(*[""] * (steps - 1), last_note),
        finished_take_slots=True,
        scores_are_logs=False,
        final=best and (repr(search.suggestion(best)), scores[search.suggestion(best)]),
    )


def trace(*args: Any) -> Tree:
    return _tree(Completion.solved(*args))


def explain(attempt: Attempt) -> Explanation:
    search = Completion.solved(*attempt.args)
    file = f"The file is {brief(search.spelled(search.context), 40)}"
    if "\n" in search.spelled(search.context):
        file += f", the line so far is {brief(search.line, 40)}"
    typed = f"the typed prefix is {search.typed!r}" if search.typed else "nothing is backed up"
    notes, tree = [f"{file}, and {typed}."], _tree(search)
    # The suggestions that are extra, missing or wrongly scored.
    odd = [
        text
        for pairs, others in [(attempt.got, attempt.expected), (attempt.expected, attempt.got)]
        for text, score in pairs
        if not any(agree([text, score], other) for other in others)
    ]
    notes += [_sum(search, text) for text in odd[:1] if text in dict(search.answer)]
    candidates = [h for ranked in reversed(search.history) for h in ranked]
    paths = (h.path for text in odd for h in candidates if search.suggestion(h) == text)
    tree = replace(tree, marked=next(paths, None), marked_label="differs")
    return Explanation(notes, tree if tree.nodes else None)


PROBLEM = Problem(
    function="complete_line",
    returns=list[tuple[str, float]],
    examples=[cases.EXAMPLE],
    groups=[
        Group("basics", 0.15, cases.basics),
        Group("backing-up", 0.15, cases.backing_up),
        Group("prefix", 0.2, cases.prefix),
        Group("spellings", 0.15, cases.spellings),
        Group("boosts", 0.15, cases.boosts),
        Group("window", 0.1, cases.window),
        Group("limits", 0.1, cases.limits),
    ],
    method=Completion,
    usual_cost=MODERATE_COST,
    inputs=INPUTS,
    shared_cases="window",
    allowed=lambda *args: has_no_ties(Completion(*args)),
    smaller=smaller,
    check=pairs_fault,
    trace=trace,
    explain=explain,
    seconds=10,
)
