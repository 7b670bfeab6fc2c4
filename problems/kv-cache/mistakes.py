"""Known mistakes in `kv-cache`: each is a change to a step of `Decoder`."""

import math

from beamjudge.compare import agree
from beamjudge.problem import (
    OTHER_MISTAKES,
    SMALL_COST,
    Attempt,
    Change,
    Mistake,
    Stock,
    with_arguments,
    with_steps,
)

from .decoder import Decoder, Rows, Vector
from .work import most_calls, most_tokens, tokens_passed

POSITIONS, PADDING = "A position is not a column", "The padding stays in the cache"
CAUSAL, WORK = "Which keys may a token see?", "Counting the work"


def reads_everything(decoder: Decoder, start: int) -> list[Rows]:
    return [[row[start:] for row in each] for each in decoder.right.read(0)]


def reads_each_row(decoder: Decoder, start: int) -> list[Rows]:
    rows = [decoder.projected([row], slice(start, None)) for row in decoder.rows]
    return [[row for (row,) in each] for each in zip(*rows)]


def reads_each_column(decoder: Decoder, start: int) -> list[Rows]:
    new = range(start, len(decoder.tokens[0]))
    columns = [decoder.projected(decoder.rows, slice(at, at + 1)) for at in new]
    return [[[item for (item,) in row] for row in zip(*each)] for each in zip(*columns)]


def padding_scores_zero(decoder: Decoder, row: int, scores: dict[int, float]) -> dict[int, float]:
    return Decoder.softmax(decoder, row, dict.fromkeys(range(decoder.padding[row]), 0.0) | scores)


def hidden_scores_zero(decoder: Decoder, row: int, scores: dict[int, float]) -> dict[int, float]:
    return Decoder.softmax(decoder, row, dict.fromkeys(range(len(decoder.keys[row])), 0.0) | scores)


def as_if_padded_on_the_right(decoder: Decoder, row: int) -> Vector:
    outputs: list[Vector] = decoder.outputs[row]
    return outputs[-1 - decoder.padding[row] * (len(outputs) == decoder.width)]


def with_any_padding_position(*changes: Change) -> list[Change]:
    usual = [lambda d, back: 0, lambda d, back: 1, lambda d, back: back]
    return [*changes, *(c & with_steps(padding_position=each) for c in changes for each in usual)]


def adding_to_total(epsilon: float) -> Change:
    def softmax(decoder: Decoder, row: int, scores: dict[int, float]) -> dict[int, float]:
        top = max(scores.values(), default=0)
        powers = {column: math.exp(score - top) for column, score in scores.items()}
        total = sum(powers.values()) + epsilon
        return {column: power / total for column, power in powers.items()}

    return with_steps(softmax=softmax)


def passes_too_many_tokens(attempt: Attempt) -> bool:
    is_over = tokens_passed(attempt.calls) > most_tokens(attempt.args)
    return is_over and agree(attempt.got, attempt.expected)


def only_calls_too_often(attempt: Attempt) -> bool:
    is_over = len(attempt.calls) > most_calls(attempt.args)
    return is_over and not passes_too_many_tokens(attempt) and agree(attempt.got, attempt.expected)


PROMPT_BY_COLUMN = with_steps(prompt_position=lambda d, row, column: column)
NEW_BY_COLUMN = with_steps(new_position=lambda d, row, column: column)
PROMPT_FROM_1 = with_steps(prompt_position=lambda d, row, column: column - d.padding[row] + 1)
NEW_FROM_1 = with_steps(new_position=lambda d, row, column: column - d.padding[row] + 1)

MISTAKES = [
    Mistake(
        "positions-count-padding", "padding", POSITIONS,
        "Your code appears to use a token's column, or the length of the cache, as its position. "
        "Both include the padding. A position counts only the real tokens before it in its row.",
        [PROMPT_BY_COLUMN & NEW_BY_COLUMN, NEW_BY_COLUMN, PROMPT_BY_COLUMN],
    ),
    Mistake(
        "position-does-not-advance", "cache", OTHER_MISTAKES,
        "Your code appears to give a new token a position that does not follow the one before. "
        "The new tokens continue the count of the prompt, and each adds 1.",
        [
            with_steps(new_position=lambda d, row, column: 0),
            with_steps(new_position=lambda d, row, column: column - d.width),
            with_steps(new_position=lambda d, row, column: d.width - d.padding[row]),
            with_steps(new_position=lambda d, row, column: d.width - d.padding[row] - 1),
        ],
    ),
    Mistake(
        "position-off-by-one", "cache", OTHER_MISTAKES,
        "Your positions appear to be wrong by 1. The first real token has position 0. After a "
        "prompt of 3 real tokens, the first new token has position 3.",
        [
            PROMPT_FROM_1 & NEW_FROM_1, NEW_FROM_1, PROMPT_FROM_1,
            with_steps(new_position=lambda d, row, column: column - d.padding[row] - 1),
        ],
    ),
    Mistake(
        "unmasks-padding-later", "padding", PADDING,
        "Your code appears to hide the padding from the prompt, but not from the new tokens. The "
        "keys of the padding are still in the cache, so every step needs the mask.",
        with_any_padding_position(
            with_steps(first_visible=lambda d, row, column: d.padding[row] * (column < d.width)),
        ),
    ),
    Mistake(
        "sees-padding", "padding", OTHER_MISTAKES,
        "Your code appears to let real tokens see the padding. Padding must get a weight of 0.",
        with_any_padding_position(
            with_steps(first_visible=lambda d, row, column: 0),
            with_steps(first_visible=lambda d, row, column: d.padding[row] * (column >= d.width)),
        ),
    ),
    Mistake(
        "masks-with-zero", "padding", PADDING,
        "Your code appears to hide a token by setting its score to 0. But exp(0) is 1, so the "
        "token still gets some weight. Its score must be far below all the others.",
        with_any_padding_position(
            with_steps(softmax=padding_scores_zero), with_steps(softmax=hidden_scores_zero),
        ),
    ),
    Mistake(
        "sees-later-tokens", "prompt", CAUSAL,
        "Your code appears to let a token of the prompt see the tokens after it. It may see only "
        "itself and earlier tokens, even when you project the whole prompt at once.",
        [with_steps(in_prompt=lambda d, column: range(d.width))],
    ),
    Mistake(
        "causal-mask-misaligned", "cache", CAUSAL,
        "Your code appears to let a new token see only the first column. A triangle mask does "
        "that when there is one query and many keys, and so does PyTorch's `is_causal=True`. The "
        "new token is the last one, so no key comes after it.",
        [with_steps(cached=lambda d, column: [0])],
    ),
    Mistake(
        "does-not-see-itself", "cache", OTHER_MISTAKES,
        "Your code appears to hide a new token's own key and value from it. Add them to the "
        "cache, and mark them as real in the mask, before you compute its output.",
        [with_steps(cached=lambda d, column: range(column))],
    ),
    Mistake(
        "cache-does-not-grow", "cache", OTHER_MISTAKES,
        "Your code appears to lose some earlier keys and values, or to hide them. A new token "
        "sees the whole prompt and all the new tokens so far.",
        [
            with_steps(cached=lambda d, column: [*range(d.width), column]),
            with_steps(cached=lambda d, column: range(d.width)),
            with_steps(cached=lambda d, column: [column]),
        ],
    ),
    Mistake(
        "recomputes", "work", WORK,
        "Your code appears to pass the same tokens to `project` again. Their keys and values "
        "cannot change. Keep them, and pass only the newest token of each row.",
        [with_steps(read=reads_everything)], passes_too_many_tokens, cost=0.4,
    ),
    Mistake(
        "too-many-calls", "work", WORK,
        "Your code appears to call `project` for one row, or one column of the prompt, at a time. "
        "One call can take all the prompts, and one call can take the newest token of every row.",
        [with_steps(read=reads_each_row), with_steps(read=reads_each_column)],
        only_calls_too_often,
    ),
    Mistake(
        "wrong-scale", "prompt", OTHER_MISTAKES,
        "Your code appears not to divide the scores by the square root of d. That is the length "
        "of a query, which may differ from the length of a value.",
        [
            with_steps(scale=lambda d, size: 1),
            with_steps(scale=lambda d, size: size),
            with_steps(scale=lambda d, size: 1 / math.sqrt(size)),
            with_steps(scale=lambda d, size: math.sqrt(len(d.values[0][0]))),
        ],
        cost=SMALL_COST,
    ),
    Mistake(
        "reads-wrong-column", "padding", OTHER_MISTAKES,
        "Your code appears to choose the next token from the wrong output. The padding is on the "
        "left, so the last real token of every row is in the last column.",
        [with_steps(deciding_output=as_if_padded_on_the_right)],
        # What the padding outputs is up to the solution, so no variant can predict it.
        lambda attempt: attempt.args.steps == 1 and not attempt.args.mask.all()
        and agree([row[1] for row in attempt.got or ()], [row[1] for row in attempt.expected]),
    ),
    Stock(
        "wrong-number-of-steps", "cache", OTHER_MISTAKES, off_by_one="steps",
        explanation="Your code appears to make one token too many, or one too few. The prompt's "
        "last output already gives the first new token.",
    ),
    Mistake(
        "returns-padding", "padding", OTHER_MISTAKES,
        "Your result appears to include outputs for the padding. Leave those out, so that a row "
        "with a shorter prompt has fewer outputs.",
        [with_steps(returned_outputs=lambda d, row: d.outputs[row])],
        lambda attempt: not attempt.args.mask.all() and agree(
            [[new, outputs[flags.count(0) :]]
             for (new, outputs), flags in zip(attempt.got or (), attempt.args.mask.tolist())],
            attempt.expected,
        ),
        cost=SMALL_COST,
    ),
    Mistake(
        "returns-extra-output", "prompt", OTHER_MISTAKES,
        "Your result appears to include the output of the last new token. That output would only "
        "choose a further token, so leave it out.",
        [
            with_arguments(steps=lambda args: args.steps + 1)
            & with_steps(returned_tokens=lambda d, row: d.tokens[row][d.width : -1]),
        ],
        cost=SMALL_COST,
    ),
    Mistake(
        "drops-prompt-outputs", "prompt", OTHER_MISTAKES,
        "Your result appears to have only the outputs that chose a token. It needs the output of "
        "every real token of the prompt too.",
        [with_steps(returned_outputs=lambda d, row: d.outputs[row][d.width - 1 :])],
        cost=SMALL_COST,
    ),
    Mistake(
        "returns-prompt", "prompt", OTHER_MISTAKES,
        "Your result appears to include the prompt's tokens. Return only the new tokens.",
        [
            with_steps(returned_tokens=lambda d, row: d.tokens[row]),
            with_steps(returned_tokens=lambda d, row: d.tokens[row][d.padding[row] :]),
        ],
        cost=SMALL_COST,
    ),
    Stock(
        "loses-precision", "prompt", OTHER_MISTAKES, [*map(adding_to_total, (1e-8, 1e-9))],
        explanation="Your outputs are close, but not right to 12 digits. Use float64, and do not "
        "round. Add no small number to the sum of the weights. Give hidden tokens a very low "
        "score, such as -1e9.",
    ),
]  # fmt: skip
