"""Read one byte at a time and build each code point from its bits, with no library decoder."""

SECOND_BYTES = {0xE0: (0xA0, 0xBF), 0xED: (0x80, 0x9F), 0xF0: (0x90, 0xBF), 0xF4: (0x80, 0x8F)}


def stream_bytes(tokens: list[bytes]) -> list[str]:
    chunks = []
    code = missing = low = high = 0
    for token in tokens:
        text = ""
        for byte in token:
            if missing and low <= byte <= high:
                code, missing, low, high = code << 6 | byte & 0x3F, missing - 1, 0x80, 0xBF
                text += "" if missing else chr(code)
                continue
            if missing:
                text, missing = text + "\ufffd", 0
            if 0xC2 <= byte <= 0xF4:
                missing = 1 + (byte >= 0xE0) + (byte >= 0xF0)
                code = byte & (0x3F >> missing)
                low, high = SECOND_BYTES.get(byte, (0x80, 0xBF))
            else:
                text += chr(byte) if byte < 0x80 else "\ufffd"
        chunks.append(text)
    return [*chunks, "\ufffd" if missing else ""]
