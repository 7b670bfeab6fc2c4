"""Small edits, and the search for missing cases that is built on them."""

import ast
import sys
import warnings
from pathlib import Path

import pytest

from beamjudge.judging.edits import small_edits
from beamjudge.judging.edits.syntax import LAST_RANK
from kit import ROOT, beamjudge
from small_pack import REFERENCE, write_pack

needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="--edits needs Linux")


def edited(source, kinds=None, **options):
    return [edit.applied(source) for edit in small_edits(source, kinds or {}, **options)]


def tree(source):
    return ast.dump(ast.parse(source))


@pytest.mark.parametrize("name", ["callback_beam", "batched_beam", "stop_sequences"])
def test_edits_of_real_code_are_python_and_name_their_line(name):
    source = (ROOT / "solutions" / f"{name}.py").read_text("utf-8")
    names = {node.id for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name)}
    kinds = {name: [("int", "float", "list", "array")[len(name) % 4]] for name in names}
    edits = small_edits(source, kinds, last_rank=LAST_RANK)

    assert len(edits) > 500
    assert [edit.rank for edit in edits] == sorted(edit.rank for edit in edits)
    for edit in edits[::5]:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(edit.applied(source))
        first, last = (source.count("\n", 0, at) + 1 for at in (edit.start, edit.end))
        assert first <= edit.line <= last or edit.words.startswith("end this `if`")


@pytest.mark.parametrize(
    "before, after",
    [
        ("return 2 * xs[k]", "return 2 * xs[k - 1]"),
        ("return 2 * k", "return 2 * (k + 1)"),
        ("return 'é→' if k < 1 else 0", "return 'é→' if k <= 1 else 0"),
        ("return sorted(\n  xs,\n)", "return sorted(xs, reverse=True)"),
        ("return max(xs, key=lambda x: x[0])", "return max(xs, key=lambda x: (x[0], x[1]))"),
        ("return xs[k][0]", "return xs[0][k]"),
        ("return xs[:, :k]", "return xs[:, -k:]"),
        ("ys = xs", "ys = list(xs)"),
        ("return xs[:k]", "return sorted(xs)[:k]"),
        ("return [[]] * k", "return [[] for _ in range(k)]"),
        ("return 1 / k * 2", "return 1 / k ** 2"),
        ("return 1 + k / 2", "return (1 + k) / 2"),
        ("return log(k)", "return log(k) if k else -__import__('math').inf"),
        ("for x in xs:\n  xs.remove(x)", "for x in list(xs):\n  xs.remove(x)"),
        ("for x in xs:\n  break\n return k", "for x in xs:\n  return k\n return k"),
        ("for x in xs:\n  k += x\n  return k", "for x in xs:\n  k += x\n return k"),
        ("for x in xs:\n  k += x\n k -= 1", "for x in xs:\n  k += x\n  k -= 1"),
        ("for x in xs:\n  k = 0\n  k += x", "k = 0\n for x in xs:\n  pass\n  k += x"),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_an_edit_is_made(before, after, newline):
    before, after = (f"def f(xs, k):\n {body}\n".replace("\n", newline) for body in (before, after))
    assert tree(after) in map(tree, edited(before, {"xs": ["list"], "k": ["int"]}))


def test_only_lines_that_ran_are_edited_and_never_a_message():
    source = "def f(k):\n    print(k + 1)\n    if k > 0:\n        return k - 1\n    return k + 2\n"
    assert {edit.line for edit in small_edits(source, {}, ran={2, 3, 5})} == {3, 5}


@needs_linux
def test_verify_finds_the_missing_case_and_then_no_more():
    write_pack(with_ties=False)
    found = beamjudge("verify", "top-k", "--edits", "--pack", "exam")
    assert found.returncode == 1
    assert "top_k.py, line 2: change `index` to `-index`" in found.stdout
    assert "top_k(scores, k)" in found.stdout

    write_pack(with_ties=True)
    assert beamjudge("verify", "top-k", "--edits", "--pack", "exam").returncode == 0


@needs_linux
def test_edits_that_never_end_are_stopped_and_a_wrong_file_is_refused():
    write_pack()
    Path("loop.py").write_text(
        "def top_k(scores, k):\n"
        "    left, best = dict(enumerate(scores)), []\n"
        "    while len(best) < k:\n"
        "        best.append(max(left, key=left.get))\n"
        "        del left[best[-1]]\n"
        "    while k > 0:\n"
        "        k -= 1\n"
        "    return best\n"
    )
    Path("wrong.py").write_text(REFERENCE.replace("[:k]", ""))

    assert (
        "top-k: ok" in beamjudge("verify", "top-k", "--edits", "loop.py", "--pack", "exam").stdout
    )
    refused = beamjudge("verify", "top-k", "--edits", "wrong.py", "--pack", "exam")
    assert refused.returncode == 2 and "wrong.py is not accepted" in refused.stderr
