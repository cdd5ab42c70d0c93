import random
import re

import numpy as np
import polars as pl
import pytest

import oddsmith
from oddsmith.batch import budget_curve
from oddsmith.batch.settings import BatchSettings
from oddsmith.batch.table_run import Run
from oddsmith.cases.sources import open_cases
from tests.networks import flat_document, loaded, random_answers, random_network
from tests.support import run, seeds

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def test_each_row_has_the_belief_and_the_interval_that_infer_gives():
    with_interval = 0
    for seed in seeds(40):
        kb, rng = random_network(seed, certain=False, published=True), random.Random(seed)
        cases = [random_answers(rng, kb, share=0.8, totals=True) for _ in range(4)]
        cases = [dict.fromkeys(kb.questions) | case for case in cases]
        rows = oddsmith.evaluate(kb, cases, intervals=True, explain=seed % 4 == 0).to_dicts()
        for case, row in zip(cases, rows, strict=True):
            for name, goal in kb.goals.items():
                found, suffix = oddsmith.infer(kb, case)[name], "_a" * goal.exclusive
                belief, ends = found.probability, found.interval
                belief, ends = (belief["a"], ends and ends["a"]) if suffix else (belief, ends)
                assert row[f"{name}_probability{suffix}"] == pytest.approx(belief), seed
                written = [row[f"{name}_interval_{end}{suffix}"] for end in ("low", "high")]
                assert written == pytest.approx(ends or [None, None]), seed
                with_interval += bool(ends)
    assert with_interval > 15


def test_a_base_without_intervals_says_so():
    with pytest.warns(UserWarning, match="has an interval"):
        result = oddsmith.evaluate("chest_pain", [{"st_depression": "yes"}], intervals=True)
    assert result["acs_interval_low"].to_list() == [None]


def test_a_total_that_is_taken_as_unknown_is_noted_and_a_range_is_a_reason():
    kb = oddsmith.loads(
        "evidence: {a: , b: , score: {points: {a: 2, b: 1}}}\nhypotheses: {h: {prior: 0.5}}\n"
        "rules: [{if: score, then: h, lr: {below 2: 0.5, otherwise: 4}}]"
    )
    with pytest.warns(UserWarning, match="row 2: score is taken as unknown"):
        result = oddsmith.evaluate(kb, [{"a": "yes"}, {"b": "yes"}], explain=True)
    assert result["h_reasons"].to_list() == ["for: score = 2 to 3 ×4", None]


@pytest.mark.parametrize("interview", [False, True])
def test_rows_are_counted_in_which_a_total_that_is_left_out_could_decide(interview):
    kb = oddsmith.loads(
        "evidence: {a: , b: , c: , score: {points: {a: 2, b: 1}}}\nhypotheses: {h: {prior: 0.4}}\n"
        "rules: [{if: score, then: h, lr: {below 2: 0.5, otherwise: 4}},"
        " {if: c, then: h, ls: 20, ln: 0.9}]"
    )
    # The odds are 0.6 with c no, which the total makes 0.3 or 2.4; with c yes, 6.7 or 53.
    cases = [{"b": "yes", "c": "no"}, {"b": "yes", "c": "yes"}, {"a": "yes", "c": "no"}]
    with pytest.warns(UserWarning, match="score") as caught:
        oddsmith.evaluate(kb, [*cases, cases[0]], interview=interview)
    decisive, harmless = (str(warning.message) for warning in caught)
    assert re.match("rows 1 and 4: score .* the decision could change", decisive)
    assert re.fullmatch("row 2: score is taken as unknown, [^,]*", harmless)


def simulated(count):
    document, random = flat_document(3, 6, unequal_costs=True), np.random.default_rng(0)
    truth = random.random(count) < document["hypotheses"]["h"]["prior"]
    columns = {
        rule["if"]: random.random(count)
        < np.where(truth, rule["sensitivity"], 1 - rule["specificity"])
        for rule in document["rules"]
    }
    return loaded(document), pl.DataFrame({**columns, "h": truth})


def curve(kb, cases, **keywords):
    with open_cases(cases) as table:
        batch = Run(kb, table, BatchSettings(interview=True), "h", **keywords)
        list(batch.chunks())
    return list(batch.sample.curve())


def test_each_point_is_what_scoring_with_that_budget_gives():
    kb, cases = simulated(120)
    *points, everything = curve(kb, cases)
    assert len(points) > 3
    for point in points:
        scored = oddsmith.score(kb, cases, "h", interview=True, budget=point.budget)
        assert point.right["h"] == pytest.approx(scored.goals["h"].accuracy)
        assert point.cost == pytest.approx(scored.interview.questions_cost)
        assert point.cost <= point.budget
    assert everything.right["h"] == pytest.approx(
        oddsmith.score(kb, cases, "h").goals["h"].accuracy
    )


def test_a_sample_stands_for_weighted_cases(monkeypatch):
    monkeypatch.setattr(budget_curve, "_BUDGETS", 1)
    kb, cases = simulated(3000)
    cases = cases.with_columns(n=1 + 9 * pl.col("h")).sort("h")
    whole = oddsmith.score(kb, cases, "h", interview=True, budget=0, weight_column="n")
    first = curve(kb, cases, weight_column="n")[0]
    assert first.right["h"] == pytest.approx(whole.goals["h"].accuracy, abs=0.06)


def test_the_report_draws_the_curve_only_for_interviews(tmp_path):
    kb, cases = simulated(60)
    (tmp_path / "kb.yaml").write_text(oddsmith.dumps(kb))
    cases.write_csv(tmp_path / "cases.csv")
    page = tmp_path / "report.html"
    for flags in ([], ["--interview"]):
        run(
            "evaluate",
            tmp_path / "kb.yaml",
            tmp_path / "cases.csv",
            "--truth",
            "h",
            "--report",
            page,
            *flags,
        )
        assert bool(re.search(r"What a budget buys.*?<svg", page.read_text(), re.DOTALL)) == bool(
            flags
        )
