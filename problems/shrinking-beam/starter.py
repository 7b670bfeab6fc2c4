from collections.abc import Callable


def shrinking_beam_search(
    input_seq: list[int],
    next_token_fn: Callable[[list[int]], list[float]],
    max_token: int,
    beam_size: int,
    stop_word_id: int,
) -> list[tuple[list[int], float]]:
    """Return the finished and the active sequences as (sequence, score), best first."""
    raise NotImplementedError
