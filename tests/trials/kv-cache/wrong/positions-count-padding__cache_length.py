import numpy as np


def cached_decode(project, tokens, mask, steps):
    batch, width = tokens.shape
    padding = width - mask.sum(axis=1)
    q, k, v = project(tokens, np.arange(width) - padding[:, None])
    keys = np.zeros((batch, width + steps, k.shape[2]))
    values = np.zeros((batch, width + steps, v.shape[2]))
    keys[:, :width], values[:, :width] = k, v
    columns = np.arange(width + steps)

    def attend(query, column):
        scores = (keys * query[:, None]).sum(axis=2) * query.shape[1] ** -0.5
        scores[(columns > column) | (columns < padding[:, None])] = -np.inf
        weights = np.exp(scores)
        weights /= weights.sum(axis=1, keepdims=True)
        return (weights[:, :, None] * values).sum(axis=1)

    outputs = [attend(q[:, column], column) for column in range(width)]
    new = []
    for column in range(width, width + steps):
        new.append(outputs[-1].argmax(axis=1))
        query, keys[:, column], values[:, column] = project(new[-1], np.full(batch, column))
        outputs.append(attend(query, column))
    outputs = np.stack(outputs[:-1], axis=1)
    return [([step[b] for step in new], outputs[b, padding[b] :]) for b in range(batch)]
