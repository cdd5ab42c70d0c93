"""The checker's codes, and how `ignore` silences them."""

from collections.abc import Iterator

from oddsmith.diagnostics import Diagnostic, Level, Place
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.model.source.entry import Entry
from oddsmith.text import fold, quoted, suggestion

LEVELS: dict[str, Level] = {
    "failed-example": "error",
    "faulty-case": "error",
    "unreadable-file": "error",
    "fixed-decision": "warning",
    "useless-evidence": "warning",
    "irrelevant-evidence": "warning",
    "supporting-evidence": "warning",
    "undecided-evidence": "note",
    "unused-evidence": "warning",
    "unused-hypothesis": "warning",
    "no-rules": "warning",
    "never-fires": "warning",
    "counted-twice": "warning",
    "same-side": "warning",
    "rule-per-value": "warning",
    "rule-per-answer": "warning",
    "tests-the-prior": "warning",
    "over-budget": "warning",
    "closed-gate": "warning",
    "unused-policy": "warning",
    "certain-repairs": "warning",
    "blank-group": "warning",
    "cut-text": "warning",
    "unknown-ignore": "warning",
    "no-column": "warning",
    "case-file": "note",
    "two-paths": "note",
    "certain-weight": "note",
    "one-sided": "note",
    "prior-mismatch": "note",
    "or-of-values": "note",
}


def diagnostic(
    code: str,
    message: str,
    place: Place | None,
    help: str | None,
    entries: tuple[Entry, ...] = (),
    names: tuple[str, ...] = (),
) -> Diagnostic:
    """A diagnostic at its code's level. An `ignore` on any of `entries` silences it."""
    return Diagnostic(message, help, LEVELS[code], code, place, names, silenced(code, *entries))


def silenced(code: str, *entries: Entry) -> bool:
    return LEVELS[code] != "error" and any(code in map(fold, entry.ignore) for entry in entries)


def all_entries(kb: KnowledgeBase) -> tuple[Entry, ...]:
    named = (*kb.evidence.values(), *kb.hypotheses.values())
    return (kb, kb.interview, *named, *kb.rules, *kb.examples)


def entry_of(kb: KnowledgeBase, name: str) -> Entry:
    return kb.evidence.get(name) or kb.hypotheses[name]


def unknown_ignores(kb: KnowledgeBase) -> Iterator[Diagnostic]:
    codes = [code for code, level in LEVELS.items() if level != "error"]
    for entry in all_entries(kb):
        for code in entry.ignore:
            if fold(code) not in codes:
                is_error = fold(code) in LEVELS
                yield diagnostic(
                    "unknown-ignore",
                    f"{quoted(code)} is not the code of a warning or a note",
                    entry.place_of("ignore"),
                    "an error cannot be ignored" if is_error else suggestion(code, codes, "codes"),
                    (entry,),
                )
