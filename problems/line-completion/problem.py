"""How `line-completion` is judged."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from beamjudge.compare import agree, brief
from beamjudge.models import TableModel
from beamjudge.problem import Args, Attempt, Explanation, Group, Problem
from beamjudge.tree import Node, Path, Tree

from .._shared.round_models import on_grid, without_token
from . import cases
from .search import Completion, allowed

_PAPER_VOCABULARY = 10


def smaller(
    context: list[int], vocab: list[str], model: Any, width: int, steps: int, window: int
) -> Iterator[Args]:
    for fewer in range(1, steps):
        yield context, vocab, model, width, fewer, window
    for narrower in sorted({1, 2, 3, width // 2, width - 1} & set(range(1, width))):
        yield context, vocab, model, narrower, steps, window
    for length in sorted({1, 2, len(context) // 2, len(context) - 1} & set(range(1, len(context)))):
        yield context[-length:], vocab, model, width, steps, min(window, max(length, 2))
    if len(vocab) > _PAPER_VOCABULARY:
        return
    asked: dict[Path, Sequence[float]] = {}
    Completion.solve(
        context, vocab, lambda seq: asked.setdefault(tuple(seq), model(seq)), width, steps, window
    )
    otherwise = model.otherwise if isinstance(model, TableModel) else model([])
    for table in _simpler_tables(model, TableModel(asked, otherwise)):
        yield context, vocab, table, width, steps, window
    for gone in set(range(len(vocab))) - set(context):
        yield *_without(gone, context, vocab, TableModel(asked, otherwise)), width, steps, window


def _simpler_tables(model: Any, table: TableModel) -> Iterator[TableModel]:
    """`table` holds the rows of `model` that the right search uses."""
    if not isinstance(model, TableModel) or model.rows:
        yield TableModel({}, next(iter(table.rows.values())))
    if not isinstance(model, TableModel) or len(table.rows) < len(model.rows):
        yield table
    else:
        for gone in reversed(list(model.rows)):
            yield replace(model, rows={seq: row for seq, row in model.rows.items() if seq != gone})
        for parts in (10, 100):
            rows = {seq: on_grid(row, parts) for seq, row in model.rows.items()}
            if (rounded := TableModel(rows, on_grid(model.otherwise, parts))) == model:
                break
            if all(min(row) >= 0 for row in [*rows.values(), rounded.otherwise]):
                yield rounded


def _without(gone: int, context: list[int], vocab: list[str], table: TableModel) -> Args:
    _, model, _ = without_token([], table, 0, gone)
    return [token - (token > gone) for token in context], vocab[:gone] + vocab[gone + 1 :], model


def check(attempt: Attempt) -> str | None:
    got, expected = dict(attempt.got), dict(attempt.expected)
    texts = [text for text, _ in attempt.got]
    for text, score in got.items():
        if text not in expected:
            return f"You suggest {brief(text)}, which the search does not."
        if texts.count(text) > 1:
            return f"You suggest {brief(text)} more than once."
        if not agree(score, expected[text]):
            return f"Your score for {brief(text)} is {score:.13g}; expected {expected[text]:.13g}."
    if missing := [text for text in expected if text not in got]:
        return f"Your suggestions lack {brief(missing[0])}."
    if texts != list(expected):
        return f"Your order is {brief(texts)}; expected {brief(list(expected))}."
    return None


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
    size=lambda context, vocab, model, width, steps, window: (
        len(vocab) * steps * (1 + min(width, len(vocab) ** (steps - 1)) / 4)
        + len(context)
        + 5 * (not isinstance(model, TableModel))
    ),
    allowed=allowed,
    smaller=smaller,
    check=check,
    trace=trace,
    explain=explain,
    seconds=10,
)
