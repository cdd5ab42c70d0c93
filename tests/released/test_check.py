"""What `check` gives beyond its verdicts, and the codes that stored files name under `ignore`."""

import oddsmith
from tests.released.test_interface import assert_has, printed

# All but unknown-ignore, which would silence the warning of a code that is gone.
CODES = """fixed-decision useless-evidence irrelevant-evidence supporting-evidence
    undecided-evidence unused-evidence unused-hypothesis no-rules never-fires counted-twice
    same-side rule-per-value rule-per-answer tests-the-prior over-budget closed-gate unused-policy
    certain-repairs blank-group cut-text no-column case-file two-paths certain-weight one-sided
    prior-mismatch or-of-values"""

# A test is decisive only at the top of its interval. `b` and `c` are alike, and so `c` never leads.
TEXT = """
evidence: {test: "Test?", sign: "Sign?"}
hypotheses:
  ill: {prior: 20%}
  cause: {prior: {a: 50%, b: 30%, c: 20%}}
rules:
  - {if: test, then: ill, ls: 3 (1.5 to 6), ln: 0.5}
  - {if: sign, then: cause, likelihood: {a: 0.2, otherwise: 0.8}}
"""


def test_every_code_can_still_be_ignored():
    report = oddsmith.check(oddsmith.loads(f"{TEXT}ignore: [{', '.join(CODES.split())}]"))
    assert [problem.message for problem in report.problems] == []


def test_what_check_gives(tmp_path):
    (kb := tmp_path / "kb.yaml").write_text(TEXT)
    result, document = oddsmith.check(kb), printed("check", kb)
    assert_has(result, document, "estimates goal_values intervals")

    item, written = result.usefulness[0], document["usefulness"][0]
    assert_has(item, written, "importance other_verdicts")
    assert_has(item.importance, written["importance"], "loss_rise share_changed share_asked")
    assert_has(item.other_verdicts[0], written["other_verdicts"][0], "parameter value verdict")

    item, written = result.estimates, document["estimates"]
    assert_has(item, written, "source cases interviews order guessed spare losses")
    keys = "no_answers all_answers without_spare share_changed_without_spare"
    assert_has(item.losses["ill"], written["losses"]["ill"], keys)

    item, written = result.goal_values["cause"], document["goal_values"]["cause"]
    assert_has(item, written, "alike never_decided confused")
    assert_has(item.never_decided[0], written["never_decided"][0], "value behind unsure_may_matter")
    assert_has(item.confused[0], written["confused"][0], "values share")

    keys = "parameter line value low high loss_at_stake share_changed fully_tried"
    assert_has(result.intervals[0], document["intervals"][0], keys)
