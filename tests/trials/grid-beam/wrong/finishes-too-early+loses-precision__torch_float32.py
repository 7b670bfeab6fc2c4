"""Works in float32, and stops with phrases still to place."""

from collections import defaultdict

import torch


def grid_beam_search(log_probs_fn, phrases, max_token, beam_size, stop_word_id):
    goal = tuple(len(phrase) for phrase in phrases)
    beam = [(0.0, (), (0,) * len(phrases))]
    finished = []
    for _ in range(max_token):
        banks = defaultdict(set)
        for score, seq, placed in beam:
            log_probs = torch.tensor(log_probs_fn(seq))
            totals = (score + log_probs).tolist()
            active = [i for i, n in enumerate(placed) if 0 < n < goal[i]]
            options = [] if active else [(token, placed) for token in range(len(totals))]
            for i in active or [i for i, n in enumerate(placed) if n == 0]:
                after = (*placed[:i], placed[i] + 1, *placed[i + 1 :])
                options.append((phrases[i][placed[i]], after))
            for token, after in options:
                if totals[token] == -torch.inf:
                    continue
                hypothesis = (totals[token], (*seq, token), after)
                if token != stop_word_id:
                    banks[sum(after)].add(hypothesis)
                else:
                    finished.append(hypothesis)
        beam = [h for bank in banks.values() for h in sorted(bank, key=rank)[:beam_size]]
    if not finished:
        return [], -torch.inf
    score, seq, _ = min(finished, key=rank)
    return torch.tensor(seq), score


def rank(hypothesis):
    return -hypothesis[0], hypothesis[1:]
