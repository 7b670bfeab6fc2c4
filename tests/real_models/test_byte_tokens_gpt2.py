"""`utf8-stream` on GPT-2's tokens, and the tokens that two notebooks quote."""

from random import Random

import nbformat
import pytest
import transformers
from transformers.convert_slow_tokenizer import bytes_to_unicode

from beamjudge.pack import open_pack

UTF8_STREAM = open_pack()["utf8-stream"]


@pytest.fixture(scope="module")
def tokenizer():
    return transformers.AutoTokenizer.from_pretrained("openai-community/gpt2")


@pytest.fixture(scope="module")
def token_bytes(tokenizer):
    """The bytes of each token. GPT-2 stores each byte as a printable character."""
    byte_of = {char: byte for byte, char in bytes_to_unicode().items()}
    spellings = tokenizer.convert_ids_to_tokens(list(range(len(tokenizer))))
    return [bytes(map(byte_of.get, spelling)) for spelling in spellings]


def test_the_chunks_join_to_what_the_tokenizer_decodes(tokenizer, token_bytes):
    rng = Random(0)
    not_ascii = [token for token, data in enumerate(token_bytes) if not data.isascii()]
    for _ in range(500):
        tokens = rng.choices(not_ascii, k=12)
        chunks = UTF8_STREAM.reference([token_bytes[token] for token in tokens])
        assert "".join(chunks) == tokenizer.backend_tokenizer.decode(tokens)


def test_the_tokens_that_the_notebook_quotes(tokenizer, token_bytes):
    names = {"reference": lambda problem: UTF8_STREAM.reference}
    for cell in nbformat.read(UTF8_STREAM.notebook_path, as_version=4).cells:
        if cell.source.startswith(("TOKENS =", "morning =", "GREETINGS =")):
            exec(cell.source, names)
    greetings = [[*map(bytes.fromhex, each.split("|"))] for each in names["GREETINGS"].values()]
    for quoted in (names["TOKENS"], names["morning"], *greetings):
        text = b"".join(quoted).decode()
        assert [token_bytes[token] for token in tokenizer.encode(text)] == quoted


def test_the_tokens_that_the_json_notebook_quotes(token_bytes):
    assert {b'":"', b'":[', b'],"'} <= set(token_bytes)
