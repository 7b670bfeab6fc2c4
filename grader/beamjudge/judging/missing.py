"""Telling a package that is not installed from a helper file that was not handed in."""

import re
import sys
from dataclasses import replace

from .report import Report

_NOT_FOUND = r"ModuleNotFoundError: No module named '(\w+)'"
_PIP_NAMES = {
    "sklearn": "scikit-learn",
    "PIL": "pillow",
    "cv2": "opencv-python",
    "yaml": "pyyaml",
    "bs4": "beautifulsoup4",
}
# Nothing here can ask PyPI. Any other name counts as a package, which never costs a mark.
_LOOKS_LIKE_A_HELPER = (
    r"(?i)helper|beam_?search|^(my|hw|lab|assignment|problem|part|q\d|beam)"
    r"|(^|_)(utils?|utilities|common|lib|src|solution|sol|config|functions|tools|models?)\d*$"
)
_PACKAGES_ALL_THE_SAME = ("mypy", "mysql", "pytorch_", "torch_", "transformers_", "python_")


def missing_module(message: str) -> str | None:
    found = re.search(_NOT_FOUND, message)
    return found[1] if found and found[1] not in sys.stdlib_module_names else None


def with_missing_module(report: Report, module: str) -> Report:
    """`report` is a refusal whose traceback shows the import."""
    if re.search(_LOOKS_LIKE_A_HELPER, module) and not module.startswith(_PACKAGES_ALL_THE_SAME):
        advice = f"Put {module}.py beside your file, or copy what you need from it."
        message = f"{_not_found(module)} {advice}"
        return replace(report, message=message, missing_helper=module)
    package = _PIP_NAMES.get(module, module)
    message = (
        f"{_not_found(module)} If it is a package, install it with `python -m pip install "
        f"{package}` and check again. If it is your own, put {module}.py beside your file."
    )
    return replace(report, message=message, missing_package=package)


def _not_found(module: str) -> str:
    return f"Your code could not be judged, because an import failed: No module named '{module}'."
