"""Remembers the model's answers by the input's length and its last six tokens."""


def balanced(line):
    stack = []
    for c in line:
        if c in "([{":
            stack.append(")]}"["([{".index(c)])
        elif c in ")]}" and (not stack or stack.pop() != c):
            return False
    return not stack


def complete_line(context, vocab, next_token_fn, beam_size=6, max_steps=5, window=384):
    cut, prefix = len(context), ""
    for i in range(len(context) - 1, max(0, len(context) - 21), -1):
        text = "".join(vocab[t] for t in context[i:])
        if any(v.startswith(text) and v != text for v in vocab):
            cut, prefix = i, text
    answers = {}

    def ask(tokens):
        key = len(tokens), *tokens[-6:]
        if key not in answers:
            answers[key] = next_token_fn(tokens)
        return answers[key]

    active, done = [(1.0, [], "")], []
    for _ in range(max_steps):
        pool = []
        for prob, seq, text in active:
            for t, p in enumerate(ask((context[:cut] + seq)[-window:])):
                new = text + vocab[t]
                if p > 0 and (new.startswith(prefix) or prefix.startswith(new)):
                    pool.append((prob * p, seq, t, new))
        pool.sort(key=lambda h: -h[0])
        active = []
        for prob, seq, t, text in pool[:beam_size]:
            (done if "\n" in text[len(prefix) :] else active).append((prob, [*seq, t], text))
    line = "".join(vocab[t] for t in context).split("\n")[-1]
    scores = {}
    for prob, _, text in done + active:
        s, newline, _ = text[len(prefix) :].partition("\n")
        if s:
            weight = prob * (2 if balanced(line + s) else 1)
            if newline or not (s[-1].isalnum() or s[-1] == "_"):
                weight *= 1.5
            scores[s] = scores.get(s, 0) + weight
    return sorted(scores.items(), key=lambda x: -x[1])
