"""The beliefs, their reasons and the answers so far, in the room that the question leaves."""

from collections.abc import Sequence
from itertools import zip_longest

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from oddsmith.consultation.result import Result
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.model.questions import Question
from oddsmith.reports.case.beliefs import belief_text
from oddsmith.reports.case.totals import begun_totals, total_text
from oddsmith.reports.case.wording import answer_text, title_of, value_title
from oddsmith.reports.common.outline import Line, Section, drawn
from oddsmith.reports.common.styles import DECISION, LEVELS, MUTED
from oddsmith.text import counted, one_line
from oddsmith.tui.gauges import TerminalGauge, drawings, legend, log_odds_scale

_BORDERS = 2
_MOST_REASON_LINES = 30
_WIDEST_ANSWER = 18
_LEAST_ANSWERS_HEIGHT = 3
_HEIGHT_FOR_BOTH = 24
_HEIGHT_FOR_REASONING = 18


class Row(Option):
    """A line that stands for a question, a total, a goal, or one of a hypothesis's values."""

    def __init__(self, prompt: Text, name: str, value: str | None = None) -> None:
        super().__init__(prompt)
        self.name = name
        self.value = value


def question_rows(result: Result, questions: Sequence[Question], named: bool = False) -> list[Row]:
    """Each question after its answer, so that the answers make a column."""
    aside = set(result.set_aside)
    given = {
        q.name: Text(answer_text(q, result.answers[q.name]), DECISION)
        for q in questions
        if q.name in result.answers
    }
    width = min(max((text.cell_len + 2 for text in given.values()), default=0), _WIDEST_ANSWER)
    rows = []
    for question in questions:
        text = Text.assemble(given.get(question.name, ""))
        text.pad_right(max(width - text.cell_len, 2 * bool(text)))
        text.append("(set aside) " * (question.name in aside), LEVELS["warning"])
        text.append(one_line(question.ask))
        if named and question.ask != question.name:
            text.append(f"  {question.name}", MUTED)
        rows.append(Row(text, question.name))
    return rows


def value_rows(result: Result, values: Sequence[tuple[str, str]]) -> list[Row]:
    """Each value after its belief."""
    rows = []
    for name, value in values:
        hypothesis = result.kb.hypotheses[name]
        belief = f"{belief_text(result, name, value):>8}  "
        owner = (f"  {title_of(hypothesis)}", MUTED)
        text = Text.assemble((belief, DECISION), value_title(hypothesis, value), owner)
        rows.append(Row(text, name, value))
    return rows


class BeliefsPanel(Vertical):
    def __init__(self, kb: KnowledgeBase) -> None:
        super().__init__()
        self._scale = log_odds_scale(kb)
        self._gauges: Sequence[TerminalGauge] = ()
        self._totals: dict[str, str] = {}
        self._beliefs = OptionList(id="beliefs", classes="panel")
        self._answers = OptionList(id="answers", classes="panel")
        self._reasoning = VerticalScroll(Static(), id="reasoning", classes="panel")
        self._beliefs.border_subtitle = Text(legend(kb))

    def compose(self) -> ComposeResult:
        yield self._beliefs
        yield self._reasoning
        yield self._answers

    def show(
        self, result: Result, gauges: Sequence[TerminalGauge], reasoning: Sequence[Section]
    ) -> None:
        self._gauges = gauges
        self._totals = {name: total_text(result, name) for name in begun_totals(result)}
        for section in reasoning:
            self._reasoning.border_title = Text(one_line(section.title))
            lines = list(section.lines[:_MOST_REASON_LINES])
            if len(lines) < len(section.lines):
                lines.append(Line("Press h for the rest.", style=MUTED))
            self._reasoning.query_one(Static).update(drawn([Section("", lines)], fold_links=True))
        settled = sum(bool(gauge.settled) for gauge in gauges)
        tally = f" · {settled:,} of {counted(len(gauges), 'goal')} settled ✓" * (len(gauges) > 1)
        self._beliefs.border_title = f"Beliefs{tally}"
        newest_first = [result.kb.questions[name] for name in reversed(result.answers)]
        self._answers.border_title = "Answers, newest first" if newest_first else "No answers yet"
        self._answers.set_options(question_rows(result, newest_first))
        self.on_resize()

    def on_resize(self) -> None:
        # The border, the padding and the scroll bar's gutter.
        width = max(self.size.width - 5, 10)
        pictures = drawings(self._gauges, self._scale, width)
        rows = [
            Row(line, gauge.hypothesis.name, value)
            for gauge, drawing in zip(self._gauges, pictures, strict=True)
            for line, value in zip_longest(drawing.split(), gauge.value_of_each_line)
        ]
        rows += [Row(Text(text), name) for name, text in self._totals.items()]
        self._beliefs.set_options(rows)
        height, wanted = self.size.height, len(rows) + _BORDERS
        if height - wanted < _LEAST_ANSWERS_HEIGHT:
            wanted = 2 * height // 3 if height >= _HEIGHT_FOR_BOTH else height
        self._beliefs.styles.height = wanted
        self._answers.display = wanted < height
        self._reasoning.display = height - wanted >= _HEIGHT_FOR_REASONING
