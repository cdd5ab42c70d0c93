"""The policy in force in one interview, and the reasons for which an interview stops."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Literal

from oddsmith.errors import OddsmithError, SpellingError
from oddsmith.model.interview import InterviewPolicy
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.model.numbers import read_amount, read_threshold

Order = Literal["best", "information", "file"]
ORDERS: tuple[Order, ...] = ("best", "information", "file")

Stopped = Literal["settled", "stop_at", "mistake", "budget", "gated", "fixed", "unfixed"]

Setting = float | str | None
"""A number, or its text as on the command line. None leaves the file's own in force."""


def policy_in_force(
    kb: KnowledgeBase,
    mistake: Setting = None,
    budget: Setting = None,
    stop_at: Setting = None,
    prove: bool = False,
) -> InterviewPolicy:
    """The file's `interview`, with the user's settings laid over it."""
    settings: dict[str, tuple[Setting, Callable[[str], float | None]]] = {
        "mistake": (mistake, read_amount),
        "budget": (budget, read_amount),
        "stop_at": (stop_at, _read_stop_at),
    }
    given: dict[str, float | None] = {}
    for key, (setting, read) in settings.items():
        try:
            if setting is not None:
                given[key] = read(str(setting).strip())
        except SpellingError as error:
            raise OddsmithError(f"{key.replace('_', ' ')}: {error.message}", error.help) from None
    changes: dict[str, Any] = dict.fromkeys(settings) if prove else given
    return replace(kb.interview, **changes)


def stops_short(policy: InterviewPolicy) -> bool:
    """Whether it may end an interview before the proof."""
    return (policy.mistake, policy.budget, policy.stop_at) != (None, None, None)


def may_end_unsettled(kb: KnowledgeBase, policy: InterviewPolicy) -> bool:
    """Besides the policy, repairs and gates can end an interview without a proof."""
    has_gates = any(question.ask_when for question in kb.questions.values())
    return stops_short(policy) or bool(kb.repairs) or has_gates


def _read_stop_at(text: str) -> float | None:
    """Only a proof reaches 100%."""
    return None if text in ("100%", "1.0") else read_threshold(text)
