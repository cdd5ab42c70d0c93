"""What all commands do with their flags: list them by topic, and refuse one that would be idle."""

from collections.abc import Mapping
from typing import Any

import click
from click.core import ParameterSource

# The flags that several commands share. Help lists them last, under these headings.
_TOPICS = {
    "Which questions are asked": "--mistake --budget --stop-at --prove --order",
    "Changes to the knowledge base, for this run": "--prior --threshold --goal",
    "What the columns are": "--drop --choice --number",
    "What the cells mean": "--yes --no --missing --special --certainty --decimal",
    "How the table is laid out": "--sheet --list --long --no-header --encoding",
    "For a folder of map layers": "--unit-area --study-area",
}


class Command(click.Command):
    """`common` names the flags that help puts first. `needs` maps some flags to others, of which
    one must be given too. Each is a string of flags with spaces between."""

    def __init__(
        self, *args: Any, common: str = "", needs: Mapping[str, str] | None = None, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.common, self.needs = common, needs or {}

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        options = (p for p in self.get_params(ctx) if isinstance(p, click.Option))
        rows = {option.opts[-1]: row for option in options if (row := option.get_help_record(ctx))}
        common = [rows.pop(flag) for flag in self.common.split()]
        topics = {
            heading: [rows.pop(flag) for flag in flags.split() if flag in rows]
            for heading, flags in _TOPICS.items()
        }
        sections = {"Common options": common, "Other options": [*rows.values()], **topics}
        for heading, listed in sections.items():
            if listed:
                with formatter.section(heading):
                    formatter.write_dl(listed)

    def invoke(self, ctx: click.Context) -> Any:
        given = {
            p.opts[-1]
            for p in self.params
            if ctx.get_parameter_source(p.name or "") is ParameterSource.COMMANDLINE
        }
        for flags, others in self.needs.items():
            for flag in flags.split():
                if flag in given and given.isdisjoint(others.split()):
                    ctx.fail(f"{flag} needs {' or '.join(others.split())}.")
        return super().invoke(ctx)
