"""The flags of every command that reads cases."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import wraps
from typing import Any

import click

from oddsmith.cases.options import DECIMAL_MARKS, ReadingKeywords, is_map
from oddsmith.cli.options import together
from oddsmith.cli.output import progress_bar

_WORD = "[COLUMN=]TEXT"
READING_FLAGS = " ".join(f"--{name.replace('_', '-')}" for name in ReadingKeywords.__annotations__)

cases_argument = click.argument("cases", metavar="CASES")
certainty_option = click.option(
    "--certainty", is_flag=True, help="Read bare numbers in yes/no columns as -5 to +5."
)


def repeatable(flag: str, metavar: str, help: str) -> Callable[[Any], Any]:
    return click.option(flag, metavar=metavar, multiple=True, help=f"{help} Repeatable.")


scoring_options = together(
    repeatable(
        "--truth",
        "[GOAL=]COLUMN",
        "Score against the outcomes in this column; for a map, a layer or a file of points.",
    ),
    repeatable("--positive", "LABEL", "The outcome that means yes."),
    click.option(
        "--weight-column",
        metavar="COLUMN",
        help="The number of cases that a scored row stands for.",
    ),
)


def _showing_progress(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command a bar for as long as a map is being read."""

    @wraps(command)
    def run(**keywords: Any) -> None:
        with ExitStack() as stack:
            bars: list[Callable[[str, float | None], None]] = []

            def progress(doing: str, share: float | None) -> None:
                if not bars:
                    bars.append(stack.enter_context(progress_bar(doing)))
                bars[0](doing, share)
                if share == 1:
                    stack.close()

            command(**keywords, **({"progress": progress} if is_map(keywords["cases"]) else {}))

    return run


file_options = together(
    click.option(
        "--decimal",
        type=click.Choice(DECIMAL_MARKS),
        metavar="point|comma",
        help="The file's decimal mark, which settles what 1,234 means.",
    ),
    click.option("--sheet", metavar="NAME", help="The worksheet, by name or place from 1."),
    click.option(
        "--encoding",
        metavar="NAME",
        help="The text encoding, if it is not UTF-8, UTF-16 or Windows-1252.",
    ),
)
"""The flags for any table, whether or not it holds cases."""

word_options = together(
    repeatable("--yes", _WORD, "The file's own word for yes."),
    repeatable("--no", _WORD, 'The file\'s own word for no; --no "" for tick boxes.'),
    repeatable("--missing", _WORD, "The file's own word for a blank, such as -9999."),
    repeatable("--special", "COLUMN=TEXT", "A code that is evidence; with no TEXT, a blank."),
    repeatable("--list", "COLUMN", "Its cells list what is present; * names several columns."),
)
"""The flags that say what a cell means."""

case_options = together(
    word_options,
    click.option(
        "--long", metavar="ID,QUESTION,ANSWER", help="Each row is one answer of one case."
    ),
    click.option("--no-header", is_flag=True, help="The columns are column_1, column_2 and so on."),
    click.option(
        "--unit-area",
        metavar="KM2",
        type=float,
        help="The area that counts as one case. The default is that with which the knowledge base "
        "was learned, or else 1.",
    ),
    click.option(
        "--study-area",
        metavar="LAYER",
        help="Leave out the ground where this layer is 0 or no-data.",
    ),
    file_options,
    _showing_progress,
)
"""Adds all of `ReadingKeywords` but `certainty`, for a command's `**reading` to collect."""
