"""The right search as a tree with a band for each row, and where it loses a sequence."""

from collections import defaultdict
from dataclasses import replace

from beamjudge.tree import Node, Path, Tree

from .search import Counts, GridSearch, Hypothesis, holds


def grid_tree(search: GridSearch) -> Tree:
    nodes = []
    for column, rows in zip(search.columns, search.history):
        parents: defaultdict[Hypothesis, list[tuple[str, Path]]] = defaultdict(list)
        for parent in column:
            for child in search.children(parent):
                parents[child].append((_row_name(parent[2]) if parent[1] else "", parent[1]))
        kept = {each for pool in rows.values() for each in search.cut(pool)}
        for each in sorted(parents, key=lambda each: (-sum(each[2]), each)):
            cost, path, placed = each
            # With one phrase, the row says what is placed.
            note = f"placed {list(placed)}" if len(placed) > 1 and any(placed) else ""
            node = Node(path, 0 - cost, "kept", _row_name(placed), note, tuple(parents[each]))
            if search.leaves(each):
                node = node._replace(fate="finished", note="")
            elif each not in kept:
                node = node._replace(fate="pruned")
            nodes.append(node)
    tree = Tree(tuple(nodes), winner=tuple(search.answer[0]) or None, winner_label="best")
    if tree.winner:
        return tree
    return replace(tree, step_notes=(*[""] * (len(tree.steps()) - 1), why_nothing_finishes(search)))


def why_nothing_finishes(search: GridSearch) -> str:
    needed = sum(search.goal) + 1
    if needed > search.steps:
        why = f"The phrases and the stop token need max_token to be at least {needed}"
    elif not any(each[2] == search.goal for column in search.columns[:-1] for each in column):
        why = "No hypothesis places every phrase with a step left for the stop token"
    else:
        why = "The stop token is at -inf after every hypothesis that the top row keeps in time"
    return f"{why}. Nothing finishes, so the result is [[], -inf]."


def lost_in_tree(search: GridSearch, sequence: Path) -> tuple[Tree, str | None]:
    """Marks and explains the cut of the last hypothesis that could have become this sequence."""

    def leads_there(path: Path, placed: Counts) -> bool:
        progress = list(zip(search.phrases, placed))
        begun = [token for phrase, count in progress if count for token in phrase[count:]]
        waiting = [phrase for phrase, count in progress if not count]
        end = len(path) + len(begun)
        return sequence[:end] == (*path, *begun) and holds(sequence[end:], waiting)

    tree = replace(grid_tree(search), marked=sequence)
    for number, rows in enumerate(search.history[: len(sequence) - 1], start=1):
        routes = [(each, pool) for pool in rows.values() for each in pool if leads_there(*each[1:])]
        if routes and not any(each in search.cut(pool) for each, pool in routes):
            lost, pool = routes[0]
            tree = replace(tree, marked=lost[1], marked_row=_row_name(lost[2]))
            return tree, f"At step {number}, {_why_pruned(lost, search.cut(pool)[-1])}."
    return tree, None


def _why_pruned(lost: Hypothesis, last_kept: Hypothesis) -> str:
    loser, rival = (
        f"{list(path)}{f' with placed {list(placed)}' if placed else ''} ({0 - cost:.15g})"
        for cost, path, placed in (lost, last_kept)
    )
    if lost[0] > last_kept[0]:
        reason = "scores higher"
    else:
        reason = f"wins the tie by its {'placed' if lost[1] == last_kept[1] else 'sequence'}"
    row = _row_name(lost[2])
    return f"{loser} is pruned from {row}. The last slot there goes to {rival}, which {reason}"


def _row_name(placed: Counts) -> str:
    return f"row {sum(placed)}"
