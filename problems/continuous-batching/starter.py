from collections.abc import Callable


def serve(
    step_fn: Callable[[list[list[int]]], list[int]],
    prompts: list[list[int]],
    limits: list[int],
    slots: int,
    stop_id: int,
) -> list[tuple[list[int], int]]:
    """Return (new_tokens, number of the call that finished it) for each request.

    The rules: `beamjudge show continuous-batching`.
    """
    raise NotImplementedError
