"""`assignment.toml`: the instructor's changes to how everyone is marked."""

import tomllib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, time
from pathlib import Path
from typing import Any

from ...errors import CannotJudge
from ...pack import Entry

FILE_NAME = "assignment.toml"
FORMAT = 1
LOOSEST_TOLERANCE = 0.1


@dataclass(frozen=True)
class Rubric:
    """The changes to one problem."""

    # The weights of the groups that count, scaled to sum to 1. Empty if they are the problem's own.
    weights: Mapping[str, float] = field(default_factory=dict)
    dropped: Sequence[str] = ()
    is_reweighed: bool = False
    costs: Mapping[str, float] = field(default_factory=dict)
    tolerance: float | None = None


@dataclass(frozen=True)
class Settings:
    rubrics: Mapping[str, Rubric]  # by problem
    late_penalty: float = 0
    due: datetime | None = None


class _Invalid(Exception):
    pass


def template(problems: Sequence[Entry]) -> bytes:
    lines = [
        "# To change how everyone is marked, take the # from a line, and run `grade` again.",
        f"format = {FORMAT}",
        "",
        "# late_penalty = 0.1         # the share of their points that late students lose",
        "# due = 2030-01-31T23:59:00  # for Blackboard, Brightspace and Gradescope downloads",
    ]
    for entry in problems:
        groups = entry.problem.groups
        weights = ", ".join(f'"{group.name}" = {group.weight:g}' for group in groups)
        lines += [
            f'\n["{entry.id}"]',
            f'# drop = ["{groups[-1].name}"]',
            f"# weights = {{ {weights} }}",
            *(f'# costs = {{ "{mistake.id}" = 0.1 }}' for mistake in entry.mistakes[:1]),
            "# tolerance = 1e-6",
        ]
    return "\n".join([*lines, ""]).encode()


def read_settings(out: Path, problems: Sequence[Entry]) -> Settings:
    path = out / FILE_NAME
    try:
        table = tomllib.loads(path.read_text("utf-8-sig")) if path.exists() else {}
        if table.get("format", FORMAT) != FORMAT:
            raise _Invalid("its format is of a newer version of beamjudge")
        _only(table, ["format", "late_penalty", "due", *(it.id for it in problems)], "setting")
        return Settings(
            {entry.id: _rubric(entry, table.get(entry.id, {})) for entry in problems},
            _number(table.get("late_penalty", 0), "late_penalty", 0, 1),
            _due(table.get("due")),
        )
    except (_Invalid, tomllib.TOMLDecodeError, UnicodeError, RecursionError) as error:
        raise CannotJudge(f"Cannot use {path}: {error}.") from error


def _rubric(entry: Entry, table: Any) -> Rubric:
    weights = {group.name: group.weight for group in entry.problem.groups}
    _only(table, ["drop", "weights", "costs", "tolerance"], f"setting of {entry.id}")
    dropped, given, costs = table.get("drop", []), table.get("weights", {}), table.get("costs", {})
    if not isinstance(dropped, list):
        raise _Invalid(f'drop should be a list, such as ["{next(iter(weights))}"]')
    _only(dict.fromkeys(map(str, dropped)), weights, f"group of {entry.id}")
    _only(given, weights, f"group of {entry.id}")
    if costs != {}:
        _only(costs, [mistake.id for mistake in entry.mistakes], f"mistake of {entry.id}")
    weights |= {name: _number(weight, f"{name}'s weight", 0, 1) for name, weight in given.items()}
    counted = {name: weight for name, weight in weights.items() if name not in dropped}
    total = sum(counted.values())
    if all(abs(sum(each.values()) - 1) > 1e-6 for each in (weights, counted)):
        raise _Invalid(f"the weights of {entry.id} sum to {sum(weights.values()):g}, not 1")
    if not total:
        raise _Invalid(f"no group of {entry.id} is left to count")
    tolerance = table.get("tolerance")
    return Rubric(
        {name: weight / total for name, weight in counted.items()} if dropped or given else {},
        dropped,
        bool(given),
        {id: _number(cost, f"the cost of {id}", 0, 1) for id, cost in costs.items()},
        None
        if tolerance is None
        else _number(tolerance, "tolerance", entry.problem.tolerance, LOOSEST_TOLERANCE),
    )


def _only(table: Any, allowed: Collection[str], kind: str) -> None:
    if not isinstance(table, dict):
        raise _Invalid(f"{table!r} should be a table with a value for each {kind}")
    for name in table:
        if name not in allowed:
            raise _Invalid(f"{name!r} is not a {kind}. Choose from: {', '.join(allowed)}")


def _number(value: Any, what: str, least: float, most: float) -> float:
    if type(value) not in (int, float) or not least <= value <= most:
        raise _Invalid(f"{what} is {value!r}, but should be a number from {least:g} to {most:g}")
    return float(value)


def _due(value: Any) -> datetime | None:
    if type(value) is date:
        value = datetime.combine(value, time.max)
    if value is None:
        return None
    if not isinstance(value, datetime) or not 1971 < value.year < 9999:
        raise _Invalid("due should be a time without quotes, such as 2030-01-31T23:59:00")
    return value.astimezone()
