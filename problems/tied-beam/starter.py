def beam_search(
    start: list[float], trans: list[list[float]], T: int, B: int
) -> tuple[list[int], float]:
    """Return the sequence of T tokens that a beam of width B ends with, and its score.

    start[v] and trans[a][b] are log-probabilities. Higher scores rank first. Among equal scores,
    the smaller sequence ranks first. The rules: `beamjudge show tied-beam`.
    """
    raise NotImplementedError
