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
    help="Take the weights from a spreadsheet: findings, a points score, bands or causes.",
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
    from oddsmith.importing.knowledge_base import knowledge_base_from

    kb, notes = knowledge_base_from(table, ReadingOptions.of(**reading), prior)
    write_text(file, dumps(kb))
    show_diagnostics(notes)
    show_notice(
        f"wrote {counted(len(kb.rules), 'rule')} to {file}; now run: oddsmith check {typed}"
    )
