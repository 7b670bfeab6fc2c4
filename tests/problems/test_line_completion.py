"""At full width, line completion is a sum over every token sequence."""

import inspect
import math
from collections import Counter
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import trial
from beamjudge.judging.judge import judge
from beamjudge.judging.suite import Suite
from beamjudge.lesson import draw, reference
from beamjudge.models import HashedModel
from beamjudge.pack import open_pack
from beamjudge.runner.inline import InlineRunner
from beamjudge.submission.files import read_submission

ENTRY = open_pack()["line-completion"]
complete_line = reference("line-completion")


def brute_force(context, vocab, model, steps, window):
    def spell(tokens):
        return "".join(vocab[token] for token in tokens)

    file = spell(context)
    beginnings = {piece[:end] for piece in vocab for end in range(len(piece))}
    cut = min(i for i in range(1, len(context) + 1) if spell(context[i:]) in beginnings)
    scores = Counter()
    for length in range(1, steps + 1):
        for tail in product(range(len(vocab)), repeat=length):
            tokens = [*context[:cut], *tail]
            suggestion, newline, _ = spell(tokens)[len(file) :].partition("\n")
            ended_before = "\n" in spell(tokens[:-1])[len(file) :]
            if not spell(tokens).startswith(file) or not suggestion or ended_before:
                continue
            if not newline and length < steps:
                continue
            weight = math.prod(
                model(tokens[:i][-window:])[tokens[i]] for i in range(cut, len(tokens))
            )
            brackets = "".join(c for c in file.split("\n")[-1] + suggestion if c in "()")
            while "()" in brackets:
                brackets = brackets.replace("()", "")
            whole_word = newline or suggestion[-1] not in "ab"
            scores[suggestion] += weight * (1 if brackets else 2) * (1.5 if whole_word else 1)
    return dict(+scores)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(
    vocab=st.lists(st.text("aab()\n", min_size=1, max_size=3), min_size=4, max_size=4, unique=True),
    context=st.lists(st.integers(0, 3), min_size=1, max_size=5),
    model=st.builds(HashedModel, st.just(4), st.integers(0, 999), zeros=st.just(0.1)),
    steps=st.integers(1, 4),
    window=st.integers(1, 6),
)
def test_full_width_is_brute_force(vocab, context, model, steps, window):
    got = complete_line(context, vocab, model, 4**steps, steps, window)
    expected = brute_force(context, vocab, model, steps, window)
    assert len(got) == len(expected)
    assert dict(got) == pytest.approx(expected, rel=1e-12, abs=0)
    assert got == sorted(got, key=lambda pair: -pair[1])


def test_the_defaults_are_those_of_the_spec():
    parameters = inspect.signature(complete_line).parameters
    defaults = [parameters[name].default for name in ("beam_size", "max_steps", "window")]
    assert defaults == [6, 5, 384]


def test_the_largest_model_can_be_pasted():
    context, vocab, model, *_ = Suite(ENTRY).cases[-1].args
    names = {}
    exec(model.source("next_token_fn"), names)
    assert len(vocab) == 16_384
    assert names["next_token_fn"](context) == model(context)
    assert math.fsum(model(context)) == pytest.approx(1, rel=1e-12)


def with_cache(key):
    def solution(context, vocab, model, *rest):
        rows = {}
        return complete_line(context, vocab, lambda s: rows.setdefault(key(s), model(s)), *rest)

    return solution


@pytest.mark.parametrize("seed", range(10))
def test_a_cache_keyed_on_the_last_tokens_is_rejected_however_many(seed):
    cases = [case for case in Suite(ENTRY, seed).cases if case.group == "window"]
    for count in (1, 6, 7, 20, 100, 383):
        solution = with_cache(lambda seq, count=count: (len(seq), *seq[-count:]))
        assert any(dict(solution(*case.args)) != dict(case.expected) for case in cases)


@pytest.mark.parametrize("seed", range(10))
def test_every_way_to_lose_a_final_newline_is_rejected(seed):
    (mistake,) = [known for known in ENTRY.mistakes if known.id == "takes-previous-line"]
    cases = [case for case in Suite(ENTRY, seed).cases if case.group == "boosts"]
    for variant in mistake.variants:
        assert any(case.prediction(variant).fault for case in cases)


def test_a_counterexample_keeps_only_the_tokens_that_the_fault_needs():
    path = trial.TRIALS / "line-completion" / "wrong" / "other__line_from_22_tokens.py"
    report = judge(Suite(ENTRY), InlineRunner(read_submission(path)))
    assert len(report.counterexample.arguments["context"]) == 23


def test_the_trace_shows_the_boosts_and_the_scores_of_the_example():
    tree = draw("line-completion", *ENTRY.problem.examples[0]).tree
    boosts = {tree.name(node.path): node.note for node in tree.nodes if node.note}
    assert boosts == {
        "[raise,\\n]": "boost x3",
        "[ra,ise,\\n]": "boost x3",
        "[raise,␣E(,)\\n]": "boost x3",
        "[raise,␣E(,i]": "boost x1",
    }
    assert "'se' 0.75, 'se E()' 0.72, 'se E(i' 0.16" in tree.step_note(3)
