def json_mask(text: str, vocab: list[str]) -> list[bool]:
    """Return, for each token of `vocab`, whether it may come after `text`.

    The rules: `beamjudge show json-mask`.
    """
    raise NotImplementedError
