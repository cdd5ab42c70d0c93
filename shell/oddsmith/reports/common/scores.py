"""One goal's scores, as rows of words that the terminal and the page both show."""

from collections.abc import Callable
from dataclasses import dataclass

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from oddsmith.metrics.scores import GoalScores
from oddsmith.reports.common.styles import HEADING, MUTED
from oddsmith.text import figure, one_line, percent

_MOST_VALUES_IN_MATRIX = 7


def auc_text(area: float) -> str:
    return ">0.999" if 0.9995 <= area < 1 - 1e-12 else f"{area:.3f}"


_FIGURES: tuple[tuple[str, str, Callable[[float], str]], ...] = (
    ("accuracy", "Accuracy", percent),
    ("sensitivity", "Sensitivity", percent),
    ("specificity", "Specificity", percent),
    ("positive_predictive_value", "Positive predictive value", percent),
    ("negative_predictive_value", "Negative predictive value", percent),
    ("expected_loss", "Expected loss per case", figure),
    ("log_loss", "Log loss", figure),
    ("brier", "Brier score", figure),
    ("auc", "AUC", auc_text),
)
_OF_BELIEFS = _FIGURES[-3:]


@dataclass(frozen=True)
class Grid:
    """A small table of text, whose first column names its rows."""

    headings: list[str]
    rows: list[list[str]]


def cases_text(weight: float) -> str:
    return f"{weight:,.0f}" if weight == int(weight) or weight >= 1000 else figure(weight, 4)


def figures_grid(scores: GoalScores, of_decisions: bool = True) -> Grid:
    rows = []
    for key, label, shown in _FIGURES if of_decisions else _OF_BELIEFS:
        ours, bare = getattr(scores, key), getattr(scores, f"prior_{key}", None)
        if ours is not None:
            rows.append([label, shown(ours), "" if bare is None else shown(bare)])
    return Grid(["", "With the evidence", "Prior alone"], rows)


def confusion_grid(scores: GoalScores, most_values: int = _MOST_VALUES_IN_MATRIX) -> Grid:
    values = list(scores.prior)
    if len(values) > most_values:
        return _mistakes_grid(scores)
    yes_no = values == ["yes", "no"]
    rows = []
    for decision, outcomes in scores.confusion.items():
        total = sum(outcomes.values())
        share = [percent(outcomes["yes"] / total) if total else ""] if yes_no else []
        rows.append([decision, *map(cases_text, (total, *outcomes.values())), *share])
    headings = ["Decision", "Cases", *(f"Truly {value}" for value in values)]
    return Grid([*headings, "Share yes"] if yes_no else headings, rows)


def _mistakes_grid(scores: GoalScores) -> Grid:
    """In place of a matrix too wide to read: each outcome, and what it was most often taken for."""
    rows = []
    for value in scores.prior:
        decided = {decision: row[value] for decision, row in scores.confusion.items() if row[value]}
        total, right = sum(decided.values()), decided.pop(value, 0)
        worst = max(decided, key=decided.__getitem__, default=None)
        mistake = "" if worst is None else f"{worst} ({cases_text(decided[worst])})"
        if total:
            rows.append([value, cases_text(total), cases_text(right), mistake])
    return Grid(["Outcome", "Cases", "Right", "Most often taken for"], rows)


def grid_table(grid: Grid) -> RenderableType:
    table = Table(box=None, header_style=MUTED, pad_edge=False)
    for place, heading in enumerate(grid.headings):
        table.add_column(
            Text(one_line(heading)), justify="right" if place else "left", overflow="fold"
        )
    for row in grid.rows:
        table.add_row(*(Text(one_line(cell)) for cell in row))
    return Padding(table, (1, 0, 0, 2), expand=False)


def scores_view(title: str, scores: GoalScores, of_decisions: bool = True) -> RenderableType:
    """Without `scores.warnings`, which belong on standard error."""
    count = f"{cases_text(scores.cases)} {'case' if scores.cases == 1 else 'cases'} scored"
    heading = Text.assemble((one_line(title), HEADING), f": {count}")
    if not scores.cases:
        return heading
    grids = [confusion_grid(scores)] * of_decisions + [figures_grid(scores, of_decisions)]
    return Group(heading, *map(grid_table, grids))
