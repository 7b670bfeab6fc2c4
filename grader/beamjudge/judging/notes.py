"""Naming each line that was skipped, stopped or passed over, where that could matter."""

from collections.abc import Iterator, Sequence

from ..submission.code import Reading, Setback
from ..submission.reading.readings import Outline
from ..submission.reading.statements import Statement
from ..submission.tracebacks import summary

_MOST_NOTES = 5


def loading_notes(
    outline: Outline, reading: Reading, setbacks: Sequence[Setback], accepted: bool, raised: bool
) -> tuple[str, ...]:
    notes = list(dict.fromkeys(_notes(outline, reading, setbacks, accepted, raised)))
    if len(notes) > _MOST_NOTES + 1:
        notes[_MOST_NOTES:] = [f"The same goes for {len(notes) - _MOST_NOTES} more lines."]
    return tuple(notes)


def _notes(
    outline: Outline, reading: Reading, setbacks: Sequence[Setback], accepted: bool, raised: bool
) -> Iterator[str]:
    ran = outline.statements_of(reading)
    if not setbacks and len(ran) == len(outline.statements):
        return
    usage = outline.usage(ran)
    for setback in setbacks:
        # A lesson's cells raise CannotJudge here, and the learner can do nothing about that.
        if (statement := outline.by_place.get(setback.place)) and setback.error != "CannotJudge":
            # After a failure, anything that might be its cause is worth a look.
            unknown_effect = setback.error == "OutOfTime" or (raised and not setback.is_an_error)
            suspect = unknown_effect or usage.may_depend_on(statement)
            if usage.changed_by(statement) or (suspect and not accepted):
                yield f"{statement.where} {_what_became_of(setback)}"
    last_run = ran[-1].place if ran else (0, -1)
    for statement in outline.statements:
        if statement.cell.from_lesson or reading.as_script:
            continue
        if statement.error:
            if not statement.binds.isdisjoint(usage.names) or (statement.binds and not accepted):
                error = summary(statement.error)
                yield f"{statement.where} is not valid Python ({error}), so its cell was skipped."
        elif statement in outline.not_answers:
            yield (
                f"{statement.where} defines {outline.function} again, but not as an answer to "
                "this problem, so it was skipped."
            )
        elif statement.place > last_run and (changed := usage.changed_by(statement)):
            yield _passed_over(outline, statement, min(changed))


def _what_became_of(setback: Setback) -> str:
    if setback.error == "OutOfTime":
        return "took too long, so it was stopped."
    if setback.error == "MemoryError":
        return "used too much memory, so it was skipped."
    if setback.error == "ProcessEnded":
        return "ended the whole program, so it was skipped."
    if setback.error == "NotRun":
        return f"was skipped: the judge does not run `{setback.summary.partition(': ')[2]}`."
    return f"raised {setback.summary.rstrip('.')}. The judge went on without it."


def _passed_over(outline: Outline, statement: Statement, name: str) -> str:
    check = outline.last_check
    is_below_the_check = check is not None and check.place < statement.place
    when = "your last check" if is_below_the_check else "your function was complete"
    return (
        f"{statement.where} changes `{name}` after {when}. "
        f"{outline.function} was judged as it stood before that line."
    )
