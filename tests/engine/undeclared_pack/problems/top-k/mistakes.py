from beamjudge.problem import Mistake


def reversed_sort(scores, k):
    return sorted(range(len(scores)), key=scores.__getitem__)[::-1][:k]


MISTAKES = [
    Mistake(
        id="ties-to-larger",
        group="ties",
        section="",
        explanation="Ties appear to go to the larger index. Reversing a sort reverses ties too.",
        variants=[reversed_sort],
    )
]
