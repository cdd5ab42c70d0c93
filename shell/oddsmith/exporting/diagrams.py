"""An unrolled interview as a page, and as a Mermaid flowchart."""

import re
from collections.abc import Sequence

from oddsmith.exporting.unrolling import End, Fork, TooLarge
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.model.numbers import written
from oddsmith.reports.case.beliefs import possible_belief
from oddsmith.reports.case.stopping import stop_text
from oddsmith.reports.case.summary import about
from oddsmith.reports.case.wording import as_label, in_a_sentence, title_of, value_title
from oddsmith.reports.common.outline import Line, Section
from oddsmith.reports.common.styles import DECISION, LEVELS
from oddsmith.text import listed, one_line
from oddsmith.web.rendering import render

# Mermaid 11 draws nothing beyond these, unless the site that runs it has raised them.
MOST_ARROWS = 500
MOST_CHARACTERS = 50_000


def html(kb: KnowledgeBase, steps: Sequence[Fork | End], origin: str) -> str:
    return render(
        "unrolled.html",
        title=kb.title or "Consultation",
        kb=kb,
        numbers={step: number for number, step in enumerate(steps, start=1)},
        ends={
            end: (_why_it_ends(kb, end), _verdicts(kb, end), _totals(kb, end))
            for end in steps
            if isinstance(end, End)
        },
        about=[*about(kb), Line(f"Made by oddsmith from {origin}.")],
    )


def mermaid(kb: KnowledgeBase, steps: Sequence[Fork | End], origin: str) -> str:
    names = {step: f"s{number}" for number, step in enumerate(steps, start=1)}
    boxes, arrows = [], []
    for step, name in names.items():
        if isinstance(step, End):
            lines = []
            for verdict in _verdicts(kb, step):
                lines.append(f"{verdict.title}: {verdict.lines[0].text}")
                lines += [line.text for line in verdict.lines if line.label == "Caution"]
            boxes.append(f"{name}([{_label(*lines, *_totals(kb, step), _why_it_ends(kb, step))}])")
            continue
        boxes.append(f"{name}[{_label(step.question.ask)}]")
        for target in dict.fromkeys(target for _, target in step.branches):
            answers = [words for words, other in step.branches if other == target]
            arrows.append(
                f"{name} -->|{_label(listed(answers, 'or', len(answers)))}| {names[target]}"
            )
    comment = _coded(one_line(f"{kb.title or 'Consultation'}. Made by oddsmith from {origin}."))
    text = "\n  ".join(["flowchart TD", f"%% {comment}", *boxes, *arrows]) + "\n"
    if len(arrows) > MOST_ARROWS or len(text) > MOST_CHARACTERS:
        message = (
            f"the flowchart would have {len(arrows):,} arrows in {len(text):,} characters, and "
            f"Mermaid 11 draws at most {MOST_ARROWS} in {MOST_CHARACTERS:,}; .html takes more"
        )
        longest = max(map(len, boxes)) + max(map(len, arrows), default=0)
        raise TooLarge(kb, message, min(MOST_ARROWS, MOST_CHARACTERS // longest + 1))
    return text


def _why_it_ends(kb: KnowledgeBase, end: End) -> str:
    if not end.stopped:
        return "These answers contradict each other. Go back, and check them."
    caveat = " That takes any “don’t know” as final." * (end.stopped == "settled")
    return stop_text(kb, end.stopped) + caveat


def _totals(kb: KnowledgeBase, end: End) -> list[str]:
    lines = []
    for name, band in end.bands:
        points = " to ".join(dict.fromkeys(written(pick(end.figures[name])) for pick in (min, max)))
        label = as_label(kb.totals[name].ask)
        lines.append(f"{label} {'taken as unknown' if band is None else points}")
    return lines


def _verdicts(kb: KnowledgeBase, end: End) -> list[Section]:
    sections = []
    # As in a live consultation, the goals that call for action come first.
    for name, decision in sorted(end.decisions, key=lambda d: d[1] == kb.goals[d[0]].decisions[0]):
        goal, beliefs = kb.goals[name], end.figures[name]
        label = "Likeliest cause" if name == kb.fault else "Decision"
        lines = [Line(value_title(goal, decision), label, DECISION)]
        if allowed := dict(end.doubts).get(name):
            titles = listed((in_a_sentence(goal.title_of(d)) for d in allowed), "or", most=6)
            caution = f"If the points were known, the decision would be {titles}."
            lines.append(Line(caution, "Caution", LEVELS["warning"]))
        if advice := goal.advice.get(decision):
            lines.append(Line(advice, verbatim=True))
        low, high = (possible_belief(kb, goal, pick(beliefs)) for pick in (min, max))
        chance = low if low == high else f"{low} to {high}, depending on the answers"
        sections.append(Section(title_of(goal), [*lines, Line(chance, "Belief")]))
    return sections


def _label(*paragraphs: str) -> str:
    lines = map(one_line, paragraphs)
    return f'"{"<br>".join(map(_coded, lines)) or " "}"'


def _coded(text: str) -> str:
    """With a code for each character that Mermaid, Markdown or HTML might obey."""
    return re.sub(
        r"""[!"#$%&*:;<>@\[\\\]^_`{|}~]|^[-+]|(?<=^\d)\.""", lambda m: f"#{ord(m[0])};", text
    )
