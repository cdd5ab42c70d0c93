"""`oddsmith examples`."""

import click
from rich.table import Table

from oddsmith.cli.options import json_option
from oddsmith.cli.output import show, show_json
from oddsmith.errors import OddsmithError
from oddsmith.formats.loading import bundled, load
from oddsmith.text import quoted, suggestion


@click.command("examples")
@click.argument("name", required=False)
@json_option
def command(name: str | None, as_json: bool) -> None:
    """List the bundled knowledge bases, or print one.

    \b
    Example:
      oddsmith examples
      oddsmith examples chest_pain > my_clinic.yaml
    """
    paths = bundled()
    if name and as_json:
        raise click.UsageError("--json lists them all, so it takes no NAME")
    if name:
        if name not in paths:
            message = f"there is no bundled knowledge base {quoted(name)}"
            raise OddsmithError(message, suggestion(name, paths, "bundled ones"))
        click.echo(paths[name].read_bytes(), nl=False)
        return
    bases = {stem: load(path) for stem, path in paths.items()}
    rows = [
        {"name": stem, "questions": len(kb.questions) - len(kb.totals), "title": kb.title}
        for stem, kb in bases.items()
    ]
    if as_json:
        show_json({"examples": rows})
        return
    table = Table("Name", "Questions", "Title", box=None, pad_edge=False)
    table.columns[1].justify = "right"
    for row in rows:
        table.add_row(*map(str, row.values()))
    show(table)
