import pytest

from oddsmith import loads
from tests.learning.tables import advised, csv, findings, saved
from tests.support import run


def summary(folder, heading, weights):
    rows = zip(("yes,yes", "no,yes", "yes,no", "no,no"), weights, strict=True)
    return csv(folder, "\n".join([f"sign,ill,{heading}", *(f"{r},{w}" for r, w in rows)]))


@pytest.mark.parametrize("command", ["learn", "rank"])
def test_weights_that_sum_to_one_are_called_shares(tmp_path, command):
    cases = summary(tmp_path, "share", [0.08, 0.02, 0.18, 0.72])
    result = run(command, cases, "--target", "ill", "--weight-column", "share")
    assert result.exit_code == 1
    assert "look like shares" in result.stderr
    assert "multiply them by the number of cases" in result.stderr


@pytest.mark.parametrize(
    ("heading", "weights", "warned"),
    [
        ("w", [8.5, 1.5, 18, 72], True),
        ("percent", [8, 2, 18, 72], True),
        ("w", [8, 2, 18, 72], False),
    ],
)
def test_weights_that_are_percentages_get_a_warning(tmp_path, heading, weights, warned):
    cases = summary(tmp_path, heading, weights)
    result = run("learn", cases, "--target", "ill", "--weight-column", heading)
    assert (result.exit_code, "look like percentages" in result.stderr) == (0, warned)


@pytest.mark.parametrize("heading", ["n", "Freq", "Patients seen"])
def test_the_hint_for_a_column_of_counts_works(tmp_path, heading):
    arguments = ["learn", summary(tmp_path, heading, [80, 20, 200, 800]), "--target", "ill"]
    said = run(*arguments).stderr
    followed = run(*arguments, *advised(said, "--weight-column"))
    assert loads(followed.stdout).rules[0].weights.ls == pytest.approx(4, rel=0.01)
    for result in (followed, run(*arguments, *advised(said, "--number"))):
        assert (result.exit_code, "count of cases" in result.stderr) == (0, False)


def test_a_body_weight_is_no_count(tmp_path):
    cases = findings(40, {"a": (0.8, 0.2), "b": (0.5, 0.5)}).with_row_index("weight", 50)
    assert "count of cases" not in run("learn", saved(tmp_path, cases), "--target", "h").stderr
