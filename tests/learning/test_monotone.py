"""`--increasing` and `--decreasing`, held against beliefs over a grid of answers."""

import numpy as np
import polars as pl
import pytest

from oddsmith import OddsmithError, dumps, evaluate, infer, learn, loads
from tests.learning.rule_ensemble.simulated import drawn
from tests.support import seeds

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

METHODS = [{}, {"method": "joint"}, {"rules": 5}, {"method": "points", "rules": 4}]


def wavy(seed, rows=400):
    """The odds rise with `dose` and fall with `visits`, but for dips, and more with `sign`."""
    random = np.random.default_rng(seed)
    dose, visits = random.integers(0, 40, rows), random.integers(0, 5, rows)
    sign = random.random(rows) < 0.5
    logs = dose / 15 + 2 * np.sin(dose / 3 + seed) * (1 + sign) - visits / 2 + 2 * (visits == 3)
    return pl.DataFrame({"dose": dose, "visits": visits, "sign": sign, "h": drawn(logs, random)})


def steps(kb):
    """How the belief changes along dose and along visits, with the other answers known or not."""
    doses, visits, signs = [*range(40), None], [*range(5), None], [True, False, None]
    grid = [{"dose": d, "visits": v, "sign": s} for d in doses for v in visits for s in signs]
    beliefs = evaluate(loads(dumps(kb)), grid)["h_probability"].to_numpy().reshape(41, 6, 3)
    return np.diff(beliefs[:-1], axis=0), np.diff(beliefs[:, :-1], axis=1)


@pytest.mark.parametrize("seed", seeds(1))
@pytest.mark.parametrize("method", METHODS, ids=str)
def test_beliefs_never_go_the_other_way(method, seed):
    kb = learn(wavy(seed), "h", increasing="dose", decreasing=["visits"], **method)
    by_dose, by_visits = steps(kb)
    if kb.totals:
        # A total with an unknown item may fall back to the prior.
        by_dose, by_visits = by_dose[:, :-1, :-1], by_visits[:-1, :, :-1]
    assert by_dose.min() >= 0 >= by_visits.max()
    assert by_dose.max() > 0.05


def test_the_cases_do_go_the_other_way_when_free():
    assert steps(learn(wavy(0), "h", method="joint"))[0].min() < -0.1


@pytest.mark.parametrize("method", METHODS, ids=str)
def test_a_direction_against_the_cases_is_kept_and_questioned(method):
    cases = wavy(0).with_columns(h=pl.col("dose") + 20 * pl.col("sign") > 30)
    with pytest.warns(UserWarning, match="h is more likely where dose is high"):
        kb = learn(cases, "h", decreasing="dose", **method)
    assert steps(kb)[0].max() <= 0


@pytest.mark.parametrize("method", METHODS[:3], ids=str)
def test_a_special_value_is_free(method):
    random = np.random.default_rng(0)
    dose = random.choice([-9, -9, *range(10)], 1000)
    cases = pl.DataFrame({"dose": dose, "h": drawn(np.where(dose < 0, 2, dose / 3 - 2), random)})
    kb = learn(cases, "h", increasing="dose", special="dose=-9", **method)
    code, *usual = evaluate(kb, pl.DataFrame({"dose": [-9, *range(10)]}))["h_probability"]
    assert code > 0.8
    assert usual == sorted(usual)


def test_a_measurement_beyond_a_special_value_is_not_taken_for_it():
    cases = wavy(0).with_columns(dose=pl.col("dose").replace(0, 99))
    kb = loads(dumps(learn(cases, "h", increasing="dose", special="dose=99")))
    assert infer(kb, {"dose": 98})["h"].probability == infer(kb, {"dose": 39})["h"].probability
    with pytest.raises(OddsmithError, match="99"):
        infer(kb, {"dose": 100})


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"increasing": "doze"}, "dose"),
        ({"increasing": "ward"}, "needs a column of numbers, and 'ward' is not one"),
        ({"decreasing": "sign"}, "needs a column of numbers, and 'sign' is not one"),
        ({"increasing": "h"}, "both --target and --increasing"),
        ({"increasing": "dose", "drop": "dose"}, "both --drop and --increasing"),
        ({"increasing": "dose", "decreasing": "dose"}, "both --increasing and --decreasing"),
        ({"increasing": "dose", "target": "ward"}, "--positive"),
        ({"increasing": "dose", "method": "tree"}, "--method tree cannot"),
        ({"increasing": "dose", "base": "chest_pain"}, "takes no --increasing"),
    ],
)
def test_what_cannot_be_met_is_refused(keywords, message):
    cases = wavy(0, 60).with_columns(ward=pl.Series(["east", "west", "north"] * 20))
    with pytest.raises(OddsmithError, match=message):
        learn(cases, **{"target": "h", **keywords})
