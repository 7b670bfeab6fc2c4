"""The names that each LMS gives to the files of a bulk download, and what they say."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from ...errors import CannotJudge

PLAIN, CANVAS, MOODLE = "plain", "canvas", "moodle"
BLACKBOARD, BRIGHTSPACE, GRADESCOPE = "blackboard", "brightspace", "gradescope"
LAYOUTS = (PLAIN, CANVAS, MOODLE, BLACKBOARD, BRIGHTSPACE, GRADESCOPE)

GRADESCOPE_NAMES = "submission_metadata.yml"
BLACKBOARD_RECEIPT = "blackboard-receipt.txt"
# Where an LMS puts what a student typed or linked to.
TYPED_ANSWERS = ("text.html", "link.html", "onlinetext.html", BLACKBOARD_RECEIPT)
# Canvas calls a second upload of helpers.py helpers-1.py.
REUPLOADED = re.compile(r"-\d+(?=\.\w+$)")

# Students who are in no group share a folder that has no id.
MOODLE_NAME = re.compile(
    r"(?P<name>.+?)(_(?P<id>\d+))?_assignsubmission_[a-z]+(_(?P<file>.*))?", re.DOTALL
)
_UPLOAD = r"(?P<late>_LATE)?_(?P<id>\d+)_(?P<attachment>\d{1,30})_(?P<file>.+)"
_TYPED = r"(?P<late>_LATE)?_(?P<id>\d+)_(?P<attachment>)(?P<file>(text|link)\.html)"
_ANONYMOUS = (
    r"(?P<late>LATE_)?(?P<name>anon)_(?P<id>[^\W_]+)_"
    r"(?:(?P<attachment>\d{1,30})_|(?=(text|link)\.html$))(?P<file>.+)"
)
_CANVAS_NAMES = [
    re.compile(pattern, re.DOTALL)
    for pattern in (_ANONYMOUS, f"(?P<name>.*?){_UPLOAD}", f"(?P<name>.*?){_TYPED}")
]
_NUMBERED_GROUP = re.compile(r"(?P<id>\d+)_(?P<file>.+)", re.DOTALL)
_BLACKBOARD_NAME = re.compile(
    r"(?P<who>.+?_.+?)_attempt_(?P<time>\d{4}(-\d\d){5})(\.txt|_(?P<file>.+))", re.DOTALL
)
_BRIGHTSPACE_NAME = re.compile(
    r"(?P<id>\d+)-\d+ - (?P<name>.+?) ?- "
    r"(?P<date>\w{3,4}\.? \d\d?, \d{4}|\d\d? \w+,? \d{4}) (?P<hour>\d\d?)_?(?P<minute>\d\d) "
    r"(?P<half>[AP]M)( - (?P<file>.+))?",
    re.DOTALL,
)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")


class Reading(NamedTuple):
    """What the name of one file or folder says."""

    name: str
    lms_id: str
    file: str = ""  # the student's own name for it; empty for a folder that the LMS made
    late: bool | None = None
    time: str = ""  # of this attempt, in ISO format
    attachment: int = 0  # Canvas counts up
    is_a_guess: bool = False  # the name can be read in another way too


# By name. A name that does not fit is left out. Several students may share one submission.
Readings = dict[str, list[Reading]]
# The start of a file's text.
Peek = Callable[[str], str]


def read_names(
    layout: str, names: Collection[str], peek: Peek, known: Mapping[str, str]
) -> Readings:
    """`known` has the names of the class's students by id, as far as they are known."""
    if layout == CANVAS:
        return _canvas(names, known)
    if layout == BLACKBOARD:
        return _blackboard(names, peek)
    if layout == GRADESCOPE:
        return _gradescope(names, peek) if GRADESCOPE_NAMES in names else {}
    read = {MOODLE: _moodle, BRIGHTSPACE: _brightspace}.get(layout, lambda name: None)
    return {name: [reading] for name in names if (reading := read(name))}


def letters(name: str) -> str:
    """What is left of a name however an LMS tidies it."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", name).lower())


def is_same_name(in_download: str, on_roster: str) -> bool:
    """Whether every word of the roster's name is there, in any order."""
    return all(letters(word) in letters(in_download) for word in on_roster.split())


def _moodle(name: str) -> Reading | None:
    found = MOODLE_NAME.fullmatch(name)
    return Reading(found["name"], found["id"] or "", found["file"] or "") if found else None


def _canvas(names: Collection[str], known: Mapping[str, str]) -> Readings:
    first = {}
    for name in names:
        if found := next(filter(None, (it.fullmatch(name) for it in _CANVAS_NAMES)), None):
            who, late = found["name"] or found["id"], bool(found["late"])
            attachment = int(found["attachment"] or 0)
            first[name] = Reading(who, found["id"], found["file"], late, "", attachment)
    shared = shared_attachments(first.values())
    return {name: [_likelier(it, known, it.attachment in shared)] for name, it in first.items()}


def shared_attachments(readings: Collection[Reading]) -> set[int]:
    """The numbers that different files have. Canvas gives each file its own."""
    files = defaultdict(set)
    for reading in readings:
        # A folder may be the zip beside it, unpacked.
        files[reading.attachment].add(reading.file.removesuffix(".zip"))
    return {number for number, named in files.items() if number and len(named) > 1}


def _likelier(first: Reading, known: Mapping[str, str], is_shared: bool) -> Reading:
    """`team_1_20_300_a.py` is user 1's `300_a.py`, or the group Team_1's `a.py`, by user 20."""
    if first.late or first.name == "anon" or not first.attachment:
        return first
    second = first._replace(name=f"{first.name}_{first.lms_id}", lms_id=str(first.attachment))
    if first.file in TYPED_ANSWERS:
        second = second._replace(attachment=0)
    elif (found := _NUMBERED_GROUP.fullmatch(first.file)) and len(found["id"]) <= 30:
        second = second._replace(attachment=int(found["id"]), file=found["file"])
    else:
        return first
    enrolled = [reading for reading in (first, second) if reading.lms_id in known]
    named = [reading for reading in enrolled if is_same_name(reading.name, known[reading.lms_id])]
    if named or len(enrolled) == 1:
        return (named or enrolled)[0]
    is_short = len(first.lms_id) < min(3, len(second.lms_id))
    looks_like_a_group = enrolled or is_shared or is_short
    return (second if looks_like_a_group else first)._replace(is_a_guess=True)


def _blackboard(names: Collection[str], peek: Peek) -> Readings:
    matches = [found for name in names if (found := _BLACKBOARD_NAME.fullmatch(name))]
    # Both the assignment's title and a user's name may hold underscores. The receipt says which.
    people = {}
    for found in matches:
        said = not found["file"] and re.match(r"[^:\n]+: (.*) \((.+)\)\s*\n", peek(found[0]))
        if said and found["who"].endswith(f"_{said[2]}"):
            people[found["who"]] = said[1], said[2]
    titles = {found["who"].rpartition("_")[0] for found in matches}
    title = min(titles, key=len, default="")
    readings = {}
    for found in matches:
        user = found["who"].removeprefix(f"{title}_")
        name, user = people.get(found["who"], (user, user))
        time = "{}-{}-{}T{}:{}:{}".format(*found["time"].split("-"))
        with suppress(ValueError):
            time = datetime.fromisoformat(time).isoformat()
            readings[found[0]] = [
                Reading(name, user, found["file"] or BLACKBOARD_RECEIPT, time=time)
            ]
    return readings


def _brightspace(name: str) -> Reading | None:
    if not (found := _BRIGHTSPACE_NAME.fullmatch(name)):
        return None
    try:
        day, year = map(int, re.findall(r"\d+", found["date"]))
        month = _MONTHS.index(re.sub(r"[\W\d]", "", found["date"])[:3].lower()) + 1
        hour = int(found["hour"]) % 12 + 12 * (found["half"] == "PM")
        time = datetime(year, month, day, hour, int(found["minute"]))
    except ValueError:
        return None
    return Reading(found["name"], found["id"], found["file"] or "", time=time.isoformat())


def _gradescope(names: Collection[str], peek: Peek) -> Readings:
    import yaml

    try:
        # This loader builds only text, lists and dicts, whatever Ruby's tags say.
        metadata = yaml.load(peek(GRADESCOPE_NAMES), getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        readings = {}
        for name in metadata.keys() & names:
            created = metadata[name].get(":created_at")
            time = datetime.fromisoformat(re.sub(r" (?=[-+Z])", "", created)) if created else None
            readings[name] = [
                Reading(
                    person[":name"].strip(),
                    (person.get(":sid") or person.get(":email", "")).strip(),
                    time=time.isoformat() if time else "",
                )
                for person in metadata[name][":submitters"]
            ]
    except (yaml.YAMLError, AttributeError, KeyError, TypeError, ValueError) as error:
        raise CannotJudge(f"Cannot read who is who in {GRADESCOPE_NAMES}: {error!r}.") from error
    return {name: people for name, people in readings.items() if people}
