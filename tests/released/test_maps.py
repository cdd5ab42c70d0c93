"""A stored base for a map, and what `evaluate` and `rank` give for one."""

from pathlib import Path

import pytest

import oddsmith
from tests.maps.rasters import centres, read_bands, write_layer, write_points
from tests.released.test_interface import assert_has, printed
from tests.support import run

KB = Path(__file__).with_name("map_1.yaml")
ROW = """label cases area events w_plus sd_w_plus w_minus sd_w_minus contrast sd_contrast
    studentised_contrast"""


@pytest.fixture
def layers(tmp_path):
    return write_layer(tmp_path / "layers" / "rock.tif", [[1, 2] * 4] * 8, "uint8").parent


@pytest.fixture
def points(tmp_path):
    return write_points(tmp_path / "ore.csv", *centres([0, 2, 4, 6], [0, 1, 3, 5]))


def test_the_first_band_is_the_belief(layers, tmp_path):
    run("evaluate", KB, layers, "-o", tmp_path / "belief.tif")
    (name, band), *_ = read_bands(tmp_path / "belief.tif").items()
    # Odds of 1:4, times 1/4 and times 4.
    assert (name, list(band[0, :2])) == ("ore_probability", pytest.approx([1 / 17, 1 / 2]))


def test_what_evaluate_gives(layers, points):
    result = oddsmith.score(KB, layers, points).map
    document = printed("evaluate", KB, layers, "--truth", points)["map"]
    assert_has(result, document, "area unit_area success_rate")
    assert (result.area, result.unit_area) == (16, 0.5)
    keys = "area events expected_events area_under_curve share_of_area share_of_events"
    assert_has(result.success_rate["ore"], document["success_rate"]["ore"], keys)


def test_what_rank_gives(layers, points, tmp_path):
    (result,) = oddsmith.rank(layers, points).weights_of_evidence
    (document,) = printed("rank", layers, "--target", points)["weights_of_evidence"]
    assert_has(result, document, "name classes ascending descending best")
    assert_has(result.classes[0], document["classes"][0], ROW)
    run("rank", layers, "--target", points, "-o", tmp_path / "weights.csv")
    header = (tmp_path / "weights.csv").read_text().splitlines()[0]
    assert set(header.split(",")) >= {"name", "table", "best", *ROW.split()}
