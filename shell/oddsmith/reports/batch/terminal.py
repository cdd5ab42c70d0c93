"""A batch on the terminal: its first rows, and what it came to."""

import re
from collections.abc import Iterator
from itertools import islice

import polars as pl
from rich.cells import cell_len
from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.text import Text

from oddsmith.batch.chunk_evaluator import ERROR_COLUMN, Evaluated
from oddsmith.batch.summary import MapSummary, Savings, Summary, states_decision
from oddsmith.batch.table_run import Run
from oddsmith.metrics.success_rate import AREA_SHARES, SuccessRate
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.reports.common.scores import (
    Grid,
    auc_text,
    cases_text,
    confusion_grid,
    figures_grid,
    grid_table,
    scores_view,
)
from oddsmith.reports.common.styles import HEADING, LEVELS, MUTED
from oddsmith.text import counted, figure, listed, one_line, percent, shortened

_PREVIEW_ROWS = 10
_MOST_COLUMNS = 7
_MOST_REASONS = 3
_MOST_GOALS = 12
_PROBABILITY = re.compile("probability|interval_")


def preview(run: Run, first: Evaluated) -> RenderableType:
    """The first few results. Reasons and errors are long, so they go beneath their rows."""
    cells = first.output.cells.head(_PREVIEW_ROWS)
    reasons = [n for n in run.evaluator.result_names if n.endswith("_reasons")][:_MOST_REASONS]
    columns = [_column("row", list(map(str, first.chunk.rows[:_PREVIEW_ROWS])), right=True)]
    if label := run.label_column:
        columns.append(_column(label, [_cell(cell) for cell in cells[label]], right=False))
    for result in islice(_short_results(run, cells), _MOST_COLUMNS):
        texts = [_cell(cell, bool(_PROBABILITY.search(result.name))) for cell in result]
        columns.append(_column(result.name, texts, right=result.dtype.is_numeric()))
    heading, *lines = ("  ".join(parts).rstrip() for parts in zip(*columns, strict=True))
    parts: list[RenderableType] = [Text(heading, MUTED, no_wrap=True, overflow="ellipsis")]
    for line, row in zip(lines, cells.iter_rows(named=True), strict=True):
        parts.append(Text(line, no_wrap=True, overflow="ellipsis"))
        beneath = [
            Text(f"{name}: " * (len(reasons) > 1) + row[name], MUTED)
            for name in reasons
            if row[name]
        ]
        if error := row[ERROR_COLUMN]:
            beneath = [Text.assemble(("error: ", LEVELS["error"]), shortened(one_line(error), 200))]
        parts += [Padding(text, (0, 0, 0, len(columns[0][0]) + 2)) for text in beneath]
    rest = run.cases - len(lines)
    more = f"… and {counted(rest, 'more row')}. " if rest else ""
    return Group(*parts, Text(f"{more}-o FILE writes every row and column.\n", MUTED))


def _short_results(run: Run, cells: pl.DataFrame) -> Iterator[pl.Series]:
    """Where there are too many, an exclusive goal keeps the probability of its decision alone."""
    names = [n for n in run.evaluator.result_names[:-1] if not n.endswith("_reasons")]
    crowded = len(names) > _MOST_COLUMNS
    for name in names:
        if crowded and re.search("_(?:probability|interval_low|interval_high)_", name):
            continue
        follows_its_name = name.endswith("_probability") and name.rpartition("_")[0] in names
        yield cells[name].alias("probability" if follows_its_name else name)
        if crowded and name.endswith("_decision"):
            stem = name.removesuffix("decision") + "probability_"
            chances = [row.get(f"{stem}{row[name]}") for row in cells.iter_rows(named=True)]
            if any(chances):
                yield pl.Series("probability", chances)


def _column(heading: str, texts: list[str], right: bool) -> list[str]:
    texts = [shortened(one_line(text), 30) for text in (heading, *texts)]
    width = max(map(cell_len, texts))
    gaps = [" " * (width - cell_len(text)) for text in texts]
    return [gap + text if right else text + gap for gap, text in zip(gaps, texts, strict=True)]


def _cell(cell: object, is_probability: bool = False) -> str:
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    if isinstance(cell, float):
        return percent(cell) if is_probability else f"{cell:.15g}"
    return "" if cell is None else str(cell)


def _count_text(summary: Summary) -> str:
    done = f"{counted(summary.cases - summary.errors, 'case')} evaluated"
    return f"{done}; {summary.errors:,} could not be (see case_error)" if summary.errors else done


def savings_text(savings: Savings) -> str:
    def share(used: float, whole: float, unit: str = "") -> str:
        saved = f" ({max(0, 1 - used / whole):.0%} saved)" if whole else ""
        return f"{figure(used)} of {figure(whole)}{unit}{saved}"

    asked = share(savings.questions_asked, savings.all_questions, " questions")
    return (
        f"On average an interview puts {asked}, "
        f"at a cost of {share(savings.questions_cost, savings.all_cost)}."
    )


def summary_view(summary: Summary, kb: KnowledgeBase) -> RenderableType:
    if summary.map:
        return Group(*_map_view(summary, summary.map, kb))
    parts: list[RenderableType] = [Text(_count_text(summary))]
    unscored = [name for name in summary.decisions if name not in summary.goals]
    for name in unscored[:_MOST_GOALS] if summary.cases > summary.errors else ():
        counts = sorted(summary.decisions[name].items(), key=lambda pair: -pair[1])
        decided = listed(
            (f"{decision} in {count:,}" for decision, count in counts if count), most=6
        )
        line = Text.assemble((name, HEADING), f": {one_line(decided)}")
        parts.append(Padding(line, (0, 0, 0, 2), expand=False))
    if len(unscored) > _MOST_GOALS:
        parts.append(Text(f"  and {counted(len(unscored) - _MOST_GOALS, 'more goal')}", MUTED))
    if summary.interview:
        parts.append(Text(savings_text(summary.interview)))
    for name, scores in summary.goals.items():
        parts += [Text(), scores_view(name, scores)]
    return Group(*parts)


def _map_view(summary: Summary, ground: MapSummary, kb: KnowledgeBase) -> Iterator[RenderableType]:
    failed = f"; {summary.errors:,} could not be evaluated" * bool(summary.errors)
    yield Text(f"{figure(ground.area)} km² in {counted(summary.cases, 'cell')}{failed}")
    for name, goal in islice(kb.goals.items(), _MOST_GOALS):
        scores, rate = summary.goals.get(name), ground.success_rate.get(name)
        if not (scores or states_decision(goal)):
            continue
        cases = f": a case is {figure(ground.unit_area, 6)} km²" * bool(scores)
        yield Text.assemble("\n", (name, HEADING), cases)
        if states_decision(goal):
            yield grid_table(confusion_grid(scores) if scores else area_grid(summary, name))
        if scores and scores.cases:
            yield grid_table(figures_grid(scores, states_decision(goal)))
        if rate:
            yield grid_table(success_grid(rate))
            yield Text(f"\n{events_text(rate)}")


def area_grid(summary: Summary, goal: str) -> Grid:
    assert summary.map
    shares = {made: cells / summary.cases for made, cells in summary.decisions[goal].items()}
    rows = [[made, figure(s * summary.map.area), percent(s)] for made, s in shares.items() if s]
    return Grid(["Decision", "km²", "Share"], rows)


def success_grid(rate: SuccessRate) -> Grid:
    found = {share: rate.found_on(share) for share in AREA_SHARES}
    rows = [
        [f"{s:.0%}", figure(s * rate.area), figure(f * rate.events), percent(f)]
        for s, f in found.items()
    ]
    return Grid(["Best ground", "km²", "Events", "Share of events"], rows)


def events_text(rate: SuccessRate) -> str:
    return (
        f"The area under the success-rate curve is {auc_text(rate.area_under_curve)}. "
        f"The beliefs add up to {figure(rate.expected_events)} events, "
        f"and {cases_text(round(rate.events, 6))} are known."
    )
