"""`nucleus-sampling` against brute force over sets of tokens, worked to 50 digits."""

import math
from itertools import combinations

import mpmath
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from beamjudge.compare import agree
from beamjudge.lesson import pitfall
from beamjudge.pack import open_pack

ENTRY = open_pack()["nucleus-sampling"]


@mpmath.workdps(50)
def by_definition(logits, temperature, top_k, top_p, min_p, u):
    weights = [mpmath.exp(mpmath.mpf(logit) / temperature) for logit in logits]

    def mass(tokens):
        return mpmath.fsum(weights[token] for token in tokens)

    tokens = range(len(logits))
    kept = [t for t in tokens if not top_k or sum(x > logits[t] for x in logits) < top_k]
    subsets = (subset for size in tokens for subset in combinations(kept, size + 1))
    enough = [subset for subset in subsets if mass(subset) >= top_p * mass(kept)]
    kept = min(enough, key=lambda subset: (len(subset), -mass(subset), subset))
    kept = [t for t in kept if weights[t] >= min_p * max(weights)]
    probs = [weights[t] / mass(kept) if t in kept else 0 for t in tokens]
    token = next(t for t in tokens if mpmath.fsum(probs[: t + 1]) > u)
    return [[*map(float, probs)], token]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    st.lists(st.integers(-4, 4).map(float) | st.just(-math.inf), min_size=1, max_size=6),
    st.floats(0.3, 5),
    st.integers(0, 7),
    st.floats(0.01, 1),
    st.just(0.0) | st.floats(0.01, 1),
    st.floats(0, 1, exclude_max=True),
)
def test_reference_follows_the_definition(logits, temperature, top_k, top_p, min_p, u):
    args = logits, temperature, top_k, top_p, min_p, u
    assume(ENTRY.problem.accepts(args))
    assert agree(list(ENTRY.reference(*args)), by_definition(*args))


def test_a_fault_that_is_not_about_precision_is_shown_on_round_numbers():
    # The smallest hidden case that it fails has the logits 1.0 and 1.0000000001.
    shown = pitfall("nucleus-sampling", "min-p-strict").counterexample
    assert all(logit == round(logit, 1) for logit in shown.arguments["logits"])
