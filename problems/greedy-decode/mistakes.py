"""Known mistakes in `greedy-decode`."""

from array import array
from functools import reduce
from typing import Any

from beamjudge.authoring.steps import Change, with_arguments, with_result, with_steps
from beamjudge.problem import LARGE_COST, SMALL_COST, Mistake, Stock

from .loop import Loop, Tokens


def room(args: Any) -> Any:
    """How many tokens fit in the window after the prompt."""
    return args.context_size - len(args.prompt)


def one_counter(restart: bool) -> Change:
    """Counts matched tokens. After a mismatch it may `restart` with the token that broke it."""

    def ends_with(loop: Loop, tokens: Tokens, stop: Tokens) -> bool:
        def advance(count: int, token: int) -> int:
            return count + 1 if stop[count] == token else int(restart and stop[0] == token)

        return reduce(advance, tokens, 0) == len(stop)

    return with_steps(ends_with=ends_with)


def as_text(separator: str) -> Change:
    def text(tokens: Tokens) -> str:
        return separator.join(map(str, tokens))

    return with_steps(ends_with=lambda s, tokens, stop: text(tokens).endswith(text(stop)))


def without_a_begun_stop(loop: Loop) -> Tokens:
    beginnings = [stop[:length] for stop in loop.stops for length in range(1, len(stop))]
    lengths = [len(each) for each in beginnings if loop.ends_with(loop.response, each)]
    return loop.response[: -max(lengths)] if lengths else loop.response


def once_longer_than_every_stop(loop: Loop) -> Tokens:
    return loop.response if all(len(loop.response) > len(stop) for stop in loop.stops) else []


searches_prompt = with_steps(searched=lambda s: s.prompt + s.response)

MISTAKES = [
    Mistake(
        "no-feedback", "basics", "The loop",
        "Your code appears to show the model the prompt alone at every step. Each new token must "
        "become part of the next input, or the model can only give the same answer again.",
        [with_steps(model_input=lambda s: s.prompt)], cost=LARGE_COST,
    ),
    Mistake(
        "assumes-model-remembers", "basics", "The loop",
        "After the first step, your code appears to show the model only new tokens. The model "
        "keeps nothing between calls: what is not in this window does not exist for it.",
        [with_steps(model_input=lambda s: s.response[-1:] or s.prompt),
         with_steps(model_input=lambda s: s.response or s.prompt),
         with_steps(model_input=lambda s: (s.response or s.prompt)[-1:])],
    ),
    Mistake(
        "includes-prompt", "basics", "The loop",
        "Your result appears to begin with the prompt. The response is only the new tokens.",
        [with_result(lambda response, a: a.prompt + response)], cost=SMALL_COST,
    ),
    Mistake(
        "counts-prompt", "basics", "The loop",
        "Your code appears to count the prompt towards max_new_tokens. That limit is on the "
        "response alone.",
        [with_arguments(max_new_tokens=lambda a: a.max_new_tokens - len(a.prompt))],
    ),
    Mistake(
        "wrong-length", "basics", "The loop",
        "Your code appears to take one step more, or one fewer, than max_new_tokens.",
        [with_arguments(max_new_tokens=lambda a: a.max_new_tokens + 1),
         with_arguments(max_new_tokens=lambda a: a.max_new_tokens - 1),
         with_arguments(max_new_tokens=lambda a: a.max_new_tokens or 1)],
    ),
    Stock("mutates-input", "basics", "The loop"),
    Mistake(
        "ignores-window", "window", "The window slides",
        "Your code appears to let the model's input grow past context_size. The response takes up "
        "room too, so the input must be cut at every step.",
        [with_steps(window=lambda s, tokens: tokens),
         with_steps(window=lambda s, tokens: s.prompt[-s.context :] + s.response)],
    ),
    Mistake(
        "keeps-oldest-tokens", "window", "The window slides",
        "Your code appears to cut the input at the wrong end. Once the window is full, the model "
        "never sees its own newest tokens, and repeats itself.",
        [with_steps(window=lambda s, tokens: tokens[: s.context])],
    ),
    Mistake(
        "window-off-by-one", "window", "The window slides",
        "Your window appears to hold one token more, or one fewer, than context_size.",
        [with_arguments(context_size=lambda a: a.context_size + 1),
         with_arguments(context_size=lambda a: a.context_size - 1),
         with_arguments(context_size=lambda a: max(a.context_size - 1, 1))],
    ),
    Mistake(
        "slides-too-soon", "window", "The window slides",
        "Your code appears to drop tokens while the window still has room for them. Look at what "
        "happens with fewer than context_size tokens: a negative index counts from the end.",
        [with_steps(window=lambda s, tokens: tokens[len(tokens) - s.context :]),
         with_arguments(context_size=lambda a: min(len(a.prompt), a.context_size))],
    ),
    Mistake(
        "stops-when-window-fills", "window", "The window slides",
        "Your code appears to give up when the window is full. It should slide: the oldest token "
        "leaves, and the response goes on.",
        [with_arguments(max_new_tokens=lambda a: min(a.max_new_tokens, room(a))),
         with_arguments(max_new_tokens=lambda a: min(a.max_new_tokens, room(a) + 1))],
    ),
    Stock("cache-key-collides", "limits", "What the model can see"),
    Mistake(
        "ties-to-larger", "ties", "Ties",
        "Ties appear to go to the larger token. That happens with >=, with the largest of "
        "(probability, token) pairs, and with the last item of a sort.",
        [with_steps(choose=lambda s, row: max(zip(row, range(len(row))))[1])],
    ),
    Mistake(
        "loses-precision", "ties", "Ties",
        "Your code appears to treat nearly equal probabilities as equal, as with float32, rounding "
        "or an epsilon. A near tie is not a tie. In PyTorch, make the tensor with "
        "dtype=torch.float64.",
        [with_steps(compared=lambda s, row: array("f", row)),
         with_steps(compared=lambda s, row: [round(prob, 6) for prob in row]),
         with_steps(compared=lambda s, row: [min(prob, max(row) - 1e-9) for prob in row])],
        cost=SMALL_COST,
    ),
    Mistake(
        "ignores-stops", "stops", "Stop sequences",
        "Your code appears never to find a stop sequence. Is it comparing like with like? A list "
        "equals neither a tuple nor a single token.",
        [with_arguments(stop_sequences=lambda a: [])],
    ),
    Mistake(
        "checks-one-stop", "stops", "Stop sequences",
        "Your code appears to look for only the first stop sequence in the list, or only the last. "
        "Any of them ends the response.",
        [with_arguments(stop_sequences=lambda a: a.stop_sequences[:1]),
         with_arguments(stop_sequences=lambda a: a.stop_sequences[-1:])],
    ),
    Mistake(
        "keeps-stop", "stops", "Stop sequences",
        "Your code stops at the right step, but appears to leave the stop sequence, or part of it, "
        "in the response. All of its tokens are removed.",
        [with_steps(trimmed=lambda s, length: s.response),
         with_steps(trimmed=lambda s, length: s.response[:-1])],
    ),
    Mistake(
        "stops-on-one-token", "stops", "Stop sequences",
        "Your code appears to look for single tokens. A stop sequence counts only when all its "
        "tokens have come, in order and side by side.",
        [with_arguments(stop_sequences=lambda a: [[t] for stop in a.stop_sequences for t in stop]),
         with_arguments(stop_sequences=lambda a: [stop[:1] for stop in a.stop_sequences]),
         with_steps(ends_with=lambda s, tokens, stop: tokens[-1:] == stop),
         with_steps(ends_with=lambda s, tokens, stop: tokens[-1] == stop[-1])],
    ),
    Mistake(
        "misses-overlap", "overlaps", "False starts",
        "Your code appears to start matching afresh after a mismatch. The real stop sequence may "
        "have begun inside the false start.",
        [one_counter(restart=False), one_counter(restart=True)],
    ),
    Mistake(
        "removes-shorter-stop", "overlaps", "False starts",
        "When several stop sequences end together, your code appears to remove the shortest, or to "
        "go by their order in the list. The longest is removed.",
        [with_steps(longest=lambda s, lengths: lengths[0]),
         with_steps(longest=lambda s, lengths: lengths[-1]),
         with_steps(longest=lambda s, lengths: min(lengths))],
    ),
    Mistake(
        "stop-in-prompt", "boundaries", "Where to look for a stop",
        "Your code appears to let tokens of the prompt count towards a stop sequence. It must lie "
        "wholly in the response.",
        [searches_prompt,
         searches_prompt & with_steps(run=lambda s: [] if s.matches() else s.right.run()),
         with_steps(searched=lambda s: s.window(s.prompt + s.response))],
    ),
    Mistake(
        "stop-within-window", "boundaries", "Where to look for a stop",
        "Your code appears to look for stop sequences only among the tokens that the model can "
        "see. A stop sequence may be longer than the window.",
        [with_steps(searched=lambda s: s.response[-s.context :])],
    ),
    Mistake(
        "misses-last-stop", "boundaries", "Where to look for a stop",
        "Your code appears not to look for a stop sequence after the last step. Is the check at "
        "the top of the loop?",
        [with_steps(matches=lambda s: s.right.matches() if len(s.response) < s.steps else [])],
    ),
    Mistake(
        "misses-early-stop", "boundaries", "Where to look for a stop",
        "Your code appears to miss a stop sequence while the response is still short. One may be "
        "the whole response, which is then empty.",
        [with_steps(ends_with=lambda s, tokens, stop: s.right.ends_with(tokens[1:], stop)),
         with_steps(searched=once_longer_than_every_stop)],
    ),
    Mistake(
        "drops-partial-stop", "boundaries", "Where to look for a stop",
        "When the steps run out, your code appears to drop tokens that only begin a stop sequence. "
        "It never came, so they belong to the response.",
        [with_steps(unstopped=without_a_begun_stop)],
    ),
    Mistake(
        "matches-as-text", "limits", "Stop sequences",
        "Your code appears to compare tokens as text, in which 11, 2 ends with 1, 2. Tokens are "
        "whole numbers.",
        [as_text(","), as_text("")],
    ),
]  # fmt: skip
