"""The entries under `evidence`."""

import math
from collections import Counter
from dataclasses import replace
from functools import partial

from oddsmith.errors import SpellingError
from oddsmith.formats.yaml import schema
from oddsmith.formats.yaml.reader.symbol_table import Symbol, SymbolTable
from oddsmith.model.labels import Labels
from oddsmith.model.numbers import read_amount, read_measurement, read_prior
from oddsmith.model.questions import Kind, Question
from oddsmith.model.source.fields import Fields
from oddsmith.model.source.mappings import declared_values, read_by_value
from oddsmith.model.source.nodes import Pairs, Scalar, SourceNode, is_empty
from oddsmith.text import fold, half_width, quoted

_KINDS: dict[str, Kind] = {"number": "number", "choice": "choice", "yes/no": "yes/no"}


def read_evidence(key: Scalar, node: SourceNode, symbols: SymbolTable) -> Question | None:
    """The question without its conditions, which have to wait until every name is declared."""
    name, faults = key.text.strip(), symbols.faults
    if isinstance(node, Scalar):
        node = Pairs(key.place, {} if is_empty(node) else {"ask": node}, {"ask": key.span})
    mapping = faults.pairs(
        node, f"evidence {quoted(name)}", "{ask: Which colour?, values: [red, blue]}"
    )
    if mapping is None:
        symbols.declare(key, Symbol(name, None))
        return None
    fields = Fields(mapping, schema.EVIDENCE, "evidence", faults)
    question = question_from(fields, key)
    kind = _kind(fields)
    if kind == "choice" and (values := _values(fields)):
        question = replace(question, kind=kind, values=values)
        question = replace(question, titles=read_titles(fields, question.labels, name))
        subject = Symbol(name, "values", question.labels)
    elif kind == "number":
        unit = fields.text("unit")
        question = replace(question, kind=kind, unit=unit, range=_range(fields, unit))
        subject = Symbol(name, None if "unit" in fields.meant else kind, unit=unit)
    elif kind == "yes/no":
        question = replace(question, prior=fields.read("prior", read_prior))
        subject = Symbol(name, None if fields.has_strays else kind)
    else:
        subject = Symbol(name, None)
    return question if symbols.declare(key, subject) and subject.kind else None


def question_from(fields: Fields, key: Scalar) -> Question:
    """The keys that evidence shares with an answerable hypothesis."""
    name = key.text.strip()
    cost = fields.read("cost", read_amount)
    return Question(
        name=name,
        ask=fields.text("ask") or name,
        help=fields.text("help"),
        aliases=fields.texts("aliases"),
        cost=1.0 if cost is None else cost,
        **fields.entry(key.place),
    )


def read_titles(fields: Fields, labels: Labels, owner: str) -> dict[str, str]:
    example = f"{{{labels.labels[0]}: What people should see}}"
    if not (fields.filled("titles") and (mapping := fields.mapping("titles", example))):
        return {}
    read = partial(fields.faults.read, parse=str, what="a title")
    texts = read_by_value(mapping, labels, owner, read, fields.faults, default="") or ()
    titles = {value: text for value, text in zip(labels.labels, texts, strict=False) if text}
    ((shown, count),) = Counter(titles.get(v, v) for v in labels.labels).most_common(1)
    if count > 1:
        message = f"people would see {quoted(shown)} for two values"
        fields.fault("titles", "repeated-name", message, "give each its own title")
    return titles


def _read_kind(text: str) -> Kind:
    if (word := half_width(fold(text))) not in _KINDS:
        help = (
            "write type: number for a measurement; a choice needs only values, and yes/no nothing"
        )
        raise SpellingError(f"{quoted(text)} is not a type of evidence", help)
    return _KINDS[word]


def _kind(fields: Fields) -> Kind | None:
    kind: Kind | None = "choice" if "values" in fields else "yes/no"
    if "points" in fields:
        kind = "number"
        for part in ("cost", "ask_when"):
            fields.forbid(
                part, f"a total is never put, so it has no {part}", "move it to the items"
            )
    if "type" in fields and (kind := fields.read("type", _read_kind)) is None:
        return None
    if kind != "number" and (key := next((k for k in ("unit", "range") if k in fields), None)):
        fields.forbid(key, f"only a number has a {key}", "add type: number")
        return None
    if kind != "number" and "points" in fields:
        fields.forbid("points", "only a number has points", "remove type")
        return None
    if kind != "choice" and "values" in fields:
        rival = "points" if "points" in fields else "type"
        fields.forbid("values", "only a choice has values", f"remove values, or remove {rival}")
        return None
    if kind != "choice":
        fields.forbid("titles", "only a choice has titles", "put its wording under ask")
    if kind != "yes/no":
        fields.forbid("prior", "only yes/no evidence has a prior", "remove it")
    return kind


def _values(fields: Fields) -> tuple[str, ...] | None:
    fields.require("values", "list them, as in values: [red, green]")
    items = fields.items("values", "[red, green]")
    if items is not None and len(items) < 2:
        help = "part the values with commas; for yes/no evidence, leave values out"
        fields.fault("values", "bad-value", "a choice needs two values or more", help)
        return None
    return declared_values(items, fields.faults) if items else None


def _range(fields: Fields, unit: str | None) -> tuple[float, float] | None:
    def read_end(text: str) -> float:
        if fold(text).lstrip("+-") in ("inf", ".inf"):
            return -math.inf if text.startswith("-") else math.inf
        return read_measurement(text, unit)

    if (items := fields.items("range", "[0, 100]")) is None:
        return None
    if len(items) != 2:
        help = "write it like [0, 37.5], with a decimal point and not a decimal comma"
        fields.fault("range", "bad-value", "a range is two numbers", help)
        return None
    low, high = (fields.faults.read(item, read_end, "an end of the range") for item in items)
    if low is None or high is None:
        return None
    if low > high or low == math.inf or high == -math.inf:
        fields.fault("range", "bad-value", "no number lies in this range", "put the least first")
        return None
    return low, high
