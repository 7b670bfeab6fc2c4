"""Telling a function that is only a placeholder from an attempt."""

import builtins
from types import CodeType

_EXCEPTIONS = {name for name in vars(builtins) if name.endswith(("Error", "Exception"))}


def is_stub(code: CodeType | None) -> bool:
    """Whether its body is no more than a docstring, `pass`, `...` or a `raise`."""
    if code is None or not _EXCEPTIONS.issuperset(code.co_names):
        return False
    import dis

    uses_values = ("FAST", "DEREF", "CLOSURE", "BUILD", "JUMP", "SMALL_INT")
    operations = " ".join(each.opname for each in dis.get_instructions(code))
    only_text = all(isinstance(value, str) or value in (None, ...) for value in code.co_consts)
    return only_text and not any(word in operations for word in uses_values)


def is_starter(code: CodeType | None) -> bool:
    return code is not None and code.co_names == ("NotImplementedError",) and is_stub(code)
