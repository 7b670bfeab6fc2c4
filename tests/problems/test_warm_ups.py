"""The warm-ups lead into callback-beam, and their dictionaries can be shrunk and edited."""

import pytest

from beamjudge.judging.suite import Suite
from beamjudge.lesson import pitfall, reference
from beamjudge.models import HashedModel
from beamjudge.pack import open_pack
from beamjudge.web.browser.controls import BadEdit
from beamjudge.web.browser.explorer import Explorer


@pytest.mark.parametrize("width", [1, 2, 5])
def test_beam_step_in_a_loop_is_callback_beam(width):
    for salt in range(20):
        model = HashedModel(5, salt, never=(0,))
        sequences, scores = [[1]], [0.0]
        for _ in range(4):
            beam = reference("beam-step")(sequences, scores, list(map(model, sequences)), width)
            sequences, scores = map(list, zip(*beam))
        assert sequences == reference("callback-beam")([1], model, 4, width, 0)


def test_greedy_words_shows_a_mistake_on_a_dictionary_of_one_word():
    assert "next_word = {'the': {'dog': 0.5, 'cat': 0.5}}" in repr(
        pitfall("greedy-words", "wrong-tie")
    )


def test_greedy_words_has_a_field_for_each_probability():
    explorer = Explorer(Suite(open_pack()["greedy-words"]))
    example = "Example 1 of the spec"
    edits = {"next_word['dog']['runs']": "0.3"}
    tree = explorer.searches(explorer.read(example, edits))[0].tree
    assert tree.name(tree.winner) == "[the,dog,.]"
    with pytest.raises(BadEdit, match=r"next_word\['dog'\]\['\.'\] must be a number from") as bad:
        explorer.read(example, {"next_word['dog']['.']": "2"})
    assert bad.value.names == ["next_word['dog']['.']"]
