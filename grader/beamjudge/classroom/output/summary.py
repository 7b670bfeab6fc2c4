"""What the terminal says at the end of a run."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from ..gradebook.scoring import shown
from ..intake.layouts import MOODLE
from .exports import GRADES, INDEX, UPLOAD, UPLOAD_FEEDBACK
from .overview import Overview
from .rows import Sheet

_MISTAKES_SHOWN = 3


def summary_lines(
    sheet: Sheet, overview: Overview, counts: Counter[str], out: Path, earlier: Path | None
) -> Iterator[str]:
    kept = f", {counts['kept']} unchanged since the last run" if counts["kept"] else ""
    yield f"Students: {counts['judged']} judged{kept}."
    for summary in overview.problems:
        verdicts = ", ".join(f"{n} {verdict}" for verdict, n in summary.verdicts.most_common())
        mean = f"{shown(summary.mean * summary.out_of)} of {shown(summary.out_of)} points"
        yield f"{summary.problem}: mean {mean} ({summary.mean:.0%}); {verdicts}"
        made = Counter({id: len(failure.students) for id, failure in summary.mistakes.items()})
        if common := made.most_common(_MISTAKES_SHOWN):
            yield f"  most common: {', '.join(f'{mistake} ({n})' for mistake, n in common)}"
    if overview.packages:
        listed = ", ".join(f"{name} ({len(who)})" for name, who in overview.packages.items())
        yield f"NOT MARKED, as these packages are not installed: {listed}"
        yield "  The names come from students' code. Install those that you trust, and run again."
    if sheet.scheme.settings.late_penalty and (untimed := overview.counts["untimed"]):
        yield f"No late penalty, as nothing says whether they were late: {untimed}"
        yield "  Moodle needs --roster. Blackboard, Brightspace and Gradescope need `due`."
    for label, count in {
        "NOT MARKED, as the judge failed (run again to retry)": overview.counts["unjudged"],
        "Marks withheld, each with its reason in the overview": overview.statuses["withheld"],
        "Marks that someone entered in the LMS, and are kept": overview.statuses["kept in the LMS"],
        "Students with a penalty, adjustment or comment": overview.counts["adjusted"],
        "Excused": overview.statuses["excused"],
        "Import a file that they did not hand in": overview.counts["without_helper"],
        "Marks that changed since the last run": counts["changed"],
        "Kept from an earlier run, though not among these submissions": overview.counts["absent"],
        "Copies of the reference": overview.counts["copies"],
        "On the roster, but handed in nothing": len(overview.missing),
        "To look at before you publish (see the overview)": overview.counts["noted"],
    }.items():
        if count:
            yield f"{label}: {count}"
    if earlier:
        yield f"The earlier {GRADES} is now {earlier}"
    yield f"Marks: {out / GRADES}"
    if roster := sheet.roster:
        yield f"For {roster.lms}, the marks of {len(overview.uploaded)}: {out / UPLOAD}"
        out_of = sum(sheet.scheme.points.values())
        if roster.points is None:
            yield f"  Each is the nearest on the scale: {', '.join(map(str.strip, roster.scale))}."
        elif roster.points != out_of:
            yield f"  They are scaled from {shown(out_of)} points to {shown(roster.points)}."
        if roster.layout == MOODLE:
            yield "  Upload them before the feedback."
            if roster.delimiter != ",":
                yield f"  Choose {roster.delimiter!r} as the separator."
        yield f"For {roster.lms}, their feedback: {out / UPLOAD_FEEDBACK}"
    yield f"Overview and feedback: {out / INDEX}"
