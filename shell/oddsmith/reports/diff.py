"""A comparison of two versions as the terminal shows it: the decisions first, then the changes."""

import math
import shlex
from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.text import Text

from oddsmith.comparing.causes import Cause, Disagreement
from oddsmith.comparing.changes.change import Change, Detail
from oddsmith.comparing.results import CaseComparison, Comparison, GoalMoves
from oddsmith.reports.common.styles import FOR, HEADING, LEVELS, MUTED
from oddsmith.text import counted, figure, listed, one_line, percent, printable, shortened

_FEW = 3
_MOST_MOVES = 10
_MOST_CHANGES = 20
_MOST_DETAILS = 4
_ALL = 10**9
_REFUSED = "refused"


def comparison_view(found: Comparison, show_all: bool) -> RenderableType:
    def most(usual: int) -> int:
        return _ALL if show_all else usual

    blocks: list[RenderableType] = [Group(*_decisions(found, most(_FEW)))]
    if found.not_compared:
        blocks.append(_section("Not compared", _cut(found.not_compared, most(_MOST_MOVES))))
    if found.cases:
        blocks += _cases(found.cases, most(_MOST_MOVES), most(_FEW))
    if found.changes:
        # What is responsible for the witness comes first, and then what could be.
        blamed = [cause.change for cause in found.disagreement.causes] if found.disagreement else []
        ranks = {id(change): place for place, change in enumerate(blamed)}
        changes = sorted(found.changes, key=lambda c: (ranks.get(id(c), _ALL), not c.moves))
        lines = [line for c in changes[: most(_MOST_CHANGES)] for line in _change(c, show_all)]
        lines += _more(len(changes) - most(_MOST_CHANGES))
        blocks.append(_section(counted(len(changes), "change"), lines))
    return Group(*[part for block in blocks for part in (block, "")][:-1])


def _decisions(found: Comparison, most: int) -> Iterator[RenderableType]:
    unknown = [goal for goal, same in found.goals.items() if same is None]
    if found.witness is not None and (how := found.disagreement):
        goals = listed((goal for goal, same in found.goals.items() if same is False), most=most)
        yield Text(f"The decisions on {goals} differ.", LEVELS["warning"])
        answers = " ".join(shlex.quote(f"{name}={a}") for name, a in found.witness.items())
        which = "A shortest case" if found.witness_is_shortest else "A short case"
        lines = [f"{which} that shows it: {answers}" if answers else "They do with no answers."]
        lines += [f"{how.goal}: {_move(how)}", *(f"by {cause}" for cause in _causes(how, most))]
        yield Padding(Group(*(Text(one_line(line)) for line in lines)), (0, 0, 0, 2))
    elif found.same_decisions:
        yield from _proof(found)
    elif not found.goals:
        yield Text("The two have no goal in common, so no decision is compared.", LEVELS["note"])
    if unknown:
        yield Text(
            f"The search ran out before it could tell whether the decisions on "
            f"{listed(unknown, most=most)} differ. Try --effort 10.",
            LEVELS["note"],
        )


def _proof(found: Comparison) -> Iterator[Text]:
    answers = "sure answers" if found.unsure_may_matter else "answers"
    proof = f"the same {answers} lead to the same decisions, by proof."
    if found.not_compared:
        yield Text(f"As far as they can be compared, {proof}", LEVELS["note"])
    elif found.changes:
        yield Text(proof.capitalize(), LEVELS["note"] if found.interviews_may_differ else FOR)
    else:
        yield Text(f"No change in meaning{' for sure answers' * found.unsure_may_matter}.", FOR)
    if found.interviews_may_differ:
        caution = "But an interview may gather other answers, and so end in another decision."
        yield Text(caution, LEVELS["note"])
    if found.unsure_may_matter:
        yield Text("Unsure answers, such as 70%, might be decided differently.", MUTED)


def _move(how: Disagreement) -> str:
    undecided = "every cause ruled out" if how.no_cause_left else f"{_REFUSED} as a contradiction"
    ends = (
        undecided
        if p is None
        else f"{decision} at {percent(p, [o for o in how.probabilities if o is not None])}"
        for decision, p in zip(how.decisions, how.probabilities, strict=True)
    )
    return " → ".join(ends)


def _causes(how: Disagreement, most: int) -> list[str]:
    rest = [f"{counted(len(how.causes) - most, 'smaller change')}"] * (len(how.causes) > most)
    old, new = how.probabilities
    is_tie = not how.causes and old is not None and new is not None and math.isclose(old, new)
    tie = ["a tie, which goes to the value that is listed first"] * is_tie
    return [*map(_cause, how.causes[:most]), *rest, *tie]


def _cause(cause: Cause) -> str:
    if cause.found_by:
        return f"{_title(cause.change)}, whose column only the {cause.found_by} version finds"
    if not cause.change.rules and len(details := cause.change.details) == 1:
        text = _detail(details[0], is_changed=True, show_all=False)
        return f"{_title(cause.change)}: {text.removeprefix(f'{cause.change.kind}: ')}"
    if not cause.ratios:
        return _title(cause.change)
    digits = next((n for n in range(3, 13) if len({figure(r, n) for r in cause.ratios}) > 1), 3)
    old, new = (figure(ratio, digits) for ratio in cause.ratios)
    sign = "×" if cause.change.rules else "odds of "
    return f"{_title(cause.change)}: {sign}{old} → {sign}{new}"


def _title(change: Change) -> str:
    if change.rules:
        return f"the rule '{change.subject}'"
    if change.kind in ("question", "hypothesis"):
        return f"the {change.kind} {change.subject}"
    return (
        "the interview" if change.kind == "interview" else f"the {change.kind} of {change.subject}"
    )


def _change(change: Change, show_all: bool) -> Iterator[Text]:
    old = "old " * (change.action == "removed")
    where = f" ({old}line {change.line})" if change.line else ""
    yield Text.assemble(one_line(f"{change.action.capitalize()} {_title(change)}"), (where, MUTED))
    # An edit to `otherwise` changes many numbers alike, and one of those shows it.
    unlike = {(detail.old, detail.new): detail for detail in reversed(change.details)}
    shown = change.details
    if not show_all and len(shown) > _MOST_DETAILS + 1:
        shown = tuple(d for d in shown if unlike[d.old, d.new] is d)[:_MOST_DETAILS]
    texts = [_detail(detail, change.action == "changed", show_all) for detail in shown]
    texts += [f"and {len(change.details) - len(shown):,} more"] * (shown != change.details)
    for line in texts if len("; ".join(texts)) > 90 else ["; ".join(texts)] * bool(texts):
        yield Text(f"  {line}")


def _detail(detail: Detail, is_changed: bool, show_all: bool) -> str:
    old, new = (one_line(text or "none") for text in (detail.old, detail.new))
    if not show_all:
        # Long texts are shown from just before where they part.
        parting = next(
            (n for n, (a, b) in enumerate(zip(old, new, strict=False)) if a != b),
            min(len(old), len(new)),
        )
        start = parting - 15 if max(len(old), len(new)) > 70 else 0
        old, new = (shortened(f"…{text[start:]}" if start > 0 else text, 70) for text in (old, new))
    shown = f"{old} → {new}" if is_changed else old if detail.new is None else new
    return f"{one_line(detail.what)}: {shown}"


def _cases(cases: CaseComparison, most: int, few: int) -> Iterator[RenderableType]:
    total = cases.count - cases.errors
    goals = [(name, own) for name, own in cases.goals.items() if own.moves or own.scores]
    share = f" ({percent(cases.changed / total)})" if cases.changed else ""
    yield Text(
        f"The decision changes in {cases.changed:,} of {counted(total, cases.noun)}{share}.",
        HEADING,
    )
    for name, own in goals[:most]:
        moves = [f"{m.cases:>9,}  {m.old or _REFUSED} → {m.new or _REFUSED}" for m in own.moves]
        indent = 9 - len(f"{own.moves[0].cases:,}") if moves else 0
        lines: list[RenderableType] = [*_cut([move[indent:] for move in moves], most)]
        # One example of each move before the second of any.
        firsts = {case.how.decisions: case for case in reversed(own.examples)}
        examples = sorted(own.examples, key=lambda case: firsts[case.how.decisions] is not case)
        for case in examples[:few]:
            label = f" ({shortened(case.label, 30)})" if case.label else ""
            place = "On some ground" if case.row is None else f"Row {case.row}{label}"
            lines.append(Text(one_line(f"{place}: {_move(case.how)}")))
            lines += [
                Text(f"  by {one_line(cause)}", MUTED) for cause in _causes(case.how, few - 1)
            ]
        yield Group(_section(name, lines), *_scores(own))
    yield from _more(len(goals) - most)


def _scores(own: GoalMoves) -> Iterator[RenderableType]:
    if own.scores:
        # Scores load the libraries that a comparison without them should not wait for.
        from oddsmith.reports.common.scores import Grid, cases_text, figures_grid, grid_table

        old, new = ({row[0]: row[1] for row in figures_grid(side).rows} for side in own.scores)
        rows = [[label, old.get(label, ""), new.get(label, "")] for label in old | new]
        yield grid_table(Grid([f"{cases_text(own.scores[0].cases)} scored", "Old", "New"], rows))


def _section(title: str, lines: Sequence[RenderableType]) -> RenderableType:
    return Group(Text(one_line(title), HEADING), Padding(Group(*lines), (0, 0, 0, 2)))


def _cut(lines: Sequence[str], most: int) -> list[Text]:
    return [
        *(Text(printable(line).replace("\n", " ")) for line in lines[:most]),
        *_more(len(lines) - most),
    ]


def _more(count: int) -> list[Text]:
    return [Text(f"… and {count:,} more, which --all shows", MUTED)] * (count > 0)
