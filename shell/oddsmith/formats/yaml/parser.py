"""YAML text to nodes, within limits.

The nodes are built from libyaml's events, because its own composer recurses in C without a limit
and forgets repeated keys.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NoReturn

import yaml

from oddsmith.diagnostics import Diagnostic, DocumentError, Place, Source
from oddsmith.errors import OddsmithError
from oddsmith.files import MAX_TEXT_BYTES
from oddsmith.formats.yaml.syntax_errors import (
    FLATTEN,
    MAX_DEPTH,
    TOO_DEEP,
    forbidden_character,
    syntax_problem,
)
from oddsmith.model.source.error_collector import ErrorCollector
from oddsmith.model.source.nodes import Faulty, Items, Pairs, Scalar, SourceNode, Span, is_empty
from oddsmith.text import quoted

MAX_VALUES = 5_000_000
MAX_ALIASED_VALUES = 1_000_000

_OPEN_INTERVAL = re.compile(r"(?:[0-9.,:/%eE+-]+|inf) *\((?:[0-9.]|CI)[^()]{0,60}")


@dataclass(slots=True)
class _Anchored:
    node: SourceNode
    values: int
    characters: int
    height: int


def require_libyaml() -> None:
    if not yaml.__with_libyaml__:
        raise OddsmithError(
            "this PyYAML was built without libyaml, which oddsmith needs",
            "run: pip install --force-reinstall --only-binary :all: pyyaml",
        )


def read_document(source: Source, faults: ErrorCollector) -> SourceNode:
    """Faults that leave the rest readable go to `faults`; any other raises DocumentError."""
    if len(source.text) > MAX_TEXT_BYTES:
        message = f"the text is larger than the limit of {MAX_TEXT_BYTES // 10**6} MB"
        raise DocumentError(
            [Diagnostic(message, "split it", "error", "limit", Place(source, 1, 1))]
        )
    if problem := forbidden_character(source):
        raise DocumentError([problem])
    require_libyaml()
    try:
        return _Builder(source, faults).document()
    except yaml.MarkedYAMLError as error:
        raise DocumentError([*faults.problems, syntax_problem(source, error)]) from None


class _Builder:
    def __init__(self, source: Source, faults: ErrorCollector) -> None:
        self.source = source
        self.faults = faults
        self.events: Iterator[Any] = yaml.parse(source.text, Loader=yaml.CBaseLoader)
        self.anchors: dict[str, _Anchored] = {}
        # These count the document as it would be with every alias written out.
        self.values = self.characters = self.deepest = 0
        self.aliased_values = self.aliased_characters = 0

    def document(self) -> SourceNode:
        root: SourceNode = Scalar(self.source, (1, 1, 1), "")
        for event in self.events:
            if isinstance(event, yaml.DocumentStartEvent):
                node = self.node(next(self.events), depth=0)
                if is_empty(root):
                    root = node
                elif not is_empty(node):
                    message = "a second YAML document starts here"
                    self.stop("yaml-syntax", message, event, "remove the ---")
        return root

    def stop(self, code: str, message: str, event: Any, help: str) -> NoReturn:
        self.faults.add(code, message, self.place(event), help)
        raise DocumentError(self.faults.problems)

    def place(self, event: Any) -> Place:
        return Place(self.source, *_span(event))

    def node(self, event: Any, depth: int) -> SourceNode:
        if isinstance(event, yaml.AliasEvent):
            return self.alias(event, depth)
        if event.anchor is None:
            return self.unanchored(event, depth)
        self.anchors.pop(event.anchor, None)
        values, characters, deepest = self.values, self.characters, self.deepest
        self.deepest = depth
        node = self.unanchored(event, depth)
        self.anchors[event.anchor] = _Anchored(
            node, self.values - values, self.characters - characters, self.deepest - depth
        )
        self.deepest = max(deepest, self.deepest)
        return node

    def unanchored(self, event: Any, depth: int) -> SourceNode:
        self.values += 1
        if self.values > MAX_VALUES:
            self.stop("limit", f"the file has more than {MAX_VALUES:,} values", event, "split it")
        node: SourceNode
        if isinstance(event, yaml.ScalarEvent):
            self.characters += len(event.value)
            node = Scalar(self.source, _span(event), event.value, plain=not event.style)
        else:
            self.reach(depth + 1, event)
            children = self.children(depth + 1)
            is_list = isinstance(event, yaml.SequenceStartEvent)
            is_block = children and not (is_list or event.flow_style)
            place = children[0].place if is_block else self.place(event)
            node = Items(place, children) if is_list else self.mapping(place, children)
        if event.tag is None:
            return node
        help = "to negate a condition write 'not'; to mean the ! as text, put the value in quotes"
        self.faults.add("yaml-tag", f"YAML reads {quoted(event.tag)} as a tag", node.place, help)
        return Faulty(node.place)

    def children(self, depth: int) -> list[SourceNode]:
        nodes = []
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            nodes.append(self.node(event, depth))
        return nodes

    def reach(self, depth: int, event: Any) -> None:
        if depth > MAX_DEPTH:
            self.stop("limit", TOO_DEEP, event, FLATTEN)
        self.deepest = max(self.deepest, depth)

    def alias(self, event: Any, depth: int) -> SourceNode:
        anchored = self.anchors.get(event.anchor)
        if anchored is None:
            message = f"no anchor {quoted(event.anchor)} ends before this alias"
            help = self.faults.suggest(event.anchor, self.anchors, "anchors")
            help += "; to mean the * as text, put the value in quotes" * (not self.anchors)
            self.faults.add("unknown-anchor", message, self.place(event), help)
            return Faulty(self.place(event))
        self.reach(depth + anchored.height, event)
        self.values += anchored.values
        self.characters += anchored.characters
        self.aliased_values += anchored.values
        self.aliased_characters += anchored.characters
        if self.aliased_values > MAX_ALIASED_VALUES or self.aliased_characters > MAX_TEXT_BYTES:
            limit = f"{MAX_ALIASED_VALUES:,} values or {MAX_TEXT_BYTES // 10**6} MB"
            self.stop("limit", f"aliases expand past the limit of {limit}", event, "use fewer")
        return anchored.node

    def mapping(self, place: Place, children: list[SourceNode]) -> SourceNode:
        own, merges = Pairs(place, {}, {}), False
        for key, value in _rejoined(list(zip(children[::2], children[1::2], strict=True))):
            if not isinstance(key, Scalar):
                if not isinstance(key, Faulty):
                    help = "put text that starts with [ or { in quotes"
                    self.faults.add("wrong-type", "a key must be plain text", key.place, help)
            elif key.text in own.by_key:
                first = own.key(key.text).place.line
                help = f"it first stands on line {first}; keep one, or start a new entry with -"
                self.faults.add("repeated-key", f"{quoted(key.text)} is repeated", key.place, help)
            else:
                own.by_key[key.text], own.key_spans[key.text] = value, key.span
                merges |= key.text == "<<" and key.plain
        return self.merged(own) if merges else own

    def merged(self, own: Pairs) -> SourceNode:
        """Keys come where the `<<` stands, since the order of bands matters. Own values win."""
        whole = Pairs(own.place, {}, {})
        for text, value in own.by_key.items():
            if text != "<<":
                whole.by_key[text], whole.key_spans[text] = value, own.key_spans[text]
                continue
            for node in value.items if isinstance(value, Items) else [value]:
                if not (mapping := self.faults.pairs(node, "what << merges", "<<: *anchor")):
                    return Faulty(own.place)
                for key, inherited in mapping.by_key.items():
                    whole.by_key.setdefault(key, inherited)
                    whole.key_spans.setdefault(key, mapping.key_spans[key])
        return whole


def _span(event: Any) -> Span:
    start, end = event.start_mark, event.end_mark
    length = end.column - start.column if end.line == start.line else 100
    return start.line + 1, start.column + 1, max(1, length)


def _rejoined(pairs: list[tuple[SourceNode, SourceNode]]) -> list[tuple[SourceNode, SourceNode]]:
    """Puts back together what a comma parts inside { }.

    `{ls: 5 (2, 8)}` then reads as it looks, and the decimal comma of `{ls: 2,5}` can be named.
    """
    whole: list[tuple[SourceNode, SourceNode]] = []
    for key, value in pairs:
        if whole and is_empty(value) and (number := _across_comma(whole[-1][1], key)):
            whole[-1] = (whole[-1][0], number)
        elif whole and is_empty(whole[-1][1]) and (number := _across_comma(whole[-1][0], key)):
            whole[-1] = (number, value)
        else:
            whole.append((key, value))
    return whole


def _across_comma(left: SourceNode, right: SourceNode) -> Scalar | None:
    if not (isinstance(left, Scalar) and isinstance(right, Scalar) and left.plain and right.plain):
        return None
    start = left.place
    if right.place.line != start.line:
        return None
    gap = right.place.column - start.column - start.length
    is_decimal = gap == 1 and re.fullmatch("[0-9]{2}", left.text[-1:] + right.text[:1])
    if not (is_decimal or (_OPEN_INTERVAL.fullmatch(left.text) and gap > 0)):
        return None
    text = f"{left.text},{' ' * (gap - 1)}{right.text}"
    return Scalar(start.source, (start.line, start.column, len(text)), text)
