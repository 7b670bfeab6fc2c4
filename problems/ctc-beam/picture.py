"""The right search as a tree, with what each prefix's probability is the sum of."""

import math
from collections import defaultdict
from dataclasses import replace

from beamjudge.problem import Attempt, Explanation
from beamjudge.tree import Node, Path, Tree

from .search import Contribution, Frames, PrefixSearch

_MOST_FRAMES = 12


def explain(attempt: Attempt) -> Explanation:
    """Follows one prefix that the result has wrong, in probabilities that can be added by hand."""
    if len(attempt.args.probs) > _MOST_FRAMES:
        return Explanation()
    yours, right = ({tuple(k): v for k, v in pairs} for pairs in (attempt.got, attempt.expected))
    disputed = [*(p for p in yours if p not in right), *(p for p in right if p not in yours)]
    followed = (disputed or [max(right, key=lambda prefix: abs(yours[prefix] - right[prefix]))])[0]

    tree = _tree(PrefixSearch.solved(*attempt.args), followed)
    key = "A step is a frame. Beside each score are the probabilities that add up to it."
    label = "yours" if followed in yours else "missing"
    return Explanation([key] if tree.nodes else [], replace(tree, marked_label=label))


def trace(probs: Frames, width: int, blank: int) -> Tree:
    search = PrefixSearch.solved(probs, width, blank)
    return replace(_tree(search, search.answer[0][0]), marked=None)


def _tree(search: PrefixSearch, followed: Path) -> Tree:
    """The prefix that is `followed` is marked, and the notes say what adds up to it."""
    nodes, notes = [], []
    # A prefix is drawn at the end of one of its alignments, so that each frame is one step.
    paths: dict[Path, Path] = {(): ()}
    for frame, beam, ranking in zip(search.probs, search.beams, search.rankings):
        terms: defaultdict[Path, list[Contribution]] = defaultdict(list)
        for term in sorted(search.contributions(beam, frame), key=lambda term: -term[3]):
            if term[3] > -math.inf:
                terms[term[2]].append(term)
        earlier, paths = paths, {}
        for rank, (prefix, score) in enumerate(ranking):
            parent, symbol, _, _ = terms[prefix][0]
            paths[prefix] = (*earlier[parent], symbol)
            parents = tuple(("", earlier[term[0]]) for term in terms[prefix])
            note = " + ".join(_probability(term[3]) for term in terms[prefix])
            node = Node(paths[prefix], score, "kept", "", note, parents, shown_as=prefix)
            nodes.append(node if rank < search.width else node._replace(fate="pruned"))
        notes.append(_sum_in_words(followed, terms[followed], search.blank))
    return Tree(
        tuple(nodes),
        winner=paths[search.answer[0][0]],
        winner_label="best",
        marked=paths.get(followed),
        step_notes=tuple(notes),
    )


def _sum_in_words(prefix: Path, terms: list[Contribution], blank: int) -> str:
    sources = [
        f"{_probability(score)} from {list(parent)} then {'a blank' if symbol == blank else symbol}"
        for parent, symbol, _, score in terms
    ]
    return f"{list(prefix)} gets {', and '.join(sources)}." if terms else ""


def _probability(score: float) -> str:
    return f"{math.exp(score):.4g}" if score > -700 else f"e^{score:.4g}"
