"""Follows docs/writing-problems.md, then breaks the pack that it makes."""

import random
import re
import subprocess
import sys
from pathlib import Path

import pytest

from beamjudge.pack import open_pack
from beamjudge.packs.handout import handout_files
from beamjudge.problem import drawn
from kit import ROOT, beamjudge, strict_json

PAGE = (ROOT / "docs/writing-problems.md").read_text("utf-8")


@pytest.fixture(autouse=True)
def exam(empty_folder):
    files = re.findall(r"^`(exam/\S+)`\n\n(`{3,})\w+\n(.*?)^\2$", PAGE, re.MULTILINE | re.DOTALL)
    assert len(files) == 7
    for name, _, text in files:
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, "utf-8")


def examples_script(stem, folder):
    command = [sys.executable, f"{stem}_examples.py"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def test_the_page_leads_to_a_verified_problem_and_a_safe_handout():
    for command in re.findall(r"^\$ beamjudge (.*)", PAGE, re.MULTILINE):
        result = beamjudge(*command.split())
        assert result.returncode == 0, result.stdout + result.stderr

    handout = {path.name: path.read_text("utf-8") for path in Path("handout").iterdir()}
    assert handout.keys() == {"top_k.md", "top_k.py", "top_k_examples.py"}
    assert not re.search("sorted|rng|ties-to-larger|Sort the", "".join(handout.values()))

    Path("handout/top_k.py").write_text("def top_k(scores, k):\n    return [2, 1]\n")
    assert "result[0] is 2, but should be 1" in examples_script("top_k", "handout").stdout
    Path("handout/top_k.py").write_text(
        "import numpy as np\ndef top_k(s, k):\n    return np.argsort(s, kind='stable')[::-1][:k]\n"
    )
    assert examples_script("top_k", "handout").returncode == 0

    checked = beamjudge("--pack", "exam", "check", "top-k", "handout/top_k.py", "--json")
    report = strict_json(checked.stdout)
    assert (report["score"], report["mistake"]["id"]) == (0.6, "ties-to-larger")
    assert report["counterexample"]["arguments"] == {"scores": [-0.5, -0.5], "k": 1}


def test_every_built_in_handout_runs_with_its_reference(capsys, monkeypatch):
    pack = open_pack()
    files = handout_files(pack)
    for entry in pack.in_order():
        monkeypatch.setitem(sys.modules, entry.stem, sys.modules[entry.reference.__module__])
        with pytest.raises(SystemExit) as ended:
            exec(files[f"{entry.stem}_examples.py"], {"__name__": __name__})
        assert ended.value.code == 0, entry.id
        assert "Example 1" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("name", "old", "new", "said"),
    [
        ("spec.md", "[1, 2]", "[2, 1]", "example 1 of spec.md does not hold"),
        ("spec.md", "60%", "50%", "does not say “`distinct` | 60%”"),
        ("independent.py", "max(", "min(", "independent.py is wrong-answer"),
        ("starter.py", "raise NotImplementedError", "pass", "should be `raise NotImpl"),
        ("mistakes.py", 'group="ties"', 'group="tie"', "tie, is not one of distinct, ties"),
        ("mistakes.py", 'group="ties"', 'group="distinct"', "does not fail the group distinct"),
        ("problem.py", "<= 50", "<= 49", "is not valid or not fair"),
        ("problem.py", "    yield EXAMPLE\n", "", "is in no group"),
        ("problem.py", "smaller=smaller", "check=lambda attempt: None", "always returns []"),
        ("problem.py", "rng.randint", "__import__('random').randint", "draw only from `rng`"),
        ("problem.py", "rng.choices", "rng.choises", "problem.py, line 14"),
        ("problem.py", "PROBLEM =", "PROBLEM", "The pack is broken"),
        ("about.toml", "minutes", "minuets", "about.toml is not valid"),
    ],
)
def test_verify_finds_a_flaw(name, old, new, said):
    path = Path("exam/problems/top-k") / name
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    result = beamjudge("verify", "top-k", "--pack", "exam", "--seeds", 1)
    assert result.returncode == 1
    assert said in result.stdout


def test_verify_lists_all_missing_files_at_once():
    names = ["problems/top-k/about.toml", "problems/top-k/starter.py", "solutions/top_k.py"]
    for name in names:
        Path("exam", name).unlink()
    result = beamjudge("verify", "--pack", "exam")
    assert result.returncode == 1
    assert re.findall(r"(\S+) is missing", result.stdout) == names


def test_a_fault_of_the_pack_is_not_a_verdict():
    Path("mine.py").write_text(Path("exam/solutions/top_k.py").read_text())
    Path("exam/solutions/top_k.py").write_text("def top_k(scores, k):\n    return 1 / 0\n")
    result = beamjudge("check", "top-k", "mine.py", "--pack", "exam")
    assert result.returncode == 2
    assert "not of your solution" in result.stderr


def test_a_rare_kind_of_case_is_found_at_every_seed():
    for rng in map(random.Random, range(20)):
        assert drawn(lambda rng=rng: (rng.randrange(2000),), lambda n: n == 0) == [(0,)]
