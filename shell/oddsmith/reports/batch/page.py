"""The page that `oddsmith evaluate --report` writes."""

import math
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

from oddsmith.batch.budget_curve import MOST_CASES, BudgetPoint
from oddsmith.batch.summary import Summary
from oddsmith.batch.table_run import Run
from oddsmith.metrics.curves import curves_of
from oddsmith.model.hypotheses import Hypothesis
from oddsmith.reports.batch.charts import draw_budgets, draw_calibration, draw_decisions, draw_roc
from oddsmith.reports.batch.terminal import savings_text
from oddsmith.reports.common.page import SERIES, chart, render
from oddsmith.reports.common.scores import Grid, cases_text, confusion_grid, figures_grid
from oddsmith.text import figure, percent, shortened

if TYPE_CHECKING:
    from oddsmith.batch.map_run import MapRun

_CHARTS = {
    "roc": ("ROC curve", draw_roc),
    "calibration": ("Calibration curve", draw_calibration),
    "decisions": ("Decision curve", draw_decisions),
}
_CHART_INCHES = (4.7, 3.7)
_MOST_VALUES_IN_MATRIX = 10


def batch_page(run: Run, summary: Summary, kb_name: str) -> str:
    if summary.map:
        from oddsmith.reports.batch.maps import map_page

        return map_page(cast("MapRun", run), summary, kb_name)
    notices = [*run.faults.summary(), *run.evaluator.notices, *run.notices]
    points = list(run.sample.curve()) if len(run.sample) else []
    return render(
        "batch.html",
        run.kb.title or Path(kb_name).name,
        f"Evaluation of {Path(run.table.name).name}",
        description=run.kb.description,
        summary=summary,
        savings=summary.interview and savings_text(summary.interview),
        notices=notices,
        label_column=run.label_column,
        sampled=None if run.sample.is_whole else MOST_CASES,
        goals=[_goal(run, summary, name) | _budgets(h, points) for name, h in run.kb.goals.items()],
    )


def _goal(run: Run, summary: Summary, name: str) -> dict[str, object]:
    goal, scores = run.kb.goals[name], summary.goals.get(name)
    section: dict[str, object] = {"goal": goal, "scores": None}
    if not (scores and scores.cases):
        counts = summary.decisions[name]
        total = sum(counts.values()) or 1
        rows = [[decision, f"{n:,}", percent(n / total)] for decision, n in counts.items()]
        return section | {"decisions": Grid(["Decision", "Cases", "Share"], rows)}
    keeper = run.keepers[name]
    curves = curves_of(keeper.predictions(), len(SERIES))
    charts = {
        key: chart(partial(draw, goal, curves), f"{title} of {name}", _CHART_INCHES)
        for key, (title, draw) in _CHARTS.items()
        if curves
    }
    return section | {
        "scores": scores,
        "scored": cases_text(scores.cases),
        "decisions": confusion_grid(scores, _MOST_VALUES_IN_MATRIX),
        "figures": figures_grid(scores),
        "charts": charts,
        "drawn": len(curves),
        "mistakes": [
            (m, shortened(m.label), percent(math.exp(-m.surprise))) for m in keeper.mistakes
        ],
    }


def _budgets(goal: Hypothesis, points: list[BudgetPoint]) -> dict[str, object]:
    if len(points) < 2 or goal.name not in points[0].right:
        return {"budgets": None}
    rows = [
        [
            "Every answer" if point.budget is None else figure(point.budget),
            figure(point.questions),
            figure(point.cost),
            percent(point.right[goal.name]),
            figure(point.loss[goal.name]),
        ]
        for point in points
    ]
    title = f"Right decisions on {goal.name} against the cost of questions"
    return {
        "budgets": Grid(["Budget", "Questions", "Cost", "Right", "Loss"], rows),
        "budget_chart": chart(partial(draw_budgets, goal, points), title, _CHART_INCHES),
    }
