def stream_bytes(tokens):
    out, buf = [], b""
    for token in tokens:
        buf += token
        try:
            out.append(buf.decode("utf-8"))
            buf = b""
        except UnicodeDecodeError:
            out.append("")
    out.append(buf.decode("utf-8", errors="replace"))
    return out
