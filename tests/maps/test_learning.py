import json
import math

import numpy as np
import polars as pl
import pytest

import oddsmith
from tests.maps.rasters import CELL, District, centres, read_bands, write_layer, write_points
from tests.support import data_file, run

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

PUBLISHED = {
    "area": "AREA_SQ_KM",
    "events": "NO_POINTS",
    "w_plus": "WPLUS",
    "sd_w_plus": "S_WPLUS",
    "w_minus": "WMINUS",
    "sd_w_minus": "S_WMINUS",
    "contrast": "CONTRAST",
    "sd_contrast": "S_CONTRAST",
    "studentised_contrast": "STUDC",
}


def tables(*arguments, **keywords):
    return {t.name: t for t in oddsmith.rank(*arguments, **keywords).weights_of_evidence}


@pytest.mark.parametrize("unit_area", [None, 0.1, 3])
def test_weights_are_those_of_counting_cells(district, small_windows, unit_area):
    found = tables(district.layers, district.points, unit_area=unit_area)
    for row in found["rock"].classes:
        inside, known = district.rock == int(row.label), ~np.isnan(district.rock)
        expected = district.weights(inside, known, unit_area or 1)
        assert [row.w_plus, row.w_minus] == pytest.approx(expected)
        assert (row.area, row.events) == (inside.sum() * CELL, inside[district.at].sum())
    best = found["distance"].best
    inside = district.distance < float(best.label.removeprefix("< "))
    expected = district.weights(inside, ~np.isnan(district.distance), unit_area or 1)
    assert [best.w_plus, best.w_minus] == pytest.approx(expected)


def test_points_that_crowd_beside_a_fault_take_their_area_from_there(tmp_path):
    random, rows, columns = np.random.default_rng(0), *np.indices((90, 90))
    distance = np.abs(columns - 0.37 * rows - 20).astype("float32")
    chances = np.exp(-distance / 1.5).ravel().astype(float)
    at = np.unravel_index(random.choice(8100, 80, p=chances / chances.sum()), (90, 90))
    layers = write_layer(tmp_path / "layers" / "distance.tif", distance + rows / 1e4).parent
    distance, points = distance + rows / 1e4, write_points(tmp_path / "ore.csv", *centres(*at))
    kb = oddsmith.learn(layers, points, smoothing=0, unit_area=0.25)
    bands = np.searchsorted([band.edge for band in kb.rules[0].weights.bands], distance, "right")
    false = [row["not ore"] for row in kb.rules[0].meta["counts"].values()]
    assert false == pytest.approx(
        np.bincount(bands.ravel()) - np.bincount(bands[at], minlength=len(false)), abs=3
    )
    beliefs = oddsmith.evaluate(kb, layers)["ore_probability"]
    rate = oddsmith.score(kb, layers, points, unit_area=0.25).map.success_rate["ore"]
    assert (rate.area, rate.expected_events) == pytest.approx((2025, beliefs.sum()))
    assert "more points than" in run("learn", layers, "--target", points, "--unit-area", 4).stderr


def test_a_layer_of_one_and_no_data_can_stand_alone(district):
    layers = write_layer(
        district.out.with_name("one") / "granite.tif", district.rock == 3, nodata=0
    ).parent
    yes, no = tables(layers, district.points, no="granite=")["granite"].classes
    assert (yes.area, no.area) == (
        (district.rock == 3).sum() * CELL,
        (district.rock != 3).sum() * CELL,
    )


def test_a_sample_of_the_ground_keeps_every_class_exact(tmp_path, small_windows, monkeypatch):
    monkeypatch.setattr("oddsmith.cases.maps.pooling.MOST_ROWS", 1500)
    district = District(tmp_path, shape=(100, 100), deposits=150)
    district.rock[50, 50:52], district.rock[70, 70] = 4, 5
    district.distance += np.random.default_rng(0).uniform(0, 0.01, (100, 100))
    write_layer(district.layers / "rock.tif", district.rock)
    write_layer(district.layers / "distance.tif", district.distance)
    done = run("rank", district.layers, "--target", district.points, "--json", "--unit-area", 0.1)
    assert "stands for the ground" in done.stderr
    distance, rock = json.loads(done.stdout)["weights_of_evidence"]
    areas = [(district.rock == value).sum() * CELL for value in range(1, 6)]
    assert [row["area"] for row in rock["classes"]] == pytest.approx(areas)
    inside = district.distance < float(distance["best"]["label"].removeprefix("< "))
    expected = district.weights(inside, ~np.isnan(district.distance), 0.1)[0]
    assert distance["best"]["w_plus"] == pytest.approx(expected, abs=0.25)


def test_a_class_that_is_smaller_than_its_points_gets_a_warning(district):
    district.rock[30, 30] = 4
    write_layer(district.layers / "rock.tif", district.rock)
    points = write_points(district.points, *centres([30, 20, 40], [30, 20, 40]))
    assert (
        "in rock, a class or range has more"
        in run("rank", district.layers, "--target", points).stderr
    )


def test_layers_of_whole_numbers_are_codes_unless_evenly_spaced(district):
    steps = np.random.default_rng(0).integers(0, 9, district.rock.shape)
    write_layer(district.layers / "buffer_id.tif", 500 * steps)
    write_layer(district.layers / "unit.tif", steps**3 + 100)

    def kinds(**told):
        evidence = oddsmith.learn(district.layers, district.points, **told).evidence
        return evidence["buffer_id"].kind, evidence["unit"].kind

    assert kinds() == ("number", "choice")
    assert kinds(choice="buffer_id", number="unit") == ("choice", "number")


@pytest.mark.parametrize(
    "flags",
    [
        ["--intervals", "--folds", 3],
        ["--method", "joint"],
        ["--method", "joint", "--rules", 2],
        ["--method", "points"],
        ["--method", "tree"],
        ["--method", "stagger"],
        ["--base", "KB", "--trust", 100],
    ],
)
def test_every_method_learns_a_base_that_finds_the_deposits(tmp_path, flags):
    district = District(tmp_path, deposits=120)
    flags = [district.kb if flag == "KB" else flag for flag in flags]
    kb = tmp_path / "learned.yaml"
    assert (
        run("learn", district.layers, "--target", district.points, *flags, "-o", kb).exit_code == 0
    )
    summary = oddsmith.score(kb, district.layers, district.points)
    assert summary.goals["ore"].auc > 0.7
    assert summary.map.success_rate["ore"].expected_events == pytest.approx(120, rel=0.3)


def test_a_layer_as_the_target_gives_what_its_cells_give_as_a_table(district):
    slid = (np.random.default_rng(1).random(district.belief.shape) < 5 * district.belief) * 1.0
    path = write_layer(district.layers.with_name("slides.tif"), slid, "uint8")
    keywords = {"unit_area": CELL, "drop": "distance"}
    known = ~np.isnan(district.rock)
    table = pl.DataFrame({"rock": district.rock[known], "slides": slid[known]})
    ours, theirs = (
        oddsmith.learn(district.layers, path, **keywords),
        oddsmith.learn(table, "slides"),
    )
    assert ours.rules[0].weights.rows == theirs.rules[0].weights.rows
    assert ours.goals["slides"].prior == theirs.goals["slides"].prior


def test_overlapping_layers_get_a_warning_and_a_map_of_belief_is_no_evidence(district):
    write_layer(district.layers / "copy.tif", district.rock)
    oddsmith.evaluate(district.kb, district.layers, output=district.layers / "belief.tif")
    done = run("learn", district.layers, "--target", district.points)
    assert "copy and rock" in done.stderr or "rock and copy" in done.stderr
    assert "left out the layer belief" in done.stderr


@pytest.mark.parametrize("command", ["evaluate", "diff", "learn"])
def test_a_base_keeps_the_unit_area_that_it_was_learned_for(district, command):
    kb, layers, points = district.kb, district.layers, district.points
    run("learn", layers, "--target", points, "--unit-area", 0.5, "-o", kb)
    words = {
        "evaluate": (kb, layers, "--truth", points, "--json"),
        "diff": (kb, kb, "--cases", layers, "--truth", points, "--json"),
        "learn": (layers, "--target", points, "--base", kb),
    }[command]
    unsaid, same, other = (
        run(command, *words, *flags) for flags in ([], ["--unit-area", 0.5], ["--unit-area", 2])
    )
    assert (unsaid.exit_code, unsaid.output) == (0, same.output)
    assert other.exit_code == 1
    assert "are for 0.5 km², and not for 2 km²" in other.stderr


@pytest.mark.parametrize(
    "flags",
    [
        ["--intervals"],
        ["--smoothing", 0],
        ["--method", "joint", "--folds", 2],
        ["--rules", 2],
        ["--method", "tree"],
    ],
)
def test_a_base_from_one_study_area_evaluates_the_rock_of_another(tmp_path, flags):
    district = District(tmp_path, deposits=120)
    north = np.indices(district.rock.shape)[0] < 45
    write_layer(district.layers / "rock.tif", np.where(north, district.rock, 4))
    area = write_layer(tmp_path / "north.tif", north)
    flags = ["--target", district.points, "--study-area", area, "--drop", "distance", *flags]
    assert run("learn", district.layers, *flags, "-o", district.kb).exit_code == 0
    assert run("evaluate", district.kb, district.layers, "-o", district.out).exit_code == 0
    if "--rules" not in flags and "tree" not in flags:
        prior = oddsmith.load(district.kb).goals["ore"].prior
        assert read_bands(district.out)["ore_probability"][~north] == pytest.approx(prior, rel=1e-3)


def test_a_word_for_the_layer_of_outcomes_is_not_called_unused(district):
    slid = np.where(district.belief > 0.1, 1, np.nan)
    path = write_layer(district.out.with_name("slides.tif"), slid)
    done = run("evaluate", district.kb, district.layers, "--truth", path, "--no", "slides=")
    assert "matches no cell" not in done.stderr
    assert "success-rate curve is 0.9" in done.stdout


def test_a_direction_puts_unevenly_spaced_buffers_in_order(district):
    edges = np.array([0, 1, 2, 5, 10, 20, 25, 29])
    buffers = edges[np.searchsorted(edges, np.nan_to_num(district.distance), "right") - 1]
    write_layer(district.layers / "distance.tif", buffers)
    kb = oddsmith.learn(district.layers, district.points, decreasing="distance")
    assert kb.evidence["distance"].kind == "number"


def test_what_learn_says_is_fit_for_a_map(district):
    write_layer(district.layers / "rock.tif", 1 + (district.rock == 3))
    write_layer(district.layers / "shear.tif", np.where(district.rock == 2, 1, np.nan))
    flags = ("--target", district.points, "--unit-area", 0.7, "--folds", 2)
    done = run("learn", district.layers, *flags)
    for words in ("tick boxes", "--number rock", "Sensitivity"):
        assert words not in done.output
    assert "these scores flatter" in done.stderr
    assert "--yes shear=1 --no shear=" in done.stderr
    false_cases = (district.rock == 3).sum() * CELL / 0.7 - (district.rock[district.at] == 3).sum()
    assert f"not ore: {false_cases:.2f}}}" in done.stdout


def test_a_layer_that_is_the_study_area_is_said_to_be_no_evidence(district):
    done = run("rank", district.layers, "--target", district.points, "--study-area", "rock")
    assert "the layer rock is the study area, and so is no evidence" in done.stderr


@pytest.mark.parametrize("command", ["learn", "rank"])
def test_the_points_and_the_layers_are_never_overwritten(district, command):
    for path in (district.points, district.layers / "rock.tif"):
        done = run(command, district.layers, "--target", district.points, "-o", path)
        assert f"writing {path} would replace" in done.stderr


def test_an_ordinary_table_has_weights_of_evidence_on_request(tmp_path):
    cases, out = tmp_path / "cases.csv", tmp_path / "weights.csv"
    cases.write_text("fever,flu,n\nyes,yes,30\nyes,no,10\nno,yes,20\nno,no,40\n")
    flags = ("--target", "flu", "--weight-column", "n")
    assert "weights_of_evidence" not in run("rank", cases, *flags, "--json").stdout
    assert (
        "yes *     40    30   1.099  0.365  -0.693" in run("rank", cases, *flags, "-o", out).stdout
    )
    row = pl.read_csv(out).row(0, named=True)
    assert row["contrast"] == pytest.approx(math.log(30 * 40 / (10 * 20)))
    assert row["sd_contrast"] == pytest.approx(math.sqrt(1 / 30 + 1 / 10 + 1 / 20 + 1 / 40))


@pytest.mark.parametrize("kind", ["binary", "raw"])
def test_the_published_tables(kind):
    found = tables(data_file(f"maps/{kind}"), data_file("maps/deposits.shp"))
    compared = 0
    for path in data_file("maps/published").glob(f"{kind}_*.csv"):
        table = found[path.stem.partition("_")[2].lower()]
        rows = {row.label.removeprefix(">= "): row for row in table.descending or table.classes}
        for published in pl.read_csv(path).filter(pl.col("NO_POINTS") % 258 > 0).to_dicts():
            ours = [getattr(rows[str(published["CLASS"])], key) for key in PUBLISHED]
            assert ours == pytest.approx([published[key] for key in PUBLISHED.values()], rel=1e-7)
            compared += 1
    assert compared >= 8


def test_the_published_posteriors_and_area_under_the_curve(tmp_path):
    layers, points = data_file("maps/binary"), data_file("maps/deposits.shp")
    kb, out = tmp_path / "copper.yaml", tmp_path / "belief.tif"
    run("learn", layers, "--target", points, "--smoothing", 0, "-o", kb)
    weights = pl.read_csv(data_file("published/cloncurry_weights.csv"))["ls_derived", "ln_derived"]
    ours = [sorted(rule.weights.rows, reverse=True) for rule in oddsmith.load(kb).rules]
    np.testing.assert_allclose(ours, weights.to_numpy(), rtol=5e-4)
    summary = json.loads(run("evaluate", kb, layers, "-o", out, "--truth", points, "--json").stdout)
    assert round(summary["map"]["success_rate"]["deposits"]["area_under_curve"], 4) == 0.7145
    published = pl.read_csv(data_file("published/cloncurry_posteriors.csv"))
    beliefs, cells = np.unique(read_bands(out)["deposits_probability"], return_counts=True)
    expected = published.sort("published_posterior")["published_posterior", "area_km2"]
    np.testing.assert_allclose(np.c_[beliefs, cells / 100], expected.to_numpy(), rtol=1e-3)
