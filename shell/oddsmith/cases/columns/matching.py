"""Which column holds what."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from oddsmith.cases.columns.advice import flag_for, special_flag
from oddsmith.cases.columns.headings import columns_called, heading_key
from oddsmith.cases.table import Table
from oddsmith.diagnostics import Diagnostic
from oddsmith.errors import OddsmithError
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.text import listed, nearest, quoted, suggestion

_MOST_SUGGESTIONS = 50
_MOST_ITEMS = 200


def question_headings(kb: KnowledgeBase) -> list[str]:
    """Every heading under which a question's answers may come."""
    return [name for q in kb.questions.values() for name in (q.name, *q.aliases)]


@dataclass(frozen=True)
class Matching:
    columns: dict[str, str]
    """For each question that has a column, that column's name in the table's chunks."""
    without_column: list[str]
    """The questions that are unknown for lack of a column."""
    unlisted: list[str]
    """The yes/no questions that no row lists, and that `--list` therefore makes no."""
    notices: list[Diagnostic]


def match_questions(kb: KnowledgeBase, table: Table, reserved: Sequence[str] = ()) -> Matching:
    """Columns in `reserved`, such as the outcome, answer no question."""
    free = {c: typed for c, typed in table.typed.items() if c not in reserved and typed.strip()}
    columns = _matches(kb, free, str.strip, taken={})
    # A column that is named for a hypothesis holds outcomes, however like a question it looks.
    outcomes = {
        name for h in kb.hypotheses.values() if not h.question for name in (h.name, *h.aliases)
    }
    used = set(columns.values())
    free = {c: h for c, h in free.items() if c not in used and h.strip() not in outcomes}
    columns |= _matches(kb, free, heading_key, taken=columns)
    used = set(columns.values())
    unused = [typed for column, typed in free.items() if column not in used]
    absent = [name for name in kb.questions if name not in columns and name not in kb.totals]
    unlisted = [name for name in absent if table.options.list and _could_be_item(kb, table, name)]
    absent = [name for name in absent if name not in unlisted]
    flag = flag_for(table, [h for name in absent for h in (*kb.questions[name].aliases, name)])
    if not (columns or unlisted):
        seen = (
            f"its headings are {listed(map(quoted, table.headings)) or 'missing'}; "
            f"the questions are {listed(kb.questions) or 'none'}"
        )
        raise OddsmithError(f"no column of {table.name} matches a question", flag or seen)
    notices = _warning("no column for {}: unknown in every case", absent, unused, flag)
    if len(table.head):
        notices += _warning("no row lists {}: no in every case", unlisted, unused)
        notices += _stray_items(kb, [item for item in table.items if item not in used])
    columns = {name: columns[name] for name in kb.questions if name in columns}
    return Matching(columns, absent, unlisted, notices)


def _could_be_item(kb: KnowledgeBase, table: Table, name: str) -> bool:
    question = kb.questions[name]
    headings = (name, *question.aliases)
    # It is no item if its column was set aside, or is one that --special would make.
    elsewhere = any(columns_called(table, h) or special_flag(table, h) for h in headings)
    return question.kind == "yes/no" and name in kb.evidence and not elsewhere


def _stray_items(kb: KnowledgeBase, items: list[str]) -> list[Diagnostic]:
    """An item that is misspelt, or joined to another, would otherwise make its question no."""

    def meant(key: str) -> str | None:
        within = (name for name in kb.evidence if f"_{name.lower()}_" in f"_{key}_")
        return nearest(key, kb.evidence, 0.8) or next(within, None)

    nearby = ((item, meant(heading_key(item))) for item in items[:_MOST_ITEMS])
    near = listed(f"{quoted(item)} for {name}" for item, name in nearby if name)
    message = f"listed, but no question of the knowledge base: {listed(map(quoted, items))}"
    if near:
        help = (
            f"correct any slip, such as {near}; items need a comma, semicolon or bar between them"
        )
        return [Diagnostic(message, help, "warning")]
    return [Diagnostic(message)] if items else []


def _warning(
    message: str, names: list[str], unused: list[str], flag: str | None = None
) -> list[Diagnostic]:
    nearby = ((name, nearest(name, unused, 0.5)) for name in names[:_MOST_SUGGESTIONS])
    near = listed(f"{quoted(heading)} for {name}" for name, heading in nearby if heading)
    help = flag or (
        f"did you mean {near}? Rename the column, or add it to `aliases`" if near else None
    )
    message = message.format(listed(names, most=_MOST_SUGGESTIONS))
    return [Diagnostic(message, help, "warning")] if names else []


def _matches(
    kb: KnowledgeBase, free: dict[str, str], form: Callable[[str], str], taken: dict[str, str]
) -> dict[str, str]:
    owners: dict[str, dict[str, None]] = {}
    for question in kb.questions.values():
        for heading in (question.name, *question.aliases):
            owners.setdefault(form(heading), {})[question.name] = None
    found: dict[str, str] = {}
    for column, typed in free.items():
        names = list(owners.get(form(typed), ()))
        if len(names) > 1:
            raise OddsmithError(
                f"the column {quoted(typed)} could answer {listed(names, 'or')}",
                "give it the exact name of one",
            )
        for name in names:
            if other := found.get(name) or taken.get(name):
                raise OddsmithError(
                    f"two columns answer {name}: {quoted(other)} and {quoted(typed)}",
                    "rename or remove one of them",
                )
            found[name] = column
    return found


def find_column(table: Table, wanted: str) -> str:
    """The name in the table's chunks of the column that a user means, as by `--target`."""
    found = columns_called(table, wanted)
    if len(found) == 1:
        return found[0]
    if found:
        raise OddsmithError(
            f"{table.name} has {len(found)} columns called {quoted(wanted)}",
            "rename or remove all but one",
        )
    reasons = {heading_key(c): "--list takes it in; name only the lists" for c in table.own}
    reasons |= {heading_key(c): f"it is left out, as {why}" for c, why in table.left_out.items()}
    help = reasons.get(heading_key(wanted)) or flag_for(table, [wanted], lists=False)
    raise OddsmithError(
        f"{table.name} has no column {quoted(wanted)}",
        help or suggestion(wanted, table.headings, "columns"),
    )
