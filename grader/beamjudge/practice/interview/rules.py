"""A spec as an interviewer uses it: a short statement, and rules to give on request."""

import math
import re
import tomllib
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from ...errors import CannotJudge
from ...pack import Entry

_SECTION = re.compile(r"^## +(.+?) *$", re.MULTILINE)
_RULE = re.compile(r"^(\d+)\. +\*\*(.+?)[.:?]?\*\*[.:]?\s*", re.MULTILINE)
_RULES_HEADING = "Exact rules"
# Other sections that a candidate may ask for, and words that ask for them.
_OTHER_TOPICS = {
    "Limits": "size large big long many fast time memory range constraint",
    "Floating point": "float tolerance precision rounding digit accurate",
}
_SMALL_WORDS = (
    "a about an and any anything are as at be by can could do does for from get happen happens has "
    "have how i if in is it its me may must my need of on one or our should so tell than that the "
    "their them then there they this to two us was we what when where which who will with would "
    "you your"
)
# How much a word of a question counts, by where a rule has it.
_IN_TOPIC, _IN_WORDS, _IN_TEXT = 4, 3, 1
# To be sure, a rule must score this many times any other, and have this share of the words asked.
_LEAST_LEAD, _LEAST_COVER = 2, 0.65
_MOST_OFFERED = 3


class Rule(NamedTuple):
    # Its number in the spec, or "" for a section such as the limits.
    number: str
    topic: str
    text: str
    # From rules.toml: other words for the topic, and what shows that the rule was broken.
    words: str = ""
    mistakes: Sequence[str] = ()
    groups: Sequence[str] = ()

    @property
    def markdown(self) -> str:
        title = f"Rule {self.number}: {self.topic}" if self.number else self.topic
        gap = "\n\n" if self.text.startswith(("- ", "|")) else " "
        return f"**{title}.**{gap}{self.text}"


def statement(entry: Entry) -> str:
    """The spec down to its exact rules. A spec without that heading is given whole."""
    return entry.text(entry.spec_path).partition(f"\n## {_RULES_HEADING}")[0].rstrip() + "\n"


def rules_of(entry: Entry) -> list[Rule]:
    """Empty for a spec without exact rules."""
    _, *pieces = _SECTION.split(entry.text(entry.spec_path))
    sections = dict(zip(pieces[::2], pieces[1::2]))
    if _RULES_HEADING not in sections:
        return []
    _, *pieces = _RULE.split(sections[_RULES_HEADING])
    notes = rule_notes(entry)
    rules = [
        Rule(number, topic, _unindented(text, len(f"{number}. ")))
        for number, topic, text in zip(pieces[::3], pieces[1::3], pieces[2::3])
    ]
    rules += [
        Rule("", topic, sections[topic].strip(), words)
        for topic, words in _OTHER_TOPICS.items()
        if topic in sections
    ]
    return [rule._replace(**notes.get(rule.topic, {})) for rule in rules]


def _unindented(text: str, width: int) -> str:
    return re.sub(rf"(?m)^ {{1,{width}}}", "", text).strip()


def rule_notes(entry: Entry) -> dict[str, dict[str, Any]]:
    """The problem's `rules.toml`, by topic."""
    path = entry.folder / "rules.toml"
    try:
        notes = tomllib.loads(entry.text(path)) if path.exists() else {}
    except tomllib.TOMLDecodeError as error:
        raise CannotJudge(f"{path} is not valid: {error}") from error
    kinds = {"words": str, "mistakes": list, "groups": list}
    for topic, table in notes.items():
        if not isinstance(table, dict) or any(type(table[k]) is not kinds.get(k) for k in table):
            raise CannotJudge(
                f"{path} is not valid. [{topic}] must be a table, with only `words` (a string), "
                "`mistakes` and `groups` (lists of names)."
            )
    return notes


class Match(NamedTuple):
    # The likeliest first. Empty if no word of the question is in any rule.
    rules: list[Rule]
    # Whether the first is certainly the one that was meant.
    is_sure: bool


def matching(question: str, rules: Sequence[Rule]) -> Match:
    """The rules that a question may be about. It may also be a rule's number or its topic."""
    plain = question.lower().strip(" ?.").removeprefix("rule ")
    if named := [rule for rule in rules if plain and plain in (rule.number, rule.topic.lower())]:
        return Match(named, is_sure=True)
    weights = [
        dict.fromkeys(_stems(rule.text), _IN_TEXT)
        | dict.fromkeys(_stems(rule.words), _IN_WORDS)
        | dict.fromkeys(_stems(rule.topic), _IN_TOPIC)
        for rule in rules
    ]
    # A word that many rules use says little about which one is meant.
    uses = Counter(stem for each in weights for stem in each)
    asked = _stems(question)
    scores = [
        sum(each[stem] / math.sqrt(uses[stem]) for stem in sorted(asked & each.keys()))
        for each in weights
    ]
    ranked = sorted((at for at, score in enumerate(scores) if score), key=lambda at: -scores[at])
    if not ranked:
        return Match([], is_sure=False)
    best, *others = ranked
    # In a sentence, a single word often misleads: "Can the limit be zero?" is about no probability.
    key_words = sum(weights[best].get(stem, 0) > _IN_TEXT for stem in asked)
    has_key_words = key_words >= min(len(asked), 2)
    is_far_ahead = all(scores[best] >= _LEAST_LEAD * scores[other] for other in others)
    covers_the_question = len(asked & weights[best].keys()) >= _LEAST_COVER * len(asked)
    is_sure = has_key_words and is_far_ahead and covers_the_question
    return Match([rules[at] for at in ranked[:_MOST_OFFERED]], is_sure)


def _stems(text: str) -> set[str]:
    """Its words without their endings, so that "ties", "tied" and "tie" are one."""
    words = set(re.findall(r"[^\W_]+", text.lower())) - set(_SMALL_WORDS.split())
    words = {re.sub(r"(?<=\w\w)(ies|ied|ing|ed|es|ly|(?<!s)s|e|y)$", "", word) for word in words}
    return {re.sub(r"(\w)\1$", r"\1", word) for word in words}
