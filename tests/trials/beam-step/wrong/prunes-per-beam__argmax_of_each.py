import math


def beam_step(sequences, scores, probs, beam_size):
    beam = []
    for seq, score, row in zip(sequences, scores, probs):
        beam.append((seq + [row.index(max(row))], score + math.log(max(row))))
    return sorted(beam, key=lambda pair: pair[1], reverse=True)[:beam_size]
