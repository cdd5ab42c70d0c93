"""The strongest reasons for and against in each case of a batch, as a line of text."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from oddsmith.inference.kernel import Beliefs
from oddsmith.inference.network import HypothesisNode
from oddsmith.inference.rule_tables import RuleTable
from oddsmith.model.conditions import Name
from oddsmith.model.numbers import written
from oddsmith.numeric.arrays import Floats, Indices
from oddsmith.numeric.log_odds import TIE, log_odds_among
from oddsmith.text import figure, one_line

_EACH_WAY = 3


class _Leaders:
    """In each case, the few greatest sizes offered so far, with the labels that came with them."""

    def __init__(self, cases: int) -> None:
        self.sizes = np.zeros((_EACH_WAY, cases))
        self.labels = np.zeros((_EACH_WAY, cases), dtype=np.intp)

    def offer(self, sizes: Floats, labels: Indices) -> None:
        places = np.flatnonzero(sizes > self.sizes[-1] + TIE)
        pooled = np.vstack([self.sizes[:, places], sizes[places]])
        order = np.argsort(-pooled, axis=0, kind="stable")[:_EACH_WAY]
        self.sizes[:, places] = np.take_along_axis(pooled, order, axis=0)
        pooled_labels = np.vstack([self.labels[:, places], labels[places]])
        self.labels[:, places] = np.take_along_axis(pooled_labels, order, axis=0)


def reasons_text(beliefs: Beliefs, goal: str) -> pl.Series:
    """Each with its ratio. Those of an exclusive goal are for and against its decision."""
    node, decisions = beliefs.network.nodes[goal], beliefs.decision(goal)
    labels: list[str | None] = [None]
    sides = {1: _Leaders(beliefs.size), -1: _Leaders(beliefs.size)}
    for group in node.groups:
        codes, logs = [], []
        for table in group:
            texts, places = _findings(beliefs, table)
            codes.append(np.broadcast_to(places + len(labels), beliefs.size))
            logs.append(_log_ratios(node, beliefs.weights(table).dense(), decisions))
            labels += texts
        for sign, leaders in sides.items():
            # Of a group, only the strongest on each side counts.
            sizes = sign * np.array(logs)
            leaders.offer(
                sizes.max(axis=0), np.array(codes)[sizes.argmax(axis=0), np.arange(beliefs.size)]
            )
    names = pl.Series(labels, dtype=pl.String)
    parts = [
        pl.lit(word) + joined(list(_phrases(sides[sign], sign, names)), ", ")
        for word, sign in (("for: ", 1), ("against: ", -1))
    ]
    return pl.select(joined(parts, "; ")).to_series()


def joined(parts: list[pl.Expr], separator: str) -> pl.Expr:
    """The parts that each row has, or null if it has none."""
    return pl.concat_str(parts, separator=separator, ignore_nulls=True).replace("", None)


def _phrases(leaders: _Leaders, sign: int, names: pl.Series) -> Iterator[pl.Expr]:
    for sizes, labels in zip(leaders.sizes, leaders.labels, strict=True):
        # Rounded first, so that there are few distinct figures to write out.
        distinct, places = np.unique(sizes.round(5), return_inverse=True)
        with np.errstate(over="ignore"):
            ratios = pl.Series([f" ×{figure(r)}" for r in np.exp(sign * distinct)], dtype=pl.String)
        yield pl.lit(names.gather(labels) + ratios.gather(places))


def _findings(beliefs: Beliefs, table: RuleTable) -> tuple[list[str], Indices]:
    """The ways to say what a rule found, and which of them fits each case."""
    wording = one_line(table.rule.wording)
    if question := table.rows_of:
        if question.points:
            ends = np.stack(np.broadcast_arrays(*beliefs.totals[question.name]))
            ranges, places = np.unique(np.nan_to_num(ends), axis=1, return_inverse=True)
            spans = (" to ".join(dict.fromkeys(map(written, pair))) for pair in ranges.T)
            return [f"{wording} = {span}" for span in spans], places.ravel()
        if question.name not in beliefs.readings:
            return [wording], np.zeros(1, dtype=np.intp)
        readings, places = np.unique(beliefs.readings[question.name].dense(), return_inverse=True)
        known = readings[~np.isnan(readings)].tolist()
        said = (question.values[int(r)] if question.values else written(r) for r in known)
        return [*(f"{wording} = {one_line(answer)}" for answer in said), wording], places
    strengths = beliefs.strength(table.rule.condition).dense()
    negated = f"not {wording}" if isinstance(table.rule.condition, Name) else f"not ({wording})"
    texts = [wording, negated, f"{wording} (more likely)", f"{wording} (less likely)"]
    return texts, (strengths < 0) + 2 * np.isfinite(strengths)


def _log_ratios(node: HypothesisNode, weights: Floats, decisions: Indices) -> Floats:
    """What one rule alone does to the log odds of yes, or of each case's decision."""
    if not node.hypothesis.exclusive:
        return np.broadcast_to(weights[0], len(decisions))
    chosen = np.arange(len(node.prior))[:, None] == decisions
    return log_odds_among(node.prior + weights, chosen) - log_odds_among(node.prior, chosen)
