"""Known mistakes in `greedy-words`: each is a change to a step of `Writer`."""

from typing import Any

from beamjudge.problem import (
    LARGE_COST,
    OTHER_MISTAKES,
    SMALL_COST,
    Mistake,
    Stock,
    with_result,
    with_steps,
)

from .writer import Choices, Writer

CHOOSING, TIES, STOPPING = "Choosing a word", "Ties", "When to stop"


def least_likely(writer: Writer, choices: Choices) -> list[str]:
    return [word for word in choices if choices[word] == min(choices.values())]


def crashes_if_empty(writer: Writer, choices: Choices) -> bool:
    if writer.last_word() not in writer.next_word:
        return True
    if not choices:
        raise ValueError("there is no word to choose")
    return False


def removing_the_start(sentence: list[str], args: Any) -> list[str]:
    args.next_word.pop(args.start, None)
    return sentence


MISTAKES = [
    Mistake(
        "ignores-probabilities", "basics", CHOOSING,
        "Your code appears to choose a word by its spelling or its place in the dictionary. "
        "Compare the probabilities. `max` of a dictionary compares its keys, not its values.",
        [
            with_steps(likeliest=lambda writer, choices: [max(choices)]),
            with_steps(likeliest=lambda writer, choices: [min(choices)]),
            with_steps(likeliest=lambda writer, choices: list(choices)[:1]),
            with_steps(likeliest=lambda writer, choices: list(choices)[-1:]),
        ],
        cost=LARGE_COST,
    ),
    Mistake(
        "takes-least-likely", "basics", OTHER_MISTAKES,
        "Your code appears to take the word with the lowest probability. If you sort the words, "
        "note that Python puts the smallest first.",
        [with_steps(likeliest=least_likely)],
    ),
    Mistake(
        "stays-at-start", "basics", CHOOSING,
        "Your code appears to look up `start` at every step. Look up the word that you added last.",
        [with_steps(last_word=lambda writer: writer.sentence[0])],
    ),
    Mistake(
        "wrong-tie", "ties", TIES,
        "When words have the same probability, your code appears not to take the one that is "
        "first in alphabetical order. The dictionary may list them in any order.",
        [
            with_steps(break_tie=lambda writer, words: words[0]),
            with_steps(break_tie=lambda writer, words: words[-1]),
            with_steps(break_tie=lambda writer, words: max(words)),
        ],
    ),
    Stock(
        "miscounts-words", "basics", STOPPING, off_by_one="max_words",
        explanation="Your code appears to add one word too few, or one too many. `max_words` "
        "counts the words that you add, so `start` is not one of them.",
    ),
    Mistake(
        "passes-full-stop", "endings", OTHER_MISTAKES,
        "Your code appears to go on after the full stop. The sentence ends there, even if the "
        "dictionary lists words that can follow it.",
        [with_steps(ends_sentence=lambda writer, word: False)],
    ),
    Mistake(
        "missing-word", "endings", STOPPING,
        "Your code appears to expect every word to be a key of `next_word`. If the last word is "
        "not a key, nothing can follow it, and the sentence ends.",
        [with_steps(choices_after=lambda writer, word: writer.next_word[word])],
    ),
    Mistake(
        "no-choices", "endings", OTHER_MISTAKES,
        "Your code appears to choose from an empty dictionary. If the last word's dictionary is "
        "empty, nothing can follow it, and the sentence ends.",
        [with_steps(is_dead_end=crashes_if_empty)], cost=SMALL_COST,
    ),
    Mistake(
        "stops-at-repeat", "limits", STOPPING,
        "Your code appears to stop at a word that is already in the sentence. A word may be used "
        "again. `max_words` is what ends a sentence that repeats itself.",
        [with_steps(refuses=lambda writer, word: word in writer.sentence)],
    ),
    Mistake(
        "drops-full-stop", "endings", OTHER_MISTAKES,
        "Your code appears to leave out the full stop. Add it to the sentence, and then stop.",
        [with_result(lambda sentence, args: [word for word in sentence if word != "."])],
        cost=SMALL_COST,
    ),
    Mistake(
        "drops-start", "basics", OTHER_MISTAKES,
        "Your code appears to return only the words that it added. Begin with `start`.",
        [with_result(lambda sentence, args: sentence[1:])], cost=SMALL_COST,
    ),
    Stock(
        "mutates-input", "basics", OTHER_MISTAKES, [with_result(removing_the_start)],
        explanation="Your code changes `next_word`, which the caller may want to use again. Read "
        "from it, but do not add or remove anything.",
    ),
]  # fmt: skip
