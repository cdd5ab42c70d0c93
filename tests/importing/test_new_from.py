import csv

import openpyxl
import pytest

import oddsmith
from tests.support import data_file, run


def made(tmp_path, table, *flags):
    source, target = tmp_path / "table.csv", tmp_path / "kb.yaml"
    source.write_text(table, encoding="utf-8")
    result = run("new", target, "--from", source, *flags)
    assert target.exists() == (result.exit_code == 0)
    return oddsmith.load(target) if target.exists() else None, " ".join(result.stderr.split())


def spelt(number):
    return (number, number.low, number.high) if hasattr(number, "low") else number


RATIOS = [
    ("Finding,LR+ᵃ,Negative LR (95% CI)b", "ST depression,5.3 (2.1-8.6),0.79 (0.71-0.87)"),
    ("finding,ls,ln", "ST depression,5.3 (2.1 to 8.6),0.79 (0.71-0.87)"),
    (
        "Table 2\n\nSign,LR+ (95% CI),LR− (95% CI)",
        'ST depression,"5.3 (2.1, 8.6)",0.79 (0.71–0.87)',
    ),
    ("Befund;LR+;LR-", 'ST depression;5,3 (2,1-8,6);"0,79 (0,71; 0,87)"'),
    ("Sign,Positive LR,95% CI,Negative LR,95% CI", "ST depression,5.3,2.1-8.6,0.79,(0.71 to 0.87)"),
    ("Finding,PLR,lower,upper,NLR,lower,upper", "ST depression,5.3,2.1,8.6,0.79,0.71,0.87"),
    ("finding,ls,ln,ls_low,ls_high,ln_low,ln_high", "ST depression,5.3,0.79,2.1,8.6,0.71,0.87"),
    ("Finding,LR+,,LR-,", "ST depression,5·3,(2·1–8·6),0·79,(0·71–0·87)"),
    ("No.,Test,Sens (%),Spec (%),+LR,-LR", "1,ST depression,25,95,5.3 [2.1-8.6],0.79 [0.71-0.87]"),
]


@pytest.mark.parametrize(("header", "row"), RATIOS)
def test_ratios_as_papers_print_them(tmp_path, header, row):
    kb, notes = made(tmp_path, f"{header}\n{row}\n", "--prior", "acs=10%")
    (rule,) = kb.rules
    assert [*map(spelt, rule.weights.numbers)] == [(5.3, 2.1, 8.6), (0.79, 0.71, 0.87)]
    result = " positive" if "Test" in header.split(",") else ""
    assert kb.evidence["st_depression"].ask == f"ST depression{result}?"
    assert kb.hypotheses["acs"].prior == 0.1
    assert "for LS" in notes


@pytest.mark.parametrize(
    "table",
    [
        "sign,sensitivity,specificity\nfever,0.9,0.8\n",
        "sign,Sens,Spec\nfever,90%,80%\n",
        "sign,Sensitivity,Specificity\nfever,90,80\n",
        'sign,"Sensitivity, % (95% CI)",Specificity (%)\nfever,90 (80-95),80\n',
        'sign,TP,FP,FN,TN\nfever,90,400,10,"1,600"\n',
        "sign,True positives,False negatives,false_positive,true-negative\nfever,9,1,2,8\n",
    ],
)
def test_rates_and_counts(tmp_path, table):
    kb, _ = made(tmp_path, table, "--prior", "flu=50%")
    assert kb.rules[0].weights.ratios(kb.link(kb.rules[0])) == pytest.approx((4.5, 0.125))


def test_costs_groups_sources_and_what_was_left(tmp_path):
    table = (
        "Finding,LR+,LR-,Cost,Group,Reference,Patients\nHistory,,,,,,\n"
        "SBP < 100,3,0.5,2,pressure,A 2001,40\nSBP > 100,2,,,pressure,,50\n"
    )
    kb, notes = made(tmp_path, table, "--prior", "Heart attack=1:9")
    assert [q.cost for q in kb.evidence.values()] == [2, 1]
    assert [(r.group, r.source) for r in kb.rules] == [("pressure", "A 2001"), ("pressure", None)]
    assert kb.hypotheses["heart_attack"].title == "Heart attack"
    for words in ("did not use 'Patients'", "row 2: no figures", "row 4: only one of LS and LN"):
        assert words in notes


@pytest.mark.parametrize(
    ("table", "belief"),
    [
        (",Flu,Cold\nfever,0.9,0.1\n", 0.9),
        ("Symptom,Flu,Cold\nPrior,20%,80%\nfever,90%,10%\n", 18 / 26),
        ("No;Symptom;Flu;Cold\n1;fever;90;10\n2;prior;20;80\n", 18 / 26),
    ],
)
def test_findings_by_causes(tmp_path, table, belief):
    kb, notes = made(tmp_path, table)
    assert oddsmith.infer(kb, {"fever": "yes"})["cause"].probability["Flu"] == pytest.approx(belief)
    assert "'Flu' and 'Cold' for causes" in notes


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ("sign,LR+,LR-\na,2,0.5\nb,high,0.5\n", "row 3, 'LR+': 'high' is not a number"),
        ("sign,LR+,LR-\na,2,0.5 (0.6-0.9)\n", "row 2, 'LR-': the interval"),
        ("sign,LR+,LR-\na,1.5-1.8,0.5\n", "row 2, 'LR+'"),
        ("sign,LR+,LR-\na,2,0.5\nA,3,0.5\n", "would count twice"),
        ("sign,LR+,LR-\na,2,0.5\n,3,0.5\n", "row 3, 'sign': these figures have no finding"),
        ("sign,LR+,90% CI\na,2,1-3\n", "90% intervals"),
        ("sign,LR+,PLR\na,2,3\n", "the same thing"),
        ("sign,sens,spec\na,85,90\nb,0.9,70\n", "could be 0.9% or 90%"),
        ("sign,sens (%),spec (%)\na,0.85,0.9\n", "could be 0.85% or 85%"),
        ("sign,sens,spec\na,0.85,0.9\nb,8.5,0.7\n", "row 3, 'sens'"),
        ("sign,sens,spec\na,0.85,\n", "row 2, 'spec': the cell is empty"),
        ("sign,sens,ppv\na,0.85,0.3\n", "none for specificity"),
        ("sign,TP,FN,FP,TN\na,1,-2,3,4\n", "row 2, 'FN'"),
        ("sign,disease,ls\na,flu,2\nb,cold,3\n", "names 2 hypotheses"),
        ("sign,flu,cold\nfever,0.9,0.1\n", "in place of --prior"),
        ("sign,lr\na,2\n", "cannot tell the weights"),
    ],
)
def test_a_fault_has_its_row_and_column_and_nothing_is_written(tmp_path, table, words):
    kb, message = made(tmp_path, table, "--prior", "h=10%")
    assert kb is None
    assert words in message


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ("sign,flu,cold\nfever,0.9,\nrash,0.1,0.2\n", "row 2, 'cold': the cell is empty"),
        ("sign,flu,cold\nprior,0.2,0.3\nfever,0.9,0.1\n", "sum to 0.5"),
        ("sign,flu,cold\nfever,0,0\n", "under every cause"),
        ("sign,LR+,LR-\na,2,0.5\n", "--prior disease=10%"),
    ],
)
def test_faults_without_a_prior(tmp_path, table, words):
    assert words in made(tmp_path, table)[1]


def test_a_workbook_with_percentages(tmp_path):
    book = openpyxl.Workbook()
    for row in (
        ["Signs of flu"],
        [],
        ["Sign", "Sensitivity", "Specificity"],
        ["fever", 0.875, 0.8],
    ):
        book.active.append(row)
    book.active["B4"].number_format = "0%"
    book.save(tmp_path / "t.xlsx")
    run("new", tmp_path / "kb.yaml", "--from", tmp_path / "t.xlsx", "--prior", "flu=10%")
    assert oddsmith.load(tmp_path / "kb.yaml").rules[0].weights.numbers == [0.875, 0.8]


def test_the_published_table_of_chest_pain_passes_check(tmp_path):
    table, target = data_file("published/chest_pain.csv"), tmp_path / "acs.yaml"
    assert run("new", target, "--from", table, "--prior", "acs=10%").exit_code == 0
    assert run("check", target).exit_code == 0
    rows = list(csv.DictReader(table.read_text().splitlines()))
    expected = [[float(row["ls"]), float(row["ln"])] for row in rows]
    assert [rule.weights.numbers for rule in oddsmith.load(target).rules] == expected


@pytest.mark.parametrize("headings", ["PPV,NPV", "LR (95% CI),p-value", "LR+ (range),LR- (range)"])
def test_statistics_are_not_taken_for_causes(tmp_path, headings):
    kb, notes = made(tmp_path, f"Finding,{headings}\nFever,0.9,0.1\nCough,0.4,0.8\n")
    assert kb is None
    assert ("--prior disease" if "LR (95" in headings else "cannot tell the weights") in notes


@pytest.mark.parametrize("label", ["Base rate", "Pre-test probability", "Prevalence (%)", "Rash"])
def test_the_row_of_priors_is_found_or_said_to_be_missing(tmp_path, label):
    kb, notes = made(tmp_path, f"Sign,Flu,Cold,n\n{label},20%,80%,300\nFever,90%,15%,280\n")
    flu = 0.5 if label == "Rash" else 0.2
    assert kb.hypotheses["cause"].prior == {"Flu": flu, "Cold": 1 - flu}
    assert ("equally likely" in notes) == (label == "Rash")
