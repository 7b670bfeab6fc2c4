"""Whether the limits that a spec states are those that its problem declares."""

import math
import re
from collections.abc import Iterator

from ..authoring.declaration import Declaration
from ..inputs import Distribution, ListOf, Number, Text, Whole

_NUMBER = r"(?<![\w.])-?\d+(?:\.\d+)?(?:e-?\d+)?"


def limit_flaws(spec: str, declared: Declaration) -> Iterator[str]:
    """Reads the spec from a line that begins with "Limits" to the next heading or table."""
    section = re.search(r"^[# ]*Limits(.*?)(?=^[#|]|\Z)", spec, re.MULTILINE | re.DOTALL)
    if not section:
        yield "spec.md has no “Limits”"
        return
    text = re.sub(r"(?<=\d),(?=\d{3})", "", " ".join(section[1].split())).replace("−", "-")
    ranges = list(_ranges(declared))
    stated = {abs(float(number)) for number in re.findall(_NUMBER, text)}
    for name, least, most in ranges:
        is_open = f"`{name}` ≥ {least:g}" in text
        for bound in () if is_open else (least, most):
            if abs(bound) not in stated | {0, 1, math.inf}:
                yield f"the limits in spec.md do not give {bound:g}, a bound of {name}"
    for least, name, most in re.findall(rf"({_NUMBER}) [≤<] `?(\w+)`? [≤<] ({_NUMBER})", text):
        bounds = [(low, high) for each, low, high in ranges if each == name]
        if bounds and (float(least), float(most)) not in bounds:
            low, high = bounds[0]
            yield f"spec.md lets {name} be {least} to {most}, and `inputs` {low:g} to {high:g}"
    for least, most in re.findall(rf"({_NUMBER}) to ({_NUMBER})", text):
        if (float(least), float(most)) not in [(low, high) for _, low, high in ranges]:
            yield f"spec.md has the range {least} to {most}, and `inputs` does not"


def _ranges(declared: Declaration) -> Iterator[tuple[str, float, float]]:
    yield from ((size.name, size.least, size.most) for size in declared.shared)
    for name, kind in declared.kinds.items():
        # With a rule such as B < V, the spec states the rule in place of the bound.
        if isinstance(kind, Whole) and not kind.rules:
            yield name, kind.least, kind.most
        probabilities = [part.item for part in kind.parts() if isinstance(part, Distribution)]
        for part in kind.parts():
            if isinstance(part, Number):
                what = "a probability" if part in probabilities else name
                yield what, part.least, part.most
            elif isinstance(part, Text | ListOf):
                least, most = part.length.least, part.length.most
                if part.length not in declared.shared and least < most:
                    yield f"the length of {name}", least, most
