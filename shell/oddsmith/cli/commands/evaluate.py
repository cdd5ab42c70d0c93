"""`oddsmith evaluate`."""

import sys
from contextlib import ExitStack
from typing import TYPE_CHECKING, Unpack

import click

from oddsmith.cases.options import ReadingKeywords, ReadingOptions, is_map
from oddsmith.cli.case_options import (
    case_options,
    cases_argument,
    certainty_option,
    scoring_options,
)
from oddsmith.cli.command import Command
from oddsmith.cli.options import adjustment_options, json_option, kb_argument, planning_options
from oddsmith.cli.output import (
    console,
    progress_bar,
    show,
    show_diagnostics,
    show_json,
    show_notice,
)
from oddsmith.errors import OddsmithError
from oddsmith.files import refuse_overwriting, replacing
from oddsmith.formats.loading import load, locate
from oddsmith.model.overrides import Goals, Priors, Thresholds, adjusted
from oddsmith.planning.policy import Order

if TYPE_CHECKING:
    from oddsmith.batch.summary import Summary
    from oddsmith.batch.table_run import Run


@click.command(
    "evaluate",
    Command,
    common="--output --truth --report --explain",
    needs={
        "--positive --weight-column": "--truth",
        "--order --mistake --budget --stop-at --prove": "--interview --explain",
    },
)
@kb_argument
@cases_argument
@click.option(
    "-o",
    "--output",
    metavar="FILE",
    help="Write .csv, .tsv, .xlsx, .parquet, .jsonl or, for a map, .tif.",
)
@click.option("--explain", is_flag=True, help="Add what is settled, why, and the next question.")
@click.option(
    "--top",
    metavar="N",
    type=click.IntRange(min=1),
    help="Of many goals or values, give each row's leading N.",
)
@click.option("--intervals", is_flag=True, help="Add the 95% interval of each belief.")
@click.option("--interview", is_flag=True, help="Replay each row as a consultation.")
@planning_options
@scoring_options
@click.option("--report", metavar="FILE.html", help="Write a page with the figures and plots.")
@json_option
@click.option(
    "--verbatim",
    is_flag=True,
    help="In a CSV file, put no apostrophe before text that looks like a formula.",
)
@adjustment_options
@case_options
@certainty_option
def command(
    kb_name: str,
    cases: str,
    output: str | None,
    explain: bool,
    top: int | None,
    intervals: bool,
    interview: bool,
    order: Order,
    mistake: str | None,
    budget: str | None,
    stop_at: str | None,
    prove: bool,
    truth: tuple[str, ...],
    positive: tuple[str, ...],
    weight_column: str | None,
    report: str | None,
    as_json: bool,
    verbatim: bool,
    prior: Priors,
    threshold: Thresholds,
    goal: Goals,
    **reading: Unpack[ReadingKeywords],
) -> None:
    """Work out a table of cases or a map, and score the results.

    CASES is a CSV, TSV, Excel, Parquet or JSON Lines file, or - for standard input, with a column
    for each question. The result is its rows, with each goal's probability and decision. A
    folder of GeoTIFF layers is a map, whose cells are the cases.

    \b
    Example:
      oddsmith evaluate chest_pain patients.xlsx -o results.xlsx
      oddsmith evaluate chest_pain patients.csv --truth outcome --report audit.html
      oddsmith evaluate copper.yaml layers -o belief.tif --truth deposits.shp --report map.html
    """
    from oddsmith.batch.api import open_run
    from oddsmith.batch.settings import BatchSettings

    if output == "-" and as_json:
        raise click.UsageError("--json and -o - would both print to standard output.")
    kb = adjusted(load(kb_name), prior, threshold, goal)
    # A map's run looks at its own output, which may replace an earlier map among the layers.
    refuse_overwriting(output, [locate(kb_name), None if is_map(cases) else cases])
    refuse_overwriting(report, [locate(kb_name), cases, output])
    piped = output == "-" or not (output or as_json or sys.stdout.isatty() or is_map(cases))
    settings = BatchSettings(
        explain, interview, order, stop_at, top, mistake, budget, prove, intervals
    )
    with ExitStack() as stack:
        # Opened first, so that a report that cannot be written stops the run before it starts.
        page = stack.enter_context(replacing(report)) if report else None
        # A bar would be drawn over rows that go to the same terminal.
        bar = progress_bar("Evaluating", hidden=piped and sys.stdout.isatty())
        progress = reading["progress"] = stack.enter_context(bar)
        options = ReadingOptions.of(**reading)
        run = stack.enter_context(
            open_run(kb, cases, options, settings, truth, positive, weight_column)
        )
        refuse_overwriting(report, run.files)
        show_diagnostics(run.evaluator.notices)
        first = None
        if piped:
            _print_rows(run, verbatim)
        elif output:
            run.write(output, verbatim)
        else:
            first = run.finish()
        progress("Summing up", None)
        summary = run.summary()
        if page:
            from oddsmith.reports.batch.page import batch_page

            page.write_text(batch_page(run, summary, kb_name), encoding="utf-8")
    if first and not as_json:
        from oddsmith.reports.batch.terminal import preview

        show(preview(run, first))
    _show_summary(run, summary, as_json, on_stdout=not piped and bool(truth or not output))
    if summary.map and not (output or report or as_json):
        show_notice("-o FILE.tif writes the map, and --report FILE.html draws it")
    if run.faults:
        sys.exit(1)


def _print_rows(run: "Run", verbatim: bool) -> None:
    from oddsmith.cases.writers.tables import write_delimited

    try:
        write_delimited(sys.stdout.buffer, run.outputs(), verbatim=verbatim)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise OddsmithError(f"cannot write the results: {error.strerror or error}") from None


def _show_summary(run: "Run", summary: "Summary", as_json: bool, on_stdout: bool) -> None:
    from oddsmith.reports.batch.terminal import summary_view

    if as_json:
        show_json(summary.to_dict())
    elif on_stdout:
        show(summary_view(summary, run.kb))
    elif summary.goals or summary.interview or summary.errors or sys.stderr.isatty():
        console(stderr=True).print(summary_view(summary, run.kb))
    show_diagnostics(run.notices)
    for scores in summary.goals.values():
        for warning in scores.warnings:
            show_notice(warning, "warning")
    show_diagnostics(run.faults.summary())
