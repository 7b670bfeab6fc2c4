"""The search of `early-stop`."""

from typing import Any

from .._shared.callback_search import Beam, CallbackSearch

SPARE_CALLS = 1


class SettledSearch(CallbackSearch):
    step_limits = range(201)
    returns_scores = False

    def can_stop(self, beam: Beam) -> bool:
        if not self.finished:
            return False
        self.contests.append((self.best(), beam[0][0]))
        return self.best() >= beam[0][0]

    def best(self) -> float:
        return max(self.finished)[0]

    def wanted(self, ranked: Beam) -> Beam:
        return self.cut(ranked, 1)[0]

    def result(self, beam: Beam) -> Any:
        return super().result(beam)[0]

    def budget(self) -> int:
        return (len(self.asked()) if self.history else 0) + SPARE_CALLS

    def step_note(self, number: int) -> str:
        finished, beam = self.finished_by(number), self.history[number - 1].kept
        if not finished or not beam:
            return ""
        best, leader = max(finished)[0], beam[0][0]
        verdict = "settled" if best >= leader else "not settled"
        return f"Best finished {best:.4g}, best active {leader:.4g}: {verdict}."
