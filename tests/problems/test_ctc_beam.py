"""The `ctc-beam` reference against listing alignments, in exact fractions."""

import math
from collections import Counter
from fractions import Fraction
from itertools import groupby

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from beamjudge.lesson import pitfall, reference

ctc_beam_search = reference("ctc-beam")


@st.composite
def utterances(draw):
    V = draw(st.integers(2, 4))
    weights = st.lists(st.integers(0, 97), min_size=V, max_size=V).filter(any)
    rows = draw(st.lists(weights, max_size=5))
    frames = [[Fraction(weight, sum(row)) for weight in row] for row in rows]
    return frames, draw(st.integers(0, V - 1))


def by_listing(frames, width, blank):
    """The spec, word for word: every alignment is kept apart."""

    def spelt(alignment):
        return tuple(symbol for symbol, _ in groupby(alignment) if symbol != blank)

    alignments, beam = {(): Fraction(1)}, {(): Fraction(1)}
    for frame in frames:
        alignments = {
            (*alignment, symbol): mass * prob
            for alignment, mass in alignments.items()
            for symbol, prob in enumerate(frame)
            if prob and spelt(alignment) in beam
        }
        totals = Counter()
        for alignment, mass in alignments.items():
            totals[spelt(alignment)] += mass
        ranked = totals.most_common()
        assume(len(ranked) <= width or ranked[width - 1][1] != ranked[width][1])
        beam = dict(ranked[:width])
    return beam


@pytest.mark.parametrize("widths", [st.just(10**6), st.integers(1, 4)], ids=["all", "pruned"])
@settings(max_examples=100, derandomize=True, deadline=None)
@given(utterance=utterances(), data=st.data())
def test_scores_are_sums_over_the_surviving_alignments(widths, utterance, data):
    (frames, blank), width = utterance, data.draw(widths)
    expected = by_listing(frames, width, blank)
    result = ctc_beam_search([list(map(float, frame)) for frame in frames], width, blank)

    got = {tuple(labels): math.exp(score) for labels, score in result}
    assert got == pytest.approx({text: float(p) for text, p in expected.items()}, rel=1e-12, abs=0)
    scores = [score for _, score in result]
    assert scores == sorted(scores, reverse=True)


def test_the_report_shows_what_each_probability_is_the_sum_of():
    tree = pitfall("ctc-beam", "best-alignment-only").counterexample.tree
    assert "+" in tree.marked_route[0].note
    for node in tree.nodes:
        total = sum(map(float, node.note.split(" + ")))
        assert total == pytest.approx(math.exp(node.score), rel=1e-3)
