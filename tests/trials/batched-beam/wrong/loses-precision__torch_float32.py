"""Right, but in PyTorch's default float32."""

import torch


@torch.no_grad()
def batched_beam_search(step_fn, tokens, cache, beam_size, max_steps, stop_id):
    batch = len(tokens)
    last = torch.from_numpy(tokens).repeat_interleave(beam_size)
    past = torch.from_numpy(cache).repeat_interleave(beam_size, dim=0)
    beam_scores = torch.full((batch, beam_size), -torch.inf)
    beam_scores[:, 0] = 0
    output = last.new_empty((batch * beam_size, 0))
    offsets = torch.arange(batch).unsqueeze(1) * beam_size
    for _ in range(max_steps):
        logits, past = map(torch.from_numpy, step_fn(last, past))
        log_probs = torch.log_softmax(logits.float(), dim=-1)
        vocab = log_probs.shape[-1]
        done = (output == stop_id).any(dim=1)
        log_probs[done] = -torch.inf
        log_probs[done, stop_id] = 0
        candidates = (beam_scores.view(-1, 1) + log_probs).view(batch, -1)
        beam_scores, flat = candidates.topk(beam_size, dim=1)
        origin = (flat // vocab + offsets).flatten()
        last = (flat % vocab).flatten()
        past = past.index_select(0, origin)
        output = torch.cat([output[origin], last.unsqueeze(1)], dim=1)
    results = []
    for rows, scores in zip(output.view(batch, beam_size, -1), beam_scores):
        lengths = ((rows == stop_id).cumsum(dim=1) == 0).sum(dim=1) + 1
        results.append([(r[:n], s) for r, n, s in zip(rows, lengths, scores) if s.isfinite()])
    return results
