"""The `grid-beam` reference against trying every sequence."""

import math
import re
from itertools import permutations, product
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from beamjudge.judging.suite import Suite
from beamjudge.lesson import draw, pitfall, reference
from beamjudge.pack import open_pack
from beamjudge.tree import by_row

grid_beam_search = reference("grid-beam")
STOP = 3
PHRASES = st.lists(st.lists(st.integers(0, 2), min_size=1, max_size=3), max_size=3)


def model(salt):
    values = [0.0, -0.5, -1.0, -1.0, -1.5, -2.0, -3.0, -math.inf]
    return lambda seq: Random(f"{salt} {list(seq)}").choices(values, k=4)


def holds(sequence, phrases):
    def text(tokens):
        return "".join(map(str, tokens))

    patterns = (".*".join(map(text, order)) for order in permutations(phrases))
    return any(re.search(pattern, text(sequence)) for pattern in patterns)


def score(log_probs_fn, sequence):
    return sum(log_probs_fn(sequence[:at])[token] for at, token in enumerate(sequence))


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.integers(0, 10**6), PHRASES, st.integers(0, 5))
def test_at_full_width_it_finds_the_best_sequence_that_holds_the_phrases(salt, phrases, steps):
    bodies = (body for length in range(steps) for body in product(range(3), repeat=length))
    valid = [[*body, STOP] for body in bodies if holds(body, phrases)]
    # The empty sequence sorts first, so it stands for "nothing possible".
    cost, best = min([(math.inf, []), *((-score(model(salt), seq), seq) for seq in valid)])
    assert grid_beam_search(model(salt), phrases, steps, 10**6, STOP) == (best, -cost)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.integers(0, 10**6), PHRASES, st.integers(1, 3))
def test_a_narrow_grid_holds_the_phrases_whenever_it_finishes(salt, phrases, width):
    sequence, claimed = grid_beam_search(model(salt), phrases, 9, width, STOP)
    if sequence:
        assert holds(sequence, phrases)
        assert claimed == score(model(salt), sequence) > -math.inf
    else:
        assert claimed == -math.inf


def test_the_report_says_which_hypothesis_lost_its_row():
    report = repr(pitfall("grid-beam", "beam-for-each-subset"))
    assert re.search(r"with placed \[.*\] \(.*\) is pruned from row 1", " ".join(report.split()))


def test_a_pasted_model_answers_as_the_hidden_one_does():
    hidden = Suite(open_pack()["grid-beam"]).cases[-1].args[0]
    scope = {}
    exec(hidden.source("pasted"), scope)
    for length in range(20):
        assert scope["pasted"]([1] * length) == hidden([1] * length)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.integers(0, 10**6), PHRASES, st.integers(1, 3))
def test_each_row_of_the_picture_keeps_its_own_best(salt, phrases, width):
    tree = draw("grid-beam", model(salt), phrases, 5, width, STOP).tree
    assert list(tree.winner or ()) == grid_beam_search(model(salt), phrases, 5, width, STOP)[0]
    assert tree.winner or "Nothing finishes" in tree.step_notes[-1]
    for step in tree.steps():
        for row in by_row(node for node in step if node.fate != "finished").values():
            assert row == sorted(row, key=lambda node: -node.score)
            assert [node.fate == "kept" for node in row] == [n < width for n in range(len(row))]
