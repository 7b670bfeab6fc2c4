"""Known mistakes in `utf8-stream`: each is a change to a part of `Decoder`."""

import re
from itertools import accumulate, pairwise

from beamjudge.problem import (
    LARGE_COST,
    OTHER_MISTAKES,
    SMALL_COST,
    Change,
    Mistake,
    with_arguments,
    with_result,
    with_steps,
)

from .decoding import REPLACEMENT, Decoder

ALONE, WAITING = "Decoding each token alone", "Waiting until everything decodes"
GUESSING, ENDING = "Looking for the replacement character", "The last chunk"

# A first byte with as many bytes as it asks for, whatever they are; or any one byte.
_BY_LENGTH = re.compile(rb"[\xc2-\xdf].?|[\xe0-\xef].{0,2}|[\xf0-\xf4].{0,3}|.", re.DOTALL)


def decoding_with(errors: str) -> Change:
    return with_steps(decode=lambda decoder, data: data.decode(errors=errors))


def valid_length(data: bytes) -> int:
    try:
        data.decode()
    except UnicodeDecodeError as error:
        return error.start
    return len(data)


def new_part_of_whole_text(decoder: Decoder) -> list[str]:
    texts = ["", *map(decoder.decode, accumulate(decoder.tokens))]
    return [text[len(before) :] for before, text in pairwise(texts)] + decoder.flush(b"")


def without_final_replacements(decoder: Decoder) -> list[str]:
    texts = ["", *(decoder.decode(data).rstrip(REPLACEMENT) for data in accumulate(decoder.tokens))]
    texts.append(decoder.decode(b"".join(decoder.tokens)))
    return [text[len(before) :] for before, text in pairwise(texts)]


def unless_replacement_is_last(decoder: Decoder, data: bytes) -> int:
    return 0 if data[-4:].decode(errors="replace").endswith(REPLACEMENT) else len(data)


def counted_from_the_front(decoder: Decoder, data: bytes) -> int:
    last = _BY_LENGTH.findall(data)[-1] if data else b""
    return len(last) if last and len(last) < decoder.length(last[0]) else 0


def replacing_whole_lengths(decoder: Decoder, data: bytes) -> str:
    parts = _BY_LENGTH.findall(data)
    return "".join(
        part.decode() if valid_length(part) == len(part) else REPLACEMENT for part in parts
    )


def replacing(pattern: str) -> Change:
    """Python's `surrogateescape` gives one character from U+DC80 to U+DCFF for each bad byte."""
    return with_steps(
        decode=lambda d, data: re.sub(pattern, REPLACEMENT, data.decode(errors="surrogateescape"))
    )


HOLDS_NOTHING = with_steps(cut=lambda decoder, data: len(data))
ALL_OR_NOTHING = with_steps(cut=lambda d, data: len(data) * (valid_length(data) == len(data)))
COUNTS_FROM_FRONT = with_steps(unfinished=counted_from_the_front)

MISTAKES = [
    Mistake(
        "decodes-each-token", "split", ALONE,
        "Your code appears to decode each token on its own. A character can begin in one token "
        "and end in a later one, so its first bytes have to wait for the rest.",
        [HOLDS_NOTHING, HOLDS_NOTHING & decoding_with("ignore"),
         HOLDS_NOTHING & decoding_with("strict")], cost=LARGE_COST,
    ),
    Mistake(
        "releases-half-character", "split", GUESSING,
        "Your code appears to decode all the bytes so far, and release the new end of that text. "
        "An unfinished character then goes out as \ufffd, and the real one is never shown.",
        [with_steps(run=new_part_of_whole_text)], cost=LARGE_COST,
    ),
    Mistake(
        "forgets-held-bytes", "split", OTHER_MISTAKES,
        "Your code appears to lose bytes that it should hold. A character can be spread over as "
        "many as four tokens, and all its bytes must be kept until it is complete.",
        [with_steps(kept=lambda d, unreleased, token: token[-len(unreleased) :] * bool(unreleased)),
         with_steps(kept=lambda d, unreleased, token: b"")],
    ),
    Mistake(
        "misses-four-bytes", "split", OTHER_MISTAKES,
        "Your code appears not to wait for the fourth byte of a character. Most emoji have 4 "
        "bytes, so you may need to hold 3.",
        [with_steps(ending=lambda d, data: data[-2:]),
         with_steps(length=lambda d, byte: min(d.right.length(byte), 3)),
         with_steps(length=lambda d, byte: d.right.length(byte) if byte < 0xF0 else 1)],
    ),
    Mistake(
        "holds-complete-character", "basics", OTHER_MISTAKES,
        "Your code appears to hold back the last character even when all its bytes have come. "
        "Release a character with the token that completes it.",
        [with_steps(must_wait=lambda d, count, length: count <= length > 1),
         with_steps(must_wait=lambda d, count, length: count <= min(length, 3)),
         with_steps(must_wait=lambda d, count, length: count <= min(length, 3) > 1),
         with_steps(must_wait=lambda d, count, length: count <= length)],
    ),
    Mistake(
        "holds-finished-text", "release", WAITING,
        "When a token ends in the middle of a character, your code appears to release nothing. "
        "The characters before that one are complete, and must be released now.",
        [with_steps(cut=lambda d, data: 0 if d.unfinished(data) else len(data))],
    ),
    Mistake(
        "stalls-on-invalid", "invalid", WAITING,
        "Your code appears to wait for more bytes whenever decoding fails. No later byte can mend "
        "an invalid one, so the text after it is held up too. Hold only the bytes of an unfinished "
        "last character, and release everything before them.",
        [ALL_OR_NOTHING, ALL_OR_NOTHING & decoding_with("strict"),
         with_steps(cut=lambda d, data: valid_length(data))],
    ),
    Mistake(
        "waits-on-replacement", "invalid", GUESSING,
        "Your code appears to wait whenever the decoded text ends with \ufffd. That may also be "
        "an invalid byte, or a \ufffd that the model wrote. Those must be released at once.",
        [with_steps(cut=unless_replacement_is_last), with_steps(run=without_final_replacements)],
    ),
    Mistake(
        "waits-after-interruption", "invalid", OTHER_MISTAKES,
        "Your code appears to wait for a character's full length, whatever bytes follow its "
        "first. Once a byte comes that is not a continuation byte, the character is cut short.",
        [COUNTS_FROM_FRONT],
    ),
    Mistake(
        "swallows-next-byte", "invalid", OTHER_MISTAKES,
        "When a character is cut short, your code appears to replace the bytes after it too. The "
        "byte that interrupts a character is not part of it, and must be read as usual.",
        [COUNTS_FROM_FRONT & with_steps(decode=replacing_whole_lengths),
         with_steps(decode=replacing_whole_lengths)],
    ),
    Mistake(
        "holds-invalid-byte", "invalid", OTHER_MISTAKES,
        "Your code appears to treat a byte from F8 to FF as the start of a character. No "
        "character starts with one, so there is nothing to wait for.",
        [with_steps(length=lambda d, byte: 4 if byte >= 0xF0 else d.right.length(byte))],
        cost=SMALL_COST,
    ),
    Mistake(
        "drops-invalid", "invalid", OTHER_MISTAKES,
        "Your code appears to drop invalid bytes. Show them as \ufffd, so that the reader can see "
        "that something is missing.",
        [decoding_with("ignore"),
         decoding_with("ignore") & with_steps(flush=lambda d, held: [REPLACEMENT * bool(held)])],
    ),
    Mistake(
        "raises-on-invalid", "invalid", OTHER_MISTAKES,
        "Your code appears to raise an error on invalid bytes. A model can write any bytes, and "
        "the stream must go on. Show them as \ufffd.",
        [decoding_with("strict"),
         decoding_with("strict") & with_steps(flush=lambda d, held: [REPLACEMENT * bool(held)])],
    ),
    Mistake(
        "miscounts-replacements", "invalid", OTHER_MISTAKES,
        "Your code appears to write the wrong number of \ufffd. A character that is cut short "
        "gives one, however many of its bytes came. Every other invalid byte gives one of its own.",
        [replacing("[\udc80-\udcff]"), replacing("[\udc80-\udcff]+"),
         with_steps(flush=lambda d, held: [REPLACEMENT * len(held)])], cost=SMALL_COST,
    ),
    Mistake(
        "loses-ending", "ending", ENDING,
        "Your code appears to forget the bytes that it still holds when the tokens run out. They "
        "are a character that was cut short, so the last chunk is \ufffd.",
        [with_steps(flush=lambda d, held: [""]), with_steps(flush=lambda d, held: [])],
    ),
    Mistake(
        "raises-at-ending", "ending", ENDING,
        "Your code appears to raise an error when the stream ends in the middle of a character. "
        "That happens when a response reaches its token limit. The last chunk is then \ufffd.",
        [with_steps(flush=lambda d, held: [held.decode()])],
    ),
    Mistake(
        "drops-real-character", "limits", OTHER_MISTAKES,
        "Your code appears to remove a byte-order mark (EF BB BF), or a \ufffd that the model "
        "wrote. Both are valid characters, and are released like any other.",
        [with_steps(decode=lambda d, data: data.decode("utf-8-sig", "replace")),
         with_steps(decode=lambda d, data: d.right.decode(data.replace(b"\xef\xbf\xbd", b"")))],
        cost=SMALL_COST,
    ),
    Mistake(
        "skips-empty-tokens", "limits", OTHER_MISTAKES,
        "Your code appears to pass over empty tokens. Each token gets a chunk, even if it has no "
        "bytes.",
        [with_arguments(tokens=lambda args: [*filter(None, args.tokens)])], cost=SMALL_COST,
    ),
    Mistake(
        "skips-empty-chunks", "basics", OTHER_MISTAKES,
        "Your code appears to leave out some empty chunks. Each token gets a chunk, and so does "
        "the end of the stream, even with nothing to release.",
        [with_result(lambda chunks, args: [*filter(None, chunks)]),
         with_steps(flush=lambda d, held: [d.decode(held)] if held else [])], cost=SMALL_COST,
    ),
    Mistake(
        "repeats-released-text", "basics", OTHER_MISTAKES,
        "Your chunks appear to repeat the text released so far. A chunk is only the new text.",
        [with_result(lambda chunks, args: [*accumulate(chunks)])], cost=SMALL_COST,
    ),
    Mistake(
        "returns-one-string", "basics", OTHER_MISTAKES,
        "Your code appears to return the whole text as one string. The task is to say when each "
        "part may be shown: return a list, with a chunk for each token and one for the end.",
        [with_result(lambda chunks, args: "".join(chunks))], cost=LARGE_COST,
    ),
]  # fmt: skip
