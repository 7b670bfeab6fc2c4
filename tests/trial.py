"""Judges the solutions in `trials/`, which were written by a model from the specs alone.

`right/*.py` must be accepted. `wrong/<label>__*.py` must not, and its label gives its mistakes:
an id, ids joined by `+`, or `other`. For how they are named: python tests/trial.py
"""

import statistics
from pathlib import Path

import click

from beamjudge.judging.submissions import judge_submission
from beamjudge.judging.suite import Suite
from beamjudge.pack import open_pack
from beamjudge.runner.host.process import ProcessRunner
from beamjudge.submission.files import read_submission
from kit import HAS_TORCH

TRIALS = Path(__file__).parent / "trials"
PROBLEMS = sorted(path.name for path in TRIALS.iterdir() if path.is_dir())


def files(problem, kind):
    paths = sorted((TRIALS / problem / kind).glob("*.py"))
    return [path for path in paths if HAS_TORCH or "import torch" not in path.read_text("utf-8")]


def first_failure(suite, runner, cases):
    """None if every case passes. It stops there, so it is quick on wrong solutions."""
    with runner.open(suite.task) as session:
        results = map(suite.mark, cases, session.run(cases))
        return next((result for result in results if result.fault), None)


def wrong_verdicts(problem, seed):
    suite = Suite(open_pack()[problem], seed)
    return [
        f"{kind}/{path.name}"
        for kind in ("right", "wrong")
        for path in files(problem, kind)
        if bool(first_failure(suite, ProcessRunner(read_submission(path)), suite.cases))
        != (kind == "wrong")
    ]


def diagnoses(problem, seed):
    """Yields (file, report, how it was named: "rightly", "partly", "wrongly" or "not")."""
    suite = Suite(open_pack()[problem], seed)
    for path in files(problem, "wrong"):
        report = judge_submission(suite, read_submission(path), ProcessRunner).report
        named, wanted = {mistake.id for mistake in report.mistakes}, set(labels(path))
        if not named <= wanted:
            yield path, report, "wrongly"
        else:
            yield path, report, "rightly" if named == wanted else "partly" if named else "not"


def labels(path):
    return path.name.partition("__")[0].split("+")


def has_one_listed_mistake(path):
    return len(labels(path)) == 1 and labels(path) != ["other"]


@click.command()
@click.argument("problems", nargs=-1)
@click.option("--seeds", default=1, show_default=True)
def main(problems, seeds):
    for problem in problems or PROBLEMS:
        click.echo(problem)
        rows = [row for seed in range(seeds) for row in diagnoses(problem, seed)]
        single = [how for path, _, how in rows if has_one_listed_mistake(path)]
        misnamed = sum(how == "wrongly" for _, _, how in rows)
        click.echo(f"  named: {single.count('rightly')} of {len(single)} with one listed mistake")
        click.echo(f"  misnamed: {misnamed} of {len(rows)}")
        shown = [report.counterexample for _, report, _ in rows if report.counterexample]
        if lengths := [len(each.reproduce) for each in shown]:
            click.echo(f"  median counterexample: {statistics.median(lengths):g} characters")
        for path, report, how in rows:
            if how == "wrongly" or (how == "not" and has_one_listed_mistake(path)):
                click.echo(f"    {path.name}: {[each.id for each in report.mistakes]}")


if __name__ == "__main__":
    main()
