import torch
import torch.nn.functional as F


def cached_decode(project, tokens, mask, steps):
    current, real = torch.as_tensor(tokens), torch.as_tensor(mask).bool()
    cache, outputs, new = None, [], []
    for step in range(steps):
        if step:
            real = F.pad(real, (0, 1), value=True)
        n, total = current.shape[1], real.shape[1]
        positions = (real.cumsum(-1) - 1).masked_fill(~real, 1)[:, -n:]
        q, k, v = map(torch.from_numpy, project(current, positions))
        if cache:
            k, v = torch.cat([cache[0], k], 1), torch.cat([cache[1], v], 1)
        cache = k, v
        allowed = torch.ones(total, total, dtype=torch.bool).tril()[:n] & real[:, None]
        outputs.append(F.scaled_dot_product_attention(q, k, v, attn_mask=allowed))
        current = outputs[-1][:, -1:].argmax(-1)
        new.append(current)
    rows = zip(torch.cat(new, 1), torch.cat(outputs, 1), real)
    return [(ids, out[keep]) for ids, out, keep in rows]
