"""Each round that is shipped, played to its end with code that builds on the part before."""

import pytest

from beamjudge.pack import open_pack
from beamjudge.practice.check import judge_solution
from beamjudge.practice.interview.debrief import debrief
from beamjudge.practice.interview.interviewer import Interviewer, new_interview
from beamjudge.practice.interview.rounds import open_round, round_ids

STEP = """\
    import math
    pool = []
    for seq, score, row in zip(sequences, scores, probs):
        pool += [([*seq, token], score + math.log(p)) for token, p in enumerate(row) if p > 0]
    return sorted(pool, key=lambda pair: -pair[1])[:beam_size]
"""
SEARCH_BY_STEPS = """\
    active, done = [(list(input_seq), 0.0)], []
    for _ in range(max_token):
        active = advance(active, done, next_token_fn, beam_size, stop_word_id)
    return [seq for seq, _ in sorted(done or active, key=lambda each: -each[1])]

def advance(active, done, model, beam_size, stop):
    seqs, scores = [seq for seq, _ in active], [score for _, score in active]
    pool = beam_step(seqs, scores, [model(seq) for seq in seqs], None)
    done += [each for each in pool if each[0][-1] == stop]
    return [each for each in pool if each[0][-1] != stop][:beam_size]
"""
EARLY_STOP = """\
    active, done = [(list(input_seq), 0.0)], []
    for _ in range(max_token):
        active = advance(active, done, next_token_fn, beam_size, stop_word_id)
        if not active or any(score >= active[0][1] for _, score in done):
            break
    return max(done or active, key=lambda each: each[1])[0]
"""
GREEDY = """\
    response = []
    for _ in range(max_new_tokens):
        probs = next_token_fn((prompt + response)[-context_size:])
        response.append(probs.index(max(probs)))
        if ends := [len(stop) for stop in stop_sequences if response[-len(stop) :] == stop]:
            return response[: -max(ends)]
    return response

# A check of my own, which stays in the file.
assert greedy_decode([0], lambda window: [0.1, 0.9], 8, 2, []) == [1, 1]
"""
SEARCH = """\
    active, done = [(list(input_seq), 0.0)], []
    for _ in range(max_token):
        pool = ranked_extensions(active, next_token_fn)
        done += [each for each in pool if each[0][-1] == stop_word_id]
        active = [each for each in pool if each[0][-1] != stop_word_id][:beam_size]
    return [seq for seq, _ in sorted(done or active, key=lambda each: -each[1])]

import math

def ranked_extensions(active, model):
    pool = [([*s, t], x + math.log(p)) for s, x in active for t, p in enumerate(model(s)) if p]
    return sorted(pool, key=lambda each: -each[1])
"""
PENALTY = """\
    active, done = [(list(input_seq), 0.0)], []
    for length in range(1, max_token + 1):
        pool = ranked_extensions(active, next_token_fn)
        for seq, log_prob in pool[:beam_size]:
            if seq[-1] == stop_word_id or length == max_token:
                done.append((seq, log_prob / length**alpha))
        done = sorted(done, key=lambda each: -each[1])[:beam_size]
        active = [each for each in pool if each[0][-1] != stop_word_id][:beam_size]
        if active and len(done) == beam_size and early_stopping != "never":
            if early_stopping or active[0][1] / length**alpha <= done[-1][1]:
                break
    return done
"""
SERVE = """\
    results = [([], 0) for _ in prompts]
    waiting, running, call = [i for i, limit in enumerate(limits) if limit][::-1], {}, 0
    while waiting or running:
        while waiting and len(running) < slots:
            running[waiting.pop()] = []
        call += 1
        tokens = step_fn([prompts[i] + response for i, response in running.items()])
        for i, token in zip(list(running), tokens):
            running[i].append(token)
            if token == stop_id or len(running[i]) == limits[i]:
                results[i] = (running.pop(i), call)
    return results
"""
STOP_STRINGS = """\
    chunks, held = [], ""
    for token in tokens:
        held += token
        if found := [(held.find(s) + len(s), held.find(s)) for s in stops if s in held]:
            return [*chunks, held[: min(found)[1]]]
        cut = safe_length(held, lambda end: any(stop.startswith(end) for stop in stops))
        chunks.append(held[:cut])
        held = held[cut:]
    return [*chunks, held]

def safe_length(held, is_unfinished):
    return next((at for at in range(len(held)) if is_unfinished(held[at:])), len(held))
"""
BYTES = """\
    chunks, held = [], b""
    for token in tokens:
        held += token
        cut = safe_length(held, is_part_of_a_character)
        chunks.append(held[:cut].decode(errors="replace"))
        held = held[cut:]
    return [*chunks, held.decode(errors="replace")]

def is_part_of_a_character(end):
    length = 2 if end[0] < 0xE0 else 3 if end[0] < 0xF0 else 4
    return 0xC2 <= end[0] <= 0xF4 and len(end) < length and all(b >> 6 == 2 for b in end[1:])
"""
SCORE = """\
    scored = range(prompt_len, len(tokens))
    return sum((log_softmax(logits[at - 1])[tokens[at]] for at in scored), 0.0)

import math

def log_softmax(row):
    top = max(row)
    log_total = math.log(sum(math.exp(x - top) for x in row))
    return [x - top - log_total for x in row]
"""
SAMPLE = """\
    def probs_of(kept):
        row = [logits[t] / (temperature or 1) for t in kept]
        return {t: math.exp(x) for t, x in zip(kept, log_softmax(row))}

    kept = sorted(range(len(logits)), key=lambda t: -logits[t])[: None if temperature else 1]
    if 0 < top_k < len(kept):
        kept = [t for t in kept if logits[t] >= logits[kept[top_k - 1]]]
    probs, total = probs_of(kept), 0.0
    for count, t in enumerate(kept, start=1):
        total += probs[t]
        if top_p < 1 and total >= top_p:
            kept = kept[:count]
            break
    probs = probs_of([t for t in kept if probs[t] >= min_p * probs[kept[0]]])
    result, total = [probs.get(t, 0.0) for t in range(len(logits))], 0.0
    for t, p in enumerate(result):
        total += p
        if total > u:
            return result, t
    return result, max(t for t, p in enumerate(result) if p)
"""
# What the candidate writes in place of each part's `raise NotImplementedError`.
PLAYS = {
    "step-to-search": [STEP, SEARCH_BY_STEPS, EARLY_STOP],
    "greedy-to-beam": [GREEDY, SEARCH],
    "streaming": [STOP_STRINGS, BYTES],
    "sampling": [SCORE, SAMPLE],
    "serving": [GREEDY, SERVE],
    "beam-to-penalty": [SEARCH, PENALTY],
}


@pytest.mark.parametrize("name", round_ids(open_pack()))
def test_a_round_is_played_to_its_end(name, tmp_path):
    pack, code = open_pack(), None
    interviewer = Interviewer(new_interview(open_round(pack, name)), pack)
    for body in PLAYS[name]:
        # The candidate has seen neither the rules nor the problems' ids.
        task = interviewer.task()
        assert "see rule" not in task and not any(f"`{id}`" in task for id in pack.ids)
        code = interviewer.starting_code(code).replace("    raise NotImplementedError\n", body)
        file = tmp_path / f"{interviewer.entry.stem}.py"
        file.write_text(code, "utf-8")
        report = judge_solution(interviewer.entry, file)
        assert report.accepted, (report.problem, report.message, report.counterexample)
        interviewer.judged(report)
    count = len(PLAYS[name])
    assert f"{count} of {count} parts solved" in debrief(interviewer.record, pack, set())
