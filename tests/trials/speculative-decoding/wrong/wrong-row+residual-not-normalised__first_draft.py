"""Draws from the raw residual, and takes the bonus token from the row before."""


def draw(dist, u):
    running = 0.0
    last = 0
    for token, prob in enumerate(dist):
        running += prob
        if prob > 0:
            last = token
        if running > u:
            return token
    return last


def verify_draft(draft, draft_probs, target_probs, greedy, accept_u, final_u):
    out = []
    for i, x in enumerate(draft):
        p = target_probs[i]
        q = draft_probs[i]
        if greedy:
            q = [0.0] * len(p)
            q[x] = 1.0
        if accept_u[i] < p[x] / q[x]:
            out.append(x)
        else:
            residual = [max(0.0, p[v] - q[v]) for v in range(len(p))]
            out.append(draw(residual, final_u))
            return out
    out.append(draw(target_probs[len(draft) - 1], final_u))
    return out
