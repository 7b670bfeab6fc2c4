from collections.abc import Callable


def normalised_beam_search(
    input_seq: list[int],
    next_token_fn: Callable[[list[int]], list[float]],
    max_token: int,
    beam_size: int,
    stop_word_id: int,
    alpha: float,
    early_stopping: bool | str,
) -> list[tuple[list[int], float]]:
    """Return the best finished sequences as (sequence, score), best first."""
    raise NotImplementedError
