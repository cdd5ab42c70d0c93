"""A YAML document as text scalars, lists and mappings that remember where they were written."""

from dataclasses import dataclass
from typing import TypeAlias

from oddsmith.diagnostics import Place, Source

Span: TypeAlias = tuple[int, int, int]
"""A line, a column and a length. The garbage collector passes over every `Place` of a large file
again and again, but soon stops looking at a tuple of numbers."""


@dataclass(slots=True, eq=False)
class Scalar:
    source: Source
    span: Span
    text: str
    plain: bool = True
    """Whether it was written without quotes or a block indicator."""

    @property
    def place(self) -> Place:
        return Place(self.source, *self.span)


@dataclass(slots=True, eq=False)
class Items:
    place: Place
    items: list["SourceNode"]


@dataclass(slots=True, eq=False)
class Pairs:
    place: Place
    by_key: dict[str, "SourceNode"]
    """`<<` is already merged in."""
    key_spans: dict[str, Span]

    def get(self, key: str) -> "SourceNode | None":
        return self.by_key.get(key)

    def key(self, text: str) -> Scalar:
        return Scalar(self.place.source, self.key_spans[text], text)

    def entries(self) -> list[tuple[Scalar, "SourceNode"]]:
        return [(self.key(text), value) for text, value in self.by_key.items()]


@dataclass(slots=True, eq=False)
class Faulty:
    """Stands for a value whose fault is already reported, so that nothing reports it again."""

    place: Place


SourceNode: TypeAlias = Scalar | Items | Pairs | Faulty


def is_empty(node: SourceNode) -> bool:
    return isinstance(node, Scalar) and not node.text.strip()


def plain_data(node: SourceNode) -> object:
    """The node as dicts, lists and strings."""
    if isinstance(node, Pairs):
        return {text: plain_data(value) for text, value in node.by_key.items()}
    if isinstance(node, Items):
        return [plain_data(item) for item in node.items]
    return node.text if isinstance(node, Scalar) else ""
