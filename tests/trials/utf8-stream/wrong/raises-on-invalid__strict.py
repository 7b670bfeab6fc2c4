import codecs


def stream_bytes(tokens):
    decoder = codecs.getincrementaldecoder("utf-8")(errors="strict")
    for token in tokens:
        yield decoder.decode(token)
    yield decoder.decode(b"", final=True)
