"""Finding and loading problems. A pack is a folder of `problems`, `solutions` and `notebooks`."""

import importlib
import os
import re
import sys
import zlib
from collections.abc import Callable, Sequence
from functools import cache, cached_property, lru_cache, reduce
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from operator import and_
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from .authoring.steps import Change, as_change, wrong_solution
from .errors import CannotJudge
from .paths import for_shell
from .problem import Mistake, Problem, Stock
from .submission.running.stand_ins import JUDGING, unavailable

# The kinds of file that can hold a solution.
SOLUTION_SUFFIXES = (".py", ".ipynb")
_GROUP_ROW = re.compile(r"^\| *`(.+?)` *\| *[\d.]+% *\| *(.+?) *\| *$", re.MULTILINE)


class Question(NamedTuple):
    question: str
    answer: str


class About(NamedTuple):
    """A problem's `about.toml`: everything about it that is not judging."""

    title: str
    difficulty: str
    minutes: int
    order: int
    track: str = ""
    needs: Sequence[str] = ()
    # On the short path for someone whose interview is tomorrow.
    essential: bool = False
    hints: Sequence[str] = ()
    questions: Sequence[Question] = ()


class Entry:
    """One problem of a pack. Each part is read when it is first needed."""

    def __init__(self, pack: "Pack", id: str) -> None:
        self.pack = pack
        self.id = id
        self.stem = id.replace("-", "_")
        self.folder = pack.root / "problems" / id
        self.spec_path = self.folder / "spec.md"
        self.starter_path = self.folder / "starter.py"
        self.reference_path = pack.root / "solutions" / f"{self.stem}.py"
        self.notebook_path = pack.root / "notebooks" / f"{self.stem}.ipynb"

    def text(self, path: Path) -> str:
        try:
            return path.read_text(encoding="utf-8-sig")
        except (OSError, UnicodeError) as error:
            raise CannotJudge(f"Cannot read a file of {self.id}: {error}") from error

    @cached_property
    def about(self) -> About:
        import tomllib

        path = self.folder / "about.toml"
        try:
            table = tomllib.loads(self.text(path))
            questions = [Question(**item) for item in table.pop("questions", ())]
            return About(**table, questions=questions)
        except tomllib.TOMLDecodeError as error:
            raise CannotJudge(f"{path} is not valid: {error}") from error
        except TypeError as error:
            needed = [name for name in About._fields if name not in About._field_defaults]
            raise CannotJudge(
                f"{path} is not valid. It needs {', '.join(needed)}, and may have "
                f"{', '.join(About._field_defaults)} (pairs of question and answer). "
                f"It has {', '.join(table) or 'nothing'}."
            ) from error

    @cached_property
    def problem(self) -> Problem:
        problem: Problem = self._load(f"problems.{self.id}.problem", "PROBLEM")
        return problem

    @cached_property
    def mistakes(self) -> Sequence[Mistake]:
        from .stock.solutions import as_mistake, stock_solutions

        solutions = stock_solutions(self.problem, self.reference)
        made = (
            as_mistake(each, self.problem, solutions) if isinstance(each, Stock) else each
            for each in self.listed_mistakes
        )
        usual_cost = self.problem.usual_cost
        return tuple(m._replace(cost=usual_cost) if m.cost is None else m for m in made)

    @cached_property
    def listed_mistakes(self) -> Sequence[Mistake | Stock]:
        """As the problem wrote them."""
        if not (self.folder / "mistakes.py").exists():
            return ()
        return tuple(self._load(f"problems.{self.id}.mistakes", "MISTAKES"))

    def wrong_solution(self, *variants: Change | Callable[..., Any]) -> Callable[..., Any]:
        """A variant of a known mistake, or several together, as a function to call."""
        return _wrong_solution(self, variants)

    @cached_property
    def group_subjects(self) -> dict[str, str]:
        """What each group tests, from the table in the spec."""
        return dict(_GROUP_ROW.findall(self.text(self.spec_path)))

    @cached_property
    def reference(self) -> Callable[..., Any]:
        function: Callable[..., Any] = self._load(f"solutions.{self.stem}", self.problem.function)
        return function

    @cached_property
    def parameters(self) -> tuple[str, ...]:
        code = self.reference.__code__
        return code.co_varnames[: code.co_argcount]

    @cached_property
    def model_sources(self) -> dict[str, str]:
        """The problem's own callback classes, by module name: all that a runner sees of a pack."""
        path = self.folder / "models.py"
        name = f"{self.pack.package}.problems.{self.id}.models"
        return {name: self.text(path)} if path.exists() else {}

    def _load(self, module: str, name: str) -> Any:
        try:
            return getattr(importlib.import_module(f"{self.pack.package}.{module}"), name)
        except Exception as error:
            raise CannotJudge(
                f"The pack is broken: loading {name} from {module.replace('.', '/')}.py raised "
                f"{type(error).__name__}: {error}"
            ) from error


@lru_cache(maxsize=2000)
def _wrong_solution(
    entry: Entry, variants: tuple[Change | Callable[..., Any], ...]
) -> Callable[..., Any]:
    change = reduce(and_, map(as_change, variants))
    return wrong_solution(change, entry.problem.method or entry.reference, entry.parameters)


class _LoaderByContent(SourceFileLoader):
    """Python reuses bytecode after an edit that keeps a file's size and its time in seconds."""

    def path_stats(self, path: str) -> dict[str, int]:
        source = self.get_data(path)
        return {"mtime": zlib.crc32(source), "size": len(source)}


class _EditableModules(NamedTuple):
    """Finds the modules of a pack that its author may have just changed."""

    package: str

    def find_spec(self, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name.startswith(f"{self.package}.") else None
        if spec and type(spec.loader) is SourceFileLoader:
            spec.loader = _LoaderByContent(name, spec.loader.path)
        return spec


class Pack:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.ids = sorted(path.parent.name for path in root.glob("problems/*/spec.md"))
        if not self.ids:
            raise CannotJudge(f"{root} is not a pack: it has no problems/<id>/spec.md.")
        # A package of its own lets a pack use relative imports, and keeps it off sys.path.
        self.package = f"beamjudge_pack_{zlib.crc32(os.fsencode(root)):08x}"
        sys.modules[self.package] = module = ModuleType(self.package)
        module.__path__ = [str(root)]
        if root != builtin_root():
            sys.meta_path.insert(0, _EditableModules(self.package))
        self._entries = {id: Entry(self, id) for id in self.ids}

    def __getitem__(self, name: str) -> Entry:
        id = str(name)
        if entry := self._entries.get(id) or self._entries.get(id.replace("_", "-")):
            return entry
        from difflib import get_close_matches

        nearest = get_close_matches(id.lower(), self.ids, n=1, cutoff=0.4)
        advice = f"Did you mean {nearest[0]}?" if nearest else "`beamjudge list` shows them all."
        raise CannotJudge(f"There is no problem called {id!r}. {advice}")

    @property
    def command(self) -> str:
        """How a command on this pack begins, for advice that people will paste."""
        if self.root == builtin_root():
            return "beamjudge"
        return f"beamjudge --pack {for_shell(self.root)}"

    def in_order(self) -> list[Entry]:
        return sorted(self._entries.values(), key=lambda entry: entry.about.order)


def builtin_root() -> Path:
    package = Path(__file__).resolve().parent
    # A wheel carries the pack inside the package; a checkout has it at the top.
    return package / "builtin" if (package / "builtin").is_dir() else package.parent.parent


def open_pack(root: str | os.PathLike[str] | None = None) -> Pack:
    """The pack in a folder, or the built-in one."""
    if JUDGING in os.environ:
        unavailable()
    return _opened(builtin_root() if root is None else Path(root).resolve())


_opened = cache(Pack)
