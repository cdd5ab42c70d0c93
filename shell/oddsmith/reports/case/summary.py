"""The closing summary of a consultation, and saving it."""

from collections.abc import Iterator
from dataclasses import replace
from os.path import expanduser
from pathlib import Path

from oddsmith.consultation.interactive import InteractiveConsultation
from oddsmith.consultation.result import Result
from oddsmith.consultation.saving import has_content
from oddsmith.consultation.what_if import Alternative, still_needed, turning_points
from oddsmith.errors import OddsmithError
from oddsmith.files import write_text
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.reports.case.beliefs import goals_by_decision
from oddsmith.reports.case.how import belief_line, conclusion_lines, decision_lines
from oddsmith.reports.case.reasoning import for_and_against, weighed
from oddsmith.reports.case.stopping import pause_lines, stop_lines
from oddsmith.reports.case.totals import begun_totals, total_section
from oddsmith.reports.case.values import close_rivals
from oddsmith.reports.case.why import alternative_text, effects_text
from oddsmith.reports.case.wording import (
    answer_text,
    as_label,
    calls_for_action,
    given_answer,
    ranked_goals,
    title_of,
)
from oddsmith.reports.common.outline import Line, Section, markdown
from oddsmith.reports.common.styles import LEVELS, MUTED
from oddsmith.text import counted, listed, one_line

_MOST_REASONS = 3
_GOALS_IN_FULL = 5
_MOST_IN_A_LIST = 20
_MOST_UNASKED = 6
_GOALS_AT_A_STOP = 3


def summary(
    interview: InteractiveConsultation, result: Result, whole: bool = False
) -> list[Section]:
    """Unless it is to be `whole`, long lists are cut to suit a terminal."""
    kb, goals = result.kb, ranked_goals(result)
    in_full = [
        name
        for place, name in enumerate(goals)
        if whole
        or place < _GOALS_IN_FULL
        or (result[name].advice and calls_for_action(result, name))
    ]
    # With repairs the aim is a fix, so what could change a decision is beside the point.
    needed = [] if kb.repairs else still_needed(result)
    accounted_for = {*result.answers, *needed, *kb.totals}
    spared = [name for name in kb.questions if name not in accounted_for]
    opening = stop_lines(result, interview.stop(result))
    if str(interview.settings):
        opening.append(Line(f"With {interview.settings}"))
    if interview.not_accepted:
        unused = listed(f"{name}={text}" for name, text in interview.not_accepted.items())
        opening.append(Line(f"Saved, but not used: {unused}", style=LEVELS["warning"]))
    answers = [
        Line(kb.questions[name].ask, name, answer=given_answer(result, name))
        for name in result.answers
    ]
    sections = [
        Section(kb.title or "Consultation", opening),
        *(section for name in in_full for section in _goal(result, name)),
        Section("Other goals", _briefly(result, [g for g in goals if g not in in_full])),
        *(total_section(result, name, whole) for name in begun_totals(result)),
        Section(
            "Single changes that would alter a decision",
            [] if kb.repairs else _changes(result, whole),
        ),
        Section("Answers", answers),
        _unasked(kb, "Not asked, and could matter", needed, whole),
        _unasked(kb, "Not asked" if kb.repairs else "Not needed", spared, whole),
        Section("About the knowledge base", about(kb) if whole else []),
    ]
    return [section for section in sections if section.lines]


def _unasked(kb: KnowledgeBase, title: str, names: list[str], whole: bool) -> Section:
    shown = names if whole or len(names) <= _MOST_UNASKED + 1 else names[:_MOST_UNASKED]
    lines = [Line(kb.questions[name].ask, name, MUTED) for name in shown]
    if rest := len(names) - len(shown):
        lines.append(Line(f"and {rest:,} more in the saved summary", style=MUTED))
    return Section(f"{title}: {counted(len(names), 'question')}", lines)


def about(kb: KnowledgeBase) -> list[Line]:
    return [Line(text) for text in (kb.description, kb.source and f"Source: {kb.source}") if text]


def ending(
    interview: InteractiveConsultation, result: Result, pausing: bool = False
) -> list[Section]:
    """Why the questions have stopped, with the leading decisions and their advice."""
    if pausing:
        lines = pause_lines(result, interview.questions_in_a_mistake)
    else:
        lines = stop_lines(result, interview.stop(result))
    leading = ranked_goals(result)[:_GOALS_AT_A_STOP]
    decisions = (
        Section(title_of(result.kb.goals[n]), [*decision_lines(result, n), belief_line(result, n)])
        for n in leading
    )
    rest = len(ranked_goals(result)) - len(leading)
    more = [Section("", [Line(f"The summary has {counted(rest, 'more goal')}.", style=MUTED)])]
    return [Section("", lines), *decisions, *more * bool(rest)]


def save_as(interview: InteractiveConsultation, typed: str) -> str:
    """Save the summary or the answers, as the name's ending says, and tell which was done."""
    path = Path(expanduser(typed.strip()))  # noqa: PTH111 - Path's own raises on `~nobody_here`
    if path.suffix.lower() in (".yaml", ".yml"):
        interview.keep_saving(path)
        return one_line(f"Saved the answers to {path}, as every change now will be.")
    if path.suffix.lower() not in (".md", ".markdown"):
        raise OddsmithError(
            "the name must end in .md for the summary, or in .yaml for answers to resume from"
        )
    if has_content(path) and path.resolve() not in interview.summary_files:
        raise OddsmithError(f"{path} exists, so it was left alone", "choose another name")
    write_text(path, markdown(summary(interview, interview.result(), whole=True)))
    interview.summary_files.add(path.resolve())
    return one_line(f"Saved the summary to {path}.")


def _goal(result: Result, name: str) -> Iterator[Section]:
    reasons = for_and_against(result, weighed(result, name), _MOST_REASONS)
    yield Section(title_of(result.kb.goals[name]), [*conclusion_lines(result, name), *reasons])
    yield from close_rivals(result, name)


def _briefly(result: Result, goals: list[str]) -> list[Line]:
    by_decision = goals_by_decision(result, goals, settled=True)
    return [Line(", ".join(names), label) for label, names in by_decision.items()]


def _joined(outcomes: list[Alternative]) -> list[Alternative]:
    """Neighbouring bands of a number, as one."""
    joined = outcomes[:1]
    for outcome in outcomes[1:]:
        (start, end), (next_start, next_end) = joined[-1].between, outcome.between
        if end is not None and end == next_start:
            joined[-1] = replace(outcome, between=(start, next_end))
        else:
            joined.append(outcome)
    return joined


def _changes(result: Result, whole: bool) -> list[Line]:
    kb, lines = result.kb, []
    alike: dict[tuple[object, ...], list[Alternative]] = {}
    for outcome in turning_points(result):
        decisions = frozenset((effect.goal, effect.decision) for effect in outcome.effects)
        alike.setdefault((outcome.question, decisions), []).append(outcome)
    for first, *others in alike.values():
        question = kb.questions[first.question]
        given = answer_text(question, result.answers[question.name])
        tried = [alternative_text(question, outcome) for outcome in _joined([first, *others])]
        change = f"{listed(tried, 'or', len(tried) if whole else 6)} instead of {given}"
        effects = effects_text(kb, first.effects, len(kb.goals) if whole else 3, figures=not others)
        lines.append(Line(f"{as_label(question.ask)} {change} → {effects}"))
    if not whole and (rest := lines[_MOST_IN_A_LIST:]):
        return [*lines[:_MOST_IN_A_LIST], Line(f"and {len(rest):,} more in the saved summary")]
    if result.answers and not lines:
        return [Line("None: changing any one answer leaves every decision as it is.")]
    return lines
