"""One problem's cases and solutions, laid out so that the judge, a peer or nothing can run them."""

import copy
import inspect
import pickle
import re
import shutil
import subprocess
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import peers

from beamjudge import models
from beamjudge.judging.suite import Suite
from beamjudge.pack import Entry
from beamjudge.practice.check import judge_solution
from beamjudge.runner.protocol.plain import plain

_FILES = {
    "floor.py": """
import harness, submission
def test_alone():
    harness.alone(submission.{function}, harness.load("arguments"))
if __name__ == "__main__":
    test_alone()
""",
    "test_cases.py": """
import harness, pytest, submission
@pytest.mark.parametrize("args, expected", harness.cases())
def test_case(args, expected):
    assert harness.agree(submission.{function}(*args), expected)
""",
    "test_groups.py": """
from beamjudge.testing import group_tests
test_groups = group_tests("{id}", "submission.py")
""",
    "tests/q1.py": """
import sys
from otter.test_files import test_case
OK_FORMAT = False
name = "q1"
@test_case(points=1)
def test_all({function}):
    sys.path.append("{folder}")
    import harness
    for args, expected in harness.cases():
        assert harness.agree({function}(*args), expected)
""",
}
_SECONDS_TO_END = 2
_WRONG_SOLUTIONS = 3


class Solution(NamedTuple):
    """A folder with `submission.py`, the cases, and a test file for each way to run them."""

    folder: Path
    right: bool

    @property
    def source(self) -> str:
        return (self.folder / "submission.py").read_text()

    @property
    def statuses(self) -> tuple[int, ...]:
        """A peer may pass a wrong solution: it counts no calls and sees no changed arguments."""
        return (0,) if self.right else (0, 1)


class Timing(NamedTuple):
    """Seconds for the solution alone, under the judge, and under the best peer."""

    floor: float
    judge: float
    peer: float

    @property
    def added(self) -> float:
        """What the judge adds to the floor, as a share of what the peer adds."""
        return (self.judge - self.floor) / (self.peer - self.floor)

    @property
    def whole(self) -> float:
        """The judge's whole time, as a share of the peer's."""
        return self.judge / self.peer


class Exercise:
    def __init__(self, entry: Entry, folder: Path) -> None:
        self.entry = entry
        self._folder = folder / entry.id
        self._common = common = self._folder / "common"
        common.mkdir(parents=True)
        cases = Suite(entry).cases
        # Copied one by one, so that a solution that changes its input spoils no other case.
        arguments = [copy.deepcopy(tuple(case.args)) for case in cases]
        (common / "arguments.pickle").write_bytes(pickle.dumps(arguments))
        (common / "answers.pickle").write_bytes(pickle.dumps([plain(c.expected) for c in cases]))
        callbacks = "\n".join([inspect.getsource(models), *entry.model_sources.values()])
        (common / "callbacks.py").write_text(re.sub(r"(?m)^from beamjudge.*", "", callbacks))
        shutil.copy(Path(__file__).with_name("harness.py"), common)
        self.reference = self.solution(entry.reference_path, right=True)

    def solution(self, path: Path, right: bool) -> Solution:
        folder = self._folder / f"{path.parent.name}-{path.stem}"
        if not folder.exists():
            shutil.copytree(self._common, folder)
            shutil.copy(path, folder / "submission.py")
            (folder / "tests").mkdir()
            names = {"function": self.entry.problem.function, "id": self.entry.id, "folder": folder}
            for name, text in _FILES.items():
                (folder / name).write_text(text.format(**names))
        return Solution(folder, right)

    def trials(self, kind: str, in_torch: bool = False) -> list[Path]:
        """Those in PyTorch are kept apart, since the peers' environments do not have it."""
        paths = sorted((peers.ROOT / "tests/trials" / self.entry.id / kind).glob("*.py"))
        return [path for path in paths if ("import torch" in path.read_text("utf-8")) == in_torch]

    @cached_property
    def wrong(self) -> list[Solution]:
        return list(islice(self.wrong_answers(), _WRONG_SOLUTIONS))

    def wrong_answers(self) -> Iterator[Solution]:
        """The first few come from all over the list of trial solutions."""
        paths = self.trials("wrong")
        step = max(len(paths) // _WRONG_SOLUTIONS, 1)
        spread = [path for start in range(step) for path in paths[start::step]]
        answers = (p for p in spread if judge_solution(self.entry, p).verdict == "wrong-answer")
        return self.that_end(answers, right=False)

    def that_end(self, paths: Iterator[Path], right: bool) -> Iterator[Solution]:
        """Leaves out those that the peers, having no time limit, would wait for."""
        for path in paths:
            solution = self.solution(path, right)
            command = [str(peers.python("pytest")), "floor.py"]
            try:
                subprocess.run(
                    command, cwd=solution.folder, capture_output=True, timeout=_SECONDS_TO_END
                ).check_returncode()
            except subprocess.SubprocessError:
                continue
            yield solution
