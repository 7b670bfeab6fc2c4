"""Known mistakes in `bpe-tokens`."""

import re
from collections import Counter
from operator import itemgetter

from beamjudge.authoring.steps import Change, with_arguments, with_steps
from beamjudge.problem import LARGE_COST, OTHER_MISTAKES, SMALL_COST, Attempt, Mistake

from .encoding import CONTRACTION, LETTER, SYMBOL, Candidate, Encoder, Tokens, spellings

RANK = itemgetter(0)


def with_pattern(**parts: str) -> Change:
    """Replaces parts of the pattern that splits text."""
    return with_steps(**parts)  # type: ignore[arg-type]


def commonest(found: list[Candidate]) -> Candidate:
    """Among equally common pairs, the first in `found`."""
    counts = Counter(map(RANK, found))
    return max(found, key=lambda candidate: counts[RANK(candidate)])


def longest_match(encoder: Encoder, tokens: Tokens) -> Tokens:
    vocabulary = {spelled: token for token, spelled in enumerate(spellings(list(encoder.ranks)))}
    rest, result = bytes(tokens), []
    while rest:
        longest = next(rest[:n] for n in range(len(rest), 0, -1) if rest[:n] in vocabulary)
        result.append(vocabulary[longest])
        rest = rest[len(longest) :]
    return result


def one_sweep(encoder: Encoder, tokens: Tokens) -> Tokens:
    result = tokens[:1]
    for token in tokens[1:]:
        result[-1:] = encoder.right.merged([result[-1], token])
    return result


def each_merge_once(encoder: Encoder, tokens: Tokens) -> Tokens:
    used: set[int] = set()
    while found := [each for each in encoder.candidates(tokens) if RANK(each) not in used]:
        rank, at = encoder.choose(found)
        used.add(rank)
        tokens = encoder.joined(tokens, rank, at)
    return tokens


def overlapping(encoder: Encoder, tokens: Tokens, rank: int, _: int) -> Tokens:
    """Joins every occurrence of the pair at once, even those that share a token."""
    starts = {at for other, at in encoder.candidates(tokens) if other == rank}
    return [
        encoder.new_token(rank) if at in starts else token
        for at, token in enumerate(tokens)
        if at in starts or at - 1 not in starts
    ]


def everywhere(encoder: Encoder, tokens: Tokens, rank: int, _: int) -> Tokens:
    """Joins every occurrence of the pair. That is right, as long as the right pair is chosen."""
    while found := [each for each in encoder.candidates(tokens) if RANK(each) == rank]:
        tokens = encoder.right.joined(tokens, *found[0])
    return tokens


def without_the_tail(encoder: Encoder, tokens: Tokens, rank: int, at: int) -> Tokens:
    joined = everywhere(encoder, tokens, rank, at)
    return joined[:-1] if joined[-1] == tokens[-1] else joined


def smallest_pair(encoder: Encoder, found: list[Candidate]) -> Candidate:
    pairs = {rank: pair for pair, rank in encoder.ranks.items()}
    return min(found, key=lambda candidate: pairs[RANK(candidate)])


def one_round(encoder: Encoder, tokens: Tokens) -> Tokens:
    found = encoder.candidates(tokens)
    return everywhere(encoder, tokens, *encoder.choose(found)) if found else tokens


def misreads_a_run(attempt: Attempt) -> bool:
    """One word, with a pair that overlaps itself, and tokens that no longer spell it."""
    text, merges = attempt.args
    if attempt.error or not (text.isascii() and text.isalpha() and re.search(r"(.+)\1\1", text)):
        return False
    spelled = dict(enumerate(spellings(merges)))
    if not spelled.keys() >= set(attempt.got):
        return False
    return b"".join(spelled[token] for token in attempt.got) != str.encode(text)


MISTAKES = [
    Mistake(
        "wrong-token-ids", "basics", OTHER_MISTAKES,
        "Your code appears to number the merged tokens wrongly. The bytes take 0 to 255, so the "
        "first merge makes 256.",
        [with_steps(new_token=lambda s, rank: rank),
         with_steps(new_token=lambda s, rank: 255 + rank),
         with_steps(new_token=lambda s, rank: 257 + rank)],
    ),
    Mistake(
        "list-for-each-piece", "basics", OTHER_MISTAKES,
        "Your code appears to return a list for each piece. The tokens of all the pieces go in one "
        "flat list.",
        [with_steps(flattened=lambda s, pieces: pieces)], cost=SMALL_COST,
    ),
    Mistake(
        "skips-rank-zero", "basics", OTHER_MISTAKES,
        "Your code appears never to use the first merge. Its rank is 0, which counts as false in a "
        "condition.",
        [with_steps(candidates=lambda s, tokens: [*filter(RANK, s.right.candidates(tokens))])],
    ),
    Mistake(
        "stops-merging-early", "basics", OTHER_MISTAKES,
        "Your code appears to stop while pairs can still be joined. A merged token can merge "
        "again, and one merge can apply in several places.",
        [with_arguments(merges=lambda a: [p if max(p) < 256 else [-1, -1] for p in a.merges]),
         with_steps(merged=each_merge_once),
         with_steps(merged=one_round),
         with_steps(candidates=lambda s, tokens: s.right.candidates(tokens[:-1]))],
    ),
    Mistake(
        "loses-last-token", "basics", OTHER_MISTAKES,
        "Your code appears to lose a piece's last token when it joins a pair. A loop over pairs "
        "stops before the last token, so that token still has to be copied.",
        [with_steps(joined=without_the_tail)],
    ),
    Mistake(
        "merges-left-to-right", "ranks", "Rank decides",
        "Your code appears to join the first pair that it finds. A pair further right may have a "
        "lower rank, and may need one of the same tokens.",
        [with_steps(choose=lambda s, found: found[0]), with_steps(merged=one_sweep),
         with_steps(choose=lambda s, found: found[0], joined=everywhere)],
    ),
    Mistake(
        "highest-rank-first", "ranks", OTHER_MISTAKES,
        "Your code appears to prefer the merge that is listed last. Rank 0 was learned first, and "
        "is applied first.",
        [with_steps(choose=lambda s, found: max(found, key=RANK)),
         with_steps(choose=lambda s, found: max(found, key=RANK), joined=everywhere)],
    ),
    Mistake(
        "smallest-pair-first", "ranks", OTHER_MISTAKES,
        "Your code appears to join the pair with the smallest token ids, as min does without a "
        "key. The pair with the lowest rank goes first.",
        [with_steps(choose=smallest_pair, joined=everywhere)],
    ),
    Mistake(
        "most-frequent-pair", "ranks", OTHER_MISTAKES,
        "Your code appears to join the pair that is commonest in this text. That is how merges are "
        "learned. When you encode, use only their ranks.",
        [with_steps(choose=lambda s, found: commonest(sorted(found))),
         with_steps(choose=lambda s, found: commonest(found))],
    ),
    Mistake(
        "longest-match", "ranks", "Rank decides",
        "Your code appears to take the longest token that fits. That is a different algorithm. "
        "Here, a merge of lower rank can use up part of a long token, so that the long token is "
        "never made.",
        [with_steps(merged=longest_match)], cost=LARGE_COST,
    ),
    Mistake(
        "runs-merge-wrongly", "runs", "Runs of one letter",
        "Your code appears to go wrong when a pair overlaps itself, as aa does in aaa. Join the "
        "leftmost pair first, and use each token only once.",
        [with_steps(choose=lambda s, found: min(reversed(found), key=RANK)),
         with_steps(joined=overlapping)],
        sign=misreads_a_run,
    ),
    Mistake(
        "merges-across-pieces", "spaces", "Pieces",
        "Your code appears to merge over the whole text at once. Split the text into pieces first, "
        "and never join tokens from different pieces.",
        [with_steps(pieces=lambda s: [s.text])], cost=LARGE_COST,
    ),
    Mistake(
        "drops-whitespace", "spaces", OTHER_MISTAKES,
        "Your code appears to lose whitespace, as str.split and str.strip do. The tokens must "
        "spell the text exactly.",
        [with_steps(pieces=lambda s: s.text.split()),
         with_arguments(text=lambda a: a.text.strip()),
         with_arguments(text=lambda a: " ".join(a.text.split())), with_pattern(whitespace=""),
         with_pattern(whitespace=r"\s+(?!\S)")],
    ),
    Mistake(
        "space-not-attached", "spaces", "A space belongs to the next word",
        "Your code appears to separate a space from the word after it. One space belongs at the "
        "start of the piece that follows it.",
        [with_pattern(lead="", whitespace=r"\s+"), with_pattern(lead=""),
         with_pattern(lead="", letters=f"{LETTER}+ ?", digits=r"\d+ ?", symbols=f"{SYMBOL}+ ?",
                      whitespace=r"\s+")],
    ),
    Mistake(
        "splits-whitespace-wrongly", "spaces", "Indentation",
        "Your code appears to split runs of whitespace differently from the rules. A run is one "
        "piece. But if more text follows, its last character is left for the next piece.",
        [with_pattern(whitespace=r"\s+"), with_pattern(whitespace=r"\s"),
         with_pattern(whitespace=r"\s+(?=\s)|\s"), with_pattern(lead=" *"),
         with_pattern(whitespace=r"\s+(?= \S)|\s+")],
    ),
    Mistake(
        "attaches-any-whitespace", "spaces", OTHER_MISTAKES,
        "Your code appears to put a tab or a newline in the same piece as the word after it. Only "
        "a plain space may go there.",
        [with_pattern(lead=r"\s?")],
    ),
    Mistake(
        "splits-punctuation-wrongly", "punctuation", OTHER_MISTAKES,
        "Your code appears to split differently from the rules around symbols or digits. A run "
        "holds only letters, only digits or only symbols. It is as long as possible, and may have "
        "one space before it.",
        [with_pattern(contraction="", letters=r"\S+"), with_pattern(symbols=SYMBOL),
         with_pattern(digits=r"\d"), with_pattern(letters=r"[^\W_]+"),
         with_pattern(letters=r"\w+"), with_pattern(digits=r"\d{1,3}"),
         with_pattern(lead="", letters=f" ?{LETTER}+", digits=r" ?\d+")],
    ),
    Mistake(
        "underscore-not-a-symbol", "punctuation", OTHER_MISTAKES,
        "Your code appears to treat `_` as a letter, or to lose it. It is a symbol here, although "
        "`\\w` in a regular expression matches it.",
        [with_pattern(letters=r"[^\W\d]+", symbols=r"[^\w\s]+"), with_pattern(symbols=r"[^\w\s]+"),
         with_pattern(letters=r"[^\W\d]+")],
    ),
    Mistake(
        "contractions-wrong", "punctuation", OTHER_MISTAKES,
        "Your code appears to split wrongly at an apostrophe. Exactly seven contractions are "
        "pieces. They count only in lower case, and only where a new piece begins. It does not "
        "matter what follows them.",
        [with_pattern(contraction=""), with_pattern(contraction=f"(?i:{CONTRACTION})"),
         with_pattern(contraction=rf"{CONTRACTION}\b"),
         with_pattern(contraction=f" ?{CONTRACTION}"), with_pattern(contraction="'[a-z]+"),
         with_pattern(symbols=f"(?:(?!{CONTRACTION}){SYMBOL})+")],
    ),
    Mistake(
        "ascii-letters-only", "unicode", "Bytes, not characters",
        "Your code appears to count only a to z as letters, so it splits a word at é. The letters "
        "of every language count as letters.",
        [with_pattern(letters="[A-Za-z]+", symbols=r"[^\sA-Za-z\d]+"),
         with_pattern(letters="[A-Za-z]+")],
    ),
    Mistake(
        "characters-not-bytes", "unicode", "Bytes, not characters",
        "Your code appears to begin with one token for each character. Begin with the UTF-8 bytes. "
        "A character outside ASCII, such as é, has several bytes.",
        [with_steps(start=lambda s, piece: map(ord, piece))],
    ),
]  # fmt: skip
