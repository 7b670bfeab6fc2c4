"""`no-repeat` against brute force: add each token, and count the n-gram that it ends."""

import math

from hypothesis import given, settings
from hypothesis import strategies as st

from beamjudge.lesson import pitfall
from beamjudge.pack import open_pack

no_repeat = open_pack()["no-repeat"].reference
sequences = st.lists(st.integers(0, 2), max_size=10)
rows = st.lists(st.integers(-8, 8).map(float), min_size=4, max_size=4)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(rows, sequences, st.integers(1, 5))
def test_bans_exactly_the_tokens_that_add_no_new_ngram(row, sequence, n):
    def ngrams(tokens):
        return {tuple(tokens[end - n : end]) for end in range(n, len(tokens) + 1)}

    [edited] = no_repeat([row], [sequence], n, 1.0)
    for token, logit in enumerate(row):
        repeats = len(sequence) >= n and ngrams([*sequence, token]) == ngrams(sequence)
        assert edited[token] == (-math.inf if repeats else logit)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(rows, sequences, st.floats(1.01, 10))
def test_a_penalty_lowers_used_logits_of_either_sign(row, sequence, penalty):
    [edited] = no_repeat([row], [sequence], 0, penalty)
    for token, logit in enumerate(row):
        assert edited[token] < logit if token in sequence and logit else edited[token] == logit


def test_a_wrong_suffix_is_shown_on_an_input_that_has_a_suffix():
    assert pitfall("no-repeat", "wrong-suffix").counterexample.arguments["n"] == 2
