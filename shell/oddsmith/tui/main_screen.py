"""The main screen. Whatever could be slow is worked out in a thread, which only posts messages."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from threading import Lock
from typing import ClassVar

from rich.text import Text
from textual import events, on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, HorizontalGroup, Vertical, VerticalScroll
from textual.message import Message
from textual.screen import Screen
from textual.timer import Timer
from textual.widget import AwaitMount
from textual.widgets import Footer, OptionList, Static

from oddsmith.consultation.answers import Answers, without
from oddsmith.consultation.interactive import InteractiveConsultation
from oddsmith.consultation.result import Result, all_settled
from oddsmith.errors import ContradictionError
from oddsmith.model.answers import Answer
from oddsmith.model.questions import Question
from oddsmith.reports.case.how import how, odds_moved
from oddsmith.reports.case.stopping import nothing_more, question_notes
from oddsmith.reports.case.summary import ending, summary
from oddsmith.reports.case.totals import total_section
from oddsmith.reports.case.values import find_values, ranked_values
from oddsmith.reports.case.why import why
from oddsmith.reports.case.wording import answer_text, change_text, progress_text, ranked_goals
from oddsmith.reports.common.outline import Line, Section, drawn
from oddsmith.reports.common.styles import DECISION, HEADING, LEVELS, MUTED
from oddsmith.text import counted, figure, one_line, shortened
from oddsmith.tui.beliefs_panel import BeliefsPanel, Row, question_rows, value_rows
from oddsmith.tui.controls import Chip
from oddsmith.tui.dialogs import Choose, Dialog, Finder, Pages, SaveAs
from oddsmith.tui.gauges import TerminalGauge, gauges
from oddsmith.tui.help import help_page
from oddsmith.tui.question_panel import QuestionPanel

_SECONDS_BEFORE_A_DELAY_SHOWS = 0.3
_LINES_OF_NEWS = 2.7

_COMMANDS = [
    Binding(keys, action, label, show=bool(label), priority=True)
    for keys, action, label in (
        ("w", "why", ""),
        ("g", "go_on", "Go on"),
        ("escape", "back", "Back"),
        ("h", "how", "How"),
        ("v", "values", ""),
        ("a", "find(True)", "Answers"),
        ("slash", "find(False)", "Find"),
        ("z,ctrl+z", "undo", "Undo"),
        ("r", "restart", "Restart"),
        ("f", "finish", "Finish"),
        ("f", "finish_here", ""),  # The pause has its own button, and no room in the footer.
        ("s", "save", "Save"),
        ("question_mark,f1", "help", "Help"),
        ("q", "app.quit", "Quit"),
    )
]
_COMMAND_KEYS = {key for binding in _COMMANDS for key in binding.key.split(",")}


@dataclass
class Weighed(Message):
    turn: int
    result: Result
    gauges: list[TerminalGauge]
    reasoning: list[Section]
    """How the odds of the first goal moved."""


@dataclass
class Planned(Message):
    turn: int
    question: Question | None
    sections: list[Section]
    """Why that question is put or, if there is none, the pause or the summary."""
    stopped: str | None
    """Why the interview itself has no question, as `InteractiveConsultation.stop` gives it."""
    notes: list[Line]
    news: str


class MainScreen(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [*_COMMANDS]

    def __init__(self, interview: InteractiveConsultation, is_logged: bool) -> None:
        super().__init__()
        self._interview, self._is_logged = interview, is_logged
        self._interview.pauses = True
        self._kb = interview.kb
        self._turn = 0
        """Counts the requests for work, so that a stale reply can be dropped."""
        self._one_at_a_time = Lock()
        self._picked: Question | None = None
        """The question that the user has chosen to answer out of turn."""
        self._finished = False
        self._stop: str | None = None
        self._earlier = interview.result()
        self._weighed: Result | None = None
        """The latest result whose goals are worked out, so that ranking them here takes no time."""
        self._why: Sequence[Section] = ()
        self._notice_shown: str | None = None
        self._delay: Timer | None = None
        self.panel = QuestionPanel(self._answered, self.action_why)
        self._beliefs_panel = BeliefsPanel(self._kb)

    def compose(self) -> ComposeResult:
        with HorizontalGroup(id="top"):
            yield Static(Text(one_line(self._kb.title or "oddsmith"), HEADING), id="title")
            yield Static(id="progress")
        with Container(id="main"):
            with Vertical(id="asking"):
                yield self.panel
                with VerticalScroll(id="notes", classes="panel"):
                    yield Static()
                with HorizontalGroup(id="pause"):
                    yield Chip("f", "Finish here", lambda *_: self.action_finish())
                    yield Chip("g", "Go on to a proof", lambda *_: self.action_go_on())
            yield self._beliefs_panel
        yield Static(id="status")
        yield Footer(compact=True, show_command_palette=False)

    def on_mount(self) -> None:
        interview, settings = self._interview, str(self._interview.settings)
        news = [f"With {settings}."] * bool(settings)
        if interview.resumed and not interview.file:
            news.append(f"Resumed {interview.resumed}; press s to save changes.")
        self._move_on(" ".join(news) or self._kb.description or "")
        if warnings := [Line(warning) for warning in interview.warnings]:
            self._open(Pages("Resuming", [lambda: [Section("", warnings)]]))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        stopped, picked = self.has_class("stopped"), self.has_class("picked")
        offered = {"go_on": stopped, "back": picked, "finish": not (stopped or picked)}
        offered["finish_here"] = self.has_class("paused")
        offered["values"] = any(h.exclusive for h in self._kb.hypotheses.values())
        return offered.get(action, True)

    def take(self, event: events.Key) -> bool:
        return self.panel.take(event, is_command=event.key in _COMMAND_KEYS)

    def on_screen_resume(self) -> None:
        self.panel.uncover()

    def _open(self, dialog: Dialog, then: Callable[[Row | None], None] | None = None) -> AwaitMount:
        """Await this if the dialog is typed into, so that the next key finds it ready."""
        self.panel.cover()
        return self.app.push_screen(dialog, then)

    def _move_on(self, news: str | None = None, wants_more: bool = False) -> None:
        self._turn += 1
        self.panel.wait()
        if self._delay:
            self._delay.stop()
        self._delay = self.set_timer(_SECONDS_BEFORE_A_DELAY_SHOWS, self.panel.admit_delay)
        self._work(self._turn, self._interview.result(), self._picked, self._finished, wants_more)
        if news is not None:
            self._tell(news)

    # With no description, Textual would use the result's repr, which works out every goal.
    @work(thread=True, description="one turn")
    def _work(
        self, turn: int, result: Result, question: Question | None, finished: bool, wants_more: bool
    ) -> None:
        with self._one_at_a_time:
            if turn != self._turn:
                return
            found = gauges(result, self._earlier)
            reasoning = [odds_moved(result, gauge.hypothesis.name) for gauge in found[:1]]
            self.post_message(Weighed(turn, result, found, reasoning))
            if not (question or finished):
                question = self._interview.question_after(result)
            if turn != self._turn:
                return
            stop = None if question else self._interview.stop(result)
            if question:
                sections = why(result, question.name)
            elif stop == "pause" and not finished:
                sections = ending(self._interview, result, pausing=True)
            else:
                sections = summary(self._interview, result)
            news = nothing_more(result) if wants_more and not question else ""
            notes = question_notes(result, question.name) if question else []
            self.post_message(Planned(turn, question, sections, stop, notes, news))

    def on_weighed(self, message: Weighed) -> None:
        if message.turn == self._turn:
            self._weighed = message.result
            self._beliefs_panel.show(message.result, message.gauges, message.reasoning)

    def on_planned(self, message: Planned) -> None:
        if message.turn != self._turn:
            return
        question, notes = message.question, self.query_one("#notes")
        if message.news:
            self._tell(message.news)
        self._stop, paused = message.stopped, message.stopped == "pause" and not self._finished
        states = {
            "stopped": question is None,
            "picked": bool(self._picked),
            "paused": paused,
        }
        # Rebuilding the footer would take longer than all the rest of a turn.
        if any(self.has_class(state) != holds for state, holds in states.items()):
            self.update_classes(states)
            self.refresh_bindings()
        # The summary's first heading is the title, which the top line already shows.
        first, *rest = message.sections
        stop_title = "Finish, or go on?" if paused else "Summary"
        notes.border_title = "Why this question" if question else stop_title
        notes.query_one(Static).update(drawn([Section("", first.lines), *rest], fold_links=True))
        notes.scroll_home(animate=False)
        if question is None:
            self.set_focus(notes)
            return
        result = self._interview.result()
        title = "Out of turn" if self._picked else f"Question {len(result.answers) + 1}"
        is_spare = all_settled(result) and not (
            self._kb.repairs or question.name in self._kb.interview.first
        )
        if is_spare and not self._picked:
            title += " · optional, since all is settled"
        self._why = message.sections
        given = result.answers.get(question.name)
        self.panel.ask(question, title, given, message.notes)

    def _tell(self, news: str) -> None:
        interview, room = self._interview, int(_LINES_OF_NEWS * self.app.size.width)
        text = Text(shortened(one_line(news), room), MUTED)
        result = interview.result()
        progress = progress_text(result, "answered")
        if result.policy.budget is not None:
            progress += f" · cost {figure(result.cost)} of {figure(result.policy.budget)}"
        if interview.save_notice != self._notice_shown:
            self._notice_shown = interview.save_notice
            text = Text(one_line(f"! {interview.save_notice}"), LEVELS["warning"])
        if interview.save_error:
            text = Text(one_line(f"✗ {interview.save_error.message}"), LEVELS["error"])
        if interview.file:
            progress += " · NOT SAVED" if interview.save_error else " · saved"
        self.query_one("#status", Static).update(text)
        self.query_one("#progress", Static).update(Text(progress, MUTED))

    def _step(self, change: Callable[[], None]) -> None:
        before = self._interview.result()
        change()
        self._earlier, self._picked = before, None
        self._move_on(change_text(before, self._interview.result()))

    def _answered(self, question: Question, answer: Answer | None) -> None:
        answers, name = self._interview.result().answers, question.name
        self._propose({**answers, name: answer} if answer else without(answers, name))

    def _propose(self, answers: Answers) -> None:
        try:
            self._step(partial(self._interview.change, answers))
        except ContradictionError as error:
            self._offer_to_take_back(error, answers)

    def _offer_to_take_back(self, error: ContradictionError, answers: Answers) -> None:
        def words(question: Question) -> Text:
            given = answer_text(question, answers[question.name])
            return Text.assemble(one_line(question.ask), (f"  {given}", DECISION))

        def chosen(row: Row | None) -> None:
            if row and self._interview.stands(row.name, answers):
                self._propose(without(answers, row.name))
            else:
                self._move_on("Nothing changed.")

        rows = {name: words(self._kb.questions[name]) for name in error.questions}
        cause = error.message.removeprefix("contradiction: ")
        message = f"These answers cannot stand together: {cause}.\n\nWhich will you take back?"
        self._open(Choose("Contradiction", message, rows), chosen)

    def _pick(self, row: Row | None) -> None:
        if row:
            self._picked = self._kb.questions[row.name]
            self._move_on()

    @on(OptionList.OptionSelected)
    def _open_row(self, event: OptionList.OptionSelected) -> None:
        if isinstance(event.option, Row):
            opened = self._pick if event.option_list.id == "answers" else self._explain
            opened(event.option)

    def action_back(self) -> None:
        if self._picked:
            self._picked = None
            self._move_on()

    def action_why(self) -> None:
        if question := self.panel.question:
            help = [Line(question.help, style=MUTED)] if question.help else []
            sections = [Section(question.ask, help), *self._why]
            self._open(Pages("Why this question", [lambda: sections]))

    def _explain(self, row: Row | None) -> None:
        result = self._interview.result()
        if row and row.value is not None:
            values = ranked_values(self._weighed or result, row.name)
            pages = [partial(how, result, row.name, value) for value in values]
            self._open(Pages("For and against", pages, values.index(row.value)))
        elif row and row.name in result.totals:
            self._open(Pages("Points", [lambda: [total_section(result, row.name)]]))
        elif row and row.name in self._kb.hypotheses:
            self.action_how(row.name)

    async def action_values(self) -> None:
        if (result := self._weighed) is not None:
            finder = Finder(
                "For and against",
                "value",
                lambda words: value_rows(result, find_values(result, words)),
            )
            await self._open(finder, self._explain)

    def action_how(self, first: str | None = None) -> None:
        result = self._interview.result()
        goals = self._kb.goals if self._weighed is None else ranked_goals(self._weighed)
        names = list(dict.fromkeys([*goals, *self._kb.hypotheses]))
        if pages := [partial(how, result, name) for name in names]:
            self._open(Pages("How", pages, names.index(first) if first else 0))

    def action_help(self) -> None:
        self._open(Pages("Help", [partial(help_page, self._kb)]))

    async def action_find(self, answered_only: bool) -> None:
        def find(words: str) -> list[Row]:
            found = self._interview.find(words)
            if answered_only:
                by_name = {question.name: question for question in found}
                found = [by_name[name] for name in reversed(result.answers) if name in by_name]
            return question_rows(result, found, named=True)

        result = self._interview.result()
        words = ("Answers so far", "answer") if answered_only else ("Find a question", "question")
        await self._open(Finder(*words, find), self._pick)

    def action_undo(self) -> None:
        self._finished = False
        try:
            self._step(self._interview.undo)
        except ContradictionError as error:
            self._tell(f"That cannot be undone: {error.message}")

    def action_finish(self) -> None:
        self._finished, self._picked = True, None
        self._move_on()

    action_finish_here = action_finish

    def action_go_on(self) -> None:
        # After finishing early there is no stop to pass, and one that comes later must still hold.
        if self._stop:
            self._interview.go_on()
        self._finished, self._stop = False, None
        self._move_on("", wants_more=True)

    async def action_restart(self) -> None:
        def chosen(row: Row | None) -> None:
            if row and row.name == "restart":
                self._finished = False
                self._step(self._interview.restart)
            elif row and row.name == "next":
                self.app.exit(True)

        answers = counted(len(self._interview.answers), "answer")
        rows = {"restart": Text("Restart"), "keep": Text("Keep the answers")}
        message = f"Take back {answers}? Undo restores them."
        if self._is_logged and self._interview.answers and self.has_class("stopped"):
            message = "This consultation is not in the log yet."
            rows = {
                "next": Text("Record it, and start the next"),
                "keep": rows["keep"],
                "restart": Text("Restart without recording it"),
            }
        await self._open(Choose("Restart", message, rows), chosen)

    async def action_save(self) -> None:
        await self._open(SaveAs(self._interview, self._tell))
