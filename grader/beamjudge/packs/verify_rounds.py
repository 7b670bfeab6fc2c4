"""Testing what interviews read from a pack: its rounds, and each problem's `rules.toml`."""

from collections.abc import Iterator

from ..errors import CannotJudge
from ..pack import Entry, Pack
from ..practice.interview.rounds import open_round
from ..practice.interview.rules import rule_notes, rules_of


def rule_flaws(entry: Entry) -> Iterator[str]:
    known = {
        "mistakes": [mistake.id for mistake in entry.mistakes],
        "groups": [group.name for group in entry.problem.groups],
    }
    topics = [rule.topic for rule in rules_of(entry)]
    for topic, notes in rule_notes(entry).items():
        if topic not in topics:
            yield f"rules.toml has “{topic}”, which is no topic under “Exact rules” in spec.md"
        for kind, names in known.items():
            for name in notes.get(kind, ()):
                if name not in names:
                    yield f"rules.toml ties “{topic}” to {name}, which is not one of the {kind}"


def round_flaws(pack: Pack, id: str) -> list[str]:
    try:
        problems = [part.problem for part in open_round(pack, id).parts]
        if unknown := [name for name in problems if name not in pack.ids]:
            return [f"there is no problem called {name}" for name in unknown]
        functions = [pack[name].problem.function for name in problems]
    except CannotJudge as error:
        return [str(error)]
    flaws = ["a problem has the same id as this round"] * (id in pack.ids)
    if len(set(functions)) < len(functions):
        flaws.append("two parts have the same function's name, so they cannot share a file")
    return flaws
