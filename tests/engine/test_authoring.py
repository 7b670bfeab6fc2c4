"""Follows docs/writing-problems.md, then breaks the pack that it makes."""

import os
import random
import re
import subprocess
import sys
from pathlib import Path

import pytest

from beamjudge.judging.suite import Suite
from beamjudge.pack import open_pack
from beamjudge.problem import drawn
from beamjudge.web.browser.explorer import Explorer
from beamjudge.web.browser.scenes import form_html, search_frames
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
    assert handout.keys() == {
        "no_echo.md",
        "no_echo.py",
        "no_echo_examples.py",
        "example_checker.py",
    }
    assert not re.search("sorted|\\brng|ties-to-larger|Rank the", "".join(handout.values()))

    mine = Path("handout/no_echo.py")
    mine.write_text("def no_echo(start, trans, T, B):\n    return [0, 1], -4.0\n")
    assert "result[0][0] is 0, but should be 1" in examples_script("no_echo", "handout").stdout
    mine.write_text(Path("exam/solutions/no_echo.py").read_text().replace("[:B]", "[:2]"))
    assert examples_script("no_echo", "handout").returncode == 0

    mine.write_text(Path("exam/solutions/no_echo.py").read_text().replace("[:B]", "[:1]"))
    report = strict_json(beamjudge("--pack", "exam", "check", "no-echo", mine, "--json").stdout)
    assert report["mistake"]["id"] == "greedy"
    shrunk = report["counterexample"]["arguments"]
    assert (len(shrunk["start"]), shrunk["T"], shrunk["B"]) == (2, 2, 2)


def test_the_example_is_short_and_has_an_explorer():
    files = [path for path in Path("exam").rglob("*") if path.is_file()]
    assert sum(len(path.read_text("utf-8").splitlines()) for path in files) < 150
    explorer = Explorer(Suite(open_pack("exam")["no-echo"]))
    assert 'type="range" name="B"' in form_html(explorer, 0)
    args = explorer.read("Example 1 of the spec", {"T": "3"})
    assert len(search_frames(explorer, args)) == 3


def test_a_pack_with_hooks_and_no_declared_inputs_works():
    pack = ROOT / "tests/engine/undeclared_pack"
    result = beamjudge("verify", "--pack", pack, "--seeds", 2)
    assert result.returncode == 0, result.stdout + result.stderr
    Path("mine.py").write_text(
        "import numpy as np\ndef top_k(s, k):\n    return np.argsort(s, kind='stable')[::-1][:k]\n"
    )
    report = strict_json(beamjudge("--pack", pack, "check", "top-k", "mine.py", "--json").stdout)
    assert (report["score"], report["mistake"]["id"]) == (0.6, "ties-to-larger")
    assert report["counterexample"]["arguments"] == {"scores": [-0.5, -0.5], "k": 1}


@pytest.mark.parametrize(
    ("name", "old", "new", "said"),
    [
        ("spec.md", "([1, 0], -2.25)", "([0, 1], -4.0)", "example 1 of spec.md does not hold"),
        ("spec.md", "70%", "50%", "does not say “`basics` | 70%”"),
        ("spec.md", "B ≤ 4", "B ≤ 6", "spec.md lets B be 1 to 6, and `inputs` 1 to 4"),
        ("spec.md", "-100 to 0", "-50 to 0", "do not give -100, a bound of start"),
        ("independent.py", "reverse=True", "reverse=False", "independent.py is wrong-answer"),
        ("starter.py", "raise NotImplementedError", "pass", "should be `raise NotImpl"),
        ("mistakes.py", '", "ties"', '", "tie"', "tie, is not one of basics, ties"),
        ("mistakes.py", '", "ties"', '", "basics"', "does not fail the group basics"),
        ("mistakes.py", "loses-precision", "cuts-context", "does not apply to these inputs"),
        ("mistakes.py", "loses-precision", "rounds", "rounds is not one of the stock mistakes"),
        ("mistakes.py", 'off_by_one="B"', 'off_by_one="start"', "and start is not one"),
        (
            "problem.py",
            "size = rng.randint(2, 8)",
            "size = 9",
            "start must have a length of 2 to 8",
        ),
        ("problem.py", '"T": Steps', '"steps": Steps', "must declare start, trans, T, B, in order"),
        ("problem.py", "x % 2**-30", "x % 2**-3", "is not valid or not fair"),
        (
            "problem.py",
            "rng.randint(1, 6)",
            "rng.randint(1, 3)",
            "lowers T to at most 3 is accepted",
        ),
        ("problem.py", "    yield EXAMPLE\n", "", "is in no group"),
        ("problem.py", "tuple[list[int], float]", "list[int], check=lambda a: None", "returns []"),
        ("problem.py", "rng.randint", "__import__('random').randint", "draw only from `rng`"),
        ("problem.py", "rng.randint(2", "rng.randit(2", "problem.py, line 39"),
        ("problem.py", "PROBLEM =", "PROBLEM", "The pack is broken"),
        ("about.toml", "minutes", "minuets", "about.toml is not valid"),
    ],
)
def test_verify_finds_a_flaw(name, old, new, said):
    path = Path("exam/problems/no-echo") / name
    assert old in path.read_text("utf-8")
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    result = beamjudge("verify", "no-echo", "--pack", "exam", "--seeds", 1)
    assert result.returncode == 1
    assert said in result.stdout


def test_verify_lists_all_missing_files_at_once():
    names = ["problems/no-echo/about.toml", "problems/no-echo/starter.py", "solutions/no_echo.py"]
    for name in names:
        Path("exam", name).unlink()
    result = beamjudge("verify", "--pack", "exam")
    assert result.returncode == 1
    assert re.findall(r"(\S+) is missing", result.stdout) == names


def test_a_fault_of_the_pack_is_not_a_verdict():
    Path("mine.py").write_text(Path("exam/solutions/no_echo.py").read_text())
    Path("exam/solutions/no_echo.py").write_text(
        "def no_echo(start, trans, T, B):\n    return 1 / 0\n"
    )
    result = beamjudge("check", "no-echo", "mine.py", "--pack", "exam")
    assert result.returncode == 2
    assert "not of your solution" in result.stderr


def test_a_rare_kind_of_case_is_found_at_every_seed():
    for rng in map(random.Random, range(20)):
        assert drawn(lambda rng=rng: (rng.randrange(2000),), lambda n: n == 0) == [(0,)]


def test_an_edit_that_keeps_a_files_size_and_time_takes_effect(monkeypatch):
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    reference = Path("exam/solutions/no_echo.py")
    before, times = reference.read_text(), (1e9, 1e9)
    Path("mine.py").write_text(before)
    exit_codes = []
    for text in (before, before.replace("[:B]", "[:1]")):
        reference.write_text(text)
        os.utime(reference, times)
        exit_codes.append(beamjudge("--pack", "exam", "check", "no-echo", "mine.py").returncode)
    assert exit_codes == [0, 1]
