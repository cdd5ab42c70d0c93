"""A whole knowledge base, from its top-level keys to the cycles among its rules."""

from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import Any

from oddsmith.diagnostics import DocumentError, Source
from oddsmith.errors import SpellingError
from oddsmith.formats.yaml import schema
from oddsmith.formats.yaml.parser import read_document
from oddsmith.formats.yaml.reader.conditions import read_condition
from oddsmith.formats.yaml.reader.evidence import read_evidence
from oddsmith.formats.yaml.reader.examples import read_example
from oddsmith.formats.yaml.reader.hypotheses import read_hypothesis
from oddsmith.formats.yaml.reader.interview import read_interview, report_repairs
from oddsmith.formats.yaml.reader.points import read_points
from oddsmith.formats.yaml.reader.rules import read_rules
from oddsmith.formats.yaml.reader.symbol_table import SymbolTable
from oddsmith.model.conditions import has_belief_test, names_in
from oddsmith.model.hypotheses import Hypothesis
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.model.numbers import as_number
from oddsmith.model.questions import Question
from oddsmith.model.source.error_collector import ErrorCollector
from oddsmith.model.source.fields import Fields
from oddsmith.model.source.nodes import Pairs, Scalar, SourceNode, is_empty
from oddsmith.text import nearest, quoted

_MOST_CYCLES_NAMED = 10


def read_knowledge_base(source: Source) -> KnowledgeBase:
    faults = ErrorCollector()
    root = read_document(source, faults)
    if isinstance(root, Pairs):
        refuse_other_formats(root, schema.FORMAT, faults)
    if not isinstance(root, Pairs) or _is_another_programs(root):
        message = "the file is empty" if is_empty(root) else "this is not a knowledge base"
        help = "it needs evidence, hypotheses and rules; `oddsmith new FILE` writes a starter"
        faults.add("wrong-type", message, root.place, help)
        raise DocumentError(faults.problems)
    fields = Fields(root, schema.FILE, "the file", faults)
    # What stands under a misspelt section is still worth reading, and the other sections need it.
    fields.values |= fields.meant
    symbols = SymbolTable(faults)
    symbols.is_whole = not fields.has_strays
    evidence, hypotheses = _declarations(fields, symbols)
    rules = _list(fields, "rules", "- {if: fever, then: flu, ls: 3}")
    kb = KnowledgeBase(
        evidence=evidence,
        hypotheses=hypotheses,
        rules=read_rules(rules, symbols, evidence, hypotheses),
        title=fields.text("title"),
        description=fields.text("description"),
        source=fields.text("source"),
        **fields.entry(),
    )
    _report_cycles(kb, faults)
    report_repairs(kb, faults)
    # A rule that could not be read may be the very one that makes a hypothesis no goal.
    if len(kb.rules) == len(rules):
        _report_asked_goals(kb, faults)
    nodes = _list(fields, "examples", "- {answers: {fever: yes}, expect: {flu: yes}}")
    examples = [read_example(node, kb, symbols) for node in nodes]
    interview = read_interview(fields, kb, symbols)
    faults.raise_any()
    kb = replace(kb, examples=tuple(filter(None, examples)), interview=interview)
    object.__setattr__(kb, "origin", source)
    return kb


def _is_another_programs(root: Pairs) -> bool:
    """It has none of our sections, even misspelt, so a list of its stray keys would not help."""
    sections = ("evidence", "hypotheses", "rules")
    strays = root.by_key.keys() - schema.FILE.keys()
    return bool(strays) and not any(nearest(key, sections, 0.7) for key in root.by_key)


def refuse_other_formats(root: Pairs, newest: int, faults: ErrorCollector) -> None:
    """Stops at a newer format, whose other keys this version cannot judge."""
    if (node := root.get("format")) is None:
        return

    def read_format(text: str) -> float:
        if (number := as_number(text)) is None or number < 1:
            raise SpellingError(f"{quoted(text)} is not a format", f"write format: {newest}")
        return number

    if (version := faults.read(node, read_format, "format")) and version > newest:
        message = f"this file is in format {version:g}; upgrade oddsmith to open it"
        faults.problems.clear()
        faults.add("newer-format", message, node.place, f"this version reads up to format {newest}")
        faults.raise_any()


def _list(fields: Fields, key: str, example: str) -> list[SourceNode]:
    return (fields.items(key, example) or []) if fields.filled(key) else []


def _entries(
    fields: Fields, key: str, example: str, symbols: SymbolTable
) -> list[tuple[Scalar, SourceNode]]:
    if not fields.filled(key):
        return []
    mapping = fields.mapping(key, f"{example}, with no dash before a name")
    symbols.is_whole &= mapping is not None
    return mapping.entries() if mapping else []


def _declarations(
    fields: Fields, symbols: SymbolTable
) -> tuple[dict[str, Question], dict[str, Hypothesis]]:
    evidence = [
        read_evidence(key, node, symbols)
        for key, node in _entries(fields, "evidence", "fever: Is there a fever?", symbols)
    ]
    hypotheses = [
        read_hypothesis(key, node, symbols)
        for key, node in _entries(fields, "hypotheses", "flu: {prior: 10%}", symbols)
    ]
    if not hypotheses and symbols.is_whole:
        help = "add one, as in hypotheses: {flu: {prior: 10%}}"
        place = fields.place("hypotheses")
        fields.faults.add("missing-key", "the file has no hypotheses", place, help)
        symbols.is_whole = False
    return (
        {question.name: _with_conditions(question, symbols) for question in evidence if question},
        {
            h.name: replace(h, question=_with_conditions(h.question, symbols)) if h.question else h
            for h in hypotheses
            if h
        },
    )


def _with_conditions(question: Question, symbols: SymbolTable) -> Question:
    stated = question.node.by_key if question.node else {}
    found: dict[str, Any] = {
        key: read_condition(stated[key], symbols, key)
        for key in ("when", "ask_when")
        if key in stated
    }
    if "points" in stated and question.kind == "number":
        found["points"] = read_points(stated["points"], symbols)
    return replace(question, **found) if found else question


def _report_asked_goals(kb: KnowledgeBase, faults: ErrorCollector) -> None:
    for name, goal in kb.goals.items():
        if goal.question:
            message = f"{name} is a goal, which cannot be asked"
            help = "remove ask; or, if it is a step towards another hypothesis, add goal: false"
            faults.add("misplaced-key", message, goal.place_of("ask"), help)


def _report_cycles(kb: KnowledgeBase, faults: ErrorCollector) -> None:
    inputs = dict(kb.inputs)
    for _ in range(_MOST_CYCLES_NAMED):
        try:
            TopologicalSorter(inputs).prepare()
            return
        except CycleError as error:
            path: list[str] = error.args[1]
        links = set(pairwise(path))
        contexts = [
            question
            for name, question in kb.questions.items()
            if any((used, name) in links for used in names_in(question.when))
        ]
        places = [kb.totals[name].place_of("points") for name in path if name in kb.totals]
        places += [question.place_of("when") for question in contexts] + [
            rule.place_of("if")
            for rule in kb.rules
            if any((used, rule.hypothesis) in links for used in names_in(rule.condition))
        ]
        shown = path if len(path) <= 12 else [*path[:6], "…", *path[-5:]]
        help = f"remove one link of {' -> '.join(shown)}"
        if gated := next((q.name for q in contexts if has_belief_test(q.when)), None):
            help += f"; to steer the interview alone, give {gated} an ask_when for its when"
        faults.add("cycle", f"{path[0]} depends on itself", places[-1], help)
        inputs |= {name: [] for name in path}
