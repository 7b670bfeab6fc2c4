"""Four variants of `callback-beam`, against brute force, the plain search and a second solution."""

import math
import runpy
from itertools import product
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from beamjudge import check
from beamjudge.compare import agree
from beamjudge.lesson import reference
from beamjudge.models import HashedModel
from beamjudge.pack import open_pack
from beamjudge.runner.protocol.plain import plain

quick = settings(derandomize=True, deadline=None, max_examples=120)
plain_search = reference("callback-beam")
shrinking, normalised, early_stop, diverse = map(
    reference, ["shrinking-beam", "length-penalty", "early-stop", "diverse-beam"]
)


class Input(NamedTuple):
    prompt: list
    model: HashedModel
    steps: int
    width: int
    stop: int

    def log_prob(self, sequence):
        positions = range(len(self.prompt), len(sequence))
        probs = [self.model(sequence[:at])[sequence[at]] for at in positions]
        return math.fsum(map(math.log, probs)) if all(probs) else -math.inf

    def every_sequence(self):
        """All that end in their first stop token, or are cut off."""
        tails = {
            tail[: tail.index(self.stop) + 1] if self.stop in tail else tail
            for tail in product(range(self.model.vocabulary), repeat=self.steps)
        }
        sequences = ([*self.prompt, *tail] for tail in tails)
        return [sequence for sequence in sequences if self.log_prob(sequence) > -math.inf]


def inputs(most_steps=6):
    models = st.builds(
        HashedModel,
        st.integers(3, 4),
        st.integers(0, 10**6),
        st.sampled_from([1.0, 3.0]),
        st.sampled_from([0.0, 0.4]),
    )
    token = st.integers(0, 2)
    prompts = st.lists(token, min_size=1, max_size=3)
    return st.builds(Input, prompts, models, st.integers(1, most_steps), st.integers(1, 5), token)


def same(got, expected):
    return agree(plain(got), plain(expected))


def ranked(sequences, score):
    return sorted(([each, score(each)] for each in sequences), key=lambda pair: -pair[1])


def independent(problem):
    entry = open_pack()[problem]
    return runpy.run_path(str(entry.folder / "independent.py"))[entry.problem.function]


second = {name: independent(name) for name in ("shrinking-beam", "early-stop", "diverse-beam")}
alphas = st.sampled_from([-1.0, 0.0, 0.6, 1.0, 2.0])


@quick
@given(inputs())
def test_shrinking_beam_matches_a_second_solution(case):
    assert same(shrinking(*case), second["shrinking-beam"](*case))


@quick
@given(inputs(3))
def test_shrinking_beam_lists_every_sequence_at_full_width(case):
    assert same(shrinking(*case._replace(width=64)), ranked(case.every_sequence(), case.log_prob))


@quick
@given(inputs(3), alphas)
def test_length_penalty_ranks_every_sequence_at_full_width(case, alpha):
    def score(sequence):
        return case.log_prob(sequence) / (len(sequence) - len(case.prompt)) ** alpha

    got = normalised(*case._replace(width=64), alpha, "never")
    assert same(got, ranked(case.every_sequence(), score))


@quick
@given(inputs(), st.sampled_from([-1.0, 0.0]))
def test_length_penalty_heuristic_is_safe_unless_alpha_is_positive(case, alpha):
    assert normalised(*case, alpha, False) == normalised(*case, alpha, "never")


def counted(search, case):
    calls = []
    result = search(*case._replace(model=lambda seq: calls.append(seq) or case.model(seq)))
    return result, len(calls)


@quick
@given(inputs(12))
def test_early_stop_gives_the_full_result_in_no_more_calls(case):
    (everything, full), (best, early), (first, best_first) = (
        counted(search, case) for search in (plain_search, early_stop, second["early-stop"])
    )
    assert best == first == everything[0]
    assert best_first <= early <= full


@pytest.mark.parametrize(("spare", "accepted"), [(1, True), (2, False)])
def test_early_stop_allows_exactly_one_spare_call(spare, accepted, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    entry = open_pack()["early-stop"]
    source = entry.text(entry.reference_path).replace("early_stop_search", "search")
    (tmp_path / "probing.py").write_text(
        f"{source}\ndef early_stop_search(prompt, model, *rest):\n"
        f"    for _ in range({spare}):\n        model(prompt)\n"
        "    return search(prompt, model, *rest)\n"
    )
    assert check("early-stop", tmp_path / "probing.py").accepted == accepted


@quick
@given(inputs(), st.integers(1, 3), st.sampled_from([0.0, 0.7]))
def test_diverse_beam_reduces_to_plain_search(case, groups, diversity):
    best = [[each, case.log_prob(each)] for each in plain_search(*case)[: case.width]]
    result = diverse(*case._replace(width=case.width * groups), groups, diversity)
    assert len(result) == groups
    assert all(same(entry, best) for entry in (result[:1] if diversity else result))


@quick
@given(inputs(), st.integers(2, 4), st.floats(0.01, 5))
def test_diverse_beam_matches_a_second_solution(case, groups, diversity):
    args = (*case._replace(width=case.width * groups), groups, diversity)
    assert same(diverse(*args), second["diverse-beam"](*args))


def test_early_stop_may_call_its_model_from_several_threads(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source = open_pack()["early-stop"].reference_path.read_text()
    rows = "zip(beam, ThreadPoolExecutor(4).map(next_token_fn, [seq for _, seq in beam]))"
    threaded = source.replace("score, sequence in beam", f"(score, sequence), row in {rows}")
    threaded = threaded.replace("enumerate(next_token_fn(sequence))", "enumerate(row)")
    assert "enumerate(row)" in threaded
    (tmp_path / "threads.py").write_text(
        f"from concurrent.futures import ThreadPoolExecutor\n{threaded}"
    )
    assert check("early-stop", tmp_path / "threads.py").accepted


def test_notes_shorten_a_sequence_of_a_thousand_tokens(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = Path(__file__).parents[1] / "trials/shrinking-beam/wrong/other__context_window.py"
    notes = [
        note for note in check("shrinking-beam", path).counterexample.notes if "pruned" in note
    ]
    assert notes and all(len(note) < 200 for note in notes)
