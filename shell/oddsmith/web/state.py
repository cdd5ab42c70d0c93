"""All that one open page knows. It travels in a hidden field, so the server keeps nothing."""

import json
from dataclasses import dataclass, field
from typing import Self

from oddsmith.web.guards import Refusal

VIEWS = ("", "why", "how", "beliefs", "find", "summary")


@dataclass
class PageState:
    fingerprint: str
    """Of the knowledge base that drew the page."""
    case_id: str = ""
    """Keeps the log from taking one consultation twice."""
    answers: dict[str, str] = field(default_factory=dict)
    earlier: dict[str, str] = field(default_factory=dict)
    """The answers before the last step, if that did more than add one."""
    going_on: int = 0
    finished: bool = False
    """The user chose to finish at the pause, or before it."""
    recorded: bool = False
    outcomes: dict[str, str] = field(default_factory=dict)
    """What the log was told of the truth."""
    question: str = ""
    """One that the user chose, out of turn."""
    view: str = ""
    """What is shown besides, or instead of, the question or the result."""
    hypothesis: str = ""
    """The one that `how` explains."""
    words: str = ""
    """What `find` looks for, or the value that `how` explains."""

    def __str__(self) -> str:
        return json.dumps(vars(self), separators=(",", ":"))

    @classmethod
    def read(cls, text: str) -> Self:
        try:
            state, blank = cls(**json.loads(text)), vars(cls(""))
            texts = (state.answers, state.earlier, state.outcomes)
            if (
                all(type(value) is type(blank[key]) for key, value in vars(state).items())
                and all(isinstance(text, str) for by_name in texts for text in by_name.values())
                and state.view in VIEWS
                and (state.case_id.isalnum() and len(state.case_id) <= 32)
            ):
                return state
        except (ValueError, TypeError, RecursionError):
            pass
        raise foreign_form()


def foreign_form() -> Refusal:
    return Refusal(400, "that form did not come from this page", "start again")
