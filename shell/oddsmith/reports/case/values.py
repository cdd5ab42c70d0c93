"""The values of an exclusive hypothesis: the leading few, and the case for any one of them."""

from collections.abc import Iterator

from oddsmith.consultation.result import Result
from oddsmith.errors import OddsmithError
from oddsmith.inference.reasons import of_value
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.reports.case.beliefs import belief_text
from oddsmith.reports.case.reasoning import compared, for_and_against
from oddsmith.reports.case.wording import subject_of, value_title
from oddsmith.reports.common.outline import Line, Section
from oddsmith.text import fold, listed, percent, quoted, suggestion

_MOST_LEADING = 6
_MOST_RIVALS = 2
_LEAST_RIVAL = 0.01
_REASONS_OF_A_RIVAL = 2


def ranked_values(result: Result, name: str) -> list[str]:
    """The likeliest first."""
    beliefs = result[name].probability
    return sorted(result.kb.hypotheses[name].values, key=lambda value: -of_value(beliefs, value))


def leading_values(result: Result, name: str) -> tuple[list[str], list[str]]:
    """The few to show, and the rest. The decision is shown even if only its loss put it first."""
    ranked, decision = ranked_values(result, name), result.decision(name)
    most = len(ranked) if len(ranked) <= _MOST_LEADING + 1 else _MOST_LEADING
    rest = ranked[most:]
    return ranked[:most] + [decision] * (decision in rest), [v for v in rest if v != decision]


def leading_text(result: Result, name: str) -> str:
    """`battery 60%, starter 20% and 17 others, together 20%`."""
    leading, rest = leading_values(result, name)
    shares = [f"{subject_of(result, name, v)} {belief_text(result, name, v)}" for v in leading]
    return listed(shares + [others_text(result, name, rest)] * bool(rest))


def others_text(result: Result, name: str, values: list[str]) -> str:
    share = sum(of_value(result[name].probability, value) for value in values)
    return f"{len(values):,} others, together {percent(share)}"


def rivals(result: Result, name: str) -> list[str]:
    return [value for value in ranked_values(result, name) if value != result.decision(name)]


def close_rivals(result: Result, name: str) -> Iterator[Section]:
    """What tells each of the nearest rivals from the decision, where anything does."""
    if not result.kb.hypotheses[name].exclusive:
        return
    for value in rivals(result, name)[:_MOST_RIVALS]:
        if of_value(result[name].probability, value) >= _LEAST_RIVAL:
            section = comparison(result, name, value, _REASONS_OF_A_RIVAL)
            yield from [section] * bool(section.lines)


def comparison(result: Result, name: str, value: str, most: int | None = None) -> Section:
    """A value against the decision, or the decision against its nearest rival."""
    decision = result.decision(name)
    other = rivals(result, name)[0] if value == decision else decision
    first, second = (
        f"{subject_of(result, name, v)} ({belief_text(result, name, v)})" for v in (value, other)
    )
    lines: list[Line] = list(for_and_against(result, compared(result, name, value, other), most))
    return Section(f"For and against {first}, compared with {second}", lines)


def find_values(result: Result, words: str) -> list[tuple[str, str]]:
    """Each hypothesis and value that has all of `words` in its spelling or its title."""
    wanted = fold(words).split()
    return [
        (name, value)
        for name, hypothesis in result.kb.hypotheses.items()
        if hypothesis.exclusive
        for value in ranked_values(result, name)
        if all(word in fold(f"{value} {value_title(hypothesis, value)}") for word in wanted)
    ]


def read_subject(kb: KnowledgeBase, typed: str) -> tuple[str, str | None]:
    """A hypothesis by its name, or else one of its values."""
    try:
        return kb.hypothesis(typed).name, None
    except OddsmithError:
        if not any(hypothesis.exclusive for hypothesis in kb.hypotheses.values()):
            raise
    return read_value(kb, typed)


def read_value(kb: KnowledgeBase, typed: str) -> tuple[str, str]:
    """The hypothesis and the value that `VALUE`, its title, or `HYPOTHESIS=VALUE` names."""
    spellings: dict[str, set[tuple[str, str]]] = {}
    exclusive = [hypothesis for hypothesis in kb.hypotheses.values() if hypothesis.exclusive]
    for hypothesis in exclusive:
        for value in hypothesis.values:
            for text in (value, value_title(hypothesis, value), f"{hypothesis.name}={value}"):
                spellings.setdefault(_spelling(text), set()).add((hypothesis.name, value))
    found = sorted(spellings.get(_spelling(typed), ()))
    if len(found) > 1:
        ways = listed((quoted(f"{name}={value}") for name, value in found), "or")
        raise OddsmithError(f"{quoted(typed)} names more than one value", f"write {ways}")
    if not found:
        known = [text for h in exclusive for v in h.values for text in (v, value_title(h, v))]
        help = suggestion(typed, dict.fromkeys(known), "values of an exclusive hypothesis")
        raise OddsmithError(f"no hypothesis has the value {quoted(typed)}", help)
    return found[0]


def _spelling(text: str) -> str:
    return "=".join(map(fold, text.split("=")))
