class Short(Exception):
    pass


class Bad(Exception):
    pass


def at(s, i):
    if i >= len(s):
        raise Short
    return s[i]


def string(s, i):
    if at(s, i) != '"':
        raise Bad
    i += 1
    while at(s, i) != '"':
        if ord(s[i]) < 32:
            raise Bad
        if s[i] == "\\":
            i += 1
            if at(s, i) not in '"\\':
                raise Bad
        i += 1
    return i + 1


def value(s, i):
    c = at(s, i)
    if c == '"':
        return string(s, i)
    if c in "[{":
        end = "]" if c == "[" else "}"
        i += 1
        while True:
            if c == "{":
                i = string(s, i)
                if at(s, i) != ":":
                    raise Bad
                i += 1
            i = value(s, i)
            if at(s, i) == end:
                return i + 1
            if s[i] != ",":
                raise Bad
            i += 1
    if c == "-":
        i += 1
    if at(s, i) == "0":
        return i + 1
    if s[i] not in "123456789":
        raise Bad
    while i < len(s) and s[i] in "0123456789":
        i += 1
    return i


def status(s):
    try:
        return "done" if value(s, 0) == len(s) else "bad"
    except Short:
        return "open"
    except Bad:
        return "bad"


def json_mask(text, vocab):
    done = status(text) == "done"
    return [done if t == "<eos>" else status(text + t) != "bad" for t in vocab]
