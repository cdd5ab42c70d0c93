"""The description of a learned file, by which `--base` knows how its weights were fitted."""

import re

from oddsmith.diagnostics import Diagnostic
from oddsmith.errors import OddsmithError
from oddsmith.formats.loading import loads
from oddsmith.formats.yaml.editing import edited
from oddsmith.learning.options import METHODS
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.model.source.nodes import Scalar
from oddsmith.numeric.rounding import count_text

_METHOD = re.compile(rf"\bby\s+the\s+({'|'.join(METHODS)})\s+method\b")
_OWN_WORDS = re.compile(r"Learned from \S+ cases by the \w+ method\.")


def description(method: str | None, cases: float) -> str:
    return f"Learned from {count_text(cases)} cases by the {method or 'counts'} method."


def learned_by(kb: KnowledgeBase) -> str | None:
    found = _METHOD.search(kb.description or "")
    return found[1] if found else None


def method_for(kb: KnowledgeBase, asked: str | None) -> tuple[str, list[Diagnostic]]:
    """The method by which to update it. Weights that hold only together must not be counted."""
    before = learned_by(kb)
    if before not in ("joint", "tree") or asked == "joint":
        return asked or "counts", []
    said = f"the base was learned by the {before} method, so its weights hold only together"
    if asked:
        help = "--method joint fits them together"
        return asked, [Diagnostic(f"{said}, yet each is now counted alone", help, "warning")]
    if before == "tree":
        raise OddsmithError(
            said, "give --method joint to fit them together, or learn a new tree without --base"
        )
    return "joint", [Diagnostic("the base was fitted jointly, and so is this update")]


def redescribed(kb: KnowledgeBase, method: str, cases: float | None) -> KnowledgeBase:
    """With its description brought up to date, unless an author has reworded it."""
    stated = kb.node and kb.node.get("description")
    if not (isinstance(stated, Scalar) and _OWN_WORDS.fullmatch(stated.text) and cases):
        return kb
    assert kb.origin
    before = learned_by(kb)
    # Counting is the second half of the other methods, which found the rules.
    kept = before if method == "counts" and before not in ("joint", "tree") else method
    return loads(edited(kb.origin, {stated: description(kept, cases)}))
