"""Gathering a learner's history from their workspace."""

from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from ...errors import CannotJudge, Refusal
from ...pack import Pack
from ...submission.files import read_submission
from ...workspace import Workspace
from ..interview import folders
from .record import History


def histories(workspace: Workspace, pack: Pack) -> dict[str, History]:
    missed: defaultdict[str, dict[int, float]] = defaultdict(dict)
    # Release 0.2.0 kept neither mistakes nor solutions, but its interviews and files hold some.
    mistakes = defaultdict(set, {id: set(workspace.mistakes(pack[id])) for id in pack.ids})
    unkept: defaultdict[str, list[Path]] = defaultdict(list)
    for folder in folders.recorded(workspace):
        try:
            record, _ = folders.read(folder)
        except CannotJudge:
            continue  # One damaged interview must not stop every review.
        saved_at = (folder / folders.RECORD_FILE).stat().st_mtime
        for part in record.parts:
            mistakes[part.problem].update(name for it in part.attempts for name in it.mistakes)
            if part.solved and part.problem in pack.ids:
                unkept[part.problem].insert(0, folder / f"{pack[part.problem].stem}.py")
            for number, reply in enumerate(part.replies):
                if reply.rating in ("partly", "missed"):
                    missed[part.problem][number] = saved_at
    return {
        entry.id: History(
            workspace.solved_at(entry),
            sorted(mistakes[entry.id]),
            workspace.progress(entry).hints_seen,
            _texts(
                workspace.kept(entry) or [workspace.root / f"{entry.stem}.py", *unkept[entry.id]]
            ),
            missed[entry.id],
        )
        for entry in pack.in_order()
    }


def _texts(paths: list[Path]) -> list[str]:
    texts = []
    for path in paths:
        with suppress(CannotJudge, Refusal):
            texts.append(read_submission(path).cells[0].text)
    return texts
