"""`likelihood`: the chance of the evidence under each value of the hypothesis."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import ClassVar, Self

import numpy as np

from oddsmith.model.bands import Band
from oddsmith.model.estimates import read_chance
from oddsmith.model.numbers import sums_to_one
from oddsmith.model.source.error_collector import ErrorCollector
from oddsmith.model.source.fields import Fields
from oddsmith.model.source.mappings import read_by_value, spelt_by_value
from oddsmith.model.source.nodes import Pairs, SourceNode
from oddsmith.model.source.number_edits import Edit, as_scalar, keyed_entries, probability_edit
from oddsmith.model.weights.form import FALSE, TRUE, Key, Link, StatedNumber, Weights
from oddsmith.model.weights.rows import example_row, read_rows, row_entries, row_labels, spelt_rows
from oddsmith.numeric.arrays import Floats
from oddsmith.numeric.counts import PooledCounts
from oddsmith.text import figure, listed, quoted


@dataclass(frozen=True)
class Likelihoods(Weights):
    given: tuple[float, ...]
    """P(E|value), for each value of the hypothesis in its declared order."""

    KEYS = {
        "likelihood": Key(
            "P(E|value) for each value of the hypothesis; for a choice or a number, in each row.",
            depth=2,
        )
    }
    NAME = "likelihood"
    HAS_ROWS = ARE_PROBABILITIES = True
    UNLISTED: ClassVar[float | None] = None
    """The chance under a value that is not listed, if one may be left out."""

    @classmethod
    def read(cls, fields: Fields, link: Link | None) -> Weights | None:
        if link is None:
            return None
        if link.value is not None:
            message = f"{cls.NAME} weighs every value, so then takes the hypothesis alone"
            fields.fault("then", "bad-target", message, f"write then: {link.hypothesis.name}")
            return None
        node = fields.values[cls.NAME]
        has_rows = isinstance(node, Pairs) and _holds_mappings(node)
        if link.rows_of or (has_rows and cls.UNLISTED is None):
            return LikelihoodRows.read(fields, link)
        if not (given := _chances(node, link, fields.faults, cls.NAME, cls.UNLISTED)):
            return None
        if set(given) in ({0}, {1}):
            side = "false" if given[0] else "true"
            message = f"these likelihoods rule out every value when the condition is {side}"
            fields.fault(
                cls.NAME, "impossible-weights", message, "some value must allow each outcome"
            )
            return None
        return cls(given)

    @property
    def numbers(self) -> Sequence[float]:
        return self.given

    def number_label(self, link: Link, place: int) -> str:
        return f"{self.NAME} under {link.hypothesis.values[place]}"

    def multipliers_at(self, link: Link, numbers: Floats) -> Floats:
        return np.stack([numbers, 1 - numbers], axis=1)

    def likelihoods(self, link: Link) -> Floats:
        return self.multipliers(link)

    def weighs_every_value(self, link: Link) -> bool:
        return True

    def spelt(self, link: Link) -> dict[str, object]:
        return {self.NAME: spelt_by_value(link.hypothesis.values, self.given)}

    def stated_numbers(self, link: Link) -> Iterator[StatedNumber]:
        mapping = link.node and link.node.get(self.NAME)
        for _, node, values in keyed_entries(mapping, link.hypothesis.labels):
            yield StatedNumber(as_scalar(node), {TRUE: 1, FALSE: -1}, values)

    def recounted(self, link: Link, pooled: PooledCounts) -> Iterator[Edit]:
        for number in self.stated_numbers(link):
            values = list(number.values)
            share = pooled.cells[TRUE, values].sum() / pooled.totals[values].sum()
            yield probability_edit(number.scalar, share)


@dataclass(frozen=True)
class LikelihoodRows(Weights):
    rows: tuple[tuple[float, ...], ...]
    """P(row | value), for each row as `lr` has them, and each value of the hypothesis."""
    bands: tuple[Band, ...] = ()

    KEYS = Likelihoods.KEYS
    NAME = Likelihoods.NAME
    HAS_ROWS = ARE_PROBABILITIES = True
    # A regression would move each number alone, and they must go on summing to 1.
    CAN_BE_REFITTED = False

    @classmethod
    def read(cls, fields: Fields, link: Link | None) -> Self | None:
        assert link
        faults, values = fields.faults, link.hypothesis.values
        example = f"{{{example_row(link)}: {{{values[0]}: 0.6, otherwise: 0.1}}, ...}}"
        if not (mapping := fields.mapping(cls.NAME, example)):
            return None
        if link.rows_of and not _holds_mappings(mapping):
            subject = link.rows_of.name
            message = f"{subject} is not yes or no, so likelihood needs a row for each answer"
            help = f"write it like {example}, or test {subject} under if"
            fields.fault(cls.NAME, "wrong-type", message, help)
            return None

        def read_row(row: SourceNode) -> tuple[float, ...] | None:
            chances = _chances(row, link, faults, "this row")
            if chances and not any(chances):
                help = "give some value a likelihood above 0"
                faults.add("impossible-weights", "this row rules out every value", row.place, help)
                return None
            return chances

        if not (found := read_rows(mapping, link, read_row, faults)):
            return None
        sums = zip(values, np.sum(found[1], axis=0).tolist(), strict=True)
        if off := [f"{figure(s, 4)} under {quoted(v)}" for v, s in sums if not sums_to_one(s)]:
            message = f"these likelihoods sum to {listed(off, most=3)}"
            help = "one row holds in each case, so each value's must sum to 1; for ratios, write lr"
            fields.fault(cls.NAME, "likelihood-sum", message, help)
            return None
        return cls(rows=found[1], bands=found[0])

    @property
    def row_count(self) -> int:
        return len(self.rows)

    @property
    def numbers(self) -> Sequence[float]:
        return [number for row in self.rows for number in row]

    def number_label(self, link: Link, place: int) -> str:
        row, value = divmod(place, len(link.hypothesis.values))
        label = row_labels(link, self.bands)[row]
        return f"likelihood of {label} under {link.hypothesis.values[value]}"

    def multipliers_at(self, link: Link, numbers: Floats) -> Floats:
        return numbers.reshape(len(numbers), len(self.rows), -1)

    def likelihoods(self, link: Link) -> Floats:
        return self.multipliers(link)

    def weighs_every_value(self, link: Link) -> bool:
        return True

    def spelt(self, link: Link) -> dict[str, object]:
        return {self.NAME: spelt_rows(link, self.bands, self.rows)}

    def stated_numbers(self, link: Link) -> Iterator[StatedNumber]:
        for _, row, places in row_entries(link, self.NAME):
            for _, node, values in keyed_entries(row, link.hypothesis.labels):
                yield StatedNumber(as_scalar(node), dict.fromkeys(places, 1), values)

    def recounted(self, link: Link, pooled: PooledCounts) -> Iterator[Edit]:
        """Nothing, if a number that several values share would leave some sum off 1."""
        numbers, table = list(self.stated_numbers(link)), np.zeros(pooled.cells.shape)
        cells = [np.ix_(list(number.rows), number.values) for number in numbers]
        for number, own in zip(numbers, cells, strict=True):
            cases = pooled.cells[:, list(number.values)].sum()
            table[own] = pooled.cells[own].sum() / cases / len(number.rows)
        if np.abs(table.sum(axis=0) - 1).max() <= 0.01:
            for number, own in zip(numbers, cells, strict=True):
                yield probability_edit(number.scalar, table[own].max())


def _holds_mappings(mapping: Pairs) -> bool:
    return any(isinstance(row, Pairs) for row in mapping.by_key.values())


def _chances(
    node: SourceNode, link: Link, faults: ErrorCollector, what: str, unlisted: float | None = None
) -> tuple[float, ...] | None:
    hypothesis = link.hypothesis
    example = f"{{{hypothesis.values[0]}: 0.8{', otherwise: 0.1' if unlisted is None else ''}}}"
    if not (mapping := faults.pairs(node, what, example)):
        return None
    read = partial(faults.read, parse=read_chance, what="a likelihood")
    return read_by_value(mapping, hypothesis.labels, hypothesis.name, read, faults, unlisted)
