"""What the terminal says at the end of a run."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from ..intake.roster import MOODLE
from .exports import GRADES, INDEX, MOODLE_FEEDBACK, UPLOAD
from .rows import Overview, Sheet

_MISTAKES_SHOWN = 3


def summary_lines(
    sheet: Sheet, overview: Overview, counts: Counter[str], out: Path, earlier: Path | None
) -> Iterator[str]:
    kept = f", {counts['kept']} unchanged since the last run" if counts["kept"] else ""
    yield f"Students: {counts['judged']} judged{kept}."
    for summary in overview.problems:
        verdicts = ", ".join(f"{n} {verdict}" for verdict, n in summary.verdicts.most_common())
        yield f"{summary.problem}: mean {summary.mean:.0%}; {verdicts}"
        if common := summary.mistakes.most_common(_MISTAKES_SHOWN):
            yield f"  most common: {', '.join(f'{mistake} ({n})' for mistake, n in common)}"
    for label, count in {
        "NOT MARKED, as the judge failed (run again to retry)": overview.unjudged,
        "Marks that changed since the last run": counts["changed"],
        "Kept from an earlier run, though not among these submissions": overview.absent,
        "Copies of the reference": overview.copies,
        "On the roster, but handed in nothing": len(sheet.missing),
        "To look at before you publish (see the overview)": overview.noted,
    }.items():
        if count:
            yield f"{label}: {count}"
    if earlier:
        yield f"The earlier {GRADES} is now {earlier}"
    yield f"Marks: {out / GRADES}"
    if roster := sheet.roster:
        yield f"For {roster.lms}, the marks of {len(overview.uploaded)}: {out / UPLOAD}"
        if roster.lms == MOODLE:
            yield f"For {roster.lms}, their feedback: {out / MOODLE_FEEDBACK}"
    yield f"Overview and feedback: {out / INDEX}"
