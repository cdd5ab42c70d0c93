"""`oddsmith new`."""

import shlex
from pathlib import Path
from typing import Unpack

import click

from oddsmith.cases.options import ReadingKeywords, ReadingOptions
from oddsmith.cli.case_options import file_options
from oddsmith.cli.command import Command
from oddsmith.cli.output import show_diagnostics, show_notice
from oddsmith.errors import OddsmithError
from oddsmith.files import read_text, write_text
from oddsmith.formats.yaml.writer import dumps
from oddsmith.text import counted, one_line


@click.command(
    "new",
    Command,
    common="--from --prior --sheet",
    needs={"--prior --sheet --decimal --encoding": "--from"},
)
@click.argument("file")
@click.option(
    "--from",
    "table",
    metavar="TABLE",
    help="Take the weights from a spreadsheet: a finding in each row, or findings by causes.",
)
@click.option("--prior", metavar="H=P", help="The hypothesis that the table's weights are for.")
@file_options
def command(
    file: str, table: str | None, prior: str | None, **reading: Unpack[ReadingKeywords]
) -> None:
    """Write a knowledge base from a spreadsheet, or a starter to edit.

    \b
    Example:
      oddsmith new plant.yaml
      oddsmith new acs.yaml --from ratios.xlsx --prior acs=10%
    """
    if Path(file).exists():
        raise OddsmithError(f"{file} already exists", "choose another name, or remove it first")
    typed = one_line(shlex.quote(file))
    if table is None:
        starter = read_text(Path(__file__).with_name("starter.yaml"))
        write_text(file, starter.replace("FILE", typed))
        show_notice(f"wrote {file}; edit it, then run: oddsmith check {typed}")
        return
    from oddsmith.cases.sources import open_cases
    from oddsmith.importing.headings import USUAL_HEADINGS
    from oddsmith.importing.knowledge_base import knowledge_base_from

    with open_cases(table, USUAL_HEADINGS, ReadingOptions.of(**reading)) as opened:
        kb, notes = knowledge_base_from(opened, prior)
    write_text(file, dumps(kb))
    show_diagnostics(notes)
    show_notice(
        f"wrote {counted(len(kb.rules), 'rule')} to {file}; now run: oddsmith check {typed}"
    )
