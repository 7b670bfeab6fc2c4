def stream_bytes(tokens):
    chunks, rest = [], b""
    for token in tokens:
        rest += token
        text = ""
        while rest:
            try:
                text += rest.decode(errors="surrogatepass")
                rest = b""
            except UnicodeDecodeError as error:
                text += rest[: error.start].decode(errors="surrogatepass")
                if error.reason == "unexpected end of data":
                    rest = rest[error.start :]
                    break
                text += "\ufffd"
                rest = rest[error.end :]
        chunks.append(text)
    chunks.append("\ufffd" if rest else "")
    return chunks
