"""`bpe-tokens` against GPT-2's tokenizer, and the real figures that its notebook quotes."""

import inspect
import json
import textwrap
from pydoc_data.topics import topics

import pytest
import transformers
from transformers.convert_slow_tokenizer import bytes_to_unicode

from beamjudge.huggingface import load_model
from beamjudge.judging.suite import Suite
from beamjudge.lesson import reference
from beamjudge.pack import open_pack

GPT2 = "openai-community/gpt2"


@pytest.fixture(scope="module")
def tokenizer():
    return transformers.AutoTokenizer.from_pretrained(GPT2)


@pytest.fixture(scope="module")
def encode(tokenizer):
    """The reference with GPT-2's merges. GPT-2 numbers the bytes in another order."""
    table = json.loads(tokenizer.backend_tokenizer.to_str())["model"]
    ours = {char: byte for byte, char in bytes_to_unicode().items()}
    ours |= {left + right: token for token, (left, right) in enumerate(table["merges"], 256)}
    merges = [[ours[left], ours[right]] for left, right in table["merges"]]
    theirs = {token: table["vocab"][spelling] for spelling, token in ours.items()}
    assert len(merges) == 50_000
    return lambda text: [theirs[token] for token in reference("bpe-tokens")(text, merges)]


def first_lines(text):
    """500 lines with something on them, each with the blank lines before it."""
    lines, blank = [], ""
    for line in text.splitlines(keepends=True):
        blank += line
        if line.strip():
            lines.append(blank)
            blank = ""
    assert len(lines) >= 500
    return lines[:500]


def test_a_thousand_lines_of_english_and_code(tokenizer, encode):
    english = first_lines(topics["types"] + topics["execmodel"] + topics["objects"])
    code = first_lines(inspect.getsource(textwrap) + inspect.getsource(json.decoder))
    lines = english + code
    for start in range(0, 1000, 20):
        text = "".join(lines[start : start + 20])
        assert encode(text) == tokenizer.encode(text)


def test_every_hidden_text_is_split_as_gpt2_splits_it(tokenizer):
    entry = open_pack()["bpe-tokens"]
    split = entry.reference.__globals__["PIECE"].findall
    for text, _ in (case.args for case in Suite(entry).cases):
        spans = tokenizer.backend_tokenizer.pre_tokenizer.pre_tokenize_str(text)
        assert split(text) == [text[start:end] for _, (start, end) in spans]


def test_the_tokens_that_the_notebook_quotes(encode):
    assert (encode("text"), encode(" text")) == ([5239], [2420])
    assert encode("Once upon a time") == [7454, 2402, 257, 640]
    assert encode("Once upon a ") == [7454, 2402, 257, 220]
    line = "\n        return x"
    code_tokenizer = transformers.AutoTokenizer.from_pretrained("HuggingFaceTB/SmolLM2-135M")
    assert (len(encode(line)), len(code_tokenizer.encode(line))) == (10, 3)


def test_the_probabilities_that_the_notebook_quotes(encode):
    model = load_model(GPT2)
    assert model(encode("Once upon a"))[640] == pytest.approx(0.18, abs=0.005)
    assert model(encode("Once upon a "))[encode("time")[0]] < 1e-7
