"""The problems that are set, which may come from an instructor's pack and the built-in one."""

from collections.abc import Sequence
from pathlib import Path

from ..errors import CannotJudge
from ..judging.suite import Suite
from ..pack import Entry, Pack, open_pack


def find_problems(pack: Pack, names: Sequence[str]) -> list[Entry]:
    """Loads them, so that a broken pack stops here and not in each student's row."""
    problems = [Suite(_find(pack, name)).entry for name in names]
    for entry in problems:
        weights = [group.weight for group in entry.problem.groups]
        if min(weights, default=0) < 0 or abs(sum(weights) - 1) > 1e-9:
            raise CannotJudge(
                f"The weights of {entry.id}'s groups sum to {sum(weights):g}. "
                "They must sum to 1, and none may be negative."
            )
    return problems


def _find(pack: Pack, name: str) -> Entry:
    try:
        return pack[name]
    except CannotJudge:
        if name.replace("_", "-") in open_pack().ids:
            return open_pack()[name]
        raise


def packs_of(problems: Sequence[Entry]) -> list[Pack]:
    return list(dict.fromkeys(entry.pack for entry in problems))


def known_problems(problems: Sequence[Entry]) -> list[Entry]:
    """These, then the others of their packs, which a student's workspace may also answer."""
    ids = {entry.id for entry in problems}
    others = [pack[id] for pack in packs_of(problems) for id in pack.ids if id not in ids]
    return [*problems, *others]


def pack_files(pack: Pack) -> list[Path]:
    """The files that judging may need. A problem can build on any other's code and data."""
    paths = [*pack.root.glob("problems/**/*"), *pack.root.glob("solutions/**/*")]
    return sorted(path for path in paths if path.is_file() and "__pycache__" not in path.parts)
