"""The names that Canvas and Moodle give to the files of a bulk download."""

import re

MOODLE = re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_[a-z]+(_(?P<file>.*))?", re.DOTALL)
_CANVAS = [
    re.compile(pattern, re.DOTALL)
    for pattern in (
        r"(?P<late>LATE_)?(?P<name>anon)_(?P<id>[^\W_]+)_(?P<attachment>\d{1,30})_(?P<file>.+)",
        r"(?P<name>.*?)(?P<late>_LATE)?_(?P<id>\d+)_(?P<attachment>\d{1,30})_(?P<file>.+)",
        r"(?P<name>.*?)(?P<late>_LATE)?_(?P<id>\d+)_(?P<attachment>)(?P<file>(text|link)\.html)",
    )
]
# Canvas calls a second upload of helpers.py helpers-1.py.
REUPLOADED = re.compile(r"-\d+(?=\.\w+$)")


def from_canvas(name: str) -> re.Match[str] | None:
    return next(filter(None, (pattern.fullmatch(name) for pattern in _CANVAS)), None)


def from_lms(name: str) -> bool:
    return bool(MOODLE.fullmatch(name) or from_canvas(name))
