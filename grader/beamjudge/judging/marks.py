"""The mark for work that is not accepted. A slip costs once, however many groups it spoils."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..problem import MODERATE_COST, SMALL_COST
from .report import Deduction, GroupResult, Report


class Mark(NamedTuple):
    score: float
    # What was taken from 1.
    deductions: tuple[Deduction, ...]


def mark(
    groups: Sequence[GroupResult],
    costs: Mapping[str, float | None],
    one_edit_from_right: bool = False,
    and_float32: bool = False,
) -> Mark:
    """The best of the ways to count. `costs` are those of the named mistakes, by id."""
    failed = [group for group in groups if not group.passed]
    ways = [[_for_group(group) for group in failed]]
    priced = [Deduction(id, cost) for id, cost in costs.items() if cost is not None]
    if priced and len(priced) == len(costs):
        ways.append([*priced, *(_for_group(group) for group in failed if not group.explained)])
    if one_edit_from_right:
        line = Deduction("one faulty line", MODERATE_COST)
        ways.append([line, Deduction("float32", SMALL_COST)] if and_float32 else [line])
    least = min(ways, key=lambda way: round(sum(each.cost for each in way), 10))
    lost = sum(each.cost for each in least)
    return Mark(max(0.0, round(1 - lost, 10)), tuple(least))


def remarked(
    report: Report, one_edit_from_right: bool = False, and_float32: bool = False
) -> Report:
    costs = {mistake.id: mistake.cost for mistake in report.mistakes}
    score, deductions = mark(report.groups, costs, one_edit_from_right, and_float32)
    return replace(report, score=score, deductions=deductions)


def _for_group(group: GroupResult) -> Deduction:
    return Deduction(f"the {group.name} group", group.weight)
