"""How an interview went, and what to practise next, as Markdown."""

from collections import Counter

from ...pack import Entry
from ...render.words import printable
from ...workspace import Workspace
from .choosing import unsolved
from .clock import minutes_and_seconds
from .record import RATINGS, Interview


def debrief(record: Interview, entry: Entry, workspace: Workspace) -> str:
    spare = 60 * record.minutes - record.seconds
    margin = f"{minutes_and_seconds(abs(spare))} {'under' if spare >= 0 else 'over'}"
    # Giving up early is not being quick.
    margin = margin if record.solved or spare < 0 else "against"
    best = max((attempt.score for attempt in record.attempts), default=0)
    mistakes = Counter(attempt.mistake for attempt in record.attempts if attempt.mistake)
    explained = {mistake.id: f": {mistake.explanation}" for mistake in entry.mistakes}
    ratings = Counter(reply.rating for reply in record.replies if reply.rating)
    lines = [
        f"# Debrief: {entry.id}\n",
        f"- **Result:** {'solved' if record.solved else f'not solved, best score {best:.0%}'}",
        f"- **Time:** {minutes_and_seconds(record.seconds)}, {margin} the target of "
        f"{record.minutes}:00",
        f"- **Attempts:** {len(record.attempts)}",
        *(
            f"  - {minutes_and_seconds(attempt.seconds)} {attempt.verdict.replace('-', ' ')}"
            + f", {attempt.score:.0%}" * (0 < attempt.score < 1)
            for attempt in record.attempts
        ),
        f"- **Runs of the examples:** {record.example_runs}",
        f"- **Hints:** {record.hints} of {len(entry.about.hints)}",
        f"- **Mistakes:** {len(mistakes) or 'none named'}",
        *(
            f"  - {name}{f' ({count} times)' * (count > 1)}{explained.get(name, '')}"
            for name, count in mistakes.items()
        ),
        f"- **Follow-ups:** {', '.join(f'{n} {r}' for r, n in ratings.items()) or 'none answered'}",
        "\n## Practise next\n",
        *(f"- {step}" for step in _next_steps(record, entry, workspace)),
    ]
    return printable("\n".join(lines)) + "\n"


def answers(record: Interview, entry: Entry) -> str:
    """Each follow-up with both answers, to revise from."""
    parts = []
    for (question, model_answer), reply in zip(entry.about.questions, record.replies):
        parts.append(f"## {question}")
        parts.append(
            f"**Your answer** ({reply.rating}){':' if reply.answer else ' was not typed.'}"
        )
        # As a block of code, the candidate's words cannot become markup.
        parts.append("\n".join(f"    {line}" for line in printable(reply.answer).splitlines()))
        parts.append(f"**Model answer.** {model_answer.strip()}")
    return "".join(f"\n{part}\n" for part in parts if part)


def _next_steps(record: Interview, entry: Entry, workspace: Workspace) -> list[str]:
    steps, command = [], entry.pack.command
    if sections := dict.fromkeys(f"“{a.section}”" for a in record.attempts if a.section):
        notebook = entry.notebook_path.name
        missing = (
            "" if (workspace.root / notebook).exists() else f", which `{command} start` writes"
        )
        steps.append(f"Read {' and '.join(sections)} in `{notebook}`{missing}.")
    for question, reply in zip(entry.about.questions, record.replies):
        if reply.rating != RATINGS["yes"]:
            steps.append(f"Answer this again, aloud: {question.question}")
    if not record.solved:
        steps.append(f"Study `{command} solution {entry.id}`, then try it again without.")
    elif record.hints or record.seconds > 60 * record.minutes:
        steps.append(f"Repeat it within the time, with no hints: `{command} interview {entry.id}`.")
    if later := [other for other in unsolved(entry.pack, workspace) if other is not entry]:
        steps.append(f"A new problem, {later[0].about.title}: `{command} interview {later[0].id}`.")
    return steps or ["Nothing is left unsolved."]
