"""A report as strict JSON."""

import json
import math
from typing import Any

from ..judging.report import FaultyLine, NamedMistake, Report, ShownCase
from ..runner.protocol.plain import Opaque


def report_data(report: Report) -> dict[str, Any]:
    mistake, counterexample = report.mistake, report.counterexample
    return {
        "problem": report.problem,
        "verdict": report.verdict,
        "score": report.score,
        "cases": report.cases,
        "seed": report.seed,
        "message": report.message,
        "groups": [group._asdict() for group in report.groups],
        "mistake": _mistake_data(mistake) if mistake else None,
        "mistakes": [_mistake_data(each) for each in report.mistakes],
        "deductions": [each._asdict() for each in report.deductions],
        "line": _line_data(report.line, report.shows_edit) if report.line else None,
        "counterexample": _case_data(counterexample) if counterexample else None,
        "traceback": report.traceback or (counterexample.traceback if counterexample else ""),
        "examples": [_case_data(shown) for shown in report.examples],
        "examples_only": report.examples_only,
        "notes": list(report.notes),
        "missing_package": report.missing_package,
        "missing_helper": report.missing_helper,
    }


def report_json(report: Report) -> str:
    return json.dumps(report_data(report), allow_nan=False)


def _mistake_data(mistake: NamedMistake) -> dict[str, Any]:
    shown = mistake.counterexample
    return mistake._asdict() | {"counterexample": _case_data(shown) if shown else None}


def _line_data(line: FaultyLine, with_edit: bool) -> dict[str, Any]:
    data = {"number": line.number, "text": line.text, "cell": line.cell}
    return {**data, "edit": line.edit} if with_edit else data


def _case_data(shown: ShownCase) -> dict[str, Any]:
    return {
        "arguments": _strict(shown.arguments),
        "expected": _strict(shown.expected),
        "got": _strict(shown.got),
        "passed": shown.passed,
        "reproduce": shown.reproduce,
        "notes": list(shown.notes),
        "traceback": shown.traceback,
        "printed": shown.printed,
    }


def _strict(value: Any) -> Any:
    """JSON has no NaN or infinities, so they become the strings that `float` reads back."""
    if isinstance(value, float) and not math.isfinite(value):
        return json.dumps(value)
    if isinstance(value, Opaque | bytes):
        return repr(value)
    if isinstance(value, list):
        return [_strict(item) for item in value]
    if isinstance(value, dict):
        return {str(key): _strict(item) for key, item in value.items()}
    return value
