"""Stands in for IPython's shell: it runs the magics that can change what a function does."""

import os
import re
import shlex
from pathlib import Path
from typing import Any

from ..files import parse_submission
from .execute import Executor, NotRun


class Shell:
    """What `get_ipython()` gives. Files are written only where `may_write`."""

    def __init__(self, executor: Executor, names: dict[str, Any], may_write: bool) -> None:
        self._executor = executor
        self._may_write = may_write
        self.user_ns = names

    def run_line_magic(self, magic: str, line: str) -> None:
        """Magics that are not named here only show or measure something."""
        if magic == "run":
            self._run(self._words(line))
        elif magic == "cd" and self._may_write:
            os.chdir(os.path.expanduser(self._words(line)[-1]))
        elif magic in ("env", "set_env") and self._may_write:
            name, _, value = line.replace("=", " ", 1).partition(" ")
            if value:
                os.environ[name] = value.strip()
        elif magic == "time":
            self.run_cell_magic(magic, "", line)

    def run_cell_magic(self, magic: str, line: str, body: str) -> None:
        if magic in ("time", "capture", "prun"):
            # A notebook that was exported as a script has its measured cells in this form.
            self._run_code("cell.py", body.encode(), self.user_ns)
        elif magic in ("writefile", "file") and self._may_write:
            *options, name = self._words(line)
            appends = "-a" in options or "--append" in options
            with open(os.path.expanduser(name), "a" if appends else "w", encoding="utf-8") as file:
                file.write(body)
        elif magic != "timeit":
            raise NotRun(f"%%{magic}")

    def system(self, command: str) -> None:
        raise NotRun(f"!{command}")

    getoutput = system

    def _words(self, line: str) -> list[str]:
        """With the value of a variable in place of `$name` or `{name}`."""

        def value(found: re.Match[str]) -> str:
            return str(self.user_ns.get(found[1] or found[2], found[0]))

        line = re.sub(r"\$(\w+)|\{(\w+)\}", value, line)
        # On Windows a backslash separates folders, and escapes nothing.
        return shlex.split(line.replace("\\", "/") if os.name == "nt" else line)

    def _run(self, words: list[str]) -> None:
        name = next(word for word in words if not word.startswith("-"))
        path = Path(name if os.path.exists(name) else f"{name}.py")
        shares_names = "-i" in words or path.suffix == ".ipynb"
        names = self.user_ns if shares_names else {"__name__": "__main__", "__file__": str(path)}
        self._run_code(str(path), path.read_bytes(), names)
        self.user_ns |= {name: value for name, value in names.items() if not name.startswith("__")}

    def _run_code(self, path: str, data: bytes, names: dict[str, Any]) -> None:
        names.setdefault("get_ipython", lambda: self)
        for cell in parse_submission(path, data).cells:
            self._executor.run_helper(cell.label, cell, names)
