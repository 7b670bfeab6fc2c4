"""One request from the interview view: an action on the stored record, and the page after it."""

import json
import time
from typing import Any

from ...errors import CannotJudge
from ...judging.report import Report
from ...pack import Pack
from ...practice.interview.debrief import answers, debrief
from ...practice.interview.interviewer import FollowUp, Interviewer, new_interview
from ...practice.interview.record import RATINGS, from_json, minutes_and_seconds, to_json
from ...practice.interview.rounds import Round, open_round, round_ids
from ...practice.interview.rules import Rule
from ...workspace import numbered_hints
from .session import Json, Judge, Links, damage_warning, render, unreadable, workbench


class InterviewRequest:
    def __init__(self, request: Json, pack: Pack, judge: Judge) -> None:
        self._request, self._pack, self._judge = request, pack, judge
        self._has_begun = request["state"] is not None
        self._title, self._damaged = "", list[str]()
        name = request["name"]
        if self._has_begun:
            try:
                self._record, self._damaged = from_json(json.loads(request["state"]), name)
            except ValueError as error:
                raise unreadable("This interview", error) from None
            if gone := [p.problem for p in self._record.parts if p.problem not in pack.ids]:
                raise CannotJudge(f"This interview needs {gone[0]}, which the site no longer has.")
        elif name in round_ids(pack) or name in pack.ids:
            subject = open_round(pack, name) if name in round_ids(pack) else pack[name]
            self._title = subject.title if isinstance(subject, Round) else subject.about.title
            self._record = new_interview(subject)
        else:
            raise CannotJudge(f"There is no round or problem called “{name[:80]}”.")
        self._interviewer = Interviewer(self._record, pack)
        self._drafts: dict[str, str | None] = request["drafts"]
        self._said = ""
        self._offered: list[Rule] = []

    def answer(self) -> Json:
        request, state, report = self._request, self._request["state"], None
        # An action is for the step that its tab was showing, which another tab may have ended.
        if request["action"] != "look" and request.get("step") == self._step():
            self._record.tick(max(request["seconds"] - self._record.seconds, 0))
            report = getattr(self, request["action"])(*request["values"])
            if self._record.stage == "questions" and not self._follow_up():
                self._record.stage = "done"
            state = json.dumps(to_json(self._record) | {"saved": time.time()})
        return {"state": state, "report": report, "page": self._page()}

    def start(self) -> None:
        self._has_begun = True

    def ask(self, question: str) -> None:
        self._said, self._offered = self._interviewer.ask(question)

    def topics(self, _half_typed: str) -> None:
        self.ask("")

    def spec(self) -> None:
        self._interviewer.spec()

    def hint(self) -> None:
        self._said = self._interviewer.hint()

    def next_part(self) -> None:
        self._interviewer.next_part()

    def give_up(self) -> None:
        self._interviewer.give_up()

    def check(self, source: str, examples: bool) -> Json:
        def noted(report: Report) -> Report:
            self._interviewer.judged(report)
            return report

        return self._judge.check(self._record.part.problem, source, examples, noted)

    def follow_up(self, source: str) -> Json:
        def noted(report: Report) -> Report:
            self._record.part.attempts[-1].score = report.score
            return report

        return self._judge.follow_up(self._record.part.problem, source, noted)

    def mark(self, own_mark: str, answer: str) -> None:
        if waiting := self._follow_up():
            waiting[1].reply.answer, waiting[1].reply.rating = answer, RATINGS[own_mark]

    def _follow_up(self) -> tuple[int, FollowUp] | None:
        """The one to ask now, and its number."""
        numbered = enumerate(self._interviewer.follow_ups(), start=1)
        return next(((n, each) for n, each in numbered if not each.reply.rating), None)

    def _step(self) -> str:
        if not self._has_begun:
            return "start"
        if self._record.stage == "coding":
            return self._part_name(self._record.current)
        waiting = self._follow_up()
        return f"{self._request['prefix']}-follow-up-{waiting[0]}" if waiting else "debrief"

    def _part_name(self, index: int) -> str:
        return f"{self._request['prefix']}-part-{index + 1}"

    def _page(self) -> Json:
        record, interviewer, step = self._record, self._interviewer, self._step()
        page: Json = {"step": step, "clock": None, "warning": damage_warning(self._damaged)}
        values: dict[str, Any]
        if step == "start":
            values = {"title": self._title}
        elif record.stage == "coding":
            values = self._conversation()
            previous = self._drafts.get(self._part_name(record.current - 1))
            page["code"] = workbench(interviewer.entry, step, interviewer.starting_code(previous))
            page["clock"] = {"target": 60 * record.minutes}
            page["continuesCode"] = record.current > 0
            page["hasReply"] = bool(self._said)
        elif waiting := self._follow_up():
            values = {
                "number": waiting[0],
                "follow_up": waiting[1],
                "count": len(interviewer.follow_ups()),
                "time": minutes_and_seconds(record.seconds),
                "answer_name": f"{step}:answer",
            }
        else:
            sources = (self._drafts.get(self._part_name(at)) for at in range(record.current + 1))
            values = {
                "follow_up": None,
                "debrief": debrief(record, self._pack, self._request["solved"], Links(self._pack)),
                "answers": answers(record, self._pack),
                "sources": [(p.problem, code) for p, code in zip(record.parts, sources) if code],
            }
        return page | {
            "html": render("interview.html", self._pack, step=step, record=record, **values)
        }

    def _conversation(self) -> Json:
        """What the interviewer has said in this part. The latest reply comes last."""
        interviewer, part = self._interviewer, self._record.part
        rules = {rule.topic: rule.markdown for rule in interviewer.topics()}
        asked = part.told if self._record.is_round else []
        told = [rules[topic] for topic in asked if topic in rules]
        told += numbered_hints(interviewer.entry)[: part.hints]
        return {
            "interviewer": interviewer,
            "actions": interviewer.actions(),
            "topics": rules,
            "told": [text for text in told if text not in self._said],
            "said": self._said,
            "offered": self._offered,
        }
