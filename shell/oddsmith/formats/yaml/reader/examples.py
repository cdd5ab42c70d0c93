"""The entries under `examples`."""

from functools import partial

from oddsmith.formats.yaml import schema
from oddsmith.formats.yaml.reader.hypotheses import has_unread_decisions
from oddsmith.formats.yaml.reader.symbol_table import SymbolTable
from oddsmith.model.answers import read_answer
from oddsmith.model.hypotheses import Hypothesis
from oddsmith.model.knowledge_base import Example, Expectation, KnowledgeBase
from oddsmith.model.labels import Labels
from oddsmith.model.numbers import read_probability
from oddsmith.model.source.error_collector import ErrorCollector
from oddsmith.model.source.fields import Fields
from oddsmith.model.source.mappings import read_by_value
from oddsmith.model.source.nodes import Pairs, Scalar, SourceNode, is_empty
from oddsmith.text import fold, quoted

_NOT_STATED = -1.0


def read_example(node: SourceNode, kb: KnowledgeBase, symbols: SymbolTable) -> Example | None:
    faults = symbols.faults
    if not (
        mapping := faults.pairs(node, "an example", "{answers: {fever: yes}, expect: {flu: yes}}")
    ):
        return None
    fields = Fields(mapping, schema.EXAMPLE, "an example", faults)
    fields.require("expect", "add a decision or a probability, as in expect: {flu: yes}")
    answers: dict[str, str] = {}
    for key, value in _known_pairs(fields, "answers", "{fever: yes}", symbols):
        if not (question := faults.read(key, kb.question, "a name")):
            continue
        if question.name in answers:
            faults.add(
                "repeated-key", f"{quoted(key.text)} is answered twice", key.place, "keep one"
            )
        if not is_empty(value):
            faults.read(value, partial(read_answer, question), "an answer")
        answers[question.name] = value.text if isinstance(value, Scalar) else ""
    expect = [
        _expectation(hypothesis, value, faults)
        for key, value in _known_pairs(fields, "expect", "{flu: yes}", symbols)
        if (hypothesis := faults.read(key, kb.hypothesis, "a name"))
    ]
    return Example(answers, tuple(expect), **fields.entry())


def _known_pairs(
    fields: Fields, key: str, example: str, symbols: SymbolTable
) -> list[tuple[Scalar, SourceNode]]:
    """The pairs under `key`, without those whose names have a fault of their own."""
    mapping = fields.mapping(key, example) if fields.filled(key) or key == "expect" else None

    def is_hidden(name: str) -> bool:
        subject = symbols.subjects.get(fold(name))
        return subject.kind is None if subject else not symbols.is_whole

    return [pair for pair in mapping.entries() if not is_hidden(pair[0].text)] if mapping else []


def _expectation(hypothesis: Hypothesis, node: SourceNode, faults: ErrorCollector) -> Expectation:
    def read_decision(text: str) -> str:
        if has_unread_decisions(hypothesis):
            return text
        decisions = hypothesis.decisions
        return decisions[Labels(decisions, "decision").index(text, hypothesis.name)]

    if not isinstance(node, Pairs):
        return Expectation(
            hypothesis.name, faults.read(node, read_decision, "a decision"), place=node.place
        )
    fields = Fields(node, schema.EXPECTATION, "an expectation", faults)
    if "decision" not in fields:
        fields.require("probability", "write it like {probability: 0.8, within: 0.01}")
    within = fields.read("within", read_probability)
    return Expectation(
        hypothesis.name,
        fields.read("decision", read_decision),
        _probabilities(hypothesis, fields) if "probability" in fields else {},
        Expectation.within if within is None else within,
        node.place,
    )


def _probabilities(hypothesis: Hypothesis, fields: Fields) -> dict[str, float]:
    node, faults = fields.values["probability"], fields.faults
    if not hypothesis.exclusive:
        return {"yes": fields.read("probability", read_probability) or 0.0}
    mapping = faults.pairs(node, "this probability", f"{{{hypothesis.values[0]}: 0.8}}")
    read = partial(faults.read, parse=read_probability, what="a probability")
    stated = mapping and read_by_value(
        mapping, hypothesis.labels, hypothesis.name, read, faults, _NOT_STATED
    )
    return {v: p for v, p in zip(hypothesis.values, stated or (), strict=False) if p != _NOT_STATED}
