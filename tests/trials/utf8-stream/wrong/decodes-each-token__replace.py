def stream_bytes(tokens):
    return [token.decode("utf-8", errors="replace") for token in tokens] + [""]
