import heapq
from math import log


def beam_step(sequences, scores, probs, beam_size):
    heap = []
    for seq, score, row in zip(sequences, scores, probs):
        for token, p in enumerate(row):
            if p > 0:
                heapq.heappush(heap, (score + log(p), (*seq, token)))
                if len(heap) > beam_size:
                    heapq.heappop(heap)
    return [(seq, score) for score, seq in sorted(heap)]
