"""Search trees as SVG and as text: well-formed, inert, legible and of bounded size."""

import math
import random
import re
from dataclasses import replace
from itertools import combinations
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from beamjudge.lesson import draw
from beamjudge.models import HashedModel
from beamjudge.render.svg import tree_svg
from beamjudge.render.tree_text import tree_text
from beamjudge.tree import Node, Tree

SVG = "{http://www.w3.org/2000/svg}"
# The advance of a monospaced character, as a share of the font size.
ADVANCE = 0.602


def parse(tree):
    return ElementTree.fromstring(tree_svg(tree, standalone=True))


def texts(picture):
    return ["".join(text.itertext()) for text in picture.iter(f"{SVG}text")]


def extents(element, x=0.0, y=0.0, size=0.0):
    """(tag, left, top, right, bottom) for each box and each piece of text inside an element."""
    for child in element:
        font = float(child.get("font-size") or element.get("font-size") or size)
        left, top = x + float(child.get("x", 0)), y + float(child.get("y", 0))
        if child.tag == f"{SVG}g":
            dx, dy = map(float, re.findall(r"[-\d.]+", child.get("transform", "0 0")))
            yield from extents(child, x + dx, y + dy, font)
        elif child.tag == f"{SVG}text":
            width = ADVANCE * font * len("".join(child.itertext()))
            left -= width * (child.get("text-anchor") == "end")
            yield "text", left, top - font, left + width, top + 3
        elif child.tag == f"{SVG}rect" and element.tag == f"{SVG}g":
            yield (
                "box",
                left,
                top,
                left + float(child.get("width")),
                top + float(child.get("height")),
            )


def assert_legible(picture):
    shapes = list(extents(picture))
    for _, left, top, right, bottom in shapes:
        assert 0 <= left <= right <= float(picture.get("width"))
        assert 0 <= top <= bottom <= float(picture.get("height"))
    for a, b in combinations(shapes, 2):
        if a[1] < b[3] and b[1] < a[3] and a[2] < b[4] and b[2] < a[4]:
            # Only a box and then its own text may share any room.
            assert (a[0], b[0]) == ("box", "text")
            assert a[1] <= b[1] and a[2] <= b[2] and b[3] <= a[3] and b[4] <= a[4]


def one_step(*scores, **fields):
    nodes = tuple(Node((token,), score, "kept") for token, score in enumerate(scores))
    return Tree(nodes, **fields)


@st.composite
def searches(draw_from):
    vocabulary = draw_from(st.integers(1, 8))
    tokens = st.lists(st.integers(0, vocabulary - 1), min_size=1, max_size=6)
    prompt = draw_from(tokens)
    return draw(
        "callback-beam",
        prompt,
        HashedModel(vocabulary, draw_from(st.integers(0, 99)), sharpness=3, zeros=0.2),
        draw_from(st.integers(0, 5)),
        draw_from(st.integers(1, 10)),
        0,
        words=draw_from(st.lists(st.text(max_size=40), max_size=vocabulary)),
        mark=prompt + draw_from(tokens),
    ).tree


@settings(max_examples=60, derandomize=True, deadline=None)
@given(searches())
def test_nothing_overlaps_or_leaves_the_canvas(tree):
    assert_legible(parse(tree))


@pytest.mark.parametrize("word", ["<script>alert(1)</script>", '"/><a href="x">', "&amp; ]]>"])
def test_words_and_labels_stay_text(word):
    plain = one_step(-1.0, root=(), words=["a"], winner=(0,), marked=(0,))
    picture = parse(replace(plain, words=[word], winner_label=word, marked_label=word))
    assert [e.tag for e in picture.iter()] == [e.tag for e in parse(plain).iter()]
    assert {word, f"★ {word} ◆ {word}"} <= set(texts(picture))


def test_invisible_words_are_spelled_out():
    picture = parse(one_step(-1, -2, -3, -4, words=["  ", "\n", "\t", "\x00\ufffe"]))
    assert {"␣␣", "\\n", "\\t", "\\x00\\ufffe"} <= set(texts(picture))


def test_a_near_tie_does_not_look_like_a_tie():
    assert {"−1", "−1.0000001"} <= set(texts(parse(one_step(-1.0, -1.0000001))))
    assert texts(parse(one_step(-0.3, -0.1 - 0.1 - 0.1))).count("−0.3") == 2


def test_impossible_sequences_are_drawn():
    picture = parse(one_step(-math.inf, -math.inf))
    assert texts(picture).count("−∞") == 2
    assert "nan" not in ElementTree.tostring(picture, encoding="unicode")


def test_likelier_lines_are_thicker():
    picture = parse(one_step(-1.0, -2.0, -5.0))
    first, second, third = (float(line.get("stroke-width")) for line in lines(picture))
    assert first > second > third > 0


def test_every_state_shows_without_colour():
    plain = one_step(-1.0)
    trees = [plain, replace(plain, winner=(0,)), replace(plain, marked=(0,))]
    trees += [Tree((Node((0,), -1.0, fate),)) for fate in ("pruned", "finished")]
    nodes = [ElementTree.tostring(parse(tree)[-1], encoding="unicode") for tree in trees]
    assert len({re.sub(r'(fill|stroke)="[^"]*"', "", node) for node in nodes}) == len(trees)


def test_a_path_that_a_row_holds_twice_is_drawn_once():
    nodes = (Node((0,), -1.0, "pruned"), Node((0,), -1.0, "kept"), Node((0, 0), -2.0, "kept"))
    picture = parse(Tree(nodes))
    assert texts(picture).count("−1") == 1
    assert "pruned" not in texts(picture)


def test_a_large_search_stays_bounded_and_says_what_it_left_out():
    model = HashedModel(20, 1, never=(0,))
    tree = draw("callback-beam", [1] * 10, model, 14, 100, 0, words=["long" * 500] * 20).tree
    picture = parse(tree)
    assert len(tree_svg(tree)) < 200_000
    assert float(picture.get("width")) < 4500 and float(picture.get("height")) < 1500
    assert "(+n) not drawn · 2 more steps" in texts(picture)
    assert_legible(picture)


def test_the_marked_path_is_drawn_however_low_it_ranks():
    start = [-float(token) for token in range(20)]
    shown = texts(parse(draw("tied-beam", start, [start] * 20, 1, 1, mark=[19]).tree))
    assert {"19", "−19", "◆ yours", "step 1 (+10)"} <= set(shown)


TWO_GROUPS = Tree(
    (
        Node((0,), -1.0, "kept", "group 0"),
        Node((1,), -2.0, "pruned", "group 0"),
        Node((2,), -4.0, "pruned", "group 0"),
        Node((1,), -2.0, "kept", "group 1"),
        Node((0,), -3.0, "pruned", "group 1", "penalty 2"),
        Node((0, 1), -1.5, "finished", "group 0"),
        Node((1, 1), -2.5, "finished", "group 1"),
    ),
    winner=(0, 1),
    marked=(0,),
    step_notes=("", "Both groups have finished."),
)


def test_text_has_a_line_for_each_row_and_note():
    assert tree_text(TWO_GROUPS) == [
        "step 1: group 0: [0] -1 <yours   [1] -2 x   [2] -4 x",
        "        group 1: [1] -2   [0] -3 (penalty 2) x",
        "step 2: group 0: [0,1] -1.5 end <winner",
        "        group 1: [1,1] -2.5 end",
        "        Both groups have finished.",
    ]


def test_a_picture_has_a_band_for_each_row_and_shows_the_notes():
    picture = parse(TWO_GROUPS)
    shown = texts(picture)
    assert {"group 0", "group 1", "penalty 2", "step 2: Both groups have finished."} <= set(shown)
    assert shown.count("−2") == 2 and shown.count("◆ yours") == 1
    tops = [shape[2] for shape in extents(picture) if shape[0] == "text"]
    top_of = dict(zip(shown, tops))
    assert top_of["group 0"] < top_of["−4"] < top_of["group 1"] < top_of["−3"]


def test_a_path_loses_only_to_its_own_row():
    assert TWO_GROUPS.where_lost((2, 0)) == (
        "At step 1, [2] (-4) is pruned: [0] (-1) has the last slot in group 0."
    )
    assert TWO_GROUPS.where_lost((1, 1)) is None


@settings(max_examples=25, derandomize=True, deadline=None)
@given(searches(), st.lists(st.text(max_size=50), min_size=1, max_size=12), st.integers(0, 99))
def test_rows_and_notes_overlap_nothing(tree, phrases, seed):
    rng = random.Random(seed)
    nodes = [n._replace(row=rng.choice(phrases), note=rng.choice(phrases)) for n in tree.nodes]
    assert_legible(parse(replace(tree, nodes=tuple(nodes), step_notes=tuple(phrases))))


def lines(picture):
    return [path for path in picture.iter(f"{SVG}path") if "C" in path.get("d")]


def test_only_the_row_that_led_to_a_path_is_labelled_and_followed():
    first = (Node((0,), -1.0, "kept", "row 0"), Node((0,), -1.0, "kept", "row 1"))
    cut = (Node((1,), -2.0, "kept", "row 0"), Node((1,), -2.0, "pruned", "row 1"))
    last = Node((0, 2), -3.0, "finished", "row 1", parents=(("row 1", (0,)),))
    tree = Tree((*first, *cut, last), winner=(0, 2), marked=(1,), marked_row="row 1")
    assert tree.winning_route == [last, first[1]]
    assert tree_text(tree)[:2] == [
        "step 1: row 0: [0] -1   [1] -2",
        "        row 1: [0] -1   [1] -2 x <yours",
    ]


def test_a_node_has_a_line_from_each_parent_and_can_show_other_tokens():
    merged = Node((0, 1), -0.5, "kept", parents=(("", (0,)), ("", (1,))), shown_as=(1,))
    tree = Tree((*one_step(-1.0, -2.0).nodes, merged))
    assert len(lines(parse(tree))) == 4 and "[1]" in texts(parse(tree))
    assert tree_text(tree)[1] == "step 2: [1] -0.5"


def test_a_finished_candidate_has_the_last_slot_only_where_it_takes_one():
    fates = ["kept", "finished", "pruned"]
    tree = Tree(tuple(Node((token,), -1.0 - token, fate) for token, fate in enumerate(fates)))
    assert "[0] (-1) has the last slot" in tree.where_lost((2,))
    assert "[1] (-2) has the last slot" in replace(tree, finished_take_slots=True).where_lost((2,))


def test_narrow_text_keeps_the_candidate_that_the_marked_one_lost_to():
    tree = Tree((*one_step(-1.0, -2.0, -3.0).nodes, Node((3,), -4.0, "pruned")), marked=(3,))
    assert tree_text(tree, width=43) == ["step 1: [2] -3   [3] -4 x <yours   (2 more)"]


def test_a_row_that_appears_late_is_drawn_where_its_step_lists_it():
    first = (Node((1,), -2.0, "kept", "row 1"), Node((0,), -1.0, "kept", "row 0"))
    later = (Node((1, 1), -3.0, "kept", "row 2"), Node((1, 0), -4.0, "kept", "row 1"))
    shown = texts(parse(Tree((*first, *later), winner=(0,))))
    assert [text for text in shown if text.startswith("row")] == ["row 2", "row 1", "row 0"]
