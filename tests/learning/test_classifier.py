"""`Classifier` among scikit-learn's own tools."""

import inspect
import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from oddsmith import dumps, evaluate, learn
from oddsmith.learning.classifier import Classifier
from oddsmith.learning.options import ColumnKeywords
from tests.learning.rule_ensemble.simulated import drawn

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def patients(rows=200):
    """With text, blanks and a heading that is no name."""
    random = np.random.default_rng(0)
    age, ward = random.uniform(20, 90, rows).round(), random.choice(["east", "west", None], rows)
    answers = pd.DataFrame({"Age (years)": np.where(age == 50, np.nan, age), "ward": ward})
    return answers, pd.Series(drawn((age - 55) / 8 + 2 * (ward == "east"), random), name="ill")


X, Y = patients()


def test_it_passes_scikit_learns_checks():
    results = check_estimator(Classifier(), on_skip=None)
    assert {r["check_name"] for r in results if r["status"] != "passed"} <= {
        "check_array_api_input"
    }


def test_it_takes_each_keyword_of_learn_that_is_not_about_a_file():
    keywords = {*inspect.signature(learn).parameters, *ColumnKeywords.__annotations__}
    others = {
        "cases",
        "target",
        "columns",
        "progress",
        "sheet",
        "encoding",
        "no_header",
        "long",
        "unit_area",
    }
    assert set(Classifier().get_params()) == keywords - others - {"study_area"}


@pytest.mark.parametrize("keywords", [{}, {"rules": 2}, {"method": "points", "rules": 2}], ids=str)
def test_it_gives_what_learn_and_evaluate_give(keywords):
    fitted = pickle.loads(pickle.dumps(Classifier(**keywords).fit(X, Y)))
    kb = learn(X.assign(ill=Y), "ill", **keywords)
    assert dumps(fitted.knowledge_base_) == dumps(kb)
    assert fitted.predict_proba(X)[:, 1] == pytest.approx(evaluate(kb, X)["ill_probability"])


@pytest.mark.parametrize("labels", [(0, 1), (1, -1), ("well", "ill"), ("yes", "no"), (10.0, 9.0)])
def test_its_columns_follow_its_classes(labels):
    fitted = Classifier().fit(X, np.array(labels)[Y.astype(int)])
    expected = Classifier().fit(X, Y).predict_proba(X)[:, np.argsort(labels)]
    assert fitted.predict_proba(X) == pytest.approx(expected, abs=1e-3)


def test_frames_and_arrays_give_the_same():
    expected = Classifier().fit(X, Y).predict_proba(X)
    for table in (
        pl.from_pandas(X),
        X.to_numpy(),
        X.to_numpy().tolist(),
        X.astype({"ward": "category"}),
    ):
        assert Classifier().fit(table, Y).predict_proba(table) == pytest.approx(expected)


def test_it_works_in_a_pipeline_and_a_search():
    pipeline = make_pipeline(StandardScaler(), Classifier(increasing=0))
    labels = np.where(Y, "b", "a")
    assert cross_val_score(pipeline, X.iloc[:, :1], labels, scoring="roc_auc").mean() > 0.8
    grid = {"drop": ["Age (years)", ()]}
    assert GridSearchCV(Classifier(), grid, scoring="neg_log_loss").fit(X, Y).best_index_ == 1


@pytest.mark.parametrize("labels", [(False, True), (0, 1), ("no", "yes")])
def test_a_direction_leaves_a_yes_no_outcome_its_name(labels):
    outcomes = Y.map(dict(zip([False, True], labels, strict=True)))
    assert list(Classifier(increasing=0).fit(X, outcomes).knowledge_base_.goals) == ["ill"]


def test_a_value_never_seen_is_unknown():
    fitted = Classifier().fit(X, Y)
    with pytest.warns(UserWarning, match="north"):
        beliefs = fitted.predict_proba(X.assign(ward="north"))
    assert beliefs == pytest.approx(fitted.predict_proba(X.assign(ward=None)))


def test_it_updates_a_base():
    base = learn(X.assign(ill=Y)[:100], "ill")
    fitted = Classifier(base=base).fit(X[100:], Y[100:])
    kb = learn(X.assign(ill=Y)[100:], "ill", base=base)
    assert fitted.predict_proba(X)[:, 1] == pytest.approx(evaluate(kb, X)["ill_probability"])


def test_classes_that_read_alike_are_refused():
    labels = np.array(["yes", "Y", "no"])[np.arange(len(X)) % 3]
    with pytest.raises(ValueError, match="not each read as an outcome"):
        Classifier().fit(X, labels)
