def stream_bytes(tokens):
    seen, sent, out = b"", 0, []
    for token in tokens:
        seen += token
        text = seen.decode("utf-8", errors="replace")
        if text.endswith("\ufffd"):
            out.append("")
        else:
            out.append(text[sent:])
            sent = len(text)
    out.append(seen.decode("utf-8", errors="replace")[sent:])
    return out
