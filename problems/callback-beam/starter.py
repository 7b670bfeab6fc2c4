from collections.abc import Callable


def beam_search(
    input_seq: list[int],
    next_token_fn: Callable[[list[int]], list[float]],
    max_token: int,
    beam_size: int,
    stop_word_id: int,
) -> list[list[int]]:
    """Return every finished sequence, best first. If none finished, return the active ones.

    next_token_fn(seq) gives the probability of each token after the whole sequence.
    The rules: `beamjudge show callback-beam`.
    """
    raise NotImplementedError
