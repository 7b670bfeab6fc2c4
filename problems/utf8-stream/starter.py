def stream_bytes(tokens: list[bytes]) -> list[str]:
    """Return the text released after each token, and then the text released at the end.

    The rules: `beamjudge show utf8-stream`.
    """
    raise NotImplementedError
