"""Known mistakes in `line-completion`."""

import heapq
import math
from collections.abc import Callable
from itertools import accumulate, takewhile
from operator import add
from typing import Any

from beamjudge.authoring.steps import Change, with_arguments, with_result, with_steps
from beamjudge.compare import agree
from beamjudge.problem import LARGE_COST, SMALL_COST, Attempt, Mistake, Stock

from .._shared.distributions import softmax
from .._shared.search_mistakes import (
    off_by_one,
    probabilities_as_logits,
    wrong_width,
)
from .search import Completion, Hypothesis, Scores


def qualifying(search: Completion) -> list[int]:
    return [count for count, text in search.runs() if search.can_grow(text)]


def while_it_grows(search: Completion) -> int:
    return len([*takewhile(lambda run: search.can_grow(run[1]), search.runs())])


def with_first_token(search: Completion) -> Any:
    whole = search.can_grow(search.spelled(search.context))
    return len(search.context) if whole else search.right.taken_back()


def among_the_likeliest(search: Completion, parent: Hypothesis, probs: list[float]) -> Any:
    fitting = search.right.allowed_tokens(parent, probs)
    best = heapq.nlargest(search.width, range(len(probs)), key=probs.__getitem__)
    return [token for token in best if token in fitting]


def agreeing(search: Completion, ranked: list[Hypothesis]) -> list[Hypothesis]:
    return [h for h in ranked[: search.width] if search.fits(h.text, search.typed)]


def renormalised(search: Completion, parent: Hypothesis, probs: list[float]) -> Any:
    fitting = search.right.allowed_tokens(parent, probs)
    if len(fitting) < len(probs) and (total := sum(probs[token] for token in fitting)):
        probs[:] = [prob / total for prob in probs]
    return fitting


def merging_in_beam(combine: Callable[[float, float], float]) -> Change:
    def rivals(search: Completion, ranked: list[Hypothesis]) -> list[Hypothesis]:
        by_text: dict[str, Hypothesis] = {}
        for h in ranked:
            first = by_text.setdefault(h.text, h._replace(prob=0.0))
            by_text[h.text] = first._replace(prob=combine(first.prob, h.prob))
        return sorted(by_text.values(), reverse=True)

    return with_steps(rivals=rivals)


def endings_skip_the_cut(search: Completion, ranked: list[Hypothesis]) -> list[Hypothesis]:
    going = [h for h in ranked if not search.ends_line(h)]
    return [h for h in ranked if search.ends_line(h)] + going[: search.width]


def finished_compete_again(search: Completion, ranked: list[Hypothesis]) -> list[Hypothesis]:
    earlier, search.finished = search.finished, []
    return heapq.nlargest(search.width, ranked + earlier)


def only(wanted: Callable[[Completion, Hypothesis], bool]) -> Change:
    return with_steps(results=lambda s: [h for h in s.right.results() if wanted(s, h)])


def equal_counts(search: Completion, line: str) -> bool:
    return all(line.count(opener) == line.count(closer) for opener, closer in zip("([{", ")]}"))


def depth_returns(line: str, *kinds: tuple[str, str]) -> bool:
    """Whether a counter for each of `kinds` ends at 0 and is never below it."""
    depths = [[0, *accumulate((c in up) - (c in down) for c in line)] for up, down in kinds]
    return all(min(depth) == depth[-1] == 0 for depth in depths)


def ends_in_symbol(search: Completion, hypothesis: Hypothesis, word: str = "_") -> bool:
    last = search.suggestion(hypothesis)[-1]
    return not (last.isalnum() or last in word)


def after_typed_prefix(scores: Scores, args: Any) -> Scores:
    typed = Completion(*args).typed
    return [(typed + text, score) for text, score in scores]


def has_empty_suggestion(attempt: Attempt) -> bool:
    rest = [pair for pair in attempt.got or () if pair[0]]
    return attempt.got is not None and rest != attempt.got and agree(rest, attempt.expected)


ignores_prefix = with_steps(owed=lambda s, parent: "")
any_newline_ends = with_steps(ends_line=lambda s, h: "\n" in h.text)

MISTAKES = [
    Mistake(
        "no-back-up", "backing-up", "Backing up",
        "Your code appears to show the model all the tokens up to the caret. It then reads half a "
        "word as if it were a whole token, and never gets to choose the longer one.",
        [with_steps(taken_back=lambda s: 0),
         with_steps(shown=lambda s, path: [*s.context, *path][-s.window :])],
    ),
    Mistake(
        "backs-up-one-token", "backing-up", "Backing up",
        "Your code appears to take back one token, or the shortest run that will do. A half-typed "
        "word may span several tokens, and the longest run counts.",
        [with_steps(taken_back=lambda s: int(1 in qualifying(s))),
         with_steps(taken_back=lambda s: min(len(s.context) - 1, 1)),
         with_steps(taken_back=lambda s: min(qualifying(s), default=0))],
    ),
    Mistake(
        "stops-backing-up-early", "backing-up", "Backing up",
        "Your code appears to stop at the first run that begins no token. A longer run still may: "
        "`ai` begins nothing, but `rai` begins `raise`.",
        [with_steps(taken_back=while_it_grows)],
    ),
    Mistake(
        "backs-up-too-far", "backing-up", "Backing up",
        "Your code appears to take back too much. A run must begin a token that is longer than "
        "itself, and the context's first token always stays.",
        [with_steps(can_grow=lambda s, text: any(piece.startswith(text) for piece in s.vocab)),
         with_steps(taken_back=with_first_token)],
    ),
    Mistake(
        "covers-in-one-token", "prefix", "Covering the prefix",
        "Your code appears to allow only tokens that cover all the rest of the typed prefix. A "
        "shorter token that agrees with it is allowed too.",
        [with_steps(fits=lambda s, piece, owed: piece.startswith(owed))],
    ),
    Mistake(
        "never-crosses-the-caret", "prefix", "Covering the prefix",
        "Your code appears to allow only tokens that lie within the typed prefix. A token that "
        "starts in it and runs past the caret is the reason for backing up.",
        [with_steps(fits=lambda s, piece, owed: owed.startswith(piece))],
    ),
    Mistake(
        "loses-track-of-prefix", "prefix", "Covering the prefix",
        "Your code appears to check the typed prefix rightly only at the first step, or never. "
        "Each hypothesis must agree with the part that it has not covered yet.",
        [with_steps(owed=lambda s, parent: "" if parent.path else s.typed),
         with_steps(owed=lambda s, parent: s.right.owed(parent) and s.typed), ignores_prefix],
    ),
    Mistake(
        "filters-after-pruning", "prefix", "Covering the prefix",
        "Your code appears to take the likeliest tokens first and test them afterwards. Those that "
        "agree with the typed prefix may all be unlikely.",
        [with_steps(allowed_tokens=among_the_likeliest), ignores_prefix & with_steps(cut=agreeing)],
    ),
    Mistake(
        "renormalises", "prefix", "Covering the prefix",
        "Your code appears to rescale the allowed tokens to sum to 1. That rewards a hypothesis "
        "for having few ways on, however unlikely the model finds them.",
        [with_steps(allowed_tokens=renormalised)],
    ),
    Mistake(
        "typed-newline-ends-line", "prefix", "The end of the line",
        "Your code appears to end the line at a newline inside the typed prefix. That one is "
        "before the caret.",
        [any_newline_ends,
         any_newline_ends
         & with_steps(whole_word=lambda s, h: "\n" in s.new_text(h) or ends_in_symbol(s, h))],
    ),
    Mistake(
        "misses-newline", "basics", "The end of the line",
        "Your code appears to look for a newline only at the end of a token, or not at all. One "
        "can be anywhere in a token, and the suggestion stops before it.",
        [with_steps(ends_line=lambda s, h: s.new_text(h).endswith("\n")),
         with_steps(ends_line=lambda s, h: False),
         with_steps(ends_line=lambda s, h: s.vocab[h.path[-1]] == "\n" and bool(s.new_text(h))),
         with_steps(suggestion=lambda s, h: s.new_text(h).rstrip("\n")),
         with_steps(suggestion=lambda s, h: "".join(s.new_text(h).partition("\n")[:2]))],
    ),
    Mistake(
        "finished-outside-the-cut", "basics", "The end of the line",
        "Your code appears to keep every hypothesis that finishes, outside the beam. That is a "
        "sound convention, but here one must win a slot at the step on which it finishes.",
        [with_steps(cut=endings_skip_the_cut)], right_for="callback-beam",
    ),
    Mistake(
        "finished-shrink-the-beam", "basics", "The end of the line",
        "Your beam appears to lose a slot for each hypothesis that finishes. That is a sound "
        "convention, but here every step keeps beam_size.",
        [with_steps(cut=lambda s, ranked: ranked[: s.width - len(s.finished)])],
        right_for="shrinking-beam",
    ),
    Mistake(
        "finished-keep-their-slots", "basics", "The end of the line",
        "Your finished hypotheses appear to stay in the beam and compete again. That is a sound "
        "convention, but here they are set aside for good, and take no slot at later steps.",
        [with_steps(cut=finished_compete_again)], right_for="batched-beam",
    ),
    Mistake(
        "stops-too-soon", "basics", "The end of the line",
        "Your search appears to end once one hypothesis has finished, or beam_size have. Those "
        "still active may yet make other suggestions, or add to a score.",
        [with_steps(is_over=lambda s: bool(s.finished)),
         with_steps(is_over=lambda s: len(s.finished) >= s.width)],
    ),
    Mistake(
        "wrong-step-count", "basics", "What does width buy?",
        "Your search appears to take one step more, or one fewer, than max_steps.",
        off_by_one("max_steps"),
    ),
    wrong_width("basics", "What does width buy?", least=0),
    Mistake(
        "greedy", "basics", "What does width buy?",
        "Your code appears to follow only the likeliest token. Each step keeps beam_size "
        "hypotheses.",
        [with_arguments(beam_size=lambda a: 1)], cost=LARGE_COST,
    ),
    Mistake(
        "one-child-a-parent", "basics", "What does width buy?",
        "Your code appears to extend each hypothesis by its best token alone. All extensions "
        "compete in one pool, and the best may share a parent.",
        [with_steps(children=lambda s, h: s.right.children(h)[: 1 if h.path else None])],
    ),
    Mistake(
        "does-not-multiply", "basics", "Backing up",
        "Your code appears to add probabilities, or to use only the last token's. A hypothesis's "
        "probability is the product of its tokens' probabilities.",
        [with_steps(extended=lambda s, parent, prob: prob),
         with_steps(extended=lambda s, parent, prob: parent.prob + prob if parent.path else prob)],
    ),
    probabilities_as_logits(
        "basics", "Backing up", with_steps(probabilities=lambda s, row: softmax(row))
    ),
    Mistake(
        "drops-unfinished", "basics", "The end of the line",
        "Your code appears to leave out hypotheses that are still active at the end. Part of a "
        "line is a suggestion too.",
        [only(lambda s, h: s.ends_line(h)), only(lambda s, h: s.ends_line(h) or not s.finished)],
    ),
    Mistake(
        "keeps-empty-suggestion", "basics", "The end of the line",
        "Your result has an empty suggestion. A hypothesis that adds nothing makes none.",
        [with_steps(results=lambda s: s.finished + s.active)],
        sign=has_empty_suggestion, cost=SMALL_COST,
    ),
    Mistake(
        "unsorted-results", "basics", "Boosts",
        "Your suggestions appear not to be sorted by their final score, highest first.",
        [with_steps(ordered=lambda s, scores: scores),
         with_steps(ordered=lambda s, scores: s.right.ordered(scores)[::-1]),
         with_steps(ordered=lambda s, scores: sorted(scores)),
         with_steps(ordered=lambda s, scores: sorted(scores, reverse=True))],
        cost=SMALL_COST,
    ),
    Mistake(
        "takes-impossible-tokens", "basics", "Covering the prefix",
        "Your code appears to take tokens of probability 0 when the beam has room for them.",
        [with_steps(possible=lambda s, prob: True)],
    ),
    Mistake(
        "duplicate-suggestions", "spellings", "One text, many spellings",
        "Your result lists a text once for each way of spelling it. The programmer sees only text.",
        [with_steps(merged=lambda s, weights: weights)],
    ),
    Mistake(
        "keeps-one-spelling", "spellings", "One text, many spellings",
        "Your code appears to score a text by one of its spellings. Each is another way for that "
        "text to come about, so all of them count.",
        [with_steps(merged=lambda s, weights: [*dict(sorted(weights)).items()]),
         with_steps(merged=lambda s, weights: [*dict(weights).items()]),
         with_steps(merged=lambda s, weights: [*dict(weights[::-1]).items()])],
    ),
    Mistake(
        "merges-in-beam", "spellings", "One text, many spellings",
        "Your code appears to merge hypotheses with the same text during the search. The model "
        "sees tokens, so they have different futures.",
        [merging_in_beam(max), merging_in_beam(add)],
    ),
    Mistake(
        "suppresses-unboosted", "boosts", "Boosts",
        "Your code appears to drop suggestions with open brackets or half a word. They only miss a "
        "boost: the search may have stopped short of the rest.",
        [only(lambda s, h: "brackets" in s.boosts(h)),
         only(lambda s, h: "whole word" in s.boosts(h))],
    ),
    Mistake(
        "boosts-before-pruning", "boosts", "Boosts",
        "Your code appears to cut the beam by boosted weight. Every call opens a bracket before it "
        "closes one, so only the final ranking is boosted.",
        [with_steps(rivals=lambda s, ranked: sorted(ranked, key=s.weight, reverse=True))],
    ),
    Mistake(
        "brackets-of-wrong-text", "boosts", "Boosts",
        "Your code appears to look for brackets in too little text, or too much. What counts is "
        "this line: its part before the caret, then the suggestion.",
        [with_steps(current_line=lambda s, file: ""),
         with_steps(current_line=lambda s, file: s.typed),
         with_steps(current_line=lambda s, file: file),
         with_steps(current_line=lambda s, file: s.right.current_line(s.spelled(s.kept)))],
    ),
    Mistake(
        "takes-previous-line", "boosts", "Boosts",
        "When the caret is on a new line, your code appears to check the brackets of an earlier "
        "one. str.splitlines and str.strip both drop a final newline.",
        [with_steps(current_line=lambda s, file: s.right.current_line(file.removesuffix("\n"))),
         with_steps(current_line=lambda s, file: s.right.current_line(file.rstrip("\n"))),
         with_steps(current_line=lambda s, file: s.right.current_line(file.rstrip()))],
    ),
    Mistake(
        "counts-brackets", "boosts", "Boosts",
        "Your code appears to count brackets. `)(` and `([)]` have the right counts, and are not "
        "balanced.",
        [with_steps(balanced=equal_counts),
         with_steps(balanced=lambda s, line: depth_returns(line, ("([{", ")]}"))),
         with_steps(balanced=lambda s, line: depth_returns(line, *zip("([{", ")]}")))],
    ),
    Mistake(
        "wrong-word-boundary", "boosts", "Boosts",
        "Your test for a whole word appears to differ from the rule. The end of the line ends a "
        "word, and so does any character but a letter, a digit or `_`.",
        [with_steps(whole_word=lambda s, h: s.ends_line(h)), with_steps(whole_word=ends_in_symbol),
         with_steps(whole_word=lambda s, h: s.ends_line(h) or ends_in_symbol(s, h, word=""))],
    ),
    Mistake(
        "omits-boosts", "boosts", "Boosts",
        "Your scores appear to be plain probabilities, without the two boosts.",
        [with_steps(weight=lambda s, h: h.prob)],
    ),
    Mistake(
        "one-boost-only", "boosts", "Boosts",
        "Your code appears never to give both boosts together. A hypothesis that earns both is "
        "multiplied by both.",
        [with_steps(weight=lambda s, h: h.prob * max(s.boosts(h).values(), default=1)),
         with_steps(balanced=lambda s, line: False), with_steps(whole_word=lambda s, h: False)],
    ),
    Mistake(
        "ignores-window", "window", "The window",
        "Your code appears to show the model the whole file, not the last `window` tokens.",
        [with_steps(shown=lambda s, path: [*s.kept, *path])],
    ),
    Mistake(
        "window-does-not-slide", "window", "The window",
        "Your code appears to cut the context to the window once, at the start. It is taken anew "
        "for each call, after backing up and with the generated tokens in it.",
        [with_steps(shown=lambda s, path: [*s.kept[-s.window :], *path]),
         with_arguments(context=lambda a: a.context[-a.window :])],
    ),
    Stock("cache-key-collides", "window", "The window"),
    Stock("adds-epsilon", "limits", "Boosts"),
    Stock("floors-scores", "limits", "Boosts"),
    Stock("loses-precision", "limits", "Boosts"),
    # Slips of form come last, since changes to the result run in this order.
    Mistake(
        "repeats-typed-prefix", "prefix", "Covering the prefix",
        "Your suggestions appear to include what is already typed. They begin at the caret.",
        [with_result(after_typed_prefix), with_steps(new_text=lambda s, h: h.text)],
        cost=SMALL_COST,
    ),
    Mistake(
        "returns-logs", "basics", "Boosts",
        "Your scores appear to be logarithms. Here a score is a sum of boosted probabilities.",
        [with_result(lambda scores, a: [(text, math.log(score)) for text, score in scores])],
        cost=SMALL_COST,
    ),
    Mistake(
        "truncates-results", "basics", "The end of the line",
        "Your code appears to return at most beam_size suggestions. That limits each step, not the "
        "result.",
        [with_result(lambda scores, a: scores[: a.beam_size])], cost=SMALL_COST,
    ),
    Mistake(
        "wrong-form", "basics", "Boosts",
        "Your code appears to put each score first, or to leave it out. Each item of the result is "
        "[suggestion, score].",
        [with_result(lambda scores, a: [(score, text) for text, score in scores]),
         with_result(lambda scores, a: [text for text, _ in scores])],
        cost=SMALL_COST,
    ),
    Mistake(
        "only-the-best", "basics", "The end of the line",
        "Your code appears to return only the best suggestion. Return a list of all of them.",
        [with_result(lambda scores, a: scores[:1]),
         with_result(lambda scores, a: scores[0] if scores else [])],
        cost=SMALL_COST,
    ),
]  # fmt: skip
