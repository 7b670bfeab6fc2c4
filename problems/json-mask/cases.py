"""The hidden cases. Texts and tokens are written with spaces between them."""

from collections.abc import Iterable, Iterator
from itertools import accumulate, product
from random import Random

from beamjudge.problem import Args

from .masking import DIGITS, RIGHT, STOP, state_after

EXAMPLES: list[Args] = [
    ('{"a":[1', ["2", ',"', "]}", ",]", "}", STOP]),
    ("12", ["3", ",", STOP]),
    ('["a', ["}", '"]', '"}', '\\"', "\\n", STOP]),
]

# Each place in which a value can stand.
_PLACES = ["", "[", "[1,", '{"a":', '[{"a":', '{"a":[']
# Those that open and close come more often, so that a random text does not stay in one string.
_CHARACTERS = '[[]]]{{}}}"""""",,,::-019a\\'


def continuation(rng: Random, text: str, length: int) -> str:
    """Random characters that may follow the text: fewer than `length` if the value ends."""
    state, added = state_after(text), ""
    for char in rng.choices(_CHARACTERS, k=8 * length):
        if state and len(added) < length and (following := RIGHT.step(state, char)):
            state, added = following, added + char
    return added


def tokens_near(rng: Random, text: str, count: int) -> list[str]:
    """Tokens that fit, and tokens that may go wrong at one character."""
    tokens = []
    for _ in range(count):
        token = continuation(rng, text, rng.randint(1, 5))
        at, stray = rng.randint(0, len(token)), rng.choice(_CHARACTERS)
        is_kept = token and rng.random() < 0.4
        tokens.append(token if is_kept else token[:at] + stray + token[at + rng.randint(0, 1) :])
    return list(dict.fromkeys(tokens))


def _each(rng: Random, texts: Iterable[str], tokens: Iterable[str]) -> Iterator[Args]:
    """Each text with all the tokens, in a fresh order."""
    vocab = list(dict.fromkeys(tokens))
    for text in texts:
        yield text, rng.sample(vocab, len(vocab))


def _beginnings(*texts: str) -> list[str]:
    return list(dict.fromkeys(part for text in texts for part in accumulate(text, initial="")))


def basics(rng: Random) -> Iterator[Args]:
    yield from _each(rng, _beginnings('[12,"a"', '{"a":1,"b":"c"'), '[{",:1a')
    yield from _each(rng, ["[1", '["a"'], "]")
    yield from _each(rng, ['{"a":1', '{"a":"b"'], "}")


def spans(rng: Random) -> Iterator[Args]:
    for value in ('[12,"a",3]', '{"a":1,"b":"c"}'):
        for at, text in enumerate(_beginnings(value[:-1])):
            fitting = list(accumulate(value[at : at + 5]))
            spoiled = [token + stray for token in fitting for stray in "a:"]
            yield from _each(rng, [text], fitting + spoiled)


def nesting(rng: Random) -> Iterator[Args]:
    yield EXAMPLES[0]
    pairs = map("".join, product("[]{},:", ']},"1'))
    longer = '"a"] "a"} "a", "a":1} "a"" 1,] []] {}} [{}] ]]] }]} ]}] ],[ },{ ],"a": :1,}'
    texts = _beginnings('[[],{"a":[1],"b":{}},2]', '{"a":{"a":[{}]}}', "[]", "{}", "1", '"a"')
    yield from _each(rng, texts, [*'[]{},:"1', *pairs, *longer.split()])
    for _ in range(12):
        text = rng.choice(_PLACES[1:])
        text += continuation(rng, text, rng.randint(2, 12))
        yield text, tokens_near(rng, text, 12)


def numbers(rng: Random) -> Iterator[Args]:
    tokens = '- -- -0 -1 -01 -10 00 01 09 10 100 1- 0- -, 0, 0,0 -] 0] 1] -} 0} -" -[ -{ , ] } [ "'
    starts = ["", "-", "0", "-0", rng.choice(DIGITS[1:]), "-10"]
    texts = map("".join, product(["", "[", '{"a":', "[0,"], starts))
    yield from _each(rng, texts, [*DIGITS, *tokens.split()])


def strings(rng: Random) -> Iterator[Args]:
    tokens = (
        r'a n " \ \" \\ \a \\\ \"a \\a \\" \\"a \\\"a "a "" ] } [ , : "] "} ": ", \"] \\"] \\":'
    )
    insides = ["", "\\", '\\"', "\\\\", "\\\\\\", "]}", "[{,:", '\\\\"', '["']
    texts = [f'{place}"{inside}' for place in ("", "[", "{", '{"":') for inside in insides]
    yield from _each(rng, texts, [*tokens.split(), " ", "a b", "01"])


def stop(rng: Random) -> Iterator[Args]:
    yield from EXAMPLES[1:]
    values = ["", "-", "0", "-0", "7", "-12", '"', '"a', '"a"', '""', '"\\', '"\\"', '"\\\\"']
    values += ["[", "[]", "[1]", "[[]]", "{", "{}", '{"a', '{"a"', '{"a":', '{"a":1}', '"]', '"["']
    texts = values + [place + value for place in _PLACES[1:4] for value in ("0", "7", '"a"', "[]")]
    yield from _each(rng, [*texts, '["a', "[1,", '["]'], [STOP, "1"])
    yield from _each(rng, ["1", "[]", '"a', "[1"], [STOP])
    lookalikes = ["<eos", "eos", "<", "<eos>!", "<EOS>", '"<eos>', " <eos>", "</s>"]
    yield from _each(rng, ["1", "[]", '"a', '"<eos>', '"<eos>"', '["<'], [STOP, *lookalikes])
    yield '"<', ["eos>"]


def limits(rng: Random) -> Iterator[Args]:
    every_mode = [*_beginnings('{"a":[-1,'), '"', '"\\', "0", "1", "[]", '{"a":0,']
    ascii_characters = list(map(chr, range(128)))
    unusual = "é ² ٣ １ 1٣ 😀 \uffff true false null NaN 1.5 1e3 1_0 'a' u0041 \\u0041 \\/ \\t"
    spaces = [
        "\x85",
        "\xa0",
        "\u2028",
        " 1",
        "1 ",
        ", ",
        "1\n",
        "]\n",
        '"\n',
        "a\n",
        "a\x1f",
        '"\t"',
    ]
    yield from _each(rng, every_mode, ascii_characters + unusual.split() + spaces)
    yield from _each(
        rng, ['"é😀\x7f \u2028"', '{"a":1,"a":2}', '{"":0}', "9" * 100], [STOP, "9", ","]
    )
    closers = [start + "]" * count for start in ("", "}") for count in (1, 2, 18, 19)]
    deep = ["[" * 100, "[" * 18, "[" * 50 + "]" * 49, '[{"":' * 20, '{"":' + "[" * 18 + "{"]
    yield from _each(rng, deep, [*closers, "]" * 20, "[" * 20, "0" + "}]" * 9, "0}]]", STOP])
    # The outermost bracket must still be known after many others have opened and closed.
    yield from _each(
        rng, [place + "[" * 47 + "]" * 47 for place in ("[", '{"":')], ["]", "}", ",1"]
    )
    yield '"' + "a" * 99, ["a" * 20, "a" * 19 + "\n", "a" * 18 + '"a', "a" * 19 + '"']
    many = list(map("".join, product('[]{},:"1', repeat=3)))
    yield "[" + '{"a":[1]},' * 9 + '{"ab":[12', [*rng.sample(many, 299), STOP]
