"""Handouts, new problems, and results that are dicts."""

import json
import runpy
import shutil
import subprocess
import sys
from math import inf, log
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from beamjudge import check
from beamjudge.compare import agree
from beamjudge.judging.suite import Suite
from beamjudge.pack import open_pack
from beamjudge.packs.new_problem import new_problem_files
from beamjudge.runner.protocol.outcome import Outcome
from beamjudge.runner.protocol.plain import TOO_LARGE, plain
from beamjudge.runner.protocol.wire import pack, unpack
from classroom.kit import REPOSITORY, grade, write
from kit import FUZZ, RIGHT, TIES_WRONG, beamjudge, strict_json

WITHOUT_BEAMJUDGE = """
import runpy, sys
sys.modules["beamjudge"] = None
for script in sys.argv[1:]:
    try:
        runpy.run_path(script)
    except SystemExit as ended:
        print(script, "exits", ended.code)
"""


def run_examples(*stems):
    line = [sys.executable, "-B", "-c", WITHOUT_BEAMJUDGE, *(f"{it}_examples.py" for it in stems)]
    process = subprocess.run(line, capture_output=True, text=True)
    assert process.returncode == 0, process.stderr
    return process.stdout


def test_every_built_in_handout_stands_alone():
    entries = open_pack().in_order()
    stems = [entry.stem for entry in entries]
    assert beamjudge("start", "--handout").returncode == 0
    assert not any("beamjudge" in path.read_text("utf-8") for path in Path().glob("*.*"))
    untouched = run_examples(*stems)
    assert all("not attempted" in line or "exits 1" in line for line in untouched.splitlines())
    for entry in entries:
        shutil.copy(entry.reference_path, ".")
    solved = run_examples(*stems)
    assert solved.count("exits 0") == len(entries) and "by hand" not in solved


@pytest.mark.parametrize(
    ("problem", "old", "new", "passes"),
    [
        ("tied-beam", "", "iter(right(*args))", True),
        ("tied-beam", "", "[float(v) for v in right(*args)[0]], right(*args)[1]", True),
        ("tied-beam", "", "right(*args)[0], right(*args)[1] + 1e-9", False),
        ("tied-beam", "", "1 / 0", False),
        ("callback-beam", "args[0].append(0)", "answer", False),
    ],
)
def test_a_handouts_script_agrees_with_the_judge(problem, old, new, passes):
    entry = open_pack()[problem]
    assert beamjudge("start", "--handout", "--problem", problem).returncode == 0
    assert len(list(Path().iterdir())) == 4
    right = entry.reference_path.read_text("utf-8").replace("def beam_search", "def right")
    body = f"answer = right(*args)\n    {old}\n    return {new}"
    Path(f"{entry.stem}.py").write_text(
        f"{right}\ndef beam_search(*args):\n    {body}\ndemo()", "utf-8"
    )
    assert check(problem, f"{entry.stem}.py", examples=True).accepted == passes
    assert ("exits 0" in run_examples(entry.stem)) == passes


@pytest.mark.parametrize(("spare", "passes"), [(1, True), (2, False)])
def test_a_handouts_script_counts_calls_as_the_judge_does(spare, passes):
    assert beamjudge("start", "--handout", "--problem", "early-stop").returncode == 0
    right = open_pack()["early-stop"].reference_path.read_text("utf-8")
    Path("early_stop.py").write_text(
        right.replace("def early_stop_search", "def right")
        + "\ndef early_stop_search(seq, model, *rest):\n"
        + "    model(seq)\n" * spare
        + "    return right(seq, model, *rest)\n",
        "utf-8",
    )
    assert check("early-stop", "early_stop.py", examples=True).accepted == passes
    assert ("exits 0" in run_examples("early_stop")) == passes


@pytest.mark.parametrize(
    ("mask", "said"),
    [("map(int, right)", "exits 0"), ("[1] * len(right)", "is True, but should be False")],
)
def test_a_handouts_script_takes_numbers_for_a_mask(mask, said):
    beamjudge("start", "--handout", "--problem", "json-mask")
    right = open_pack()["json-mask"].reference_path.read_text("utf-8")
    Path("json_mask.py").write_text(
        right.replace("def json_mask", "def right_mask")
        + f"def json_mask(*args):\n    right = right_mask(*args)\n    return {mask}\n",
        "utf-8",
    )
    assert said in run_examples("json_mask")


@pytest.mark.parametrize("problem", ["greedy-trap", "wider-is-worse"])
def test_a_handout_judges_a_construction_as_the_judge_does(problem, monkeypatch):
    entry = open_pack()[problem]
    beamjudge("start", "--handout", "--problem", problem)
    monkeypatch.syspath_prepend(".")
    own_check = runpy.run_path(f"{entry.stem}_check.py")["check"]
    del sys.modules["example_checker"]
    suite, rng, verdicts = Suite(entry), Random(0), set()
    (case,) = suite.examples
    size = case.args[0]
    for _ in range(1500):
        # Few different weights, so that ties and zeros are common.
        weights = [rng.choices([0, 1, 1, 2, 3, 9], k=size) for _ in range(size + 1)]
        rows = [[log(w / sum(row)) if w else -inf for w in row] for row in weights]
        result = [rows[0], rows[1:]]
        fails = bool(suite.mark(case, Outcome(result)).fault)
        assert bool(own_check(*case.args, result)) == fails, result
        verdicts.add(fails)
    assert verdicts == {True, False}
    even = "[-math.log(V)] * V"
    source = f"import math\ndef {entry.stem}(V, T, B):\n    return {even}, [{even}] * V"
    Path(f"{entry.stem}.py").write_text(source)
    assert "Example 1 fails" in run_examples(entry.stem)


def test_no_handout_is_made_with_a_check_that_disagrees_with_the_judge():
    beamjudge("new", "mine", "--pack", "exam", "--from", "greedy-trap")
    assert beamjudge("start", "first", "--handout", "--pack", "exam").returncode == 0
    edit("problems/mine/example_check.py", "if meets_goal", "if not meets_goal")
    assert "Make them agree" in beamjudge("start", "second", "--handout", "--pack", "exam").stderr


def test_a_whole_handout_can_be_handed_in():
    beamjudge("start", "class/ada", "--handout", "--notebook", "--problem", "tied-beam")
    path = Path("class/ada/tied_beam.ipynb")
    notebook = json.loads(path.read_bytes())
    notebook["cells"][1]["source"] = TIES_WRONG
    path.write_text(json.dumps(notebook))
    beamjudge("start", "class/bo")
    Path("class/bo/tied_beam.py").write_text(TIES_WRONG)
    graded = grade(None, "class", Path("marks"), "--unconfined", problems=["tied-beam"])
    ada = graded.rows["ada"]
    assert (ada["status"], ada["tied-beam file"], ada["notes"]) == ("marked", "tied_beam.ipynb", "")
    # Only the student with a workspace has the lesson.
    assert "in the notebook" not in graded.page("ada") and "in the notebook" in graded.page("bo")


@pytest.mark.parametrize("problem", ["kv-cache", "continuous-batching"])
def test_a_handouts_script_passes_right_solutions_that_call_the_model_in_other_ways(problem):
    entry = open_pack()[problem]
    beamjudge("start", "--handout", "--problem", problem)
    paths = REPOSITORY.glob(f"tests/trials/{problem}/right/*.py")
    sources = [it for path in paths if "torch" not in (it := path.read_text("utf-8"))]
    assert sources
    for source in sources:
        Path(f"{entry.stem}.py").write_text(source, "utf-8")
        assert "exits 0" in run_examples(entry.stem)


def test_a_handouts_models_take_tensors():
    pytest.importorskip("torch")
    beamjudge("start", "--handout", "--problem", "continuous-batching")
    trial = REPOSITORY / "tests/trials/continuous-batching/right/torch_tensors.py"
    shutil.copy(trial, "continuous_batching.py")
    assert "exits 0" in run_examples("continuous_batching")


def test_a_handouts_notebook_runs_and_can_be_handed_in_alone(capsys, monkeypatch):
    beamjudge("start", "given", "--handout", "--notebook", "--problem", "tied-beam")
    notebook = json.loads(Path("given/tied_beam.ipynb").read_bytes())
    for code, verdict in [
        (None, "not-attempted"),
        (TIES_WRONG, "wrong-answer"),
        (RIGHT, "accepted"),
    ]:
        notebook["cells"][1]["source"] = code or notebook["cells"][1]["source"]
        Path("mine.ipynb").write_text(json.dumps(notebook))
        report = check("tied-beam", "mine.ipynb")
        assert (report.verdict, report.missing_package) == (verdict, None)
    monkeypatch.syspath_prepend("given")
    exec("\n".join(cell["source"] for cell in notebook["cells"][1:]), {})
    assert capsys.readouterr().out == "Example 1 passes\nExample 2 passes\n"


def verified(name):
    return beamjudge("verify", name, "--pack", "exam", "--seeds", 1).stdout


def edit(name, old, new):
    path = Path("exam", name)
    assert old in path.read_text("utf-8")
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")


def test_new_problems_verify_and_replace_nothing():
    assert beamjudge("new", "top-k", "--pack", "exam").returncode == 0
    assert beamjudge("--pack", "exam", "new", "mine", "--from", "tied-beam").returncode == 0
    assert "top-k: ok" in verified("top-k") and "mine: ok" in verified("mine")
    assert "tied-beam" not in beamjudge("show", "mine", "--pack", "exam").stdout
    for id, cause in [("mine", "already exists"), ("../up", "cannot be"), ("sorted", "cannot be")]:
        assert cause in beamjudge("new", id, "--pack", "exam").stderr


def test_a_copy_of_any_built_in_problem_has_all_that_it_needs():
    for entry in open_pack().in_order():
        copy = open_pack(write(Path(entry.id), new_problem_files("mine", entry)))["mine"]
        assert [it.id for it in copy.mistakes] == [it.id for it in entry.mistakes]
        assert [it.expected for it in Suite(copy).examples] == [
            it.expected for it in Suite(entry).examples
        ]


@pytest.mark.parametrize("variant", ["reversed_sort", "lambda *args: reversed_sort(*args)"])
def test_verify_names_two_mistakes_that_overlap(variant):
    beamjudge("new", "top-k", "--pack", "exam")
    edit(
        "problems/top-k/mistakes.py",
        "    )\n]",
        f"    )\n]\nMISTAKES += [MISTAKES[0]._replace(id='twin', variants=[{variant}])]",
    )
    assert "overlap" in (said := verified("top-k")) and "twin" in said and "ties-to-larger" in said


def test_tensor_arguments_verify():
    pytest.importorskip("torch")
    beamjudge("new", "top-k", "--pack", "exam")
    path = Path("exam/problems/top-k/problem.py")
    path.write_text(path.read_text() + AS_TENSORS)
    assert "top-k: ok" in verified("top-k")


AS_TENSORS = """
import torch

def tensors(cases):
    return [(torch.tensor(scores, dtype=torch.float64), k) for scores, k in cases]

PROBLEM = Problem(
    function="top_k",
    returns=list[int],
    examples=tensors([EXAMPLE]),
    groups=[
        group._replace(cases=lambda rng, draw=group.cases: tensors(list(draw(rng))[:9]))
        for group in PROBLEM.groups
    ],
    size=lambda scores, k: len(scores),
)
"""
BIGRAMS = {
    "problems/bigrams/spec.md": "# Bigrams",
    "problems/bigrams/starter.py": "def bigrams(text):\n    raise NotImplementedError",
    "solutions/bigrams.py": (
        "def bigrams(text):\n    pairs = list(zip(text, text[1:]))\n"
        "    return {pair: pairs.count(pair) / len(pairs) for pair in pairs}"
    ),
    "problems/bigrams/problem.py": """
from beamjudge.problem import Group, Problem
PROBLEM = Problem(
    function="bigrams",
    returns=dict[tuple[str, str], float],
    examples=[("abab",)],
    groups=[Group("all", 1, lambda rng: [("".join(rng.choices("ab", k=n)),) for n in range(9)])],
    size=len,
    tolerance=1e-4,
)
""",
}
COUNTED = """
from collections import Counter
def bigrams(text):
    shares = Counter()
    for pair in reversed(list(zip(text, text[1:]))):
        shares[pair] += round(1 / (len(text) - 1), 6)
    return shares
"""


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("", "", "cases pass"),
        (", 6)", ", 2)", "but should be 0."),
        ("return shares", "return dict(shares.most_common(1))", "lacks the key ("),
        ("shares[pair]", "shares[''.join(pair)]", "key of result"),
        ("return shares", "return list(shares.items())", "should have the form dict"),
    ],
)
def test_dicts_with_a_tolerance_of_their_own(old, new, said):
    write(Path("exam"), BIGRAMS | {"../bigrams.py": COUNTED.replace(old, new)})
    checked = beamjudge("--pack", "exam", "check", "bigrams", "bigrams.py", "--json")
    assert said in strict_json(checked.stdout)["message"]
    assert checked.returncode == bool(old)
    assert said in check("bigrams", "bigrams.py", pack="exam")._repr_html_()
    beamjudge("--pack", "exam", "start", "--handout", "--problem", "bigrams")
    assert ("exits 0" in run_examples("bigrams")) == (not old)


keys = st.recursive(st.integers() | st.text(), lambda inner: st.tuples(inner, inner), max_leaves=4)
values = st.recursive(
    st.none() | st.integers() | st.floats(allow_nan=False),
    lambda inner: st.lists(inner) | st.dictionaries(keys, inner),
    max_leaves=8,
)


@FUZZ
@given(values)
def test_a_result_crosses_the_pipe_unchanged(value):
    (_, sent) = unpack(pack(["returned", value]))
    assert sent == plain(value) == value and agree(sent, value)


def test_keys_that_share_a_hash_are_refused():
    colliding = dict.fromkeys(range(0, 100 * sys.hash_info.modulus, sys.hash_info.modulus))
    assert unpack(pack(["returned", colliding]))[1] == TOO_LARGE
