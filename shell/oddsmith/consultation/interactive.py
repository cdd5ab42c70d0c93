"""What the full-screen and the plain interface both need, beyond a `Consultation`."""

from collections import deque
from collections.abc import Iterable
from copy import copy
from dataclasses import replace
from functools import cached_property
from itertools import count
from pathlib import Path
from statistics import median
from typing import Any, Literal, Self

from oddsmith.consultation.answers import Answers
from oddsmith.consultation.consultation import Consultation
from oddsmith.consultation.result import Result
from oddsmith.consultation.saving import has_content, locked, replaced_by_saving
from oddsmith.errors import OddsmithError
from oddsmith.files import PathLike
from oddsmith.model.answers import read_answers
from oddsmith.model.interview import InterviewPolicy
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.model.questions import Question
from oddsmith.planning.planner import planner_of
from oddsmith.planning.policy import Stopped, policy_in_force, stops_short
from oddsmith.text import counted, fold

_QUESTIONS_IN_A_MISTAKE = (100, 1_000, 10_000)
"""With no policy, the pause comes where a `mistake` of so many typical questions would stop."""

_MOST_CHANCE_OF_CHANGE = 0.1

_Turn = tuple[str | None, Stopped | Literal["pause"] | None]


class InteractiveConsultation(Consultation):
    """A consultation that can go on past its stop, start again, and save itself as it goes."""

    def __init__(
        self, kb: KnowledgeBase, given: Iterable[tuple[str, object]] = (), **keywords: Any
    ) -> None:
        self.warnings: list[str] = []
        super().__init__(kb, **keywords)
        self.pauses = False
        """Whether to stop once, where a person might well finish, if no policy says where."""
        self.going_on = 0
        """0 at first, 1 past a pause or a policy's stop, and 2 past the proof."""
        self._planned: tuple[object, Result, _Turn] | None = None
        self.file: PathLike | None = None
        self.save_error: OddsmithError | None = None
        """Why `file` lacks the latest change. A full disk must not end the interview."""
        self.save_notice: str | None = None
        """Why `file` is no longer the one that the user named."""
        self.summary_files: set[Path] = set()
        self.resumed: PathLike | None = keywords.get("resume")
        self._at_first = self.answers
        self._change({**self.result().answers, **read_answers(self.kb, given)})

    def question_after(self, result: Result) -> Question | None:
        """It takes the result, so that a thread can work on it while the user moves on."""
        name, _ = self._plan(result)
        return self.kb.questions[name] if name else None

    def stop(self, result: Result) -> Stopped | Literal["pause"] | None:
        """Why there is no question. Unlike `result.stopped`, it heeds the pause and `go_on`."""
        return self._plan(result)[1]

    @cached_property
    def questions_in_a_mistake(self) -> int | None:
        """What the pause takes a mistake to cost: enough to pay for a first question at least."""
        if (
            stops_short(self._policy)
            or self.settings.stops
            or self.settings.prove
            or self.kb.repairs
        ):
            return None
        for questions in _QUESTIONS_IN_A_MISTAKE:
            policy = replace(self._pausing_policy(questions), first=())
            if self._planner.plan({}, policy).stopped != "mistake":
                return questions
        return None

    def go_on(self) -> None:
        """From a pause or a policy's stop, to a proof; from there, while a belief can move."""
        # Whether there is any question does not depend on the order, and the file's is quickest.
        planner, proving = (
            planner_of(self._planner.network, "file"),
            policy_in_force(self.kb, prove=True),
        )
        is_over = planner.plan(self.result().answers, proving).question is None
        self.going_on = max(self.going_on, 2 if is_over else 1)

    def at(self, answers: Answers, going_on: int = 0) -> Self:
        """A copy with these answers, and with no history and no file."""
        other = copy(self)
        other._result, other.going_on = self._result_of(answers), going_on
        other._earlier, other._last_seen = deque(maxlen=self._earlier.maxlen), {}
        other.file, other.summary_files, other.not_accepted = None, set(), {}
        return other

    def change(self, answers: Answers) -> None:
        """Make these the answers, as one step for `undo`."""
        self._change(answers)
        self.write()

    def stands(self, name: str, proposed: Answers) -> bool:
        """Whether that answer was given earlier, and is not the one now being proposed."""
        return self.result().answers.get(name) == proposed[name]

    def undo(self) -> None:
        super().undo()
        self.write()

    def restart(self) -> None:
        self._change({}, afresh=True)
        self.going_on = 0
        self.write()

    def next_case(self) -> None:
        """Restart for good. An undo would bring back a case that is in the log already."""
        self.restart()
        self._earlier.clear()

    def keep_saving(self, path: PathLike) -> None:
        """Save now and after every change, unless that would lose what `path` holds."""
        with locked(path):
            if Path(path).resolve() not in self._last_seen or self._changed_by_another(path):
                there = replaced_by_saving(path)
                if held := len(there.answers) + len(there.not_accepted):
                    raise OddsmithError(
                        f"{path} already holds a consultation with {counted(held, 'answer')}",
                        f"go on with it by adding --resume {path}, or choose another name",
                    )
            self._write(path)
        self.file, self.save_error, self.save_notice = path, None, None

    def unsaved_since_resuming(self) -> bool:
        return bool(self.resumed) and self.file is None and self.answers != self._at_first

    def write(self) -> None:
        try:
            if self.file is not None:
                # The lock also keeps two that move aside from taking the same name.
                with locked(self.file):
                    if self._changed_by_another(self.file):
                        self._move_aside(Path(self.file))
                    self._write(self.file)
            self.save_error = None
        except OddsmithError as error:
            self.save_error = error

    def find(self, words: str) -> list[Question]:
        """The questions that have every one of `words` in their name, wording or values.

        One whose whole name was typed comes first.
        """
        wanted = fold(words).split()

        def matches(question: Question) -> bool:
            texts = [question.name, question.ask, question.help or ""]
            text = fold(" ".join([*texts, *question.aliases, *question.values]))
            return all(word in text for word in wanted)

        found = filter(matches, self.kb.questions.values())
        return sorted(found, key=lambda question: [fold(question.name)] != wanted)

    def _plan(self, result: Result) -> _Turn:
        key = id(result), self.pauses, self.going_on
        if (planned := self._planned) is None or planned[0] != key:
            # Holding on to the result keeps its id from being used again.
            planned = self._planned = key, result, self._turn(result)
        return planned[2]

    def _turn(self, result: Result) -> _Turn:
        if self.going_on:
            plan = self._planner.plan(result.answers, policy_in_force(self.kb, prove=True))
            if plan.question is None and self.going_on > 1:
                further = self._planner.further_question(result.answers)
                return further, None if further else plan.stopped
            return plan.question, plan.stopped
        if self.pauses and (questions := self.questions_in_a_mistake):
            plan = self._planner.plan(result.answers, self._pausing_policy(questions))
            if plan.stopped != "mistake":
                return plan.question, plan.stopped
            if _may_pause(result):
                return None, "pause"
        return result.next, result.stopped

    def _pausing_policy(self, questions: int) -> InterviewPolicy:
        costs = [q.cost for q in self.kb.questions.values() if q.cost and not q.points]
        return replace(self._policy, mistake=questions * median(costs or [1]))

    def _move_aside(self, taken: Path) -> None:
        """Leave a file to whoever else is writing it, so that neither loses an answer."""
        names = (taken.with_stem(f"{taken.stem}-{number}") for number in count(2))
        self.file = next(name for name in names if not has_content(name))
        self.save_notice = (
            f"{taken} was changed by someone else, so these answers are now saved to {self.file}"
        )

    def _warn(self, message: str) -> None:
        self.warnings.append(message)


def _may_pause(result: Result) -> bool:
    """The pause only guesses what a mistake costs, which is too little to set against a question
    that the author's gate calls for, or against a fair chance that the decision will change.
    """
    rest = result.remaining
    is_called_for = any(
        result.kb.questions[name].ask_when for name in rest.questions if name not in rest.gated
    )
    return not is_called_for and rest.chance_of_change <= _MOST_CHANCE_OF_CHANGE
