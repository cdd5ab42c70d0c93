"""Repairs: questions whose yes means that the fault is mended."""

from oddsmith.consultation.result import Result
from oddsmith.inference.reasons import of_value
from oddsmith.model.answers import NO, YES
from oddsmith.reports.case.beliefs import estimate
from oddsmith.text import figure


def repair_text(result: Result, name: str) -> str:
    """`A repair: the chance that it works is about 40%.`, or nothing if it is no open repair."""
    if name not in result.kb.repairs or name in result.answers:
        return ""
    text = f"A repair: the chance that it works is {estimate(_chance_to_work(result, name))}."
    if result.policy.budget is not None and (cost := result.kb.questions[name].cost):
        text += f" Its cost of {figure(cost)} counts against the budget even if you skip it."
    return text


def unconfirmed_repairs(result: Result) -> list[str]:
    """Those that were answered as unknown or unsure, and that could still be the fix."""
    return [
        name
        for name in result.kb.repairs
        if result.answers.get(name) not in (None, YES, NO)
        and name not in result.set_aside
        and _chance_to_work(result, name)
    ]


def _chance_to_work(result: Result, name: str) -> float:
    rule = result.kb.repairs[name]
    if result.has_no_cause_left(fault := rule.hypothesis):
        return 0.0
    works = zip(result.kb.hypotheses[fault].values, rule.weights.numbers, strict=True)
    return sum(of_value(result[fault].probability, cause) * share for cause, share in works)
