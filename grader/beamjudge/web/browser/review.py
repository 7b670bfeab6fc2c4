"""One request from the review view: an action on the stored record, and the page after it."""

import json
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta, timezone

from ...judging.submissions import RunnerFor
from ...pack import Pack
from ...practice.interview import record as interview_record
from ...practice.review.history import with_interviews
from ...practice.review.record import History, Review, from_json, to_json
from ...practice.review.reviewer import Reviewer
from ...practice.review.schedule import minutes_for
from ...practice.stored import FromALaterVersion
from ...submission.running.stand_ins import judge_hidden
from .session import Json, Judge, Links, damage_warning, render, unreadable, workbench


class ReviewRequest:
    def __init__(self, request: Json, pack: Pack, judge: Judge, runner_for: RunnerFor) -> None:
        self._request, self._pack, self._judge, self._runner_for = request, pack, judge, runner_for
        self._review, self._damaged = Review(), list[str]()
        if request["state"] is not None:
            try:
                self._review, self._damaged = from_json(request["state"])
            except FromALaterVersion as error:
                raise unreadable("The review", error) from None
            except ValueError:
                # A visitor has no file to delete, so the schedule starts afresh.
                self._damaged = ["the schedule"]
        # A loaded file adds its own memory of an item, and the last in the list is the one used.
        self._review.memories.sort(key=lambda memory: memory.reviewed)
        histories = {id: _history(facts) for id, facts in request["problems"].items()}
        histories = with_interviews(histories, _interviews(request["interviews"]))
        zone = timezone(timedelta(minutes=request["minutesEastOfUtc"]))
        now = datetime.fromtimestamp(request["now"], zone)
        self._reviewer = Reviewer(self._review, histories, pack, now, Links(pack))
        self._said = ""

    def answer(self) -> Json:
        request, state, report = self._request, None, None
        # An action is for the step that its tab was showing, which another tab may have ended.
        if request["action"] != "look" and request.get("step") == self._step():
            report = getattr(self, request["action"])(*request["values"])
            state = to_json(self._review)
        return {"state": state, "report": report, "page": self._page()}

    def begin(self) -> None:
        if item := self._reviewer.next_item() or self._reviewer.next_item(more=True):
            with judge_hidden():
                if not self._reviewer.begin(item, self._runner_for):
                    self._said = "No small edit made a fair puzzle, so that hunt is left out."

    def put_off(self) -> None:
        if item := self._reviewer.next_item():
            self._review.skipped.append(item)

    def skip(self) -> None:
        self._reviewer.skip()

    def hint(self) -> None:
        self._reviewer.hint()

    def give_up(self) -> None:
        self._said = self._reviewer.finish(solved=False)

    def mark(self, own_mark: str, _answer: str) -> None:
        self._said = self._reviewer.mark(own_mark)

    def check(self, source: str, examples: bool) -> Json:
        reviewer = self._reviewer
        report = self._judge.check(reviewer.entry.id, source, examples, reviewer.judged)
        if hunt := reviewer.task.hunt:
            # A follow-up would find the line, and so would the traceback from running an input.
            report |= {"hasFollowUp": False, "inputs": [] if hunt.raises else report["inputs"]}
        if report["verdict"] == "accepted" and not examples:
            self._said = f"**Accepted.**\n\n{reviewer.finish(solved=True)}"
        return report

    def follow_up(self, source: str) -> Json:
        return self._judge.follow_up(self._reviewer.entry.id, source, lambda report: report)

    def _step(self) -> str:
        review = self._review
        if review.task:
            return f"review-{review.task.name}-{review.task.item.number}"
        return f"{review.day}, after {len(review.done + review.skipped)}"

    def _page(self) -> Json:
        reviewer, task, step = self._reviewer, self._review.task, self._step()
        page: Json = {"step": step, "warning": damage_warning(self._damaged)}
        values: Json = {"reviewer": reviewer, "task": task, "name": step, "said": self._said}
        if not task:
            item = reviewer.next_item()
            values |= {"item": item, "more": reviewer.next_item(more=True)}
            values["minutes"] = item and minutes_for(item, self._pack)
        elif task.item.kind != "question":
            values["spec"] = reviewer.entry.text(reviewer.entry.spec_path)
            page["code"] = workbench(reviewer.entry, step, reviewer.starting_code())
            page |= {"isHunt": bool(task.hunt), "hasReply": self._request["action"] == "hint"}
        return page | {"html": render("review.html", self._pack, **values)}


def _history(facts: Json) -> History:
    """From what client/store.js keeps about a problem."""
    accepted = [each for each in facts["versions"] if each["label"] == "accepted"]
    accepted.sort(key=lambda each: -each["at"])
    # Release 0.2.0 kept neither versions nor times. Its solution is the draft, and is due now.
    solutions = [each["source"] for each in accepted] or list(filter(None, [facts["draft"]]))
    solved_at = accepted[-1]["at"] / 1000 if accepted else 0
    is_solved = facts["best"] == 1
    return History(solved_at if is_solved else None, facts["mistakes"], facts["hints"], solutions)


def _interviews(texts: list[str]) -> Iterator[tuple[interview_record.Interview, float]]:
    for text in texts:
        # One damaged interview must not stop every review.
        with suppress(ValueError, KeyError, TypeError):
            data = json.loads(text)
            yield interview_record.from_json(data, "")[0], float(data["saved"])
