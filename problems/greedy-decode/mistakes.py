"""Known mistakes in `greedy-decode`."""

from array import array
from functools import reduce
from typing import Any

from beamjudge.authoring.steps import Change, with_arguments, with_result, with_steps
from beamjudge.problem import LARGE_COST, OTHER_MISTAKES, SMALL_COST, Mistake, Stock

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
        "no-feedback", "basics", "The model remembers nothing",
        "Your code appears to show the model the prompt alone at every step. Each new token must "
        "become part of the next input, or the model can only give the same answer again.",
        [with_steps(model_input=lambda s: s.prompt)], cost=LARGE_COST,
    ),
    Mistake(
        "assumes-model-remembers", "basics", "The model remembers nothing",
        "After the first step, your code appears to show the model only new tokens. The model "
        "remembers nothing between calls. It knows only the tokens that you pass in this call.",
        [with_steps(model_input=lambda s: s.response[-1:] or s.prompt),
         with_steps(model_input=lambda s: s.response or s.prompt),
         with_steps(model_input=lambda s: (s.response or s.prompt)[-1:])],
    ),
    Mistake(
        "includes-prompt", "basics", OTHER_MISTAKES,
        "Your result appears to begin with the prompt. Return only the new tokens.",
        [with_result(lambda response, a: a.prompt + response)], cost=SMALL_COST,
    ),
    Mistake(
        "counts-prompt", "basics", OTHER_MISTAKES,
        "Your code appears to count the prompt's tokens as part of max_new_tokens. Count only the "
        "new tokens.",
        [with_arguments(max_new_tokens=lambda a: a.max_new_tokens - len(a.prompt))],
    ),
    Stock(
        "wrong-length", "basics", OTHER_MISTAKES,
        [with_arguments(max_new_tokens=lambda a: a.max_new_tokens or 1)],
        off_by_one="max_new_tokens",
    ),
    Stock("mutates-input", "basics", OTHER_MISTAKES),
    Mistake(
        "ignores-window", "window", OTHER_MISTAKES,
        "Your code appears to let the model's input grow longer than context_size. The response "
        "counts as part of the input, so shorten the input at every step.",
        [with_steps(window=lambda s, tokens: tokens),
         with_steps(window=lambda s, tokens: s.prompt[-s.context :] + s.response)],
    ),
    Mistake(
        "keeps-oldest-tokens", "window", "Taking the window",
        "Your code appears to keep the oldest tokens and drop the newest. Once the window is full, "
        "the model gets the same input at every step, and repeats itself.",
        [with_steps(window=lambda s, tokens: tokens[: s.context])],
    ),
    Stock(
        "window-off-by-one", "window", OTHER_MISTAKES,
        [with_arguments(context_size=lambda a: a.context_size - 1)], off_by_one="context_size",
        explanation="Your window appears to hold one token more, or one fewer, than context_size.",
    ),
    Mistake(
        "slides-too-soon", "window", "Taking the window",
        "Your code appears to drop tokens while the window still has room for them. Look at what "
        "happens with fewer than context_size tokens: a negative index counts from the end.",
        [with_steps(window=lambda s, tokens: tokens[len(tokens) - s.context :]),
         with_arguments(context_size=lambda a: min(len(a.prompt), a.context_size))],
    ),
    Mistake(
        "stops-when-window-fills", "window", OTHER_MISTAKES,
        "Your code appears to stop when the window is full. It should drop the oldest token from "
        "the window, and continue.",
        [with_arguments(max_new_tokens=lambda a: min(a.max_new_tokens, room(a))),
         with_arguments(max_new_tokens=lambda a: min(a.max_new_tokens, room(a) + 1))],
    ),
    Stock("cache-key-collides", "limits", OTHER_MISTAKES),
    Mistake(
        "ties-to-larger", "ties", OTHER_MISTAKES,
        "Ties appear to go to the larger token. That happens if you compare with >=, take the "
        "largest (probability, token) pair, or take the last item of a sorted list.",
        [with_steps(choose=lambda s, row: max(zip(row, range(len(row))))[1])],
    ),
    Mistake(
        "loses-precision", "ties", OTHER_MISTAKES,
        "Your code appears to treat nearly equal probabilities as equal. That happens with "
        "float32, with rounding, or when a comparison allows a small difference. In PyTorch, make "
        "the tensor with dtype=torch.float64.",
        [with_steps(compared=lambda s, row: array("f", row)),
         with_steps(compared=lambda s, row: [round(prob, 6) for prob in row]),
         with_steps(compared=lambda s, row: [min(prob, max(row) - 1e-9) for prob in row])],
        cost=SMALL_COST,
    ),
    Mistake(
        "ignores-stops", "stops", OTHER_MISTAKES,
        "Your code appears never to find a stop sequence. Check the types that you compare: a list "
        "is never equal to a tuple, or to a single token.",
        [with_arguments(stop_sequences=lambda a: [])],
    ),
    Mistake(
        "checks-one-stop", "stops", OTHER_MISTAKES,
        "Your code appears to look for only the first stop sequence in the list, or only the last. "
        "Look for all of them.",
        [with_arguments(stop_sequences=lambda a: a.stop_sequences[:1]),
         with_arguments(stop_sequences=lambda a: a.stop_sequences[-1:])],
    ),
    Mistake(
        "keeps-stop", "stops", OTHER_MISTAKES,
        "Your code stops at the right step, but appears to leave the stop sequence, or part of it, "
        "in the response. Remove all of its tokens.",
        [with_steps(trimmed=lambda s, length: s.response),
         with_steps(trimmed=lambda s, length: s.response[:-1])],
    ),
    Mistake(
        "stops-on-one-token", "stops", OTHER_MISTAKES,
        "Your code appears to look for single tokens. A stop sequence counts only when all its "
        "tokens appear, in order, with nothing between them.",
        [with_arguments(stop_sequences=lambda a: [[t] for stop in a.stop_sequences for t in stop]),
         with_arguments(stop_sequences=lambda a: [stop[:1] for stop in a.stop_sequences]),
         with_steps(ends_with=lambda s, tokens, stop: tokens[-1:] == stop),
         with_steps(ends_with=lambda s, tokens, stop: tokens[-1] == stop[-1])],
    ),
    Mistake(
        "misses-overlap", "overlaps", "A match that begins inside another",
        "After a token that does not match, your code appears to forget the tokens that matched "
        "before it. The real stop sequence may have begun at that token, or among the ones before "
        "it.",
        [one_counter(restart=False), one_counter(restart=True)],
    ),
    Mistake(
        "removes-shorter-stop", "overlaps", OTHER_MISTAKES,
        "When several stop sequences end at the same step, your code appears to remove the "
        "shortest, or to choose by their order in the list. Remove the longest.",
        [with_steps(longest=lambda s, lengths: lengths[0]),
         with_steps(longest=lambda s, lengths: lengths[-1]),
         with_steps(longest=lambda s, lengths: min(lengths))],
    ),
    Mistake(
        "stop-in-prompt", "boundaries", "Where to look for a stop",
        "Your code appears to count tokens of the prompt as part of a stop sequence. A stop "
        "sequence must be entirely inside the response.",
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
        "misses-early-stop", "boundaries", OTHER_MISTAKES,
        "Your code appears to miss a stop sequence while the response is still short. A stop "
        "sequence may be the whole response, and the result is then empty.",
        [with_steps(ends_with=lambda s, tokens, stop: s.right.ends_with(tokens[1:], stop)),
         with_steps(searched=once_longer_than_every_stop)],
    ),
    Mistake(
        "drops-partial-stop", "boundaries", OTHER_MISTAKES,
        "When the steps run out, your code appears to remove tokens that are only the beginning of "
        "a stop sequence. The stop sequence is not complete, so those tokens stay in the response.",
        [with_steps(unstopped=without_a_begun_stop)],
    ),
    Mistake(
        "matches-as-text", "limits", OTHER_MISTAKES,
        "Your code appears to join the tokens into a string before it compares them. The string "
        "'11,2' ends with '1,2', but 11 and 1 are different tokens. Compare them as numbers.",
        [as_text(","), as_text("")],
    ),
]  # fmt: skip
