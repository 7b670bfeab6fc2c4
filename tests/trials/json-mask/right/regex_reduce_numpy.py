import re

import numpy as np

BODY = r'"(?:[^"\\\x00-\x1f]|\\["\\])*'
LEXEME = re.compile(rf'({BODY}(?:"|\\?\Z))|(-?(?:0|[1-9][0-9]*)|-\Z)|([][{{}},:])')
CLOSED = re.compile(r"\[(?:[sv](?:,[sv])*)?\]|\{(?:s:[sv](?:,s:[sv])*)?\}")
OPEN = re.compile(r"(?:\[(?:[sv],)*|\{(?:s:[sv],)*s:)*(?:[sv]?|\{(?:s:[sv],)*s?)")


def shape(text):
    out, at = "", 0
    while at < len(text):
        match = LEXEME.match(text, at)
        if not match:
            return "!"
        out += "s" if match[1] else "v" if match[2] else match[3]
        at = match.end()
    count = 1
    while count:
        out, count = CLOSED.subn("v", out)
    return out


def json_mask(text, vocab):
    done = bool(re.fullmatch(BODY + '"', text)) or (shape(text) == "v" and text != "-")
    return np.array(
        [done if t == "<eos>" else bool(OPEN.fullmatch(shape(text + t))) for t in vocab]
    )
