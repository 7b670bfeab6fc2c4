"""Paths as they are shown to people."""

import os
import re
import sys


def relative(path: os.PathLike[str]) -> str:
    """From the working folder, where there is such a path."""
    try:
        return os.path.relpath(path)
    except ValueError:  # On Windows, it is on another drive.
        return os.path.abspath(path)


def for_shell(path: os.PathLike[str]) -> str:
    """As one word of a command that someone will paste."""
    text = os.fspath(path)
    if sys.platform == "win32":
        # Command Prompt knows only double quotes, and no file name there can hold one.
        return text if re.fullmatch(r"[\w.:\\-]+", text) else f'"{text}"'
    import shlex

    return shlex.quote(text)
