"""Gathering a learner's history from their workspace."""

from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from ...errors import CannotJudge, Refusal
from ...pack import Pack
from ...submission.files import read_submission
from ...workspace import Workspace
from ..interview import folders
from .history import with_interviews
from .record import History


def histories(workspace: Workspace, pack: Pack) -> dict[str, History]:
    interviews = []
    # Release 0.2.0 kept no solutions, but its interviews and files hold some.
    unkept: defaultdict[str, list[Path]] = defaultdict(list)
    for folder in folders.recorded(workspace):
        try:
            record, _ = folders.read(folder)
        except CannotJudge:
            continue  # One damaged interview must not stop every review.
        interviews.append((record, (folder / folders.RECORD_FILE).stat().st_mtime))
        for part in record.parts:
            if part.solved and part.problem in pack.ids:
                unkept[part.problem].insert(0, folder / f"{pack[part.problem].stem}.py")
    own = {
        entry.id: History(
            workspace.solved_at(entry),
            sorted(workspace.mistakes(entry)),
            workspace.progress(entry).hints_seen,
            _texts(
                workspace.kept(entry) or [workspace.root / f"{entry.stem}.py", *unkept[entry.id]]
            ),
        )
        for entry in pack.in_order()
    }
    return with_interviews(own, interviews)


def _texts(paths: list[Path]) -> list[str]:
    texts = []
    for path in paths:
        with suppress(CannotJudge, Refusal):
            texts.append(read_submission(path).cells[0].text)
    return texts
