"""Rows that belong to one question: the ranges of a number, or the values of a choice."""

import math
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import takewhile

from oddsmith.errors import OddsmithError, SpellingError
from oddsmith.importing.draft import Draft
from oddsmith.importing.headings import meaning
from oddsmith.importing.ranges import Range, in_order, joined, read_range
from oddsmith.importing.sheet import Sheet
from oddsmith.model.answer_words import NO_WORDS, YES_WORDS
from oddsmith.model.bands import OTHERWISE
from oddsmith.model.conditions import Condition, Name, Not, OneOf
from oddsmith.text import fold, quoted

Figures = list[tuple[Condition, float]]
"""The levels of one question, each with its points or its ratio."""

_SUM = re.compile(r"(?:total|sum|overall|max(?:imum)?)(?: possible)?(?: score| points)?:?")
_UNIT_IN_A_TITLE = re.compile(r"(.+?)(?: ?[(\[](\S+)[)\]]|, (\S+))")


@dataclass(frozen=True)
class Level:
    """One row: its place, its words, the range that they spell if any, and its points or ratio."""

    place: int
    text: str
    range: Range | None
    figure: float


@dataclass
class Group:
    """The rows under one title, which is empty for those that stand under none."""

    title: str
    levels: list[Level] = field(default_factory=list)
    is_stated: bool = False
    """A heading such as `Answer` says that its rows are the levels of one question."""

    @property
    def ranges(self) -> list[Range]:
        """Those of all its rows, if they are ranges of one number in one unit, or else none."""
        found = [level.range for level in self.levels if level.range]
        subjects = {fold(r.within.name) for r in found} - {""}
        units = {fold(r.unit).removesuffix("s") for r in found} - {""}
        is_one_number = len(found) == len(self.levels) and max(len(subjects), len(units)) <= 1
        # `Type 1 diabetes` and `Type 2 diabetes` measure nothing.
        is_measured = any(r.within.low < r.within.high for r in found) or not (subjects and units)
        return found if is_one_number and is_measured else []


def is_a_sum(sheet: Sheet, place: int) -> bool:
    return any(_SUM.fullmatch(fold(texts[place])) for texts in sheet.texts.values())


def _level_at(sheet: Sheet, column: str, place: int, figure: float) -> Level:
    text, found = sheet.texts[column][place], None
    with suppress(SpellingError):  # Words may hold a number that has two readings.
        found = read_range(sheet.pointed(column, place))
    return Level(place, text, found and replace(found, text=text), figure)


def groups_in(sheet: Sheet, figures: str, found: dict[int, float]) -> Iterator[Group]:
    """`found` has the number in each filled cell of the column `figures`.

    A title stands in a column of its own, in a row of its own, or else in the heading.
    """
    titles, *rest = _label_columns(sheet, figures)
    if rest:
        sheet.used[rest[0]] = "their levels"
    column = rest[0] if rest else titles
    is_stated = bool(rest) and column == sheet.columns.of_key.get("level")
    is_general = bool(rest) or meaning(sheet.typed[titles])[0] in ("wording", "level")
    groups = [Group("" if is_general else sheet.typed[titles])]
    for place, title in enumerate(sheet.texts[titles]):
        if is_a_sum(sheet, place):
            if is_stated and _SUM.fullmatch(fold(text := sheet.texts[column][place])):
                help = "remove the row if it is the sum, or else word the answer differently"
                sheet.fault(place, column, f"{quoted(text)} could be an answer or a sum", help)
            continue
        if place not in found and (_is_bare_range(title) or (rest and sheet.texts[column][place])):
            sheet.fault(place, figures, "the cell is empty", "give its figure, or remove the row")
        if title and (place not in found or (rest and title != groups[-1].title)):
            groups.append(Group(title, is_stated=is_stated))
        if place not in found:
            sheet.empty.add(place)
            continue
        if sheet.is_blank(column, place) and not (rest and title):
            sheet.fault(place, column, "this figure has no finding", "name it")
        groups[-1].levels.append(_level_at(sheet, column, place, found[place]))
    sheet.raise_any()
    return (group for group in groups if group.levels)


def numbers_among(group: Group) -> tuple[list[Group], list[Level]]:
    """The rows that are ranges of some number, as a group for each, and the other rows."""
    bare = list(takewhile(lambda level: level.range and not level.range.within.name, group.levels))
    numbers = [Group(group.title, bare)] if group.title else []
    by_subject: dict[str, Group] = {}
    for level in group.levels:
        if subject := level.range and level.range.within.name:
            by_subject.setdefault(fold(subject), Group(subject)).levels.append(level)
    numbers = [g for g in (*numbers, *by_subject.values()) if len(g.levels) > 1 and g.ranges]
    taken = {level.place for number in numbers for level in number.levels}
    return numbers, [level for level in group.levels if level.place not in taken]


def ask_number(draft: Draft, sheet: Sheet, group: Group, is_whole: bool) -> Figures:
    """Each range as a condition, from the lowest up, with its figure.

    If the ranges are the whole of what the source allows, a number outside them is no answer.
    """
    order, first = in_order(group.ranges), group.levels[0].place
    try:
        ranges = joined([group.ranges[place] for place in order], gaps_allowed=not is_whole)
    except SpellingError as error:
        raise OddsmithError(f"{quoted(group.title)}: {error.message}", error.help) from None
    _take_title(sheet, group)
    title, unit = group.title, next((r.unit for r in ranges if r.unit), None)
    if match := _UNIT_IN_A_TITLE.fullmatch(title):
        title, unit = match[1], unit or match[2] or match[3]
    ends = ranges[0].within.low, ranges[-1].within.high
    is_bounded = is_whole and ends != (-math.inf, math.inf)
    name = draft.ask(
        sheet, first, title, kind="number", unit=unit, range=ends if is_bounded else None
    )
    return [
        (replace(found.within, name=name), group.levels[place].figure)
        for found, place in zip(ranges, order, strict=True)
    ]


def ask_choice(draft: Draft, sheet: Sheet, group: Group) -> Figures:
    """Each value as a condition, with its figure. Of yes and no, yes comes first."""
    first, by_text = group.levels[0].place, {fold(level.text): level for level in group.levels}
    _take_title(sheet, group)
    yes, no = (by_text.keys() & words for words in (YES_WORDS, NO_WORDS))
    if len(group.levels) == 2 and yes and no:
        finding = Name(draft.ask(sheet, first, group.title))
        return [(finding, by_text[yes.pop()].figure), (Not(finding), by_text[no.pop()].figure)]
    for level in group.levels:
        if by_text[fold(level.text)] is not level or fold(level.text) in ("", OTHERWISE):
            message = f"{quoted(level.text)} cannot be a value of {quoted(group.title)}"
            sheet.fault(level.place, None, message, "give each row words of its own")
    values = tuple(level.text for level in group.levels)
    name = draft.ask(sheet, first, group.title, kind="choice", values=values)
    return [(OneOf(name, (level.text,)), level.figure) for level in group.levels]


def _take_title(sheet: Sheet, group: Group) -> None:
    """The subheading that names a question is not left out, though it has no figures."""
    above = group.levels[0].place - 1
    if any(texts[above] == group.title for texts in sheet.texts.values()):
        sheet.empty.discard(above)


def _label_columns(sheet: Sheet, figures: str) -> Sequence[str]:
    """The column that names the rows, and the next one of words or ranges if there is one."""
    keys = sheet.columns.of_key
    unclaimed = {*sheet.columns.others, *map(keys.get, ("wording", "level", "points"))} - {figures}
    before = [c for c in takewhile(figures.__ne__, sheet.typed) if c in unclaimed]
    before = before or [c for c in sheet.typed if c in unclaimed][-1:]
    if len(before) > 1 and sheet.numbers_the_rows(before[0]) and not sheet.has_numbers(before[1]):
        del before[0]
    if not before:
        help = "add one, with the words or the range of each row"
        raise OddsmithError(
            f"no column says what the figures of {sheet.title(figures)} are for", help
        )
    sheet.used[before[0]] = "the findings"
    titles = sheet.texts[before[0]]
    # Beside ranges, a second column holds remarks or counts of patients.
    if all(map(_is_bare_range, titles)):
        return before[:1]
    levels = [c for c in before[1:] if not all(map(_is_a_count, filter(None, sheet.texts[c])))]
    return before[:1] + levels[:1]


def _is_bare_range(text: str) -> bool:
    found = read_range(text)
    return bool(found and not found.within.name)


def _is_a_count(text: str) -> bool:
    return bool(re.fullmatch(r"[0-9.,]+ ?%?(?: ?\(.*\))?", text))
