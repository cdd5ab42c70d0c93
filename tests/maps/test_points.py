import json

import numpy as np
import pytest

from tests.maps.rasters import CRS, centres, pyogrio, write_points, write_shapes
from tests.support import run

pytestmark = pytest.mark.filterwarnings("ignore:'crs' was not provided")


def rank(district, points, *flags):
    return run("rank", district.layers, "--target", points, "--json", *flags)


def in_degrees(x, y):
    from rasterio.warp import transform

    return transform(CRS, "EPSG:4326", x, y)


def as_multipoint(folder, x, y):
    points = (b"\1\1\0\0\0" + np.array(p, "<f8").tobytes() for p in zip(x, y, strict=True))
    shape = b"\1\4\0\0\0" + len(x).to_bytes(4, "little") + b"".join(points)
    return write_shapes(folder / "ore.gpkg", [shape], "MultiPoint")


def with_heights(folder, x, y):
    places = zip(x, y, strict=True)
    shapes = [b"\1\1\0\0\x80" + np.array([*p, 350], "<f8").tobytes() for p in places]
    return write_shapes(folder / "ore.shp", shapes, "Point Z")


def as_text(folder, header, line, x, y):
    lines = (line.format(*place).replace("~", ",") for place in zip(x, y, strict=True))
    (folder / "typed.csv").write_text("\n".join([header, *lines]))
    return folder / "typed.csv"


def among_layers(folder, x, y):
    write_points(folder / "all.gpkg", x[:3], y[:3], layer="towns")
    return f"{write_points(folder / 'all.gpkg', x, y, layer='ore')}:ore"


@pytest.mark.parametrize(
    ("write", "words"),
    [
        (lambda f, x, y: write_points(f / "ore.shp", x, y), ""),
        (lambda f, x, y: write_points(f / "ore.shp", x, y, crs=None), "no coordinate system"),
        (lambda f, x, y: write_points(f / "ore.gpkg", x, y, crs=None), "no coordinate system"),
        (
            lambda f, x, y: write_points(f / "ore.geojson", *in_degrees(x, y), crs="EPSG:4326"),
            "from EPSG:4326 to EPSG:32754",
        ),
        (lambda f, x, y: as_text(f, "Northing (m);Easting (m)", "{1:.0f}~5;{0:.0f}~5", x, y), ""),
        (lambda f, x, y: as_text(f, "lat,lon", "{1},{0}", *in_degrees(x, y)), "WGS 84"),
        (as_multipoint, ""),
        (with_heights, ""),
        (among_layers, ""),
    ],
)
def test_points_count_alike_in_every_form(district, tmp_path, write, words):
    done = rank(district, write(tmp_path, *centres(*district.at)))
    assert json.loads(done.stdout) == json.loads(rank(district, district.points).stdout)
    assert words in done.stderr


def test_points_that_cannot_count_are_counted_in_a_warning(district, small_windows):
    x, y = centres([-1, 60, 9, 9, 0, 0, 0, 4, 30, 31], [5, 5, -1, 70, 1, 2, 3, 5, 5, 69])
    path = write_points(district.points, [*x, np.nan], [*y, np.nan])
    message = rank(district, path).stderr
    assert "8 of the 11 points" in message
    assert "1 with no coordinates, 4 off the map and 3 on no-data" in message
    assert "add nothing to that layer: 1 in rock" in message


def test_a_point_that_cannot_be_projected_is_off_the_map(district, tmp_path):
    x, y = in_degrees(*centres(*district.at))
    path = write_points(tmp_path / "all.geojson", [0, *x, 50], [0, *y, 0], crs="EPSG:4326")
    done = rank(district, path)
    assert "2 off the map" in done.stderr
    assert done.stdout == rank(district, district.points).stdout


def test_bad_points_get_an_error_with_a_way_out(district, tmp_path):
    x, y = centres(*district.at)
    line = b"\1\2\0\0\0\2\0\0\0" + np.array([0, 0, 1, 1], "<f8").tobytes()
    (tmp_path / "junk.shp").write_text("junk")
    cases = {
        write_points(tmp_path / "swapped.csv", y, x): "x and y are not swapped",
        write_points(tmp_path / "metres.geojson", x, y, crs=None): "assign their true system",
        write_shapes(tmp_path / "faults.shp", [line], "LineString"): "take their centroids",
        as_text(tmp_path, "a,b", "{0},{1}", x, y): "no columns of coordinates",
        among_layers(tmp_path, x, y).removesuffix(":ore"): "has the layers 'towns' and 'ore'",
        tmp_path / "junk.shp": "cannot read points",
        "rok": "did you mean 'rock'",
    }
    for path, words in cases.items():
        done = rank(district, path)
        assert (done.exit_code > 0, words in done.stderr) == (True, True), done.stderr
    assert "would cover all" in rank(district, district.points, "--unit-area", 50).stderr


def test_points_that_may_mark_absences_get_a_warning(district, tmp_path):
    _, _, shapes, _ = pyogrio.raw.read(write_points(tmp_path / "a.shp", *centres(*district.at)))
    marks = [np.arange(len(shapes)) % 2]
    pyogrio.raw.write(tmp_path / "b.shp", shapes, marks, ["slid"], geometry_type="Point", crs=CRS)
    assert "whatever its 'slid'" in rank(district, tmp_path / "b.shp").stderr
