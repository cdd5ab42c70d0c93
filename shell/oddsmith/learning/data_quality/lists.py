"""Columns that list what is present, in one cell or across several, and so want `--list`."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence

from oddsmith.cases.columns.list_items import fits, item_key, split_list
from oddsmith.diagnostics import Diagnostic
from oddsmith.learning.options import flag
from oddsmith.model.numbers import as_number
from oddsmith.text import listed, quoted

_PLACE = re.compile(
    r"\d+(?:st|nd|rd|th)?|(?<=[\W_])[a-z]$"
    r"|(?<![a-z])(?:first|second|third|fourth|fifth|primary|secondary|tertiary)(?![a-z])",
    re.IGNORECASE,
)
_FILLERS = ("none", "-", "0")
_LONGEST_ITEM = 80


def undeclared_lists(
    columns: Mapping[str, Sequence[str | None]], numbers: Collection[str], typed: Mapping[str, str]
) -> Iterator[Diagnostic]:
    """`columns` has the first cells of those that are not yes/no, and `typed` every heading."""
    patterns = {column: _PLACE.sub("*", heading.strip()) for column, heading in typed.items()}
    families: dict[str, list[str]] = {}
    for column, cells in columns.items():
        if column not in numbers and (example := _ticked(cells)):
            yield Diagnostic(
                f"{quoted(column)} seems to list several items in a cell, as in {quoted(example)}, "
                "but each combination is taken as one value",
                f"{flag('list', column.strip())} learns each item as a yes/no column",
                "warning",
            )
        # The first slot may have no number, and exports of tickets repeat one heading for all.
        families.setdefault(patterns[column].rstrip("* _.") or column, []).append(column)
    for slots in families.values():
        if len(slots) > 1 and _are_slots([columns[slot] for slot in slots]):
            # The pattern may also take in slots that are empty, or too nearly so to be here.
            pattern = patterns[slots[0]]
            fitting = {column for column, heading in typed.items() if fits(heading, pattern)}
            is_exact = fitting >= {*slots} and all(patterns[c] == pattern for c in fitting)
            given = [pattern] if is_exact else dict.fromkeys(typed[slot].strip() for slot in slots)
            advice = " ".join(flag("list", heading) for heading in given)
            yield Diagnostic(
                f"{listed(map(quoted, slots), most=3)} seem to hold one list, "
                "but its items are learned by their position",
                f"{advice} learns each item as a yes/no column",
                "warning",
            )


def _ticked(cells: Sequence[str | None]) -> str | None:
    """A cell of several items, if items come again in other company and in other places.

    The parts of `Portland, OR` or `Yes, often` keep their places.
    """
    lists = {cell: tuple(map(item_key, split_list(cell))) for cell in dict.fromkeys(cells) if cell}
    distinct = set(lists.values())
    uses = Counter(item for items in distinct for item in items)
    first = {items[0] for items in distinct if items}
    later = {item for items in distinct for item in items[1:]}
    again = sum(count for count in uses.values() if count > 1)
    movers = 1 if len(set(map(len, distinct))) > 1 else max(1, len(uses) / 3)
    if (
        len(first & later) >= movers
        and 2 * again >= uses.total()
        and max(map(len, uses)) <= _LONGEST_ITEM
    ):
        return next(cell for cell, items in lists.items() if len(items) > 1)
    return None


def _are_slots(columns: Sequence[Sequence[str | None]]) -> bool:
    """Whether the columns share their values, yet a row hardly ever has one twice.

    Questions that are answered on one scale share their values too, but rows repeat those.
    """
    keys = [[item_key(cell or "") for cell in cells] for cells in columns]
    keys = [["" if key in _FILLERS else key for key in cells] for cells in keys]
    rows = [items for row in zip(*keys, strict=True) if len(items := [*filter(None, row)]) > 1]
    uses = Counter(key for cells in keys for key in set(cells) if key)
    shared = sum(count > 1 for count in uses.values())
    repeating = sum(len(set(row)) < len(row) for row in rows)
    if all(as_number(key) is not None for key in uses):
        # Repeated measurements seldom coincide, or only rise. Codes are few, and in any order.
        falls = sum((as_number(row[0]) or 0) > (as_number(row[1]) or 0) for row in rows)
        if repeating or len(rows) < 5 * len(uses) or falls in (0, len(rows)):
            return False
    return len(rows) > 2 and 3 * shared >= len(uses) > 2 and repeating <= len(rows) / 20
