"""One request for the page: the consultation as the page left it, and what the user then did."""

import hashlib
import re
import secrets
from collections.abc import Mapping
from contextlib import suppress

from oddsmith.case_log import CaseLog
from oddsmith.consultation.answers import Answers, not_known, without
from oddsmith.consultation.interactive import InteractiveConsultation
from oddsmith.errors import ContradictionError, OddsmithError, SpellingError
from oddsmith.model.answers import Answer, choice_answer, read_answer
from oddsmith.model.numbers import as_number
from oddsmith.model.questions import Question
from oddsmith.reports.case.stopping import nothing_more
from oddsmith.reports.case.wording import answer_text, change_text, question_and_answer
from oddsmith.text import counted, listed
from oddsmith.web.guards import Refusal
from oddsmith.web.state import VIEWS, PageState, foreign_form

# Many phones offer only a comma. With three digits after it, it could part thousands.
_DECIMAL_COMMA = re.compile(r"([+-]?[0-9]+),([0-9]{1,2})")


class PageRequest:
    """`form` is empty for the first page. A refused action sets `error`, and changes nothing."""

    def __init__(
        self, start: InteractiveConsultation, log: CaseLog | None, form: Mapping[str, str]
    ) -> None:
        self._start, self.kb, self.log, self.form = start, start.kb, log, form
        self.notice = self.noted = ""
        """What the user must see, and what a screen reader says of the last answer."""
        self.error: OddsmithError | None = None
        self.clashing: list[tuple[Question, str]] = []
        """Earlier answers that contradict this step. The user may take one back instead."""
        self.already_logged = False
        """The log has this consultation with an outcome, and so did not take these answers."""
        if not form:
            self._restart()
            return
        self.state = PageState.read(form.get("state", ""))
        if self.state.fingerprint != start.fingerprint:
            self._carry_over()
            return
        action, _, subject = form.get("do", "").partition(" ")
        if not (self.state.answers or action):
            # Going back to the first question begins another case.
            self.state.case_id = secrets.token_hex(8)
        self.interview = start.at(self._read_all(self.state.answers), self.state.going_on)
        try:
            self._act(action, subject)
            # At once, since a phone closes a page without a word to it.
            if self.awaits_recording:
                self._record()
        except Refusal:
            raise
        except OddsmithError as error:
            self.error = error

    @property
    def question(self) -> Question | None:
        """The one to put. None at the pause and at the end."""
        if self.state.question:
            return self.kb.question(self.state.question)
        result = self.interview.result()
        return None if self.state.finished else self.interview.question_after(result)

    @property
    def is_paused(self) -> bool:
        return not self.state.finished and self.interview.stop(self.interview.result()) == "pause"

    @property
    def belongs_in_log(self) -> bool:
        """The pause counts, since it gives the decision and many will leave there."""
        return bool(self.log and self.state.answers and not self.question)

    @property
    def awaits_recording(self) -> bool:
        return not self.state.recorded and self.belongs_in_log

    def _act(self, action: str, subject: str) -> None:
        state, answers = self.state, self.interview.result().answers
        match action:
            case "answer":
                self._answer(self.kb.question(subject))
            case "withdraw":
                self._change(without(answers, self.kb.question(subject).name))
            case "undo":
                self._undo()
            case "ask":
                state.question, state.view = self.kb.question(subject).name, ""
            case "show" if subject in VIEWS:
                state.view, state.words = subject, self.form.get("words", "")
            case "how":
                state.hypothesis = self.kb.hypothesis(subject).name
                state.view, state.words = "how", self.form.get("words", "")
            case "resume":
                state.question = state.view = ""
            case "finish":
                state.finished, state.question, state.view = True, "", ""
            case "go-on":
                self._go_on()
            case "record":
                self._record(subject)
            case "restart" if subject == "unrecorded":
                if self.log and state.recorded:
                    self.log.remove(state.case_id)
                    self.notice = "The last consultation is taken out of the log."
                self._restart()
            case "restart":
                self._record()
                if not self.already_logged:
                    self._restart()
            case "":
                pass
            case _:
                raise foreign_form()

    def _restart(self) -> None:
        self.state = PageState(self._start.fingerprint, secrets.token_hex(8))
        self.interview = self._start.at({})

    def _read(self, name: str, text: str) -> Answer:
        if (question := self.kb.questions.get(name)) is None:
            raise foreign_form()
        return read_answer(question, text) or not_known(question)

    def _read_all(self, texts: Mapping[str, str]) -> Answers:
        return {name: self._read(name, text) for name, text in texts.items()}

    def _carry_over(self) -> None:
        """Keep the answers that a changed knowledge base still takes. The last click is dropped."""
        old, given, answers = self.state, self.state.answers, {}
        for name in filter(self.kb.questions.__contains__, given):
            with suppress(SpellingError):
                answers[name] = self._read(name, given[name])
        self._restart()
        with suppress(ContradictionError):
            self.interview = self._start.at(answers)
            self.state.answers = self.interview.answers
        # The log keeps the decision that was given at the time.
        self.state.case_id, self.state.recorded = old.case_id, old.recorded
        self.notice = "The knowledge base has changed since this consultation began. "
        lost = [name for name in given if name not in self.state.answers]
        self.notice += (
            f"It no longer takes {counted(len(lost), 'answer')}: {listed(lost)}."
            if lost
            else "Your answers are kept, but its decisions may differ."
        )

    def _answer(self, question: Question) -> None:
        before = self.interview.result()
        self._change({**before.answers, question.name: _given(question, self.form)})
        after = self.interview.result()
        self.noted = question_and_answer(after, question.name)
        if aside := [name for name in after.set_aside if name not in before.set_aside]:
            asks = listed((f"“{self.kb.questions[name].ask}”" for name in aside), most=3)
            self.notice = f"Set aside, since it does not apply to this case: {asks}"

    def _undo(self) -> None:
        before, earlier = self.interview.result(), self._read_all(self.state.earlier)
        self._change(earlier or dict(list(before.answers.items())[:-1]))
        self.state.earlier = {}
        self.noted = change_text(before, self.interview.result())

    def _change(self, answers: Answers) -> None:
        state, taken_back = self.state, self.form.get("instead", "").split()
        answers = {name: answer for name, answer in answers.items() if name not in taken_back}
        try:
            self.interview = self._start.at(answers, state.going_on)
        except ContradictionError as error:
            standing = (n for n in error.questions if self.interview.stands(n, answers))
            questions = map(self.kb.question, standing)
            self.clashing = [(q, answer_text(q, answers[q.name])) for q in questions]
            raise
        if (now := self.interview.answers) != state.answers:
            state.earlier = {} if state.answers.items() <= now.items() else state.answers
            state.answers, state.outcomes = now, {}
            state.finished = state.recorded = False
        state.question = state.view = ""

    def _go_on(self) -> None:
        state, interview = self.state, self.interview
        state.finished, state.question, state.view = False, "", ""
        if not self.question:
            interview.go_on()
            state.going_on = interview.going_on
        if not self.question:
            self.notice = nothing_more(interview.result())

    def _record(self, how: str = "") -> None:
        """Where the log has an outcome for other answers, `how` may be `again` or `instead`."""
        state = self.state
        given = {n: self.form.get(f"outcome {n}", state.outcomes.get(n)) for n in self.kb.goals}
        outcomes = {name: text for name, text in given.items() if text}
        if not (self.log and self.belongs_in_log):
            return
        if how == "again":
            # Made from the state, so that a second click makes the same one.
            state.case_id = hashlib.sha256(str(state).encode()).hexdigest()[:16]
        overrule = how in ("again", "instead") or (state.recorded and outcomes != state.outcomes)
        if self.log.append(self.interview, outcomes, state.case_id, overrule=overrule):
            state.recorded, state.outcomes = True, outcomes
        else:
            # After Back, a page that was recorded may not know of the outcome that came later.
            self.already_logged = not state.recorded


def _given(question: Question, form: Mapping[str, str]) -> Answer:
    """A button gives `answer`, a list `choice`, and a box `number` or `chance`."""
    if "choice" in form:
        places = {str(place): place for place in range(len(question.values))}
        if form["choice"] not in places:
            raise OddsmithError("choose one of the answers")
        return choice_answer(question, places[form["choice"]])
    if form.get("answer") == "unknown":
        return not_known(question)
    text = (form.get("answer") or form.get("number") or form.get("chance") or "").strip()
    if comma := _DECIMAL_COMMA.fullmatch(text):
        text = f"{comma[1]}.{comma[2]}"
    if "chance" in form and as_number(text) is not None:
        text += "%"
    if (answer := read_answer(question, text)) is None:
        raise OddsmithError("type a number", "if you do not have one, choose Don’t know")
    return answer
