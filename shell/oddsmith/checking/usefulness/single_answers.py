"""What each answer does with nothing else answered."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from oddsmith.checking.search.case_codes import CaseCodes, batches
from oddsmith.checking.usefulness.decisive_priors import PriorSweep
from oddsmith.checking.usefulness.verdicts import AnswerEffect, Range
from oddsmith.inference.kernel import Beliefs
from oddsmith.inference.network import HypothesisNode, Network
from oddsmith.numeric.arrays import Floats
from oddsmith.numeric.log_odds import TIE, logistic


@dataclass(frozen=True)
class Alone:
    """What one question does to one goal. Answers that end in a contradiction are left out."""

    effects: tuple[AnswerEffect, ...]
    is_decisive: bool
    swing: float
    """The furthest that an answer moves the belief, on its log scale."""
    decisive_priors: tuple[Range, ...]


def outcomes(
    node: HypothesisNode, answers: list[str], beliefs: Floats, start: Floats
) -> list[AnswerEffect]:
    """`beliefs` is shaped (values, answers), and `start` is the belief with no answers."""
    shown = (
        np.exp(beliefs[node.policy.decide(start)[0]]) if len(start) > 1 else logistic(beliefs[0])
    )
    labels = map(node.hypothesis.decisions.__getitem__, node.policy.decide(beliefs).tolist())
    return list(map(AnswerEffect, answers, shown.tolist(), labels))


def single_answers(
    network: Network, reaching: dict[str, list[str]], with_priors: bool = True
) -> dict[str, dict[str, Alone]]:
    """By goal and question. `reaching` lists each goal's questions. One batch serves all goals."""
    found: dict[str, dict[str, Alone]] = {goal: {} for goal in reaching}
    names = dict.fromkeys(name for own in reaching.values() for name in own)
    counts = {name: len(network.sure_answers[name]) for name in names}
    for batch in batches(counts, CaseCodes.of(network, counts).chunk):
        answers = [answer.text for name in batch for answer in network.sure_answers[name]]
        case_codes, cases, start = CaseCodes.of(network, batch), {}, 0
        codes = case_codes.blank(len(answers) + 1)
        for row, name in enumerate(batch):
            cases[name] = range(start, start := start + counts[name])
            codes[row, cases[name]] = range(1, counts[name] + 1)
        beliefs = Beliefs(network, case_codes.columns(codes), len(answers) + 1)
        sound = ~beliefs.contradicted
        for goal, asked in reaching.items():
            own = {name: [c for c in cases[name] if sound[c]] for name in asked if name in cases}
            node = network.nodes[goal]
            priors = PriorSweep(node, beliefs).decisive(own) if with_priors else {}
            found[goal].update(_alone(node, beliefs, answers, own, priors))
    return found


def _alone(
    node: HypothesisNode,
    beliefs: Beliefs,
    answers: list[str],
    cases: dict[str, list[int]],
    priors: dict[str, tuple[Range, ...]],
) -> Iterator[tuple[str, Alone]]:
    belief = beliefs.beliefs[node.hypothesis.name]
    blank = [] if beliefs.contradictions and beliefs.contradicted[-1] else [-1]
    for name, own in cases.items():
        effects = outcomes(node, [answers[case] for case in own], belief[:, own], belief[:, -1:])
        ends = belief[:, blank + own]
        with np.errstate(invalid="ignore"):
            swing = float(np.fmax.reduce(np.abs(ends - ends[:, :1]), axis=None, initial=0))
        is_decisive = len(set(node.policy.decide(ends).tolist())) > 1
        yield name, Alone(tuple(effects), is_decisive, swing * (swing > TIE), priors.get(name, ()))
