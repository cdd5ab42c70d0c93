"""Repairs: questions whose yes means that the fault is mended."""

from oddsmith.consultation.result import Result
from oddsmith.inference.reasons import of_value
from oddsmith.reports.case.beliefs import estimate
from oddsmith.text import figure


def repair_text(result: Result, name: str) -> str:
    """`A repair: the chance that it works is about 40%.`, or nothing if it is no open repair."""
    rule = result.kb.repairs.get(name)
    if rule is None or name in result.answers:
        return ""
    beliefs, causes = (
        result[rule.hypothesis].probability,
        result.kb.hypotheses[rule.hypothesis].values,
    )
    works = zip(causes, rule.weights.numbers, strict=True)
    chance = sum(of_value(beliefs, cause) * share for cause, share in works)
    text = f"A repair: the chance that it works is {estimate(chance)}."
    if result.policy.budget is not None and (cost := result.kb.questions[name].cost):
        text += f" Its cost of {figure(cost)} counts against the budget even if you skip it."
    return text
