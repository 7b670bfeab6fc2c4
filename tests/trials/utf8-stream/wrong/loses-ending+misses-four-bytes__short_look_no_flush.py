def needed(byte):
    if byte & 0xE0 == 0xC0:
        return 2
    if byte & 0xF0 == 0xE0:
        return 3
    if byte & 0xF8 == 0xF0:
        return 4
    return 1


def stream_bytes(tokens):
    out = []
    buf = bytearray()
    for token in tokens:
        buf.extend(token)
        keep = 0
        for back in range(1, min(2, len(buf)) + 1):
            if buf[-back] & 0xC0 != 0x80:
                if back < needed(buf[-back]):
                    keep = back
                break
        end = len(buf) - keep
        out.append(buf[:end].decode("utf-8", "replace"))
        del buf[:end]
    out.append("")
    return out
