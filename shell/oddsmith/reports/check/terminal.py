"""A check as the terminal shows it: each goal's verdicts, then the problems."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from oddsmith.checking.check import Report
from oddsmith.checking.usefulness.verdicts import Usefulness, shortlist
from oddsmith.diagnostics import Diagnostic
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.reports.case.infer import heading
from oddsmith.reports.check.summary import goal_summary, source_text, summary
from oddsmith.reports.check.wording import (
    Row,
    key_text,
    problem_counts,
    range_text,
    sentences,
    verdict_counts,
    verdict_rows,
)
from oddsmith.reports.common.messages import problem_text
from oddsmith.reports.common.styles import FOR, HEADING, LEVELS, MUTED
from oddsmith.text import counted, listed, one_line

_MOST_GOALS = 4
_MOST_ROWS = 20
_MOST_OF_A_CODE = 5
_MOST_OF_AN_ERROR = 50
_VERDICT_STYLES = {
    "decisive": FOR,
    "useless": LEVELS["warning"],
    "irrelevant": LEVELS["warning"],
    "undecided": LEVELS["note"],
}


def verdicts_view(report: Report, kb: KnowledgeBase, show_all: bool) -> RenderableType:
    if report.evidence:
        blocks = list(_question(report, kb, report.evidence, show_all))
    else:
        blocks = [Text(one_line(kb.title), MUTED)] if kb.title else []
        blocks += _goals(report, kb, show_all)
    return Group(*(part for block in blocks for part in (block, "")))


def problems_view(report: Report, show_all: bool) -> Text:
    return Text("\n\n").join([*_problems(report.problems, show_all), _last_line(report)])


def _question(
    report: Report, kb: KnowledgeBase, name: str, show_all: bool
) -> Iterator[RenderableType]:
    ask = one_line(kb.questions[name].ask)
    yield Text.assemble((ask, HEADING), (f" ({name})" * (ask != name), MUTED))
    if name in kb.totals and report.usefulness:
        yield Text(f"{name} is a total, which is judged by its items.")
        yield from _goals(report, kb, show_all)
        return
    if not report.usefulness:
        need = report.interview_needs.get(name)
        ending = f". But keep it, as {need}" if need else ", so it cannot change a decision"
        yield Text(f"{name} moves the belief in no goal{ending}.")
    shown = report.usefulness if show_all else report.usefulness[:_MOST_GOALS]
    for item in shown:
        yield _section(report, kb, item.goal, map(Text, sentences(report, kb, item)))
    if report.estimates and not all(item.is_idle for item in shown):
        yield Text(source_text(report.estimates), MUTED)
    if rest := report.usefulness[len(shown) :]:
        yield _cut(f"{counted(len(rest), 'more goal')} ({verdict_counts(rest)})", "--goal or --all")


def _goals(report: Report, kb: KnowledgeBase, show_all: bool) -> Iterator[RenderableType]:
    by_goal, overall = report.by_goal(), summary(report, kb, show_all)
    if len(by_goal) > 1 and overall:
        yield Text("\n".join(overall))
    if len(by_goal) > _MOST_GOALS and not show_all:
        yield _overview(report, by_goal)
        return
    for name, items in by_goal.items():
        goal, goal_range = kb.hypotheses[name], report.goal_ranges[name]
        lead = overall if len(by_goal) == 1 else goal_summary(report, goal, items, show_all)
        body: list[RenderableType] = [Text("\n".join(lead))] if lead else []
        if len(items) == 1:
            # One row teaches less than its sentences do.
            body = [*map(Text, sentences(report, kb, items[0])), *body]
        else:
            body += [""] if lead else []
            shown, rest = (items, []) if show_all else shortlist(items, _MOST_ROWS)
            body.append(_Rows(verdict_rows(goal, goal_range, shown)))
            body += [_cut(verdict_counts(rest), "--all")] if rest else []
            body += ["", Text(key_text(goal, goal_range, shown), MUTED)]
        yield _section(report, kb, name, body)


def _section(
    report: Report, kb: KnowledgeBase, name: str, body: Iterable[RenderableType]
) -> RenderableType:
    goal = kb.hypotheses[name]
    text = Group(Text(range_text(goal, report.goal_ranges[name])), "", *body)
    return Group(heading(goal), Padding(text, (0, 0, 0, 2)))


def _overview(report: Report, by_goal: dict[str, list[Usefulness]]) -> RenderableType:
    names = sorted(by_goal, key=lambda name: -sum(item.is_idle for item in by_goal[name]))
    shown = names[:_MOST_ROWS]
    rows = [{"Goal": name, "Questions": verdict_counts(by_goal[name])} for name in shown]
    for row, name in zip(rows, shown, strict=True):
        first, values = by_goal[name][0], report.goal_values.get(name)
        decides = first.importance and first.importance.share_changed
        row["Decides most"] = first.evidence if decides else ""
        if report.goal_values:
            never = (own.value for own in values.never_decided) if values else ()
            row["Never decided"] = one_line(listed(never, most=2))
    more = f"{counted(len(names) - len(shown), 'more goal')}; " if names != shown else ""
    hint = f"{more}--goal NAME shows one goal's table, and --all each"
    return Group(_Rows(rows), Text(hint, MUTED))


@dataclass(frozen=True)
class _Rows:
    """A table. If it is too wide, what each answer does alone goes into a second one."""

    rows: list[Row]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        headings = list(self.rows[0])
        widths = (max(map(cell_len, (h, *(row[h] for row in self.rows)))) + 2 for h in headings)
        if sum(widths) - 2 <= options.max_width or "Leads to" not in headings:
            yield self._table(headings)
        else:
            split = headings.index("Leads to")
            yield self._table(headings[:split])
            yield from ("", self._table([headings[0], *headings[split:]]))

    def _table(self, headings: list[str]) -> Table:
        table = Table(box=None, header_style=MUTED, pad_edge=False)
        for title in headings:
            table.add_column(title, overflow="fold")
        for row in (row for row in self.rows if any(map(row.get, headings[1:]))):
            styles = {"Verdict": _VERDICT_STYLES.get(row.get("Verdict", "").rstrip("*"), "")}
            table.add_row(*(Text(row[h], styles.get(h, "")) for h in headings))
        return table


def _problems(problems: Sequence[Diagnostic], show_all: bool) -> Iterator[Text]:
    totals, seen = Counter(problem.code for problem in problems), Counter[str]()
    for problem in problems:
        most = _MOST_OF_AN_ERROR if problem.level == "error" else _MOST_OF_A_CODE
        seen[problem.code] += 1
        if show_all or seen[problem.code] <= most or totals[problem.code] == most + 1:
            yield problem_text(problem)
        elif seen[problem.code] == most + 1:
            yield _cut(f"{totals[problem.code] - most:,} more of {problem.code}", "--all")


def _cut(what: str, flag: str) -> Text:
    return Text(f"… and {what}, which {flag} shows", MUTED)


def _last_line(report: Report) -> Text:
    facts = [f"Verdicts: {verdict_counts(report.usefulness)}."] if report.usefulness else []
    count = len(report.kb.examples) if report.kb else 0
    if count and not any(problem.code == "failed-example" for problem in report.problems):
        facts.append(f"{counted(count, 'example')} {'passes' if count == 1 else 'pass'}.")
    if report.cases:
        facts.append(f"{counted(report.cases, 'case')} read.")
    style = LEVELS[report.problems[0].level] if report.problems else FOR
    return Text.assemble((f"{problem_counts(report.problems)}.", style), *(f" {f}" for f in facts))
