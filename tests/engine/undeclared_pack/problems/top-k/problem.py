from beamjudge.problem import Group, Problem

EXAMPLE = ([-2.0, -0.5, -1.0], 2)


def distinct(rng):
    yield EXAMPLE
    for size in [*range(1, 51)] * 2:
        yield [-step / 4 for step in rng.sample(range(200), size)], rng.randint(1, size)


def ties(rng):
    for size in [*range(2, 51)] * 2:
        scores = [-0.5, -0.5, *rng.choices([-0.5, -1.0], k=size - 2)]
        yield rng.sample(scores, size), rng.randint(1, size)


def smaller(scores, k):
    yield scores, k - 1
    for gone in range(len(scores)):
        yield scores[:gone] + scores[gone + 1 :], k


PROBLEM = Problem(
    function="top_k",
    returns=list[int],
    examples=[EXAMPLE],
    groups=[Group("distinct", 0.6, distinct), Group("ties", 0.4, ties)],
    size=lambda scores, k: len(scores),
    allowed=lambda scores, k: 1 <= k <= len(scores) <= 50,
    smaller=smaller,
)
