"""A knowledge base as YAML that a person can read and edit."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import yaml

from oddsmith.errors import OddsmithError
from oddsmith.formats.yaml.parser import require_libyaml
from oddsmith.formats.yaml.schema import FORMAT
from oddsmith.model.bands import band_labels
from oddsmith.model.conditions import spelt_value
from oddsmith.model.estimates import Estimate
from oddsmith.model.hypotheses import Hypothesis
from oddsmith.model.knowledge_base import Example, Expectation, KnowledgeBase
from oddsmith.model.numbers import written
from oddsmith.model.questions import Question
from oddsmith.model.rules import Rule
from oddsmith.model.source.entry import Entry

_WIDTH = 100


class _Block(dict[str, Any]):
    """A mapping that is written a key to a line, however short."""


require_libyaml()


class _Dumper(yaml.CSafeDumper):
    """Writes every scalar as text, as the reader takes it, so `no` and `010` need no quotes."""

    yaml_implicit_resolvers: Any = {"<": [("merge", re.compile("<<$"))]}  # noqa: RUF012

    def ignore_aliases(self, data: object) -> bool:
        return True

    def represent_data(self, data: Any) -> yaml.Node:
        if isinstance(data, Mapping):
            flow = not isinstance(data, _Block) and _fits_a_line([*data, *data.values()])
            return self.represent_mapping("tag:yaml.org,2002:map", list(data.items()), flow)
        if isinstance(data, list | tuple):
            # A long list of single words wraps, so that it does not fill a page.
            words = all(isinstance(item, str) and " " not in item for item in data)
            flow = words or _fits_a_line(data)
            return self.represent_sequence("tag:yaml.org,2002:seq", data, flow)
        return self.represent_str(_scalar(data))


def _scalar(data: object) -> str:
    if isinstance(data, bool):
        return str(data).lower()
    if isinstance(data, Estimate):
        return data.spelling
    return written(data) if isinstance(data, float) else "" if data is None else str(data)


def _fits_a_line(items: Sequence[object]) -> bool:
    if any(isinstance(item, Mapping | list | tuple) for item in items):
        return False
    return sum(len(_scalar(item)) + 2 for item in items) < _WIDTH - 24


def yaml_text(data: Mapping[str, object]) -> str:
    """`data` as YAML in which each scalar reads back as its text."""
    return yaml.dump(_Block(data), Dumper=_Dumper, allow_unicode=True, width=_WIDTH)


def dumps(kb: KnowledgeBase) -> str:
    """YAML that loads back to the same beliefs. What was read from text keeps its comments."""
    if not isinstance(kb, KnowledgeBase):
        raise OddsmithError(
            f"dumps takes a knowledge base, not a {type(kb).__name__}", "call dumps(load(...))"
        )
    if kb.origin:
        return kb.origin.text
    heading = {
        "format": FORMAT,
        "title": kb.title,
        "description": kb.description,
        "source": kb.source,
    }
    policy = {key: getattr(kb.interview, key) for key in ("first", "mistake", "budget", "stop_at")}
    sections = {
        "interview": _stated(policy, kb.interview),
        "evidence": _Block({name: _evidence(question) for name, question in kb.evidence.items()}),
        "hypotheses": _Block({name: _hypothesis(h) for name, h in kb.hypotheses.items()}),
        "rules": [_rule(rule, kb) for rule in kb.rules],
        "examples": [_example(example, kb) for example in kb.examples],
    }
    parts = [_stated(heading, kb), *({key: part} for key, part in sections.items() if part)]
    return "\n".join(map(yaml_text, parts))


def _stated(keys: Mapping[str, object], entry: Entry | None = None) -> _Block:
    common = {"ignore": entry.ignore, "meta": entry.meta} if entry else {}
    return _Block({k: v for k, v in {**keys, **common}.items() if v is not None and v != ()})


def _question(question: Question) -> dict[str, object]:
    return {
        "ask": question.ask,
        "help": question.help,
        "when": question.when and str(question.when),
        "ask_when": question.ask_when and str(question.ask_when),
        "cost": None if question.cost == 1 else question.cost,
    }


def _evidence(question: Question) -> object:
    keys = {
        **_question(question),
        "values": question.values,
        "titles": _Block(question.titles) or None,
        "type": "number" if question.kind == "number" and not question.points else None,
        "points": _Block({str(item): points for item, points in question.points}) or None,
        "unit": question.unit,
        "range": question.range,
        "prior": question.prior,
        "aliases": question.aliases,
    }
    stated = _stated(keys, question)
    return question.ask if list(stated) == ["ask"] else stated


def _hypothesis(hypothesis: Hypothesis) -> _Block:
    decide = hypothesis.decide
    keys = {
        "title": hypothesis.title,
        "description": hypothesis.description,
        "prior": hypothesis.prior,
        "titles": _Block(hypothesis.titles) or None,
        "goal": hypothesis.goal,
        **(_question(hypothesis.question) if hypothesis.question else {}),
        "threshold": hypothesis.threshold,
        "losses": hypothesis.losses,
        "decide": decide and dict(zip(band_labels(decide.bands), decide.labels, strict=True)),
        "advice": _Block(hypothesis.advice) or None,
        "aliases": hypothesis.aliases,
        "cases": hypothesis.cases,
        "fixed": hypothesis.fixed or None,
    }
    return _stated(keys, hypothesis)


def _rule(rule: Rule, kb: KnowledgeBase) -> _Block:
    keys = {
        "id": rule.id,
        "if": str(rule.condition),
        "then": rule.hypothesis + (f" = {spelt_value(rule.value)}" if rule.value else ""),
        **rule.weights.spelt(kb.link(rule)),
        "group": rule.group,
        "why": rule.why,
        "source": rule.source,
        "fixed": rule.fixed or None,
    }
    return _stated(keys, rule)


def _example(example: Example, kb: KnowledgeBase) -> _Block:
    expect = {e.hypothesis: _expectation(e, kb.hypotheses[e.hypothesis]) for e in example.expect}
    return _stated({"answers": example.answers, "expect": expect}, example)


def _expectation(expectation: Expectation, hypothesis: Hypothesis) -> object:
    stated = expectation.probabilities
    if expectation.decision and not stated:
        return expectation.decision
    probability = stated if hypothesis.exclusive else stated["yes"]
    keys = {
        "decision": expectation.decision,
        "probability": probability,
        "within": expectation.within,
    }
    return dict(_stated(keys))
