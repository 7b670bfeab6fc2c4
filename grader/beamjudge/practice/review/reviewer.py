"""A day's review: what comes next, what is said, and how each result changes the record."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime, timedelta
from difflib import SequenceMatcher, unified_diff
from random import Random

from fsrs import Rating

from ...judging.marks import remarked
from ...judging.report import Report, ShownCase
from ...judging.submissions import RunnerFor
from ...judging.suite import Suite
from ...pack import Entry, Pack
from ...render.words import printable
from ...workspace import hint_after, numbered_hints
from ..directions import Directions
from ..interview.choosing import unsolved
from ..interview.rules import statement
from .planting import plant
from .record import History, Hunt, Item, Review, Task
from .schedule import MINUTES_A_DAY, due_times, minutes_for, reviewed

_OWN_MARKS = {"yes": Rating.Good, "partly": Rating.Hard, "no": Rating.Again}
_EDITS_REMEMBERED = 30


class Reviewer:
    """Keeps nothing but the record. All the text that it returns is Markdown.

    `histories` are by problem. `now` has the learner's time zone, which decides when a day ends.
    """

    def __init__(
        self,
        review: Review,
        histories: Mapping[str, History],
        pack: Pack,
        now: datetime,
        directions: Directions | None = None,
    ) -> None:
        self.review = review
        self._histories = histories
        self._pack = pack
        self._now = now
        self._directions = directions or Directions(pack)
        if review.day != (today := now.date().isoformat()):
            review.day, review.done, review.skipped = today, [], []
        if review.task and review.task.item not in self._due_times():
            review.task = None  # Its problem was reset, or is from another pack.

    @property
    def task(self) -> Task:
        assert self.review.task
        return self.review.task

    @property
    def entry(self) -> Entry:
        return self._pack[self.task.item.problem]

    def next_item(self, more: bool = False) -> Item | None:
        """The one that has been due longest, among those that fit in today's minutes.

        The day's first item always fits. `more` also allows what does not fit or is not due yet.
        """
        done = [item for item in self.review.done if item.problem in self._pack.ids]
        left = MINUTES_A_DAY - sum(minutes_for(item, self._pack) for item in done)
        for item in self._waiting(only_due=not more):
            if more or not done or minutes_for(item, self._pack) <= left:
                return item
        return None

    def begin(self, item: Item, runner_for: RunnerFor) -> bool:
        """Opens an item. False for a hunt where no fault could be planted, which is put off."""
        review, hunt = self.review, None
        if item.kind == "hunt":
            suite, rng = Suite(self._pack[item.problem]), Random(str(review.planted))
            # Problems share mistakes, so one that was made elsewhere counts too.
            made = sorted({name for each in self._histories.values() for name in each.mistakes})
            history = self._histories[item.problem]._replace(mistakes=made)
            hunt = plant(suite, history, runner_for, rng, review.planted)
            if not hunt:
                self._schedule(item, Rating.Good)
                review.skipped.append(item)
                return False
            review.planted = [*review.planted, hunt.edit][-_EDITS_REMEMBERED:]
        review.task = Task(item, f"{review.day}-{item.kind}-{item.problem}", hunt)
        return True

    def opening(self) -> str:
        task, entry = self.task, self.entry
        about = f"{entry.id}, about {minutes_for(task.item, self._pack)} minutes"
        if task.item.kind == "question":
            question = entry.about.questions[task.item.number].question
            return f"## A follow-up that you missed ({about})\n\n{question}"
        if task.hunt:
            whose = "your own" if task.hunt.in_own_code else "the reference"
            return (
                f"## Bug hunt ({about})\n\nThis is {whose} solution to “{entry.about.title}”, with "
                "one fault planted in it. Find the fault, and fix it."
            )
        task_text = statement(entry).partition(" minutes\n")[2] or statement(entry)
        return (
            f"## Write it again ({about})\n\nYou have solved “{entry.about.title}” before. "
            f"Write it again without looking at your old code.\n\n{task_text}"
        )

    def listing(self) -> str:
        """A hunt's code, for where no editor shows it."""
        return _block("python", self.task.hunt.faulty) if self.task.hunt else ""

    def starting_code(self) -> str:
        return self.task.hunt.faulty if self.task.hunt else self.entry.text(self.entry.starter_path)

    def model_answer(self) -> str:
        return self.entry.about.questions[self.task.item.number].answer

    def hint(self) -> str:
        task = self.task
        if not task.hunt:
            text, task.hints = hint_after(self.entry, task.hints)
            return text
        task.hints = min(task.hints + 1, len(self._hints()))
        return self.hints_given()[-1]

    def hints_given(self) -> list[str]:
        return self._hints()[: self.task.hints]

    def _hints(self) -> list[str]:
        """In a hunt: first the kind of fault, and then its line."""
        if not (hunt := self.task.hunt):
            return numbered_hints(self.entry)
        hints = [f"It acts like this known mistake. {effect}" for effect in self._explanation(hunt)]
        hints.append(_where(hunt))
        return [f"Hint {n} of {len(hints)}: {text}" for n, text in enumerate(hints, start=1)]

    def judged(self, report: Report) -> Report:
        """Takes note of a run or a submission, and gives the report as it may be shown.

        After an accepted submission, call `finish`.
        """
        self.task.failed_submissions += not (report.accepted or report.examples_only)
        if not (hunt := self.task.hunt):
            return report
        if hunt.raises and self.task.hints <= len(self._explanation(hunt)):
            report = replace(
                report,
                counterexample=report.counterexample and _no_traceback(report.counterexample),
                examples=tuple(map(_no_traceback, report.examples)),
            )
        if report.mistakes and not report.examples_only:
            # The marks that a named mistake saves would make no sense without its name.
            report = remarked(replace(report, mistakes=()))
        return replace(report, mistakes=(), deductions=(), line=None, loop=None)

    def finish(self, solved: bool) -> str:
        """Ends a hunt or a rewrite, with an accepted submission or by giving up."""
        task, entry = self.task, self.entry
        # In a hunt, submitting is the way to get an input that shows the fault.
        needed_help = task.hints or task.failed_submissions > (1 if task.hunt else 0)
        rating = Rating.Again if not solved else Rating.Hard if needed_help else Rating.Good
        lines = []
        if hunt := task.hunt:
            changes = unified_diff(hunt.faulty.splitlines(), hunt.right.splitlines(), n=1)
            diff = "\n".join(line for line in list(changes)[2:] if not line.startswith("@@"))
            lines = ["The planted fault (-), and what was there before (+):", _block("diff", diff)]
            again = " You have made this mistake before." * hunt.made_before
            lines += [
                f"It acts like **{hunt.mistake}**. {text}{again}"
                for text in self._explanation(hunt)
            ]
        elif not solved:
            to = self._directions
            lines = [f"Before next time, read {to.solution(entry)}. {to.own_solution()}"]
        return "\n\n".join([*lines, self._closed(rating)])

    def mark(self, own_mark: str) -> str:
        """Ends a question with the learner's "yes", "partly" or "no"."""
        return self._closed(_OWN_MARKS[own_mark])

    def skip(self) -> None:
        """Puts the open item off until tomorrow."""
        self.review.skipped.append(self.task.item)
        self.review.task = None

    def farewell(self) -> str:
        """For when `next_item` gives nothing: why, and what to do."""
        to, times = self._directions, self._due_times()
        solved = {id for id, history in self._histories.items() if history.solved_at is not None}
        new = [to.interview(each.id) for each in unsolved(self._pack, solved)[:1]]
        if not times:
            return (
                "There is nothing to review yet. Reviews come from the problems that you have "
                "solved here, and from the follow-ups that you missed in interviews."
                + "".join(f" Start with {each}." for each in new)
            )
        done = len(self.review.done)
        lines = [f"That is all for today: {done} done." if done else "Nothing is due today."]
        if self.review.skipped and not done:
            lines = ["Nothing else is due today."]
        lines.append(f"The next review is {self._when(min(times.values()))}.")
        if self._waiting(only_due=False):
            lines.append(to.one_more())
        return " ".join(lines + [f"For a new problem: {each}." for each in new])

    def _due_times(self) -> dict[Item, float]:
        return due_times(self.review, self._histories, self._pack)

    def _waiting(self, only_due: bool) -> list[Item]:
        review = self.review
        # A hunt shows the solution, so writing it again on the same day would test nothing.
        coded = {item.problem for item in review.done + review.skipped if item.kind != "question"}
        return [
            item
            for item, due in self._due_times().items()
            if not (only_due and self._days_until(due) > 0)
            if item not in review.done + review.skipped
            if item.kind == "question" or item.problem not in coded
        ]

    def _days_until(self, time: float) -> int:
        midnight = self._now.replace(hour=0, minute=0, second=0, microsecond=0)
        return int((time - midnight.timestamp()) // timedelta(days=1).total_seconds())

    def _when(self, time: float) -> str:
        days = self._days_until(time)
        return f"in {days} days" if days > 1 else "tomorrow"

    def _schedule(self, item: Item, rating: Rating) -> float:
        memories = {memory.item: memory for memory in self.review.memories}
        memories[item] = reviewed(item, memories.get(item), rating, self._now.timestamp())
        self.review.memories = list(memories.values())
        return memories[item].due

    def _closed(self, rating: Rating) -> str:
        item, self.review.task = self.task.item, None
        self.review.done.append(item)
        subject = (
            f"Another hunt in {item.problem} is due" if item.kind == "hunt" else "It comes back"
        )
        return f"{subject} {self._when(self._schedule(item, rating))}."

    def _explanation(self, hunt: Hunt) -> list[str]:
        return [each.explanation for each in self.entry.mistakes if each.id == hunt.mistake]


def _no_traceback(shown: ShownCase) -> ShownCase:
    return shown._replace(traceback="")


def _where(hunt: Hunt) -> str:
    matcher = SequenceMatcher(None, hunt.faulty.splitlines(), hunt.right.splitlines(), False)
    changes = [(start, end) for tag, start, end, _, _ in matcher.get_opcodes() if tag != "equal"]
    first, last = changes[0][0] + 1, changes[-1][1]
    if last < first:
        return f"In the code as you got it, something is missing after line {last}."
    lines = f"line {first}" if first == last else f"lines {first} to {last}"
    return f"In the code as you got it, look at {lines}."


def _block(language: str, code: str) -> str:
    """Its fence is longer than any run of backticks inside, so the code stays code."""
    fence = "```"
    while fence in code:
        fence += "`"
    return f"{fence}{language}\n{printable(code).rstrip()}\n{fence}"
