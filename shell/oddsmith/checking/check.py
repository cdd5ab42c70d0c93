"""`check`: a knowledge base's faults, and which of its evidence is useful."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from typing import Any, Unpack

from oddsmith.cases.options import Cases, ReadingKeywords, ReadingOptions, is_map
from oddsmith.checking.graph import Graph, with_items
from oddsmith.checking.importance.estimate import WORK, Estimation, from_cases, from_model
from oddsmith.checking.importance.figures import Estimates
from oddsmith.checking.intervals.loss_at_stake import IntervalEffect, losses_at_stake
from oddsmith.checking.intervals.other_verdicts import with_other_verdicts
from oddsmith.checking.lints.registry import lint
from oddsmith.checking.search.work_limit import WorkLimit, checked_effort
from oddsmith.checking.usefulness.judge import judge
from oddsmith.checking.usefulness.values import Values, values_of
from oddsmith.checking.usefulness.verdicts import CaseCounts, GoalRange, Usefulness, by_importance
from oddsmith.checking.usefulness.warnings import verdict_warnings
from oddsmith.checking.warning_codes import diagnostic, silenced
from oddsmith.diagnostics import Diagnostic, DocumentError, Place, Source
from oddsmith.errors import OddsmithError
from oddsmith.files import PathLike
from oddsmith.formats.loading import loaded
from oddsmith.inference.bounds import Bounds
from oddsmith.inference.network import network_of
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.model.overrides import Goals, Priors, Thresholds, adjusted

_PROBLEM_KEYS = ("level", "code", "message", "file", "line", "column", "help")
_SEVERITY = {"error": 0, "warning": 1, "note": 2}


@dataclass(frozen=True)
class Report:
    problems: list[Diagnostic]
    usefulness: list[Usefulness] = field(default_factory=list)
    cases: int | None = None
    """How many real cases were evaluated, if any were given."""
    kb: KnowledgeBase | None = field(default=None, repr=False)
    """With the user's priors, thresholds and goals; None if the file did not load."""
    goal_ranges: Mapping[str, GoalRange] = field(default_factory=dict, repr=False)
    estimates: Estimates | None = field(default=None, repr=False)
    """What each question's `importance` was estimated from, and the spare questions."""
    goal_values: Mapping[str, Values] = field(default_factory=dict, repr=False)
    """For each exclusive goal, the values that it cannot or does not tell apart."""
    intervals: list[IntervalEffect] = field(default_factory=list, repr=False)
    """The numbers that have intervals, those with the most at stake first."""
    interview_needs: Mapping[str, str] = field(default_factory=dict, repr=False)
    """The questions to keep whatever their verdicts, each with the reason."""
    evidence: str | None = field(default=None, repr=False)
    """The one question that the report keeps to, if it does."""

    def passes(self, strict: bool = False) -> bool:
        failing = ("error", "warning") if strict else ("error",)
        return not any(problem.level in failing for problem in self.problems)

    def by_goal(self) -> dict[str, list[Usefulness]]:
        """The questions of each goal, the most important first."""
        items: dict[str, list[Usefulness]] = {}
        for item in self.usefulness:
            items.setdefault(item.goal, []).append(item)
        return {goal: by_importance(own) for goal, own in items.items()}

    def to_dict(self) -> dict[str, Any]:
        """What `oddsmith check --json` prints."""
        return {
            "problems": [{key: getattr(p, key) for key in _PROBLEM_KEYS} for p in self.problems],
            "usefulness": [item.to_dict() for item in self.usefulness],
            "cases": self.cases,
            "estimates": self.estimates and self.estimates.to_dict(),
            "goal_values": {goal: asdict(values) for goal, values in self.goal_values.items()},
            "intervals": [interval.to_dict() for interval in self.intervals],
        }


def check(
    kb: KnowledgeBase | PathLike,
    *,
    prior: Priors | None = None,
    threshold: Thresholds | None = None,
    goal: Goals | None = None,
    evidence: str | None = None,
    effort: float = 1,
    cases: Cases = None,
    **reading: Unpack[ReadingKeywords],
) -> Report:
    """The `.problems` of a knowledge base, and the `.usefulness` of each question to each goal.

    Given a path or a bundled name, a file that does not load gives a report of its errors.
    `evidence` keeps to one question, `effort` multiplies the search's limit, and `cases` adds what
    real cases show.
    """
    options, effort = ReadingOptions.of(**reading), checked_effort(effort)
    try:
        written = loaded(kb)
    except DocumentError as error:
        return Report(list(error.problems))
    except OddsmithError as error:
        place = Place(Source(str(kb), ""), 1, 1)
        return Report([diagnostic("unreadable-file", error.message, place, error.help)])
    own = adjusted(written, prior, threshold, goal)
    evidence = None if evidence is None else own.question(evidence).name
    # A total is judged by its items.
    chosen = set(with_items(own, [evidence])) if evidence else None
    bounds = Bounds(network_of(own), {})
    graph, of_cases = Graph(bounds.network), list[Diagnostic]()
    estimation = None
    if cases is not None:
        # Reading cases needs polars, which a check without them should not wait for.
        from oddsmith.checking.importance.case_file import sound_cases

        estimation = from_cases(graph, sound_cases(graph.network, cases, options, of_cases), effort)
    judged = list(judge(bounds, effort))
    estimation = estimation or from_model(graph, effort)
    goal_ranges = {goal_range.goal: goal_range for goal_range, _ in judged}
    usefulness = [
        _with_estimates(item, estimation) if estimation else item
        for _, items in judged
        for item in items
        if chosen is None or item.evidence in chosen
    ]
    diagnostics = list(lint(bounds if own is written else Bounds(network_of(written), {})))
    if goal:
        diagnostics = _about(diagnostics, own.upstream(*own.goals))
    if chosen:
        diagnostics = _about(diagnostics, chosen)
    needs = graph.interview_needs(
        {
            item.evidence
            for item in usefulness
            if (item.goal, item.verdict) == (own.fault, "irrelevant") and not item.unsure_may_matter
        }
    )
    diagnostics += [*verdict_warnings(own, goal_ranges, usefulness, needs), *of_cases]
    allowance = partial(WorkLimit, effort * WORK)
    intervals = losses_at_stake(graph, estimation.sample if estimation else None, allowance())
    usefulness, untried = with_other_verdicts(graph, usefulness, intervals, allowance())
    work, confusion = allowance(), estimation.tally.confusion if estimation else {}
    exclusive = [name for name, h in own.goals.items() if h.exclusive]
    return Report(
        _problems(own, diagnostics),
        usefulness,
        estimation.tally.cases if estimation and cases is not None else None,
        own,
        goal_ranges,
        estimation.estimates(allowance(), is_map(cases)) if estimation else None,
        {name: values_of(graph, name, confusion.get(name, {}), work) for name in exclusive},
        [
            replace(effect, fully_tried=effect.share_changed is not None and number not in untried)
            for number, effect in intervals.items()
        ],
        needs,
        evidence,
    )


def _with_estimates(item: Usefulness, estimation: Estimation) -> Usefulness:
    tally, counts = estimation.tally, None
    if estimation.source == "cases":
        changed = round(tally.changed[item.evidence, item.goal])
        counts = CaseCounts(tally.answered[item.evidence], changed, changed / tally.cases)
    return replace(item, cases=counts, importance=estimation.importance(item.evidence, item.goal))


def _about(diagnostics: Iterable[Diagnostic], names: set[str]) -> list[Diagnostic]:
    return [found for found in diagnostics if not found.names or names.intersection(found.names)]


def _problems(kb: KnowledgeBase, diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    shown = (d for d in diagnostics if not (d.ignored or silenced(d.code, kb)))
    return sorted(
        dict.fromkeys(shown), key=lambda p: (_SEVERITY[p.level], p.line or 0, p.column or 0)
    )
