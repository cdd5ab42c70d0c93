"""Text that YAML has cut short at a #."""

import re
from collections.abc import Iterator, Sequence

from oddsmith.checking.warning_codes import all_entries, diagnostic
from oddsmith.diagnostics import Diagnostic
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.model.source.nodes import Items, Pairs, Scalar, SourceNode
from oddsmith.text import quoted

_TEXT_KEYS = (
    *("ask", "help", "title", "description", "why", "source", "advice"),
    *("values", "aliases", "unit", "decide", "group", "id", "titles"),
)


def cut_texts(kb: KnowledgeBase) -> Iterator[Diagnostic]:
    for entry in all_entries(kb):
        nodes = map(entry.node.get, _TEXT_KEYS) if entry.node else ()
        for text in (text for node in nodes for text in _scalars(node)):
            if text.plain and (lost := _lost_text(text)):
                message = f"YAML cut this text at #, and took {quoted(lost)} for a comment"
                help = "put the whole text in quotes"
                yield diagnostic("cut-text", message, text.place, help, (entry,))


def _scalars(node: SourceNode | None) -> list[Scalar]:
    inner: Sequence[SourceNode | None] = node.items if isinstance(node, Items) else [node]
    if isinstance(node, Pairs):
        inner = list(node.by_key.values())
    return [item for item in inner if isinstance(item, Scalar)]


def _lost_text(text: Scalar) -> str | None:
    """What follows the scalar on its last line, if that reads as the rest of it."""
    place = text.place
    lines = place.source.lines[place.line - 1 : place.line + 20]
    if not any("#" in line for line in lines):
        return None
    words = r"\s+".join(map(re.escape, text.text.split()[:200]))
    match = re.match(rf"{words}([ \t]+)(#[^\r\n]*)", "".join(lines)[place.column - 1 :])
    if not match:
        return None
    gap, comment = match[1], match[2].rstrip()
    is_unfinished = len(gap) == 1 and not text.text.endswith(("?", ".", "!", "？", "。"))
    runs_on = re.match(r"#(\S|\s*\d)", comment) or comment.endswith("?")
    return comment if re.match(r"#\d", comment) or (is_unfinished and runs_on) else None
