"""One case as the terminal shows it: each goal's belief and decision, and how it got there."""

from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from oddsmith.consultation.result import Result
from oddsmith.inference.reasons import of_value
from oddsmith.model.hypotheses import Hypothesis
from oddsmith.reports.case.beliefs import (
    belief_text,
    belief_with_interval,
    doubt,
    goals_by_decision,
    interval_text,
    settled_text,
)
from oddsmith.reports.case.reasoning import ReasonTree
from oddsmith.reports.case.stopping import question_notes, stop_lines
from oddsmith.reports.case.totals import begun_totals, total_section
from oddsmith.reports.case.values import close_rivals, leading_values
from oddsmith.reports.case.wording import (
    decision_title,
    ranked_goals,
    set_aside_text,
    subject_of,
    value_title,
)
from oddsmith.reports.common.drawing import Hanging, as_written, share_bar
from oddsmith.reports.common.outline import Section, drawn, rows
from oddsmith.reports.common.styles import DECISION, HEADING, LEVELS, MUTED
from oddsmith.text import counted, listed, one_line, percent

_MOST_GOALS = 5
_LABEL_CELLS = 12


def explanation(result: Result, more: Sequence[Section] = ()) -> RenderableType:
    """`more` follows the goals."""
    goals = ranked_goals(result)
    shown = goals if len(goals) <= _MOST_GOALS + 1 else goals[:_MOST_GOALS]
    parts: list[RenderableType] = []
    if result.kb.title:
        parts += [Text(one_line(result.kb.title), MUTED), ""]
    tree = ReasonTree(result, whole=False)
    for name in shown:
        parts += [*_goal(result, result.kb.hypotheses[name], tree), ""]
        if rivals := [] if more else list(close_rivals(result, name)):
            parts += [drawn(rivals), Text("--value VALUE explains any other.", MUTED), ""]
    if rest := goals[len(shown) :]:
        parts += [_other_goals(result, rest), ""]
    for name in begun_totals(result):
        parts += [drawn([total_section(result, name, whole=False)]), ""]
    if more:
        parts += [drawn(more), ""]
    parts += [Text(set_aside_text(result, name)) for name in result.set_aside]
    return Group(*parts, _next_step(result))


def _next_step(result: Result) -> RenderableType:
    if not result.next:
        return drawn([Section("", stop_lines(result, result.stopped, counting=False))])
    ask = one_line(result.kb.questions[result.next].ask)
    lead = "Try next: " if result.next in result.kb.repairs else "Ask next: "
    step = Text.assemble((lead, HEADING), ask, (f" ({result.next})", MUTED))
    return Group(step, *rows(question_notes(result, result.next), indent=2))


def heading(hypothesis: Hypothesis) -> Text:
    if not hypothesis.title:
        return Text(hypothesis.name, HEADING)
    return Text.assemble((one_line(hypothesis.title), HEADING), (f" ({hypothesis.name})", MUTED))


def policy(hypothesis: Hypothesis) -> str:
    """How a belief becomes a decision, in a few words."""
    if hypothesis.exclusive:
        return "the greatest probability times loss" if hypothesis.losses else "the likeliest"
    if not hypothesis.decide:
        return f"yes above {percent(hypothesis.thresholds[0])}"
    labels = [one_line(label) for label in hypothesis.decide.labels]
    bands = (
        f"{label} {'up to' if band.inclusive else 'below'} {percent(band.edge)}"
        for label, band in zip(labels, hypothesis.decide.bands, strict=False)
    )
    return f"{', '.join(bands)}, else {labels[-1]}"


def _goal(result: Result, goal: Hypothesis, tree: ReasonTree) -> Iterator[RenderableType]:
    name, subject = goal.name, subject_of(result, goal.name)
    yield heading(goal)
    if goal.exclusive:
        yield _values(result, goal)
    else:
        prior = f", from a prior of {percent(goal.priors[0])}"
        yield _fact("Belief", (belief_with_interval(result, name), HEADING), prior)
    yield _fact("Decision", (decision_title(result, name), DECISION), (f" ({policy(goal)})", MUTED))
    if caution := doubt(result, name):
        yield _fact("Caution", (caution, LEVELS["warning"]))
    if advice := result[name].advice:
        yield _fact("Advice", as_written(advice))
    if name != result.kb.fault:
        yield _fact("Settled", settled_text(result, name, subject if goal.exclusive else "it"))
    if lines := tree.lines(name):
        about = f"How the odds of {subject} moved" if goal.exclusive else "How the odds moved"
        yield ""
        yield Hanging(Text(f"{'against│for':>21}     ", MUTED), Text(about, MUTED))
        yield from rows(lines, indent=2)


def _fact(label: str, *words: str | tuple[str, str]) -> Hanging:
    return Hanging(Text(f"  {label}".ljust(_LABEL_CELLS), MUTED), Text.assemble(*words))


def _values(result: Result, goal: Hypothesis) -> RenderableType:
    leading, rest = leading_values(result, goal.name)
    table = Table.grid(padding=(0, 1))
    table.add_column(style=MUTED, no_wrap=True, width=_LABEL_CELLS - 3)
    table.add_column(overflow="fold")
    table.add_column(justify="right", no_wrap=True)
    table.add_column(no_wrap=True)
    table.add_column(style=MUTED)
    priors = dict(zip(goal.values, goal.priors, strict=True))
    groups = [(value_title(goal, value), [value]) for value in leading]
    for label, values in groups + [(f"{len(rest):,} others", rest)] * bool(rest):
        share = sum(of_value(result[goal.name].probability, value) for value in values)
        shown = percent(share) if values is rest else belief_text(result, goal.name, values[0])
        notes = [f"prior {percent(sum(priors[value] for value in values))}"]
        if interval := values is not rest and interval_text(result, goal.name, values[0]):
            notes.insert(0, f"95% interval {interval}")
        cells = map(Text, (label, shown, share_bar(share), ", ".join(notes)))
        table.add_row("" if table.rows else "Belief", *cells)
    return Padding(table, (0, 0, 0, 2), expand=False)


def _other_goals(result: Result, names: list[str]) -> Text:
    by_decision = goals_by_decision(result, names, settled=False)
    lines = [f"  {decision}: {listed(goals, most=6)}" for decision, goals in by_decision.items()]
    title = (counted(len(names), "more goal"), HEADING)
    return Text.assemble(title, (" (--goal NAME explains one)\n", MUTED), "\n".join(lines))
