"""What to rehearse next. `solved` holds the ids of the problems that the learner has solved."""

from collections.abc import Container

from ...errors import CannotJudge
from ...pack import Entry, Pack
from .rounds import Round, rounds_of


def unsolved(pack: Pack, solved: Container[str]) -> list[Entry]:
    """In learning order, with the short path first. What leads up to a solved problem is last."""
    entries: list[Entry] = []
    passed: set[str] = set()
    for entry in reversed(pack.in_order()):
        if entry.id in solved or entry.id in passed:
            passed.update(entry.about.needs)
        if entry.id not in solved:
            entries.insert(0, entry)
    return sorted(entries, key=lambda entry: (not entry.about.essential, entry.id in passed))


def choose(pack: Pack, solved: Container[str], difficulty: str | None) -> Entry:
    levels = dict.fromkeys(entry.about.difficulty for entry in pack.in_order())
    if difficulty and difficulty not in levels:
        raise CannotJudge(f"No problem is {difficulty!r}. Choose from: {', '.join(levels)}.")
    for entry in unsolved(pack, solved):
        if difficulty in (None, entry.about.difficulty):
            return entry
    kind = f"{difficulty} problem" if difficulty else "problem"
    raise CannotJudge(f"You have solved every {kind}. Name one to rehearse it again.")


def unsolved_rounds(pack: Pack, solved: Container[str]) -> list[Round]:
    return [each for each in rounds_of(pack) if any(p.problem not in solved for p in each.parts)]


def choose_round(pack: Pack, solved: Container[str]) -> Round:
    if waiting := unsolved_rounds(pack, solved):
        return waiting[0]
    if names := ", ".join(each.id for each in rounds_of(pack)):
        raise CannotJudge(f"You have solved every part of every round. Name one of: {names}.")
    raise CannotJudge("This pack has no rounds. Leave out --round to rehearse one problem.")
