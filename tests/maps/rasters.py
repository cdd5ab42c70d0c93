"""Small simulated maps, and what cell-by-cell counting says of them."""

import math

import numpy as np
import pytest

rasterio = pytest.importorskip("rasterio")
pyogrio = pytest.importorskip("pyogrio")

CRS = "EPSG:32754"
CELL = 0.25


def grid(size=500, west=400_000):
    return rasterio.Affine(size, 0, west, 0, -size, 7_700_000)


GRID = grid()
KB = """
evidence:
  rock: {values: [1, 2, 3]}
  distance: {type: number, range: [0, 100]}
hypotheses:
  ore: {prior: 2%, threshold: 4%}
rules:  # illustrative
  - {if: rock, then: ore, lr: {1: 0.5, 2: 1, 3: 3}}
  - {if: distance, then: ore, lr: {below 2.4: 4, up to 12.4: 1.5, otherwise: 0.25}}
"""


def belief(rock, distance):
    """What KB says, by the odds form of Bayes' rule. NaN is unknown."""
    ratio = np.select([rock == 1, rock == 3], [0.5, 3], 1)
    ratio *= np.select([distance < 2.4, distance <= 12.4, distance > 12.4], [4, 1.5, 0.25], 1)
    return np.where(np.isnan(rock) & np.isnan(distance), np.nan, ratio / (49 + ratio))


def write_layer(path, values, dtype="float32", **profile):
    """NaN becomes `nodata`, if there is one."""
    values = np.array(values, dtype=float, ndmin=3)
    if profile.get("nodata") is not None:
        values[np.isnan(values)] = profile["nodata"]
    count, height, width = values.shape
    profile = {"crs": CRS, "transform": GRID, **profile}
    path.parent.mkdir(exist_ok=True)
    with rasterio.open(path, "w", "GTiff", width, height, count, dtype=dtype, **profile) as file:
        file.write(values.astype(dtype))
    return path


def read_bands(path):
    with rasterio.open(path) as file:
        return dict(zip(file.descriptions, file.read(), strict=True))


def centres(rows, columns):
    return 400_250.0 + 500 * np.array(columns), 7_699_750.0 - 500 * np.array(rows)


def write_points(path, x, y, crs=CRS, **options):
    if path.suffix == ".csv":
        np.savetxt(path, np.c_[x, y], "%.3f", ",", header="X,Y", comments="")
        return path
    shapes = [b"\1\1\0\0\0" + np.array(place, "<f8").tobytes() for place in zip(x, y, strict=True)]
    return write_shapes(path, shapes, "Point", crs, **options)


def write_shapes(path, shapes, kind, crs=CRS, **options):
    shapes = np.array(shapes, dtype=object)
    pyogrio.raw.write(path, shapes, [], [], geometry_type=kind, crs=crs, **options)
    return path


class District:
    """Two layers with gaps, and deposits that favour rock 3 and short distances."""

    def __init__(self, folder, shape=(60, 70), deposits=40, seed=0):
        random = np.random.default_rng(seed)
        self.rock = random.integers(1, 4, shape).astype(float)
        self.distance = random.uniform(0, 30, shape).round(1)
        self.rock[:5], self.distance[:3], self.distance[-2:] = np.nan, np.nan, np.nan
        self.belief = belief(self.rock, self.distance)
        self.ground = ~np.isnan(self.belief)
        chances = np.nan_to_num(self.belief).ravel()
        cells = random.choice(chances.size, deposits, p=chances / chances.sum())
        self.at = np.unravel_index(cells, shape)
        self.layers, self.kb, self.out = folder / "layers", folder / "kb.yaml", folder / "out.tif"
        write_layer(self.layers / "rock.tif", self.rock, "uint8", nodata=255)
        write_layer(self.layers / "distance.tif", self.distance, nodata=-9999)
        self.points = write_points(folder / "ore.csv", *centres(*self.at))
        self.kb.write_text(KB)

    def weights(self, inside, known, unit_area=1):
        """W+ and W-, as Bonham-Carter defines them."""
        points = [where[self.at].sum() for where in (known, inside, known & ~inside)]
        areas = [where.sum() * CELL / unit_area for where in (known, inside, known & ~inside)]
        whole, *parts = (math.log(d / (a - d)) for d, a in zip(points, areas, strict=True))
        return [part - whole for part in parts]


def write_district_of_the_manual(folder):
    district = District(folder, shape=(120, 140), deposits=150)
    north = np.indices(district.rock.shape)[0] < 60
    write_layer(folder / "north.tif", north)
    write_layer(folder / "south.tif", ~north)
