"""The page that `oddsmith check --report` writes."""

from functools import partial
from pathlib import Path

from markupsafe import Markup

from oddsmith.checking.check import Report
from oddsmith.checking.usefulness.verdicts import (
    VERDICTS,
    GoalRange,
    Usefulness,
    by_importance,
    shortlist,
)
from oddsmith.model.hypotheses import Hypothesis
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.reports.check.charts import COLOURS, draw_likelihoods, draw_swings
from oddsmith.reports.check.network_diagram import MOST_NAMES, network_drawing
from oddsmith.reports.check.summary import goal_summary, interval_rows, summary
from oddsmith.reports.check.wording import (
    MEANINGS,
    key_text,
    problem_counts,
    range_text,
    sentences,
    verdict_counts,
    verdict_rows,
)
from oddsmith.reports.common.page import chart, render

_MOST_GOALS_CHARTED = 12
_MOST_SWINGS = 60
_MOST_POINTS = 200
_MOST_EXPLAINED = 500
_MOST_PROBLEMS = 200


def check_page(report: Report, kb: KnowledgeBase, kb_name: str) -> str:
    explained = shortlist(by_importance(report.usefulness), _MOST_EXPLAINED)[0]
    goals = [
        {
            "goal": (goal := kb.hypotheses[name]),
            "counts": verdict_counts(items),
            "range": range_text(goal, goal_range := report.goal_ranges[name]),
            "summary": goal_summary(report, goal, items, show_all=False),
            "rows": verdict_rows(goal, goal_range, items),
            "key": key_text(goal, goal_range, items),
            "is_open": (is_open := place < _MOST_GOALS_CHARTED),
            "charts": _charts(goal, goal_range, items) if is_open else {},
            "explained": [(u, list(sentences(report, kb, u))) for u in explained if u.goal == name],
        }
        for place, (name, items) in enumerate(report.by_goal().items())
    ]
    return render(
        "check.html",
        kb.title or Path(kb_name).name,
        f"Check of {Path(kb_name).name}",
        kb=kb,
        counts={v: sum(item.verdict == v for item in report.usefulness) for v in VERDICTS},
        meanings=MEANINGS,
        colours=COLOURS,
        problem_counts=problem_counts(report.problems),
        problems=report.problems[:_MOST_PROBLEMS],
        problems_left=len(report.problems[_MOST_PROBLEMS:]),
        has_errors=not report.passes(),
        cases=report.cases,
        summary=summary(report, kb, show_all=False),
        intervals=interval_rows(report.intervals[:_MOST_POINTS]),
        gates={name: q.ask_when for name, q in kb.questions.items() if q.ask_when},
        network=network_drawing(kb, report.usefulness),
        most_names=MOST_NAMES,
        most_swings=_MOST_SWINGS,
        most_points=_MOST_POINTS,
        goals=goals,
    )


def _charts(goal: Hypothesis, goal_range: GoalRange, items: list[Usefulness]) -> dict[str, Markup]:
    charts = {}
    if swings := shortlist([item for item in items if item.alone], _MOST_SWINGS)[0]:
        charts["swings"] = chart(
            partial(draw_swings, goal, goal_range, swings),
            f"How far each question moves the belief in {goal.name}",
            (9, 1.1 + 0.23 * len(swings)),
        )
    points = shortlist([item for item in items if item.worth], _MOST_POINTS)[0]
    if points and not goal.exclusive:
        charts["likelihoods"] = chart(
            partial(draw_likelihoods, goal, points),
            f"The likelihoods of each finding for {goal.name}, and the useless region",
            (9, 6.2),
        )
    return charts
