"""The Python that the browser loads, as zips: its runtime, the judge, and the pack."""

import io
import re
from collections.abc import Iterator, Mapping
from importlib.metadata import distribution
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from ..pack import Pack
from .toolchain import HERE, Toolchain

# client/worker.js unpacks the archives here.
_PACKAGES = "/site-packages"
# Tracebacks leave out the lines of files named like this.
_LIBRARY = "<frozen library>"
_ENGINE = HERE.parent
_NOT_FOR_BROWSERS = re.compile(r"(builtin|classroom|cli|packs)/|web/(?!browser/|__init__|prose)")
_IPYTHON_FILES = ("IPython/core/inputtransformer2.py", "IPython/utils/tokenutil.py")
_NUMPY_BALLAST = re.compile(r"/(tests|f2py|include|_examples|_pyinstaller)/|\.(pyi|pxd|a)$")
# Neither the judge nor NumPy imports these, and a solution seldom does. They still work.
_SELDOM_USED = re.compile(
    r"(_pyrepl|_pyio|_pydatetime|_strptime|_threading_local|_(aix|android|apple|ios|osx)_support"
    r"|argparse|bdb|calendar|cmd|compileall|configparser|cProfile|dbm|doctest|email|filecmp"
    r"|fileinput|ftplib|getopt|getpass|gettext|http|imaplib|mailbox|mimetypes|modulefinder"
    r"|multiprocessing|netrc|optparse|pdb|pickletools|plistlib|poplib|profile|pstats|pyclbr|pydoc"
    r"|shelve|smtplib|socketserver|sqlite3|tabnanny|tarfile|trace|tracemalloc|unittest|wave"
    r"|wsgiref|xml|xmlrpc|zipapp|zoneinfo)[/.]"
)
# The archives that are fetched only when one of their modules is imported, and what to call them.
ON_DEMAND = {
    "numpy.zip": "NumPy",
    "more_stdlib.zip": "more of Python's library",
    "practice.zip": "another part of the site",
}


def runtime_files(tools: Toolchain) -> dict[str, bytes]:
    """Python and NumPy. They seldom change, so visitors keep them from one build to the next."""
    pyodide = tools.modules / "pyodide"
    with ZipFile(pyodide / "python_stdlib.zip") as whole:
        library = {name: whole.read(name) for name in whole.namelist()}
    seldom_used = {name: library.pop(name) for name in list(library) if _SELDOM_USED.match(name)}
    with ZipFile(tools.numpy_wheel) as wheel:
        numpy = {n: wheel.read(n) for n in wheel.namelist() if not _NUMPY_BALLAST.search(n)}
    practice = _libraries("fsrs", "typing_extensions", "markdown-it-py", "mdurl")
    return {
        # Some hosts give .mjs a type that browsers refuse to run.
        "pyodide.js": (pyodide / "pyodide.mjs").read_bytes(),
        "pyodide.asm.js": (pyodide / "pyodide.asm.mjs").read_bytes(),
        "pyodide.asm.wasm": (pyodide / "pyodide.asm.wasm").read_bytes(),
        "pyodide-lock.json": (pyodide / "pyodide-lock.json").read_bytes(),
        "python_stdlib.zip": tools.precompiled("Python's library", _zipped(library), _LIBRARY),
        "more_stdlib.zip": tools.precompiled("the rest of it", _zipped(seldom_used), _LIBRARY),
        "numpy.zip": tools.precompiled("NumPy", _zipped(numpy), _PACKAGES),
        "practice.zip": tools.precompiled("interviews and review", _zipped(practice), _PACKAGES),
    }


def modules_in(archive: bytes) -> list[str]:
    """The top-level modules and packages of a compiled archive."""
    with ZipFile(io.BytesIO(archive)) as reader:
        found = (re.fullmatch(r"(\w+)(/__init__)?\.pyc", name) for name in reader.namelist())
        return [each[1] for each in found if each]


def judge_archive(tools: Toolchain) -> bytes:
    """The engine that is running now, with the very libraries that it renders reports with."""
    files = {
        f"beamjudge/{name}": path.read_bytes()
        for name, path in _files(_ENGINE, _ENGINE)
        if not _NOT_FOR_BROWSERS.match(name)
    }
    files |= _libraries("click", "jinja2", "markupsafe")
    # Only what turns magics into Python. The rest of IPython is large, and needs more packages.
    for file in distribution("ipython").files or ():
        if file.as_posix() in _IPYTHON_FILES or file.name == "LICENSE":
            files[file.as_posix()] = file.read_binary()
    return tools.precompiled("the judge", _zipped(files), _PACKAGES)


def pack_archive(pack: Pack) -> bytes:
    """Goes where a wheel has the built-in pack. Folders that are not problems yet stay out."""
    entries = pack.in_order()
    files = {f"solutions/{entry.reference_path.name}": entry.reference_path for entry in entries}
    for folder in [*(entry.folder for entry in entries), *pack.root.glob("problems/_*/")]:
        files |= _files(folder, pack.root)
    files |= {f"problems/{path.name}": path for path in pack.root.glob("problems/*.py")}
    files |= {f"rounds/{path.name}": path for path in pack.root.glob("rounds/*.toml")}
    return _zipped({f"beamjudge/builtin/{name}": path.read_bytes() for name, path in files.items()})


def _libraries(*names: str) -> dict[str, bytes]:
    """The code and licences of installed packages that are pure Python."""
    return {
        file.as_posix(): file.read_binary()
        for name in names
        for file in distribution(name).files or ()
        if file.suffix == ".py" or file.name.startswith("LICENSE")
    }


def _files(folder: Path, root: Path) -> Iterator[tuple[str, Path]]:
    """The files under a folder, by their names from `root`, without hidden files and caches."""
    for path in folder.rglob("*"):
        name = path.relative_to(root)
        if path.is_file() and not any(p.startswith((".", "__pycache__")) for p in name.parts):
            yield name.as_posix(), path


def _zipped(files: Mapping[str, bytes]) -> bytes:
    """The same files give the same bytes, which is what the caches go by."""
    archive = io.BytesIO()
    with ZipFile(archive, "w") as writer:
        for name in sorted(files):
            writer.writestr(ZipInfo(name), files[name], ZIP_DEFLATED)
    return archive.getvalue()
