"""The search of `shrinking-beam`."""

from .._shared.callback_search import Beam, CallbackSearch, Step


class ShrinkingSearch(CallbackSearch):
    finished_take_slots = True

    def slots(self) -> int:
        return self.width - len(self.finished)

    def split(self, candidates: Beam) -> Step:
        best, pruned = self.cut(candidates, self.slots())
        kept, ended = self.by_ending(best)
        return Step(kept, pruned, ended)

    def contenders(self, beam: Beam) -> Beam:
        return self.finished + beam

    def step_note(self, number: int) -> str:
        before, after = (self.width - len(self.finished_by(n)) for n in (number - 1, number))
        return f"The width is {before}" + (f", and drops to {after}." if after < before else ".")
