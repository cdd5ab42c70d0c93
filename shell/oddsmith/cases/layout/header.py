"""Which row of a grid of text, as a text file or a worksheet gives it, is the header."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from oddsmith.cases.columns.headings import heading_key
from oddsmith.cases.columns.list_items import fits
from oddsmith.cases.layout.heading_or_case import Row, verdicts
from oddsmith.cases.options import ReadingOptions

HEADER_ROWS = 100
"""The header is looked for in this many rows."""


@dataclass(frozen=True)
class HeaderFinder:
    expected: Collection[str]
    """The keys of the headings that the table may have."""
    options: ReadingOptions
    as_grid: bool = False
    """Every row is kept, under numbered headings, for a caller that finds the headers itself."""

    def names_in(self, row: Row) -> int:
        """How many of the headings that are looked for the row has."""
        if self.options.no_header:
            return 0
        keys = set(map(heading_key, set(row)))
        # With these flags the cases name questions too, so only the flags' own columns count.
        if flagged := self.options.long or self.options.list:
            return sum(heading_key(f) in keys or any(fits(c, f) for c in row) for f in flagged)
        return sum(key in self.expected for key in keys)

    def place(self, rows: Sequence[Row]) -> int | None:
        """The index of the first row that names the most, and is wide enough not to be a title."""
        filled = [sum(bool(cell.strip()) for cell in row) for row in rows]
        if not (places := [place for place, count in enumerate(filled) if count]):
            return None
        if self.options.no_header:
            return places[0] if self.options.list else _after_titles(rows, filled, places)
        named = [self.names_in(row) for row in rows]
        first = _first_wide(rows, filled, places)
        best = _first_wide(rows, filled, [place for place in places if named[place] == max(named)])
        return first if best > first and is_case(rows, best) else best


def is_case(rows: Sequence[Row], place: int) -> bool:
    """A case may name questions as a header does, for instance in a list of signs."""
    # What an empty row sets apart, such as a key to the columns, says nothing of this table.
    start = max((p + 1 for p in range(place) if not any(rows[p])), default=0)
    others = [*rows[start + 1 : place], *rows[place + 1 :]]
    found = [verdict for _, verdict in verdicts(rows[place], others)]
    # The more rows would be lost above it, the less it takes to doubt it.
    above = sum(2 * sum(map(bool, row)) > len(rows[place]) for row in rows[start:place])
    return found.count("case") > (len(found) / 2 if above < 4 else 0)


def numbered_headings(width: int) -> list[str]:
    return [f"column_{place + 1}" for place in range(width)]


def _after_titles(rows: Sequence[Row], filled: list[int], places: list[int]) -> int:
    """The first case of a table with no header. A case may have few cells filled, so a title has
    to be a lone cell, or be set apart by an empty row.
    """
    width = max(filled)
    full = next(place for place in places if filled[place] > min(2, width - 1))
    apart = max((p for p in range(places[0], full) if not filled[p]), default=-1)
    return next(p for p in places if p > apart and (len(rows[p]) > 1 or width == 1 or p == full))


def _first_wide(rows: Sequence[Row], filled: list[int], places: list[int]) -> int:
    usual = sorted(filter(None, filled))[sum(map(bool, filled)) * 3 // 4]

    def is_title(place: int) -> bool:
        stands_apart = filled[place + 1 : place + 2] == [0]
        return 2 * filled[place] <= usual or (stands_apart and filled[place] < usual)

    # Over two columns, a header with an empty first cell (as pandas writes for its index) has one
    # cell filled, like a title. It is still the header.
    return next((p for p in places if not is_title(p) or _is_indexed(rows[p], usual)), places[0])


def _is_indexed(row: Row, usual: int) -> bool:
    return len(row) == usual == 2 and not row[0] and bool(row[1])
