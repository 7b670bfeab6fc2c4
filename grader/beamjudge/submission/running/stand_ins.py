"""What submitted code gets in place of beamjudge's own functions, while it is being judged."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any, NoReturn

from ...errors import CannotJudge

# Set in the environment while submitted code runs.
JUDGING = "BEAMJUDGE_JUDGING"
NO_REFERENCE = "A solution cannot use beamjudge's references. Write the method yourself."


def unavailable(*args: Any, **options: Any) -> NoReturn:
    raise CannotJudge(NO_REFERENCE)


def hide_the_judge() -> None:
    """For a plain message, and quick imports. Under `grade`, confinement is what hides a pack."""
    os.environ[JUDGING] = "1"
    package = vars(sys.modules["beamjudge"])
    package |= dict.fromkeys(["check", "hint", "show"], lambda *args, **options: None)
    package["solution"] = unavailable
    for name, functions in [
        ("lesson", ["draw", "mistaken", "other_mistakes", "pitfall", "reference"]),
        ("accepted", ["yours_or_reference"]),
    ]:
        module = package[name] = sys.modules[f"beamjudge.{name}"] = ModuleType(name)
        vars(module).update(dict.fromkeys(functions, unavailable))


@contextmanager
def judge_hidden() -> Iterator[None]:
    """For the browser, where the judge goes on in the same process."""
    package = vars(sys.modules["beamjudge"])
    names = dict(package)
    modules = {name: sys.modules.get(name) for name in ("beamjudge.lesson", "beamjudge.accepted")}
    hide_the_judge()
    stand_ins = [name for name, value in package.items() if names.get(name) is not value]
    try:
        yield
    finally:
        os.environ.pop(JUDGING, None)
        # A lesson's cells need the real ones again.
        for name in stand_ins:
            package.pop(name, None)
        package |= names
        for name, module in modules.items():
            sys.modules.pop(name, None)
            if module:
                sys.modules[name] = module
