"""`oddsmith learn`."""

from typing import Any

import click

from oddsmith.cases.options import is_map
from oddsmith.cli import column_options as flags
from oddsmith.cli.case_options import cases_argument, certainty_option, repeatable
from oddsmith.cli.command import Command
from oddsmith.cli.output import (
    console,
    progress_bar,
    show,
    show_diagnostics,
    show_json,
    show_notice,
)
from oddsmith.files import refuse_overwriting
from oddsmith.formats.loading import locate
from oddsmith.learning.options import FORMS, METHODS, clashing_flags, flag
from oddsmith.text import printable

# The knowledge base does not record these, and its beliefs are wrong without them.
_WORD_FLAGS = ("yes", "no", "missing", "special", "list")


@click.command(
    "learn",
    Command,
    common="--target --output --method --rules --folds --base",
    needs={"--json": "--folds"},
)
@cases_argument
@flags.target_options
@flags.output_option
@click.option(
    "--method",
    type=click.Choice(METHODS),
    metavar="METHOD",
    help="counts (the default) weighs each column alone; joint fits them together, so that "
    "overlapping evidence is not counted twice; points makes a score to add up by hand; "
    "stagger finds Boolean features; tree is ID3. "
    "With --base, a file that was fitted jointly stays so.",
)
@click.option(
    "--rules",
    metavar="N",
    type=click.IntRange(min=1),
    help="Keep it to N rules, or to N items of a points score, which has 8 by default.",
)
@repeatable("--increasing", "COLUMN", "Never let this number's weights fall as it rises.")
@repeatable("--decreasing", "COLUMN", "Never let this number's weights rise as it rises.")
@click.option(
    "--form",
    type=click.Choice(FORMS),
    default="ls",
    help="Write ls and ln (the default), or c1 and c2.",
)
@click.option("--intervals", is_flag=True, help="Write each number with its 95% interval.")
@flags.smoothing_option
@click.option("--base", metavar="KB", help="Keep this knowledge base and update its numbers.")
@click.option(
    "--trust",
    metavar="N",
    type=click.FloatRange(min=0),
    help="Count the old weights as N cases (default: the hypothesis's own `cases`).",
)
@click.option(
    "--folds",
    metavar="K",
    type=click.IntRange(min=2),
    help="Also measure it on cases that it has not seen, in K folds.",
)
@flags.seed_option
@flags.column_options
@certainty_option
@click.option(
    "--json",
    "as_json",
    is_flag=True,
    help="Print the scores of --folds as JSON, and no knowledge base.",
)
def command(output: str | None, folds: int | None, as_json: bool, **keywords: Any) -> None:
    """Learn a knowledge base from labelled cases, or update one.

    \b
    Example:
      oddsmith learn patients.csv --target disease -o heart.yaml
      oddsmith learn patients.csv --target disease --method joint --folds 10 -o heart.yaml
      oddsmith learn patients.csv --target disease --rules 8 --increasing age --folds 5
      oddsmith learn new.csv --target disease --base heart.yaml -o updated.yaml
    """
    if clash := clashing_flags(keywords):
        raise click.UsageError(clash)
    from oddsmith.batch.summary import states_decision
    from oddsmith.learning.cross_validation import validate
    from oddsmith.learning.learn import LearningTask
    from oddsmith.reports.common.scores import scores_view
    from oddsmith.reports.learning.sizes import sizes_document, sizes_view

    points = keywords["target"] if is_map(keywords["cases"]) else None
    base = keywords["base"] and locate(keywords["base"])
    refuse_overwriting(output, [keywords["cases"], points, base])
    task = LearningTask.of(**keywords)
    with progress_bar("Reading the cases") as progress:
        learned = task.learned(progress)
    show_diagnostics(learned.notices)
    with progress_bar("Cross-validating", hidden=not folds) as progress:
        validation = validate(task, folds, True, progress) if folds else None
    # The report is the result, unless the knowledge base or JSON has standard output.
    aside = as_json or not output
    for line in learned.lines:
        click.echo(printable(line), err=aside)
    if output or not as_json:
        flags.deliver(learned.kb, output)
    words = [flag(name, word) for name in _WORD_FLAGS for word in keywords[name]]
    if output and words:
        show_notice(f"give evaluate and export the same flags: {' '.join(words)}")
    if validation is None:
        return
    goal, scores = validation.goal, validation.scores
    if as_json:
        sizes = sizes_document(validation.by_size)
        show_json({"cases": scores.cases, "goals": {goal: scores.to_dict()}, "by_rules": sizes})
    else:
        report = console(stderr=True).print if aside else show
        of_decisions = not points or states_decision(learned.kb.hypotheses[goal])
        report(scores_view(f"{goal}, by {folds}-fold cross-validation", scores, of_decisions))
        if validation.by_size:
            report(sizes_view(validation.by_size))
    show_diagnostics(validation.notices)
    if points:
        show_notice(
            "events cluster, and folds ignore where they lie, so these scores flatter\n"
            "help: for a fair test, learn in one --study-area and evaluate in another"
        )
    for warning in scores.warnings:
        show_notice(warning, "warning")
