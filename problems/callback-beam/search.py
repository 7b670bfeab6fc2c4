"""The search of `callback-beam`."""

from .._shared.callback_search import CallbackSearch


class PlainSearch(CallbackSearch):
    step_limits = range(201)
    returns_scores = False

    def decisive_contests(self) -> list[tuple[float, float]]:
        """The last cut matters only if the active hypotheses are returned."""
        return self.contests[:-1] if self.finished and self.history[-1].pruned else self.contests
