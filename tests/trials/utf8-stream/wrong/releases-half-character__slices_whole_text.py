import re

TAIL = re.compile(rb"(?:[\xc2-\xdf]|[\xe0-\xef][\x80-\xbf]?|[\xf0-\xf4][\x80-\xbf]{0,2})\Z")


def stream_bytes(tokens):
    seen, sent, chunks = b"", 0, []
    for token in tokens:
        seen += token

        text = seen.decode(errors="replace")
        chunks.append(text[sent:])
        sent = len(text)
    return (*chunks, seen.decode(errors="replace")[sent:])
