"""Declared inputs: their range check, random inputs, shrinking, and the stock wrong solutions."""

from dataclasses import replace
from itertools import islice
from math import inf, nan
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from beamjudge.inputs import (
    Array,
    Bytes,
    Choice,
    Distribution,
    ListOf,
    LogProb,
    Number,
    PrefixModel,
    Size,
    Steps,
    Text,
    Token,
    Vocabulary,
    Width,
)
from beamjudge.judging.judge import judge
from beamjudge.judging.shrinking.simpler import simpler_than, ways_to_simplify
from beamjudge.judging.suite import Suite
from beamjudge.models import HashedModel, TableModel
from beamjudge.pack import Entry, open_pack
from beamjudge.packs.stated_limits import limit_flaws
from beamjudge.packs.stock_check import StockCheck
from beamjudge.problem import Group, Problem
from beamjudge.runner.inline import InlineRunner

PACK = open_pack()
V, K = Vocabulary(1, 9), Size("K", 0, 4)
EVERY_KIND = Problem(
    function="f",
    returns=int,
    examples=[],
    groups=[],
    inputs={
        "prompt": ListOf(Token(V), (1, 500)),
        "model": PrefixModel(Distribution(V)),
        "steps": Steps(0, 30),
        "width": Width(1, 8).where("must not exceed steps + 1", lambda a: a.width <= a.steps + 1),
        "draft": Array(ListOf(Token(V), K), "int64"),
        "rows": ListOf(ListOf(LogProb(-100, 0, also=[-inf]), V), K + 1),
        "u": Number(0, 1, excluding=[1]),
        "mode": Choice(False, "never"),
        "stops": ListOf(Text(1, 5), (0, 3), simplest=0),
    },
)
VALID = EVERY_KIND.declared.named(
    [0, 1], TableModel({(0, 1): [0.3, 0.7]}, [1.0, 0.0]), 2, 2, np.array([1]),
    [[-1.0, -inf], [0.0, -2.5]], 0.5, False, ["ab"],
)  # fmt: skip


def asks_about_the_prompt(prompt, model, *rest):
    return model(prompt)


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("prompt", [], "prompt must have a length of 1 to 500."),
        ("prompt", [0, 2], "prompt[1] must be a token from 0 to 1."),
        ("prompt", "01", "prompt must be a list."),
        ("model", TableModel({(0,): [0.5, 0.6]}, [1.0, 0.0]), "model([0]) must sum to 1, not 1.1."),
        ("model", HashedModel(10, 0), "model must have 1 to 9 tokens."),
        ("steps", 31, "steps must be a whole number from 0 to 30."),
        ("steps", True, "steps must be a whole number from 0 to 30."),
        ("width", 4, "width must not exceed steps + 1."),
        ("draft", np.array([1, 1]), "rows must have a length of 3."),
        ("rows", [[-1.0, -1.0], [-1.0]], "rows[1] must have a length of 2."),
        ("rows", [[nan, 0.0]] * 2, "rows[0][0] must be a number from -100 to 0, or -inf."),
        ("u", 1.0, "u must be a number from 0 to 1, but not 1."),
        ("mode", 0, "mode must be one of False, 'never'."),
        ("stops", [""], "stops[0] must be a string of 1 to 5 characters."),
    ],
)
def test_the_range_check_names_the_field_and_the_rule(name, value, message):
    assert EVERY_KIND.accepts(VALID)
    assert EVERY_KIND.broken_rule(VALID._replace(**{name: value})).message == message


def test_bytes_stay_bytes_when_drawn_and_shrunk():
    kind = Bytes(1, 4, alphabet=b"a\xff")
    problem = replace(EVERY_KIND, inputs={"data": kind})
    drawn = [data for (data,) in islice(problem.random_inputs(Random(0)), 20)]
    assert set(b"".join(drawn)) == {0x61, 0xFF}
    assert {len(data) for (data,) in problem.edge_inputs(Random(0))} == {1, 4}
    assert set(kind.smaller(b"a\xff")) == {b"a", b"\xff"}
    for wrong in ("a", b""):
        assert problem.broken_rule((wrong,)).message == "data must be 1 to 4 bytes."


def test_edges_reach_both_ends_of_each_range():
    edges = list(EVERY_KIND.edge_inputs(Random(0)))
    assert {1, 500} <= {len(args.prompt) for args in edges}
    assert {1, 9} <= {args.model.vocabulary for args in edges}
    assert {0, 4} <= {len(args.draft) for args in edges}
    assert {0, 30} <= {args.steps for args in edges}
    assert {0.0, 1 - 2**-53} <= {args.u for args in edges}
    assert {-100.0, 0.0, -inf} <= {x for args in edges for row in args.rows for x in row}


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.integers(0, 2**32))
def test_random_inputs_are_valid_and_any_chain_of_shrinking_steps_ends(seed):
    rng = Random(seed)
    args = next(EVERY_KIND.random_inputs(rng))
    ways = ways_to_simplify(EVERY_KIND, asks_about_the_prompt)
    seen = set()
    while args:
        # The rules again, written out.
        count = args.model.vocabulary
        assert args.prompt and all(0 <= token < count for token in [*args.prompt, *args.draft])
        assert [len(row) for row in args.rows] == [count] * (len(args.draft) + 1)
        assert sum(args.model(args.prompt)) == pytest.approx(1)
        assert 1 <= args.width <= args.steps + 1 and 0 <= args.u < 1 and all(args.stops)
        assert repr(args) not in seen
        seen.add(repr(args))
        last, is_simpler = args, simpler_than(EVERY_KIND, args)
        offers = (each for way in rng.sample(ways, len(ways)) for each in way(last))
        if args := next(filter(is_simpler, offers), None):
            args = EVERY_KIND.declared.named(*args)
    assert len(last.prompt) == 1 and last.model.vocabulary <= 2 and not last.model.rows
    assert (last.width, last.mode, last.stops) == (1, False, []) and last.steps <= 1


@pytest.mark.parametrize("problem", PACK.ids)
def test_each_problem_declares_what_its_spec_states_and_can_be_drawn(problem):
    entry = PACK[problem]
    assert list(limit_flaws(entry.text(entry.spec_path), entry.problem.declared)) == []
    inputs = list(islice(entry.problem.random_inputs(Random(0)), 20))
    assert len(set(map(repr, inputs))) > 10
    for args in inputs[:5]:
        for way in ways_to_simplify(entry.problem, entry.reference):
            for offer in filter(simpler_than(entry.problem, args), islice(way(args), 10)):
                # A problem's own rules must cope with all that shrinking offers them.
                assert entry.problem.accepts(offer) in (True, False)


def with_only(problem, cases, **changes):
    """A built-in problem with these cases in place of its own, and no known mistakes."""
    entry = Entry(PACK, problem)
    groups = [Group("all", 1, lambda rng: cases)]
    entry.problem = replace(entry.problem, groups=groups, **{"shared_cases": None} | changes)
    entry.listed_mistakes = ()
    return Suite(entry)


def counterexample(suite, solution):
    return judge(suite, InlineRunner(solution)).counterexample.arguments


def test_a_long_prompt_shrinks_to_the_tokens_that_the_fault_needs():
    prompt = Random(0).choices(range(40), k=500)
    suite = with_only("greedy-decode", [(prompt, HashedModel(40, 1), 400, 20, [])])

    def sees_22_tokens(prompt, model, *rest):
        return suite.entry.reference(prompt, lambda seq: model(seq[-22:]), *rest)

    found = counterexample(suite, sees_22_tokens)
    assert len(found["prompt"]) + found["max_new_tokens"] - 1 == found["context_size"] == 23
    assert len(found["next_token_fn"]["otherwise"]) == 2


def test_shrinking_keeps_the_digits_that_the_fault_needs_and_no_others():
    start, trans = [-1.2345678, -3.3333333, -2.7182818], [[-1.1111111, -2.345, -4.56789]] * 3
    suite = with_only("tied-beam", [(start, trans, 1, 3)])

    def rounds(*args):
        sequence, score = suite.entry.reference(*args)
        return sequence, round(score, 4)

    found = counterexample(suite, rounds)
    entries = [*found["start"], *found["trans"][0], *found["trans"][1]]
    assert [entry for entry in entries if entry % 1] == [max(found["start"])]


def test_an_ordinary_input_is_shown_rather_than_a_corner():
    model = TableModel({}, [0.7, 0.3])
    suite = with_only("callback-beam", [([0], model, steps, 2, 1) for steps in (0, 3)])
    assert counterexample(suite, lambda *args: [[7]])["max_token"] == 1


@pytest.mark.parametrize("problem", ["callback-beam", "line-completion"])
def test_the_shared_cases_close_the_gaps_that_the_stock_solutions_show(problem):
    def gaps(**changes):
        suite = with_only(problem, PACK[problem].problem.examples, **changes)
        flaws = StockCheck(suite).flaws(suite)
        return [flaw for flaw in flaws if "that caches" in flaw or "that shows" in flaw]

    assert any("by the length and the last 6 tokens is accepted" in flaw for flaw in gaps())
    assert any("only the last 256 tokens is accepted" in flaw for flaw in gaps())
    assert gaps(shared_cases="all") == []
