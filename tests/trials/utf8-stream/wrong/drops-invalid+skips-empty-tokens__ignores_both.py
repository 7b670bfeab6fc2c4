import codecs


def stream_bytes(tokens):
    decoder = codecs.getincrementaldecoder("utf-8")(errors="ignore")
    for token in tokens:
        if token:
            yield decoder.decode(token)
    yield decoder.decode(b"", final=True)
