import re

import pytest

import oddsmith
from oddsmith.checking.warning_codes import LEVELS
from tests.checking.bases import chain, checked, codes_of, flat, verdicts_of
from tests.support import ROOT

MANUAL = (ROOT / "docs" / "warnings.md").read_text(encoding="utf-8")
SOUND = re.search(r"```yaml\n(.*?)```", MANUAL, re.DOTALL)[1]
SECTIONS = {
    code: (level, text)
    for code, level, text in re.findall(r"### `(\S+)` \((\w+)\)(.*?)(?=\n##|\Z)", MANUAL, re.DOTALL)
}
pytestmark = pytest.mark.usefixtures("verdicts_only")
NOT_OF_THE_TEXT = {"faulty-case", "no-column", "case-file", "unreadable-file", "undecided-evidence"}


def with_sections(text):
    """The manual's sound file, with these sections in place of its own."""
    sections = re.findall(r"^(\w+):(.*(?:\n .*)*)", f"{SOUND}\n{text}", re.MULTILINE)
    return "".join(f"{key}:{body}\n" for key, body in dict(sections).items())


def problem(text, code, **keywords):
    (found,) = (p for p in checked(with_sections(text), **keywords).problems if p.code == code)
    return found


def test_the_manual_has_every_code_at_its_level():
    assert {code: level for code, (level, _) in SECTIONS.items()} == LEVELS


@pytest.mark.parametrize("code", sorted(LEVELS.keys() - NOT_OF_THE_TEXT))
def test_the_manuals_examples_fail_and_pass(code):
    examples = re.search(r"# fails\n(.*)---\n# passes\n(.*)```", SECTIONS[code][1], re.DOTALL)
    failing, passing = examples.groups()
    found = problem(failing, code)
    assert (found.level, found.file) == (LEVELS[code], "<text>")
    assert found.line
    assert found.column
    assert found.help
    assert checked(with_sections(failing + passing)).problems == []
    ignoring = with_sections(f"{failing}ignore: [{code}, nonsense]")
    assert (code in codes_of(checked(ignoring))) == (found.level == "error")


def test_a_decision_that_can_never_change_is_said_once():
    document = flat([(1.33, 1), (1, 1), (1.5, 1), (1, 1)], prior=0.25, threshold=0.95)
    (only,) = checked(document).problems
    assert only.code == "fixed-decision"
    assert "between 25% and 39.9%" in only.message
    reachable = re.search(r"threshold of (\S+%)", only.help)[1]
    assert "fixed-decision" not in codes_of(checked(document, threshold={"h": reachable}))


@pytest.mark.parametrize(
    ("one", "mirror"),
    [("n < 3", "n >= 3"), ("c = red", "c in [green, blue]"), ("c = red", "c != red")],
)
def test_a_mirror_counts_twice_however_it_is_spelt(one, mirror):
    text = f"""
evidence: {{n: {{type: number}}, c: {{values: [red, green, blue]}}}}
rules:
  - {{if: "{one}", then: flu, ls: 6, ln: 0.3}}
  - {{if: "{mirror}", then: flu, ls: 0.3}}
"""
    assert "counts twice" in problem(text, "counted-twice").message
    assert not {"counted-twice", "two-paths"} & {
        *codes_of(checked(with_sections(text.replace(", ln: 0.3", ""))))
    }


def test_two_paths_are_both_named():
    text = """
hypotheses: {flu: {prior: 20%}, infection: {prior: 30%}}
rules:
  - {if: fever, then: infection, ls: 6, ln: 0.3}
  - {if: infection, then: flu, ls: 6, ln: 0.3}
  - {if: fever, then: flu, ls: 2, ln: 0.5}
"""
    message = problem(text, "two-paths").message
    assert "fever -> infection -> flu (rule 1) and fever -> flu (rule 3)" in message


@pytest.mark.parametrize(
    ("rule", "code", "words"),
    [
        ("ls: 3, ln: 9/7", "same-side", "ln_inverse"),
        ("ls: 6, ln: 0", "certain-weight", "no other evidence can outweigh"),
        ("sensitivity: 0.5, specificity: 1", "certain-weight", "rule flu in"),
    ],
)
def test_a_remark_on_weights_says_what_to_do(rule, code, words):
    assert words in str(problem(f"rules: [{{if: fever, then: flu, {rule}}}]", code))


@pytest.mark.parametrize(
    ("evidence", "rule"),
    [
        ("a: {}", "if: a and not a, ls: 6"),
        ("a: {type: number, range: [0, 9]}", "if: a > 10, ls: 6, ln: 0.5"),
        ("a: {type: number, range: [0, 9]}", "if: a, lr: {below -1: 9, otherwise: 1}"),
        ("a: {values: [x, y]}", "if: a = x and a = y, ls: 6"),
        ("a: {}, b: {when: not a}", "if: a and b, ls: 6"),
    ],
)
def test_a_rule_that_can_never_fire(evidence, rule):
    assert problem(f"evidence: {{{evidence}}}\nrules: [{{then: flu, {rule}}}]", "never-fires").line


def test_one_silent_link_is_not_reported_again_up_the_chain():
    document = chain(6)
    document["rules"][2] |= {"ls": 1, "ln": 1}
    assert codes_of(checked(document)).count("never-fires") == 1


@pytest.mark.parametrize(
    ("lines", "is_cut"),
    [
        ("ask: Is tray #2 open?", True),
        ("ask: Is part no. #2 fitted?", True),
        ("ask: Is the # of cases high?", True),
        ("ask: Is the probe\n      in tray #2 hot?", True),
        ("aliases:\n      - probe #1", True),
        ("ask: Is there a fever? # asked first", False),
        ("ask: Fever  # is this the right word?", False),
        ("ask: 'Is tray #2 open?'", False),
        ("ask: Is it C# code?", False),
        ("cost: 2 #1 in the price list", False),
    ],
)
def test_text_cut_at_a_hash(lines, is_cut):
    report = checked(with_sections(f"evidence:\n  fever:\n    {lines}"))
    assert codes_of(report) == ["cut-text"] * is_cut


def test_a_failing_example_gives_expected_and_actual():
    example = "examples: [{answers: {fever: %s}, expect: {flu: %s}}]"
    message = problem(example % ("yes", "{probability: 0.7}"), "failed-example").message
    assert "expected the probability 0.7 within 0.001, but it is 0.6" in message
    message = problem(example % ("no", "yes"), "failed-example").message
    assert "expected the decision yes, but it is no" in message


def test_an_example_that_contradicts_itself_fails():
    text = """
evidence: {a: {}, b: {}}
rules: [{if: a, then: flu, ls: inf}, {if: b, then: flu, ln: 0}]
examples: [{answers: {a: yes, b: no}, expect: {flu: no}}]
"""
    assert re.search("contradiction: rule 1 .* rule 2", problem(text, "failed-example").message)


def test_examples_run_on_the_files_own_priors():
    report = oddsmith.check("useless_evidence", prior={"class_a": 0.4}, threshold={"class_a": 0.6})
    assert report.problems == []
    assert verdicts_of(report) == {("x", "class_a"): "decisive"}


def test_an_unknown_ignore_suggests_the_nearest_code():
    assert "'two-paths'" in problem("ignore: two-path", "unknown-ignore").help
    assert "cannot be ignored" in problem("ignore: [failed-example]", "unknown-ignore").help


@pytest.mark.parametrize("holder", ["evidence", "rules"])
def test_ignore_on_an_entry_silences_that_entry_alone(holder):
    document = flat([(9, 0.1), (1.01, 0.99), (1.02, 0.98)], prior=0.3)
    document[holder]["e1" if holder == "evidence" else 1]["ignore"] = ["useless-evidence"]
    report = checked(document)
    assert [p.message.split()[0] for p in report.problems] == ["e2"]
    assert verdicts_of(report)["e1", "h"] == "useless"


def test_a_question_that_another_goal_needs_is_to_be_kept():
    text = """
evidence: {fever: {}, cough: {}}
hypotheses: {flu: {prior: 20%}, cold: {prior: 40%}}
rules:
  - {if: fever, then: flu, ls: 6, ln: 0.3}
  - {if: cough, then: flu, ls: 1.1, ln: 0.9}
  - {if: cough, then: cold, ls: 3, ln: 0}
"""
    assert (
        "keep it, as it may change the decision on cold" in problem(text, "useless-evidence").help
    )
    assert codes_of(checked(text, goal="cold")) == ["certain-weight"]
    assert codes_of(checked(text, goal="flu")) == ["useless-evidence"]
