"""Every stop says why, with its advice, and only a proof is worded as one."""

import re
from copy import deepcopy

import pytest

import oddsmith
from tests.consultation.awkward import CLASHING, signs, written
from tests.reports.bases import REPAIRS
from tests.support import run

PROOF = "no further answer could change"


def gated():
    document = signs(2, ls=9, ln="1/9")
    document["evidence"]["s2"] = {"ask": "Is sign 2 there?", "ask_when": "belief(h) >= 20%"}
    document["rules"][1]["ls"] = 100
    return document


@pytest.mark.parametrize("command", ["infer", "consult"])
@pytest.mark.parametrize(
    ("document", "arguments", "words"),
    [
        # Two signs for give odds of 9 to 1.
        (
            signs(9),
            "s1=y s2=y --mistake 2",
            ["worth what they cost", "wrong is about 10%", "Act now"],
        ),
        (
            signs(9),
            "s1=y s2=y --budget 2",
            ["cost 2 of a budget of 2", "wrong is about 10%", "Act now"],
        ),
        (signs(9), "s1=n s2=n s3=n s4=n --stop-at 90%", ["an estimate, not a proof", "Wait."]),
        (gated(), "s1=n", ["not called for", "only when the belief in h is at least 20%", "Wait."]),
        (REPAIRS, "restart=y", ["Fixed", "by this repair: “Restart it. Better?”", "Update it."]),
        (
            REPAIRS,
            "restart=n swap=n",
            ["Not fixed", "No repair that is left could work", "Call us."],
        ),
        (REPAIRS, "restart=n swap=unknown", ["Not fixed", "no sure answer might still work: “"]),
        # Of the 64% that a restart leaves, a swap mends 4 + 10.
        (REPAIRS, "restart=n --mistake 20", ["more than giving up", "would work is about 22%"]),
    ],
)
def test_a_stop_short_of_a_proof(tmp_path, command, document, arguments, words):
    shown = " ".join(run(command, written(tmp_path, document), *arguments.split()).stdout.split())
    assert [word for word in words if word not in shown] == []
    assert PROOF not in shown
    assert "next:" not in shown


def test_the_summary_does_not_call_a_question_needless_that_opens_a_gate(tmp_path):
    document = signs(1, ls=100)
    document["evidence"] = {"s1": {"ask_when": "consent"}, "consent": "May we test?"}
    shown = run("consult", written(tmp_path, document), input="finish\n").stdout
    assert "Not asked, and could matter: 2 questions" in shown


@pytest.mark.parametrize(
    "keys",
    [
        {"threshold": "10%"},
        {"losses": {"false_positive": 1, "false_negative": 9}},
        {"decide": {"below 45%": "no", "otherwise": "yes"}},
    ],
)
def test_an_action_that_is_right_at_a_low_risk_is_not_called_likely_to_be_wrong(tmp_path, keys):
    document = signs(9)
    document["hypotheses"]["h"] |= keys
    shown = run("infer", written(tmp_path, document), "s1=y", "--budget", 1).stdout
    assert "Stopped" in shown
    assert "is wrong" not in shown


def test_a_belief_that_leaves_out_a_total_gives_no_chance_of_error(tmp_path):
    document = signs(9)
    document["evidence"] |= {"a": {}, "b": {}, "score": {"points": {"a": 1, "b": 1}}}
    document["rules"].append({"if": "score >= 2", "then": "h", "ls": 99})
    path = written(tmp_path, document)
    assert "is wrong" in run("infer", path, "s1=n", "a=y", "b=n", "--budget", 3).stdout
    assert "is wrong" not in run("infer", path, "s1=n", "a=y", "b=unknown", "--budget", 3).stdout


def test_prove_sets_the_policy_aside(tmp_path):
    path = written(tmp_path, signs(3) | {"interview": {"budget": 1}})
    assert "budget of 1" in run("infer", path, "s1=y").stdout
    assert "Ask next" in run("infer", path, "s1=y", "--prove").stdout
    assert PROOF in run("consult", path, "--prove", input="y\ny\n").stdout


def test_a_plain_interview_gives_the_advice_at_the_stop_and_can_go_on(tmp_path):
    shown = run("consult", written(tmp_path, signs(3)), "--budget", 1, input="y\nmore\ny\n").stdout
    at_the_stop, _, later = shown.partition("> more")
    assert "Advice: Act now." in at_the_stop
    assert PROOF not in at_the_stop
    assert PROOF in later


def test_a_repair_is_put_with_its_chance_and_is_not_called_a_decision(tmp_path):
    path = written(tmp_path, REPAIRS)
    shown = run("consult", path, input="why\ny\n").stdout
    # It mends 90% of the 40% that have hung.
    assert "Restart it. Better?\n  A repair: the chance that it works is about 36%." in shown
    assert "yes: means that it is fixed" in shown
    assert "Likeliest cause: It has hung" in shown
    assert "ettled" not in shown
    assert "Try next: Restart it. Better?" in run("infer", path).stdout


def test_the_starters_policy_works_once_it_is_uncommented(tmp_path):
    path = tmp_path / "plant.yaml"
    run("new", path)
    path.write_text(re.sub(r"(?m)^# (interview:|  \w+:)", r"\1", path.read_text()))
    policy = oddsmith.load(path).interview
    assert (policy.first, policy.mistake, policy.budget) == (("soil_dry",), 20, 3)
    assert run("check", path, "--strict").exit_code == 0


def test_the_help_desk_restarts_the_router_before_it_replaces_it():
    interview = oddsmith.Consultation("no_internet")
    while question := interview.next_question():
        interview.answer(question.name, "red" if question.name == "light" else "no")
    asked = list(interview.answers)
    assert asked[0] == "other_devices"
    assert "restart" in asked[: [*asked, "replace"].index("replace")]
    assert interview.result().stopped == "unfixed"


@pytest.mark.parametrize(
    ("answers", "then"),
    [
        ({"wells": 0}, "d_dimer"),
        ({"wells": 0, "d_dimer": "no"}, None),
        ({"wells": 0, "d_dimer": "yes"}, "scan"),
        ({"wells": 4}, "d_dimer"),
        ({"wells": 4, "d_dimer": "yes"}, "scan"),
        ({"wells": 7}, "scan"),
        ({"wells": 7, "scan": "no"}, None),
        ({"wells": 0, "d_dimer": "unknown"}, "scan"),
        ({"wells": 4, "d_dimer": "unknown"}, "scan"),
        ({"wells": 4, "d_dimer": "no"}, None),
    ],
)
def test_the_clinical_pathway(answers, then):
    assert oddsmith.infer("pulmonary_embolism", answers).next == then


@pytest.mark.parametrize(
    ("answer", "then"), [("no", "d_dimer"), ("unknown", "scan"), ("yes", "scan")]
)
def test_no_d_dimer_is_ordered_where_the_score_could_be_high(answer, then):
    kb = oddsmith.load("pulmonary_embolism")
    # The other items give 4.5, and this one may add 3.
    answers = dict.fromkeys(set(kb.interview.first) - {"d_dimer"}, "no")
    answers |= {"heart_rate": 110, "dvt_signs": "yes", "likeliest": answer}
    assert oddsmith.infer(kb, answers).next == then


def test_a_total_is_not_counted_among_the_questions():
    assert "after 1 of 9 questions" in run("consult", "pulmonary_embolism", "cancer=y").stdout


@pytest.mark.parametrize("command", ["infer", "consult"])
def test_a_contradiction_that_an_answer_can_still_resolve_is_told(tmp_path, command):
    document = deepcopy(CLASHING)
    document["hypotheses"]["guilty"]["ask"] = "Guilty?"
    document["hypotheses"]["charge"] = {"prior": 0.3}
    document["rules"].append({"if": "guilty", "then": "charge", "ls": 9, "ln": 0.1})
    result = run(command, written(tmp_path, document), "proof=y", "alibi=y")
    assert result.exit_code == 0
    assert "contradict each other about guilty" in result.stdout.partition("Guilty?")[2]


def test_a_repair_says_that_skipping_it_spends_the_budget():
    case, warning = ["consult", "no_internet", "--order", "file"], "even if you skip it"
    assert warning in run(*case, "--budget", "30", input="skip\n" * 6).stdout
    assert warning not in run(*case, input="skip\n" * 6).stdout
