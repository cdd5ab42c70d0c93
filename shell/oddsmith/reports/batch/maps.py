"""A map's results: its picture with the known points on it, and its success-rate curve."""

import math
from functools import partial
from pathlib import Path

import numpy as np
from matplotlib import colormaps
from matplotlib.colors import ListedColormap, LogNorm, Normalize
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullLocator
from matplotlib.transforms import Affine2D

from oddsmith.batch.map_run import MapRun
from oddsmith.batch.summary import Summary, states_decision
from oddsmith.cases.maps.grid import crs_name
from oddsmith.cases.maps.layers import Values
from oddsmith.model.hypotheses import Hypothesis
from oddsmith.numeric.arrays import Floats
from oddsmith.reports.batch.charts import PERCENT, draw_success
from oddsmith.reports.batch.terminal import area_grid, events_text, success_grid
from oddsmith.reports.common.page import INK, chart, label, render
from oddsmith.reports.common.scores import confusion_grid, figures_grid
from oddsmith.text import figure, percent

_MOST_POINTS = 5000
_MOST_INCHES = (7.6, 8.6)
_MOST_VALUES = 20
_WHOLE_NUMBER = FuncFormatter(lambda number, _: f"{number:,.10g}")


def map_page(run: MapRun, summary: Summary, kb_name: str) -> str:
    grid = run.map.grid
    return render(
        "map.html",
        run.kb.title or Path(kb_name).name,
        f"Evaluation of {Path(run.map.name).absolute().name}",
        description=run.kb.description,
        summary=summary,
        layers=run.map.evidence,
        system=crs_name(grid.crs),
        cell=f"{figure(1000 * math.sqrt(grid.cell_area))} m",
        step=run.step,
        notices=[*run.faults.summary(), *run.evaluator.notices, *run.notices],
        goals=[_goal(run, summary, goal) for goal in run.kb.goals.values()],
    )


def _goal(run: MapRun, summary: Summary, goal: Hypothesis) -> dict[str, object]:
    assert summary.map
    name = goal.name
    scores, rate = summary.goals.get(name), summary.map.success_rate.get(name)
    points = run.pools[name].counted() if name in run.pools else np.empty((2, 0))
    shown = points[:, :: 1 + points.shape[1] // _MOST_POINTS]
    picture = None
    if name in run.pictures and np.isfinite(run.pictures[name]).any():
        corners = _corners(run, run.pictures[name])
        sides = np.ptp(corners, axis=1)
        width, height = np.maximum(sides * np.min(_MOST_INCHES / sides), 2)
        draw = partial(_draw_map, run, goal, shown, corners)
        picture = chart(draw, f"Map of {name}", (width + 2, height + 0.8))
    return {
        "goal": goal,
        "picture": picture,
        "points": points.shape[1],
        "shown": shown.shape[1],
        "areas": states_decision(goal) and area_grid(summary, name),
        "scores": scores,
        "confusion": scores and states_decision(goal) and confusion_grid(scores),
        "figures": scores and scores.cases and figures_grid(scores, states_decision(goal)),
        "rate": rate,
        "events": rate and events_text(rate),
        "success": rate and success_grid(rate),
        "curve": rate and chart(partial(draw_success, rate), f"Success rate of {name}", (4.7, 3.7)),
    }


def _corners(run: MapRun, picture: Values) -> Floats:
    """The x and y of a box around the ground, since a study area may be a corner of the grid."""
    grid, (rows, columns) = run.map.grid, np.nonzero(np.isfinite(picture))
    # The ground may reach nearly a step beyond the cells that the picture shows.
    left, top = (max((shown.min() - 1) * run.step + 1, 0) for shown in (columns, rows))
    right = min((columns.max() + 1) * run.step, grid.width)
    bottom = min((rows.max() + 1) * run.step, grid.height)
    return grid.coordinates([[left, left, right, right], [top, bottom] * 2])


def _draw_map(
    run: MapRun, goal: Hypothesis, points: Floats, corners: Floats, canvas: Figure
) -> None:
    grid, picture = run.map.grid, run.pictures[goal.name]
    canvas.set_layout_engine("compressed")
    unit = label(grid.crs.units_factor[0]).replace("metre", "m")
    axes = canvas.add_subplot(xlabel=f"Easting ({unit})", ylabel=f"Northing ({unit})")
    to_page = Affine2D(np.reshape(grid.transform, (3, 3))) + axes.transData
    extent = (0, picture.shape[1] * run.step, picture.shape[0] * run.step, 0)
    show = partial(axes.imshow, picture, extent=extent, transform=to_page, interpolation="none")
    if goal.exclusive:
        made = np.unique(picture[np.isfinite(picture)]).astype(int)
        palette = colormaps["tab10" if len(made) <= 10 else "tab20"]
        colours = palette(np.searchsorted(made, np.arange(len(goal.values))) % palette.N)
        show(cmap=ListedColormap(colours), vmin=-0.5, vmax=len(goal.values) - 0.5)
        keys = [
            Patch(color=colours[n], label=label(goal.title_of(goal.values[n]), 20)) for n in made
        ]
        canvas.legend(handles=keys[:_MOST_VALUES], loc="outside right upper")
    else:
        norm = _scale(picture, goal.priors[0])
        low, high = float(np.nanmin(picture)), float(np.nanmax(picture))
        ends = "min" if low < (norm.vmin or 0) else "neither"
        image = show(cmap="viridis", norm=norm)
        bar = canvas.colorbar(image, shrink=0.6, format=PERCENT, extend=ends)
        bar.set_label(f"Belief, from {percent(low)} to {percent(high)}\nThe prior is dashed")
        if isinstance(norm, LogNorm):
            bar.locator, bar.minorlocator = LogLocator(subs=(1, 3)), NullLocator()
        bar.ax.axhline(goal.priors[0], color="white", linestyle="--", linewidth=1)
    axes.scatter(
        points[0], points[1], s=13, c="white", edgecolors=INK, linewidths=0.7, transform=to_page
    )
    (x, y), sides = corners, np.ptp(corners, axis=1)
    axes.set(xlim=(x.min(), x.max()), ylim=(y.min(), y.max()), aspect="equal")
    axes.spines[:].set_visible(True)
    for axis, side in zip((axes.xaxis, axes.yaxis), sides, strict=True):
        axis.set_major_formatter(_WHOLE_NUMBER)
        axis.set_major_locator(MaxNLocator(1 + int(5 * side / sides.max())))


def _scale(picture: Values, prior: float) -> Normalize:
    """Beliefs in rare events differ by factors, which an even scale would hide."""
    beliefs = picture[picture > 0]
    if beliefs.size and np.median(beliefs) < 0.1:
        low, high = float(np.quantile(beliefs, 0.01)), float(beliefs.max())
        if high > 10 * low:
            # Ground far below the prior is all alike to a prospector, and gets one colour.
            return LogNorm(max(low, min(prior, high) / 10), high, clip=True)
    return Normalize(0, float(beliefs.max()) if beliefs.size else 1)
