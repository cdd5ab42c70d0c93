"""Codes such as -999 that are too rare, or in too short a column, to be found by their cases."""

import pytest

from tests.learning.tables import advised, saved
from tests.support import run


def said(tmp_path, cells, *flags):
    cases = [{"Age (years)": cell, "h": place % 2 == 0} for place, cell in enumerate(cells)]
    return run("learn", saved(tmp_path, cases), "--target", "h", *flags).stderr


@pytest.mark.parametrize("cells", [[*range(20, 60)] * 2 + [999], [0, 1, 2, 3] * 9 + [-9]])
def test_a_rare_code_gets_advice_that_works(tmp_path, cells):
    output = said(tmp_path, cells)
    assert f"{cells[-1]} in age_years looks like a code" in output
    assert "looks like a code" not in said(tmp_path, cells, *advised(output, "--missing"))


def test_nines_among_their_neighbours_are_measurements(tmp_path):
    assert "looks like a code" not in said(tmp_path, [*range(20, 80)] * 2 + [99])
