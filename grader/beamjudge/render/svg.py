"""A search tree as SVG: a column for each step, and a band across the picture for each row."""

import math
import textwrap
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from ..tree import Node, Path, Tree, by_row, score_digits
from .templating import TEMPLATES
from .tree_text import tree_text
from .words import printable

MOST_STEPS = 12
_TITLE = "Search tree, a column for each step"
_MOST_ROWS = 8
# A step shows this many of the candidates that it keeps, shared among its rows.
_MOST_KEPT = 24
# The best of the other candidates fill a step up to this many, and a row up to at least this many.
_ROOM_IN_A_STEP, _ROOM_IN_A_ROW = 9, 4
# However full a row is, it shows this many others, so that the cut can be seen.
_LEAST_OTHERS = 2
_LONGEST_WORD = 28
_LONGEST_NOTE = 40
_LEAST_CAPTION_CHARACTERS = 60
_PROMPT_TOKENS = 4

# In pixels. All text is monospaced, so that its width is known without a font at hand.
_CHARACTER = 7.3
_MARGIN = 10
_PADDING = 7
_GAP = 40
_SLOT = 25
_TOP = 38
_LINE = 16


class _Box(NamedTuple):
    node: Node
    word: str
    score: str
    note: str
    labels: list[str]
    wins: bool
    marked: bool
    x: int
    y: int
    width: int

    @property
    def right(self) -> int:
        """Where the box, and the note and labels beside it, end."""
        note = f" {self.note}" if self.note else ""
        return self.x + self.width + _width([note, *(f" * {label}" for label in self.labels)])


class _Edge(NamedTuple):
    parent: _Box
    child: _Box
    # It runs level as far as this, so that it bends only in the gap between two columns.
    bend: int
    weight: float


class _Band(NamedTuple):
    name: str
    top: int
    height: int


def tree_svg(tree: Tree, standalone: bool = False) -> str:
    """Inline, it takes the page's text colour. `standalone` gives it a background of its own."""
    all_steps = tree.steps()
    steps = _visible(tree, all_steps[:MOST_STEPS])
    root_y, heights, bands = _layout(tree, steps)
    root = _root(tree, root_y)
    boxes, headings, edges = [root], [], []
    right = max([root.right, *(_MARGIN + _width(band.name) for band in bands)])
    for number, (step, whole) in enumerate(zip(steps, all_steps), start=1):
        x = right + _GAP
        column = _column(tree, step, whole, x, heights)
        edges += _edges(tree, boxes, column, right)
        boxes += column
        hidden = len(whole) - len(step)
        heading = f"step {number} (+{hidden})" if hidden else f"step {number}"
        headings.append((x, heading))
        # A heading may reach into the gap.
        right = max([x + _width(heading) - _GAP + _MARGIN, *(box.right for box in column)])
    key, key_right = _key({box.node.fate for box in boxes})
    right = max(right, key_right, *(x + _width(heading) for x, heading in headings))
    caption = _caption(tree, steps, right - _MARGIN)
    key_y = max(box.y for box in boxes) + 30
    return TEMPLATES.get_template("tree.svg").render(
        tree=tree,
        bands=bands,
        boxes=boxes,
        edges=edges,
        headings=headings,
        key=key,
        key_y=key_y,
        caption=[(key_y + 20 + _LINE * index, line) for index, line in enumerate(caption)],
        width=max([right, *(_MARGIN + _width(line) for line in caption)]) + _MARGIN,
        height=key_y + _LINE * len(caption) + 14,
        standalone=standalone,
        description=_TITLE if standalone else tree_description(tree_text(tree)),
    )


def tree_description(lines: Iterable[str]) -> str:
    """For those who cannot see the picture, from the tree as a terminal shows it."""
    text = "; ".join(" ".join(line.split()) for line in lines)
    return f"{_TITLE}. An x marks a pruned candidate. {text}".strip()


def _visible(tree: Tree, steps: list[list[Node]]) -> list[list[Node]]:
    """The candidates to draw: the best of each row, and those on the winning or marked path."""
    rows = tree.rows()[:_MOST_ROWS]
    visible: list[list[Node]] = []
    earlier = [Node(tree.root, 0.0, "kept")]
    followed = {*tree.winning_route, *tree.marked_route}
    for step in steps:
        reached = {node.path for node in earlier}
        near = [node for node in step if node.path[:-1] in reached]
        reachable = [node for node in near if any(map(node.may_follow, earlier))]
        chosen = followed.intersection(reachable)
        for row, nodes in by_row(reachable).items():
            if row in rows:
                kept = [node for node in nodes if node.fate == "kept"][: _MOST_KEPT // len(rows)]
                others = [node for node in nodes if node.fate != "kept"]
                room = max(_ROOM_IN_A_STEP // len(rows), _ROOM_IN_A_ROW) - len(kept)
                chosen.update(kept, others[: max(room, _LEAST_OTHERS)])
        # A path has one box in a row. If it is there twice, one that goes on is drawn.
        drawn: dict[tuple[str, Path], Node] = {}
        for node in sorted(reachable, key=lambda n: (n.fate == "pruned", n not in followed)):
            if node in chosen:
                drawn.setdefault((node.row, node.path), node)
        earlier = list(drawn.values())
        visible.append(earlier)
    return visible


def _layout(tree: Tree, steps: list[list[Node]]) -> tuple[int, dict[Node, int], list[_Band]]:
    """How far down the root and each node are, and the bands of the rows that have names."""
    heights: dict[Node, int] = {}
    root_heights, bands = [], []
    top = _TOP
    root, drawn = tree.root, by_row(node for step in steps for node in step)
    for row in filter(drawn.__contains__, tree.rows()):
        slots = _slots(root, [[node for node in step if node.row == row] for step in steps])
        # A row's name has a line to itself, above the row's boxes.
        first = top + _LINE * bool(row)
        root_heights.append(round(first + slots[root] * _SLOT))
        heights |= {node: round(first + slots[node.path] * _SLOT) for node in drawn[row]}
        next_top = round(first + (max(slots.values()) + 1) * _SLOT) + _PADDING
        if row:
            name = _cut(_shown(row), _LONGEST_WORD)
            bands.append(_Band(name, top - 14, next_top - top - 3))
        top = next_top
    return min(root_heights, default=_TOP), heights, bands


def _slots(root: Path, steps: list[list[Node]]) -> dict[Path, float]:
    """Each column of a row is packed in path order, near its parents, so that no edges cross."""
    slots = {root: 0.0}
    for step in steps:
        paths = sorted({node.path for node in step})
        # Blocks of neighbours, as [count, sum of wanted first slots], merged while they overlap.
        blocks: list[list[float]] = []
        for index, path in enumerate(paths):
            blocks.append([1, slots.get(path[:-1], 0.0) - index])
            while len(blocks) > 1 and blocks[-2][1] / blocks[-2][0] > blocks[-1][1] / blocks[-1][0]:
                count, total = blocks.pop()
                blocks[-1] = [blocks[-1][0] + count, blocks[-1][1] + total]
        offsets = [total / count for count, total in blocks for _ in range(int(count))]
        slots |= {path: offset + index for index, (path, offset) in enumerate(zip(paths, offsets))}
    top = min(slots.values())
    return {path: slot - top for path, slot in slots.items()}


def _root(tree: Tree, y: int) -> _Box:
    words = [tree.word(token) for token in tree.root[-_PROMPT_TOKENS:]]
    # A real tokenizer's words bring their own spaces.
    between = "" if any(word.startswith(" ") for word in words) else " "
    text = _shown(between.join(["…"] * (len(tree.root) > _PROMPT_TOKENS) + words) or "start")
    if len(text) > _LONGEST_WORD:
        text = f"…{text[1 - _LONGEST_WORD :]}"
    node, width = Node(tree.root, 0.0, "kept"), _width(text) + 2 * _PADDING
    return _Box(node, text, "", "", [], False, False, _MARGIN, y, width)


def _column(
    tree: Tree, step: list[Node], whole: list[Node], x: int, heights: dict[Node, int]
) -> list[_Box]:
    """Boxes of one width, with the words down the left and the scores down the right."""
    words = [_cut(_shown(_word(tree, node)), _LONGEST_WORD) for node in step]
    scores = _scores([node.score for node in step])
    width = max(map(_width, words), default=0) + max(map(_width, scores), default=0) + 3 * _PADDING
    boxes = []
    for node, word, score in zip(step, words, scores):
        note = _cut(_shown(_note(whole, node)), _LONGEST_NOTE)
        labels = tree.labels(node)
        wins, marked = node in tree.winning_route, node in tree.marked_route
        boxes.append(_Box(node, word, score, note, labels, wins, marked, x, heights[node], width))
    return boxes


def _note(step: list[Node], node: Node) -> str:
    """A box stands for every candidate of its row with that path and fate."""
    alike = (n for n in step if (n.path, n.row, n.fate) == (node.path, node.row, node.fate))
    return "; ".join(dict.fromkeys(other.note for other in alike if other.note))


def _word(tree: Tree, node: Node) -> str:
    return tree.word(node.path[-1]) if node.shown_as is None else tree.name(node.path)


def _edges(tree: Tree, earlier: list[_Box], column: list[_Box], bend: int) -> list[_Edge]:
    """A line to each box from its parents. The likelier the candidate, the thicker the line."""
    best = max((box.node.score for box in column), default=0.0)
    edges = []
    for box in column:
        parents = [other for other in earlier if box.node.may_follow(other.node)]
        if not box.node.parents:
            # Several rows may hold the parent: take one that goes on, in this row if there is one.
            parents.sort(key=lambda p: (p.node.fate == "pruned", p.node.row != box.node.row))
            del parents[1:]
        if tree.scores_are_logs:
            relative = math.exp(box.node.score - best) if math.isfinite(best) else 0.0
        else:
            relative = box.node.score / best if best else 0.0
        edges += [_Edge(parent, box, bend, 0.8 + 4 * relative) for parent in parents]
    return edges


def _caption(tree: Tree, drawn: list[list[Node]], width: int) -> list[str]:
    """The lines below the key: what the picture leaves out, and then the notes on the steps."""
    steps = tree.steps()
    left_out = []
    if any(len(part) < len(whole) for part, whole in zip(drawn, steps)):
        left_out.append("(+n) not drawn")
    if later := len(steps) - len(drawn):
        left_out.append(f"{later} more step{'s' * (later > 1)}")
    notes = enumerate(tree.step_notes[: len(drawn)], start=1)
    paragraphs = [" · ".join(left_out), *(f"step {n}: {_shown(note)}" for n, note in notes if note)]
    characters = max(int(width / _CHARACTER), _LEAST_CAPTION_CHARACTERS)
    return [line for text in paragraphs for line in textwrap.wrap(text, characters)]


def _scores(scores: list[float]) -> list[str]:
    digits = score_digits(scores)
    return [f"{score:.{digits}g}".replace("-", "−").replace("inf", "∞") for score in scores]


def _key(fates: Iterable[str]) -> tuple[list[tuple[int, str]], int]:
    """Where each entry of the key begins, and where the last one ends."""
    entries, x = [], _MARGIN
    for text in [*sorted({"pruned", "finished"} & set(fates), reverse=True), "thicker is likelier"]:
        entries.append((x, text))
        x += _width(text) + 32
    return entries, x - _MARGIN


def _shown(word: str) -> str:
    """Nothing but spaces would be an empty box, and XML cannot hold every character."""
    if not word.strip(" "):
        return "␣" * len(word)
    return printable(word).replace("\t", "\\t")


def _cut(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def _width(text: Iterable[str]) -> int:
    cells = sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in "".join(text))
    return math.ceil(_CHARACTER * cells)
