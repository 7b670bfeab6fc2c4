"""`continuous-batching` against each request alone, and against every schedule."""

from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from beamjudge.lesson import draw, pitfall, reference

serve = reference("continuous-batching")
REQUESTS = st.tuples(st.lists(st.integers(0, 3), min_size=1, max_size=3), st.integers(0, 5))


def next_token(sequence):
    return (sum(at * token for at, token in enumerate(sequence, 1)) + len(sequence)) % 4


def alone(prompt, limit, stop_id):
    new = []
    while len(new) < limit and stop_id not in new:
        new.append(next_token(prompt + new))
    return new


def schedules(lengths, slots):
    """When each request ends, for every choice of slots in which requests start in order."""
    for choice in product(range(slots), repeat=len(lengths)):
        free_after, start, ends = [0] * slots, 0, []
        for slot, length in zip(choice, lengths):
            if length:
                start = max(start, free_after[slot])
                free_after[slot] = start + length
            ends.append(length and start + length)
        yield ends


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(REQUESTS, max_size=6), st.integers(1, 3), st.integers(0, 3))
def test_each_request_gets_what_it_would_alone_as_early_as_it_can(requests, slots, stop_id):
    sizes = []

    def step_fn(batch):
        sizes.append(len(batch))
        return list(map(next_token, batch))

    results = serve(step_fn, [p for p, _ in requests], [n for _, n in requests], slots, stop_id)

    answers = [alone(prompt, limit, stop_id) for prompt, limit in requests]
    possible = list(schedules(list(map(len, answers)), slots))
    assert results == list(zip(answers, map(min, zip(*possible))))
    assert len(sizes) == min(max(ends, default=0) for ends in possible)
    assert all(1 <= size <= slots for size in sizes)


def test_a_right_result_with_wrong_calls_is_rejected():
    report = pitfall("continuous-batching", "one-at-a-time", 1)
    assert report.counterexample.got == list(map(list, report.counterexample.expected))
    assert report.message.startswith("Your result is right, but your call 1 holds")


def test_the_schedule_is_drawn():
    def countdown(batch):
        return [sequence[-1] - 1 for sequence in batch]

    picture = draw("continuous-batching", countdown, [[3], [1], [4]], [5, 5, 2], 2, 0)
    assert repr(picture).split("\n")[1:] == [
        "           call 1  call 2  call 3",
        "request 0  2       1       0 stop",
        "request 1  0 stop  .       .",
        "request 2  waits   3       2",
    ]
