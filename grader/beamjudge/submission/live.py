"""A live function, with the helpers and imports that it uses, as something a runner can load."""

import functools
import io
import linecache
import marshal
import os
import pickle
import sys
from collections.abc import Callable
from types import CodeType, FunctionType, ModuleType
from typing import Any

import cloudpickle

from ..errors import Refusal
from .code import Cell, Code, Live
from .running.rebuilding import cached, dispatching, register_all
from .running.stand_ins import unavailable
from .stateless import is_stateless
from .tracebacks import is_library

_CACHED = type(functools.cache(len))
_DISPATCHING = functools.singledispatch(len).__code__  # type: ignore[attr-defined]
# What a notebook may have set for the whole process: a module, its getter and its setter.
_SETTINGS = [
    ("sys", "getrecursionlimit", "setrecursionlimit"),
    ("decimal", "getcontext", "setcontext"),
    ("torch", "get_default_dtype", "set_default_dtype"),
]


class _ByValue(cloudpickle.Pickler):  # type: ignore[misc]
    """Copies the learner's own code as it is now, whatever is on disk."""

    def __init__(self, file: io.BytesIO, with_the_pack: bool) -> None:
        super().__init__(file)
        self._with_the_pack = with_the_pack
        self.filenames: set[str] = set()
        self.registered: list[ModuleType] = []

    def reducer_override(self, obj: Any) -> Any:
        if isinstance(obj, CodeType):
            # cloudpickle would drop the file name, which a traceback needs to find its lines.
            self.filenames.add(obj.co_filename)
            return marshal.loads, (marshal.dumps(obj),)
        if isinstance(obj, _CACHED):
            # Pickle would look a cached helper up by name, in a module that the runner lacks.
            return cached, (obj.__wrapped__, obj.cache_parameters())
        if isinstance(obj, FunctionType) and obj.__code__ is _DISPATCHING:
            # The registry comes second, since its functions may call this one.
            registry = dict(obj.registry)  # type: ignore[attr-defined]
            return dispatching, (registry[object],), registry, None, None, register_all
        if is_from_a_pack(obj) and not self._with_the_pack:
            return functools.partial, (unavailable,)
        if isinstance(obj, FunctionType | type):
            self._register(sys.modules.get(obj.__module__))
        elif isinstance(obj, ModuleType):
            self._register(obj)
        return super().reducer_override(obj)

    def _register(self, module: ModuleType | None) -> None:
        file = getattr(module, "__file__", None) or ""
        own = file.endswith(".py") and (not is_library(file) or _is_a_solution_module(module))
        if module and own and module.__name__ not in cloudpickle.list_registry_pickle_by_value():
            cloudpickle.register_pickle_by_value(module)
            self.registered.append(module)


def is_from_a_pack(function: Any) -> bool:
    """Whether it is a reference solution or a known mistake."""
    if not isinstance(function, FunctionType):
        return False
    module = sys.modules.get(function.__module__)
    return _is_a_solution_module(module) or function.__module__ == "beamjudge.authoring.steps"


def _is_a_solution_module(module: ModuleType | None) -> bool:
    name = module.__name__ if module else ""
    return name.startswith("beamjudge_pack_") and not name.endswith(".models")


def capture(function: Callable[..., Any]) -> Live:
    """Raises Refusal if the function depends on something that cannot be copied."""
    file = io.BytesIO()
    pickler = _ByValue(file, with_the_pack=is_from_a_pack(function))
    try:
        pickler.dump(function)
    except Exception as error:
        raise Refusal(
            f"Your function uses a global that cannot be copied to the judge's process ({error}). "
            "Create it inside the function."
        ) from error
    finally:
        for module in pickler.registered:
            cloudpickle.unregister_pickle_by_value(module)
    sources = {
        name: Cell(_label(name), "".join(linecache.getlines(name))) for name in pickler.filenames
    }
    values = (
        (module, setter, getattr(sys.modules[module], getter)())
        for module, getter, setter in _SETTINGS
        if module in sys.modules
    )
    # PyTorch's own default is left out, so that the judge can try float64 in its place.
    changed = [each for each in values if str(each[2]) != "torch.float32"]
    settings = tuple((module, setter, pickle.dumps(value)) for module, setter, value in changed)
    folder, path = os.getcwd(), tuple(sys.path)
    return Live(file.getvalue(), sources, folder, path, settings, is_stateless(function))


def kernel_names() -> dict[str, Any] | None:
    """The notebook's global names, or None outside IPython."""
    shell = _shell()
    return shell.user_ns if shell else None


def kernel_history() -> Code:
    """The cells that this kernel has run, as a notebook."""
    texts = _shell().history_manager.input_hist_raw
    cells = [Cell(f"In [{at}]", text, at) for at, text in enumerate(texts) if text.strip()]
    return Code("your notebook", tuple(cells), notebook=True, folder=os.getcwd())


def _shell() -> Any:
    return getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)()


def _label(filename: str) -> str:
    return os.path.basename(filename) if os.path.exists(filename) else "your cell"
