"""Interviews, repairs, points and intervals: their stored files, results, routes and exports."""

import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
import yaml

import oddsmith
from tests.released.test_interface import SCORES, assert_has, printed
from tests.support import run
from tests.web.serving import request, served

HERE = Path(__file__).parent
PATHWAY = HERE / "pathway_1.yaml"
LOG = HERE / "pathway_log_1.jsonl"

pytestmark = pytest.mark.filterwarnings("ignore:rows? ")


@pytest.mark.parametrize("rewritten", [False, True])
def test_a_pathway_of_format_1_gives_the_same_beliefs(rewritten):
    kb = oddsmith.load(PATHWAY)
    if rewritten:
        kb = oddsmith.loads(oddsmith.dumps(replace(kb)))
    assert (len(kb.questions), len(kb.rules), len(kb.examples)) == (10, 9, 11)
    assert [p.message for p in oddsmith.check(kb).problems if p.level == "error"] == []
    assert kb.questions["door"].titles["ajar"] == "A little open"
    assert kb.hypotheses["cause"].titles["hung"] == "It has hung"
    assert len(kb.questions["score"].points) == 3
    assert oddsmith.infer(kb).next == "age"
    assert oddsmith.infer(kb)["rare"].interval == pytest.approx((0.05, 0.2))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ["pathway_consultation_1.yaml", "pathway_proof_1.yaml"])
def test_a_consultation_is_saved_again_with_nothing_lost(name, tmp_path):
    again = shutil.copy(HERE / name, tmp_path)
    oddsmith.Consultation(PATHWAY, resume=again).save(again)
    stored, written = (yaml.safe_load(Path(path).read_bytes()) for path in (HERE / name, again))
    assert stored.items() <= written.items()


def test_a_consultation_resumes_with_its_settings():
    result = oddsmith.Consultation(PATHWAY, resume=HERE / "pathway_consultation_1.yaml").result()
    # Three answers that cost 1 each have used its budget, though not the file's.
    assert result.stopped == "budget"
    assert result["rare"].interval == pytest.approx((0.1, 0.4))


def test_a_stored_log_is_a_table_of_cases():
    # Even odds times 9 and 1/3; times 1/9; and three fifths of the way from 50% to 90%.
    beliefs = oddsmith.evaluate(PATHWAY, LOG, goal="infected")["infected_probability"]
    assert list(beliefs) == pytest.approx([0.75, 0.1, 0.74])
    assert oddsmith.score(PATHWAY, LOG, "infected").goals["infected"].cases == 2


def test_a_stored_log_takes_another_line_with_the_same_keys(tmp_path):
    log = Path(shutil.copy(LOG, tmp_path))
    flags = ["--plain", "--goal", "infected", "--log", log]
    run("consult", PATHWAY, *flags, input="70\nfinish\nno\n")
    *earlier, added = log.read_text().splitlines()
    assert earlier == LOG.read_text().splitlines()
    assert json.loads(added).keys() >= json.loads(earlier[0]).keys()
    assert (json.loads(added)["log_stopped"], json.loads(added)["infected"]) == ("early", "no")


def test_what_infer_gives():
    answers = {"confused": "yes", "door": "open", "rales": "yes"}
    result = oddsmith.infer(PATHWAY, answers)
    document = printed("infer", PATHWAY, *(f"{name}={answers[name]}" for name in answers))
    assert_has(result, document, "totals conflicts stopped")
    assert_has(result["infected"], document["hypotheses"]["infected"], "interval decision_holds")
    assert_has(result.totals["score"], document["totals"]["score"], "low high taken_as_unknown")
    assert (document["totals"]["score"]["low"], document["totals"]["score"]["high"]) == (1, 2.5)


GATED = """
evidence: {open: "Open?", test: {ask: "Test?", ask_when: open}}
hypotheses: {h: {prior: 1%}}
rules: [{if: test, then: h, ls: 200, ln: 0.9}]
"""


@pytest.mark.parametrize(
    ("stopped", "kb", "answers", "settings"),
    [
        ("settled", GATED, {"open": True, "test": True}, {}),
        ("gated", GATED, {"open": False}, {}),
        ("budget", GATED, {"open": True}, {"budget": 1}),
        ("mistake", GATED, {"open": True}, {"mistake": 2}),
        ("stop_at", GATED, {"open": True}, {"stop_at": "60%"}),
        ("fixed", None, {"age": 70, "restart": True}, {}),
        ("unfixed", None, {"age": 70, "restart": False, "replace": False}, {"prove": True}),
    ],
    ids=lambda value: value if isinstance(value, str) and value != GATED else "",
)
def test_the_name_of_each_stop(stopped, kb, answers, settings):
    kb = oddsmith.loads(kb) if kb else PATHWAY
    assert oddsmith.infer(kb, answers, **settings).stopped == stopped


def test_the_columns_of_evaluate():
    columns = oddsmith.evaluate(
        PATHWAY, LOG, goal="infected", intervals=True, interview=True
    ).columns
    assert {"infected_interval_low", "infected_interval_high", "stopped"} <= set(columns)


def test_what_diff_gives(tmp_path):
    # Rales alone give 90%, and with a clear swab 75%.
    new = tmp_path / "new.yaml"
    new.write_text(PATHWAY.read_text().replace("threshold: 60%", "threshold: 80%"))
    result = oddsmith.diff(PATHWAY, new, cases=LOG, truth="infected", goal="infected")
    document = printed("diff", PATHWAY, new, "--cases", LOG, "--truth", "infected")
    keys = "changes same_decisions goals witness witness_is_shortest disagreement"
    assert_has(
        result, document, f"{keys} unsure_may_matter interviews_may_differ not_compared cases"
    )
    assert (result.differs, result.same_decisions) == (True, False)
    assert result.to_dict().keys() == document.keys()
    assert run("diff", PATHWAY, new, "--exit-code").exit_code == 1

    cases = document["cases"]["goals"]["infected"]
    parts = [
        (document["changes"][0], "kind subject action line details"),
        (document["changes"][0]["details"][0], "what old new"),
        (document["disagreement"], "goal old new causes"),
        (document["disagreement"]["old"], "decision probability"),
        (document["disagreement"]["causes"][0], "kind subject ratios"),
        (document["cases"], "count changed errors goals"),
        (cases["moves"][0], "old new cases"),
        (cases["examples"][0], "row label goal old new causes"),
        (cases["scores"]["old"], SCORES),
        (cases["scores"]["new"], SCORES),
    ]
    assert [key for part, keys in parts for key in keys.split() if key not in part] == []
    assert cases["moves"] == [{"old": "yes", "new": "no", "cases": 2}]


def test_the_routes():
    with served(oddsmith.web_app(PATHWAY)) as url:
        _, questions = request(f"{url}api/questions")
        _, result = request(f"{url}api/infer", '{"answers": {"rales": true}}')
        status, refusal = request(f"{url}api/infer", '{"answers": {"rales": "loud"}}')
    keys = "name ask help kind values titles unit range cost points"
    assert json.loads(questions)["score"].keys() >= set(keys.split())
    assert json.loads(questions)["score"]["points"][0] == ["confused", 1]
    assert json.loads(result) == printed("infer", PATHWAY, "rales=yes")
    assert status == 422
    assert json.loads(refusal).keys() >= {"message", "help"}


def test_the_query_reads_cases_and_adds_the_columns_of_evaluate(tmp_path):
    oddsmith.export(oddsmith.loads(GATED), tmp_path / "query.sql")
    with closing(sqlite3.connect(":memory:")) as database:
        database.row_factory = sqlite3.Row
        database.execute("CREATE TABLE cases AS SELECT 'no' AS open, 'yes' AS test")
        (row,) = database.execute((tmp_path / "query.sql").read_text())
    assert row["h_probability"] == pytest.approx(200 / 299)
    assert (row["h_decision"], row["case_error"]) == ("yes", None)


@pytest.mark.parametrize(("name", "mark"), [("page.html", "<html"), ("chart.mmd", "flowchart")])
def test_the_suffix_chooses_the_export(name, mark, tmp_path):
    oddsmith.export(oddsmith.loads(GATED), tmp_path / name)
    assert mark in (tmp_path / name).read_text(encoding="utf-8")
