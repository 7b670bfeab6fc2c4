"""`json-mask` against a search with `json.loads`, and against partial matching in `regex`."""

import json
import re
from functools import cache
from itertools import product

import regex
from hypothesis import given, settings
from hypothesis import strategies as st

from beamjudge.judging.suite import Suite
from beamjudge.pack import open_pack

ENTRY = open_pack()["json-mask"]
GRAMMAR = regex.compile(
    r"""(?&value) (?(DEFINE)
    (?<value> -?(?:0|[1-9][0-9]*) | (?&string)
        | \[ (?: (?&value) (?:,(?&value))* )? \] | \{ (?: (?&pair) (?:,(?&pair))* )? \} )
    (?<pair> (?&string) : (?&value) )
    (?<string> " (?: [^"\\\x00-\x1f] | \\["\\] )* " ))""",
    regex.VERBOSE,
)
# On these characters, our grammar and JSON are the same.
CHARACTERS = '[]{}",:-01a\\'
STRINGS = st.text('a"\\]', max_size=2)
VALUES = st.recursive(
    st.sampled_from([0, 1, -1, 10]) | STRINGS,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(STRINGS, inner, max_size=2),
    max_leaves=3,
)


def is_json(text):
    try:
        json.loads(text)
    except ValueError:
        return False
    return True


@cache
def can_be_finished(text):
    """Tries every way to end a string or a pair, followed by every run of closing brackets."""
    most = len(re.findall(r"[\[{]", text))
    runs = ["".join(run) for length in range(most + 1) for run in product("]}", repeat=length)]
    parts = product(["", '"', '""'], ["", "1", ":1", '"":1'], runs)
    return any(is_json(text + "".join(ending)) for ending in parts)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(VALUES, st.integers(0, 12), st.sets(st.text(CHARACTERS, min_size=1, max_size=2), max_size=4))
def test_a_token_is_allowed_if_some_ending_makes_json(value, length, tokens):
    whole = json.dumps(value, separators=",:")
    text, vocab = whole[:length], sorted({*tokens, whole[length : length + 3] or "]"})
    expected = [can_be_finished(text + token) for token in vocab]
    assert ENTRY.reference(text, [*vocab, "<eos>"]) == [*expected, is_json(text)]


def test_partial_matching_agrees_on_every_hidden_case():
    for text, vocab in (case.args for case in Suite(ENTRY).cases):
        matches = [
            GRAMMAR.fullmatch(text)
            if token == "<eos>"
            else GRAMMAR.fullmatch(text + token, partial=True)
            for token in vocab
        ]
        assert ENTRY.reference(text, vocab) == list(map(bool, matches)), text
