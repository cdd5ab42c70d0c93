"""`oddsmith infer`."""

from typing import Any

import click

from oddsmith.cli.command import Command
from oddsmith.cli.options import (
    adjustment_options,
    answers_argument,
    json_option,
    kb_argument,
    planning_options,
)
from oddsmith.cli.output import show, show_json
from oddsmith.consultation.result import infer
from oddsmith.formats.loading import load
from oddsmith.reports.case.how import how
from oddsmith.reports.case.infer import explanation
from oddsmith.reports.case.values import read_value


@click.command("infer", Command, common="--prior --json")
@kb_argument
@answers_argument
@planning_options
@adjustment_options
@click.option(
    "--value",
    "values",
    metavar="VALUE",
    multiple=True,
    help="Also show what speaks for and against this value of an exclusive hypothesis. Repeatable.",
)
@json_option
def command(
    kb_name: str,
    answers: list[tuple[str, str]],
    values: tuple[str, ...],
    as_json: bool,
    **keywords: Any,
) -> None:
    """Work out one case, and explain it.

    An answer is yes, no, unknown, a value, a number, a probability (70%) or a certainty from -5 to
    +5 ("certainty 3").

    \b
    Example:
      oddsmith infer chest_pain st_depression=yes typical_pain=70%
      oddsmith infer car_wont_start cranks=no lights_dim=yes --value starter
    """
    kb = load(kb_name)
    chosen = [read_value(kb, typed) for typed in values]
    result = infer(kb, answers, **keywords)
    if as_json:
        show_json(result.to_dict())
    else:
        show(explanation(result, [s for name, value in chosen for s in how(result, name, value)]))
