"""Known mistakes in `stop-sequences`."""

import re
from itertools import accumulate
from typing import Any

from beamjudge.authoring.steps import Change, with_arguments, with_result, with_steps
from beamjudge.problem import LARGE_COST, OTHER_MISTAKES, SMALL_COST, Attempt, Mistake

from .streaming import Match, Stream, beginnings


def leaked(chunks: list[str], args: Any) -> list[str]:
    """Every token goes out whole, until one completes a stop string."""
    shown = args.tokens[: len(chunks) - 1]
    return [*shown, "".join(chunks)[len("".join(shown)) :]]


def from_first_letter(stream: Stream, text: str, stop: str) -> int:
    _, first, rest = text[max(len(text) - len(stop) + 1, 0) :].partition(stop[0])
    return len(first + rest)


def one_counter(restart: bool) -> Change:
    """Counts matched characters. After a mismatch it may `restart` with the one that broke it."""

    def scan(text: str, stop: str) -> tuple[int, int]:
        count = 0
        for end, char in enumerate(text, start=1):
            count = count + 1 if stop[count] == char else int(restart and stop[0] == char)
            if count == len(stop):
                return end - count, count
        return -1, count

    return with_steps(
        find=lambda s, text, stop: scan(text, stop)[0],
        begun=lambda s, text, stop: scan(text, stop)[1],
    )


def as_patterns(stream: Stream, text: str) -> list[Match]:
    found = (re.search(stop, text) for stop in stream.stops)
    return [Match(match.end(), match.start()) for match in found if match]


def without_longer_stops(args: Any) -> list[str]:
    """Leaves out each stop string that ends with another."""
    return [stop for stop in args.stops if not stop[1:].endswith(tuple(args.stops))]


def over_the_whole_text(stream: Stream) -> list[str]:
    """Searches released text too, so it finds even a stop string whose beginning has gone out."""
    sent = 0
    for text in accumulate(stream.tokens):
        if matches := stream.matches(text):
            match = Match(*(max(at - sent, 0) for at in stream.winner(matches)))
            return stream.chunks + stream.last_chunks(text[sent:], match)
        cut = len(text) - stream.holding(text)
        stream.chunks.append(text[sent:cut])
        sent, stream.held = cut, text[cut:]
    return stream.chunks + stream.flush()


def only_lacks_empty_chunks(attempt: Attempt) -> bool:
    if attempt.error or len(attempt.got) >= len(attempt.expected):
        return False
    return [*filter(None, attempt.got)] == [*filter(None, attempt.expected)]


WHOLE_TEXT = with_steps(run=over_the_whole_text)
SHORTEST_OF_EACH = with_steps(begun=lambda s, text, stop: min(beginnings(text, stop), default=0))
SHORTEST_OF_ALL = SHORTEST_OF_EACH & with_steps(most=lambda s, ns: min(filter(None, ns), default=0))
ONE_SHORT = with_steps(begun=lambda s, text, stop: s.right.begun(text, stop[:-1]))

MISTAKES = [
    Mistake(
        "leaks-prefix", "split", "A stop string split across tokens",
        "Your code finds a stop string that is split across tokens, but appears to have released "
        "its beginning already. Hold back any text that could still become a stop string.",
        [with_result(leaked)],
    ),
    Mistake(
        "misses-split", "split", "A stop string split across tokens",
        "Your code appears to search each token on its own. A stop string can begin in one token "
        "and end several tokens later.",
        [with_steps(holding=lambda s, text: 0)], cost=LARGE_COST,
    ),
    Mistake(
        "holds-whole-tokens-only", "split", OTHER_MISTAKES,
        "Your code appears to hold text back only when all of that text is the beginning of a stop "
        "string. A stop string can also begin in the last few characters of a token.",
        [with_steps(begun=lambda s, text, stop: len(text) * stop.startswith(text))],
    ),
    Mistake(
        "holds-too-little", "split", OTHER_MISTAKES,
        "Your code appears to release a stop string's beginning when just one character is "
        "missing. Check the range of lengths that you try: it runs from 1 to len(stop) - 1, both "
        "included.",
        [ONE_SHORT,
         ONE_SHORT & WHOLE_TEXT],
    ),
    Mistake(
        "only-at-token-end", "basics", OTHER_MISTAKES,
        "Your code appears to notice a stop string only where a token ends. It may end in the "
        "middle of one, with more text after it.",
        [with_steps(find=lambda s, text, stop: text.find(stop, -len(stop)))],
    ),
    Mistake(
        "misses-stop-at-start", "split", OTHER_MISTAKES,
        "Your code appears to miss a stop string at the very start of the text that it searches. "
        "str.find returns 0 for a match at the start, and -1 for no match.",
        [with_steps(find=lambda s, text, stop: text.find(stop) or -1)],
    ),
    Mistake(
        "includes-stop", "basics", OTHER_MISTAKES,
        "Your code appears to release the stop string itself. The last chunk ends just before it.",
        [with_steps(last_chunks=lambda s, text, match: [text[: match.end]]),
         with_steps(last_chunks=lambda s, text, match: [text])],
    ),
    Mistake(
        "drops-text-before-stop", "basics", OTHER_MISTAKES,
        "Your code appears to drop the whole token that completes a stop string. The text before "
        "the stop string still belongs to the answer.",
        [with_steps(last_chunks=lambda s, text, match: [""]),
         with_steps(last_chunks=lambda s, text, match: [s.held[: match.start]]),
         with_steps(last_chunks=lambda s, text, match: [])],
    ),
    Mistake(
        "continues-after-stop", "basics", OTHER_MISTAKES,
        "Your code appears to add chunks after the stop string. The token that completes a stop "
        "string gets the last chunk. Add the extra chunk only if no stop string appears.",
        [with_steps(last_chunks=lambda s, text, match: [text[: match.start], ""]),
         with_result(lambda chunks, a: chunks + [""] * (len(a.tokens) + 1 - len(chunks))),
         with_steps(last_chunks=lambda s, text, m: [text[: m.start], text[m.start :]])],
        cost=SMALL_COST,
    ),
    Mistake(
        "loses-held-text", "ending", "When the tokens run out",
        "Your code appears to forget the text that it is holding when the tokens run out. It can "
        "no longer become a stop string, so it is part of the answer.",
        [with_steps(flush=lambda s: [""]), with_steps(flush=lambda s: [])],
    ),
    Mistake(
        "holds-too-much", "release", "How long text waits",
        "Your code appears to hold back text that cannot begin a stop string, such as a fixed "
        "number of characters or a whole token. That is safe, and some servers do it, but here you "
        "must release such text at once.",
        [with_steps(begun=lambda s, text, stop: len(stop) - 1),
         with_steps(begun=lambda s, text, stop: len(stop)), with_steps(begun=from_first_letter),
         with_steps(holding=lambda s, text: len(text) * bool(s.right.holding(text))),
         with_steps(holding=lambda s, text: s.right.holding(text) or len(text))],
    ),
    Mistake(
        "misses-overlap", "overlaps", "A match that begins inside another",
        "After a character that does not match, your code appears to forget the characters that "
        "matched before it. The real stop string may have begun among them.",
        [one_counter(restart=False), one_counter(restart=True)],
    ),
    Mistake(
        "holds-shortest", "overlaps", OTHER_MISTAKES,
        "When several endings of the text could begin a stop string, your code appears to hold the "
        "shortest. Hold the longest, because it may still become the stop string.",
        [SHORTEST_OF_ALL, SHORTEST_OF_EACH, SHORTEST_OF_ALL & WHOLE_TEXT,
         SHORTEST_OF_EACH & WHOLE_TEXT],
    ),
    Mistake(
        "holds-for-one-stop", "several", OTHER_MISTAKES,
        "Your code appears to use only one stop string to decide how much to hold. Another may "
        "need more. Hold the longest ending that is the beginning of any of them.",
        [with_steps(most=lambda s, lengths: next(filter(None, lengths), 0)),
         with_steps(most=lambda s, lengths: next(filter(None, lengths[::-1]), 0)),
         with_steps(most=lambda s, lengths: lengths[0]),
         with_steps(most=lambda s, lengths: lengths[-1]),
         with_steps(most=lambda s, lengths: next(filter(None, lengths), 0)) & WHOLE_TEXT],
    ),
    Mistake(
        "first-listed-stop", "several", OTHER_MISTAKES,
        "When several stop strings are complete, your code appears to choose by their order in the "
        "list. Only their positions in the text matter.",
        [with_steps(winner=lambda s, matches: matches[0]),
         with_steps(winner=lambda s, matches: matches[-1])],
    ),
    Mistake(
        "earliest-start", "several", "Several stop strings",
        "Your code appears to choose the stop string that starts first. Choose the one that ends "
        "first. A shorter stop string inside a longer one can end before it.",
        [with_steps(winner=lambda s, matches: min(matches, key=lambda match: match.start)),
         with_steps(winner=lambda s, matches: min(matches, key=lambda m: (m.start, m.end)))],
    ),
    Mistake(
        "shorter-stop-wins", "several", "Several stop strings",
        "When several stop strings end at the same character, your code does not always choose the "
        "longest. It then releases the beginning of the longest one.",
        [with_steps(winner=lambda s, matches: min(matches, key=lambda m: (m.end, -m.start))),
         with_steps(winner=lambda s, matches: min(matches, key=lambda match: match.end)),
         with_arguments(stops=without_longer_stops)],
    ),
    Mistake(
        "last-occurrence", "basics", OTHER_MISTAKES,
        "When a stop string occurs twice, your code appears to cut the text at the second one. The "
        "stream ends at the first.",
        [with_steps(find=lambda s, text, stop: text.rfind(stop))],
    ),
    Mistake(
        "skips-empty-tokens", "limits", OTHER_MISTAKES,
        "Your code appears to skip empty tokens. Each token gets a chunk, even if it has no text.",
        [with_arguments(tokens=lambda a: [*filter(None, a.tokens)])], cost=SMALL_COST,
    ),
    Mistake(
        "stops-as-patterns", "limits", OTHER_MISTAKES,
        "Your code appears to treat stop strings as regular expressions. They are plain text, so "
        "characters such as . and | have no special meaning.",
        [with_steps(matches=as_patterns)],
    ),
    Mistake(
        "skips-empty-chunks", "basics", OTHER_MISTAKES,
        "Your code appears to leave out some empty chunks. Each token that you read gets a chunk, "
        "even an empty one. If no stop string appears, there is one more chunk, which may also be "
        "empty.",
        [with_result(lambda chunks, a: [*filter(None, chunks)]),
         with_steps(flush=lambda s: [s.held] if s.held else [])],
        sign=only_lacks_empty_chunks, cost=SMALL_COST,
    ),
    Mistake(
        "repeats-released-text", "basics", OTHER_MISTAKES,
        "Some of your chunks appear to repeat text that was already released. Every chunk, "
        "including the last, holds only new text.",
        [with_result(lambda chunks, a: [*accumulate(chunks)]),
         with_steps(last_chunks=lambda s, text, match: ["".join(s.chunks) + text[: match.start]]),
         with_steps(flush=lambda s: ["".join(s.chunks) + s.held])], cost=SMALL_COST,
    ),
    Mistake(
        "returns-one-string", "basics", OTHER_MISTAKES,
        "Your code appears to return the final text as one string. The task is to say when each "
        "part of it may be shown: return a list, with a chunk for each token read.",
        [with_result(lambda chunks, a: "".join(chunks))], cost=LARGE_COST,
    ),
]  # fmt: skip
