"""Compiles a zip of Python when the site is built, so that no visitor waits for the compiler."""

import marshal
from importlib.util import MAGIC_NUMBER
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

# With no source beside it, bytecode needs no date or size to be checked against.
_HEADER = MAGIC_NUMBER + bytes(12)


def precompile(source_zip: str, compiled_zip: str, home: str) -> None:
    with ZipFile(source_zip) as source, ZipFile(compiled_zip, "w") as compiled:
        for name in source.namelist():
            data = source.read(name)
            if name.endswith(".py"):
                code = compile(data, f"{home}/{name}", "exec", dont_inherit=True)
                name, data = f"{name}c", _HEADER + marshal.dumps(code)
            compiled.writestr(ZipInfo(name), data, ZIP_DEFLATED, compresslevel=9)
