"""Wrong steps for `CallbackSearch`, from which the known mistakes of five problems are made."""

import heapq
import math
from collections.abc import Callable

from beamjudge.authoring.steps import Change, with_arguments, with_steps
from beamjudge.errors import OutOfTime
from beamjudge.tree import Path

from .callback_search import Beam, Step
from .callback_search import CallbackSearch as Search
from .floats import log_or_minus_infinity, single

_MOST_HYPOTHESES = 300


def reading_rows_as(read: Callable[[list[float]], list[float]]) -> Change:
    return with_arguments(next_token_fn=lambda args: lambda path: read(args.next_token_fn(path)))


def taking_steps(count: Callable[[int, int], int]) -> Change:
    """`count` gets max_token and the prompt's length."""
    return with_arguments(max_token=lambda a: max(count(a.max_token, len(a.input_seq)), 0))


def taking_zeros(log: Callable[[float], float]) -> Change:
    return with_steps(choices=lambda s, row: enumerate(row), log=staticmethod(log))


def adding_epsilon(epsilon: float) -> Change:
    return taking_zeros(lambda prob: math.log(prob + epsilon))


def in_float32(search: Search, score: float, prob: float) -> float:
    return single(score + single(search.log(prob)))


FLOAT32_ROWS = reading_rows_as(lambda row: list(map(single, row)))


def multiplied(search: Search, score: float, prob: float) -> float:
    return log_or_minus_infinity(math.exp(score) * prob)


def running_total(search: Search, score: float, path: Path) -> Beam:
    choices = search.choices(search.ask(path))
    return [(score := search.extend(score, prob), (*path, token)) for token, prob in choices]


def free_ending(search: Search, score: float, path: Path) -> Beam:
    children = search.right.children(score, path)
    return [(score if child[-1] == search.stop else total, child) for total, child in children]


def without_stop(search: Search, path: Path) -> Path:
    return tuple(token for token in search.right.generated(path) if token != search.stop)


def prompt_can_finish(search: Search) -> Beam:
    going, ended = search.by_ending(search.right.start())
    search.finished += ended
    return going


def by_stop_anywhere(search: Search, hypotheses: Beam) -> tuple[Beam, Beam]:
    going = [each for each in hypotheses if search.stop not in each[1]]
    return going, [each for each in hypotheses if search.stop in each[1]]


def needing_enough_tokens(error: type[Exception]) -> Change:
    """As a library's top-k does when it is asked for more than there is."""

    def ask(search: Search, path: Path) -> list[float]:
        if len(row := search.model(path)) < search.width:
            raise error
        return row

    return with_steps(ask=ask)


def shortlisting(count: Callable[[int], int], always_stop: bool = False) -> Change:
    """Each parent offers only its best extensions. `count` gets the width."""

    def shortlist(search: Search, children: Beam) -> Beam:
        best, rest = children[: count(search.width)], children[count(search.width) :]
        return best + search.by_ending(rest)[1] if always_stop else best

    return with_steps(
        candidates=lambda s, beam: [
            child for parent in beam for child in shortlist(s, s.ranked(s.children(*parent)))
        ]
    )


def best_child_each(search: Search, beam: Beam) -> Beam:
    """A lone parent fills the beam. Otherwise each offers its ending and one other extension."""
    families = [search.by_ending(search.ranked(search.children(*parent))) for parent in beam]
    count = 1 if len(beam) > 1 else None
    return [child for going, ended in families for child in going[:count] + ended]


def cut_by_parent(search: Search, candidates: Beam) -> Step:
    """Every parent keeps a whole beam of children."""
    going, ended = search.by_ending(candidates)
    families: dict[Path, Beam] = {}
    for child in going:
        families.setdefault(child[1][:-1], []).append(child)
    kept = [child for family in families.values() for child in family[: search.width]]
    if len(kept) > _MOST_HYPOTHESES:
        raise OutOfTime
    return Step(search.ranked(kept), [], ended)


def cut_before_split(search: Search, candidates: Beam) -> Step:
    step: Step = search.right.split(candidates[: search.width])
    return step


def cut_to_free_slots(search: Search, candidates: Beam) -> Step:
    return cut_before_split(search, candidates[: max(search.width - len(search.finished), 0)])


def endings_stay_in_beam(search: Search, candidates: Beam) -> Step:
    best = search.ranked(search.finished + candidates)[: search.width]
    search.finished.clear()
    going, ended = search.by_ending(best)
    return Step(going, [], ended)


def every_ending_takes_a_slot(search: Search, candidates: Beam) -> Step:
    going, ended = search.by_ending(candidates)
    return Step(going[: max(search.width - len(search.finished) - len(ended), 0)], [], ended)


def endings_go_on(search: Search, candidates: Beam) -> Step:
    return Step(candidates[: search.width], [], search.by_ending(candidates)[1])


def leader_has_ended(search: Search, beam: Beam) -> bool:
    """Whether the best candidate of the latest step was an ending."""
    return any(score >= beam[0][0] for score, _ in search.history[-1].ended)


def as_found(search: Search, contenders: Beam) -> Beam:
    """Finished sequences in the order of their parents: by step, then by slot."""
    position = {path: index for index, path in enumerate(search.asked())}
    if not search.finished:
        return contenders
    return sorted(contenders, key=lambda each: position.get(each[1][:-1], 0))


def in_heap_order(search: Search, contenders: Beam) -> Beam:
    heap: Beam = []
    for score, path in as_found(search, contenders):
        heapq.heappush(heap, (-score, path))
    return [(-cost, path) for cost, path in heap]


FINISHED_AND_ACTIVE = with_steps(contenders=lambda s, beam: s.finished + beam)
FINISHED_THEN_ACTIVE = with_steps(
    contenders=lambda s, beam: s.ranked(s.finished) + beam, in_order=lambda s, both: both
)
ONLY_FINISHED = with_steps(contenders=lambda s, beam: s.finished)
ONE_BEAM_OF_RESULTS = with_steps(wanted=lambda s, ranked: ranked[: s.width])
STOPS_AT_K_FINISHED = with_steps(can_stop=lambda s, beam: len(s.finished) >= s.width)
ONE_SEQUENCE = with_arguments(beam_size=lambda args: 1) & with_steps(split=cut_before_split)
