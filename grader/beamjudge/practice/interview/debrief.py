"""How an interview went, and what to practise next, as Markdown."""

from collections import Counter
from collections.abc import Container, Iterator

from ...pack import Entry, Pack
from ...problem import OTHER_MISTAKES
from ...render.words import printable
from ..directions import Directions
from .choosing import unsolved, unsolved_rounds
from .record import Interview, Part, Submission, minutes_and_seconds
from .rules import Rule, rules_of


def debrief(
    record: Interview, pack: Pack, solved: Container[str], directions: Directions | None = None
) -> str:
    """`solved` holds the ids of all the problems that the learner has solved."""
    spare = 60 * record.minutes - record.seconds
    margin = f"{minutes_and_seconds(abs(spare))} {'under' if spare >= 0 else 'over'}"
    count = sum(part.solved for part in record.parts)
    # Giving up early is not being quick.
    margin = margin if count == len(record.parts) or spare < 0 else "against"
    ratings = Counter(r.rating for part in record.parts for r in part.replies if r.rating)
    result = f"{count} of {len(record.parts)} parts solved"
    lines = [
        f"# Debrief: {record.name}\n",
        f"- **Result:** {result if record.is_round else _result(record.part)}",
        f"- **Time:** {minutes_and_seconds(record.seconds)}, {margin} the target of "
        f"{record.minutes}:00",
        f"- **Follow-ups:** {', '.join(f'{n} {r}' for r, n in ratings.items()) or 'none answered'}",
    ]
    for number, part in enumerate(record.reached, start=1):
        if record.is_round:
            time = minutes_and_seconds(part.seconds)
            lines.append(f"\n## Part {number}: {part.problem}\n")
            lines.append(f"- **Result:** {_result(part)}, in {time} of about {part.minutes}:00")
            lines.append(f"- **Asked about:** {_asked(part)}")
        lines += _details(part, pack[part.problem])
    unasked = [line for part in record.reached for line in _unasked(part, pack[part.problem])]
    if record.is_round and unasked:
        lines += ["\n## What you did not ask, and then got wrong", *unasked]
    steps = _next_steps(record, pack, solved, directions or Directions(pack))
    lines += ["\n## Practise next\n", *(f"- {step}" for step in steps)]
    return printable("\n".join(lines)) + "\n"


def _result(part: Part) -> str:
    if not part.attempts:
        return "not solved, and nothing submitted"
    best = max(attempt.score for attempt in part.attempts)
    return "solved" if part.solved else f"not solved, best score {best:.0%}"


def _asked(part: Part) -> str:
    return "you read the whole spec" if part.read_spec else "; ".join(part.told) or "nothing"


def _details(part: Part, entry: Entry) -> list[str]:
    mistakes = Counter(name for attempt in part.attempts for name in attempt.mistakes)
    explained = {mistake.id: f": {mistake.explanation}" for mistake in entry.mistakes}
    return [
        f"- **Attempts:** {len(part.attempts)}",
        *(
            f"  - {minutes_and_seconds(attempt.seconds)} {attempt.verdict.replace('-', ' ')}"
            + f", {attempt.score:.0%}" * (0 < attempt.score < 1)
            for attempt in part.attempts
        ),
        f"- **Runs of the examples:** {part.example_runs}",
        f"- **Hints:** {part.hints} of {len(entry.about.hints)}",
        f"- **Mistakes:** {len(mistakes) or 'none named'}",
        *(
            f"  - {name}{f' ({count} times)' * (count > 1)}{explained.get(name, '')}"
            for name, count in mistakes.items()
        ),
    ]


def _unasked(part: Part, entry: Entry) -> Iterator[str]:
    """The rules that a submission broke before the candidate had been told them."""
    for rule in rules_of(entry):
        untold = (attempt for attempt in part.attempts if rule.topic not in attempt.told)
        if evidence := next(filter(None, (_evidence(rule, each) for each in untold)), None):
            yield f"\n{rule.markdown}\n\n> You had not asked about this in {entry.id}. {evidence}"


def _evidence(rule: Rule, attempt: Submission) -> str | None:
    when = f"At {minutes_and_seconds(attempt.seconds)}"
    if names := [name for name in attempt.mistakes if name in rule.mistakes]:
        return f"{when}, your likely mistake was {' and '.join(names)}."
    # Almost any fault can fail a group. It points to a rule only when no other group fails.
    match attempt:
        case Submission(verdict="wrong-answer", mistakes=[], failed_groups=[group]):
            if group in rule.groups:
                return f"{when}, you failed only the {group} group, which tests this rule."
    return None


def answers(record: Interview, pack: Pack) -> str:
    """Each follow-up with both answers, to revise from."""
    pieces = []
    for part in record.reached:
        for (question, model_answer), reply in zip(
            pack[part.problem].about.questions, part.replies
        ):
            pieces.append(f"## {question}")
            pieces.append(
                f"**Your answer** ({reply.rating}){':' if reply.answer else ' was not typed.'}"
            )
            # As a block of code, the candidate's words cannot become markup.
            pieces.append("\n".join(f"    {x}" for x in printable(reply.answer).splitlines()))
            pieces.append(f"**Model answer.** {model_answer.strip()}")
    return "".join(f"\n{piece}\n" for piece in pieces if piece)


def _next_steps(record: Interview, pack: Pack, solved: Container[str], to: Directions) -> list[str]:
    steps = []
    for part in record.reached:
        entry = pack[part.problem]
        taught = (s for attempt in part.attempts for s in attempt.sections if s != OTHER_MISTAKES)
        if sections := dict.fromkeys(f"“{section}”" for section in taught):
            steps.append(f"Read {' and '.join(sections)} in {to.lesson(entry)}.")
        for question, reply in zip(entry.about.questions, part.replies):
            if reply.rating != "had it":
                steps.append(f"Answer this again, aloud: {question.question}")
        if not part.solved:
            steps.append(f"Study {to.solution(entry)}, then try it again without.")
    had_trouble = record.seconds > 60 * record.minutes or any(p.hints for p in record.parts)
    if had_trouble and all(part.solved for part in record.parts):
        steps.append(f"Repeat it within the time, with no hints: {to.interview(record.name)}.")
    if any(p.solved or any(r.rating != "had it" for r in p.replies) for p in record.parts):
        steps.append(f"Tomorrow, take ten minutes for {to.review()}.")
    rounds = unsolved_rounds(pack, solved) if record.is_round else []
    rounds = [each for each in rounds if each.id != record.name]
    tried = {part.problem for part in record.reached}
    if rounds:
        steps.append(f"A new round, {rounds[0].title}: {to.interview(rounds[0].id)}.")
    elif later := [entry for entry in unsolved(pack, solved) if entry.id not in tried]:
        steps.append(f"A new problem, {later[0].about.title}: {to.interview(later[0].id)}.")
    return steps or ["Nothing is left unsolved."]
