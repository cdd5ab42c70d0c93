"""One pass over a map. Each window's unique conditions are evaluated, and spread over its cells."""

import math
import shlex
import sys
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl
from rasterio.windows import Window

from oddsmith.batch.chunk_evaluator import Evaluated, Evaluator
from oddsmith.batch.scorekeeper import Scorekeeper
from oddsmith.batch.settings import BatchSettings
from oddsmith.batch.summary import MapSummary, Summary, states_decision
from oddsmith.batch.table_run import Run
from oddsmith.cases.columns.headings import heading_key
from oddsmith.cases.columns.matching import find_column
from oddsmith.cases.columns.outcomes import OutcomeReader
from oddsmith.cases.maps.folder import is_map_of_belief
from oddsmith.cases.maps.layers import SUFFIXES, Values
from oddsmith.cases.maps.pooling import Pool
from oddsmith.cases.maps.reading import Map, Patch, frame_of
from oddsmith.cases.table import Chunk, distinct_headings
from oddsmith.cases.writers.geotiff import write_geotiff
from oddsmith.cases.writers.output_rows import OutputRows
from oddsmith.errors import OddsmithError
from oddsmith.files import refuse_overwriting
from oddsmith.inference.breakpoints import breakpoints
from oddsmith.inference.network import network_of
from oddsmith.metrics.predictions import Predictions
from oddsmith.metrics.success_rate import SuccessRate, success_rate
from oddsmith.model.hypotheses import Hypothesis
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.model.numbers import as_number, written

_PICTURE_CELLS = 1000
_MOST_PICTURES = 6


class MapRun(Run):
    """`truth` has, for each goal that is to be scored, the name of one of the map's outcomes."""

    def __init__(
        self,
        kb: KnowledgeBase,
        source: Map,
        settings: BatchSettings,
        truth: Mapping[str, str],
        positive: Sequence[str],
    ) -> None:
        if settings.plans:
            raise OddsmithError(
                f"{source.name} is a map, and its cells are neither interviewed nor explained",
                "`oddsmith infer` explains the values of one cell",
            )
        self.map, self._positive = source, positive
        outcomes = {outcome.given: outcome for outcome in source.outcomes}
        self.pools = {goal: Pool(source, outcomes[given]) for goal, given in truth.items()}
        for goal, pool in self.pools.items():
            if kb.goals[goal].exclusive and pool.points is not None:
                raise OddsmithError(
                    f"points cannot say which value {goal} has", "give --truth a layer of values"
                )
        self._success: dict[str, SuccessRate] = {}
        self._waiting = deque[Patch]()
        super().__init__(kb, source.table(self._conditions(_bands(kb, source))), settings)
        self.files, grid = source.files, source.grid
        self.step = math.ceil(max(grid.width, grid.height) / _PICTURE_CELLS)
        shape = (math.ceil(grid.height / self.step), math.ceil(grid.width / self.step))
        self.pictures = {
            name: np.full(shape, np.nan, np.float32) for name in list(kb.goals)[:_MOST_PICTURES]
        }
        """One cell in `step` each way: a goal's belief or, if it is exclusive, its decision."""

    def outputs(self) -> Iterator[OutputRows]:
        """A row for each cell of the ground, with the coordinates of its centre."""
        for patch, results in self._results():
            ground = np.flatnonzero(patch.rows >= 0)
            down, across = np.divmod(ground, patch.window.width)
            centres = (across + patch.window.col_off + 0.5, down + patch.window.row_off + 0.5)
            layers = frame_of({name: cells.take(ground) for name, cells in patch.layers.items()})
            places = map(pl.Series, self.map.grid.coordinates(centres))
            columns = [*places, *layers, *results[patch.rows[ground]]]
            names = distinct_headings(["x", "y", *layers.columns, *results.columns])
            yield OutputRows(pl.DataFrame(dict(zip(names, columns, strict=True))), names)

    def finish(self) -> None:
        deque(self._results(), maxlen=0)

    def write(self, path: str, verbatim: bool = False) -> None:
        refuse_overwriting(path, self.files)
        if not is_map_of_belief(Path(path)):
            refuse_overwriting(path, [self.map.name])
        if Path(path).suffix.lower() not in SUFFIXES:
            return super().write(path, verbatim)
        if self.evaluator.settings.top:
            raise OddsmithError("--top gives names, which a GeoTIFF cannot hold", "leave it out")
        decisions = {f"{name}_decision": goal for name, goal in self.kb.goals.items()}
        codes = {name: _codes(goal) for name, goal in decisions.items() if states_decision(goal)}
        names = [name for name in self.evaluator.result_names[:-1] if name not in decisions]
        bands = {
            name: {written(code): label for label, code in codes.get(name, {}).items()}
            for name in [*names, *codes]
        }

        def windows() -> Iterator[tuple[Window, Values]]:
            for patch, results in self._results():
                values = np.array([_numbers(results[n], codes.get(n)) for n in bands])
                cells = values.take(patch.rows, axis=1)
                yield patch.window, cells.reshape(-1, patch.window.height, patch.window.width)

        return write_geotiff(path, self.map.grid, bands, windows())

    def summary(self) -> Summary:
        grid = self.map.grid
        of_map = MapSummary(self.cases * grid.cell_area, self.map.unit_area, self._success)
        return replace(super().summary(), map=of_map)

    def _tally(self, done: Evaluated) -> None:
        """A layer whose codes mean something else spoils the cells that can be read as well."""
        questions = {c: self.kb.questions[n] for n, c in self.evaluator.matching.columns.items()}
        for fault in done.faults:
            layer = fault.heading or ""
            if not (question := questions.get(layer)) or not fault.where.any():
                continue
            if question.kind == "yes/no":
                cell = done.chunk.cells[layer][int(fault.where.argmax())]
                yes, no = (shlex.quote(f"{layer}={code}") for code in (2, 1))
                raise OddsmithError(
                    f"the layer {layer} answers yes or no, but holds {cell}, and not only 1 and 0",
                    f"say what each class means, as in --yes {yes} --no {no}, or with --missing",
                )
            if question.values and all(as_number(value) is None for value in question.values):
                raise OddsmithError(
                    f"the layer {layer} holds numbers, but the values of {question.name} are words",
                    "make its codes the `values`, in the rules too, and name them under `titles`",
                )
        super()._tally(done)

    def _conditions(self, bands: Mapping[str, Sequence[float]]) -> Iterator[Chunk]:
        for patch in self.map.patches(bands):
            self._waiting.append(patch)
            for pool in self.pools.values():
                pool.add(patch)
            yield self.map.chunk(patch)

    def _results(self) -> Iterator[tuple[Patch, pl.DataFrame]]:
        """Each patch, with the results of its conditions. The evaluator may take it in parts."""
        parts: list[pl.DataFrame] = []
        for done in self.chunks():
            parts.append(done.output.cells[self.evaluator.result_names])
            if sum(map(len, parts)) == len(self._waiting[0].counts):
                patch, results, parts = self._waiting.popleft(), pl.concat(parts), []
                self._draw(patch, results)
                yield patch, results
        for goal, pool in self.pools.items():
            self._score_pool(goal, pool)

    def _draw(self, patch: Patch, results: pl.DataFrame) -> None:
        window, step = patch.window, self.step
        rows = patch.rows.reshape(window.height, window.width)
        rows = rows[-window.row_off % step :: step, -window.col_off % step :: step]
        top, left = -(-window.row_off // step), -(-window.col_off // step)
        for name, picture in list(self.pictures.items()):
            goal = self.kb.goals[name]
            column = results.get_column(
                f"{name}_{'decision' if goal.exclusive else 'probability'}", default=None
            )
            if column is None:
                del self.pictures[name]
                continue
            places = {value: float(n) for n, value in enumerate(goal.values)}
            cells = _numbers(column, places if goal.exclusive else None).take(rows)
            picture[top : top + rows.shape[0], left : left + rows.shape[1]] = cells

    def _score_pool(self, goal: str, pool: Pool) -> None:
        table = pool.table()
        assert pool.outcome
        assert table.weight_column
        column = find_column(table, pool.outcome.name)
        evaluator = Evaluator(self.kb, table, BatchSettings(), [column, table.weight_column])
        reader = OutcomeReader(table, column, self.kb.goals[goal], self._positive)
        keeper = self.keepers[goal] = Scorekeeper(reader, None)
        parts = []
        for chunk in evaluator.chunks():
            truth, faults = reader.read(chunk)
            self.faults.add(faults, chunk.rows)
            done, weights = evaluator.evaluate(chunk), chunk.cells[table.weight_column].to_numpy()
            keeper.add(done, truth, weights)
            areas = chunk.cells[table.area_column or table.weight_column].to_numpy()
            beliefs = Predictions(keeper.goal, done.beliefs.beliefs[goal], truth, weights).levelled
            ground = np.array([beliefs[0], areas, weights * (truth == 0)])
            parts.append(ground[:, done.sound & (truth >= 0)])
        levels, units, events = np.hstack(parts)
        rate = success_rate(levels, units, events, self.map.unit_area)
        if rate and not keeper.goal.exclusive:
            self._success[goal] = rate
        self._outcome_notices += reader.notices()


def _codes(goal: Hypothesis) -> dict[str, float]:
    """Decisions that are numbers, such as classes, stand for themselves. Others count from 0."""
    own = {label: n for label in goal.decisions if (n := as_number(label)) is not None}
    places = {label: float(n) for n, label in enumerate(goal.decisions)}
    return own if len(own) == len(places) else places


def _numbers(column: pl.Series, codes: Mapping[str, float] | None) -> Values:
    """With NaN at the end, for the cells that are no ground."""
    if codes:
        column = column.cast(pl.Enum(list(codes))).to_physical()
        column = pl.Series(list(codes.values())).gather(column)
    return np.append(column.cast(pl.Float32).to_numpy(), np.float32(np.nan))


def _bands(kb: KnowledgeBase, source: Map) -> dict[str, list[float]]:
    """For each layer of measurements: where its range starts, its effect changes, and it ends."""
    owners: dict[str, list[str]] = {}
    for name, question in kb.questions.items():
        for key in set(map(heading_key, (name, *question.aliases))):
            owners.setdefault(key, []).append(name)
    bands, edges = {}, network_of(kb).edges
    # A word for a layer's own number would not find that number among the bands.
    worded = any((source.options.yes, source.options.no, source.options.special))
    for layer in () if worded else source.evidence:
        name, *others = owners.get(heading_key(layer), [""])
        if name in edges and name not in kb.totals and not others:
            low, high = kb.questions[name].range or (-math.inf, math.inf)
            inner = breakpoints(kb.questions[name], edges[name])
            bands[layer] = [max(low, -sys.float_info.max), *inner, math.nextafter(high, math.inf)]
    return bands
