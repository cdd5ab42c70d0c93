import json
import random
import subprocess
import sys
from collections import Counter

import pytest

import oddsmith
from oddsmith.cli.commands.diff import command
from oddsmith.comparing import moved_cases
from tests.checking.bases import flat
from tests.cli.test_check import keys_in
from tests.comparing.edits import edited
from tests.networks import loaded, random_answers, random_document
from tests.reference import case_or_none
from tests.support import ROOT, run, seeds

CASES = "id,e0,e1,h\nAda,yes,,yes\nBo,yes,no,no\nCy,no,yes,no\nDi,yes,yes,yes\n"


@pytest.fixture
def files(tmp_path):
    old, new = flat([(3, 0.5), (2, 0.9)], prior=0.2), flat([(5, 0.5), (2, 0.9)], prior=0.2)
    for name, text in {"old": json.dumps(old), "new": json.dumps(new), "cases": CASES}.items():
        (tmp_path / name).write_text(text)
    return tmp_path / "old", tmp_path / "new", "--cases", tmp_path / "cases"


def test_the_decisions_come_first_and_then_the_changes(files):
    result = run("diff", *files, "--truth", "h")
    assert (result.exit_code, result.stderr) == (0, "")
    text = " ".join(result.stdout.split())
    facts = [
        "A shortest case that shows it: e0=yes h: no at 42.9% → yes at 55.6%",
        "by the rule 'if e0 then h': ×3 → ×5",
        "changes in 2 of 4 cases (50%)",
        "2 no → yes Row 2 (Ada)",
        "Sensitivity 50% 100% Specificity 100% 50%",
        "1 change",
        "ls: 3 → 5",
    ]
    assert (places := list(map(text.index, facts))) == sorted(places)


def test_the_exit_code_is_for_those_who_ask(files):
    assert run("diff", *files[:2], "--exit-code").exit_code == 1
    same = run("diff", files[0], files[0], "--exit-code")
    assert (same.exit_code, same.stdout) == (0, "No change in meaning.\n")
    assert run("diff", *files[:2], "--truth", "h").exit_code == 2


GATED = """
evidence:
  ache: Is there an ache?
  scan: {ask: Is the scan positive?, ask_when: belief(ill) >= 11%}
hypotheses: {ill: {prior: 10%}}
rules: [{if: ache, then: ill, ls: 1.5}, {if: scan, then: ill, ls: 100}]
"""


@pytest.mark.parametrize(
    ("text", "edit", "is_cautioned"),
    [
        (GATED, ("1.5", "1.05"), True),
        (GATED, ("an ache", "any ache"), False),
        (GATED.replace("ask_when: belief(ill) >= 11%", "cost: 1"), ("cost: 1", "cost: 9"), False),
    ],
)
def test_a_proof_says_when_interviews_may_still_end_otherwise(files, text, edit, is_cautioned):
    files[0].write_text(text)
    files[1].write_text(text.replace(*edit))
    ends = {"Decision: yes" in run("consult", kb, input="y\ny\n").stdout for kb in files[:2]}
    output = run("diff", *files[:2]).stdout
    assert "by proof" in output
    assert (len(ends) == 2) == ("an interview may gather other answers" in output) == is_cautioned


def test_the_manual_has_every_flag_and_json_key(files):
    document = json.loads(run("diff", *files, "--json").stdout)
    assert document == json.loads(json.dumps(oddsmith.diff(*files[:2], cases=files[3]).to_dict()))
    assert (document["same_decisions"], document["witness"]) == (False, {"e0": "yes"})
    assert document["disagreement"]["causes"][0]["ratios"] == {"old": 3, "new": 5}
    flags = [flag for option in command.params for flag in option.opts if flag.startswith("--")]
    manual = (ROOT / "docs" / "diff.md").read_text(encoding="utf-8")
    assert [w for w in (*flags, *keys_in(document) - {"h"}) if f"`{w}" not in manual] == []


def test_each_file_that_does_not_load_gets_its_errors(files):
    files[0].write_text("hypotheses: {h: {prior: 85}}")
    files[1].write_text("hypotheses: {h: {prior: 0.5, treshold: 0.2}}")
    result = run("diff", *files[:2])
    assert (result.exit_code, result.stdout) == (1, "")
    assert "old:1:25: error[out-of-range]" in result.stderr
    assert "new:1:30: error[unknown-key]" in result.stderr


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("seed", seeds(10))
def test_the_moves_equal_those_of_each_case_decided_twice(monkeypatch, seed):
    monkeypatch.setattr(moved_cases, "_MOST_BELIEFS", 1)
    document, rng = random_document(seed, published=bool(seed % 2)), random.Random(seed)
    kbs = loaded(document), loaded(edited(document, seed))
    rows = [random_answers(rng, kbs[1], share=0.8) for _ in range(120)]
    pairs = [[case_or_none(kb, row) for kb in kbs] for row in rows]
    found = oddsmith.diff(*kbs, cases=rows).cases
    assert (found.count, found.errors) == (120, sum(not any(pair) for pair in pairs))
    for goal, own in found.goals.items():
        ends = [tuple(case and case.decision(goal) for case in pair) for pair in pairs]
        expected = Counter(end for end in ends if end[0] != end[1])
        assert {(move.old, move.new): move.cases for move in own.moves} == expected
        assert all(case.how.decisions == ends[case.row - 1] for case in own.examples)


def test_the_scores_are_those_of_each_version_alone(files):
    found = oddsmith.diff(*files[:2], cases=files[3], truth="h").cases.goals["h"].scores
    assert list(found) == [oddsmith.score(kb, files[3], "h").goals["h"] for kb in files[:2]]


def test_a_faulty_row_is_named_and_the_others_count(files):
    files[3].write_text(f"{CASES}Ed,purple,,no\n")
    result = run("diff", *files)
    assert (result.exit_code, "2 of 4 cases" in result.stdout) == (1, True)
    assert "row 6: 'purple'" in result.stderr


@pytest.mark.parametrize("name", ["check", "diff"])
@pytest.mark.parametrize(
    ("text", "flags"),
    [
        ("id,e0,e1\n1,ja,0\n2,no,9\n", ["--yes", "e0=ja", "--missing", "e1=9"]),
        ('id,signs\n1,"e0; rash"\n2,e1\n', ["--list", "signs"]),
        ("who,q,a\n1,e0,yes\n1,e1,no\n2,e0,no\n", ["--long", "who,q,a"]),
    ],
)
def test_cases_are_read_in_every_shape(files, name, text, flags):
    files[3].write_text(text)
    result = run(name, *files[name == "check" :], *flags, "--json")
    document = json.loads(result.stdout)
    assert result.exit_code == 0
    if name == "check":
        assert (document["cases"], document["usefulness"][0]["cases"]["changed"]) == (2, 1)
    else:
        assert (document["cases"]["count"], document["cases"]["changed"]) == (2, 1)


def test_an_authors_text_stays_text(files):
    odd = "[/]<b> \x1b[31m"
    for path, prior in zip(files, (0.6, 0.4), strict=False):
        goal = {
            "prior": {odd: prior, "other": 1 - prior},
            "advice": {"other": odd * (prior > 0.5) + "."},
        }
        path.write_text(json.dumps({"hypotheses": {"h": goal}}))
    result = run("diff", *files[:2])
    assert "[/]<b>" in result.stdout
    assert "\x1b" not in result.stdout


def test_a_plain_diff_loads_no_heavy_library():
    code = (
        "import sys; from oddsmith.cli.main import main\n"
        "main(['diff', 'chest_pain', 'cloncurry'], standalone_mode=False)\n"
        "sys.exit(' '.join({'polars', 'matplotlib', 'scipy', 'textual'} & {*sys.modules}) or 0)"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).stderr == b""


SURE_REPAIRS = """
evidence: {r1: {}, r2: {}}
hypotheses: {cause: {prior: {a: 60%, b: 40%}}, refund: {prior: 30%}}
rules:
  - {if: r1, then: cause, fixes: {a: 100%}}
  - {if: r2, then: cause, fixes: {b: 100%}}
  - {if: not r1 and not r2, then: refund, ls: 2}
"""


def test_a_case_with_no_cause_left_is_named_and_is_not_claimed_by_a_proof(files):
    old, new = files[:2]
    old.write_text(SURE_REPAIRS)
    new.write_text(SURE_REPAIRS.replace("b: 100%", "b: 99%"))
    assert "cause: every cause ruled out → b" in run("diff", old, new).stdout
    new.write_text(SURE_REPAIRS.replace("ls: 2", "ls: 5"))
    failed = {"r1": "no", "r2": "no"}
    assert [oddsmith.infer(kb, failed)["refund"].decision for kb in (old, new)] == ["no", "yes"]
    assert "once repairs have ruled out every value of cause" in run("diff", old, new).stdout


def test_a_witness_can_be_pasted_into_infer_where_a_hypothesis_could_still_be_answered(files):
    text = """
evidence: {a: {}, b: {}}
hypotheses: {m: {prior: 30%, ask: Is it so}, h: {prior: 30%}}
rules: [{if: a, then: m, ls: inf}, {if: b, then: m, ls: 0.001}, {if: m, then: h, ls: 1.1}]
"""
    files[0].write_text(text)
    files[1].write_text(text.replace("0.001", "0"))
    answers = [f"{name}={answer}" for name, answer in oddsmith.diff(*files[:2]).witness.items()]
    assert [run("infer", kb, *answers).exit_code for kb in files[:2]] == [0, 1]


@pytest.mark.parametrize(("aliases", "moves"), [("[]", True), ("[ache]", False)])
def test_a_renamed_question_that_loses_its_column_is_given_as_the_reason(files, aliases, moves):
    text = """
evidence: {ache: {ask: Does it hurt}, rash: {}}
hypotheses: {h: {prior: 20%}}
rules: [{if: ache, then: h, ls: 9}, {if: rash, then: h, ls: 2}]
"""
    files[0].write_text(text)
    files[1].write_text(text.replace("ache", "pain").replace("hurt", f"hurt, aliases: {aliases}"))
    files[3].write_text("ache,rash\nyes,no\n")
    shown = run("diff", *files).stdout
    assert ("by the question pain, whose column only the old version finds" in shown) == moves
    assert "tie" not in shown
