"""Changes to the questions, the hypotheses and the interview's policy."""

from collections.abc import Hashable, Iterator, Mapping

import numpy as np

from oddsmith.checking.warning_codes import entry_of
from oddsmith.comparing.changes.change import (
    SAME,
    Action,
    Change,
    Detail,
    Kind,
    line_of,
    number_details,
    same_number,
)
from oddsmith.comparing.changes.conditions import normal_form
from oddsmith.comparing.shared_entries import paired
from oddsmith.inference.losses import miss_losses
from oddsmith.model.bands import band_labels
from oddsmith.model.hypotheses import Hypothesis
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.model.numbers import written
from oddsmith.model.questions import Question
from oddsmith.text import fold

Facts = Mapping[str, tuple[Hashable, str | None]]
"""For each key, what it means and how to show it."""


def question_changes(old: KnowledgeBase, new: KnowledgeBase) -> Iterator[Change]:
    in_totals = {fold(n) for kb in (old, new) for total in kb.totals for n in kb.inputs[total]}
    for name, (before, after) in paired(old.questions, new.questions).items():
        if not (before and after):
            texts = [question.ask if question else None for question in (before, after)]
            line = line_of(entry_of(new if after else old, name))
            action: Action = "added" if after else "removed"
            yield Change("question", name, action, (Detail("ask", *texts),), line, fold(name))
            continue
        items: dict[Hashable, str] = {}
        points = number_details(_points(old, new, before, items), _points(new, old, after, items))
        facts = _details(_question_facts(old, new, before), _question_facts(new, old, after))
        if details := facts + points:
            # What an unanswered item may add to a total depends on the answers that it could have.
            acting = {"type", "when", *(("values", "range") if fold(name) in in_totals else ())}
            moves = fold(name) if points or any(d.what in acting for d in facts) else None
            yield Change("question", name, "changed", details, line_of(entry_of(new, name)), moves)


def _points(
    kb: KnowledgeBase, other: KnowledgeBase, question: Question, items: dict[Hashable, str]
) -> dict[str, float]:
    """`items` has the spelling of each condition so far, which another spelling then takes."""
    points: dict[str, float] = {}
    for item, number in question.points:
        what = items.setdefault(normal_form(kb, other, item), f"points for {item}")
        points[what] = points.get(what, 0) + number
    return points


def _question_facts(kb: KnowledgeBase, other: KnowledgeBase, question: Question) -> Facts:
    facts = {
        "ask": _text(question.ask if question.ask != question.name else None),
        "help": _text(question.help),
        "type": _text("total" if question.points else question.kind),
        "values": _words(question.values),
        **_titles(question.titles),
        "aliases": _words(question.aliases),
        "unit": _text(question.unit),
        "range": _text(question.range and " to ".join(map(written, question.range))),
        "cost": _number(question.cost),
        "prior": _number(question.prior),
        "repair": _text("yes" if question.name in kb.repairs else None),
    }
    for key, condition in (("when", question.when), ("ask_when", question.ask_when)):
        facts[key] = normal_form(kb, other, condition), str(condition) if condition else None
    return facts


def hypothesis_changes(old: KnowledgeBase, new: KnowledgeBase) -> Iterator[Change]:
    for name, (before, after) in paired(old.hypotheses, new.hypotheses).items():
        priors = number_details(_priors(before), _priors(after), in_percent=True)
        if not (before and after):
            action: Action = "added" if after else "removed"
            yield Change("hypothesis", name, action, priors, line_of(before or after), fold(name))
            continue
        facts = _details(_hypothesis_facts(old, before), _hypothesis_facts(new, after))
        moved = not all(
            same_number(*own) for own in paired(_priors(before), _priors(after)).values()
        )
        in_full = _weighs_losses(old) or _weighs_losses(new)
        advice = _details(*({d: _text(t) for d, t in h.advice.items()} for h in (before, after)))
        found: list[tuple[Kind, tuple[Detail, ...], bool, tuple[str, ...]]] = [
            ("hypothesis", facts, False, ("goal",)),
            ("prior", priors, moved, ("prior",)),
            ("threshold", _policy(before, after, in_full), True, ("threshold", "losses", "decide")),
            ("advice", advice, False, ("advice",)),
        ]
        for kind, details, moves, keys in found:
            if details:
                line = line_of(after, *keys)
                yield Change(kind, name, "changed", details, line, fold(name) if moves else None)


def _weighs_losses(kb: KnowledgeBase) -> bool:
    """Whether their size matters: against the cost of questions, or as goals share a budget."""
    return bool(kb.interview.mistake or (kb.interview.budget and len(kb.goals) > 1))


def _hypothesis_facts(kb: KnowledgeBase, hypothesis: Hypothesis) -> Facts:
    return {
        "goal": _text("yes" if hypothesis.name in kb.goals else "no"),
        **_titles(hypothesis.titles),
        "aliases": _words(hypothesis.aliases),
    }


def _priors(hypothesis: Hypothesis | None) -> dict[str, float]:
    if not hypothesis:
        return {}
    if isinstance(hypothesis.prior, Mapping):
        return dict(zip(hypothesis.values, hypothesis.priors, strict=True))
    return {"prior": hypothesis.prior}


def _policy(old: Hypothesis, new: Hypothesis, in_full: bool) -> tuple[Detail, ...]:
    """How the belief becomes a decision."""
    if old.exclusive and new.exclusive:
        losses = [dict(zip(h.values, miss_losses(h)[0].tolist(), strict=True)) for h in (old, new)]
        ratios = [a / b for a, b in paired(*losses).values() if a and b]
        if not ratios or (np.ptp(np.log(ratios)) < SAME and (not in_full or ratios[0] == 1)):
            return ()
        return number_details(*({f"loss of {v}": n for v, n in own.items()} for own in losses))
    if old.decide or new.decide:
        return _details(_bands(old), _bands(new))
    numbers = [dict(zip(["threshold"], h.thresholds, strict=False)) for h in (old, new)]
    details = number_details(*numbers, in_percent=True)
    if in_full and not details:
        return number_details(*({"sum of losses": miss_losses(h).sum()} for h in (old, new)))
    return details


def _bands(hypothesis: Hypothesis) -> Facts:
    """Where each decision ends."""
    edges = [f"{100 * edge:.12g}%" for edge in hypothesis.thresholds]
    if not edges:
        return {}
    # A tie at a bare threshold goes to the decision that the prior gives.
    ways = ["below" if hypothesis.priors[0] > hypothesis.thresholds[0] else "up to"]
    if hypothesis.decide:
        ways = [label.rpartition(" ")[0] for label in band_labels(hypothesis.decide.bands)]
    rows = [*(f"{way} {edge}" for way, edge in zip(ways, edges, strict=False)), "otherwise"]
    return dict(zip(hypothesis.decisions, map(_text, rows), strict=True))


def interview_changes(old: KnowledgeBase, new: KnowledgeBase) -> Iterator[Change]:
    def facts(kb: KnowledgeBase) -> Facts:
        first = ", ".join(kb.interview.first)
        stop_at = kb.interview.stop_at
        return {
            "first": (fold(first), first or None),
            "mistake": _number(kb.interview.mistake),
            "budget": _number(kb.interview.budget),
            "stop_at": _text(None if stop_at is None else f"{100 * stop_at:.12g}%"),
        }

    if details := _details(facts(old), facts(new)):
        yield Change("interview", "interview", "changed", details, line_of(new.interview))


def _details(old: Facts, new: Facts) -> tuple[Detail, ...]:
    pairs = (
        (what, a or (None, None), b or (None, None)) for what, (a, b) in paired(old, new).items()
    )
    return tuple(Detail(what, a[1], b[1]) for what, a, b in pairs if a[0] != b[0])


def _text(text: str | None) -> tuple[Hashable, str | None]:
    """Where its lines break is no change."""
    return text and " ".join(text.split()), text


def _titles(titles: Mapping[str, str]) -> Facts:
    return {f"title of {value}": _text(title) for value, title in titles.items()}


def _words(words: tuple[str, ...]) -> tuple[Hashable, str | None]:
    return frozenset(map(fold, words)), ", ".join(words) or None


def _number(number: float | None) -> tuple[Hashable, str | None]:
    return _text(None if number is None else f"{number:.12g}")
