"""`oddsmith consult`."""

import os
import sys
from typing import TYPE_CHECKING, Any

import click
from rich.console import Group

from oddsmith.cli.command import Command
from oddsmith.cli.options import adjustment_options, answers_argument, kb_argument, planning_options
from oddsmith.cli.output import console, show, show_notice
from oddsmith.cli.plain_interview import PlainInterview
from oddsmith.consultation.interactive import InteractiveConsultation
from oddsmith.files import refuse_overwriting
from oddsmith.formats.loading import load, locate
from oddsmith.reports.case.summary import ending, summary
from oddsmith.reports.case.wording import ranked_goals
from oddsmith.reports.common.outline import Section, drawn, spoken

if TYPE_CHECKING:
    from oddsmith.case_log import CaseLog


@click.command("consult", Command, common="--save --resume --log --plain")
@kb_argument
@answers_argument
@click.option(
    "--plain",
    is_flag=True,
    help="Ask in lines of text, for screen readers and pipes. The default without a terminal.",
)
@click.option("--save", metavar="FILE", help="Write the answers here after every change.")
@click.option("--resume", metavar="FILE", help="Go on from a saved consultation.")
@click.option(
    "--log",
    metavar="FILE",
    help="Append the finished consultation to this JSON Lines file of cases.",
)
@planning_options
@adjustment_options
def command(
    kb_name: str,
    answers: list[tuple[str, str]],
    plain: bool,
    save: str | None,
    log: str | None,
    **keywords: Any,
) -> None:
    """Be interviewed, with as few questions as the decisions need.

    Answers given here are not asked for. A summary stays in the terminal afterwards.

    \b
    Example:
      oddsmith consult no_internet
      oddsmith consult soybean --budget 8
      oddsmith consult chest_pain diabetes=yes --save case.yaml
      oddsmith consult chest_pain --resume case.yaml --save case.yaml
    """
    kb = load(kb_name)
    refuse_overwriting(save, [locate(kb_name)])
    refuse_overwriting(log, [locate(kb_name), save, keywords["resume"]])
    interview = InteractiveConsultation(kb, answers, **keywords)
    for warning in interview.warnings:
        show_notice(warning, "warning")
    case_log = None
    if log is not None:
        from oddsmith.case_log import CaseLog

        case_log = CaseLog(log, interview.kb)
    if save is not None:
        interview.keep_saving(save)
    in_lines = PlainInterview(interview, is_logged=bool(case_log))
    while _consult(interview, case_log, in_lines, plain):
        interview.next_case()
    if interview.save_error:
        raise interview.save_error


def _consult(
    interview: InteractiveConsultation,
    case_log: "CaseLog | None",
    in_lines: PlainInterview,
    plain: bool,
) -> bool:
    """Take one case. True if the user asks for the next."""
    if plain or not _has_terminal():
        finished, wants_next = in_lines.run(), in_lines.wants_next
        click.echo(spoken(summary(interview, interview.result())))
    else:
        finished, wants_next = _in_full_screen(interview, is_logged=bool(case_log))
    if interview.unsaved_since_resuming():
        show_notice(f"{interview.resumed} is as it was; --save {interview.resumed} keeps changes")
    interview.write()
    if interview.save_notice:
        show_notice(interview.save_notice, "warning")
    if case_log:
        _record(interview, case_log, in_lines, finished)
    return wants_next


def _record(
    interview: InteractiveConsultation, log: "CaseLog", in_lines: PlainInterview, finished: bool
) -> None:
    from oddsmith.case_log import outcome_questions

    if not (finished and interview.answers):
        why = "was not finished" if interview.answers else "has no answers"
        show_notice(f"the consultation {why}, so it is not recorded in {log.path}")
        return
    questions = {question.name: question for question in outcome_questions(interview.kb)}
    log.append(
        interview, in_lines.outcomes(questions[name] for name in ranked_goals(interview.result()))
    )
    show_notice(f"recorded in {log.path}")


def _in_full_screen(interview: InteractiveConsultation, is_logged: bool) -> tuple[bool, bool]:
    """Whether the user left from a pause or the summary, and whether for the next case."""
    from oddsmith.tui.app import ConsultApp

    app = ConsultApp(interview, is_logged)
    wants_next = bool(app.run())
    result = interview.result()
    closing = drawn(summary(interview, result))
    show(closing)
    terminal = console()
    if len(terminal.render_lines(closing)) >= terminal.height:
        # The decisions have scrolled out of sight, and they are what the user came for.
        first, *decisions = ending(interview, result)
        show(Group("", drawn([Section("In short", first.lines), *decisions])))
    if app.return_code:
        raise click.exceptions.Exit(app.return_code)
    return app.main_screen.has_class("stopped"), wants_next


def _has_terminal() -> bool:
    # Textual draws on standard error, and the summary goes to standard output.
    streams = (sys.stdin, sys.stdout, sys.stderr)
    return all(s and s.isatty() for s in streams) and os.environ.get("TERM") != "dumb"
