"""The review in a terminal. It keeps `.beamjudge/v1/review.json`, and code in `reviews/`."""

import json
from collections.abc import Callable
from datetime import datetime
from pathlib import Path

import click

from ...files import write_missing, write_whole
from ...judging.report import Report
from ...pack import Pack
from ...render.terminal import echo_markdown, echo_report
from ...runner.host.process import ProcessRunner
from ...workspace import Workspace
from ..check import judge_and_record, judge_solution
from ..terminal import (
    answer_lines,
    ask,
    held,
    leave,
    obey,
    own_mark,
    read_saved,
    report_damage,
    say,
    show_menu,
    shown,
)
from .from_workspace import histories
from .record import Review, from_json, to_json
from .reviewer import Reviewer

_MENU = "run (the examples) | submit | hint | spec | skip (for today) | give up | edit | leave"


def hold_review(pack: Pack, workspace: Workspace, more: bool) -> None:
    if not workspace.state.is_dir() and not (workspace.root / "interviews").is_dir():
        # Probably the wrong folder, so nothing is written in it.
        echo_markdown(Reviewer(Review(), {}, pack, datetime.now().astimezone()).farewell())
        return
    with held(workspace.state / ".review.lock", "A review is open in another terminal."):
        _Dialogue(pack, workspace).hold(more)


class _Dialogue:
    def __init__(self, pack: Pack, workspace: Workspace) -> None:
        self._pack = pack
        self._workspace = workspace
        self._path = workspace.state / "review.json"
        self._review = Review()
        if self._path.exists():
            advice = "Delete it to start the schedule afresh. Your progress and code are not in it."
            self._review, damaged = read_saved(self._path, from_json, advice)
            report_damage(self._path, damaged)
        now = datetime.now().astimezone()
        self._reviewer = Reviewer(self._review, histories(workspace, pack), pack, now)

    def hold(self, more: bool) -> None:
        review, reviewer = self._review, self._reviewer
        try:
            if review.task:
                say("Carrying on where you left.\n")
                self._do_task()
                more = False
            while item := reviewer.next_item(more):
                if item.kind == "hunt":
                    say(f"Planting a fault in a solution to {item.problem}...", dim=True)
                if reviewer.begin(item, ProcessRunner):
                    self._avoid_earlier_folders()
                    self._do_task()
                    more = False
                else:
                    say("No small edit made a fair puzzle, so this hunt is left out.\n")
            self._save()
            echo_markdown(reviewer.farewell())
        except (click.Abort, KeyboardInterrupt):
            self._save()
            say(f"\nPaused, with everything saved. `{self._pack.command} review` resumes.")

    def _avoid_earlier_folders(self) -> None:
        task = self._reviewer.task
        while (self._workspace.root / "reviews" / task.name).exists():
            task.name += "-again"

    def _save(self) -> None:
        write_whole(self._path, json.dumps(to_json(self._review), indent=1).encode())

    def _do_task(self) -> None:
        self._save()
        echo_markdown(f"{self._reviewer.opening()}\n\n{self._reviewer.listing()}".rstrip())
        click.echo()
        if self._reviewer.task.item.kind == "question":
            self._question()
        else:
            self._coding()
        click.echo()

    def _question(self) -> None:
        reviewer = self._reviewer
        for line in answer_lines(reviewer.task.answer):
            reviewer.task.answer += line
            self._save()
        self._tell(reviewer.mark(own_mark(reviewer.model_answer())))

    def _tell(self, markdown: str) -> None:
        self._save()
        echo_markdown(markdown)

    def _coding(self) -> None:
        reviewer, entry = self._reviewer, self._reviewer.entry
        file = self._workspace.root / "reviews" / reviewer.task.name / f"{entry.stem}.py"
        write_missing(file.parent, {file.name: reviewer.starting_code().encode()})
        actions: dict[str, Callable[[], object]] = {
            "run": lambda: self._show(judge_solution(entry, file, examples=True)),
            "submit": lambda: self._submit(file),
            "hint": lambda: self._tell(reviewer.hint()),
            "spec": lambda: echo_markdown(entry.text(entry.spec_path)),
            "skip": reviewer.skip,
            "give up": lambda: self._tell(reviewer.finish(solved=False)),
            "edit": lambda: click.edit(filename=str(file)),
            "leave": leave,
        }
        say(f"{'Fix it' if reviewer.task.hunt else 'Write it'} in {shown(file)}", bold=True)
        if reviewer.task.hunt:
            say("`submit` shows an input on which it goes wrong.")
        show_menu(_MENU)
        while self._review.task:
            click.echo()
            obey(ask("review > "), actions, _MENU)
            self._save()

    def _show(self, report: Report) -> None:
        echo_report(self._reviewer.judged(report))

    def _submit(self, file: Path) -> None:
        reviewer = self._reviewer
        if reviewer.task.hunt:
            # Not recorded: the fault is not the learner's mistake, nor the code their new work.
            report = judge_solution(reviewer.entry, file)
        else:
            report = judge_and_record(reviewer.entry, file, self._workspace)
        self._show(report)
        if report.accepted:
            click.echo()
            self._tell(reviewer.finish(solved=True))
