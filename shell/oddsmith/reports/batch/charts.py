"""The ROC, calibration and decision curves of one goal."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter

from oddsmith.batch.budget_curve import BudgetPoint
from oddsmith.metrics.curves import Curves
from oddsmith.metrics.success_rate import SuccessRate
from oddsmith.model.hypotheses import Hypothesis
from oddsmith.reports.common.page import INK, MUTED, ORANGE, SERIES, label
from oddsmith.reports.common.scores import auc_text
from oddsmith.text import figure, percent

PERCENT = FuncFormatter(lambda share, _: f"{100 * share:.4g}%")


def _axes(canvas: Figure, across: str, up: str) -> Axes:
    axes = canvas.add_subplot(xlabel=across, ylabel=up)
    axes.xaxis.set_major_formatter(PERCENT)
    axes.grid()
    return axes


def _square(canvas: Figure, across: str, up: str, reach: float = 1) -> Axes:
    axes = _axes(canvas, across, up)
    axes.yaxis.set_major_formatter(PERCENT)
    axes.plot([0, reach], [0, reach], color=MUTED, linewidth=0.8, linestyle="--")
    axes.set(xlim=(-0.02 * reach, 1.02 * reach), ylim=(-0.02 * reach, 1.02 * reach))
    return axes


def draw_roc(goal: Hypothesis, curves: Sequence[Curves], canvas: Figure) -> None:
    axes = _square(canvas, "False positive rate (1 − specificity)", "Sensitivity")
    lines = [
        axes.plot(*curve.roc, color=colour)[0]
        for curve, colour in zip(curves, SERIES, strict=False)
    ]
    for threshold, x, y in zip(goal.thresholds, *curves[0].marks, strict=True):
        axes.plot(x, y, "o", color=INK, markersize=5)
        offset = (-8, -14) if x > 0.8 else (6, -12 if y > 0.1 else 4)
        axes.annotate(percent(threshold), (x, y), offset, textcoords="offset points")
    names = [f"{label(c.value, 24)}, " * goal.exclusive + f"AUC {auc_text(c.auc)}" for c in curves]
    axes.legend(lines, names, loc="lower right")


def draw_success(rate: SuccessRate, canvas: Figure) -> None:
    axes = _square(canvas, "Share of the ground", "Share of the known events")
    name = f"Area under it {auc_text(rate.area_under_curve)}"
    axes.plot(rate.share_of_area, rate.share_of_events, label=name)
    axes.legend(loc="lower right")


def draw_calibration(goal: Hypothesis, curves: Sequence[Curves], canvas: Figure) -> None:
    reach = min(1.0, 1.1 * max(np.max(curve.calibration) for curve in curves))
    axes = _square(canvas, "Belief", "Share that was true", reach)
    for curve, colour in zip(curves, SERIES, strict=False):
        believed, found, low, high = curve.calibration
        axes.plot(believed, found, "o-", color=colour, markersize=4, linewidth=1)
        if not goal.exclusive:
            axes.vlines(believed, low, high, color=colour, alpha=0.4)


def draw_decisions(goal: Hypothesis, curves: Sequence[Curves], canvas: Figure) -> None:
    axes = _axes(canvas, "Threshold", "Net benefit per 100 cases")
    lines = [
        axes.plot(curve.thresholds, 100 * curve.net_benefit, color=colour)[0]
        for curve, colour in zip(curves, SERIES, strict=False)
    ]
    first, top = curves[0], 100 * max(curve.prevalence for curve in curves)
    nothing = axes.axhline(0, color=MUTED, linewidth=0.8)
    if not goal.exclusive:
        lines += axes.plot(first.thresholds, 100 * first.net_benefit_of_all, "--", color=ORANGE)
        axes.legend(
            [*lines, nothing],
            ["Act on the belief", "Act in every case", "Act in none"],
            loc="upper right",
        )
    for threshold in goal.thresholds:
        axes.axvline(threshold, color=INK, linewidth=0.8, linestyle=":")
    axes.set(xlim=(0, max(curve.thresholds[-1] for curve in curves)), ylim=(-0.25 * top, 1.1 * top))


def draw_budgets(goal: Hypothesis, points: Sequence[BudgetPoint], canvas: Figure) -> None:
    *budgeted, everything = points
    axes = canvas.add_subplot(xlabel="Mean cost of the questions", ylabel="Right decisions")
    axes.yaxis.set_major_formatter(PERCENT)
    axes.grid()
    costs, shares = [p.cost for p in budgeted], [p.right[goal.name] for p in budgeted]
    axes.plot(costs, shares, "o-", color=SERIES[0], markersize=4, label="Within the budget shown")
    axes.axhline(
        everything.right[goal.name], color=ORANGE, linestyle="--", label="With every answer"
    )
    labelled = -np.inf
    for point, cost, share in zip(budgeted, costs, shares, strict=True):
        # Budgets that buy much the same would print over each other.
        if cost - labelled > 0.04 * max(costs):
            text, labelled = figure(point.budget or 0), cost
            axes.annotate(text, (cost, share), (0, 6), textcoords="offset points", ha="center")
    axes.margins(y=0.15)
    axes.legend(loc="best")
