from collections.abc import Callable


def complete_line(
    context: list[int],
    vocab: list[str],
    next_token_fn: Callable[[list[int]], list[float]],
    beam_size: int = 6,
    max_steps: int = 5,
    window: int = 384,
) -> list[tuple[str, float]]:
    """Return each distinct suggestion for the rest of the line with its score, best first.

    context is the file up to the cursor, as tokens, and vocab[t] is the text of token t.
    """
    raise NotImplementedError
