"""`utf8-stream` against a table of every character, and against Python's incremental decoder."""

import codecs
from itertools import accumulate

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from beamjudge.judging.suite import Suite
from beamjudge.pack import open_pack

ENTRY = open_pack()["utf8-stream"]
BYTES = bytes.fromhex("41 7f 80 8f 90 9f a0 bf c0 c2 df e0 e1 ed ef f0 f1 f4 f5 f8 ff")
TOKENS = st.lists(st.lists(st.sampled_from(BYTES), max_size=4).map(bytes), max_size=5)
# Each run of 64 characters differs only in its last byte, so one of each gives all the beginnings.
ENCODED = [chr(code).encode(errors="ignore") for code in range(0, 0x110000, 64)]
BEGINNINGS = {char[:length] for char in ENCODED for length in range(1, len(char))}


def certain(data):
    """The text that is the same however the bytes go on."""
    for length in (3, 2, 1):
        if data[-length:] in BEGINNINGS:
            return data.removesuffix(data[-length:]).decode(errors="replace")
    return data.decode(errors="replace")


@settings(derandomize=True, deadline=None, max_examples=300)
@given(TOKENS)
def test_each_chunk_is_all_that_no_later_byte_can_change(tokens):
    assume(ENTRY.problem.accepts((tokens,)))
    released = [*map(certain, accumulate(tokens)), b"".join(tokens).decode(errors="replace")]
    assert list(accumulate(ENTRY.reference(tokens))) == released


@settings(derandomize=True, deadline=None, max_examples=200)
@given(TOKENS)
def test_the_text_does_not_depend_on_the_tokens(tokens):
    assert "".join(ENTRY.reference(tokens)) == b"".join(tokens).decode(errors="replace")


def test_pythons_incremental_decoder_agrees_on_every_hidden_case():
    for (tokens,) in (case.args for case in Suite(ENTRY).cases):
        decoder = codecs.getincrementaldecoder("utf-8")("replace")
        chunks = [*map(decoder.decode, tokens), decoder.decode(b"", final=True)]
        assert ENTRY.reference(tokens) == chunks


def test_no_case_depends_on_when_a_forbidden_form_is_released():
    """Python holds ED A0 although it can never become a character, and releases E0 80."""
    for start in (b"\xed\xa0", b"\xe0\x80", b"\xf4\x90\x80", b"\xc0"):
        assert not ENTRY.problem.accepts(([start[:1], start[1:], b"a"],))
        assert ENTRY.problem.accepts(([start + b"a"],))
