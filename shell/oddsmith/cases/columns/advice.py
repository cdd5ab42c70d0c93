"""When headings are missing, which flag would find them: they may be among the cells."""

import csv
import io
import re
import shlex
from collections.abc import Collection, Iterable

import polars as pl

from oddsmith.cases.columns.headings import columns_called, heading_key
from oddsmith.cases.columns.list_items import fits, split_list
from oddsmith.cases.table import Table
from oddsmith.text import listed, quoted

_ROWS = 200
_COLUMNS = 100
_LONG_ROWS = 50_000
_LONG_COLUMNS = 20
_NUMBERED = re.compile(r"column_[0-9]+")
_QUESTION_WORDS = {"question", "variable", "attribute", "field", "item", "key", "name", "test"}
_QUESTION_WORDS |= {"feature", "finding", "measure", "parameter", "sign", "symptom"}
_ANSWER_WORDS = {"answer", "response", "result", "value", "present"}


def flag_for(table: Table, missing: Collection[str], lists: bool = True) -> str | None:
    """Advice for a table that lacks these headings, if a flag would supply some of them."""
    keys = set(map(heading_key, missing))
    if not table.options.no_header and any(map(_NUMBERED.fullmatch, keys)):
        return "if the first row is a case, give --no-header"
    advice = (_special_advice(table, missing), _shape_advice(table, keys, lists))
    return "; ".join(filter(None, advice)) or None


def _special_advice(table: Table, missing: Collection[str]) -> str | None:
    # An alias has the text as it was typed, so it wins over the name that was made from it.
    special = {heading_key(h): f for h in [*missing][_COLUMNS::-1] if (f := special_flag(table, h))}
    flags = " ".join(reversed(special.values()))
    return f"if it was learned with {flags}, give that here too" if flags else None


def _shape_advice(table: Table, keys: set[str], lists: bool) -> str | None:
    if table.options.long or not keys:
        return None
    top = _top(table)
    naming = [c for c in top.columns if keys & {heading_key(i) for i in _items_in(top[c])}]
    if not naming:
        return None
    several = any(len(split_list(cell)) > 1 for cell in top[naming[0]])
    seen = f"the cells of {listed(map(quoted, naming), most=3)} hold such names"
    if len(naming) == 1 and not several and (flag := _long_flag(top, naming[0])):
        return f"{seen}; if each row is one answer of a case, give {flag}"
    flags = _list_flags(table, naming)
    return f"{seen}; if they list what is present, give {flags}" if lists else None


def long_flag_by_headings(table: Table) -> str | None:
    """`--long` for a table with headings such as `question` and `answer`, if its rows agree."""
    top = table.head.cells.head(_LONG_ROWS)
    if top.width > _LONG_COLUMNS or not any(_has_word(c, _ANSWER_WORDS) for c in top.columns):
        return None
    top = top.select(cells for cells in top if cells.dtype != pl.Object)
    questions = (column for column in top.columns if _has_word(column, _QUESTION_WORDS))
    flags = (_long_flag(top, c, strict=True) for c in questions if top[c].n_unique() < len(top))
    return next(filter(None, flags), None)


def _top(table: Table) -> pl.DataFrame:
    cells = table.head.cells[:_ROWS, :_COLUMNS]
    return cells.select(c for c in cells if c.dtype != pl.Object)


def _items_in(cells: pl.Series) -> Iterable[str]:
    if cells.dtype == pl.List:
        cells = cells.explode()
    return (item for cell in set(map(str, cells.drop_nulls())) for item in split_list(cell[:1000]))


def _has_word(heading: str, words: Collection[str]) -> bool:
    return any(word in words for word in heading_key(heading).split("_"))


def _long_flag(top: pl.DataFrame, question: str, strict: bool = False) -> str | None:
    """An identifier repeats, and seldom with the same question.

    Rows sorted by question may show no repeat at the top. Unless `strict`, a heading such as
    `answer` is then enough.
    """
    following = top.columns[top.columns.index(question) + 1 :]
    named = [c for c in (*following, *top.columns) if c != question and _has_word(c, _ANSWER_WORDS)]
    if not (answer := next(iter(named or following), None)):
        return None
    others = [column for column in top.columns if column not in (question, answer)]
    ids = [c for c in others if top.n_unique([c, question]) >= (1 if strict else 0.8) * len(top)]
    repeating = [column for column in ids if top[column].n_unique() < len(top)]
    if not (ids := repeating or (ids if named and not strict else [])):
        return None
    line = io.StringIO()
    csv.writer(line, lineterminator="").writerow([ids[0], question, answer])
    return f"--long {shlex.quote(line.getvalue())}"


def _list_flags(table: Table, columns: list[str]) -> str:
    stem = columns[0].rstrip("0123456789")
    alike = [column for column in table.headings if fits(column, f"{stem}*")]
    if stem and {*columns} <= {*alike} and all(c[len(stem) :].isdigit() for c in alike):
        columns = [f"{stem}*"] if len(alike) > 1 else columns
    return " ".join(f"--list {shlex.quote(column)}" for column in columns)


def special_flag(table: Table, heading: str) -> str | None:
    """The `--special` that would make a column of this heading, such as `lactate is blank`."""
    parts = re.fullmatch(r"(.+) is (.+)", heading) or re.fullmatch(r"(.+)_is_(.+)", heading)
    if not (parts and (columns := columns_called(table, parts[1]))):
        return None
    word = parts[2] if " is " in heading else parts[2].replace("_", " ")
    return "--special " + shlex.quote(f"{columns[0].strip()}={'' if word == 'blank' else word}")
