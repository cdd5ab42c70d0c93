"""How every command prints: results to standard output, all else to standard error."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click
from rich.console import Console, RenderableType

from oddsmith.diagnostics import Diagnostic
from oddsmith.errors import OddsmithError
from oddsmith.reports.common.messages import error_text, notice_text
from oddsmith.strict_json import strict_json

if TYPE_CHECKING:
    from oddsmith.cases.writers.output_rows import Progress


def console(stderr: bool = False) -> Console:
    """A console that takes no string for markup or emoji codes, since much of it is users' text."""
    stream = sys.stderr if stderr else sys.stdout
    width = None if stream.isatty() else 100
    return Console(file=stream, width=width, markup=False, emoji=False, highlight=False)


def show(result: RenderableType) -> None:
    terminal = console()
    with terminal.capture() as captured:
        terminal.print(result, crop=False)
    # Tables pad their lines, which then wrap when pasted or when the window narrows.
    lines = (line.rstrip(" ") for line in captured.get().split("\n"))
    click.echo("\n".join(lines), nl=False, color=True)


def show_error(error: OddsmithError) -> None:
    console(stderr=True).print(error_text(error), soft_wrap=True)


def show_notice(message: str, level: str = "note") -> None:
    console(stderr=True).print(notice_text(level, message), soft_wrap=True)


def show_diagnostics(diagnostics: Iterable[Diagnostic]) -> None:
    for diagnostic in diagnostics:
        show_notice(diagnostic.text, diagnostic.level)


def show_json(document: object) -> None:
    click.echo(strict_json(document, indent=2))


@contextmanager
def progress_bar(doing: str, hidden: bool = False) -> Iterator["Progress"]:
    """On standard error if that is a terminal, and gone afterwards."""
    if hidden or not sys.stderr.isatty():
        yield lambda _doing, _share: None
        return
    from rich.progress import Progress as Bar

    with Bar(console=console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(doing, total=None)

        def progress(doing: str, share: float | None) -> None:
            bar.update(task, description=doing, completed=share, total=share and 1)

        yield progress
