"""What the keys typed so far mean as the answer to one question."""

from contextlib import suppress

from rich.text import Text

from oddsmith.consultation.answers import not_known
from oddsmith.errors import SpellingError
from oddsmith.model.answers import (
    MAX_CERTAINTY,
    NO,
    YES,
    Answer,
    certainty_answer,
    choice_answer,
    read_answer,
)
from oddsmith.model.numbers import as_number
from oddsmith.model.questions import Question
from oddsmith.reports.case.wording import answer_text, choice_keys
from oddsmith.reports.common.styles import FOR, LEVELS, MUTED
from oddsmith.text import one_line, percent

CERTAINTIES = {f"{c:+}" if c else "0": c for c in range(-MAX_CERTAINTY, MAX_CERTAINTY + 1)}

_STARTS_OF_A_NUMBER = frozenset("0123456789+-.")
_LONGEST_TEXT = 60
_BY_ARROWS = "Pick one with ↓ and ↑, then Enter."


class AnswerKeys:
    """A key is the character that it types, or else its name, such as `enter`."""

    def __init__(self, question: Question) -> None:
        self.question = question
        self.keys = choice_keys(question)
        self.answer: Answer | None = None
        """Set once the keys amount to one."""
        self.shortcuts = {"u": not_known(question)}
        for key, answer in (("y", YES), ("n", NO)):
            if question.kind == "yes/no":
                self.shortcuts[key] = answer
            elif (index := question.labels.find(answer.text)) is not None:
                self.shortcuts[key] = choice_answer(question, index)
        self.clear()

    def clear(self) -> None:
        self.typed = ""
        self.boxed = self.question.kind == "number"
        """The text is typed into a box, and given with Enter."""
        self.marked: int | None = None
        self.hint = Text(_BY_ARROWS if "" in self.keys else "", MUTED)

    def press(self, key: str) -> bool:
        """Whether the key meant something here. Any other is free to be a command."""
        is_midway = bool(self.typed) or (self.boxed and self.question.kind == "yes/no")
        if key == "enter":
            self._submit()
        elif key == "backspace" and self.boxed and self.typed:
            self._write(self.typed[:-1])
        elif key in ("escape", "backspace") and is_midway:
            self.clear()
        elif len(key) == 1 and self._is_text(key):
            self._type(key)
        elif key.lower() in self.shortcuts:
            self.answer = self.shortcuts[key.lower()]
        elif key in ("p", "%") and self.question.kind == "yes/no":
            self.clear()
            self.boxed = True
        else:
            return False
        return True

    def paste(self, text: str) -> None:
        if self.boxed:
            self._write(self.typed + one_line(text))

    def move(self, step: int) -> None:
        """Mark another value of a choice. The first move marks the first."""
        place = 0 if self.marked is None else self.marked + step
        self.clear()
        self.marked = min(max(place, 0), len(self.keys) - 1)

    def _is_text(self, character: str) -> bool:
        # Once a number is begun, letters are its unit. To drop one would turn 12 mV into 12 V.
        goes_on = self.boxed or any(key.startswith(self.typed + character) for key in self.keys)
        return character in _STARTS_OF_A_NUMBER or bool(self.typed and goes_on)

    def _type(self, character: str) -> None:
        text = self.typed + character
        if self.boxed:
            self._write(text)
        elif self.question.kind == "choice":
            self._choose(text)
        elif rating := next((key for key in (text, f"+{text}") if key in CERTAINTIES), None):
            self.answer = certainty_answer(CERTAINTIES[rating])
        elif character in "+-":
            self.typed, self.hint = character, Text(f"Certainty {character}… now press 1 to 5.")
        elif self.typed:
            self._refuse("A certainty runs from -5 to +5.")
        else:
            self.boxed = True
            self._write(text)

    def _choose(self, text: str) -> None:
        matches = [index for index, key in enumerate(self.keys) if key.startswith(text)]
        if len(matches) == 1 and self.keys[matches[0]] == text:
            self.answer = choice_answer(self.question, matches[0])
        elif matches:
            self.typed, self.marked = text, min(matches, key=lambda index: len(self.keys[index]))
            self.hint = Text(f"{text}… type the rest, or press Enter for the marked value.")
        else:
            self._refuse(f"No value has the number {text}. {_BY_ARROWS}")

    def _refuse(self, reason: str) -> None:
        self.clear()
        self.hint = Text(f"✗ {reason}", LEVELS["warning"])

    def _write(self, text: str) -> None:
        self.typed, self.hint = text[:_LONGEST_TEXT], Text()
        try:
            answer = self._read()
        except SpellingError as error:
            if self.typed not in ("+", "-", "."):
                self.hint = Text(one_line(f"✗ {error.message}; {error.help}"), LEVELS["warning"])
            return
        if answer:
            is_probability = answer.kind == "probability"
            echo = percent(answer.number) if is_probability else answer_text(self.question, answer)
            self.hint = Text(f"✓ Enter answers {echo}. Esc clears it.", FOR)

    def _read(self) -> Answer | None:
        means_percent = self.question.kind == "yes/no" and (as_number(self.typed) or 0) > 1
        return read_answer(self.question, self.typed + "%" * means_percent)

    def _submit(self) -> None:
        if self.marked is not None:
            self.answer = choice_answer(self.question, self.marked)
        elif self.boxed:
            with suppress(SpellingError):  # The hint already says what is wrong.
                self.answer = self._read()
