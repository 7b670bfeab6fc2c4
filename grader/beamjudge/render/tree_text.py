"""A search tree as terminal text."""

import textwrap

from ..tree import Node, Tree, by_row, score_digits
from .words import printable

_MOST_STEPS = 5
_MOST_ROWS = 6
_MOST_NODES = 8
_BETWEEN_NODES = "   "


def tree_text(tree: Tree, width: int = 96) -> list[str]:
    """A line for each row of each step, with the step's note below them."""
    steps = tree.steps()
    row_width = max((len(node.row) + 2 for node in tree.nodes if node.row), default=0)
    lines = []
    for number, step in enumerate(steps[:_MOST_STEPS], start=1):
        heading = f"step {number}: "
        room = width - len(heading)
        rows = by_row(step)
        body = [
            f"{row and row + ':':<{row_width}}{_row(tree, nodes, room - row_width)}"
            for index, (row, nodes) in enumerate(rows.items())
            if index < _MOST_ROWS or any(_is_followed(tree, node) for node in nodes)
        ]
        if hidden := len(rows) - len(body):
            body.append(f"({hidden} more row{'s' * (hidden > 1)})")
        body += textwrap.wrap(tree.step_note(number), max(room, 20))
        lines += [heading + body[0], *(" " * len(heading) + line for line in body[1:])]
    if (later := len(steps) - _MOST_STEPS) > 0:
        lines.append(f"({later} more step{'s' * (later > 1)})")
    return [printable(line) for line in lines]


def _row(tree: Tree, nodes: list[Node], width: int) -> str:
    """As many of the best candidates as fit, and always those on the winning or marked path."""
    digits = score_digits(node.score for node in nodes[:_MOST_NODES])
    needed = [node for node in nodes if _is_followed(tree, node)]
    if any(node.fate == "pruned" for node in needed):
        # The candidate that it lost the last slot to.
        needed += list(filter(tree.takes_slot, nodes))[-1:]
    texts = {node: _node(tree, node, digits) for node in needed}
    room = width - len("(10 more)") - sum(len(text + _BETWEEN_NODES) for text in texts.values())
    for node in nodes[:_MOST_NODES]:
        text = _node(tree, node, digits)
        if node not in texts and (room := room - len(text + _BETWEEN_NODES)) >= 0:
            texts[node] = text
    shown = [texts[node] for node in nodes if node in texts]
    if hidden := len(nodes) - len(shown):
        shown.append(f"({hidden} more)")
    return _BETWEEN_NODES.join(shown)


def _is_followed(tree: Tree, node: Node) -> bool:
    return node in tree.marked_route or node in tree.winning_route


def _node(tree: Tree, node: Node, digits: int) -> str:
    note = f" ({node.note})" if node.note else ""
    fate = {"kept": "", "pruned": " x", "finished": " end"}[node.fate]
    pointers = "".join(f" <{label}" for label in tree.labels(node))
    return f"{tree.name(node.path)} {node.score:.{digits}g}{note}{fate}{pointers}"
