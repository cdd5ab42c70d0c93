"""Interviews carried to their end with simulated answers."""

import numpy as np

from oddsmith.numeric.arrays import Floats, Indices
from oddsmith.numeric.confidence_intervals import ONE_SIDED_95, wilson_interval
from oddsmith.planning.answer_model.model import AnswerModel
from oddsmith.planning.states import STAYS_OPEN, States, in_parts

_SAMPLES = 2000
_PILOT_SAMPLES = 64
_FEWEST_SAMPLES = 400


def simulated(
    states: States, model: AnswerModel, samples: int
) -> tuple[States, dict[str, Indices]]:
    """`samples` endings of each state, and the answers drawn, shaped (states, samples)."""
    scenarios = model.sampled(states.beliefs, samples)
    picks = {
        name: np.where(live[:, None], model.answers(name, scenarios), STAYS_OPEN)
        for name, live in zip(states.network.kb.questions, states.live, strict=True)
        if live.any()
    }
    return states.branched(picks, samples), picks


def standing(states: States, model: AnswerModel, samples: int) -> tuple[Indices, Indices]:
    """For each state, how many simulated endings keep every decision, and how many are possible."""
    endings, _ = simulated(states, model, samples)
    possible = ~endings.beliefs.contradicted.reshape(states.size, -1)
    stands = possible.copy()
    for goal, now in states.decisions.items():
        stands &= endings.decisions[goal].reshape(states.size, -1) == now[:, None]
    return stands.sum(axis=1), possible.sum(axis=1)


def chances_of_standing(
    states: States, places: Indices, model: AnswerModel, wanted: float | None = None
) -> Floats:
    """The chance that answering everything would leave every decision as it is.

    It is the lower end of Wilson's interval, so that a lucky sample does not stop an interview.
    Naming a `wanted` chance saves time: a state that a small sample shows to be far short of it
    is given 0, and the others get only as many samples as it takes to show that chance.
    """
    chances, going, samples = np.zeros(states.size), places, _SAMPLES
    width = len(states.network.order) // 4 + sum(
        len(n.prior) for n in states.network.nodes.values()
    )
    if wanted is not None:
        samples = min(_SAMPLES, max(_FEWEST_SAMPLES, int(10 / (1 - wanted))))
        for part in in_parts(places, _PILOT_SAMPLES * width):
            _, high = wilson_interval(*standing(states.take(part), model, _PILOT_SAMPLES), 2.0)
            going = np.setdiff1d(going, part[high < wanted])
    for part in in_parts(going, samples * width):
        counts = standing(states.take(part), model, samples)
        chances[part], _ = wilson_interval(*counts, ONE_SIDED_95)
    return chances[places]
