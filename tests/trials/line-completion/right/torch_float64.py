"""PyTorch: masked log-probabilities, and one topk over the flattened pool."""

import torch


def balanced(line):
    brackets = "".join(c for c in line if c in "()[]{}")
    for _ in range(len(brackets)):
        brackets = brackets.replace("()", "").replace("[]", "").replace("{}", "")
    return not brackets


def complete_line(context, vocab, next_token_fn, beam_size=6, max_steps=5, window=384):
    def decode(ids):
        return "".join(vocab[i] for i in ids)

    file = decode(context)
    ids = context
    for n in range(1, min(len(context), 21)):
        tail = decode(context[-n:])
        if any(v.startswith(tail) and v != tail for v in vocab):
            ids = context[:-n]

    beams, done = [(ids, 0.0)], []
    for _ in range(max_steps):
        if not beams:
            break
        rows = [next_token_fn(seq[-window:]) for seq, _ in beams]
        scores = torch.tensor(rows, dtype=torch.float64).log()
        for i, (seq, score) in enumerate(beams):
            scores[i] += score
            if rest := file[len(decode(seq)) :]:
                mask = torch.tensor([v.startswith(rest) or rest.startswith(v) for v in vocab])
                scores[i, ~mask] = -torch.inf
        top = scores.flatten().topk(min(beam_size, scores.numel()))
        parents, beams = beams, []
        for score, index in zip(top.values, top.indices.tolist()):
            if score.isfinite():
                seq = parents[index // len(vocab)][0] + [index % len(vocab)]
                (done if "\n" in decode(seq)[len(file) :] else beams).append((seq, score))

    totals = {}
    for seq, score in done + beams:
        text, newline, _ = decode(seq)[len(file) :].partition("\n")
        if text:
            weight = score.exp()
            if balanced(file.split("\n")[-1] + text):
                weight = weight * 2
            if newline or not (text[-1].isalnum() or text[-1] == "_"):
                weight = weight * 1.5
            totals[text] = totals.get(text, 0) + weight
    return sorted(totals.items(), key=lambda item: item[1], reverse=True)
