"""Making code that asks for float32 work in float64, to see whether anything else is wrong."""

import importlib
import re
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from ..code import Code, Live

_NARROW_NUMPY = re.compile(rb"float32|\.single\b")
# By library: the names of narrow types, and of the wide type that takes their place.
_REPLACED = {
    "numpy": dict.fromkeys(["float32", "single"], "float64"),
    "torch": {"float32": "float64", "float": "float64", "FloatTensor": "DoubleTensor"},
}


def float32_libraries(submission: Code | Live) -> tuple[str, ...]:
    """Those from which it may get float32, the likelier first."""
    if isinstance(submission, Live):
        text = submission.pickled
    else:
        own = (cell.text for cell in submission.cells if not cell.from_lesson)
        text = "\n".join(own).encode(errors="replace")
    return ("torch",) * submission.uses_torch + ("numpy",) * bool(_NARROW_NUMPY.search(text))


@contextmanager
def in_float64(libraries: Iterable[str]) -> Iterator[None]:
    with ExitStack() as undo:

        def replace(owner: Any, name: str, value: Any) -> None:
            undo.callback(setattr, owner, name, getattr(owner, name))
            setattr(owner, name, value)

        for name in libraries:
            with suppress(ImportError):
                library = importlib.import_module(name)
                if name == "torch":
                    undo.callback(library.set_default_dtype, library.get_default_dtype())
                    library.set_default_dtype(library.float64)
                    replace(library.Tensor, "float", library.Tensor.double)
                for narrow, wide in _REPLACED[name].items():
                    replace(library, narrow, getattr(library, wide))
        yield
