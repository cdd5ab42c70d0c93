import json
import subprocess
import sys

import pytest

import oddsmith
from tests.networks import flat_document
from tests.support import run


def saved(tmp_path, document):
    (tmp_path / "kb.yaml").write_text(json.dumps(document))
    return tmp_path / "kb.yaml"


def test_the_explanation_gives_belief_decision_advice_and_reasons():
    shown = run("infer", "chest_pain", "st_depression=yes", "ischemic_ecg=yes").stdout
    for words in (
        "37.1%",
        "Test",
        "repeat the ECG",
        "×5.3",
        "JAMA 2015",
        "not counted",
        "Ask next",
    ):
        assert words in shown


def test_json_has_the_fields_that_python_has():
    document = json.loads(run("infer", "chest_pain", "ST_Depression=y", "--json").stdout)
    found = oddsmith.infer(oddsmith.load("chest_pain"), {"st_depression": True})
    acs = document["hypotheses"]["acs"]
    assert acs["probability"] == pytest.approx(5.3 / 14.3)
    assert acs.pop("reasons") == [{"rule": 13, "if": "st_depression", "ratio": 5.3}]
    assert acs == {field: getattr(found["acs"], field) for field in acs}
    assert (document["set_aside"], document["next"]) == ([], found.next)


def test_infinity_is_a_string_and_an_answer_out_of_context_is_named(tmp_path):
    document = {
        "evidence": {"a": "", "b": {"when": "not a"}},
        "hypotheses": {"h": {"prior": 0.5}},
        "rules": [{"if": "a", "then": "h", "ls": "inf"}, {"if": "b", "then": "h", "ls": 0}],
    }
    path = saved(tmp_path, document)
    found = json.loads(run("infer", path, "a=yes", "b=yes", "--json").stdout)
    assert found["hypotheses"]["h"]["reasons"][0]["ratio"] == "inf"
    assert (found["set_aside"], found["next"]) == (["b"], None)
    assert "yes, which counts only when" in run("infer", path, "a=yes", "b=yes").stdout


def test_flags_move_the_prior_and_the_threshold():
    flags = ["--prior", "acs=3%", "--threshold", "acs=10%", "--goal", "acs", "--json"]
    acs = json.loads(run("infer", "chest_pain", "st_depression=yes", *flags).stdout)["hypotheses"]
    assert acs["acs"]["probability"] == pytest.approx(15.9 / 112.9)
    assert acs["acs"]["decision"] == "yes"


def test_many_goals_and_many_rules_are_summed_up(tmp_path):
    document = flat_document(0, 40)
    document["hypotheses"] |= {f"g{n}": {"prior": 0.001} for n in range(89)}
    shown = run("infer", saved(tmp_path, document), *(f"e{n}=yes" for n in range(40))).stdout
    assert "25 weaker rules together" in shown
    assert "85 more goals" in shown
    assert len(shown.splitlines()) < 60


def test_an_authors_text_stays_text(tmp_path):
    document = flat_document(0, 1)
    document["rules"][0]["why"] = "[/] in [ppm] :smile: \x1b[2J"
    shown = run("infer", saved(tmp_path, document), "e0=yes").stdout
    assert "[/] in [ppm] :smile:" in shown
    assert "\x1b" not in shown


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["infer", "chest_pian"], 1, "did you mean 'chest_pain'"),
        (["infer", "."], 1, "cannot read"),
        (["infer", "x" * 5000], 1, "error"),
        (["infer", "chest_pain", "diabetis=yes"], 1, "did you mean 'diabetes'"),
        (["infer", "chest_pain", "diabetes"], 2, "NAME=ANSWER"),
        (["infer", "chest_pain", "--prior", "3%"], 2, "H=P"),
        (["infre"], 2, "'infer'"),
        (["examples", "car"], 1, "car_wont_start"),
    ],
)
def test_faults_go_to_standard_error(arguments, status, words):
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (status, "")
    assert words in result.stderr


def test_one_case_loads_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "oddsmith", "infer", "chest_pain"]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "numpy" in loaded
    assert not loaded & {"textual", "polars", "sklearn", "scipy", "matplotlib"}
    assert not loaded & {"oddsmith.consultation.saving", "oddsmith.consultation.what_if"}
