"""Putting the site together, and writing it to a folder without harming what else is there."""

import json
import re
import shutil
from collections.abc import Callable, Mapping
from pathlib import Path

from ..errors import CannotJudge
from ..files import write_whole
from ..pack import Pack
from .archives import ON_DEMAND, judge_archive, modules_in, pack_archive, runtime_files
from .pages import index_page, notices_page, problem_pages
from .toolchain import HERE, Toolchain, digest

# Its presence says that index.html and the hashed folders are ours to replace.
_MARKER = ".beamjudge-site"
# It must be beside the page, and keep its name from one build to the next.
_SERVICE_WORKER = "beamjudge-offline.js"
_HASHED_FOLDER = re.compile(r"(app|runtime)-[0-9a-f]{12}")


def build_site(pack: Pack, out: Path, say: Callable[[str], None] = lambda step: None) -> int:
    """Returns the site's size in bytes. Nothing is written until everything is ready."""
    _check_destination(out)
    tools = Toolchain(say)
    app = {name: text.encode() for name, text in problem_pages(pack).items()}
    runtime = runtime_files(tools)
    app |= tools.bundled_client()
    app |= {name: (HERE / "client" / name).read_bytes() for name in ("early.js", "icon.svg")}
    app |= {"judge.zip": judge_archive(tools), "pack.zip": pack_archive(pack)}
    app["notices.txt"] = notices_page(tools.notices()).encode()

    # Folders are named for their contents, so that no cache can mix two builds.
    app_folder, runtime_folder = _named("app", app), _named("runtime", runtime)
    files = {f"{app_folder}/{name}": data for name, data in app.items()}
    files |= {f"{runtime_folder}/{name}": data for name, data in runtime.items()}
    on_demand = {
        f"{runtime_folder}/{name}": {"title": title, "modules": modules_in(runtime[name])}
        for name, title in ON_DEMAND.items()
    }
    downloads = {
        name: len(data)
        for name, data in files.items()
        if name.endswith((".zip", ".wasm")) and name not in on_demand
    }
    places = {"runtime": runtime_folder, "downloads": downloads, "onDemand": on_demand}
    page = index_page(pack, app_folder, {**places, "serviceWorker": _SERVICE_WORKER})
    # Python's files come first, since the visitor may be about to need them.
    names = sorted(files, key=lambda name: name not in downloads)
    files["index.html"] = page.encode()
    files[_SERVICE_WORKER] = _service_worker(page, names, [f"{runtime_folder}/numpy.zip"])

    # Without .nojekyll, GitHub Pages rewrites a site that it serves from a branch.
    for name, data in {_MARKER: b"1\n", ".nojekyll": b"", **files}.items():
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        write_whole(out / name, data)
    for old in out.iterdir():
        if _HASHED_FOLDER.fullmatch(old.name) and old.name not in (app_folder, runtime_folder):
            shutil.rmtree(old)
    return sum(map(len, files.values()))


def _service_worker(page: str, names: list[str], on_demand: list[str]) -> bytes:
    kept = [name for name in names if name not in on_demand]
    build = json.dumps({"page": page, "files": kept, "onDemand": on_demand})
    return f"const BUILD = {build};\n".encode() + (HERE / "client/service-worker.js").read_bytes()


def _check_destination(out: Path) -> None:
    if not out.exists() or (out / _MARKER).exists():
        return
    if not out.is_dir():
        raise CannotJudge(f"{out} is not a folder.")
    # Whatever else is in the folder would be published with it.
    if other := next((path for path in out.iterdir() if not path.name.startswith(".")), None):
        raise CannotJudge(
            f"{out} holds other files, such as {other.name}. Name a new folder, an empty one, or "
            "one that an earlier `beamjudge site` wrote."
        )


def _named(kind: str, files: Mapping[str, bytes]) -> str:
    return f"{kind}-{digest(*(name.encode() + data for name, data in sorted(files.items())))}"
