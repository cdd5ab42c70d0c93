"""`--yes`, `--no`, `--missing` and `--special`, given as COLUMN=TEXT.

They rewrite that column's cells, so that nothing later needs to know of them.
"""

import re
import shlex
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache

import polars as pl

from oddsmith.cases.columns.distinct import plain, read_as_text
from oddsmith.cases.columns.headings import columns_called
from oddsmith.cases.columns.marks_in_use import marks_of
from oddsmith.cases.columns.matching import find_column
from oddsmith.cases.numbers.decimal_marks import Marks
from oddsmith.cases.numbers.money import number_first
from oddsmith.cases.table import Chunk, Table
from oddsmith.diagnostics import Diagnostic
from oddsmith.errors import OddsmithError, SpellingError
from oddsmith.model.answer_words import BLANK_WORDS
from oddsmith.model.numbers import as_number
from oddsmith.text import fold, half_width, listed, nearest, quoted

# Straight after a number, most single letters make a code such as 1a.
_UNIT = re.compile(r"(?<=\d)(?:\s+[^\s\d]\S*|[%°gmlLsh]|(?![eE][-+\d])(?:°|[^\W\d])[^\s\d]\S*)$")
_FLAGS = ("yes", "no", "missing", "special")


@dataclass(frozen=True)
class _Word:
    flag: str
    given: str
    text: str
    columns: tuple[str, ...]
    """Empty if the word holds for the whole table."""

    def found_in(self, table: Table, cells: pl.Series) -> pl.Series:
        return _is(table, cells, self.text, with_unit=bool(self.columns))


def with_own_words(
    table: Table, groups: Mapping[str, Sequence[str]], lists: Collection[str]
) -> Table:
    """`groups` has further headings, each of which stands for several columns."""
    options = table.options
    words = [_word(table, groups, f, given) for f in _FLAGS for given in getattr(options, f)]
    if not words:
        return table
    _refuse_two_meanings(words)
    table.notes.extend(_codes_that_are_all_yes(table, words))
    general = {f: tuple(w.text for w in words if w.flag == f and not w.columns) for f in _FLAGS}
    options = replace(options, yes=general["yes"], no=general["no"], missing=general["missing"])
    rewriter = _Rewriter(replace(table, options=options), lists)
    numbers: dict[str, list[float]] = {}
    flags: dict[str, dict[str, str]] = {}
    for word in words:
        for column in word.columns:
            flags.setdefault(column, {})[word.text] = word.flag
            number = _meant(word.text, _marks(table, table.head.cells[column]))
            if word.flag != "special":
                rewriter.words.setdefault(column, []).append(word)
            elif number is not None and number not in map(as_number, options.missing):
                numbers.setdefault(column, []).append(number)
            else:
                heading = f"{column.strip()} is {word.text.strip() or 'blank'}"
                rewriter.indicators[heading] = column, word.text
    for heading in rewriter.indicators.keys() & table.headings:
        raise OddsmithError(
            f"--special would make a column {quoted(heading)}, which {table.name} already has",
            "rename that column, or leave out --special",
        )
    chunks = map(rewriter.rewritten, _warning_of_unused(table, words))
    return replace(
        table,
        own_headings=table.own,
        typed_headings=[*table.typed_headings, *rewriter.indicators],
        head=next(chunks),
        rest=chunks,
        options=options,
        indicators={heading: column for heading, (column, _) in rewriter.indicators.items()},
        special_numbers=numbers,
        column_words=flags,
    )


def _word(table: Table, groups: Mapping[str, Sequence[str]], flag: str, given: str) -> _Word:
    # A heading may itself hold an equals sign, so each is tried in turn.
    for sign in re.finditer("=", given):
        heading, text = given[: sign.start()], given[sign.end() :]
        if heading.strip() and columns_called(table, heading):
            return _Word(flag, given, text, (find_column(table, heading),))
        if columns := groups.get(fold(heading)):
            return _Word(flag, given, text, tuple(columns))
    if flag == "special":
        if "=" in given:
            find_column(table, given.partition("=")[0])
        raise OddsmithError(
            f"--special {quoted(given)} is not COLUMN=TEXT",
            "write it like months=-9, or like lactate= for a blank",
        )
    return _Word(flag, given, given, ())


def _refuse_two_meanings(words: Sequence[_Word]) -> None:
    flags: dict[tuple[str, object], str] = {}
    for word in words:
        number = as_number(word.text)
        for column in word.columns:
            key = column, fold(word.text) if number is None else number
            if (other := flags.setdefault(key, word.flag)) != word.flag:
                raise OddsmithError(
                    f"{quoted(word.given)} is given to both --{other} and --{word.flag}",
                    "keep one of them",
                )


def _codes_that_are_all_yes(table: Table, words: Sequence[_Word]) -> Iterator[Diagnostic]:
    """Surveys code no as 1 and yes as 2, and a 1 means yes unless a flag says otherwise."""

    def is_all_yes(word: _Word, column: str) -> bool:
        if any(as_number(w.text) == 1 and column in (w.columns or [column]) for w in words):
            return False
        cells = table.head.cells[column]
        named, ones = word.found_in(table, cells), _is(table, cells, "1")
        return named.any() and ones.any() and (named | ones | _is(table, cells, *BLANK_WORDS)).all()

    for word in words:
        if word.flag != "yes" or as_number(word.text) in (None, 1):
            continue
        if found := [c for c in word.columns or table.headings if is_all_yes(word, c)]:
            one = shlex.quote(word.given.removesuffix(word.text) + "1")
            yield Diagnostic(
                f"1 means yes as well as {word.text}, so no cell of "
                f"{listed(map(quoted, found), 'or', most=3)} is no",
                f"if 1 means no, add --no {one}; if it means yes, add --yes {one}",
                "warning",
            )


def _warning_of_unused(table: Table, words: Sequence[_Word]) -> Iterator[Chunk]:
    """The table's chunks. After the last, it is warned of each word that none of them had."""
    for chunk in table.chunks():
        words = [
            word
            for word in words
            if not any(
                word.found_in(table, chunk.cells[c]).any() for c in word.columns or table.headings
            )
        ]
        yield chunk
    for word in words:
        heading, sign, text = word.given.partition("=")
        near = nearest(heading, table.headings) if sign and not word.columns else None
        help = near and f"did you mean --{word.flag} {shlex.quote(f'{near}={text}')}?"
        message = f"--{word.flag} {quoted(word.given)} matches no cell"
        table.notes.append(Diagnostic(message, help, "warning"))


class _Rewriter:
    def __init__(self, table: Table, lists: Collection[str]) -> None:
        self.table = table
        self.options = options = table.options
        self.lists = lists
        self.words: dict[str, list[_Word]] = {}
        self.indicators: dict[str, tuple[str, str]] = {}
        """The heading of each column that `--special` adds, with its column and its text."""
        # Where an empty cell means yes or no, a blank has to be spelt out.
        self.blank = "#N/A" if "" in options.spellings.yes | options.spellings.no else None

    def rewritten(self, chunk: Chunk) -> Chunk:
        if not (self.words or self.indicators):
            return chunk
        columns: dict[str, pl.Series] = {}
        for column, words in self.words.items():
            meanings = {"yes": "yes", "no": "no", "missing": self.blank}
            if column in self.lists:
                meanings |= {"no": None, "missing": "unknown"}
            cells = chunk.cells[column]
            for word in words:
                found = word.found_in(self.table, chunk.cells[column])
                cells = self._replaced(cells, found, meanings[word.flag])
            columns[column] = cells
        for heading, (column, text) in self.indicators.items():
            found = columns[heading] = self._special(chunk.cells[column], text).alias(heading)
            cells = columns.get(column, chunk.cells[column])
            columns[column] = self._replaced(cells, found, self.blank)
        return replace(chunk, cells=chunk.cells.with_columns(columns.values()), original=chunk.own)

    def _special(self, cells: pl.Series, text: str) -> pl.Series:
        if text.strip():
            return _is(self.table, cells, text)
        # Every spelling of a blank counts, unless this column gives it another meaning.
        own = self.words.get(cells.name, [])
        blanks = [
            *BLANK_WORDS,
            *self.options.missing,
            *(w.text for w in own if w.flag == "missing"),
        ]
        others = [t for c, t in self.indicators.values() if c == cells.name and t.strip()]
        others += [word.text for word in own if word.flag != "missing"]
        return _is(self.table, cells, *blanks) & ~_is(self.table, cells, *others)

    def _replaced(self, cells: pl.Series, found: pl.Series, meaning: str | None) -> pl.Series:
        cells = plain(cells) if meaning is None else read_as_text(cells, self.options.decimal)
        replaced = pl.when(found).then(pl.lit(meaning)).otherwise(cells)
        return pl.select(replaced.alias(cells.name)).to_series()


def _is(table: Table, cells: pl.Series, *words: str, with_unit: bool = True) -> pl.Series:
    """Which cells hold one of the words, whatever their case.

    A number is matched by its value, as the column's own decimal mark makes it.
    """
    cells = plain(cells)
    marks = _marks(table, cells)
    numbers = [number for word in words if (number := _meant(word, marks)) is not None]
    if cells.dtype.is_numeric():
        cells = cells.cast(pl.Float64).fill_nan(None)
        return cells.is_in(numbers).fill_null(any(not word.strip() for word in words))
    cells = cells.cast(pl.String).fill_null("")
    folded = _folded(pl.Series(words, dtype=pl.String)).to_list()
    digits = list(map(_digits_pattern, numbers))
    # A quick search first, since few cells are worth a closer look. Any but ASCII might be.
    search = "|".join([*map(pl.escape_regex, folded), *digits, r"[^\x00-\x7f]"])
    distinct = cells.filter(cells.str.contains(f"(?i){search}")).unique()
    texts = _folded(distinct)
    matching = distinct.filter(texts.is_in(folded)).to_list()
    for cell in distinct.filter(texts.str.contains("|".join(digits))) if digits else ():
        bare = _UNIT.sub("", number_first(cell.strip())) if with_unit else half_width(cell)
        if _number(bare, marks) in numbers:
            matching.append(cell)
    return cells.is_in(matching)


def _marks(table: Table, cells: pl.Series) -> Callable[[], Marks]:
    return cache(lambda: marks_of(replace(table, number_styles={}), cells))


def _meant(word: str, marks: Callable[[], Marks]) -> float | None:
    """In a flag, a point is a decimal one whatever the file has."""
    return _number(word, marks) if "," in word else as_number(word)


def _number(text: str, marks: Callable[[], Marks]) -> float | None:
    with suppress(SpellingError):
        is_plain = not re.search(r"\d[.,]\d{3}", text)
        return as_number((Marks() if is_plain else marks()).pointed(text))
    return None


def _digits_pattern(number: float) -> str:
    """For text that starts with this number's digits, whatever its marks and outer zeros."""
    digits = f"{abs(number):.14e}".partition("e")[0].replace(".", "").rstrip("0") or "0"
    marks = r".,'’\s"
    return rf"^[^0-9]*[0{marks}]*{f'[{marks}]?'.join(digits)}[0{marks}]*(?:$|[^0-9{marks}])"


def _folded(texts: pl.Series) -> pl.Series:
    # Microsoft Forms ends each item of a list with a semicolon, even the only one.
    texts = texts.str.normalize("NFKC").str.to_lowercase().str.strip_chars()
    return texts.str.replace("(.);$", "$1")
