"""The batched search is the plain search, item by item."""

import json
import math

import numpy as np
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from beamjudge.compare import agree
from beamjudge.judging.judge import judge
from beamjudge.judging.suite import Suite
from beamjudge.lesson import draw, reference
from beamjudge.models import HashedModel
from beamjudge.pack import open_pack
from beamjudge.runner.inline import InlineRunner
from beamjudge.runner.protocol.plain import plain

batched_beam_search = reference("batched-beam")


def plain_search(prompt, model, width, steps, stop):
    beam = [([], 0.0)]
    for _ in range(steps):
        pool = [(tokens, score) for tokens, score in beam if stop in tokens]
        for tokens, score in beam:
            if stop not in tokens:
                row = enumerate(model(prompt + tokens))
                pool += [([*tokens, t], score + math.log(p)) for t, p in row if p > 0]
        beam = sorted(pool, key=lambda pair: -pair[1])[:width]
    return beam


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    prompts=st.lists(st.lists(st.integers(0, 1), min_size=2, max_size=2), min_size=1, max_size=4),
    model=st.builds(HashedModel, st.integers(2, 6), st.integers(0, 999), zeros=st.just(0.2)),
    width=st.integers(1, 8),
    steps=st.integers(1, 5),
    stop=st.integers(0, 1),
)
def test_it_is_the_plain_search_of_each_item(prompts, model, width, steps, stop):
    calls = []

    def step_fn(tokens, cache):
        calls.append(tokens)
        cache = np.column_stack([cache, tokens])
        with np.errstate(divide="ignore"):
            return np.log([model(row) for row in cache]) + tokens[:, None], cache

    expected = [plain_search(prompt, model, width, steps, stop) for prompt in prompts]
    assume(all(score < -0.01 for beam in expected for _, score in beam))
    rows = np.array(prompts)
    got = batched_beam_search(step_fn, rows[:, -1], rows[:, :-1], width, steps, stop)
    assert agree(plain(got), plain(expected))
    assert len(calls) <= steps


def test_a_hashed_model_can_be_pasted():
    model, tokens, cache, *_ = Suite(open_pack()["batched-beam"]).cases[-1].args
    names = {}
    exec(model.source("step_fn"), names)
    assert plain(names["step_fn"](tokens, cache)) == plain(model(tokens, cache))


def test_the_notebooks_fast_search_is_accepted():
    entry, names = open_pack()["batched-beam"], {}
    for cell in json.loads(entry.notebook_path.read_bytes())["cells"]:
        if "fast-search" in cell["metadata"].get("tags", []):
            exec("".join(cell["source"]), names)
    report = judge(Suite(entry), InlineRunner(names["fast_search"]))
    assert report.accepted, report.message


def test_the_picture_shows_a_finished_hypothesis_keep_its_slot_and_lose_it():
    def step_fn(tokens, cache):
        by_step = [[0.7, 0.1, 0.2], [0.98, 0.01, 0.01], [0.5, 0.01, 0.49]]
        return np.log(by_step)[cache[:, 0]], cache + 1

    tree = draw("batched-beam", step_fn, np.array([0]), np.array([[0]]), 2, 3, 2).tree
    assert [node.note for node in tree.nodes if node.shown_as == (2,)] == [
        "keeps a slot",
        "pushed out",
    ]
    assert tree.where_lost((2, 2, 2)).startswith("At step 3, [2] (-1.609) is pruned: [0,0,2]")
