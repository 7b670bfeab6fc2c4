"""Known mistakes in `line-completion`."""

import heapq
import math
from collections.abc import Callable
from itertools import accumulate, takewhile
from operator import add
from typing import Any

from beamjudge.authoring.steps import Change, with_arguments, with_result, with_steps
from beamjudge.compare import agree
from beamjudge.problem import LARGE_COST, OTHER_MISTAKES, SMALL_COST, Attempt, Mistake, Stock

from .._shared.distributions import softmax
from .._shared.search_mistakes import ONE_NARROWER, probabilities_as_logits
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
        "Your code appears to show the model all the tokens up to the cursor. The model then "
        "reads half a word as a whole token, and cannot choose the longer token. Back up first.",
        [with_steps(taken_back=lambda s: 0),
         with_steps(shown=lambda s, path: [*s.context, *path][-s.window :])],
    ),
    Mistake(
        "backs-up-one-token", "backing-up", "Backing up",
        "Your code appears to remove only one token, or the shortest run of tokens that "
        "qualifies. A half-typed word may have several tokens. Remove the longest run that "
        "qualifies.",
        [with_steps(taken_back=lambda s: int(1 in qualifying(s))),
         with_steps(taken_back=lambda s: min(len(s.context) - 1, 1)),
         with_steps(taken_back=lambda s: min(qualifying(s), default=0))],
    ),
    Mistake(
        "stops-backing-up-early", "backing-up", "Backing up",
        "Your code appears to stop backing up at the first run of tokens that is not the "
        "beginning of any token. A longer run may still be one: no token may begin with `ai`, "
        "while `raise` begins with `rai`.",
        [with_steps(taken_back=while_it_grows)],
    ),
    Mistake(
        "backs-up-too-far", "backing-up", OTHER_MISTAKES,
        "Your code appears to remove too many tokens. Their text must be the beginning of a token "
        "that is longer than that text. The first token of the context always stays.",
        [with_steps(can_grow=lambda s, text: any(piece.startswith(text) for piece in s.vocab)),
         with_steps(taken_back=with_first_token)],
    ),
    Mistake(
        "covers-in-one-token", "prefix", "Which tokens are allowed",
        "Your code appears to allow only tokens that cover all the rest of the typed prefix. A "
        "shorter token that agrees with it is allowed too.",
        [with_steps(fits=lambda s, piece, owed: piece.startswith(owed))],
    ),
    Mistake(
        "never-crosses-the-caret", "prefix", "Which tokens are allowed",
        "Your code appears to allow only tokens that end inside the typed prefix. Also allow a "
        "token that covers the rest of it and goes on past the cursor.",
        [with_steps(fits=lambda s, piece, owed: owed.startswith(piece))],
    ),
    Mistake(
        "loses-track-of-prefix", "prefix", OTHER_MISTAKES,
        "Your code appears to check the typed prefix correctly only at the first step, or never. "
        "At every step, a token must agree with the part of it that the hypothesis has not "
        "covered yet.",
        [with_steps(owed=lambda s, parent: "" if parent.path else s.typed),
         with_steps(owed=lambda s, parent: s.right.owed(parent) and s.typed), ignores_prefix],
    ),
    Mistake(
        "filters-after-pruning", "prefix", "Which tokens are allowed",
        "Your code appears to take the likeliest tokens first, and check them against the typed "
        "prefix afterwards. The tokens that agree with it may all be unlikely, so check first.",
        [with_steps(allowed_tokens=among_the_likeliest), ignores_prefix & with_steps(cut=agreeing)],
    ),
    Mistake(
        "renormalises", "prefix", "Which tokens are allowed",
        "Your code appears to rescale the allowed tokens' probabilities to add up to 1. An "
        "unlikely token then looks likely when few others are allowed. Use the model's "
        "probabilities as they are.",
        [with_steps(allowed_tokens=renormalised)],
    ),
    Mistake(
        "typed-newline-ends-line", "prefix", OTHER_MISTAKES,
        "Your code appears to end the line at a newline inside the typed prefix. Only a newline "
        "after the cursor ends it.",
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
        "finished-outside-the-cut", "basics", OTHER_MISTAKES,
        "Your code appears to keep every hypothesis that finishes, however unlikely. Here it must "
        "be among the best beam_size at the step on which it finishes.",
        [with_steps(cut=endings_skip_the_cut)], right_for="callback-beam",
    ),
    Mistake(
        "finished-shrink-the-beam", "basics", OTHER_MISTAKES,
        "Your beam appears to get narrower each time a hypothesis finishes. Some searches work "
        "that way, but here every step keeps beam_size.",
        [with_steps(cut=lambda s, ranked: ranked[: s.width - len(s.finished)])],
        right_for="shrinking-beam",
    ),
    Mistake(
        "finished-keep-their-slots", "basics", OTHER_MISTAKES,
        "Your finished hypotheses appear to stay in the beam, and compete again at later steps. "
        "Some searches work that way. Here they are set aside, and take no place at later steps.",
        [with_steps(cut=finished_compete_again)], right_for="batched-beam",
    ),
    Mistake(
        "stops-too-soon", "basics", OTHER_MISTAKES,
        "Your search appears to end once one hypothesis has finished, or beam_size have. The "
        "active ones can still make other suggestions, or add to a suggestion's score.",
        [with_steps(is_over=lambda s: bool(s.finished)),
         with_steps(is_over=lambda s: len(s.finished) >= s.width)],
    ),
    Stock("wrong-step-count", "basics", OTHER_MISTAKES, off_by_one="max_steps"),
    Stock("wrong-width", "basics", OTHER_MISTAKES, [ONE_NARROWER], off_by_one="beam_size"),
    Mistake(
        "greedy", "basics", OTHER_MISTAKES,
        "Your code appears to follow only the likeliest token. Each step keeps beam_size "
        "hypotheses.",
        [with_arguments(beam_size=lambda a: 1)], cost=LARGE_COST,
    ),
    Mistake(
        "one-child-a-parent", "basics", OTHER_MISTAKES,
        "Your code appears to extend each hypothesis by only its best token. Compare all the "
        "extensions together. Several of the best may come from the same hypothesis.",
        [with_steps(children=lambda s, h: s.right.children(h)[: 1 if h.path else None])],
    ),
    Mistake(
        "does-not-multiply", "basics", OTHER_MISTAKES,
        "Your code appears to add probabilities, or to use only the last token's. A hypothesis's "
        "probability is the product of its tokens' probabilities.",
        [with_steps(extended=lambda s, parent, prob: prob),
         with_steps(extended=lambda s, parent, prob: parent.prob + prob if parent.path else prob)],
    ),
    probabilities_as_logits(
        "basics", OTHER_MISTAKES, with_steps(probabilities=lambda s, row: softmax(row))
    ),
    Mistake(
        "drops-unfinished", "basics", OTHER_MISTAKES,
        "Your code appears to leave out hypotheses that are still active at the end. Part of a "
        "line is a suggestion too.",
        [only(lambda s, h: s.ends_line(h)), only(lambda s, h: s.ends_line(h) or not s.finished)],
    ),
    Mistake(
        "keeps-empty-suggestion", "basics", OTHER_MISTAKES,
        "Your result has an empty suggestion. Leave out hypotheses that have no text between the "
        "cursor and the end of the line.",
        [with_steps(results=lambda s: s.finished + s.active)],
        sign=has_empty_suggestion, cost=SMALL_COST,
    ),
    Mistake(
        "unsorted-results", "basics", OTHER_MISTAKES,
        "Your suggestions appear not to be sorted by their final score, highest first.",
        [with_steps(ordered=lambda s, scores: scores),
         with_steps(ordered=lambda s, scores: s.right.ordered(scores)[::-1]),
         with_steps(ordered=lambda s, scores: sorted(scores)),
         with_steps(ordered=lambda s, scores: sorted(scores, reverse=True))],
        cost=SMALL_COST,
    ),
    Mistake(
        "takes-impossible-tokens", "basics", OTHER_MISTAKES,
        "Your code appears to take tokens of probability 0 when the beam has room for them.",
        [with_steps(possible=lambda s, prob: True)],
    ),
    Mistake(
        "duplicate-suggestions", "spellings", "One text, many spellings",
        "Your result lists the same suggestion more than once. Different tokens can make the same "
        "text. List it once, with the sum of their weights.",
        [with_steps(merged=lambda s, weights: weights)],
    ),
    Mistake(
        "keeps-one-spelling", "spellings", "One text, many spellings",
        "When several hypotheses make the same suggestion, your code appears to use the weight of "
        "only one. Add up the weights of all of them.",
        [with_steps(merged=lambda s, weights: [*dict(sorted(weights)).items()]),
         with_steps(merged=lambda s, weights: [*dict(weights).items()]),
         with_steps(merged=lambda s, weights: [*dict(weights[::-1]).items()])],
    ),
    Mistake(
        "merges-in-beam", "spellings", "One text, many spellings",
        "Your code appears to merge hypotheses with the same text during the search. The model "
        "sees tokens, so it can continue them differently. Merge only at the end.",
        [merging_in_beam(max), merging_in_beam(add)],
    ),
    Mistake(
        "suppresses-unboosted", "boosts", OTHER_MISTAKES,
        "Your code appears to drop suggestions that have an open bracket or half a word. Keep "
        "them. They only miss that boost.",
        [only(lambda s, h: "brackets" in s.boosts(h)),
         only(lambda s, h: "whole word" in s.boosts(h))],
    ),
    Mistake(
        "boosts-before-pruning", "boosts", OTHER_MISTAKES,
        "Your code appears to use the boosts when it chooses which hypotheses to keep. Choose by "
        "probability alone, because a hypothesis may close its bracket later. Apply the boosts "
        "only at the end.",
        [with_steps(rivals=lambda s, ranked: sorted(ranked, key=s.weight, reverse=True))],
    ),
    Mistake(
        "brackets-of-wrong-text", "boosts", "Balanced brackets",
        "Your code appears to look for brackets in too little text, or too much. Check the "
        "current line: its part before the cursor, and then the suggestion.",
        [with_steps(current_line=lambda s, file: ""),
         with_steps(current_line=lambda s, file: s.typed),
         with_steps(current_line=lambda s, file: file),
         with_steps(current_line=lambda s, file: s.right.current_line(s.spelled(s.kept)))],
    ),
    Mistake(
        "takes-previous-line", "boosts", OTHER_MISTAKES,
        "When the cursor is on a new line, your code appears to check the brackets of an earlier "
        "line. Note that str.splitlines and str.strip both drop a final newline.",
        [with_steps(current_line=lambda s, file: s.right.current_line(file.removesuffix("\n"))),
         with_steps(current_line=lambda s, file: s.right.current_line(file.rstrip("\n"))),
         with_steps(current_line=lambda s, file: s.right.current_line(file.rstrip()))],
    ),
    Mistake(
        "counts-brackets", "boosts", "Balanced brackets",
        "Your code appears only to count brackets. `)(` and `([)]` have the right counts, but are "
        "not balanced.",
        [with_steps(balanced=equal_counts),
         with_steps(balanced=lambda s, line: depth_returns(line, ("([{", ")]}"))),
         with_steps(balanced=lambda s, line: depth_returns(line, *zip("([{", ")]}")))],
    ),
    Mistake(
        "wrong-word-boundary", "boosts", OTHER_MISTAKES,
        "Your test for a whole word appears to differ from the rule. A word is whole if the "
        "hypothesis is finished, or if its suggestion ends in something other than a letter, a "
        "digit or `_`.",
        [with_steps(whole_word=lambda s, h: s.ends_line(h)), with_steps(whole_word=ends_in_symbol),
         with_steps(whole_word=lambda s, h: s.ends_line(h) or ends_in_symbol(s, h, word=""))],
    ),
    Mistake(
        "omits-boosts", "boosts", OTHER_MISTAKES,
        "Your scores appear to be plain probabilities, without the two boosts.",
        [with_steps(weight=lambda s, h: h.prob)],
    ),
    Mistake(
        "one-boost-only", "boosts", OTHER_MISTAKES,
        "Your code appears never to give both boosts together. If both apply, multiply by both.",
        [with_steps(weight=lambda s, h: h.prob * max(s.boosts(h).values(), default=1)),
         with_steps(balanced=lambda s, line: False), with_steps(whole_word=lambda s, h: False)],
    ),
    Mistake(
        "ignores-window", "window", OTHER_MISTAKES,
        "Your code appears to show the model the whole file, not the last `window` tokens.",
        [with_steps(shown=lambda s, path: [*s.kept, *path])],
    ),
    Mistake(
        "window-does-not-slide", "window", "The window",
        "Your code appears to shorten the context to `window` tokens only once, at the start. "
        "Take the last `window` tokens at each call, after backing up and adding the generated "
        "tokens.",
        [with_steps(shown=lambda s, path: [*s.kept[-s.window :], *path]),
         with_arguments(context=lambda a: a.context[-a.window :])],
    ),
    Stock(
        "window-off-by-one", "window", OTHER_MISTAKES, off_by_one="window",
        explanation="Your code appears to show the model one token more, or one fewer, than "
        "`window`.",
    ),
    Stock("cache-key-collides", "window", OTHER_MISTAKES),
    Stock("adds-epsilon", "limits", OTHER_MISTAKES),
    Stock("floors-scores", "limits", OTHER_MISTAKES),
    Stock("loses-precision", "limits", OTHER_MISTAKES),
    # Slips of form come last, since changes to the result run in this order.
    Mistake(
        "repeats-typed-prefix", "prefix", OTHER_MISTAKES,
        "Your suggestions appear to include what is already typed. They must begin at the cursor.",
        [with_result(after_typed_prefix), with_steps(new_text=lambda s, h: h.text)],
        cost=SMALL_COST,
    ),
    Mistake(
        "returns-logs", "basics", OTHER_MISTAKES,
        "Your scores appear to be logarithms. Here a score is a sum of boosted probabilities.",
        [with_result(lambda scores, a: [(text, math.log(score)) for text, score in scores])],
        cost=SMALL_COST,
    ),
    Mistake(
        "truncates-results", "basics", OTHER_MISTAKES,
        "Your code appears to return at most beam_size suggestions. beam_size limits each step, "
        "not the result.",
        [with_result(lambda scores, a: scores[: a.beam_size])], cost=SMALL_COST,
    ),
    Mistake(
        "wrong-form", "basics", OTHER_MISTAKES,
        "Your code appears to put each score first, or to leave it out. Each item of the result is "
        "[suggestion, score].",
        [with_result(lambda scores, a: [(score, text) for text, score in scores]),
         with_result(lambda scores, a: [text for text, _ in scores])],
        cost=SMALL_COST,
    ),
    Mistake(
        "only-the-best", "basics", OTHER_MISTAKES,
        "Your code appears to return only the best suggestion. Return a list of all of them.",
        [with_result(lambda scores, a: scores[:1]),
         with_result(lambda scores, a: scores[0] if scores else [])],
        cost=SMALL_COST,
    ),
]  # fmt: skip
