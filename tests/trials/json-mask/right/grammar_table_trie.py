RULES = {
    "V": {"[": "A", "{": "O", '"': "S", "-": "N", "0": "", **dict.fromkeys("123456789", "D")},
    "N": {"0": "", **dict.fromkeys("123456789", "D")},
    "M": {",": "VM", "]": ""},
    "P": {",": "KCVP", "}": ""},
    "K": {'"': "S"},
    "C": {":": ""},
    "O": {'"': "SCVP", "}": ""},
    "E": {'"': "S", "\\": "S"},
}


def advance(todo, ch):
    if not todo:
        return None
    top, rest = todo[0], todo[1:]
    if top == "D":
        return todo if ch in "0123456789" else advance(rest, ch)
    if top == "A":
        return rest if ch == "]" else advance("VM" + rest, ch)
    if top == "S":
        return None if ch < " " else {'"': "", "\\": "E"}.get(ch, "S") + rest
    return RULES[top][ch] + rest if ch in RULES[top] else None


def json_mask(text, vocab):
    todo = "V"
    for ch in text:
        todo = advance(todo, ch)
    trie = {}
    for index, token in enumerate(vocab):
        node = trie
        for ch in token:
            node = node.setdefault(ch, {})
        node[None] = index
    mask = [0] * len(vocab)
    work = [(trie, todo)]
    while work:
        node, state = work.pop()
        for ch, child in node.items():
            if ch is None:
                mask[child] = 1
            elif (after := advance(state, ch)) is not None:
                work.append((child, after))
    if "<eos>" in vocab:
        mask[vocab.index("<eos>")] = todo in ("", "D")
    return mask
