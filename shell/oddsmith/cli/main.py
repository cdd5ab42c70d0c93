"""The `oddsmith` command."""

import atexit
import gc
import io
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import Any

import click

from oddsmith import __version__
from oddsmith.cli.output import show_error
from oddsmith.errors import OddsmithError
from oddsmith.text import nearest, quoted

# Each command is a module in `commands`, which is imported only when it is run or listed.
_JOBS = {
    "Start": ("examples", "new", "schema"),
    "Use a knowledge base": ("consult", "infer", "evaluate"),
    "Check it": ("check", "diff"),
    "Learn from cases": ("learn", "rank", "discover"),
    "Hand it to others": ("serve", "export"),
}
COMMANDS = tuple(name for names in _JOBS.values() for name in names)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _command(cmd_name) if cmd_name in COMMANDS else None

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, COMMANDS))
        for job, names in _JOBS.items():
            with formatter.section(job):
                formatter.write_dl(
                    [(name.ljust(width), _command(name).get_short_help_str(80)) for name in names]
                )
        click.Command.format_options(self, ctx, formatter)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in COMMANDS and (match := nearest(args[0], COMMANDS)):
            ctx.fail(f"No such command {quoted(args[0])}. Did you mean {quoted(match)}?")
        return super().resolve_command(ctx, args)

    def main(self, *args: Any, **settings: Any) -> Any:
        _prepare_interpreter()
        _prepare_streams()
        try:
            with _cleaning_up_on_signals():
                try:
                    # On Windows, click would make the star of --list "Sign *" into file names.
                    return super().main(*args, **settings, windows_expand_args=False)
                finally:
                    sys.stdout.flush()
        except BrokenPipeError:
            _discard_output()
        except OSError as error:
            _discard_output()
            where = f"{error.filename}: " if error.filename else ""
            show_error(OddsmithError(f"{where}{error.strerror or error}"))
        sys.exit(1)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except OddsmithError as error:
            # Rows that could not be written are this same error, and need not be reported twice.
            _discard_output()
            show_error(error)
        raise click.exceptions.Exit(1)


def _command(name: str) -> click.Command:
    command: click.Command = import_module(f"oddsmith.cli.commands.{name}").command
    return command


def _prepare_interpreter() -> None:
    # A command is brief, so collecting garbage often, or on the way out, only costs time. That
    # holds most of all while its modules are being imported, which click does before `main` runs.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    # A thread that is back from numpy or polars should not wait long for the interpreter.
    sys.setswitchinterval(0.0005)


def _prepare_streams() -> None:
    sys.stdout = sys.stdout or io.StringIO()  # It is None if the shell has closed it.
    # With PYTHONUNBUFFERED, Python ignores a write that a full disk cuts short. A buffer does not.
    if isinstance(getattr(sys.stdout, "buffer", None), io.FileIO):
        sys.stdout = open(sys.stdout.fileno(), "w", buffering=1, closefd=False)  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write a file or a pipe in a code page that lacks most letters.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def _discard_output() -> None:
    """Drops what standard output cannot take, so that Python does not fail on it again at exit."""
    try:
        sys.stdout.flush()
    except OSError:
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@contextmanager
def _cleaning_up_on_signals() -> Iterator[None]:
    """Makes SIGTERM and SIGHUP unwind as Ctrl-C does, so that scratch files are removed."""
    numbers = [s for s in signal.Signals if s.name in ("SIGTERM", "SIGHUP")]
    # One that is ignored, as under nohup, stays so.
    numbers = [number for number in numbers if signal.getsignal(number) == signal.SIG_DFL]
    if threading.current_thread() is not threading.main_thread():
        numbers = []
    for number in numbers:
        signal.signal(number, lambda received, _frame: sys.exit(128 + received))
    try:
        yield
    finally:
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="oddsmith", message="%(prog)s %(version)s")
def main() -> None:
    """Reason from rules written as likelihood ratios.

    A knowledge base, or KB, is a YAML file or the name of a bundled one. Each command has its own
    --help.

    \b
    Example:
      oddsmith consult car_wont_start
      oddsmith infer chest_pain st_depression=yes
    """
