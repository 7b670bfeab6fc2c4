def beam_step(
    sequences: list[list[int]], scores: list[float], probs: list[list[float]], beam_size: int
) -> list[tuple[list[int], float]]:
    """Return the best `beam_size` longer sequences as (sequence, score) pairs, best first.

    The rules: `beamjudge show beam-step`.
    """
    raise NotImplementedError
