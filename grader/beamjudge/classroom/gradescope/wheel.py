"""A wheel of the engine that is running now, so that no checkout or build tool is needed."""

import base64
import hashlib
import io
import zipfile
from importlib.metadata import distribution
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[2]
_WHEEL = "Wheel-Version: 1.0\nGenerator: beamjudge\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def engine_wheel() -> tuple[str, bytes]:
    """Its file name and contents. It has no pack, so submissions may read all of it."""
    installed = distribution("beamjudge")
    name = f"beamjudge-{installed.version}"
    files = {
        f"beamjudge/{inside.as_posix()}": path.read_bytes()
        for path in sorted(_PACKAGE.rglob("*"))
        if path.is_file()
        and (inside := path.relative_to(_PACKAGE)).parts[0] != "builtin"
        and "__pycache__" not in inside.parts
    }
    files[f"{name}.dist-info/WHEEL"] = _WHEEL.encode()
    for part in ("METADATA", "entry_points.txt"):
        files[f"{name}.dist-info/{part}"] = (installed.read_text(part) or "").encode()
    record = f"{name}.dist-info/RECORD"
    lines = [f"{path},sha256={_digest(data)},{len(data)}\n" for path, data in files.items()]
    files[record] = "".join([*lines, f"{record},,\n"]).encode()

    wheel = io.BytesIO()
    with zipfile.ZipFile(wheel, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, data in files.items():
            archive.writestr(path, data)
    return f"{name}-py3-none-any.whl", wheel.getvalue()


def _digest(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
