"""Looks for a seed at which a verdict is wrong: python tests/sweep.py [PROBLEM ...] --seeds 200

At each seed, every case must be fair, the independent solution must pass, and every form of every
known mistake must fail its group. The trial solutions take turns. `beamjudge verify` also checks
the mistakes' names, and takes several times as long a seed.
"""

from collections import Counter

import click

import trial
from beamjudge.judging.suite import Suite
from beamjudge.pack import open_pack
from beamjudge.packs.verify import required_variants
from beamjudge.runner.host.process import ProcessRunner
from beamjudge.runner.inline import InlineRunner
from beamjudge.submission.files import read_submission


class Sweep:
    def __init__(self, entry, every):
        self.entry = entry
        self.every = every
        self.counts = Counter()
        # Where each wrong file last failed, which is the quickest place to look.
        self.failures = {}

    def faults(self, seed):
        suite = Suite(self.entry, seed)
        if not all(suite.problem.accepts(case.args) for case in suite.cases):
            yield "a case is not valid or not fair"
        independent = InlineRunner(read_submission(self.entry.folder / "independent.py"))
        if trial.first_failure(suite, independent, suite.cases):
            yield "independent.py is rejected"
        for listed, mistake in zip(self.entry.listed_mistakes, self.entry.mistakes):
            group = [case for case in suite.cases if case.group == mistake.group]
            for number, variant in enumerate(required_variants(listed, mistake)):
                self.counts["known mistakes"] += 1
                runner = InlineRunner(self.entry.wrong_solution(variant))
                if not trial.first_failure(suite, runner, group):
                    yield f"{mistake.id} (variant {number}) passes {mistake.group}"
        for kind in ("right", "wrong"):
            for path in trial.files(self.entry.id, kind)[seed % self.every :: self.every]:
                last = self.failures.get(path)
                # Waiting for a time limit at every seed would take hours.
                if not (last and last.verdict == "time-limit"):
                    self.counts[f"{kind} files"] += 1
                    if self._passes(suite, path, last) != (kind == "right"):
                        yield f"{kind}/{path.name} has the wrong verdict"

    def _passes(self, suite, path, last):
        runner = ProcessRunner(read_submission(path))
        likely = [case for case in suite.cases if last and case.group == last.case.group]
        failure = likely and trial.first_failure(suite, runner, likely)
        self.failures[path] = failure or trial.first_failure(suite, runner, suite.cases)
        return not self.failures[path]


@click.command()
@click.argument("problems", nargs=-1)
@click.option("--seeds", default=200, show_default=True)
@click.option("--every", default=4, show_default=True, help="Each trial file runs at every Nth.")
def main(problems, seeds, every):
    sound = True
    for problem in problems or trial.PROBLEMS:
        sweep = Sweep(open_pack()[problem], every)
        for seed in range(seeds):
            for fault in sweep.faults(seed):
                click.echo(f"{problem}, seed {seed}: {fault}")
                sound = False
        runs = ", ".join(f"{count} of {kind}" for kind, count in sweep.counts.items())
        click.echo(f"{problem}: {seeds} seeds; runs: {runs}")
    raise SystemExit(0 if sound else 1)


if __name__ == "__main__":
    main()
