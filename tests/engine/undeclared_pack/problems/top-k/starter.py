def top_k(scores: list[float], k: int) -> list[int]:
    raise NotImplementedError
