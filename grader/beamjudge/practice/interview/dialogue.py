"""The conversation with the candidate: coding, follow-up questions, debrief."""

import os
from collections.abc import Iterable
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path

import click

from ...errors import CannotJudge
from ...files import write_whole
from ...pack import Entry
from ...render.terminal import echo_markdown, echo_report
from ...render.words import printable
from ...workspace import Workspace, hint_after
from ..check import judge_fully, judge_solution
from .clock import Clock, minutes_and_seconds
from .debrief import answers, debrief
from .record import RATINGS, Reply, Submission, load

_MENU = "run (the examples) | submit | hint | edit | spec | leave (and pause) | give up"

_SYNONYMS = {"quit": "leave", "q": "leave", "exit": "leave", "check": "submit"}


class Dialogue:
    def __init__(self, entry: Entry, folder: Path, workspace: Workspace) -> None:
        self._entry = entry
        self._folder = folder
        self._workspace = workspace
        self._file = folder / f"{entry.stem}.py"
        self._record = load(folder, entry.about.minutes, lambda text: click.echo(printable(text)))
        self._clock = Clock(self._record, folder)

    def hold(self) -> None:
        """Carries on from wherever the record stands."""
        with suppress(ImportError):
            # Gives prompts the arrow keys. Windows has no such module, and needs none.
            import readline  # noqa: F401
        if coding := self._record.stage == "coding":
            self._spec()
            click.echo()
        # After the spec, which would scroll it out of sight.
        if self._record.seconds:
            click.echo(f"Carrying on with {self._entry.id}. Add --new to start afresh.")
        try:
            with self._clock:
                if coding:
                    self._coding()
                self._questions()
                self._debrief()
        except (click.Abort, KeyboardInterrupt):
            used = minutes_and_seconds(self._record.seconds)
            resume = printable(f"`{self._entry.pack.command} interview` resumes")
            if self._clock.save_error:
                raise CannotJudge(
                    f"{self._clock.save_error} The interview will resume from its last save."
                ) from None
            click.echo(f"\nPaused at {used}, with everything saved. {resume}.")

    def _debrief(self) -> None:
        text = debrief(self._record, self._entry, self._workspace)
        click.echo()
        echo_markdown(text)
        saved = self._folder / "debrief.md"
        write_whole(saved, (text + answers(self._record, self._entry)).encode(errors="replace"))
        # Only now, so that a debrief that could not be saved is made again on resuming.
        self._record.stage = "done"
        click.echo(f"\nSaved, with the questions and answers, in {_shown(saved)}")

    def _coding(self) -> None:
        record = self._record
        actions = {
            "run": self._run_examples,
            "submit": self._submit,
            "hint": self._hint,
            "edit": lambda: click.edit(filename=str(self._file)),
            "spec": self._spec,
            "leave": click.get_current_context().abort,
            "give up": self._give_up,
        }
        click.secho(f"Write your solution in {_shown(self._file)}", bold=True)
        click.echo(f"The clock is running. Your target is {record.minutes} minutes.\n{_MENU}")
        while record.stage == "coding":
            click.echo()
            typed = _ask(f"{self._time()} > ").lower()
            try:
                if word := _completed(_SYNONYMS.get(typed, typed), actions):
                    actions[word]()
                    continue
                for nearest in get_close_matches(typed, actions, n=1):
                    click.echo(f"Did you mean {nearest}?")
                click.echo(_MENU)
            except (CannotJudge, click.ClickException) as error:
                click.echo(printable(str(error)))
        click.echo(f"\nThe clock stopped at {minutes_and_seconds(record.seconds)}.")

    def _time(self) -> str:
        self._clock.save()
        if self._clock.save_error:
            click.echo(printable(f"{self._clock.save_error} Your progress is not being saved."))
        left = 60 * self._record.minutes - self._record.seconds
        # No colour: the line editor would count its codes as columns.
        return f"[{minutes_and_seconds(abs(left))} {'left' if left >= 0 else 'OVER'}]"

    def _spec(self) -> None:
        echo_markdown(self._entry.text(self._entry.spec_path))

    def _run_examples(self) -> None:
        echo_report(judge_solution(self._entry, self._file, examples=True))
        self._record.example_runs += 1

    def _submit(self) -> None:
        record, report = self._record, judge_fully(self._entry, self._file)
        self._clock.save()
        if report.verdict != "not-attempted":
            attempt = Submission(record.seconds, report.verdict, report.score)
            if report.mistake:
                attempt.mistake, attempt.section = report.mistake.id, report.mistake.section
            record.attempts.append(attempt)
        if report.accepted:
            record.stage = "questions"
        self._workspace.record(self._entry, report)
        self._clock.save()
        echo_report(report)

    def _hint(self) -> None:
        text, self._record.hints = hint_after(self._entry, self._record.hints)
        echo_markdown(text)

    def _give_up(self) -> None:
        if click.confirm("Stop the clock and go on to the questions?"):
            self._clock.save()
            self._record.stage = "questions"

    def _questions(self) -> None:
        questions, replies = self._entry.about.questions, self._record.replies
        for index, (question, model_answer) in enumerate(questions):
            if index < len(replies) and replies[index].rating:
                continue
            click.echo()
            echo_markdown(f"**Follow-up {index + 1} of {len(questions)}.** {question}")
            if index == len(replies):
                replies.append(Reply(""))
            self._take_answer(replies[index])
            echo_markdown(f"**Model answer.** {model_answer}")
            rating = None
            while not rating:
                rating = _completed(_ask("Did you have it? yes | partly | no > ").lower(), RATINGS)
            replies[index].rating = RATINGS[rating]

    def _take_answer(self, reply: Reply) -> None:
        how = "Type your answer, or say it aloud. An empty line ends it, and Ctrl-C leaves."
        click.secho(how, dim=True)
        click.echo(printable(reply.answer), nl=False)
        while line := _ask("> "):
            reply.answer += f"{line}\n"
            self._clock.save()


def _ask(prompt: str) -> str:
    typed: str = click.prompt(prompt, "", show_default=False, prompt_suffix="")
    return typed.strip()


def _completed(typed: str, words: Iterable[str]) -> str | None:
    """Any start of a word will do, if only one word starts so."""
    matches = [word for word in words if word.startswith(typed)]
    return matches[0] if len(matches) == 1 else None


def _shown(path: Path) -> str:
    return printable(os.path.relpath(path))
