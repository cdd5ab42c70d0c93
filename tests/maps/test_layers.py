import re
import shlex

import numpy as np
import pytest
from click.testing import CliRunner

from oddsmith.cases.maps.unique_conditions import Cells, unique_conditions
from tests.maps.rasters import belief, grid, rasterio, read_bands, write_layer
from tests.support import run, seeds

pytestmark = pytest.mark.filterwarnings("ignore:Dataset has no geotransform", "ignore:Use `@`")


def evaluate(district, *flags):
    return run("evaluate", district.kb, district.layers, "-o", district.out, *flags)


def with_mask(path, values, internal):
    write_layer(path, np.nan_to_num(values, nan=7))
    with rasterio.Env(GDAL_TIFF_INTERNAL_MASK=internal), rasterio.open(path, "r+") as file:
        file.write_mask(~np.isnan(values))


def with_sidecars(path, values):
    write_layer(path, np.nan_to_num(values, nan=-1), crs=None, transform=None)
    path.with_suffix(".tfw").write_text("500\n0\n0\n-500\n400250\n7699750\n")
    path.with_suffix(".tif.aux.xml").write_text(
        '<PAMDataset><SRS>EPSG:32754</SRS><PAMRasterBand band="1">'
        "<NoDataValue>-1</NoDataValue></PAMRasterBand></PAMDataset>"
    )


def scaled(path, values):
    write_layer(path, ((values - 1) * 10).round(), "int16", nodata=-32768)
    with rasterio.open(path, "r+") as file:
        file.scales, file.offsets = [0.1], [1]


def as_arcgis_spells_it(path, values):
    crs = rasterio.CRS.from_epsg(32754).to_wkt(version="WKT1_ESRI")
    nudged = grid(west=400_000.001)
    write_layer(path, values, nodata=float(np.finfo("float32").min), crs=crs, transform=nudged)


@pytest.mark.parametrize(
    "write",
    [
        write_layer,
        lambda path, values: write_layer(path, values, "float64", nodata=np.nan),
        lambda path, values: write_layer(path.with_suffix(".TIFF"), values, compress="lzw"),
        lambda path, values: with_mask(path, values, internal=True),
        lambda path, values: with_mask(path, values, internal=False),
        with_sidecars,
        scaled,
        as_arcgis_spells_it,
    ],
)
def test_a_layer_reads_alike_however_it_was_saved(district, write):
    (district.layers / "distance.tif").unlink()
    write(district.layers / "distance.tif", district.distance)
    (district.layers / "._distance.tif").write_text("left by a Mac")
    assert evaluate(district).exit_code == 0
    found = read_bands(district.out)["ore_probability"]
    np.testing.assert_allclose(found, district.belief, rtol=1e-6)


def test_an_infinite_cell_gets_advice_that_works(district):
    write_layer(district.layers / "distance.tif", np.nan_to_num(district.distance, nan=-np.inf))
    command = ("learn", district.layers, "--target", district.points)
    assert "give --missing distance=-inf" in run(*command).stderr
    assert run(*command, "--missing", "distance=-inf").exit_code == 0


@pytest.mark.parametrize(
    "code", [-9999, np.finfo("float32").min, np.finfo("float32").max, 255, "scaled"]
)
def test_no_data_that_is_not_declared_gets_advice_that_works(district, code):
    if code == 255:
        write_layer(district.layers / "rock.tif", np.nan_to_num(district.rock, nan=code), "uint8")
    elif code == "scaled":
        scaled(district.layers / "distance.tif", np.nan_to_num(district.distance, nan=-998.9))
    else:
        values = np.nan_to_num(district.distance, nan=code)
        values[0, 0] = np.nan
        write_layer(district.layers / "distance.tif", values)
    flag = re.search("if it is, give (--missing\\S+)", evaluate(district).stderr)[1]
    done = evaluate(district, *shlex.split(flag))
    assert (done.exit_code, "warning" in done.stderr) == (0, False)
    found = read_bands(district.out)["ore_probability"]
    np.testing.assert_allclose(found, district.belief, rtol=1e-6)
    assert "--missing 77 matches no cell" in evaluate(district, "--missing", 77).stderr


def test_a_yes_no_question_takes_the_classes_that_the_user_names(district):
    district.kb.write_text(
        "evidence: {rock: Granite?}\nhypotheses: {ore: {prior: 20%}}\n"
        "rules: [{if: rock, then: ore, ls: 4}]"
    )
    assert evaluate(district, "--yes", "rock=3", "--no", "rock=1", "--no", "rock=2").exit_code == 0
    expected = np.select([district.rock == 3, district.rock < 3], [0.5, 0.2], np.nan)
    np.testing.assert_allclose(read_bands(district.out)["ore_probability"], expected, rtol=1e-6)


DEGREES = rasterio.Affine(0.005, 0, 140, 0, -0.005, -20.8)


@pytest.mark.parametrize(
    ("profile", "words"),
    [
        ({"transform": grid(west=400_250)}, "its corner is at (400250,"),
        ({"transform": grid(1000)}, "cells measure 1000 by 1000, not 500"),
        ({"crs": "EPSG:28354"}, "EPSG:28354, not EPSG:32754"),
        ({"rows": 50}, "it has 70 by 50 cells, not 70 by 60"),
        ({"crs": None}, "has no coordinate system"),
        ({"crs": "EPSG:4326", "transform": DEGREES}, "is in degrees"),
        ({"bands": 3}, "has 3 bands"),
    ],
)
def test_a_layer_that_does_not_fit_is_named_with_advice_that_works(
    district, monkeypatch, profile, words
):
    from rasterio.rio.main import main_group

    monkeypatch.chdir(district.layers.parent)
    profile = dict(profile)
    values = [district.rock[: profile.pop("rows", None)]] * profile.pop("bands", 1)
    odd = write_layer(district.layers / "a odd.tif", values, **profile)
    command = ("rank", district.layers, "--target", district.points)
    message = run(*command).stderr
    assert f"error: {odd}" in message
    assert words in message
    while advice := re.search("`rio (.*)`", message):
        given = shlex.split(advice[1].replace("CODE", "32754"))
        assert CliRunner().invoke(main_group, given).exit_code == 0
        for made in district.layers.parent.glob("*.tif"):
            made.replace(odd)
        before, message = message, run(*command).stderr
        assert message != before
    assert "error" not in message
    with rasterio.open(odd) as file:
        assert not (file.read(1) == 0).any(), "ground that the layer did not cover was filled"


def test_codes_that_mean_something_else_stop_the_run(district):
    goal = "\nhypotheses: {ore: {prior: 20%}}\nrules: [{then: ore, ls: 4, if: rock"
    district.kb.write_text("evidence: {rock: Granite?}" + goal + "}]")
    assert "--yes rock=2 --no rock=1" in evaluate(district).stderr
    district.kb.write_text("evidence: {rock: {values: [tuff, chert]}}" + goal + " = tuff}]")
    assert "name them under `titles`" in evaluate(district).stderr
    assert not district.out.exists()


def test_a_study_area_gives_what_clipped_layers_give(district, small_windows):
    inside = np.indices(district.rock.shape)[1] < 40
    write_layer(district.layers / "licence.tif", inside, "uint8")
    command = ("rank", district.layers, "--target", district.points, "--json")
    limited = run(*command, "--study-area", "licence")
    outside = (district.at[1] >= 40).sum()
    assert f"note: left out {outside} of the 40 points" in limited.stderr
    assert f"{outside} outside the study area" in limited.stderr
    evaluate(district, "--study-area", "licence")
    expected = np.where(inside, district.belief, np.nan)
    np.testing.assert_allclose(read_bands(district.out)["ore_probability"], expected, rtol=1e-6)
    for name, values in (("rock", district.rock), ("distance", district.distance)):
        write_layer(district.layers / f"{name}.tif", np.where(inside, values, np.nan))
    assert run(*command, "--drop", "licence").stdout == limited.stdout


def test_a_layer_that_the_base_does_not_use_is_not_opened(district):
    (district.layers / "photo.tif").write_text("no image")
    assert evaluate(district).exit_code == 0
    message = run("rank", district.layers, "--target", district.points).stderr
    assert "photo.tif is damaged, or is not a GeoTIFF" in message


def test_a_layer_that_is_cut_short_writes_nothing(district):
    path = district.layers / "distance.tif"
    path.write_bytes(path.read_bytes()[:9000])
    assert "distance.tif is damaged" in evaluate(district).stderr
    assert not district.out.exists()


def test_a_misnamed_layer_is_suggested(district):
    (district.layers / "distance.tif").rename(district.layers / "distances.tif")
    assert "did you mean 'distances' for distance" in evaluate(district).stderr
    expected = belief(district.rock, np.full_like(district.rock, np.nan))
    np.testing.assert_allclose(read_bands(district.out)["ore_probability"], expected, rtol=1e-6)


def test_areas_in_feet_are_converted(district):
    for name in ("rock", "distance"):
        write_layer(district.layers / f"{name}.tif", np.ones((100, 100)), crs="EPSG:2227")
    assert "232 km²" in run("evaluate", district.kb, district.layers).stdout


def test_without_the_extra_the_error_says_how_to_install_it(district, monkeypatch):
    monkeypatch.setattr("oddsmith.cases.sources.find_spec", lambda _name: None)
    assert "pip install 'oddsmith[maps]'" in evaluate(district).stderr


@pytest.mark.parametrize("seed", seeds(30))
def test_unique_conditions_part_the_cells_as_their_values_do(seed):
    random, layers, rows = np.random.default_rng(seed), [], []
    for kind in random.choice(["int8", "uint8", "int16", "uint32", "int64", "float32"], 5):
        low, high = (-(10**6), 10**6) if kind in ("int64", "float32") else (0, 10**6)
        pool = random.integers(low, high, random.integers(1, 40)).astype(kind)
        values, blank = random.choice(pool, 300), random.random(300) < random.choice([0, 0.3, 1])
        layers.append(Cells(values, blank if blank.any() else None))
        rows.append(np.where(blank, 0.5, values))
    examples, conditions, lengths = unique_conditions(layers)
    np.testing.assert_array_equal(np.array(rows)[:, examples[conditions].repeat(lengths)], rows)
    assert len(examples) == np.unique(rows, axis=1).shape[1]
