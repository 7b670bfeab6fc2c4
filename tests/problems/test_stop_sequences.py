from itertools import accumulate, product

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from beamjudge.pack import open_pack

ENTRY = open_pack()["stop-sequences"]
TOKENS = st.lists(st.text("abx", max_size=3), max_size=6)
STOPS = st.lists(st.text("ab", min_size=1, max_size=4), max_size=3)


def answer(text, stops):
    """The text before the first stop string to end, and whether there was one."""
    for end in range(len(text) + 1):
        for start in range(end):
            if text[start:end] in stops:
                return text[:start], True
    return text, False


def certain(text, stops):
    """What is in the answer however the text goes on."""
    futures = ("".join(chars) for length in range(4) for chars in product("ab", repeat=length))
    return min((answer(text + future, stops)[0] for future in futures), key=len)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(TOKENS, STOPS)
def test_each_chunk_is_all_that_no_future_can_take_back(tokens, stops):
    assume(ENTRY.problem.accepts((tokens, stops)))
    released = []
    for text in accumulate(tokens):
        released.append(certain(text, stops))
        if answer(text, stops)[1]:
            break
    else:
        released.append("".join(tokens))
    assert list(accumulate(ENTRY.reference(tokens, stops))) == released


@settings(derandomize=True, deadline=None, max_examples=200)
@given(TOKENS, STOPS)
def test_the_text_does_not_depend_on_the_tokens(tokens, stops):
    assert "".join(ENTRY.reference(tokens, stops)) == answer("".join(tokens), stops)[0]
