"""The references for `nucleus-sampling` and `no-repeat` against transformers' logits processors."""

from random import Random

import torch
import transformers

from beamjudge.compare import difference
from beamjudge.judging.suite import Suite
from beamjudge.pack import open_pack

PACK = open_pack()


def their_probs(logits, temperature, top_k, top_p, min_p):
    steps = transformers.LogitsProcessorList([transformers.TemperatureLogitsWarper(temperature)])
    if top_k:
        steps.append(transformers.TopKLogitsWarper(top_k))
    steps += [transformers.TopPLogitsWarper(top_p), transformers.MinPLogitsWarper(min_p)]
    scores = steps(torch.tensor([[0]]), torch.tensor([logits], dtype=torch.float64))
    return scores.softmax(-1)[0].tolist()


def their_rows(logits, sequences, n, penalty):
    steps = transformers.LogitsProcessorList()
    steps.append(transformers.RepetitionPenaltyLogitsProcessor(penalty))
    if n:
        steps.append(transformers.NoRepeatNGramLogitsProcessor(n))
    ids = torch.tensor(sequences, dtype=torch.long)
    return steps(ids, torch.tensor(logits, dtype=torch.float64)).tolist()


def test_sampling_agrees_on_the_hidden_cases():
    # transformers has no temperature 0.
    cases = [case for case in Suite(PACK["nucleus-sampling"]).cases if case.args[1]]
    assert len(cases) > 200
    for case in cases:
        logits, _, _, top_p, _, _ = case.args
        theirs, ours = their_probs(*case.args[:5]), case.expected[0]
        if top_p < 1 and len(set(logits)) < len(logits):
            # Its top-p leaves the choice among equal logits to the sort.
            theirs, ours = sorted(theirs), sorted(ours)
        assert difference(theirs, ours) is None, case.args


def test_sampling_agrees_on_random_rows():
    rng = Random(0)
    for _ in range(500):
        logits = [rng.gauss(0, 3) for _ in range(rng.randint(1, 200))]
        heat, k, p, floor = rng.uniform(0.3, 3), rng.randint(0, 60), rng.random(), rng.random() ** 4
        ours, _ = PACK["nucleus-sampling"].reference(logits, heat, k, p, floor, 0.5)
        assert difference(their_probs(logits, heat, k, p, floor), ours) is None


def test_repeats_agree_on_the_hidden_cases():
    for case in Suite(PACK["no-repeat"]).cases:
        assert difference(their_rows(*case.args), case.expected) is None, case.args


def test_repeats_agree_on_random_batches():
    rng = Random(0)
    for _ in range(500):
        count, V, length = rng.randint(1, 4), rng.randint(1, 5), rng.randint(0, 20)
        logits = [[rng.gauss(0, 3) for _ in range(V)] for _ in range(count)]
        sequences = [rng.choices(range(V), k=length) for _ in range(count)]
        args = logits, sequences, rng.randint(0, 5), rng.uniform(0.5, 3)
        assert difference(their_rows(*args), PACK["no-repeat"].reference(*args)) is None
