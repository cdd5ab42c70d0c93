"""The verdicts that do not hold at both ends of every interval.

The cases behind each verdict are decided again at each end. Only a question whose cases no longer
show anything, or that had none, is searched again.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from oddsmith.checking.graph import Graph
from oddsmith.checking.importance.sample import Sample
from oddsmith.checking.intervals.endpoints import Redecided, ends_of, name_of, network_at
from oddsmith.checking.search.case_codes import CaseCodes
from oddsmith.checking.search.search_space import Trials
from oddsmith.checking.search.work_limit import WorkLimit
from oddsmith.checking.usefulness.judge import WORK_FOR_A_GOAL, verdicts_again
from oddsmith.checking.usefulness.verdicts import Usefulness, Verdict, VerdictAtEnd
from oddsmith.inference.uncertainty.numbers import UncertainNumber
from oddsmith.model.answers import read_answer
from oddsmith.numeric.arrays import Indices

_MOST_CELLS = 50_000_000


@dataclass
class OtherVerdicts:
    found: dict[tuple[str, str], list[VerdictAtEnd]] = field(default_factory=dict)
    """By question and goal."""
    untried: set[UncertainNumber] = field(default_factory=set)
    """The numbers at whose ends some verdict is in doubt, since the work ran out."""


def other_verdicts(
    graph: Graph, items: Sequence[Usefulness], numbers: Sequence[UncertainNumber], work: WorkLimit
) -> OtherVerdicts:
    items, others = [item for item in items if item.verdict != "undecided"], OtherVerdicts()
    if not (items and numbers):
        return others
    case_codes = CaseCodes.of(graph.network, graph.kb.questions)
    rows = np.array([case_codes.rows[item.evidence] for item in items] * 2)
    if case_codes.sizes[rows].sum() * len(case_codes.names) > _MOST_CELLS:
        return OtherVerdicts(untried=set(numbers))
    backgrounds = np.hstack([case_codes.blank(len(items)), _witnesses(case_codes, items)])
    starts, codes = case_codes.each_answer(rows, backgrounds)
    cases = Redecided(graph, Sample(case_codes.columns(codes), np.ones(codes.shape[1])))
    upstream = {goal: graph.kb.upstream(goal) | graph.risky for goal in graph.kb.goals}
    doubts = []
    for number, end in [(own, end) for own in numbers for end in ends_of(own)]:
        if not work:
            others.untried.add(number)
            continue
        for goal, belief in cases.at(number, end, work).items():
            if number.hypothesis in upstream[goal] or graph.risky:
                trials = Trials(starts, belief, cases.decided(number, end, goal, belief))
                alone, witnessed = trials.splits.reshape(2, -1)
                shown: dict[str, Verdict] = {
                    item.evidence: "decisive" if a else "supporting" if w else "undecided"
                    for item, a, w in zip(items, alone, witnessed, strict=True)
                    if item.goal == goal
                }
                doubts.append((number, end, goal, shown))
    now = {(item.evidence, item.goal): item.verdict for item in items}
    for number, end, goal, shown in doubts:
        unshown = [name for name, verdict in shown.items() if verdict == "undecided"]
        if unshown and work:
            varied = network_at(graph.network, number, end, work)
            allowed = work.share(1, WORK_FOR_A_GOAL / 5)
            shown |= verdicts_again(varied, goal, unshown, allowed)
        for name, verdict in shown.items():
            if verdict == "undecided":
                others.untried.add(number)
            if verdict != now[name, goal] and (
                verdict != "undecided" or now[name, goal] == "decisive"
            ):
                other = VerdictAtEnd(name_of(graph.kb, number), end, verdict)
                others.found.setdefault((name, goal), []).append(other)
    return others


def _witnesses(case_codes: CaseCodes, items: Sequence[Usefulness]) -> Indices:
    codes, network = case_codes.blank(len(items)), case_codes.network
    for case, item in enumerate(items):
        for name, text in item.witness[0].items() if item.witness else ():
            if name != item.evidence:
                # The search may have told fewer numbers apart than the whole network does.
                given = network.reading(name, read_answer(network.kb.questions[name], text))
                is_same = network.sure_readings[name] == network.typical_readings(
                    name, np.array(given)
                )
                codes[case_codes.rows[name], case] = 1 + is_same.argmax()
    return codes
