"""Turn byte tokens into text as they arrive, holding back only an unfinished character."""


def character_length(first_byte: int) -> int:
    if 0xC2 <= first_byte <= 0xDF:
        return 2
    if 0xE0 <= first_byte <= 0xEF:
        return 3
    if 0xF0 <= first_byte <= 0xF4:
        return 4
    # A one-byte character, or an invalid byte. Neither has anything to wait for.
    return 1


def unfinished_length(data: bytes) -> int:
    """How many bytes at the end belong to a character that is not yet complete."""
    # A character has at most 4 bytes, so an unfinished one has at most 3.
    for count, byte in enumerate(reversed(data[-3:]), start=1):
        is_continuation = 0x80 <= byte <= 0xBF
        if not is_continuation:
            return count if count < character_length(byte) else 0
    return 0


def stream_bytes(tokens: list[bytes]) -> list[str]:
    chunks = []
    held = b""
    for token in tokens:
        data = held + token
        cut = len(data) - unfinished_length(data)
        # No later byte can change the meaning of those before the cut, even if they are invalid.
        chunks.append(data[:cut].decode("utf-8", errors="replace"))
        held = data[cut:]
    return [*chunks, held.decode("utf-8", errors="replace")]
