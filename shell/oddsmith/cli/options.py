"""The arguments and flags that several commands share."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import click

from oddsmith.model.overrides import Priors
from oddsmith.planning.policy import ORDERS
from oddsmith.text import quoted

Function = TypeVar("Function", bound=Callable[..., Any])


def together(*options: Callable[[Any], Any]) -> Callable[[Function], Function]:
    """One decorator that adds them all, in this order."""

    def add(command: Function) -> Function:
        for option in reversed(options):
            command = option(command)
        return command

    return add


def _pairs(texts: Sequence[str], form: str, last_sign: bool = False) -> list[tuple[str, str]]:
    pairs = []
    for text in texts:
        name, sign, value = text.rpartition("=") if last_sign else text.partition("=")
        if not (sign and name.strip()):
            raise click.BadParameter(f"{quoted(text)} is not {form}")
        pairs.append((name.strip(), value))
    return pairs


def _priors(_: click.Context, __: click.Parameter, texts: Sequence[str]) -> Priors:
    priors: dict[str, str | dict[str, str]] = {}
    for target, prior in _pairs(texts, "H=P, such as flu=5%", last_sign=True):
        name, dot, value = target.partition(".")
        earlier = priors.get(name)
        priors[name] = (
            {**(earlier if isinstance(earlier, dict) else {}), value: prior} if dot else prior
        )
    return priors


kb_argument = click.argument("kb_name", metavar="KB")
answers_argument = click.argument(
    "answers",
    metavar="[NAME=ANSWER]...",
    nargs=-1,
    callback=lambda _, __, texts: _pairs(texts, "NAME=ANSWER, such as fever=yes"),
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")
all_option = click.option("--all", "show_all", is_flag=True, help="Cut no long list short.")
effort_option = click.option(
    "--effort",
    metavar="N",
    type=click.FloatRange(min=0, min_open=True),
    default=1,
    help="Search N times as long before leaving anything undecided.",
)


planning_options = together(
    click.option(
        "--order",
        type=click.Choice(ORDERS),
        default="best",
        metavar="ORDER",
        help="best (the default) asks for the least expected cost, information for the most "
        "information, and file in the file's order.",
    ),
    click.option(
        "--mistake",
        metavar="COST",
        help="What a wrong decision costs, in the unit of a question's cost. Stop when more "
        "questions would cost more than they save.",
    ),
    click.option("--budget", metavar="COST", help="The most that all the questions may cost."),
    click.option(
        "--stop-at",
        metavar="P",
        help="Stop once the decisions have this estimated chance of standing, such as 95%.",
    ),
    click.option(
        "--prove", is_flag=True, help="Go on to a proof, whatever the other three or the file say."
    ),
)
adjustment_options = together(
    click.option(
        "--prior",
        metavar="H=P",
        multiple=True,
        callback=_priors,
        help="Use this prior for hypothesis H, as in flu=5%, or for one of its values, as in "
        "cause.fuel=30%. Repeatable.",
    ),
    click.option(
        "--threshold",
        metavar="H=P",
        multiple=True,
        callback=lambda _, __, texts: dict(_pairs(texts, "H=P, such as flu=30%")),
        help="Decide yes for H when its belief is above P. Repeatable.",
    ),
    click.option(
        "--goal", metavar="H", multiple=True, help="Attend to this goal only. Repeatable."
    ),
)
"""Adds `prior`, `threshold` and `goal`, as `adjusted` takes them."""
