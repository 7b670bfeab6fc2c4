"""What students may have of a private pack: specs, starters and the examples as a script."""

from ..judging.counterexample import call_source, literal
from ..judging.suite import Suite, blaming_the_pack
from ..pack import Entry, Pack
from ..problem import same_result

_SCRIPT = '''"""The examples of {id}. Run: python {stem}_examples.py"""

from math import inf  # noqa: F401

from beamjudge.examples import Examples
from {stem} import {function}

examples = Examples()
'''


def handout_files(pack: Pack) -> dict[str, bytes]:
    files = {}
    for entry in pack.in_order():
        files[f"{entry.stem}.md"] = entry.text(entry.spec_path)
        files[f"{entry.stem}.py"] = entry.text(entry.starter_path)
        with blaming_the_pack(entry):
            files[f"{entry.stem}_examples.py"] = _examples_script(entry)
    return {name: text.encode() for name, text in files.items()}


def _examples_script(entry: Entry) -> str:
    suite, problem = Suite(entry), entry.problem
    parts = [_SCRIPT.format(id=entry.id, stem=entry.stem, function=problem.function)]
    for case in suite.examples:
        setting, _, call = call_source(suite, case).rpartition("\n")
        # The checker stays private, and the reference's construction would give the answer away.
        if problem.wanted:
            parts.append(f"{setting}\nexamples.show({call}, {problem.wanted!r})\n")
        else:
            only = "" if problem.check is same_result else ", others_may_be_right=True"
            parts.append(f"{setting}\nexamples.compare({call}, {literal(case.expected)}{only})\n")
    return "\n".join([*parts, "examples.finish()\n"])
