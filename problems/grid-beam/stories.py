"""Cases written as short stories, so that each turns on one rule.

A script such as `xa. ab.=4` lists what the model likes: letters are tokens, and a full stop is the
stop token. Each listed token costs 1, but `=4` reprices the last one of its word. Every other token
costs more than any listed sentence, and never competes.
"""

import math
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from beamjudge.models import TableModel
from beamjudge.problem import Args


class Story(NamedTuple):
    phrases: str
    width: int
    script: str
    # By default, just enough for the longest sentence.
    steps: int | None = None


def told(rng: Random, story: Story, forbid: bool = False, scale: float = 1.0) -> Iterator[Args]:
    """With the letters numbered in order, then shuffled. `forbid` bars unlisted tokens."""
    costs: dict[str, float] = {}
    for word in story.script.split():
        text, _, price = word.partition("=")
        for end in range(1, len(text) + 1):
            costs.setdefault(text[:end], 1.0)
        if price:
            costs[text] = float(price)
    dearest = max(sum(costs[text[: end + 1]] for end in range(len(text))) for text in costs)
    wall = -math.inf if forbid else -scale * (math.ceil(dearest) + 1)
    letters = [*sorted({*"".join(costs), *story.phrases} - {".", " "}), "."]
    steps = max(map(len, costs)) if story.steps is None else story.steps
    V = len(letters)
    for order in (range(V), rng.sample(range(V), V)):
        token = dict(zip(letters, order))
        rows: dict[tuple[int, ...], list[float]] = {}
        for text, cost in costs.items():
            prefix = tuple(token[letter] for letter in text[:-1])
            rows.setdefault(prefix, [wall] * V)[token[text[-1]]] = -cost * scale
        phrases = [[token[letter] for letter in phrase] for phrase in story.phrases.split()]
        yield TableModel(rows, [wall] * V), phrases, steps, story.width, token["."]


def last_slot(
    phrases: str, lead_in: str, ending: str, width: int, rank: int, stop_leads: bool = False
) -> Story:
    """After `lead_in`, the best sentence goes on with the token of this `rank` in its row."""
    rivals = "mnopqrstu"[: rank - 1]
    script = [f"{lead_in}{rival}={1 + place / 8}" for place, rival in enumerate(rivals)]
    script += [f"{lead_in}z=2", f"{lead_in}z{ending}"]
    if rivals:
        script.append(f"{lead_in}m{ending}=4")
    if stop_leads:
        script.append(f"{lead_in}.=0.5")
    return Story(phrases, width, " ".join(script))


WORDS = [
    Story("", 2, "x. .=3"),
    Story("", 1, "x.=2 ."),
    Story("a", 2, "xa. a.=3 x."),
    Story("a", 2, "a=2 ax. a.=3 x. xa.=4"),
    Story("a", 2, "xay. xa.=3 a.=5 x."),
    # The stop token leads at the start, where it is not yet allowed.
    Story("a", 1, ".=0.25 xa."),
    # A forced token is paid for.
    Story("a", 2, "a=4 a. xa."),
    Story("a", 2, "a=3 a."),
    # The first to finish is not the best; the best total is not the best average.
    Story("a", 2, "a.=4 axx."),
    Story("a", 2, "a.=2 axx.=0.5"),
    # A finished sequence is never extended, and the stop token is paid for.
    Story("a", 2, "a. a..=0 a.x.=0"),
    Story("a", 2, "a.=3 xa.=0.5"),
    Story("a", 2, "a=0 a.=0 x."),
]

PHRASES = [
    Story("ab", 2, "ab. x."),
    Story("ab", 2, "xab. a. ab.=4"),
    Story("ab", 2, "xaby. xab.=4"),
    Story("abc", 2, "xabc. ab. abc.=4"),
    Story("abcd", 2, "abcd. abc."),
    # A phrase broken by a free word, by another phrase, or by its own order.
    Story("ab", 2, "axb. ab.=4"),
    Story("abc", 2, "abxc. abc.=4"),
    Story("ab c", 3, "acb. abc.=3"),
    Story("ab cd", 3, "acbd. cdab.=3"),
    Story("ab", 2, "ba. ab.=3"),
    # The phrases may come in any order, and all are needed.
    Story("a b", 3, "ba. ab.=3"),
    Story("a b", 3, "bxa. a. b. ab.=4"),
    Story("ab c", 3, "cab. abc.=3"),
    Story("a b c", 4, "cab. abc.=3 ab."),
    Story("a bc d", 4, "dxbca. abcd.=4"),
]

OVERLAPS = [
    # False starts: the phrase's beginning, generated freely, just before the phrase.
    Story("ab", 2, "aab. ab.=4"),
    Story("ab", 1, "aab. ab.=4"),
    Story("ab", 2, "axab. ab.=5"),
    Story("aab", 2, "aaab. aab.=4"),
    Story("aab", 3, "aaaab. aab.=5"),
    Story("abac", 2, "ababac. abac.=5"),
    # A placed word may be used again.
    Story("a", 2, "aa. a.=4"),
    Story("ab", 2, "abb. ab.=4"),
    # No position counts twice, and no phrase counts for another.
    Story("ab bc", 3, "abc. abbc."),
    Story("ab ba", 3, "aba. abba."),
    Story("a a", 3, "a. aa."),
    Story("a a", 3, "a. axa. aa.=4"),
    Story("ab ab", 3, "ab. abab."),
    Story("a ab", 4, "ab. aba."),
    Story("b ab", 4, "ab. bab."),
    Story("a b", 3, "aa. ab.=3"),
    # One token starts either phrase.
    Story("ab ac", 4, "acab. abac.=3"),
    Story("ab ac", 4, "abac. acab.=3"),
]

PRUNING = [
    # A dear word has a row to itself, and so has half of a dear phrase.
    Story("a", 1, "a=3 a. xx xa=5 xa."),
    Story("ab", 1, "a=3 ab. xa=5 xab."),
    Story("ab", 2, "a=3 ab. x y xa=5 xab."),
    Story("ab", 1, "ab=3 ab. xab.=5"),
    Story("ab", 2, "ab=3 ab. xab.=5 ya"),
    # A whole phrase does not compete with half of one.
    Story("ab", 1, "x=0.5 ab=3 ab. xab.=5"),
    # Different phrases share a row.
    Story("a b", 1, "ab.=4 b=2 ba."),
    Story("ab c", 1, "abc.=4 c=2 cab."),
    Story("a b c", 2, "abc.=5 b=1.5 bac.=5 c=2 cab."),
    # One parent fills the row, leaving another with no child.
    Story("a", 2, "xx xy=1.25 xya. y=1.5 yx yxa.=3"),
    Story("a", 2, "xx xy=1.25 xya.=4 y=1.5 yx yxa."),
    # Generated and started hypotheses compete in one pool.
    Story("a", 1, "ax.=4 xa=2 xa."),
    Story("a", 1, "xa.=4 ax=2 ax."),
    # Generating and starting reach the same hypothesis, which takes one slot.
    Story("a", 2, "aa.=4 ax=2 ax."),
    Story("a", 3, "aa.=4 ay=1.5 ax=2 ax."),
    Story("a b", 3, "aaa aax=2 aaxb. aab=7 aab."),
    # One sequence with two lists of counts takes two slots.
    Story("a b", 2, "ab.=5 ax=2 axb."),
    Story("ab ac", 2, "x=2 acab. abac.=3"),
    Story("ab ac", 2, "x=2 abac. acab.=3"),
    # Even where the two phrases are the same.
    Story("a a", 2, "axa.=4 ay=2 aya."),
    Story("ab ab", 2, "abxab.=4 aby=2 abyab."),
    # Finishing takes no slot, and needs none.
    Story("a", 1, "a.=3 ax=0.5", 3),
    Story("a", 2, "a.=3 ax=0.5 ay", 3),
    Story("a", 1, "a.=0.5 ax", 3),
    Story("a", 1, "x=0.5 xa=2 xa.=0.25 a.=2 ax=3"),
    Story("", 1, ".=3 x=0.5", 2),
    *(
        last_slot(phrases, lead_in, ending, width, width + beyond)
        for phrases, lead_in, ending, width in [
            ("a", "", "a.", 1),
            ("a", "a", ".", 2),
            ("a b", "a", "b.", 3),
        ]
        for beyond in (0, 1)
    ),
]

IMPOSSIBLE = [
    Story("a", 2, "x."),
    Story("a", 2, "xa. x."),
    Story("ab", 2, "a. x."),
    Story("ab", 2, "ax xab."),
    Story("a", 2, "ax", 4),
    Story("", 3, "xx", 2),
    Story("a b", 8, "ba. a."),
    Story("a", 1, "xx y=2 ya."),
    # A dead end holds its slot like any other hypothesis, whether open or closed.
    Story("a", 1, "x y=2 ya."),
    Story("ab c", 1, "a c=2 cab."),
    # The only way to the stop token is through an impossible token: started, continued or free.
    Story("a", 2, "a=inf a."),
    Story("ab", 2, "ab=inf ab."),
    Story("a", 2, "ax=inf ax."),
    # A row that has died out lends its slots to no other.
    Story("a", 1, "x=0.5 amm amn=2 amn."),
]

TOO_SHORT = [
    Story("", 1, "x.", 0),
    Story("a", 1, "a.", 0),
    Story("a", 1, "a.", 1),
    Story("ab", 2, "ab.", 2),
    Story("ab c", 2, "abc.", 3),
    Story("a", 2, "xa. a.=4", 2),
]

TIES = [
    Story("a", 2, "xa. ya."),
    Story("a", 2, "a.=2 ax."),
    Story("b", 2, "b.=2 ab."),
    # A hypothesis level with the best finished one can still finish for free, and win the tie.
    Story("a", 2, "a. ax.=0"),
    Story("a", 1, "xa.=3 ya."),
    # The smaller sequence has the worse parent, and the larger last token.
    Story("a", 2, "x=2 xa. ya=2 ya."),
    Story("a", 2, "x=2 xy xya.=3 yx=2 yxa. yy"),
    # The same at a score of 0.
    Story("", 1, ".=0 x=0 x.=0"),
    # The sequence decides before the counts do, whichever way they point.
    Story("a b", 1, "ab.=3 ba."),
    Story("b a", 1, "ab.=3 ba."),
    # The same sequence, so that the counts decide.
    Story("ab ac", 1, "abac. acab.=3"),
    Story("ac ab", 1, "abac.=3 acab."),
    Story("ab ac", 1, "abac.=3 acab."),
]

# The larger sequence leads by 2**-32, at a cut and at the end.
CLOSE = [
    Story("a", 1, f"xa. y={1 - 2**-32} ya.=2"),
    Story("a", 2, f"xa. ya.={1 - 2**-32}"),
    Story("a", 1, f"xxxxxxa. xxxxxy={1 - 2**-32} xxxxxya.=2"),
]

LIMITS = [
    # The stop token, which is not yet allowed, must not use up a place among a parent's best.
    last_slot("a", "", "a.", 8, 8, stop_leads=True),
    last_slot("a", "", "a.", 8, 9),
    last_slot("ab cd", "xab", "cd.", 8, 8),
    last_slot("a", "a", ".", 8, 8),
    Story("ab cd ef gh", 1, "xxxghxxefxxcdxxabxx."),
    # Two hypotheses differ in their first token alone, which decides how well each ends.
    Story("", 2, f"x{'m' * 18}.=4 y=2 y{'m' * 18}."),
    Story("abcd efgh", 1, "efghxabcd.", 20),
]
