"""Interviews in parts: asking, building on the last part, the debrief, and a pack's rounds."""

import json
import shutil
import signal
from pathlib import Path

import pexpect
import pytest

from beamjudge.judging.report import GroupResult, NamedMistake, Report
from beamjudge.pack import open_pack
from beamjudge.packs.verify_rounds import round_flaws, rule_flaws
from beamjudge.practice.interview.debrief import debrief
from beamjudge.practice.interview.interviewer import Interviewer, new_interview
from beamjudge.practice.interview.record import from_json, to_json
from beamjudge.practice.interview.rounds import open_round, round_ids
from beamjudge.practice.interview.rules import matching, rules_of
from kit import ROOT, beamjudge, in_a_terminal, interrupt, say

STEP = """\
import math

def beam_step(sequences, scores, probs, beam_size):
    pool = []
    for seq, score, row in zip(sequences, scores, probs):
        pool += [([*seq, token], score + math.log(p)) for token, p in enumerate(row) if p > 0]
    return sorted(pool, key=lambda pair: -pair[1])[:beam_size]
"""
SEARCH_WITH_THAT_STEP = """\
    active, done = [(list(input_seq), 0.0)], []
    for _ in range(max_token):
        seqs, scores = [seq for seq, _ in active], [score for _, score in active]
        pool = beam_step(seqs, scores, [next_token_fn(seq) for seq in seqs], None)
        done += [each for each in pool if each[0][-1] == stop_word_id]
        active = [each for each in pool if each[0][-1] != stop_word_id][:beam_size]
    return [seq for seq, _ in sorted(done or active, key=lambda each: -each[1])]
"""
STUB = "    raise NotImplementedError\n"


def test_a_round_in_a_terminal_survives_being_killed():
    folder = Path("interviews/1-step-to-search")
    with in_a_terminal("interview", "--round") as terminal:
        terminal.expect_exact("Write your solution in")
        assert "Part 1 of 3" in terminal.before and "Exact rules" not in terminal.before
        say(terminal, "ask", "Zero probabilities")
        say(terminal, "may I modify the lists?", "ask 8")
        say(terminal, "ask 8", "Do not change the lists")
        # The rule on zero is only offered, so this does not count as having asked.
        say(terminal, "is zero a valid score?", "not sure which rule")
        say(terminal, "ties", "no rule for ties")
        say(terminal, "sumbit", "Did you mean submit?")
        (folder / "beam_step.py").write_text(STEP.replace("p > 0", "p >= 0"))
        say(terminal, "submit", "log-of-zero")
        # Too late to count as having asked.
        say(terminal, "what about a probability of zero?", "gives no candidate")
        (folder / "beam_step.py").write_text(STEP)
        say(terminal, "submit", "your code from part 1")
        say(terminal, "what if nothing ever finishes?", "Return the active sequences")
        terminal.expect("> ")
        terminal.kill(signal.SIGKILL)
        terminal.wait()

    file = folder / "callback_beam.py"
    given = file.read_text()
    assert given.startswith(STEP) and "def beam_search(" in given and '"""' not in given
    file.write_text(given.replace(STUB, SEARCH_WITH_THAT_STEP.replace("done or active", "done")))
    with in_a_terminal("interview") as terminal:
        terminal.expect_exact("Part 2 of 3")
        terminal.expect_exact("Carrying on with step-to-search")
        say(terminal, "submit", "no-fallback")
        file.write_text(given.replace(STUB, SEARCH_WITH_THAT_STEP))
        say(terminal, "submit", "Part 3 of 3")
        terminal.expect(r"left\] > ")
        interrupt(terminal)
        terminal.expect("everything saved")
        terminal.expect(pexpect.EOF)
    assert SEARCH_WITH_THAT_STEP in (folder / "early_stop.py").read_text()

    beamjudge("interview", input="give up\ny\n" + "\nn\n" * 3)
    text = (folder / "debrief.md").read_text("utf-8")
    unasked = text.partition("did not ask")[2].partition("## Practise next")[0]
    assert "2 of 3 parts solved" in text and "3 missed" in text
    assert "Zero probabilities" in unasked and unasked.count("**Rule") == 1
    assert beamjudge("solution", "callback-beam", "--mine").stdout == file.read_text()


@pytest.mark.parametrize(
    ("problem", "question", "topic"),
    [
        ("callback-beam", "what if two candidates have the same score?", "Ties"),
        ("callback-beam", "Do finished beams take up a slot?", "Finishing"),
        ("callback-beam", "does the model give logits?", "What the model returns"),
        ("callback-beam", "how big is the vocabulary?", "Limits"),
        ("callback-beam", "what is your favourite colour?", None),
        ("stop-sequences", "what happens at the end of the stream?", "When the tokens run out"),
        ("nucleus-sampling", "is the token that crosses p kept?", "Top-p"),
        ("length-penalty", "rule 9", "Stopping early"),
    ],
)
def test_a_question_finds_its_rule(problem, question, topic):
    found = matching(question, rules_of(open_pack()[problem])).rules
    assert [rule.topic for rule in found[:1]] == [topic] * bool(topic)


@pytest.mark.parametrize(
    ("question", "meant"),
    [
        ("can max_token be zero?", "Steps and the length limit"),
        ("should the stop token be in the output?", "The result"),
        ("should I normalise by length?", "Scores"),
    ],
)
def test_an_unclear_question_gets_topics_and_tells_no_rule(question, meant):
    asker = interviewer("beam-to-penalty")
    text, offered = asker.ask(question)
    assert meant in [rule.topic for rule in offered] and len(offered) <= 3
    assert "Rule" not in text and asker.record.part.told == []


def test_every_rule_can_be_asked_for_by_its_topic():
    for entry in open_pack().in_order():
        rules = rules_of(entry)
        assert rules and all(matching(rule.topic, rules) == ([rule], True) for rule in rules)


def interviewer(name="greedy-to-beam"):
    return Interviewer(new_interview(open_round(open_pack(), name)), open_pack())


@pytest.mark.parametrize(
    ("failed", "named", "is_listed"),
    [
        (["ties"], [], True),
        (["ties", "limits"], ["ties-to-larger"], True),
        (["ties", "basics"], [], False),
        (["ties"], ["loses-precision"], False),
    ],
)
def test_the_debrief_blames_a_rule_only_on_evidence(failed, named, is_listed):
    groups = tuple(GroupResult(name, False, 0.1) for name in failed)
    mistakes = tuple(NamedMistake(name, "") for name in named)
    asker = interviewer()
    asker.judged(Report("greedy-decode", "wrong-answer", 0.5, 9, 0, "", groups, mistakes))
    saved, damaged = from_json(json.loads(json.dumps(to_json(asker.record))), "greedy-to-beam")
    assert (saved, damaged) == (asker.record, [])
    assert ("Rule 3: Ties" in debrief(saved, open_pack(), set())) == is_listed


def test_a_part_that_is_left_unsolved_hands_on_the_reference():
    asker = interviewer()
    asker.next_part()
    code = asker.starting_code("my broken code")
    assert code.startswith(open_pack()["greedy-decode"].reference_path.read_text().rstrip())
    assert "next" not in asker.actions()


@pytest.mark.parametrize("name", round_ids(open_pack()))
def test_each_round_is_sound(name):
    pack, asker = open_pack(), interviewer(name)
    assert not round_flaws(pack, name) and 40 <= asker.record.minutes <= 50
    for _ in asker.record.parts:
        assert any(rule.mistakes for rule in asker.topics()) and not list(rule_flaws(asker.entry))
        compile(asker.starting_code(None), name, "exec")
        asker.next_part()


@pytest.fixture
def own_pack():
    for path in ("problems/_shared", "problems/greedy-words", "problems/beam-step"):
        shutil.copytree(ROOT / path, f"pack/{path}")
    shutil.copytree(ROOT / "solutions", "pack/solutions")
    Path("pack/rounds").mkdir()
    parts = [f'[[parts]]\nproblem = "{id}"\nminutes = 5\n' for id in ("greedy-words", "beam-step")]
    Path("pack/rounds/ours.toml").write_text('title = "Ours"\norder = 1\n' + "".join(parts))
    return Path("pack")


def replace_in(path, old, new):
    assert old in path.read_text("utf-8")
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")


def test_verify_catches_stale_ties_and_rounds(own_pack):
    replace_in(own_pack / "problems/beam-step/spec.md", "**Ties.**", "**Equal scores.**")
    replace_in(own_pack / "problems/beam-step/rules.toml", '"log-of-zero"', '"renamed"')
    replace_in(own_pack / "problems/beam-step/rules.toml", '["pool"]', '["gone"]')
    result = beamjudge("verify", "beam-step", "--seeds", 1, "--pack", own_pack)
    assert result.returncode == 1
    assert all(word in result.stdout for word in ("“Ties”", "to renamed", "to gone"))
    replace_in(own_pack / "rounds/ours.toml", "greedy-words", "absent")
    assert "no problem called absent" in beamjudge("verify", "ours", "--pack", own_pack).stdout
    replace_in(own_pack / "rounds/ours.toml", "minutes = 5", 'minutes = "five"')
    assert "Each part needs" in round_flaws(open_pack(own_pack), "ours")[0]


def test_a_spec_of_the_older_shape_is_shown_whole(own_pack):
    replace_in(own_pack / "problems/greedy-words/spec.md", "## Exact rules", "## Rules")
    result = beamjudge("interview", "ours", "--pack", own_pack, input="what about ties?\nleave\n")
    assert "alphabetical order" in result.stdout and "keeps no rules back" in result.stdout
