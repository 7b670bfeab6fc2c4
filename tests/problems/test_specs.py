"""Every spec has one shape, which interviews and the site rely on."""

import re

import pytest

from beamjudge.judging.suite import Suite
from beamjudge.models import Model, parameters_of
from beamjudge.pack import open_pack

SPECS = {entry.id: entry.text(entry.spec_path) for entry in open_pack().in_order()}
HEADINGS = ["Example", "Exact rules", "More examples", "Limits", "Marks", "Floating point"]
OPTIONAL = {"More examples", "Floating point"}


@pytest.mark.parametrize("problem", SPECS)
def test_a_spec_opens_with_the_task_and_an_example_in_under_200_words(problem):
    opening = SPECS[problem].partition("\n## Exact rules\n")[0]
    assert len(opening.split()) < 200
    assert ">>> " in opening.partition("\n## Example\n")[2]


@pytest.mark.parametrize("problem", SPECS)
def test_a_spec_has_its_sections_in_order(problem):
    found = re.findall(r"^## (.*)", SPECS[problem], re.MULTILINE)
    assert found == [each for each in HEADINGS if each in found or each not in OPTIONAL]


@pytest.mark.parametrize("problem", SPECS)
def test_each_exact_rule_opens_with_its_topic(problem):
    rules = SPECS[problem].partition("\n## Exact rules\n")[2].partition("\n## ")[0]
    with_a_topic = re.findall(r"^(\d+)\. \*\*.+?\*\*", rules, re.MULTILINE)
    count = len(re.findall(r"^\d+\. ", rules, re.MULTILINE))
    assert with_a_topic and list(map(int, with_a_topic)) == list(range(1, count + 1))


@pytest.mark.parametrize(
    "problem", [each for each in SPECS if "The callback" in SPECS[each] or "_fn" in SPECS[each]]
)
def test_every_callback_takes_the_keywords_that_the_spec_shows(problem):
    suite = Suite(open_pack()[problem])
    calls = {
        f"`{name}({', '.join(parameters_of(value))})`"
        for case in [*suite.examples, *suite.cases]
        for name, value in case.args._asdict().items()
        if isinstance(value, Model)
    }
    assert calls and all(call in SPECS[problem] for call in calls), calls
