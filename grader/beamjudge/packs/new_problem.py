"""The files of a new problem: a small one to rewrite, or a copy of a built-in one to change."""

import builtins
import keyword
import re
import sys
from pathlib import Path

from ..errors import CannotJudge
from ..pack import Entry

_TEMPLATES = Path(__file__).parent / "templates"
_SHARED_IMPORT = re.compile(r"^from (?:\.\._shared|\.)(?:\.?(\w+))? import ([\w, ]*)", re.MULTILINE)
_WITHOUT_LESSON = """
# This copy has no lesson to point to, and must not name the problems that it resembles.
MISTAKES = [mistake._replace(section="") for mistake in MISTAKES]
MISTAKES = [m._replace(right_for=None) if hasattr(m, "right_for") else m for m in MISTAKES]
"""


def new_problem_files(id: str, original: Entry | None) -> dict[str, str]:
    """By their paths in the pack."""
    stem = id.replace("-", "_")
    if not re.fullmatch(r"[a-z][a-z0-9]*(-[a-z0-9]+)*", id) or len(id) > 60:
        raise CannotJudge(
            f"{id!r} cannot be an id. Use up to 60 small letters, digits and hyphens, as in top-k."
        )
    if keyword.iskeyword(stem) or stem in sys.stdlib_module_names or hasattr(builtins, stem):
        raise CannotJudge(f"{id!r} cannot be an id, because Python already uses that name.")
    files = _copied(original, id) if original else _from_templates(id, stem)
    reference = files.pop("reference.py")
    inside = {f"problems/{id}/{name}": text for name, text in files.items()}
    return inside | {f"solutions/{stem}.py": reference}


def _from_templates(id: str, stem: str) -> dict[str, str]:
    return {
        path.stem: path.read_text("utf-8").replace("PROBLEM_ID", id).replace("FUNCTION", stem)
        for path in sorted(_TEMPLATES.glob("*.txt"))
    }


def _copied(original: Entry, id: str) -> dict[str, str]:
    """With the shared code that it uses in a folder of its own, so that it can be changed too."""
    files = {it.name: original.text(it) for it in sorted(original.folder.iterdir()) if it.is_file()}
    # It names the spec's rules, which the copy is made to change.
    files.pop("rules.toml", None)
    shared, pending = original.folder.parent / "_shared", list(files.values())
    for text in pending:
        for module, names in _SHARED_IMPORT.findall(text):
            for name in [module] if module else re.findall(r"\w+", names):
                if (shared / f"{name}.py").is_file() and f"shared/{name}.py" not in files:
                    files[f"shared/{name}.py"] = original.text(shared / f"{name}.py")
                    pending.append(files[f"shared/{name}.py"])
    files = {name: text.replace("from .._shared", "from .shared") for name, text in files.items()}
    files["reference.py"] = original.text(original.reference_path)
    for name in ("spec.md", "starter.py", "problem.py"):
        files[name] = re.sub(rf"(`|show ){original.id}`", rf"\g<1>{id}`", files[name])
    files["about.toml"] = re.sub(r"(?m)^(needs|essential) = .*\n", "", files["about.toml"])
    if "mistakes.py" in files:
        files["mistakes.py"] += _WITHOUT_LESSON
    return files
