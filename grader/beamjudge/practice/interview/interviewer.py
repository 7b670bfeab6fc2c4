"""What the interviewer says, and how each thing that the candidate does changes the record."""

import re
from typing import NamedTuple

from ...judging.report import Report
from ...pack import Entry, Pack
from ...workspace import hint_after
from .record import Interview, Part, Reply, Submission
from .rounds import Round
from .rules import Rule, matching, rules_of, statement

# The parts of a round share these between them.
_QUESTIONS_IN_A_ROUND = 4


class FollowUp(NamedTuple):
    problem: str
    question: str
    model_answer: str
    # The record's own, to fill in.
    reply: Reply


class Answer(NamedTuple):
    text: str
    # Topics for the candidate to choose from. They have not been told these rules.
    offered: list[Rule]


def new_interview(subject: Entry | Round, minutes: int | None = None) -> Interview:
    if isinstance(subject, Round):
        parts = [Part(*part) for part in subject.parts]
    else:
        parts = [Part(subject.id, minutes or subject.about.minutes, read_spec=True)]
    return Interview(parts, subject.id, minutes or sum(part.minutes for part in parts))


class Interviewer:
    """Keeps nothing but the record. All the text that it returns is Markdown."""

    def __init__(self, record: Interview, pack: Pack) -> None:
        self.record = record
        self.pack = pack

    @property
    def entry(self) -> Entry:
        """The problem of the present part."""
        return self.pack[self.record.part.problem]

    def actions(self) -> list[str]:
        """What the candidate may do now, while coding."""
        record = self.record
        if record.stage != "coding":
            return []
        in_a_round = ["ask", "task"] * record.is_round
        moving_on = ["next"] * (record.current < len(record.parts) - 1)
        return [*in_a_round, "run", "submit", "hint", "spec", *moving_on, "give up"]

    def task(self) -> str:
        """How the present part opens."""
        record, part = self.record, self.record.part
        if not record.is_round:
            return self.spec()
        title, _, rest = statement(self.entry).partition("\n")
        # The problem's own minutes are for starting from nothing.
        rest = re.sub(r"(?m)^`.+` · .+ minutes\n", "", rest, count=1)
        # The candidate has no rules to look up, and knows the earlier problems only as parts.
        rest = re.sub(r"\bsee(?=\s+rules?\s+\d)", "ask for", rest)
        for number, earlier in enumerate(record.reached[:-1], start=1):
            rest = rest.replace(f"`{earlier.problem}`", f"part {number}")
        place = f"Part {record.current + 1} of {len(record.parts)}"
        intro = f"{part.intro.strip()} Plan on about {part.minutes} minutes.".lstrip()
        return f"# {place}: {title.lstrip('# ')}\n\n> {' '.join(intro.split())}\n\n{rest.lstrip()}"

    def starting_code(self, previous: str | None) -> str:
        """The present part's file: the code of the part before, and then the new signature.

        `previous` is the candidate's code. If it is missing or was not accepted, they get the
        reference in its place.
        """
        record, entry = self.record, self.entry
        starter = entry.text(entry.starter_path)
        if not record.is_round:
            return starter
        if self.topics():
            # A docstring gives away rules that the candidate should ask for.
            starter = re.sub(r'(?s):\n +""".*?"""\n(?= +raise )', ":\n", starter)
        if record.current == 0:
            return starter
        before = record.parts[record.current - 1]
        if previous is None or not before.solved:
            previous = entry.text(self.pack[before.problem].reference_path)
        heading = f"# Part {record.current + 1} goes below. You may call or copy the code above."
        return f"{previous.rstrip()}\n\n\n{heading}\n{starter}"

    def topics(self) -> list[Rule]:
        return rules_of(self.entry)

    def is_a_question(self, typed: str) -> bool:
        """For words that are no action: whether to answer them, or to take them for a typo."""
        is_a_sentence = len(typed.split()) > 1 or typed[1:].endswith("?")
        return self.record.is_round and (
            is_a_sentence or bool(matching(typed, self.topics()).rules)
        )

    def ask(self, question: str) -> Answer:
        """The rule that answers a question, if that is sure, and otherwise topics to choose."""
        rules, part = self.topics(), self.record.part
        if not rules:
            return Answer("This problem keeps no rules back. They are all in the task.", [])
        likeliest, is_sure = matching(question, rules)
        if is_sure:
            if likeliest[0].topic not in part.told:
                part.told.append(likeliest[0].topic)
            return Answer(likeliest[0].markdown, [])
        if likeliest:
            return Answer("I am not sure which rule you mean. It may be:", likeliest)
        apology = "I found no rule about that. " * bool(question.strip())
        return Answer(f"{apology}You can ask about:", rules)

    def spec(self) -> str:
        """Every rule at once."""
        part = self.record.part
        part.read_spec = True
        part.told = [rule.topic for rule in self.topics()]
        return self.entry.text(self.entry.spec_path)

    def hint(self) -> str:
        text, self.record.part.hints = hint_after(self.entry, self.record.part.hints)
        return text

    def judged(self, report: Report) -> None:
        """Takes note of a run or a submission. An accepted submission ends the part."""
        part = self.record.part
        if report.examples_only:
            part.example_runs += 1
        elif report.verdict != "not-attempted":
            part.attempts.append(
                Submission(
                    self.record.seconds,
                    report.verdict,
                    report.score,
                    [mistake.id for mistake in report.mistakes],
                    [mistake.section for mistake in report.mistakes if mistake.section],
                    [group.name for group in report.groups if group.reached and not group.passed],
                    list(part.told),
                )
            )
            if report.accepted:
                self.next_part()

    def next_part(self) -> None:
        if self.record.current + 1 < len(self.record.parts):
            self.record.current += 1
        else:
            self.give_up()

    def give_up(self) -> None:
        self.record.stage = "questions"

    def follow_ups(self) -> list[FollowUp]:
        """Once coding is over. Those whose reply has no rating are still to be asked."""
        record, found = self.record, []
        most = max(_QUESTIONS_IN_A_ROUND // len(record.reached), 1) if record.is_round else None
        for part in record.reached:
            questions = self.pack[part.problem].about.questions[:most]
            part.replies += [Reply() for _ in questions[len(part.replies) :]]
            found += [
                FollowUp(part.problem, *question, reply)
                for question, reply in zip(questions, part.replies)
            ]
        return found
