"""How often an interview puts each question, from as many replays as the effort allows."""

from contextlib import suppress

import numpy as np

from oddsmith.checking.importance.figures import Interviews
from oddsmith.checking.importance.sample import Sample
from oddsmith.checking.search.work_limit import kernel_costs
from oddsmith.inference.network import Network
from oddsmith.planning.policy import Order
from oddsmith.planning.replay import TooMuchWork, replay

_WORK = 3_000
_FEWEST, _MOST = 20, 400


def interviews(network: Network, sample: Sample, effort: float) -> Interviews | None:
    """Under the file's policy. Ordering by information is quicker, and stands in where it must."""
    kb, questions = network.kb, len(network.kb.questions)
    # Planning one state takes about this much of `_WORK`. Very many questions are shortlisted.
    cost = np.clip(questions * (questions + kernel_costs(network)[1] / 2) / 250, 1, 30)
    cost = max(cost, len(network.nodes) / 3)
    allowed: dict[Order, int] = {"best": int(effort * _WORK / cost)}
    if questions <= 100:
        allowed["information"] = 6 * allowed["best"]
    stops_early = kb.interview.mistake or kb.interview.budget or kb.interview.stop_at or kb.repairs
    for order, states in allowed.items():
        # A proof takes about half of the questions.
        if states >= _FEWEST * (1 if stops_early else questions / 2):
            with suppress(TooMuchWork):
                return _as_many_as_fit(network, sample, order, states, int(_MOST * max(effort, 1)))
    return None


def _as_many_as_fit(
    network: Network, sample: Sample, order: Order, states: int, most: int
) -> Interviews:
    def replayed(count: int) -> Interviews:
        cases = sample if count >= len(sample) else sample.resampled(count)
        done = replay(network, cases.columns, len(cases), order, most_states=states)
        put = np.average(done.put, axis=1, weights=cases.weights).tolist()
        fixed = float(np.average([why == "fixed" for why in done.stopped], weights=cases.weights))
        shares = dict(zip(network.kb.questions, put, strict=True))
        return Interviews(len(cases), order, shares, fixed)

    if len(sample) * 2 <= states:
        # Cases share their first states, so there are seldom twice as many of those.
        with suppress(TooMuchWork):
            return replayed(len(sample))
    found = replayed(_FEWEST)
    count = min(int(states / (1 + sum(found.shares.values()))), most)
    with suppress(TooMuchWork):
        found = replayed(count) if count > 1.5 * _FEWEST else found
    return found
