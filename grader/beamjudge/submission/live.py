"""A live function, with the helpers and imports that it uses, as something a runner can load."""

import functools
import io
import linecache
import marshal
import os
import sys
from collections.abc import Callable
from types import CodeType, FunctionType, ModuleType
from typing import Any

import cloudpickle

from ..runner.protocol.job import Cell, Live, Refusal, cached
from .tracebacks import is_library

_CACHED = type(functools.cache(len))


class _ByValue(cloudpickle.Pickler):  # type: ignore[misc]
    """Copies the learner's own code as it is now, whatever is on disk."""

    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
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
        if isinstance(obj, FunctionType | type):
            self._register(sys.modules.get(obj.__module__))
        elif isinstance(obj, ModuleType):
            self._register(obj)
        return super().reducer_override(obj)

    def _register(self, module: ModuleType | None) -> None:
        file = getattr(module, "__file__", None) or ""
        own = file.endswith(".py") and not is_library(file)
        if module and own and module.__name__ not in cloudpickle.list_registry_pickle_by_value():
            cloudpickle.register_pickle_by_value(module)
            self.registered.append(module)


def capture(function: Callable[..., Any]) -> Live:
    """Raises Refusal if the function depends on something that cannot be copied."""
    file = io.BytesIO()
    pickler = _ByValue(file)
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
    return Live(file.getvalue(), sources, os.getcwd(), tuple(sys.path))


def _label(filename: str) -> str:
    return os.path.basename(filename) if os.path.exists(filename) else "your cell"
