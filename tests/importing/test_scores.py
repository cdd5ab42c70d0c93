"""Points scores, bands and two-row headers. The weights are illustrative unless credited."""

import itertools

import openpyxl
import pytest
from scipy.stats import binomtest

import oddsmith
from oddsmith.importing.ranges import read_range
from tests.importing.test_new_from import made, spelt
from tests.support import data_file, run

PRIOR = ("--prior", "ill=20%")
ITEMS = "Item,Points\nFever,1\nRash,1.5\nCough,3\n"


def belief(kb, **answers):
    return oddsmith.infer(kb, answers)["ill"].probability


def ratio(kb, **answers):
    return 4 * belief(kb, **answers) / (1 - belief(kb, **answers))


@pytest.mark.parametrize(
    ("text", "condition", "unit"),
    [
        ("<=18", "x <= 18", ""),
        (">18 to ≤45", "18 < x <= 45", ""),
        ("15 to <25", "15 <= x < 25", ""),
        ("45 – 64 years", "45 <= x <= 64", "years"),
        ("−1 to 0", "-1 <= x <= 0", ""),
        ("0 or 1", "0 <= x <= 1", ""),
        ("3+", "x >= 3", ""),
        ("x 65 years or older", "x >= 65", "years"),
        ("x under 90 mm Hg", "x < 90", "mm Hg"),
        ("x≥30/min", "x >= 30", "/min"),
        ("2 or less", "x <= 2", ""),
        ("2 points", "x = 2", "points"),
    ],
)
def test_a_range_as_papers_print_it(text, condition, unit):
    found = read_range(text)
    assert (f"{found.within}".replace(" ", "").replace("x", ""), found.unit) == (
        condition.replace(" ", "").replace("x", ""),
        unit,
    )


@pytest.mark.parametrize("text", ["2025-02-06", "6-2", "1 or 3", "≥3 risks or known disease"])
def test_what_is_no_range(text):
    assert read_range(text) is None


def test_every_case_of_a_score_gets_the_risk_of_its_band(tmp_path):
    table = (
        "Sore throat\n\nCriteria,Score\nFever,+1\nAge 3–14 years,+1\nNo cough,2 points\n"
        "Age 15–44 years,0\nAge ≥45 years,−1\nTotal,4\n\n"
        "Group,Total score,Risk (%),Advice\nlow,≤0,8,Wait\nmid,1-2,23 (18-28),Test\n"
        "high,3 or more,55,Treat\n\nTest,LR+,LR-,Cost\nSwab,17,0.15,20\n"
    )
    kb, notes = made(tmp_path, table, *PRIOR)
    assert (kb.title, kb.evidence["swab"].cost) == ("Sore throat", 20)
    assert "warning" not in notes
    assert "yes above 50%" in notes
    assert kb.interview.first == ("fever", "age", "no_cough")
    ages = {3: 1, 14.5: 1, 15: 0, 44.9: 0, 45: -1}
    for fever, no_cough, age in itertools.product((False, True), (False, True), ages):
        total = fever + 2 * no_cough + ages[age]
        risk = 0.08 if total <= 0 else 0.23 if total <= 2 else 0.55
        assert belief(kb, fever=fever, no_cough=no_cough, age=age) == pytest.approx(risk, 1e-5)
    interval = oddsmith.infer(kb, {"total_score": 2})["ill"].interval
    assert interval == pytest.approx((0.18, 0.28), 1e-4)
    with pytest.raises(oddsmith.OddsmithError):
        belief(kb, age=2)


HISTORY_AND_AGE = [
    "Item,Points\nHistory,\n High,2\n Some,1\n Slight,0\nAge,\n≥65,2\n45-65,1\n<45,0\n",
    "Item,Answer,Points\nHistory,High,2\n,Some,1\n,Slight,0\nAge (y),<45,0\n,45-64,1\n,65+,2\n",
    "Part,What,Points\nHistory,High,2\nHistory,Some,1\nHistory,Slight,0\nAge,45-64,1\nAge,>=65,2\n",
    "History,Points\nHigh,2\nSome,1\nSlight,0\nAge,Points\n45 to <65,1\n65 or over,2\n",
]


@pytest.mark.parametrize("items", HISTORY_AND_AGE)
def test_choices_and_ranges_in_each_layout(tmp_path, items):
    bands = "Score,LR+\n" + "".join(f"{total},{total + 0.5}\n" for total in range(5))
    kb, notes = made(tmp_path, items + bands, *PRIOR)
    assert "warning" not in notes
    for (history, some), (age, more) in itertools.product(
        {"High": 2, "Some": 1, "Slight": 0}.items(), {44: 0, 45: 1, 64.5: 1, 65: 2}.items()
    ):
        assert ratio(kb, history=history, age=age) == pytest.approx(some + more + 0.5)


def test_a_score_over_two_worksheets_with_merged_cells(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Item", "Result", "Points"], ["ECG", "ST down", 2], [None, "Normal", 0]):
        book.active.append(row)
    book.active.merge_cells("A2:A3")
    bands = book.create_sheet("Bands")
    for row in (["Score", "Mortality"], ["Low (0-1)", 0.017], ["High (2)", 0.501]):
        bands.append(row)
    bands["B2"].number_format = bands["B3"].number_format = "0.0%"
    book.save(tmp_path / "t.xlsx")
    run("new", tmp_path / "kb.yaml", "--from", tmp_path / "t.xlsx", *PRIOR)
    assert belief(tmp_path / "kb.yaml", ecg="ST down") == pytest.approx(0.501, 1e-5)


def test_worksheets_of_findings_are_not_mixed(tmp_path):
    book = openpyxl.Workbook()
    for sheet, finding in ((book.active, "Fever"), (book.create_sheet("Mumps"), "Swelling")):
        sheet.append(["Finding", "LR+", "LR-"])
        sheet.append([finding, 2, 0.5])
    book.save(tmp_path / "t.xlsx")
    result = run("new", tmp_path / "kb.yaml", "--from", tmp_path / "t.xlsx", *PRIOR)
    assert list(oddsmith.load(tmp_path / "kb.yaml").evidence) == ["fever"]
    assert "'Mumps'" in result.stderr


@pytest.mark.parametrize("heading", ["Patients at risk", "Risk class", "Risk group"])
def test_a_count_or_a_class_is_not_taken_for_the_risk(tmp_path, heading):
    kb, _ = made(tmp_path, f"{ITEMS}Score,{heading},Mortality\n<2,25,5%\n2+,3,40%\n", *PRIOR)
    assert [belief(kb, score=n) for n in (0, 3)] == pytest.approx([0.05, 0.4], 1e-4)


def test_another_score_among_the_tests_is_not_the_total(tmp_path):
    tables = "Score,LR\n<2,0.5\n2+,3\nTest,LR+,LR-\nCalcium score >100,2,0.1\n"
    kb, _ = made(tmp_path, ITEMS + tables, *PRIOR)
    assert ratio(kb, score=3, calcium_score_100=True) == pytest.approx(6)


def test_a_cut_off_of_the_total_is_not_asked(tmp_path):
    kb, _ = made(tmp_path, f"{ITEMS}Finding,Sens,Spec\nScore ≥2.5,90%,80%\n", *PRIOR)
    assert ratio(kb, fever=True, rash=True) == pytest.approx(4.5)
    assert ratio(kb, fever=False, cough=False) == pytest.approx(0.125)


def test_the_published_bands_of_ferritin(tmp_path):
    run("new", tmp_path / "kb.yaml", "--from", data_file("published/ferritin.csv"), *PRIOR)
    found = [ratio(tmp_path / "kb.yaml", ferritin_ug_per_l=n) for n in (18, 19, 45, 100, 101)]
    assert found == pytest.approx([41.47, 3.12, 3.12, 0.46, 0.13])


def test_a_ratio_for_each_value_or_band_of_several_questions(tmp_path):
    table = (
        "Test;Result;LR\nScan;High;18\n;Unclear;1,2\n;Normal;0,1\nSwab;Negative;0,2\n;Positive;9\n"
        "Urea (mmol/L);<7,5;0,5\n;≥7,5;3\nTotal;;31\n"
    )
    kb, _ = made(tmp_path, table, *PRIOR)
    assert ratio(kb, scan="Unclear", swab=True, urea="7.5 mmol/L") == pytest.approx(1.2 * 9 * 3)


@pytest.mark.parametrize(
    "table",
    [
        "Finding,Likelihood ratio (95% CI),\n,Positive,Negative\nFever,3 (2-4),0.5\n",
        "Finding,LR+,LR-\n,-,-\nFever,3 (2-4),0.5\n",
        ",Likelihood ratio,\nFinding,LR+,LR-\nFever,3 (2-4),0.5\n",
        "Finding,LR+,,LR-,\nFinding,Value,95% CI,Value,95% CI\nFever,3,2-4,0.5,\n",
    ],
)
def test_a_header_of_two_rows(tmp_path, table):
    kb, _ = made(tmp_path, table, *PRIOR)
    assert [*map(spelt, kb.rules[0].weights.numbers)] == [(3, 2, 4), 0.5]


def test_shares_with_their_cases(tmp_path):
    table = (
        "Sign,Sensitivity,Specificity\nFever,90% (45/50),160/200 (80)\nRash,81/263 (30.8%),0.5\n"
    )
    kb, _ = made(tmp_path, table, *PRIOR)
    assert kb.rules[0].weights.cells == (45, 5, 40, 160)
    ends = binomtest(81, 263).proportion_ci(method="wilson")
    assert spelt(kb.rules[1].weights.numbers[0]) == pytest.approx((81 / 263, *ends), 1e-3)


@pytest.mark.parametrize(
    ("table", "words"),
    [
        (ITEMS, "add a table headed Score and Risk"),
        (f"{ITEMS}Ferritin,LR\n<18,40\n>=18,0.3\n", "nothing says what their total means"),
        (f"{ITEMS}Score,LR\n0-1,0.2\n2-6,3\n", "add up to 1.5, which is in no band"),
        (f"{ITEMS}Score,LR\n0-3,0.2\n3-6,3\n", "3, which is in '0-3' and '3-6'"),
        (f"{ITEMS}Score,LR\n<2,0.2\n2-6,1\n>6,3\n", "an item may be missing"),
        (f"{ITEMS}Score,LR\n<2,0.2\n2025-02-06,3\n", "into a date"),
        (f"{ITEMS}Score,Risk\n<2,1-2.5%\n2+,30%\n", "is a range"),
        (f"{ITEMS}Score,Risk\n<2,0% (0/40)\n2+,30%\n", "a risk of 0%"),
        (f"{ITEMS}Score,Risk\n<2,1%\n2+,9%\n", "lies outside the risks"),
        (f"{ITEMS}Score,LR\n<2,0.2\n2+,3\nPoints,LR\n<1,0.1\n1+,2\n", "several tables"),
        ("Item,Points\nMale,1\nFemale,0\nScore,LR\n0,0.5\n1,2\n", "'Female' has 0 points"),
        ("Item,Points\nAge >65,1\nAge >75,2\nScore,LR\n0,0.5\n1+,2\n", "overlap"),
        ("Item,Points\nAge 65-74,1\nAge >75,2\nScore,LR\n0,0.5\n1+,2\n", "leave out 75"),
        ("Ferritin,LR\n<15,50\n25-34,2\n>34,0.2\n", "leave out 15"),
        ("Ferritin,LR\n<15,\n15-34,2\n>34,0.2\n", "row 2, 'LR': the cell is empty"),
        ("Finding,LR\nFever,3\nCough,0.5\n", "head the columns LR+ and LR-"),
        ("Befund,LR\nFever,3\nCough,2\n", "head the columns LR+ and LR-"),
        ("Finding,Sens,Spec\nFerritin <15,59%,99%\nFerritin <30,92%,98%\n", "another cut-off"),
        ("Finding,LR+,LR-\nFerritin <15,50,0.4\nFerritin >100,0.1,3\n", "another cut-off"),
        (f"{ITEMS}Test,LR+,LR-\nCalcium score >100,2,0.5\n", "what their total means"),
        (f"{ITEMS}Score,Incidence (/1000)\n<2,6\n2+,32\n", "cannot tell what"),
        (f"{ITEMS}Score,Risk per thousand\n<2,6\n2+,32\n", "cannot tell what"),
        (f"{ITEMS}Score,Risk (‰)\n<2,6\n2+,32\n", "cannot tell what"),
        ("Item,Answer,Points\nBlock,Partial,1\n,Total,2\nScore,LR\n1,0.5\n2,2\n", "or a sum"),
        ("Finding,LR+,LR-\nFerritin <15,50,0.4\nFerritin 15-30,3,0.8\n", "another cut-off"),
        ("Finding,LR+,LR-\nAge >65,2,0.5\nAge >75 years,3,0.8\n", "another cut-off"),
        ("Score,Sens,Spec\n≥1,99%,20%\n≥2,92%,50%\n", "another cut-off"),
        ("Sign,Sens,Spec\nFever,90% (35/50),80%\n", "do not give that share"),
        ("Sign,LR+,LR-\nFever,2,5,0,4\n", "beyond the last heading"),
    ],
)
def test_what_could_mislead_is_refused(tmp_path, table, words):
    kb, message = made(tmp_path, table, *PRIOR)
    assert kb is None
    assert words in message


@pytest.mark.parametrize(
    ("items", "words"),
    [
        ("Item,Points\nFever,1\nRash,\nCough,1\n", "row 3: no figures"),
        ("Item,Points\nEyes,\nOpen,2\nShut,1\n", "separate items under 'Eyes'"),
        ("Item,Worth\nFever,1\nCough,1\n", "row 2 has figures under no known heading"),
    ],
)
def test_what_is_in_doubt_gets_a_warning(tmp_path, items, words):
    assert words in made(tmp_path, f"{items}Score,LR\n0,0.5\n>=1,2\n", *PRIOR)[1]


ACTIONS = ITEMS + "Score,Risk,Action\n0-1,2%,Home\n1.5-2.5,5%,{}\n3-4,30%,Admit\n>4,60%,{}\n"


def test_each_band_leads_to_its_action(tmp_path):
    kb, _ = made(tmp_path, ACTIONS.format("home", "Operate"), *PRIOR)
    for fever, rash, cough in itertools.product((False, True), repeat=3):
        score = fever + 1.5 * rash + 3 * cough
        result = oddsmith.infer(kb, {"fever": fever, "rash": rash, "cough": cough})["ill"]
        assert result.decision == ("Home" if score < 3 else "Admit" if score <= 4 else "Operate")


@pytest.mark.parametrize(
    ("table", "said"),
    [
        (ACTIONS.format("Home", "Home"), "cannot make decisions of 'Action'"),
        (ACTIONS.format("", "Operate"), "cannot make decisions of 'Action'"),
        (ACTIONS.format("Wait", "Operate").replace("5%", "2%"), "cannot make decisions"),
        (ACTIONS.format("Home", "Operate") + "Test,LR+,LR-\nScan,9,0.1\n", "did not use 'Action'"),
    ],
)
def test_actions_that_the_belief_cannot_tell_apart_are_left_out(table, said, tmp_path):
    kb, notes = made(tmp_path, table, *PRIOR)
    assert kb.hypotheses["ill"].decide is None
    assert said in notes


@pytest.mark.parametrize("bands", ["0-3,2%\n4-6,40%\n", "0,2%\n1,40%\n"])
def test_risks_under_an_unknown_heading_are_blamed_on_the_heading(bands, tmp_path):
    kb, said = made(tmp_path, ITEMS + "Score,6-week events\n" + bands, *PRIOR)
    assert kb is None
    assert "cannot tell what '6-week events' gives for each band of 'Score'" in said


def test_a_test_is_asked_by_its_result(tmp_path):
    names = ["Stress echo", "High-sensitivity troponin", "Low ferritin", "Normal ECG"]
    kb, _ = made(tmp_path, "Test,LR+,LR-\n" + "".join(f"{n},4,0.5\n" for n in names), *PRIOR)
    assert [question.ask for question in kb.questions.values()] == [
        "Stress echo positive?",
        "High-sensitivity troponin positive?",
        "Low ferritin?",
        "Normal ECG?",
    ]
    assert "not done" in kb.questions["stress_echo"].help
