from dataclasses import replace

import pytest

import oddsmith
from oddsmith.formats.loading import bundled
from tests.comparing.edits import respelt
from tests.networks import loaded, random_document
from tests.support import seeds

BASE = """
interview: {budget: 9}
evidence:
  fever: Is there a fever?
  cough: {cost: 2}
  age: {type: number, range: [0, 120]}
  season: {values: [winter, spring, summer]}
  signs: {points: {fever: 1, cough: 2}}
hypotheses:
  flu: {prior: 20%, threshold: 10%, advice: {yes: Rest.}}
  cause: {prior: {a: 50%, b: 30%, c: 20%}}
rules:
  - {if: fever, then: flu, ls: 8, ln: 2/9}
  - {if: cough and age >= 65, then: flu, ls: 2}
  - {if: season = winter, then: flu, ls: 3}
  - {if: age > 80, then: cause = b, ls: 4}
  - {if: signs >= 2, then: cause, likelihood: {a: 0.1, otherwise: 0.5}}
"""


def compared(*edits):
    text = BASE
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return oddsmith.diff(oddsmith.loads(BASE), oddsmith.loads(text))


@pytest.mark.parametrize(
    "edit",
    [
        ("ls: 8, ln: 2/9", "sensitivity: 80%, specificity: 90%"),
        ("ls: 8, ln: 2/9", "likelihood: {yes: 0.8, no: 0.1}"),
        ("ls: 8, ln: 2/9", "ls: 8, ln_inverse: 4.5, id: temperature, why: Plainly, group: alone"),
        ("then: flu, ls: 8, ln: 2/9", "then: flu = no, ls: 1/8, ln: 4.5"),
        ("cough and age >= 65", "not (age < 65 or cough = no)"),
        ("season = winter, then: flu, ls: 3", "season, then: flu, lr: {winter: 3, otherwise: 1}"),
        (
            "age > 80, then: cause = b, ls: 4",
            "age, then: cause = b, lr: {up to 80: 1, otherwise: 4}",
        ),
        (
            "likelihood: {a: 0.1, otherwise: 0.5}",
            "lr: {yes: {a: 1, b: 5, c: 5}, no: {a: 9, b: 5, c: 5}}",
        ),
        (
            "prior: 20%, threshold: 10%",
            "prior: '1:4', losses: {false_positive: 0.2, false_negative: 1.8}",
        ),
        ("winter, spring, summer", "summer, Winter, spring"),
        ("a: 50%, b: 30%, c: 20%", "c: 0.2, a: 0.5, b: 0.3"),
        ("fever: 1, cough: 2", "cough: 2, fever = yes: 1"),
        ("cough", "Cough"),
        (
            "signs >= 2, then: cause, likelihood: {a: 0.1, otherwise: 0.5}",
            "signs, then: cause, lr: {below 2: {a: 9, b: 5, c: 5}, otherwise: {a: 1, b: 5, c: 5}}",
        ),
    ],
)
def test_another_spelling_is_no_change(edit):
    found = compared(*edit)
    assert (found.changes, found.witness) == ([], None)
    # A new order of the causes could break a tie otherwise, at a total that no items make.
    assert not found.not_compared or edit[1].startswith("c: 0.2")
    assert (found.same_decisions, found.unsure_may_matter) == (True, False)


@pytest.mark.parametrize(
    ("edit", "answer"),
    [
        (("ls: 8, ln: 2/9}", "ls: 8}\n  - {if: not fever, then: flu, ls: 2/9}"), "70%"),
        (("if: fever, then: flu, ls: 8, ln:", "if: not fever, then: flu, ln: 8, ls:"), "70%"),
        (("Is there a fever?", "{ask: Is there a fever?, prior: 65%}"), "70%"),
        (
            (
                "cough and age >= 65, then: flu, ls: 2}",
                "cough and age >= 65, then: flu, ls: 8}\n"
                "  - {if: cough and age >= 65, then: flu, ls: 1/4}",
            ),
            "certainty 3",
        ),
    ],
)
def test_an_edit_that_only_unsure_answers_feel_is_not_called_harmless(edit, answer):
    answers = {"fever": answer, "cough": answer, "age": 70}
    old, new = (
        oddsmith.infer(oddsmith.loads(text), answers).to_dict()["hypotheses"]["flu"]["probability"]
        for text in (BASE, BASE.replace(*edit))
    )
    assert old != pytest.approx(new)
    found = compared(*edit)
    assert (found.same_decisions, found.unsure_may_matter) == (True, True)


def test_a_new_value_changes_no_test_that_does_not_name_it():
    text = BASE.replace("age >= 65", "season != summer")
    new = text.replace("spring, summer]", "spring, summer, autumn]")
    found = oddsmith.diff(oddsmith.loads(text), oddsmith.loads(new))
    assert [change.subject for change in found.changes] == ["season"]
    new = new.replace("!= summer", "!= summer and season != autumn")
    found = oddsmith.diff(oddsmith.loads(text), oddsmith.loads(new))
    assert [change.kind for change in found.changes] == ["condition", "question"]


@pytest.mark.parametrize(
    "edit",
    [
        ("fever", "pyrexia", "a pyrexia", "a fever"),
        ("flu", "influenza"),
        ("cough", "hack", "cost: 2", "cost: 2, aliases: [cough]"),
    ],
)
def test_a_new_name_is_one_change_and_moves_no_decision(edit):
    found = compared(*edit)
    details = [vars(d) for change in found.changes for d in change.details if d.what != "aliases"]
    assert details == [{"what": "name", "old": edit[0], "new": edit[1]}]
    assert (found.same_decisions, found.unsure_may_matter, found.not_compared) == (True, False, [])


def test_a_goal_is_followed_when_one_of_its_questions_is_renamed_too():
    found = compared("flu", "influenza", "fever", "pyrexia", "a pyrexia", "a fever")
    assert (len(found.changes), found.goals) == (2, {"influenza": True, "cause": True})


def test_a_renamed_question_is_still_compared_and_still_read():
    text = BASE.replace("cough", "hack").replace("cost: 2", "cost: 2, aliases: [cough]")
    new = oddsmith.loads(text.replace("flu, ls: 2}", "flu, ls: 0.1}"))
    cases = [{"cough": a, "age": 70, "fever": "", "season": ""} for a in ("yes", "no")]
    found = oddsmith.diff(oddsmith.loads(BASE), new, cases=cases, goal="flu")
    assert (set(found.witness), found.cases.changed) == ({"hack", "age"}, 1)


@pytest.mark.parametrize(
    ("old", "new", "kind", "detail"),
    [
        ("ls: 8,", "ls: 8.00001,", "weights", ("ls", "8", "8.00001")),
        ("ls: 8,", "ls: 8 (4 to 16),", "weights", ("ls", "8", "8 (4 to 16)")),
        ("ls: 8, ln: 2/9", "sensitivity: 0.8, specificity: 0.8", "weights", ("ls", "8", "4")),
        ("{a: 0.1,", "{a: 0.2,", "weights", ("likelihood under a", "10%", "20%")),
        (">= 65", "> 65", "condition", ("if", "cough and age >= 65", "cough and age > 65")),
        ("age > 80", "age > 70", "condition", ("if", "age > 80", "age > 70")),
        ("prior: 20%,", "prior: 25%,", "prior", ("prior", "20%", "25%")),
        ("b: 30%, c: 20%", "b: 20%, c: 30%", "prior", ("b", "30%", "20%")),
        ("threshold: 10%", "threshold: 15%", "threshold", ("threshold", "10%", "15%")),
        ("c: 20%}", "c: 20%}, losses: {c: 2}", "threshold", ("loss of c", "1", "2")),
        (
            "threshold: 10%",
            "decide: {below 5%: no, otherwise: yes}",
            "threshold",
            ("no", "below 10%", "below 5%"),
        ),
        ("Rest.", "Stay at home.", "advice", ("yes", "Rest.", "Stay at home.")),
        ("cost: 2", "cost: 3", "question", ("cost", "2", "3")),
        ("cost: 2", "cost: 2, when: fever", "question", ("when", None, "fever")),
        ("cost: 2", "cost: 2, ask_when: fever", "question", ("ask_when", None, "fever")),
        (
            "a fever?",
            "a high fever?",
            "question",
            ("ask", "Is there a fever?", "Is there a high fever?"),
        ),
        (
            "cough: 2}",
            "cough: 3}",
            "question",
            ("points for cough", "2", "3"),
        ),
        ("budget: 9", "budget: 9, stop_at: 0.9", "interview", ("stop_at", None, "90%")),
        (
            "summer]",
            "summer], titles: {winter: Cold}",
            "question",
            ("title of winter", None, "Cold"),
        ),
        ("budget: 9", "budget: 5", "interview", ("budget", "9", "5")),
    ],
)
def test_one_edit_is_one_change(old, new, kind, detail):
    (change,) = compared(old, new).changes
    assert (change.kind, change.action) == (kind, "changed")
    assert tuple(vars(change.details[0]).values()) == detail
    assert new in BASE.replace(old, new).splitlines()[change.line - 1]


def test_reordering_and_respelling_a_random_network_is_no_change():
    for seed in seeds(60):
        document = random_document(seed, questions=6, published=bool(seed % 2))
        found = oddsmith.diff(loaded(document), loaded(respelt(document, seed)))
        assert (found.changes, found.same_decisions) == ([], True), seed


@pytest.mark.parametrize("name", bundled())
def test_a_bundled_file_written_out_again_is_the_same(name):
    again = oddsmith.loads(oddsmith.dumps(replace(oddsmith.load(name))))
    assert oddsmith.diff(name, again).changes == []


def test_what_only_one_version_has_is_named_and_the_rest_compared():
    found = compared(
        *("spring, summer]", "spring, autumn]"),
        *("[0, 120]", "[18, 120]"),
        *("hypotheses:", "hypotheses:\n  cold: {prior: 0.4}"),
    )
    assert (found.same_decisions, found.goals) == (True, {"flu": True, "cause": True})
    assert found.not_compared == [
        "cold, a goal of the new version only",
        "age outside 18 to 120",
        "season = autumn or summer",
    ]


def test_a_new_value_of_a_goal_can_be_the_decision():
    found = compared("a: 50%, b: 30%", "a: 20%, d: 30%, b: 30%")
    assert (found.witness, found.disagreement.decisions) == ({}, ("a", "d"))


def test_a_question_of_another_type_is_left_unknown():
    found = compared("season: {values: [winter, spring, summer]}", "season: {}", " = winter", "")
    assert found.not_compared == ["season, which takes other answers"]
    assert found.same_decisions is True


@pytest.mark.parametrize(
    ("old", "new", "is_same"),
    [
        ("flu, ls: 8 (4 to 16), ln: 0.2", "flu = no, ls: 0.125 (0.0625 to 0.25), ln: 5", True),
        ("flu, ls: 8 (4 to 32), ln: 0.2", "flu = no, ls: 0.125 (0.0625 to 0.5), ln: 5", False),
        (
            "flu, sensitivity: 80% (70 to 85), specificity: 90% (85 to 99)",
            "flu, likelihood: {yes: 80% (70 to 85), no: 10% (1 to 15)}",
            True,
        ),
        (
            "flu, sensitivity: 70% (60 to 80), specificity: 75%",
            "flu, sensitivity: 70%, specificity: 75% (60 to 80)",
            False,
        ),
    ],
)
def test_intervals_are_compared_in_any_form(old, new, is_same):
    kbs = (oddsmith.loads(BASE.replace("flu, ls: 8, ln: 2/9", own)) for own in (old, new))
    assert (oddsmith.diff(*kbs).changes == []) is is_same


def test_a_repair_that_suits_every_cause_alike_still_has_a_chance_to_change():
    text = BASE + "  - {if: swap, then: cause, fixes: {a: 50%, b: 50%, c: 50%}}"
    text = text.replace("evidence:", "evidence:\n  swap: Swap it. Does it work now?")
    better = text.replace("a: 50%, b: 50%, c: 50%", "a: 90%, b: 90%, c: 90%")
    (change,) = oddsmith.diff(oddsmith.loads(text), oddsmith.loads(better)).changes
    assert tuple(vars(change.details[0]).values()) == ("fixes under a", "50%", "90%")


def test_a_proof_says_that_it_does_not_cover_a_total_given_outright():
    text = BASE.replace("signs >= 2", "signs >= 1.2")
    old, new = oddsmith.loads(text), oddsmith.loads(text.replace("1.2", "1.8"))
    decisions = {oddsmith.infer(kb, {"signs": 1.5})["cause"].decision for kb in (old, new)}
    found = oddsmith.diff(old, new)
    assert (decisions, found.same_decisions) == ({"a", "b"}, True)
    assert found.not_compared == ["signs given outright, and not by its items"]


def test_a_total_given_outright_is_left_out_whichever_change_reaches_it():
    """The items never make 0.5."""
    text = BASE.replace("cough: {cost: 2}", "cough: {cost: 2}\n  rash: {when: signs != 0.5}")
    text += "  - {if: rash, then: flu, ls: 0.01}"
    old, new = oddsmith.loads(text), oddsmith.loads(text.replace("!= 0.5", "!= 0.6"))
    answers = {"signs": 0.5, "rash": "yes"}
    assert {oddsmith.infer(kb, answers)["flu"].decision for kb in (old, new)} == {"yes", "no"}
    found = oddsmith.diff(old, new)
    assert found.same_decisions
    assert found.not_compared == ["signs given outright, and not by its items"]


def test_a_new_ratio_of_1_is_a_change_if_it_has_an_interval():
    rule = "rules:\n  - {if: cough, then: flu, ls: %s}"
    assert not compared("rules:", rule % "1").changes
    (change,) = compared("rules:", rule % "1 (0.5 to 2)").changes
    assert (change.action, change.subject) == ("added", "if cough then flu")


TWO_GOALS = """
interview: {budget: 1}
evidence: {a: {}, b: {}}
hypotheses:
  h: {prior: 45%}
  g: {prior: 45%, losses: {false_positive: 1, false_negative: 1}}
rules: [{if: a, then: h, ls: 2, ln: 0.5}, {if: b, then: g, ls: 2, ln: 0.5}]
"""


@pytest.mark.parametrize(
    ("edit", "kinds"),
    [
        (("1, false_negative: 1", "9, false_negative: 9"), ["threshold"]),
        (("a: {}, b: {}", "b: {}, a: {}"), []),
    ],
)
def test_an_edit_that_spends_a_budget_on_another_goal_is_not_passed_over(edit, kinds):
    old, new = oddsmith.loads(TWO_GOALS), oddsmith.loads(TWO_GOALS.replace(*edit))
    assert [oddsmith.infer(kb).next for kb in (old, new)] == ["a", "b"]
    found = oddsmith.diff(old, new).to_dict()
    assert [change["kind"] for change in found["changes"]] == kinds
    assert found["interviews_may_differ"]
    unlimited = TWO_GOALS.replace("interview: {budget: 1}", "")
    found = oddsmith.diff(oddsmith.loads(unlimited), oddsmith.loads(unlimited.replace(*edit)))
    assert (found.changes, found.interviews_may_differ) == ([], False)
