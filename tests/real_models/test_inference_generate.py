"""`kv-cache` and `continuous-batching` against `generate`, on a tiny random GPT-2 in float64."""

import numpy as np
import pytest
import torch
import transformers

from beamjudge.lesson import reference

V = 8
PROMPTS = [[3, 0, 5, 1, 7], [2], [0, 6, 6], [4, 1], [7, 7, 0, 2], [5]]


def tiny_model(seed, layers):
    torch.manual_seed(seed)
    sizes = {"vocab_size": V, "n_embd": V, "n_head": 1, "n_layer": layers, "n_positions": 32}
    config = transformers.GPT2Config(
        **sizes, initializer_range=0.5, bos_token_id=None, eos_token_id=None, pad_token_id=0
    )
    return transformers.GPT2LMHeadModel(config).double().eval().requires_grad_(False)


def left_padded(sequences):
    width = max(map(len, sequences))
    tokens = torch.tensor([[0] * (width - len(each)) + each for each in sequences])
    return tokens, torch.tensor([[0] * (width - len(each)) + [1] * len(each) for each in sequences])


@pytest.mark.parametrize("seed", range(3))
def test_kv_cache_gives_the_attention_outputs_that_generate_computes(seed):
    model, steps, seen = tiny_model(seed, layers=1), 6, []
    body, block = model.transformer, model.transformer.h[0]
    block.attn.c_proj.register_forward_pre_hook(lambda module, args: seen.append(args[0]))
    tokens, mask = left_padded(PROMPTS)
    # The positions, the mask and the cache are the library's own. Only the choice is ours.
    generated = model.generate(
        tokens,
        attention_mask=mask,
        max_new_tokens=steps,
        do_sample=False,
        logits_processor=[lambda ids, scores: seen[-1][:, -1]],
    )

    def project(tokens, positions):
        embedded = body.wte(torch.tensor(tokens)) + body.wpe(torch.tensor(positions).clamp(min=0))
        return [each.numpy() for each in block.attn.c_attn(block.ln_1(embedded)).split(V, dim=-1)]

    results = reference("kv-cache")(project, tokens.numpy(), mask.numpy(), steps)

    assert [new for new, _ in results] == generated[:, -steps:].tolist()
    for (_, outputs), prompt, theirs in zip(results, PROMPTS, torch.cat(seen, dim=1), strict=True):
        np.testing.assert_allclose(outputs, theirs[-(len(prompt) + steps - 1) :], atol=1e-13)


@pytest.mark.parametrize("slots", [1, 3])
def test_continuous_batching_gives_what_generate_gives_each_request_alone(slots):
    model, limits = tiny_model(0, layers=2), [6, 3, 8, 1, 5, 7]

    def step_fn(batch):
        tokens, mask = left_padded(batch)
        positions = (mask.cumsum(dim=1) - 1).clamp(min=0)
        logits = model(tokens, attention_mask=mask, position_ids=positions).logits
        return logits[:, -1].argmax(dim=1).tolist()

    def alone(prompt, limit):
        tokens, mask = left_padded([prompt])
        options = {"max_new_tokens": limit, "eos_token_id": stop_id, "do_sample": False}
        return model.generate(tokens, attention_mask=mask, **options)[0, len(prompt) :].tolist()

    [stop_id] = step_fn(PROMPTS[:1])
    results = reference("continuous-batching")(step_fn, PROMPTS, limits, slots, stop_id)

    assert [new for new, _ in results] == list(map(alone, PROMPTS, limits))
    assert {new[-1] == stop_id for new, _ in results} == {True, False}
