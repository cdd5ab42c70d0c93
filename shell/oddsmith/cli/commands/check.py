"""`oddsmith check`."""

import sys
from typing import Any

import click

from oddsmith.cli.case_options import READING_FLAGS, case_options, certainty_option
from oddsmith.cli.command import Command
from oddsmith.cli.options import (
    adjustment_options,
    all_option,
    effort_option,
    json_option,
    kb_argument,
)
from oddsmith.cli.output import console, show, show_json, show_notice
from oddsmith.files import refuse_overwriting, write_text
from oddsmith.formats.loading import locate


@click.command(
    "check",
    Command,
    common="--evidence --report --cases",
    needs={READING_FLAGS: "--cases"},
)
@kb_argument
@click.option("--evidence", metavar="NAME", help="Explain one question, in plain sentences.")
@click.option("--cases", metavar="FILE", help="Add how often each answer decided these cases.")
@click.option("--report", metavar="FILE.html", help="Write a page with the network and charts.")
@click.option("--strict", is_flag=True, help="Fail on warnings as well as errors.")
@all_option
@effort_option
@json_option
@adjustment_options
@case_options
@certainty_option
def command(
    kb_name: str, report: str | None, strict: bool, show_all: bool, as_json: bool, **keywords: Any
) -> None:
    """Find faults, and evidence that cannot change the decision.

    Each question is decisive (it can change the decision alone), supporting (it can together with
    others), useless (it never can), irrelevant (it cannot even move the belief) or undecided.

    \b
    Example:
      oddsmith check useless_evidence
      oddsmith check chest_pain --evidence diabetes --prior acs=3%
    """
    from oddsmith.checking.check import check
    from oddsmith.reports.check.terminal import problems_view, verdicts_view

    cases = keywords["cases"]
    found = check(kb_name, **keywords)
    if report and found.kb:
        from oddsmith.reports.check.page import check_page

        refuse_overwriting(report, [locate(kb_name), cases])
        write_text(report, check_page(found, found.kb, kb_name))
    elif report:
        show_notice(f"{report} is not written, as the knowledge base does not load")
    if as_json:
        show_json(found.to_dict())
    else:
        if found.kb:
            show(verdicts_view(found, found.kb, show_all))
        # Unwrapped, so that carets stay under their line and an editor can read each message.
        console().print(problems_view(found, show_all), soft_wrap=True)
    if not found.passes(strict):
        sys.exit(1)
