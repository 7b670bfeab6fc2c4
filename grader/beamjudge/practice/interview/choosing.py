"""Which problem to rehearse next."""

from ...errors import CannotJudge
from ...pack import Entry, Pack
from ...workspace import Workspace


def unsolved(pack: Pack, workspace: Workspace) -> list[Entry]:
    """In learning order, with the short path first. What leads up to a solved problem is last."""
    entries: list[Entry] = []
    passed: set[str] = set()
    for entry in reversed(pack.in_order()):
        is_solved = workspace.progress(entry).status == "solved"
        if is_solved or entry.id in passed:
            passed.update(entry.about.needs)
        if not is_solved:
            entries.insert(0, entry)
    return sorted(entries, key=lambda entry: (not entry.about.essential, entry.id in passed))


def choose(pack: Pack, workspace: Workspace, difficulty: str | None) -> Entry:
    levels = dict.fromkeys(entry.about.difficulty for entry in pack.in_order())
    if difficulty and difficulty not in levels:
        raise CannotJudge(f"No problem is {difficulty!r}. Choose from: {', '.join(levels)}.")
    for entry in unsolved(pack, workspace):
        if difficulty in (None, entry.about.difficulty):
            return entry
    kind = f"{difficulty} problem" if difficulty else "problem"
    raise CannotJudge(f"You have solved every {kind}. Name one to rehearse it again.")
