"""A whole knowledge base from a spreadsheet, with notes on how that was read."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal

from oddsmith.cases.options import ReadingOptions
from oddsmith.cases.sources import read_grids
from oddsmith.diagnostics import Diagnostic
from oddsmith.errors import OddsmithError
from oddsmith.importing.actions import add_actions
from oddsmith.importing.causes import causes_in, draft_of_causes
from oddsmith.importing.draft import Draft, goal_of
from oddsmith.importing.findings import add_findings
from oddsmith.importing.headings import FORMS, USUAL_HEADINGS
from oddsmith.importing.ranges import read_range
from oddsmith.importing.scores import add_items, add_levels
from oddsmith.importing.sheet import Sheet
from oddsmith.importing.tables import tables_on
from oddsmith.model.conditions import names_in
from oddsmith.model.interview import InterviewPolicy
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.text import fold, listed, quoted

Shape = Literal["items", "levels", "findings", "causes"]

_SHAPES = (
    "for a finding in each row, head the columns LR+ and LR-; sensitivity and specificity; or TP, "
    "FN, FP and TN. For a score, head them Item and Points. For bands, head one LR or Risk. For "
    "findings by causes, give a column of probabilities to each cause, and a row named prior in "
    "place of --prior"
)
_PARTS = {
    "interval": "its intervals",
    "low": "its intervals' lower ends",
    "high": "its intervals' upper ends",
}


def knowledge_base_from(
    path: str, options: ReadingOptions, prior: str | None
) -> tuple[KnowledgeBase, list[Diagnostic]]:
    """`prior` is `H=P`, which every table needs but one of findings by causes."""
    title, shapes, notes = _tables(path, options, has_prior=bool(prior))
    if "causes" not in shapes.values():
        draft = _draft(shapes, prior)
    elif len(shapes) == 1:
        draft = draft_of_causes(*shapes)
    else:
        raise OddsmithError("a table of causes cannot be joined to another", "keep one table")
    for sheet in shapes:
        sheet.raise_any()
        draft.warn(sheet, sorted(sheet.empty), "no figures, so left out")
        notes += _columns_taken(sheet)
    if not draft.rules:
        raise OddsmithError(f"{path} has no row with figures")
    if choices := [name for name, q in draft.evidence.items() if q.kind == "choice"]:
        notes.append(Diagnostic(f"took {listed(choices)} for choices, in which just one row holds"))
    hypotheses, rules = {draft.goal.name: draft.goal}, tuple(draft.rules)
    # Whoever uses a score expects all of it, in the paper's order, before any test.
    names = list(draft.evidence)
    items = InterviewPolicy(first=tuple(names[: names.index(draft.total)]) if draft.total else ())
    kb = KnowledgeBase(
        draft.evidence, hypotheses, rules, title=title, source=Path(path).name, interview=items
    )
    if not (draft.goal.exclusive or draft.goal.decide):
        note = "it decides yes above 50%, until you add a threshold or decide bands to the file"
        draft.notes.append(Diagnostic(note))
    return kb, [*notes, *draft.notes]


def _tables(
    path: str, options: ReadingOptions, has_prior: bool
) -> tuple[str | None, dict[Sheet, Shape], list[Diagnostic]]:
    """The title, the tables to read, and what was left out."""
    grids = read_grids(path, USUAL_HEADINGS, options)
    found = [(grid, *tables_on(grid)) for grid in grids]
    shapes = {s: shape for *_, sheets in found for s in sheets if (shape := _shape(s, has_prior))}
    if not shapes:
        sheet = found[0][2][0]
        headings = listed(map(sheet.title, sheet.typed), most=6)
        raise OddsmithError(f"cannot tell the weights from the columns {headings}", _SHAPES)
    read = [(grid, title, sheets) for grid, title, sheets in found if shapes.keys() & sheets]
    # A score's items and bands often have a worksheet each. Other tables may be of other diseases.
    read = read if "items" in shapes.values() else read[:1]
    notes = [note for grid, _, _ in read for note in grid.notices]
    names = [grid.name for grid, _, _ in read]
    if others := [quoted(grid.name) for grid in grids if grid.name not in names]:
        notes.append(Diagnostic(f"did not read the sheet {listed(others, 'or')}; --sheet chooses"))
    sheets = [sheet for _, _, own in read for sheet in own]
    for sheet in sheets:
        if sheet not in shapes and sheet.rows:
            message = f"cannot tell what the table from row {sheet.rows[0]} holds, so left it out"
            notes.append(Diagnostic(message, level="warning"))
    return read[0][1], {sheet: shapes[sheet] for sheet in sheets if sheet in shapes}, notes


def _shape(sheet: Sheet, has_prior: bool) -> Shape | None:
    keys = sheet.columns.of_key
    weights = keys.keys() & {key for form in FORMS for key in form}
    if not sheet.rows:
        return None
    if weights == {"ls"}:
        # Papers head the ratios of bands LR+ too. Those of cut-offs would overlap, and be refused.
        labels = filter(None, sheet.texts[keys.get("points") or next(iter(sheet.typed))])
        if len(sheet.rows) > 1 and all((r := read_range(t)) and not r.within.name for t in labels):
            return "levels"
    if "lr" in keys and not weights & {"ls", "ln"}:
        return "levels"
    if weights:
        return "findings"
    if len(causes_in(sheet)) > 1 and not (has_prior or "points" in keys):
        return "causes"
    if "risk" in keys:
        return "levels"
    if "points" not in keys:
        return None
    # Items have words to name them, and bands have figures beside them.
    figures = list(causes_in(sheet))
    if figures and "wording" not in keys and _holds_bands(sheet, keys["points"]):
        raise OddsmithError(
            f"cannot tell what {sheet.title(figures[0])} gives for each band of "
            f"{sheet.title(keys['points'])}",
            "head it Risk and write each as a percentage, or head it LR if it holds ratios",
        )
    return "items"


def _holds_bands(sheet: Sheet, column: str) -> bool:
    ranges = filter(None, map(read_range, sheet.texts[column]))
    return column == next(iter(sheet.typed)) or any(r.within.low < r.within.high for r in ranges)


def _draft(shapes: dict[Sheet, Shape], prior: str | None) -> Draft:
    items = [sheet for sheet, shape in shapes.items() if shape == "items"]
    others = [sheet for sheet in shapes if sheet not in items]
    if items and not others:
        raise _no_bands()
    _refuse_several_hypotheses(others)
    draft = Draft(goal_of(prior))
    if items:
        titles = (
            s.typed[s.columns.of_key["points"]] for s in others if "points" in s.columns.of_key
        )
        add_items(draft, items, next(titles, "Score"))
    for sheet in others:
        if shapes[sheet] == "levels":
            ratios = add_levels(draft, sheet)
            if len(others) == len(draft.rules) == 1:
                add_actions(draft, sheet, ratios)
        else:
            add_findings(draft, sheet)
        sheet.raise_any()
    if draft.total:
        uses = sum(draft.total in names_in(rule.condition) for rule in draft.rules)
        if uses > 1:
            help = "keep the bands of one score from one study, or name a worksheet with --sheet"
            raise OddsmithError("several tables give weights to the total", help)
        if not uses:
            raise _no_bands()
    return draft


def _no_bands() -> OddsmithError:
    return OddsmithError(
        "the items have points, but nothing says what their total means",
        "below them, add a table headed Score and Risk (or Score and LR), with a row for each band "
        "of the total, such as 0 to 3; the paper that tested the score gives these",
    )


def _refuse_several_hypotheses(sheets: Sequence[Sheet]) -> None:
    for sheet in sheets:
        column = sheet.columns.of_key.get("hypothesis")
        if column and len(named := set(map(fold, sheet.texts[column])) - {""}) > 1:
            raise OddsmithError(
                f"{sheet.title(column)} names {len(named)} hypotheses, not one",
                "keep the rows of one, and add the others' rules to the file that this writes",
            )


def _columns_taken(sheet: Sheet) -> Iterator[Diagnostic]:
    by_use: dict[str, list[str]] = {}
    for column in filter(sheet.used.__contains__, sheet.typed):
        by_use.setdefault(sheet.used[column], []).append(column)
    taken, parts = set(sheet.used), []
    for use, own in by_use.items():
        beside = {p: c for column in own for p, c in sheet.columns.beside.get(column, {}).items()}
        taken |= {*beside.values()}
        in_percent = ", in percent" * bool(sheet.in_percent & {*own})
        parts.append(f"{listed(map(sheet.title, own), most=6)} for {use}{in_percent}")
        parts += [f"{sheet.title(c)} for {_PARTS[part]}" for part, c in beside.items()]
    yield Diagnostic(f"took {'; '.join(parts)}")
    if unused := [sheet.title(c) for c in sheet.typed if c not in taken and any(sheet.texts[c])]:
        yield Diagnostic(f"did not use {listed(unused, most=6)}")
