"""The interview in a terminal: coding, follow-up questions, debrief."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import click

from ...errors import CannotJudge, Refusal
from ...files import write_missing, write_whole
from ...pack import Pack
from ...render.terminal import echo_markdown, echo_report
from ...submission.files import read_submission
from ...workspace import Workspace
from ..check import judge_and_record, judge_solution
from ..terminal import (
    action_for,
    answer_lines,
    ask,
    leave,
    obey,
    own_mark,
    report_damage,
    say,
    show_menu,
    shown,
)
from . import folders
from .clock import Clock
from .debrief import answers, debrief
from .interviewer import Interviewer
from .record import RATINGS, minutes_and_seconds

_LABELS = {"run": "run (the examples)", "next": "next (part)", "leave": "leave (and pause)"}
_HOW_TO_ASK = (
    "The task leaves some rules out. Type any question, as you would ask an interviewer. "
    "`ask` lists the topics."
)


class Dialogue:
    def __init__(self, pack: Pack, folder: Path, workspace: Workspace) -> None:
        self._pack = pack
        self._folder = folder
        self._workspace = workspace
        self._record, damaged = folders.read(folder)
        report_damage(folder / folders.RECORD_FILE, damaged)
        self._interviewer = Interviewer(self._record, pack)
        self._clock = Clock(self._record, folder)

    def hold(self) -> None:
        """Carries on from wherever the record stands."""
        record, resumed = self._record, bool(self._record.seconds)
        try:
            with self._clock:
                if record.stage == "coding":
                    self._coding(resumed)
                else:
                    self._carrying_on()
                self._questions()
                self._debrief()
        except (click.Abort, KeyboardInterrupt):
            if self._clock.save_error:
                raise CannotJudge(
                    f"{self._clock.save_error} The interview will resume from its last save."
                ) from None
            used, command = minutes_and_seconds(record.seconds), self._pack.command
            say(f"\nPaused at {used}, with everything saved. `{command} interview` resumes.")

    def _carrying_on(self) -> None:
        say(f"Carrying on with {self._record.name}. Add --new to start afresh.")

    def _file(self, index: int) -> Path:
        """Each part has its own, so that an editor's open copy cannot overwrite the new one."""
        return self._folder / f"{self._pack[self._record.parts[index].problem].stem}.py"

    def _coding(self, resumed: bool) -> None:
        record, opened = self._record, None
        while record.stage == "coding":
            if opened != record.current:
                self._open_part(resumed and opened is None)
                opened = record.current
            click.echo()
            typed = ask(f"{self._time()} > ")
            first, _, rest = typed.partition(" ")
            if first.lower() == "ask":
                self._answer(rest)
            elif not action_for(typed, self._actions()) and self._interviewer.is_a_question(typed):
                self._answer(typed)
            else:
                obey(typed, self._actions(), self._menu())
        click.echo(f"\nThe clock stopped at {minutes_and_seconds(record.seconds)}.")

    def _open_part(self, resumed: bool) -> None:
        record, interviewer = self._record, self._interviewer
        file, task, previous = self._file(record.current), interviewer.task(), None
        if record.current:
            with suppress(CannotJudge, Refusal):
                previous = read_submission(self._file(record.current - 1)).cells[0].text
        task_file = f"part-{record.current + 1}.md" if record.is_round else "spec.md"
        files = {file.name: interviewer.starting_code(previous), task_file: task}
        try:
            write_missing(self._folder, {name: text.encode() for name, text in files.items()})
        except CannotJudge as error:
            say(str(error))
        click.echo()
        echo_markdown(task)
        click.echo()
        # After the task, which would scroll it out of sight.
        if resumed:
            self._carrying_on()
        say(f"Write your solution in {shown(file)}", bold=True)
        if record.current:
            is_theirs = previous and record.parts[record.current - 1].solved
            whose = "your code" if is_theirs else "a solution"
            say(f"That new file has {whose} from part {record.current}, and the new signature.")
        in_all = " in all" * record.is_round
        say(f"The clock is running. Your target is {record.minutes} minutes{in_all}.")
        if record.is_round and interviewer.topics():
            say(_HOW_TO_ASK)
        show_menu(self._menu())

    def _actions(self) -> dict[str, Callable[[], object]]:
        interviewer = self._interviewer
        actions: dict[str, Callable[[], object]] = {
            "ask": lambda: self._answer(""),
            "task": lambda: echo_markdown(interviewer.task()),
            "run": self._run_examples,
            "submit": self._submit,
            "hint": lambda: echo_markdown(interviewer.hint()),
            "spec": self._spec,
            "next": self._next_part,
            "give up": self._give_up,
        }
        return {word: actions[word] for word in interviewer.actions()} | {
            "edit": lambda: click.edit(filename=str(self._file(self._record.current))),
            "leave": leave,
        }

    def _menu(self) -> str:
        return " | ".join(_LABELS.get(word, word) for word in self._actions())

    def _time(self) -> str:
        self._clock.save()
        if self._clock.save_error:
            say(f"Your progress is not being saved. {self._clock.save_error}")
        record = self._record
        left = 60 * record.minutes - record.seconds
        part = f"part {record.current + 1}, " * record.is_round
        return f"[{part}{minutes_and_seconds(abs(left))} {'left' if left >= 0 else 'OVER'}]"

    def _answer(self, question: str) -> None:
        text, offered = self._interviewer.ask(question)
        echo_markdown(text)
        topics = ""
        for rule in offered:
            command = f"ask {rule.number or rule.topic.lower()}"
            asked = " (asked)" * (rule.topic in self._record.part.told)
            topics += f"- `{command}`: {rule.topic}{asked}\n"
        if topics:
            echo_markdown(topics)
        if 0 < len(offered) < len(self._interviewer.topics()):
            echo_markdown("`ask` lists all the topics.")

    def _spec(self) -> None:
        question = "Show every rule, without your asking for it?"
        if self._record.part.read_spec or click.confirm(question):
            echo_markdown(self._interviewer.spec())

    def _run_examples(self) -> None:
        file = self._file(self._record.current)
        report = judge_solution(self._interviewer.entry, file, examples=True)
        self._interviewer.judged(report)
        echo_report(report)

    def _submit(self) -> None:
        file = self._file(self._record.current)
        report = judge_and_record(self._interviewer.entry, file, self._workspace)
        self._clock.save()
        self._interviewer.judged(report)
        self._clock.save()
        echo_report(report)

    def _next_part(self) -> None:
        if click.confirm("Leave this part unsolved, and go on from a solution to it?"):
            self._clock.save()
            self._interviewer.next_part()

    def _give_up(self) -> None:
        if click.confirm("Stop the clock and go on to the questions?"):
            self._clock.save()
            self._interviewer.give_up()

    def _questions(self) -> None:
        follow_ups = self._interviewer.follow_ups()
        for number, (problem, question, model_answer, reply) in enumerate(follow_ups, start=1):
            if reply.rating:
                continue
            click.echo()
            about = f", on {problem}" * self._record.is_round
            echo_markdown(f"**Follow-up {number} of {len(follow_ups)}{about}.** {question}")
            for line in answer_lines(reply.answer):
                reply.answer += line
                self._clock.save()
            reply.rating = RATINGS[own_mark(model_answer)]

    def _debrief(self) -> None:
        text = debrief(self._record, self._pack, self._workspace.solved(self._pack))
        click.echo()
        echo_markdown(text)
        saved = self._folder / "debrief.md"
        write_whole(saved, (text + answers(self._record, self._pack)).encode(errors="replace"))
        # Only now, so that a debrief that could not be saved is made again on resuming.
        self._record.stage = "done"
        say(f"\nSaved, with the questions and answers, in {shown(saved)}")
