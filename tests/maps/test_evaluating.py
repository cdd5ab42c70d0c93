import json
import re
import subprocess
import sys

import numpy as np
import polars as pl
import pytest
from sklearn.metrics import roc_auc_score

import oddsmith
from tests.maps.rasters import (
    CELL,
    GRID,
    KB,
    District,
    belief,
    centres,
    rasterio,
    read_bands,
    write_layer,
)
from tests.support import run

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def evaluate(district, *flags):
    return run("evaluate", district.kb, district.layers, *flags)


@pytest.mark.parametrize("most_keys", [1 << 22, 4], ids=["unique conditions", "cell by cell"])
def test_every_cell_has_its_belief(district, small_windows, monkeypatch, most_keys):
    monkeypatch.setattr("oddsmith.cases.maps.unique_conditions._MOST_KEYS", most_keys)
    monkeypatch.setattr("oddsmith.batch.chunk_evaluator._MOST_ROWS", 200)
    summary = json.loads(evaluate(district, "-o", district.out, "--json").stdout)
    bands = read_bands(district.out)
    assert list(bands) == ["ore_probability", "ore_decision"]
    np.testing.assert_allclose(bands["ore_probability"], district.belief, rtol=1e-6)
    decided = np.where(district.ground, district.belief > 0.04, np.nan)
    np.testing.assert_array_equal(bands["ore_decision"], decided)
    assert summary["decisions"]["ore"] == {"no": (decided == 0).sum(), "yes": (decided == 1).sum()}
    assert summary["map"]["area"] == district.ground.sum() * CELL


def test_the_file_is_a_compressed_geotiff_on_the_same_grid(district):
    stale = district.out.with_suffix(".tif.ovr")
    stale.touch()
    assert oddsmith.evaluate(district.kb, district.layers, output=district.out) is None
    with rasterio.open(district.out) as file:
        assert (file.crs.to_epsg(), file.transform, file.shape) == (32754, GRID, (60, 70))
        assert file.compression.name == "deflate"
        assert ((file.read_masks(1) > 0) == district.ground).all()
        assert file.tags(2) == {"0": "no", "1": "yes"}
    assert not stale.exists()


def test_a_window_with_no_ground_is_passed_over(district, small_windows):
    district.rock[:20] = district.distance[:20] = np.nan
    write_layer(district.layers / "rock.tif", district.rock)
    write_layer(district.layers / "distance.tif", district.distance)
    assert evaluate(district, "-o", district.out, "--truth", district.points).exit_code == 0
    expected = belief(district.rock, district.distance)
    np.testing.assert_allclose(read_bands(district.out)["ore_probability"], expected, rtol=1e-6)


def test_intervals_are_those_of_the_same_cells_in_a_table(district):
    district.kb.write_text(KB.replace("3: 3}", "3: 3 (2 to 5)}").replace(", threshold: 4%", ""))
    evaluate(district, "--intervals", "-o", district.out)
    cells = {"rock": district.rock[district.ground], "distance": district.distance[district.ground]}
    table = oddsmith.evaluate(district.kb, pl.DataFrame(cells), intervals=True)
    bands = read_bands(district.out)
    assert list(bands) == ["ore_probability", "ore_interval_low", "ore_interval_high"]
    for name, band in bands.items():
        np.testing.assert_allclose(band[district.ground], table[name].to_numpy(), rtol=1e-6)


def test_as_a_table_each_cell_has_its_centre_and_its_own_values(district, small_windows):
    rows = oddsmith.evaluate(district.kb, district.layers).sort(-pl.col("y"), "x")
    np.testing.assert_array_equal(rows["x", "y"].to_numpy().T, centres(*district.ground.nonzero()))
    np.testing.assert_allclose(rows["distance"], district.distance[district.ground], rtol=1e-6)
    np.testing.assert_allclose(rows["ore_probability"], district.belief[district.ground])


def test_cells_that_the_base_refuses_are_counted_and_left_blank(district):
    district.rock[10, :7], district.distance[20, :2] = 9, 250
    write_layer(district.layers / "rock.tif", district.rock)
    write_layer(district.layers / "distance.tif", district.distance)
    done = evaluate(district, "-o", district.out)
    assert done.exit_code == 1
    assert re.search("rock, 7 cells: .*'9'", done.stderr)
    assert re.search("distance, 2 cells: .*250", done.stderr)
    blank = np.isnan(read_bands(district.out)["ore_probability"])
    assert (blank == ~district.ground | (district.rock == 9) | (district.distance == 250)).all()


def test_the_success_rate_is_the_chance_that_a_point_outranks_a_cell(district, small_windows):
    summary = oddsmith.score(district.kb, district.layers, district.points)
    at, cells = district.belief[district.at].round(12), district.belief[district.ground].round(12)
    chance = np.mean((at[:, None] > cells) + (at[:, None] == cells) / 2)
    rate = summary.map.success_rate["ore"]
    assert rate.area_under_curve == pytest.approx(chance)
    assert rate.expected_events == pytest.approx(cells.sum() * CELL)
    share = len(at) / (len(cells) * CELL)
    assert summary.goals["ore"].auc == pytest.approx((chance - share / 2) / (1 - share))
    assert rate.found_on(np.mean(cells > 0.04)) == pytest.approx(np.mean(at > 0.04))


def test_a_layer_can_be_the_truth(district):
    slid = (np.random.default_rng(1).random(district.belief.shape) < 5 * district.belief) * 1.0
    slid[30:33] = np.nan
    write_layer(district.layers / "slides.tif", slid, "uint8", nodata=255)
    scores = oddsmith.score(district.kb, district.layers, "slides", unit_area=CELL).goals["ore"]
    known = district.ground & ~np.isnan(slid)
    assert scores.cases == pytest.approx(known.sum())
    assert scores.auc == pytest.approx(roc_auc_score(slid[known], district.belief[known].round(12)))


def test_an_exclusive_goal_has_a_band_for_each_value_and_its_decision(district):
    district.kb.write_text(
        "evidence: {rock: {values: [1, 2, 3]}}\nhypotheses: {soil: {prior: {clay: 0.6, sand: 0.4}}}"
        "\nrules: [{if: rock = 3, then: soil = sand, ls: 6}]"
    )
    page = district.out.with_suffix(".html")
    evaluate(district, "-o", district.out, "--report", page)
    bands, known = read_bands(district.out), ~np.isnan(district.rock)
    assert list(bands) == ["soil_probability_clay", "soil_probability_sand", "soil_decision"]
    assert bands["soil_probability_sand"][district.rock == 3] == pytest.approx(0.8)
    assert (bands["soil_decision"][known] == (district.rock[known] == 3)).all()
    assert "Map of soil" in page.read_text()
    assert "points cannot say" in evaluate(district, "--truth", district.points).stderr


def test_the_report_has_the_map_its_points_and_the_curve(district):
    page = district.out.with_suffix(".html")
    done = evaluate(district, "--truth", district.points, "--report", page)
    assert "Best ground" in done.stdout
    for words in ("Map of ore", "data:image/png", "40 known points", "Success rate of ore", "AUC"):
        assert words in page.read_text()


def test_progress_rises_to_the_whole(district, small_windows):
    shares = []
    oddsmith.evaluate(district.kb, district.layers, progress=lambda _, share: shares.append(share))
    assert shares == pytest.approx(np.arange(1, 13) / 12)


def test_check_gives_the_share_of_the_ground_that_each_layer_tips(district):
    report = oddsmith.check(district.kb, cases=district.layers)
    blank, ground = np.full_like(district.rock, np.nan), district.ground
    without = {"rock": belief(blank, district.distance), "distance": belief(district.rock, blank)}
    for item in report.usefulness:
        tipped = ((without[item.evidence] > 0.04) != (district.belief > 0.04))[ground]
        assert (item.cases.changed, item.cases.share) == (tipped.sum(), tipped.mean())
    printed = run("check", district.kb, "--cases", district.layers).stdout
    assert "share of the ground" in " ".join(printed.split())


def test_diff_counts_cells_and_scores_both_versions(district):
    new = district.kb.with_name("new.yaml")
    new.write_text(KB.replace("threshold: 4%", "threshold: 10%"))
    flags = ("--cases", district.layers, "--truth", district.points)
    cases = json.loads(run("diff", district.kb, new, *flags, "--json").stdout)["cases"]
    moved = (district.belief > 0.04) & (district.belief <= 0.1)
    assert (cases["count"], cases["changed"]) == (district.ground.sum(), moved.sum())
    auc = oddsmith.score(district.kb, district.layers, district.points).goals["ore"].auc
    # Diff takes the points' area from a continuous layer without knowing its bands.
    assert cases["goals"]["ore"]["scores"]["new"]["auc"] == pytest.approx(auc, abs=0.002)
    assert "On some ground" in run("diff", district.kb, new, *flags).stdout


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--explain"], "neither interviewed nor explained"),
        (["--top", 1, "-o", "OUT"], "cannot hold"),
        (["--truth", "rock", "--weight-column", "distance"], "weighs by its area"),
        (["--long", "a,b,c"], "is for tables"),
        (["--unit-area", 0], "km² above 0"),
        (["-o", "LAYER"], "which this command also uses"),
    ],
)
def test_flags_that_cannot_serve_a_map_are_refused(district, flags, words):
    paths = {"OUT": district.out, "LAYER": district.layers / "rock.tif"}
    done = evaluate(district, *(paths.get(flag, flag) for flag in flags))
    assert done.exit_code
    assert words in done.stderr


def test_a_layer_that_is_not_read_is_kept_but_an_earlier_map_is_replaced(district):
    soil = write_layer(district.layers / "soil.tif", district.rock)
    before = soil.read_bytes()
    assert "would replace a layer of" in evaluate(district, "-o", soil).stderr
    assert soil.read_bytes() == before
    for _ in range(2):
        assert not evaluate(district, "-o", district.layers / "belief.tif").exit_code


def test_a_table_is_no_map(district):
    table = district.kb.with_name("cells.csv")
    table.write_text("rock,distance\n1,2\n")
    assert "results are a table" in run("evaluate", district.kb, table, "-o", district.out).stderr
    assert "folder of map layers" in run("evaluate", district.kb, table, "--unit-area", 2).stderr
    assert "give the folder" in run("evaluate", district.kb, district.layers / "rock.tif").stderr


def test_a_full_disk_leaves_the_earlier_map(tmp_path):
    resource = pytest.importorskip("resource")
    district = District(tmp_path, shape=(150, 150))
    district.out.write_text("earlier")
    command = ["-m", "oddsmith", "evaluate", district.kb, district.layers, "-o", district.out]
    done = subprocess.run(
        [sys.executable, "-B", *command],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000)),
        capture_output=True,
        text=True,
    )
    assert f"error: cannot write {district.out}" in done.stderr
    assert district.out.read_text() == "earlier"


def test_a_sample_of_the_ground_stands_for_just_the_cells_of_the_map(district, monkeypatch):
    monkeypatch.setattr("oddsmith.cases.maps.pooling.MOST_ROWS", 300)
    done = run("diff", district.kb, district.kb, "--cases", district.layers)
    assert "stands for the ground" in done.stderr
    assert f"of {district.ground.sum():,} cells" in done.stdout


def test_the_picture_is_of_the_study_area(district):
    inside = np.zeros_like(district.rock)
    inside[40:] = 1
    south = write_layer(district.out.with_name("south.tif"), inside)
    page = district.out.with_suffix(".html")
    run("evaluate", district.kb, district.layers, "--study-area", south, "--report", page)
    ticks = [int(n.replace(",", "")) for n in re.findall(r">(7,\d{3},\d{3})<", page.read_text())]
    assert 7_670_000 <= min(ticks) < max(ticks) <= 7_680_000
