"""What programs may rely on. A release may add to any of this, and may take nothing away."""

import inspect
import json

import pytest

import oddsmith
from oddsmith.cases.options import ReadingKeywords
from oddsmith.learning.options import ColumnKeywords
from tests.learning.tables import saved, two_by_two
from tests.support import flags_of, run

ADJUSTING = "prior threshold goal"
PLANNING = "order stop_at mistake budget prove"
READING = "yes no missing decimal sheet encoding special list long no_header unit_area study_area"
COLUMNS = f"drop choice number weight_column {READING}"
SHORT = "rules increasing decreasing"
LEARNING = f"positive method form smoothing base trust seed certainty intervals {SHORT} {COLUMNS}"
SCORING = f"positive weight_column interview certainty {PLANNING} {ADJUSTING} {READING}"

# The positional arguments, and the keywords.
CALLS = {
    "load": ("path_or_name", ""),
    "loads": ("text", ""),
    "dumps": ("kb", ""),
    "infer": ("kb answers", f"{PLANNING} {ADJUSTING}"),
    "Consultation": ("kb", f"resume {PLANNING} {ADJUSTING}"),
    "evaluate": (
        "kb cases",
        f"output explain top intervals interview certainty {PLANNING} {ADJUSTING} {READING}",
    ),
    "score": ("kb cases truth", SCORING),
    "check": ("kb", f"evidence effort cases certainty {ADJUSTING} {READING}"),
    "learn": ("cases target", LEARNING),
    "cross_validate": ("cases target", f"folds {LEARNING}"),
    "rank": ("cases target", f"positive select threshold woe {COLUMNS}"),
    "discover": ("cases", f"level smoothing seed {COLUMNS}"),
    "Stagger": ("target", "memory"),
    "Classifier": ("", f"positive method smoothing seed drop choice number {SHORT}"),
    "diff": (
        "old new",
        f"cases truth positive weight_column effort certainty {ADJUSTING} {READING}",
    ),
    "web_app": ("kb", f"log allow_host {PLANNING} {ADJUSTING}"),
    "export": ("kb output", f"table columns {PLANNING} {ADJUSTING}"),
}
# Besides a flag for each keyword of the function of that name.
FLAGS = {
    "consult": f"plain save log {CALLS['Consultation'][1]}",
    "infer": "json value",
    "evaluate": f"output truth report json verbatim {SCORING}",
    "check": "report strict all json",
    "learn": "target output folds json",
    "rank": "target output json",
    "discover": "output",
    "diff": "exit_code all json",
    "serve": f"host port {CALLS['web_app'][1]}",
    "export": "output yes no missing special list decimal sheet encoding",
    "new": "from prior decimal sheet encoding",
    "examples": "json",
    "schema": "",
}
SCORES = """cases confusion prior prevalence accuracy sensitivity specificity expected_loss log_loss
    positive_predictive_value negative_predictive_value brier auc prior_accuracy prior_log_loss
    prior_expected_loss prior_brier warnings"""


def assert_has(result, document, keys):
    """The JSON has these keys, and the Python result has them as attributes."""
    assert [key for key in keys.split() if not (key in document and hasattr(result, key))] == []


def printed(*arguments):
    return json.loads(run(*arguments, "--json").stdout)


@pytest.fixture
def cases(tmp_path):
    return saved(tmp_path, two_by_two(56, 24, 4, 16))


@pytest.fixture
def kb(cases):
    run("learn", cases, "--target", "h", "-o", cases.with_name("kb.yaml"))
    return cases.with_name("kb.yaml")


def test_the_exported_names():
    assert sorted(oddsmith.__all__) == sorted([*CALLS, "KnowledgeBase", "OddsmithError"])
    assert all(hasattr(oddsmith, name) for name in oddsmith.__all__)


@pytest.mark.parametrize("name", CALLS)
def test_arguments(name):
    positional, keywords = map(str.split, CALLS[name])
    taken = list(inspect.signature(getattr(oddsmith, name)).parameters)
    assert taken[: len(positional)] == positional
    collected = {"reading": ReadingKeywords, "columns": ColumnKeywords}.get(taken[-1])
    if taken[-1] == "settings":
        taken += inspect.signature(oddsmith.Consultation).parameters
    assert set(keywords) <= {*taken, *(collected.__annotations__ if collected else ())}


@pytest.mark.parametrize("command", FLAGS)
def test_flags(command):
    words = f"{FLAGS[command]} {CALLS.get(command, ('', ''))[1]}".split()
    assert {f"--{word.replace('_', '-')}" for word in words} <= set(flags_of(command))
    assert "output" not in words or "-o" in flags_of(command)


def test_members():
    kb = oddsmith.load("chest_pain")
    members = {
        kb: "title description source questions hypotheses goals",
        kb.questions["diabetes"]: "name ask help kind values unit range cost titles points",
        kb.goals["acs"]: "name title prior values decisions titles",
        oddsmith.Consultation(kb): "next_question answer withdraw undo result answers save",
        oddsmith.Stagger(): "learn_one predict_proba_one knowledge_base",
        oddsmith.OddsmithError(""): "message help",
    }
    for owner, names in members.items():
        assert [name for name in names.split() if not hasattr(owner, name)] == []


def test_what_infer_gives(kb):
    result, document = oddsmith.infer(kb, {"e": True}), printed("infer", kb, "e=yes")
    assert_has(result, document, "hypotheses set_aside next")
    keys = "goal probability decision advice settled low high reasons"
    assert_has(result["h"], document["hypotheses"]["h"], keys)
    assert_has(result["h"].reasons[0], document["hypotheses"]["h"]["reasons"][0], "rule if ratio")
    assert result["h"].reasons[0].condition == "e"
    assert result.to_dict() == document


def test_what_evaluate_gives(kb, cases):
    added = "h_probability h_decision h_settled h_reasons next_question questions_asked"
    columns = oddsmith.evaluate(kb, cases, explain=True, interview=True).columns
    assert columns == ["e", "h", *added.split(), "questions_cost", "case_error"]
    result = oddsmith.score(kb, cases, "h", interview=True)
    document = printed("evaluate", kb, cases, "--truth", "h", "--interview")
    keys = "cases errors set_aside questions_without_column decisions goals interview"
    assert_has(result, document, keys)
    assert_has(result.goals["h"], document["goals"]["h"], SCORES)
    keys = "questions_asked questions_cost all_questions all_cost"
    assert_has(result.interview, document["interview"], keys)


def test_what_check_gives(kb, cases):
    result, document = oddsmith.check(kb, cases=cases), printed("check", kb, "--cases", cases)
    assert_has(result, document, "problems usefulness cases")
    keys = "level code message help file line column"
    assert_has(result.problems[0], document["problems"][0], keys)
    (item,), (written,) = result.usefulness, document["usefulness"]
    keys = "evidence goal verdict witness alone decisive_priors unsure_may_matter worth cases"
    assert_has(item, written, keys)
    assert_has(item.alone[0], written["alone"][0], "answer probability decision")
    assert_has(item.cases, written["cases"], "answered changed share")
    keys = "likelihoods loss_before loss_after information_gain information_threshold"
    assert_has(item.worth, written["worth"], f"{keys} needs needed_ratio ratio")


def test_what_learning_gives(cases):
    result = oddsmith.rank(cases, "h", select=1)
    document = printed("rank", cases, "--target", "h", "--select", 1)
    assert_has(result, document, "evidence selected")
    keys = "name ls ln c1 c2 information_gain category_utility decisive error_before error_after"
    assert_has(result.evidence[0], document["evidence"][0], f"{keys} cases")
    document = printed("learn", cases, "--target", "h", "--folds", 2)
    assert_has(oddsmith.cross_validate(cases, "h", folds=2), document["goals"]["h"], SCORES)


@pytest.mark.parametrize("method", ["counts", "joint", "points", "stagger", "tree"])
def test_the_names_of_the_learners(cases, method):
    assert "h" in oddsmith.learn(cases, "h", method=method).goals


def test_what_short_bases_give(tmp_path):
    cases = saved(tmp_path, two_by_two(90, 10, 10, 90))
    document = printed("learn", cases, "--target", "h", "--rules", 2, "--folds", 2)
    assert document["by_rules"][0].keys() >= {"rules", "log_loss", "accuracy", "auc"}
    fitted = oddsmith.Classifier(rules=1).fit([[0], [1]] * 20, [0, 1] * 20)
    assert isinstance(fitted.knowledge_base_, oddsmith.KnowledgeBase)


def test_export_takes_the_keywords_that_say_how_to_read_a_table(kb, cases):
    unset = dict.fromkeys(["sheet", "encoding", "decimal"]) | {"special": (), "list": ()}
    query = kb.with_suffix(".sql")
    oddsmith.export(kb, query, columns=cases, yes="oui", no="non", missing="nsp", **unset)
    assert all(f"'{word}'" in query.read_text() for word in ("oui", "non", "nsp"))


def test_the_bundled_names():
    names = "car_wont_start chest_pain cloncurry iron_deficiency mushroom porphyry_copper soybean"
    listed = {example["name"] for example in printed("examples")["examples"]}
    assert listed >= {*names.split(), "useless_evidence", "no_internet", "pulmonary_embolism"}
