def stream_bytes(tokens):
    out, buf = [], b""
    for token in tokens:
        buf += token
        try:
            out.append(buf.decode("utf-8"))
            buf = b""
        except UnicodeDecodeError as error:
            out.append(buf[: error.start].decode("utf-8"))
            buf = buf[error.start :]
    out.append(buf.decode("utf-8", errors="replace"))
    return out
