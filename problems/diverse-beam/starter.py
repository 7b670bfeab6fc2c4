from collections.abc import Callable


def diverse_beam_search(
    input_seq: list[int],
    next_token_fn: Callable[[list[int]], list[float]],
    max_token: int,
    beam_size: int,
    stop_word_id: int,
    num_groups: int,
    diversity: float,
) -> list[list[tuple[list[int], float]]]:
    """Return, for each group, its best sequences as (sequence, score), best first."""
    raise NotImplementedError
