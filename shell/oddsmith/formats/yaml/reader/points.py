"""The `points` of a total."""

from oddsmith.errors import SpellingError
from oddsmith.formats.yaml.reader.conditions import read_condition
from oddsmith.formats.yaml.reader.symbol_table import SymbolTable
from oddsmith.model.conditions import Condition, names_in
from oddsmith.model.numbers import read_number
from oddsmith.model.source.nodes import Pairs, SourceNode
from oddsmith.text import fold, quoted

_MOST_POINTS = 1e6


def read_points(node: SourceNode, symbols: SymbolTable) -> tuple[tuple[Condition, float], ...]:
    faults, example = symbols.faults, "{confusion: 1, age >= 65: 1}"
    if not (mapping := faults.pairs(node, "points", example)):
        return ()
    if not mapping.by_key:
        faults.add("missing-value", "points is empty", node.place, f"write it like {example}")
    items: dict[Condition, float] = {}
    for key, value in mapping.entries():
        if isinstance(value, Pairs):
            help = "give each value or band an item of its own, as in {eye = none: 1, age >= 65: 2}"
            faults.add("wrong-type", "an item has one number of points", value.place, help)
            continue
        item = read_condition(key, symbols, "an item")
        points = faults.read(value, _read_points, "an item's points")
        inferred = [name for name in names_in(item) if symbols.subjects[fold(name)].is_hypothesis]
        if inferred:
            message = f"an item tests evidence, and {inferred[0]} is a hypothesis"
            help = "make it evidence, or give it a rule of its own"
            faults.add("bad-condition", message, key.place, help)
        elif item in items:
            faults.add("repeated-key", f"{quoted(key.text)} is repeated", key.place, "keep one")
        elif item and points is not None:
            items[item] = points
    return tuple(items.items())


def _read_points(text: str) -> float:
    if abs(points := read_number(text, "points are written like 3, 1.5 or -2")) > _MOST_POINTS:
        message = f"{quoted(text)} is past the limit of {_MOST_POINTS:,.0f} points"
        raise SpellingError(message, "divide all the points by one number", "limit")
    return points
