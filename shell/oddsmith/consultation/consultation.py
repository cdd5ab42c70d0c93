"""The state of one interview. It does no terminal I/O."""

import warnings
from collections import deque
from functools import cached_property
from pathlib import Path

from oddsmith.consultation.answers import Answers, is_skipped, not_known, without
from oddsmith.consultation.result import Result
from oddsmith.consultation.saving import (
    Overrides,
    SavedConsultation,
    file_contents,
    fingerprint,
    locked,
    read_saved,
    replaced_by_saving,
    write_saved,
)
from oddsmith.errors import ContradictionError, OddsmithError, SpellingError
from oddsmith.files import PathLike
from oddsmith.formats.loading import loaded
from oddsmith.inference.network import network_of
from oddsmith.model.answers import Answer, read_answer, read_answers
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.model.overrides import Goals, Priors, Thresholds, adjusted
from oddsmith.model.questions import Question
from oddsmith.planning.planner import planner_of
from oddsmith.planning.policy import Order, Setting, policy_in_force
from oddsmith.text import fold, listed, one_line

_MOST_UNDONE = 200


class Consultation:
    """An interview that asks as little as it can.

    A change that is refused, for a misspelling or a contradiction, raises an `OddsmithError` and
    leaves the answers as they were.

    `mistake`, `budget` and `stop_at` replace those of the file's `interview`, and `prove` sets all
    three aside.

    `resume` names a file that `save` wrote. Its settings hold unless others are given here, and a
    warning names each of its answers that `kb` no longer accepts.
    """

    def __init__(
        self,
        kb: KnowledgeBase | PathLike,
        *,
        order: Order = "best",
        mistake: Setting = None,
        budget: Setting = None,
        stop_at: Setting = None,
        prove: bool = False,
        prior: Priors | None = None,
        threshold: Thresholds | None = None,
        goal: Goals | None = None,
        resume: PathLike | None = None,
    ) -> None:
        kb = self._as_loaded = loaded(kb)
        goals = (goal,) if isinstance(goal, str) else tuple(goal or ())
        self.kb = adjusted(kb, prior, threshold, goals)
        self.settings = Overrides.of(
            prior, threshold, goals, prove, mistake=mistake, budget=budget, stop_at=stop_at
        )
        self._policy = policy_in_force(kb, mistake, budget, stop_at, prove)
        self._last_seen: dict[Path, bytes] = {}
        """What each file held when this consultation last read or wrote it."""
        saved = SavedConsultation()
        if resume is not None:
            self._last_seen[Path(resume).resolve()] = file_contents(resume)
            saved = read_saved(resume)
        if str(saved.settings):
            self.settings = self.settings.over(saved.settings)
            try:
                self.kb, self._policy = self.settings.applied(kb)
            except OddsmithError as error:
                message = f"{resume} was saved with {saved.settings}, but {error.message}"
                raise OddsmithError(message, "mend or remove that setting in the file") from None
        self._planner = planner_of(network_of(self.kb), order)
        self._meta = saved.meta
        self.not_accepted: dict[str, str] = {}
        """The resumed answers that the knowledge base refused."""
        self._earlier: deque[tuple[Answers, dict[str, str]]] = deque(maxlen=_MOST_UNDONE)
        self._result = self._resumed(saved)

    @cached_property
    def fingerprint(self) -> str:
        """Of the knowledge base as it was loaded, before any setting."""
        return fingerprint(self._as_loaded)

    @property
    def answers(self) -> dict[str, str]:
        """Each closed question's answer, in the order given."""
        return {name: answer.text for name, answer in self._result.answers.items()}

    def result(self) -> Result:
        """What `infer` returns for the answers so far."""
        return self._result

    def next_question(self) -> Question | None:
        """None once the interview stops. `result().stopped` then says why."""
        name = self._result.next
        return self.kb.questions[name] if name else None

    def answer(self, name: str | Question, value: object) -> None:
        """Give or change any answer. This closes the question, even if `value` is blank."""
        question = self._question(name)
        answer = read_answers(self.kb, {question.name: value}).get(question.name)
        self._change({**self._result.answers, question.name: answer or not_known(question)})

    def withdraw(self, name: str | Question) -> None:
        """Open a question again."""
        self._change(without(self._result.answers, self._question(name).name))

    def undo(self) -> None:
        """Take back the last change. With none left to take back, the last of the answers goes."""
        if self._earlier:
            answers, self.not_accepted = self._earlier.pop()
        else:
            answers = dict(list(self._result.answers.items())[:-1])
        self._result = self._result_of(answers)

    def save(self, path: PathLike) -> None:
        """Write a file for `resume`. It replaces a saved consultation, and no other file.

        A file that someone else has changed since this consultation read or wrote it is refused.
        """
        with locked(path):
            replaced_by_saving(path)
            if self._changed_by_another(path):
                raise OddsmithError(
                    f"{path} was changed since this consultation last used it, "
                    "so it was left alone",
                    "save under another name",
                )
            self._write(path)

    def _question(self, name: str | Question) -> Question:
        return self.kb.question(name.name if isinstance(name, Question) else str(name))

    def _changed_by_another(self, path: PathLike) -> bool:
        now = file_contents(path)
        return bool(now) and now != self._last_seen.get(Path(path).resolve(), now)

    def _write(self, path: PathLike) -> None:
        skipped = tuple(name for name, a in self._result.answers.items() if is_skipped(a))
        saved = SavedConsultation(
            self.settings, self.answers, skipped, self.not_accepted, self._meta, self.fingerprint
        )
        self._last_seen[Path(path).resolve()] = write_saved(path, saved)

    def _result_of(self, answers: Answers) -> Result:
        return Result(self.kb, answers, self._planner.order, self._policy)

    def _change(self, answers: Answers, afresh: bool = False) -> None:
        """A refused answer is kept until its question gets another, or the case starts afresh."""
        closed = set(map(fold, answers))
        refused = {n: t for n, t in self.not_accepted.items() if not (afresh or fold(n) in closed)}
        if (answers, refused) != (self._result.answers, self.not_accepted):
            before = self._result.answers, self.not_accepted
            self._result, self.not_accepted = self._result_of(answers), refused
            self._earlier.append(before)

    def _warn(self, message: str) -> None:
        warnings.warn(message, stacklevel=5)

    def _refuse(self, name: str, text: str, reason: str) -> None:
        self.not_accepted[name] = text
        self._warn(one_line(f"the saved answer {name}={text} is not used: {reason}"))

    def _resumed(self, saved: SavedConsultation) -> Result:
        if saved.fingerprint and saved.fingerprint != self.fingerprint:
            self._warn(
                "the knowledge base has changed since this was saved, so decisions may differ"
            )
        answers: dict[str, Answer] = {}
        retried = {n: text for n, text in saved.not_accepted.items() if n not in saved.answers}
        for name, text in {**saved.answers, **retried}.items():
            try:
                question = self.kb.question(name)
                answer = read_answer(question, text)
            except SpellingError as error:
                self._refuse(name, text, error.message)
                continue
            answer = answer or (not_known(question) if name in saved.skipped else None)
            if answer and answers.setdefault(question.name, answer) != answer:
                self._refuse(name, text, f"{question.name} already has another answer")
        while True:
            try:
                result = self._result_of(answers)
                break
            except ContradictionError as error:
                *others, last = [n for n in answers if n in error.questions] or answers
                rivals = listed(f"{name}={answers[name]}" for name in others) or "the rules"
                self._refuse(last, answers.pop(last).text, f"it contradicts {rivals}")
        for name in retried:
            if name not in self.not_accepted:
                self._warn(one_line(f"the saved answer {name}={retried[name]} counts again"))
        return result
