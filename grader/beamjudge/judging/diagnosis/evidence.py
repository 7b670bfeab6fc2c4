"""Choosing the results to read. A sample says as much as all of them, in less time."""

from collections.abc import Mapping, Sequence
from itertools import chain, zip_longest

from ..suite import Case, Result

_CASES_A_GROUP = 14
_CLOSE_READING = 60


def failed_and_passed(results: Sequence[Result]) -> tuple[list[Result], list[Result]]:
    """A sample of each."""
    return sampled(results, {result.case for result in results if result.fault})


def sampled(results: Sequence[Result], misses: set[Case]) -> tuple[list[Result], list[Result]]:
    """A sample of the misses, and one of the rest."""
    failed: list[Result] = []
    passed: list[Result] = []
    for result in results:
        (failed if result.case in misses else passed).append(result)
    # Where few groups fail, mistakes differ in few cases, so those groups are read more closely.
    telling = {result.case.group for result in failed}
    quotas = dict.fromkeys(telling, max(_CASES_A_GROUP, _CLOSE_READING // max(len(telling), 1)))
    return _sample(failed, quotas), _sample(passed, quotas)


def _sample(results: Sequence[Result], quotas: Mapping[str, int]) -> list[Result]:
    """An even spread of each group, the groups taking turns."""
    groups: dict[str, list[Result]] = {}
    for result in results:
        groups.setdefault(result.case.group, []).append(result)
    spreads = []
    for name, group in groups.items():
        count = min(len(group), quotas.get(name, _CASES_A_GROUP))
        spreads.append([group[index * len(group) // count] for index in range(count)])
    return in_turns(spreads)


def in_turns(lists: Sequence[Sequence[Result]]) -> list[Result]:
    return [result for result in chain(*zip_longest(*lists)) if result]
