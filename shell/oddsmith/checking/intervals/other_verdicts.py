"""The verdicts that do not hold at both ends of every interval.

The cases behind each verdict are decided again at each end. Only a question whose cases no longer
show anything, or that had none, is searched again.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from oddsmith.checking.graph import Graph
from oddsmith.checking.importance.sample import Sample
from oddsmith.checking.intervals.endpoints import EndpointCases, ends_of, name_of, network_at
from oddsmith.checking.search.case_codes import CaseCodes
from oddsmith.checking.search.search_space import Trials
from oddsmith.checking.search.work_limit import WorkLimit
from oddsmith.checking.usefulness.judge import WORK_FOR_A_GOAL, verdicts_again
from oddsmith.checking.usefulness.verdicts import OtherVerdict, Usefulness, Verdict
from oddsmith.inference.uncertainty.numbers import UncertainNumber
from oddsmith.model.answers import read_answer
from oddsmith.numeric.arrays import Indices

_MOST_CELLS = 50_000_000


def with_other_verdicts(
    graph: Graph,
    usefulness: list[Usefulness],
    numbers: Collection[UncertainNumber],
    work: WorkLimit,
) -> tuple[list[Usefulness], set[UncertainNumber]]:
    """Also gives the numbers at whose ends some verdict is in doubt, since the work ran out."""
    items = [item for item in usefulness if item.verdict != "undecided"]
    if not (items and numbers):
        return usefulness, set()
    case_codes = CaseCodes.of(graph.network, graph.kb.questions)
    rows = np.array([case_codes.rows[item.evidence] for item in items] * 2)
    if case_codes.sizes[rows].sum() * len(case_codes.names) > _MOST_CELLS:
        return usefulness, set(numbers)
    backgrounds = np.hstack([case_codes.blank(len(items)), _witnesses(case_codes, items)])
    starts, codes = case_codes.each_answer(rows, backgrounds)
    cases = EndpointCases(graph, Sample(case_codes.columns(codes), np.ones(codes.shape[1])))
    upstream = {goal: graph.kb.upstream(goal) | graph.risky for goal in graph.kb.goals}
    doubts, untried = [], set()
    for number, end in [(own, end) for own in numbers for end in ends_of(own)]:
        if not work:
            untried.add(number)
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
    found = {(item.evidence, item.goal): item for item in usefulness}
    for number, end, goal, shown in doubts:
        unshown = [name for name, verdict in shown.items() if verdict == "undecided"]
        if unshown and work:
            varied = network_at(graph.network, number, end, work)
            allowed = work.share(1, WORK_FOR_A_GOAL / 5)
            shown |= verdicts_again(varied, goal, unshown, allowed)
        for name, verdict in shown.items():
            if verdict == "undecided":
                untried.add(number)
            now = found[name, goal]
            if verdict != now.verdict and (verdict != "undecided" or now.verdict == "decisive"):
                other = OtherVerdict(name_of(graph.kb, number), end, verdict)
                found[name, goal] = replace(now, other_verdicts=(*now.other_verdicts, other))
    return list(found.values()), untried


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
