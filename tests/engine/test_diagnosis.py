"""Wrong solutions written from the specs get the right name, and a small input that fails."""

import copy
import statistics

import pytest

import trial
from beamjudge.compare import agree
from beamjudge.pack import open_pack
from beamjudge.render.text import report_text
from beamjudge.runner.protocol.plain import plain
from kit import RIGHT, ROOT, doing

CORE = ["callback-beam", "tied-beam", "greedy-trap"]


@pytest.fixture(scope="module")
def diagnoses():
    return {problem: list(trial.diagnoses(problem, seed=3)) for problem in trial.PROBLEMS}


@pytest.mark.parametrize("problem", trial.PROBLEMS)
def test_one_listed_mistake_is_nearly_always_named(diagnoses, problem):
    single = [row for row in diagnoses[problem] if trial.has_one_listed_mistake(row[0])]
    missed = [path.name for path, _, how in single if how != "rightly"]
    assert single and len(missed) <= max(1, 0.1 * len(single)), missed
    assert not any(report.accepted for _, report, _ in diagnoses[problem])


def test_names_are_almost_never_wrong(diagnoses):
    rows = [row for rows in diagnoses.values() for row in rows]
    misnamed = [(path.name, report.mistakes) for path, report, how in rows if how == "wrongly"]
    assert len(misnamed) <= 0.02 * len(rows), misnamed


def test_two_mistakes_at_once_are_mostly_both_named(diagnoses):
    rows = [row for rows in diagnoses.values() for row in rows]
    several = [how for path, _, how in rows if len(trial.labels(path)) > 1]
    assert len(several) >= 20 and several.count("rightly") >= 0.6 * len(several)


def test_one_slip_mostly_keeps_most_of_the_marks(diagnoses):
    rows = [row for rows in diagnoses.values() for row in rows]
    scores = [report.score for path, report, _ in rows if trial.has_one_listed_mistake(path)]
    assert sum(score >= 0.6 for score in scores) >= 0.75 * len(scores)
    for _, report, _ in rows:
        assert sum(g.weight for g in report.groups if g.passed) - 1e-9 <= report.score < 1


@pytest.mark.filterwarnings("ignore:divide by zero")
@pytest.mark.parametrize("problem", CORE)
def test_the_pasted_lines_really_reproduce_the_wrong_answer(diagnoses, problem):
    entry = open_pack()[problem]
    wrong = [row for row in diagnoses[problem] if row[1].verdict == "wrong-answer"]
    # Where float32 hides another fault, the report shows a run in float64.
    wrong = [row for row in wrong if "float64" not in "".join(row[1].counterexample.notes)]
    assert len(wrong) > 8
    for path, report, _ in wrong:
        shown, scope = report.counterexample, {"__name__": __name__}
        *setting, call = shown.reproduce.split("\n")
        exec(path.read_text("utf-8") + "\n".join(setting), scope)
        args = copy.deepcopy([scope[name] for name in entry.parameters])
        got = plain(eval(call, scope))
        assert repr(got) == repr(shown.got), path.name
        if not shown.wanted:
            assert agree(plain(entry.reference(*copy.deepcopy(args))), shown.expected)
            assert not agree(got, shown.expected) or args[0] != scope[entry.parameters[0]]


def test_tied_beam_counterexamples_fit_on_paper_and_are_valid(diagnoses):
    inputs = [report.counterexample.arguments for _, report, _ in diagnoses["tied-beam"]]
    assert statistics.median(len(each["start"]) * each["T"] for each in inputs) <= 12
    assert all(open_pack()["tied-beam"].problem.accepts(tuple(each.values())) for each in inputs)


def test_nearly_every_report_fits_a_screen(diagnoses):
    reports = [report for problem in CORE for _, report, _ in diagnoses[problem]]
    heights = [report_text(report, colour=False).count("\n") + 1 for report in reports]
    assert min(heights) > 5
    assert statistics.median(heights) <= 24
    assert max(heights) <= 45


def test_the_calls_to_the_model_show_where_the_beam_went_astray(judged):
    source = (ROOT / "solutions/callback_beam.py").read_text()
    too_wide = source.replace("nlargest(beam_size", "nlargest(beam_size + 1")
    # With the fallback cut to size, the extra hypothesis shows only once it has been extended.
    too_wide = too_wide.replace("finished or beam", "finished or beam[:beam_size]")
    report = judged(too_wide, problem="callback-beam")
    assert "first differ after step 1" in report.counterexample.notes[0]
    assert isinstance(report.counterexample.arguments["next_token_fn"]["otherwise"], list)


def test_an_unknown_mistake_gets_observations_and_no_name(judged):
    report = judged(RIGHT.replace("-beam[0][0]", "-2 * beam[0][0]"))
    assert report.mistake is None
    assert report.message.startswith("The sequence is right, but its score")


def test_state_kept_between_calls_is_shown_as_two_calls(judged):
    report = judged("SEEN = {}\n" + doing("start = SEEN.setdefault((len(start), T), start)"))
    assert report.mistake.id == "keeps-state"
    assert report.counterexample.reproduce.count("beam_search(") == 2
