"""Making a planted edit look like the code around it, so that its style does not give it away."""

import ast
import re

from ...judging.edits import Edit

_TRUTHS = ("True", "False")
# What an edit may leave behind, and a person would not write.
_ODD = re.compile(
    r"""
      __import__ | \bpass\b
    | \(\( | \(not[ ]                            # spare brackets
    | [\w)\]][ ](?:[-+][ ]0|[*/]+[ ]1)(?![\w.])  # x + 0, x * 1
    | (?<![\w.])1[ ]\*                           # 1 * x
    """,
    re.VERBOSE,
)


def disguised(source: str, edit: Edit) -> str | None:
    """The edited code as a person would have typed it, or None if the edit would stand out."""
    old, new = source[edit.start : edit.end], edit.text
    # As in `if True:`.
    if new.strip("()") in _TRUTHS and old not in _TRUTHS:
        return None
    meaning = _meaning(edit.applied(source))

    def means_the_same(text: str) -> bool:
        return _meaning(edit._replace(text=text).applied(source)) == meaning

    if new.startswith("(") and means_the_same(new[1:-1]):
        new = new[1:-1]
    if "'" in new and "'" not in old and means_the_same(new.replace("'", '"')):
        new = new.replace("'", '"')
    edited = edit._replace(text=new).applied(source)
    if not re.search(r"(?m)^ *pass$", source):
        edited = re.sub(r"(?m)^[ \t]*pass\n", "", edited)
    is_odd = len(_ODD.findall(edited)) > len(_ODD.findall(source))
    is_too_wide = max(map(len, edited.splitlines())) > max(100, *map(len, source.splitlines()))
    return None if is_odd or is_too_wide or not _meaning(edited) else edited


def _meaning(source: str) -> str | None:
    try:
        return ast.dump(ast.parse(source))
    except SyntaxError:
        return None
