"""The interview as lines of text, for screen readers and pipes."""

import io
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress

import click

from oddsmith.cli.output import show_error, show_notice
from oddsmith.cli.plain_answers import (
    outcome_lines,
    question_lines,
    read_outcome,
    read_typed,
    value_meant,
)
from oddsmith.consultation.answers import Answers, not_known, without
from oddsmith.consultation.interactive import InteractiveConsultation
from oddsmith.errors import ContradictionError, OddsmithError
from oddsmith.model.answers import UNKNOWN, Answer
from oddsmith.model.questions import Question
from oddsmith.reports.case.beliefs import decision_text
from oddsmith.reports.case.how import how
from oddsmith.reports.case.stopping import nothing_more, question_notes
from oddsmith.reports.case.summary import ending, save_as
from oddsmith.reports.case.totals import begun_totals, total_section, total_text
from oddsmith.reports.case.values import leading_text, read_subject
from oddsmith.reports.case.why import why
from oddsmith.reports.case.wording import answer_text, change_text, given_answer, ranked_goals
from oddsmith.reports.common.outline import spoken
from oddsmith.text import fold, one_line, printable, quoted, suggestion

_HELP = """\
A yes/no question takes y, n, u for unknown, a certainty such as +3 or -2, or a probability
such as 70%. A choice takes a value or its number. At any prompt you may also type:
  why: what each answer would do
  how, or how NAME: how a belief came about
  how VALUE: what speaks for and against one of many causes
  beliefs: every goal's belief and decision, and the leading causes
  answers: the answers so far
  NAME=ANSWER: give or change any answer
  find WORDS: search the questions
  skip: answer unknown
  withdraw NAME: take one answer back
  undo: take back the last change
  restart: take back every answer; with --log, a finished case is recorded first
  more: go on after the stop
  save FILE: the summary, if FILE ends in .md, or the answers, if it ends in .yaml
  finish: end here, with the summary
  quit: the same, but at a question it adds nothing to the log
Where a choice has a value of the same name, start the command with a slash: /help."""

_GOALS_AFTER_A_CHANGE = 3
_LONGEST_LINE = 10_000
_MOST_REFUSALS_IN_A_ROW = 100


class PlainInterview:
    def __init__(self, interview: InteractiveConsultation, is_logged: bool = False) -> None:
        self.wants_next = False
        """Whether the user left a finished case by `restart`, to have it logged first."""
        self._is_logged = is_logged
        self._interview = interview
        self._kb = interview.kb
        self._question: Question | None = None
        self._refusals = 0
        self._notice_shown: str | None = None
        self._finished = False
        self._at_keyboard = bool(sys.stdin and sys.stdin.isatty())
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")
        self._commands: dict[str, Callable[[], None]] = {
            "help": lambda: self._say(_HELP),
            "why": lambda: self._say(spoken(why(interview.result(), self._asked().name))),
            "beliefs": self._beliefs,
            "answers": lambda: self._list(interview.answers, "There are no answers yet."),
            "skip": lambda: self._answer(self._asked(), None),
            "undo": lambda: self._step(interview.undo),
            "restart": self._restart,
            "more": self._more,
            "finish": self._finish,
            **dict.fromkeys(("quit", "q"), self._quit),
        }
        self._commands_with_words: dict[str, Callable[[str], None]] = {
            "how": self._how,
            "find": self._find,
            "withdraw": self._withdraw,
            "save": lambda path: self._say(save_as(interview, path)),
        }

    def run(self) -> bool:
        """Until the user finishes, interrupts, or runs out of input.

        False if the user left at a question without saying `finish`.
        """
        self._finished = self.wants_next = False
        settings = str(self._interview.settings)
        for text in (self._kb.title, self._kb.description, settings and f"With {settings}"):
            if text:
                self._say(one_line(text))
        self._say("Type help for the commands, such as why, how, undo and finish.")
        try:
            while not self._finished:
                self._turn()
        except EOFError:
            self._finished = self._question is None
        except KeyboardInterrupt:
            pass
        self._say("")
        return self._finished

    def outcomes(self, questions: Iterable[Question]) -> dict[str, str]:
        """What the truth turned out to be, up to the first that the user does not know."""
        found = {}
        with suppress(EOFError, KeyboardInterrupt):
            for question in questions:
                self._say("\n".join(["", *outcome_lines(question)]))
                if (answer := self._outcome(question)).kind == "unknown":
                    break
                found[question.name] = answer.text
        return found

    def _outcome(self, question: Question) -> Answer:
        while True:
            try:
                return read_outcome(question, self._read())
            except OddsmithError as error:
                show_error(error)
                if not self._at_keyboard:
                    return UNKNOWN

    def _say(self, text: str, nl: bool = True) -> None:
        # Someone who types, and sends the summary to a file, must still see the questions.
        click.echo(printable(text), nl=nl, err=self._at_keyboard and not sys.stdout.isatty())

    def _read(self) -> str:
        self._say("> ", nl=False)
        line = sys.stdin.readline(_LONGEST_LINE + 1) if sys.stdin else ""
        if len(line.rstrip("\n")) > _LONGEST_LINE:
            raise click.ClickException(f"a line of input is over {_LONGEST_LINE:,} characters long")
        if not (line and self._at_keyboard):
            self._say(one_line(line))
        if not line:
            raise EOFError
        return line.removeprefix("\ufeff").strip()

    def _turn(self) -> None:
        result = self._interview.result()
        self._question = self._interview.question_after(result)
        self._say("")
        if self._question:
            notes = question_notes(result, self._question.name)
            heading = f"Question {len(result.answers) + 1}."
            self._say("\n".join(question_lines(self._question, heading, notes)))
        else:
            self._say(spoken(ending(self._interview, result)))
            self._say("")
            self._say("Press Enter for the summary, or type more, save FILE.md or another command.")
        try:
            self._obey(self._read())
            self._refusals = 0
        except OddsmithError as error:
            show_error(error)
            self._refusals += 1
            # `yes | oddsmith consult` would otherwise answer a number with y for ever.
            if self._refusals >= _MOST_REFUSALS_IN_A_ROW and not self._at_keyboard:
                raise OddsmithError(f"{self._refusals} lines in a row were refused") from None

    def _obey(self, line: str) -> None:
        question = self._question
        word, _, words = line.removeprefix("/").partition(" ")
        name, sign, value = line.partition("=")
        if question and value_meant(question, line) is not None:
            self._answer(question, line)
        elif fold(word) in self._commands and not words:
            self._commands[fold(word)]()
        elif fold(word) in self._commands_with_words and not words.lstrip().startswith("="):
            self._commands_with_words[fold(word)](words.strip())
        elif sign and name.strip():
            self._answer(self._kb.question(name), value.strip())
        elif question and not line.startswith("/"):
            # A person's stray Enter repeats the question. In a pipe, each line has its question.
            if line or not self._at_keyboard:
                self._answer(question, line)
        elif line.startswith("/") or (line and self._at_keyboard):
            help = suggestion(word, [*self._commands, *self._commands_with_words], "commands")
            raise OddsmithError(f"there is no command {quoted(line)}", help)
        else:
            if line:
                unread = f"input from {quoted(line)} on is unread"
                show_notice(f"the questions have stopped, so {unread}")
            self._finish()

    def _asked(self) -> Question:
        if self._question is None:
            raise OddsmithError("no question is being asked", "more asks another")
        return self._question

    def _answer(self, question: Question, text: str | None) -> None:
        answer = (
            not_known(question) if text is None else read_typed(question, text, self._at_keyboard)
        )
        self._propose({**self._interview.result().answers, question.name: answer})

    def _withdraw(self, name: str) -> None:
        self._propose(without(self._interview.result().answers, self._kb.question(name).name))

    def _propose(self, answers: Answers) -> None:
        try:
            self._step(lambda: self._interview.change(answers))
        except ContradictionError as error:
            show_notice(error.message, "warning")
            if name := self._to_take_back(error, answers):
                self._propose(without(answers, name))
            else:
                self._say("Nothing changed.")

    def _to_take_back(self, error: ContradictionError, answers: Answers) -> str | None:
        """None to leave the answers as they were."""
        self._say("These answers contradict each other:")
        names = {str(place): name for place, name in enumerate(error.questions, start=1)}
        for place, name in names.items():
            question = self._kb.questions[name]
            given = answer_text(question, answers[name])
            self._say(f"  {place}. {one_line(question.ask)} {given} ({name})")
        self._say("Type the number of one to take back, or press Enter to change nothing.")
        line = self._read()
        chosen = names.get(line) or {fold(name): name for name in error.questions}.get(fold(line))
        return chosen if chosen and self._interview.stands(chosen, answers) else None

    def _step(self, change: Callable[[], None]) -> None:
        before = self._interview.result()
        change()
        after = self._interview.result()
        self._say(change_text(before, after))
        for name in begun_totals(after):
            if after.totals[name] != before.totals.get(name):
                self._say(f"{total_text(after, name)}.")
        for name in ranked_goals(after)[:_GOALS_AFTER_A_CHANGE]:
            self._say(decision_text(after, name))
        if self._interview.save_notice != self._notice_shown:
            self._notice_shown = self._interview.save_notice
            show_notice(self._notice_shown or "", "warning")
        if self._interview.save_error:
            show_error(self._interview.save_error)

    def _beliefs(self) -> None:
        result = self._interview.result()
        for name in ranked_goals(result):
            self._say(decision_text(result, name))
            if self._kb.goals[name].exclusive:
                self._say(f"  {leading_text(result, name)}")
        if totals := [total_section(result, name) for name in begun_totals(result)]:
            self._say(spoken(totals))

    def _how(self, typed: str) -> None:
        result = self._interview.result()
        if typed:
            sections = how(result, *read_subject(self._kb, typed))
        else:
            names = ranked_goals(result)[:_GOALS_AFTER_A_CHANGE]
            sections = [section for name in names for section in how(result, name)]
        self._say(spoken(sections))

    def _find(self, words: str) -> None:
        found = [question.name for question in self._interview.find(words)]
        self._list(found, "No question has those words.")

    def _list(self, names: Iterable[str], if_none: str) -> None:
        result, lines = self._interview.result(), []
        for name in names:
            given = given_answer(result, name) if name in result.answers else ""
            lines.append(one_line(f"{name}: {self._kb.questions[name].ask} {given}"))
        self._say("\n".join(lines) or if_none)

    def _more(self) -> None:
        if self._question is None:
            self._interview.go_on()
        if self._interview.question_after(result := self._interview.result()) is None:
            self._say(nothing_more(result))

    def _restart(self) -> None:
        if self._is_logged and self._question is None and self._interview.answers:
            self._finished = self.wants_next = True
        else:
            self._step(self._interview.restart)

    def _finish(self) -> None:
        self._finished = True

    def _quit(self) -> None:
        raise EOFError
