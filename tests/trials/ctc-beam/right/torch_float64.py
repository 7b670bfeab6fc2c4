"""PyTorch, in float64."""

import torch


def ctc_beam_search(probs, beam_size, blank):
    log_probs = torch.tensor(probs, dtype=torch.float64).log()
    never = log_probs.new_tensor(-torch.inf)
    prefixes, p_blank, p_label = [()], log_probs.new_zeros(1), never.view(1)
    for frame in log_probs:
        total = torch.logaddexp(p_blank, p_label)
        # grow[i, v] makes prefix i longer by v. Column `blank` is reused for staying.
        grow = total[:, None] + frame
        grow[:, blank] = never
        for i, prefix in enumerate(prefixes):
            if prefix:
                grow[i, prefix[-1]] = p_blank[i] + frame[prefix[-1]]
                grow[i, blank] = p_label[i] + frame[prefix[-1]]
        for i, prefix in enumerate(prefixes):
            if prefix and prefix[:-1] in prefixes:
                source = prefixes.index(prefix[:-1]), prefix[-1]
                grow[i, blank] = torch.logaddexp(grow[i, blank], grow[source])
                grow[source] = never
        quiet = torch.full_like(grow, -torch.inf)
        quiet[:, blank] = total + frame[blank]
        scores = torch.logaddexp(quiet, grow).flatten()
        best = scores.topk(min(beam_size, int(scores.isfinite().sum()))).indices
        chosen = [divmod(index, len(frame)) for index in best.tolist()]
        prefixes = [prefixes[i] if v == blank else (*prefixes[i], v) for i, v in chosen]
        p_blank, p_label = quiet.flatten()[best], grow.flatten()[best]
    return list(zip(prefixes, torch.logaddexp(p_blank, p_label)))
