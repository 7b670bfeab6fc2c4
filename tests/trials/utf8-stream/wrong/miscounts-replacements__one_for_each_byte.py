def stream_bytes(tokens):
    chunks, rest = [], b""
    for token in tokens:
        rest += token
        text = ""
        while rest:
            try:
                text += rest.decode()
                rest = b""
            except UnicodeDecodeError as error:
                text += rest[: error.start].decode()
                if error.reason == "unexpected end of data":
                    rest = rest[error.start :]
                    break
                text += "\ufffd"
                rest = rest[error.start + 1 :]
        chunks.append(text)
    chunks.append("\ufffd" if rest else "")
    return chunks
