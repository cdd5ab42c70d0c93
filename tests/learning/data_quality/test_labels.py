import pytest

from oddsmith import infer, loads
from tests.learning.tables import advised, csv
from tests.support import run


@pytest.mark.parametrize(
    ("outcomes", "stray"),
    [
        ("Yes No Yes No Yes Yse No", "'Yse' in row 7"),
        ("1 0 1 0 9 1 0", "'9' in row 6"),
        ("Response" + " left stayed" * 8, "'Response' in row 2"),
    ],
)
def test_a_stray_outcome_is_not_learned_in_silence(tmp_path, outcomes, stray):
    rows = (f"{'ab'[n % 3 > 0]},{outcome}" for n, outcome in enumerate(outcomes.split()))
    cases = csv(tmp_path, "\n".join(["kind,Would you?", *rows]))
    said = run("learn", cases, "--target", "Would you?").stderr
    assert stray in said
    followed = run("learn", cases, "--target", "Would you?", *advised(said, "--missing"))
    assert len(loads(followed.stdout).goals["would_you"].values) == 2


def test_a_third_outcome_that_is_common_is_a_class(tmp_path):
    cases = csv(tmp_path, "kind,h\n" + "a,yes\nb,no\na,maybe\nb,yes\n" * 3)
    assert "warning" not in run("learn", cases, "--target", "h").stderr


def test_two_spellings_of_a_value_are_pointed_out(tmp_path):
    cases = csv(tmp_path, "pain,h\nMild.,no\n" + "Mild,no\nBad,yes\n" * 4)
    assert "both 'Mild' and 'Mild.'" in run("learn", cases, "--target", "h").stderr


def test_the_note_on_small_counts_gives_a_way_out(tmp_path):
    cases = csv(tmp_path, "visits,left\n0,no\n0,no\n1,no\n1,no\n1,yes\n2,yes\n2,no\n4,yes")
    said = run("learn", cases, "--target", "left").stderr
    followed = run("learn", cases, "--target", "left", *advised(said, "--number"))
    assert "taken as a choice" not in followed.stderr
    assert infer(loads(followed.stdout), {"visits": 3})["left"].probability > 3 / 8


def test_the_advice_for_a_tick_box_leaves_other_blanks_unknown(tmp_path):
    cases = csv(tmp_path, "Own car,cough,h\nCar,yes,yes\nCar,,yes\n,no,no\n,,no\n,yes,no")
    said = run("learn", cases, "--target", "h").stderr
    flags = [*advised(said, "--yes"), *advised(said, "--no")]
    car, cough = loads(run("learn", cases, "--target", "h", *flags).stdout).rules
    counted = [
        sum(sum(map(int, row.values())) for row in r.meta["counts"].values()) for r in (car, cough)
    ]
    assert counted == [5, 3]


def test_subtotals_among_weighted_rows_are_pointed_out(tmp_path):
    text = "s,y,n\nyes,yes,80\nyes,no,200\nyes,Total,280\nno,yes,20\nno,no,800\nno,Total,820"
    for cases, warned in ((text, True), (text.replace("Total", "maybe"), False)):
        said = run("learn", csv(tmp_path, cases), "--target", "y", "--weight-column", "n").stderr
        assert ("'y' seems to mark subtotals in rows 4 and 7" in said) == warned


@pytest.mark.parametrize(
    ("unit", "scale", "warned"), [("%", 0.01, True), ("k", 1000, True), ("%", 1, False)]
)
def test_bare_numbers_on_another_scale_are_pointed_out(tmp_path, unit, scale, warned):
    cells = (f"{n}{unit}" if n % 2 else f"{n * scale:g}" for n in range(40))
    rows = (f"{cell},{'yes' if n % 3 else 'no'}" for n, cell in enumerate(cells))
    said = run("learn", csv(tmp_path, "\n".join(["x,y", *rows])), "--target", "y").stderr
    assert ("on another scale" in said) == warned
