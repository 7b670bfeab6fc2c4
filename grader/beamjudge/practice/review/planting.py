"""Planting one fault in a right solution, for a bug hunt.

Edits are tried where a submission runs, and in the way that the search for a faulty line tries
them: under a limit on lines, and unable to change files.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from random import Random

from ...errors import Refusal
from ...judging.diagnosis.theory import Suspect
from ...judging.lines.faulty_line import SMALL_EDITS, Candidate, candidate_edits
from ...judging.lines.survey import survey
from ...judging.submissions import Judged, RunnerFor, judge_submission
from ...judging.suite import Case, Result, Suite, blaming_the_pack
from ...runner.protocol.experiment import experiment
from ...runner.protocol.outcome import Runner
from ...submission.code import Cell, Code
from ..standalone import standalone
from .disguise import disguised
from .record import History, Hunt

# Counts end the search, so that it plants the same fault on any machine.
_MOST_EDITS = 500
_MOST_FORMS_OF_MISTAKES = 12
_MOST_TRIES_A_FORM = 2
_MOST_JUDGED_FOR_MISTAKES, _MOST_JUDGED_OTHERS = 6, 4
_OWN_SOLUTIONS_TRIED = 2
_LINES_A_CALL = 20_000
_BATCH = 8
# In ranks: how far shuffling may move an edit.
_SHUFFLING = 3
# Not a time limit, which would make every submission a long wait.
_FAULTY = ("wrong-answer", "runtime-error")
_STOPPED = ("TooManyLines", "PermissionError")


def plant(
    suite: Suite, history: History, runner_for: RunnerFor, rng: Random, avoid: Collection[str] = ()
) -> Hunt | None:
    """In the learner's own code if it can be, and else in the reference. None if no edit will do.

    `avoid` holds the edits of earlier hunts.
    """
    entry = suite.entry
    own = history.solutions[:_OWN_SOLUTIONS_TRIED]
    reference = entry.text(entry.reference_path)
    for source in [*own, reference]:
        # Kept code may need a helper module or a package that is no longer there.
        with blaming_the_pack(entry), suppress(Refusal):
            planter = _Planter(suite, source, runner_for, rng)
            if hunt := planter.hunt(history.mistakes, avoid):
                hunt.in_own_code = source in own
                return hunt
    return None


class _Planter:
    def __init__(self, suite: Suite, source: str, runner_for: RunnerFor, rng: Random) -> None:
        self._suite = suite
        self._runner_for = runner_for
        self._rng = rng
        # Without demos, whose failure would point at the fault.
        self._right = standalone(suite, self._code(source))
        self._runner: Runner = runner_for(self._code(self._right))
        self._small = sorted((c for c in suite.cases if not c.is_large), key=lambda c: c.size)

    def hunt(self, made: Sequence[str], avoid: Collection[str]) -> Hunt | None:
        if not self._judged(self._right).report.accepted:
            return None
        candidates = self._candidates(avoid)
        found: list[Hunt] = []
        for _, each in zip(range(_MOST_JUDGED_FOR_MISTAKES), self._like_mistakes(candidates, made)):
            if hunt := self._confirmed(each, made):
                if hunt.made_before:
                    return hunt
                found.append(hunt)
        for _, each in zip(range(_MOST_JUDGED_OTHERS), self._partly_wrong(candidates)):
            if hunt := self._confirmed(each, made):
                if hunt.mistake:
                    return hunt
                found.append(hunt)
        return max(found, key=lambda hunt: bool(hunt.mistake), default=None)

    def _code(self, source: str) -> Code:
        name = f"{self._suite.entry.stem}.py"
        return Code(name, (Cell(name, source),))

    def _judged(self, source: str) -> Judged:
        return judge_submission(self._suite, self._code(source), self._runner_for)

    def _candidates(self, avoid: Collection[str]) -> list[Candidate]:
        """Shuffled, with likely slips near the front. Those of earlier hunts are a last resort."""
        with self._runner.open(self._suite.task) as session:
            surveyed = survey(session, self._small[len(self._small) // 2])
        if not surveyed:
            return []
        # One input need not reach every line.
        every_line = set(range(self._right.count("\n") + 1))
        files = [file._replace(lines_run=every_line) for file in surveyed.files]
        found = candidate_edits(surveyed._replace(files=files), SMALL_EDITS)
        found = [each for each in found if each.file.text == self._right][:_MOST_EDITS]
        found.sort(key=lambda each: each.edit.rank + _SHUFFLING * self._rng.random())
        return [each for each in found if each.edit.words not in avoid] or found

    def _like_mistakes(
        self, candidates: list[Candidate], made: Sequence[str]
    ) -> Iterator[Candidate]:
        """Edits that go wrong just as one of these mistakes does, on an input that shows it."""
        mistakes = [each for each in self._suite.entry.mistakes if each.id in made]
        self._rng.shuffle(mistakes)
        forms = [(at, Suspect(m, form)) for m in mistakes for at, form in enumerate(m.variants)]
        # Each mistake's first form comes before any mistake's second.
        for _, suspect in sorted(forms, key=lambda pair: pair[0])[:_MOST_FORMS_OF_MISTAKES]:
            cases = [
                case
                for case in self._small
                if case.group == suspect.mistake.group
                and suspect.variant
                and case.prediction(suspect.variant).verdict in _FAULTY
            ]
            alike = candidates if cases else []
            # The smallest rules out most edits cheaply, and larger ones rule out coincidences.
            for case in cases[:: max(len(cases) // 3, 1)]:
                results = zip(alike, self._results([(each, case) for each in alike]))
                alike = [each for each, r in results if r and r.fault and suspect.explains(r)]
            yield from [each for each in alike if disguised(self._right, each.edit)][
                :_MOST_TRIES_A_FORM
            ]

    def _partly_wrong(self, candidates: list[Candidate]) -> Iterator[Candidate]:
        """Edits that pass some inputs and fail others, and raise no error."""
        cases = self._small[:: max(len(self._small) // 10, 1)]
        for start in range(0, len(candidates), _BATCH):
            batch = [
                it for it in candidates[start : start + _BATCH] if disguised(self._right, it.edit)
            ]
            results = self._results([(each, case) for each in batch for case in cases])
            for at, each in enumerate(batch):
                own = results[at * len(cases) : (at + 1) * len(cases)]
                if {result and result.verdict for result in own} == {"accepted", "wrong-answer"}:
                    yield each

    def _results(self, tries: Sequence[tuple[Candidate, Case]]) -> list[Result | None]:
        """None for each try that was not run, since an earlier one reached a limit."""
        results: list[Result | None] = []
        if tries:
            with self._runner.open(self._suite.task) as session:
                inputs = [experiment(case, each.patch, _LINES_A_CALL) for each, case in tries]
                outcomes = list(session.run(inputs))
            results += [self._suite.mark(case, it) for (_, case), it in zip(tries, outcomes)]
        return results + [None] * (len(tries) - len(results))

    def _confirmed(self, candidate: Candidate, made: Sequence[str]) -> Hunt | None:
        """The hunt, if the judge really rejects the edited code."""
        # The judge would run it with no guard, so it must first be seen to be quick and harmless.
        results = self._results([(candidate, it) for it in self._small[: len(self._small) // 2]])
        faulty = disguised(self._right, candidate.edit)
        if not faulty or any(not it or it.outcome.error in _STOPPED for it in results):
            return None
        judged = self._judged(faulty)
        report = judged.report
        if any(result.outcome.is_final for result in judged.results):
            return None
        named = report.mistake.id if report.mistake else None
        raises = any(result.outcome.error for result in judged.results)
        # An error is seldom a puzzle, so it must be one that the learner has had.
        if report.verdict not in _FAULTY or (raises and named not in made):
            return None
        return Hunt(self._right, faulty, False, candidate.edit.words, named, named in made, raises)
