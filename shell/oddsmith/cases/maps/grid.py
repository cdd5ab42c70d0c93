"""Where the cells of a map lie, and the windows in which they are read."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from rasterio.windows import Window

from oddsmith.numeric.arrays import Floats
from oddsmith.text import one_line

TILE = 256
WINDOW_CELLS = 16 * TILE * TILE

# Programs round the corner of a grid differently, by far less than this share of a cell.
_SAME_PLACE = 0.01


@dataclass(frozen=True, eq=False)
class RasterGrid:
    crs: Any
    transform: Any
    """From a column and a row to x and y."""
    width: int
    height: int

    @property
    def cell_area(self) -> float:
        """In km²."""
        return float(abs(self.transform.determinant) * self.crs.units_factor[1] ** 2 / 1e6)

    def coordinates(self, places: ArrayLike) -> Floats:
        """The x and y of columns and rows, which may have fractions. Both are (2, points)."""
        matrix = np.reshape(self.transform, (3, 3))
        return np.asarray(matrix[:2, :2] @ places + matrix[:2, 2:])

    def places(self, coordinates: Floats) -> Floats:
        """The inverse of `coordinates`."""
        matrix = np.reshape(self.transform, (3, 3))
        return np.asarray(np.linalg.solve(matrix[:2, :2], coordinates - matrix[:2, 2:]))

    def windows(self) -> Iterator[Window]:
        """Each is made of whole tiles of the output."""
        width = min(self.width, WINDOW_CELLS // TILE)
        height = WINDOW_CELLS // width // TILE * TILE
        for top in range(0, self.height, height):
            for left in range(0, self.width, width):
                yield Window(
                    left, top, min(width, self.width - left), min(height, self.height - top)
                )

    def difference(self, other: "RasterGrid") -> str | None:
        """What sets it apart from `other`, in words."""
        if not same_system(self.crs, other.crs):
            return f"its coordinate system is {crs_name(self.crs)}, not {crs_name(other.crs)}"
        corners = np.array([[0, self.width, 0], [0, 0, self.height]])
        shifts = other.places(self.coordinates(corners)) - corners
        if np.abs(shifts - shifts[:, :1]).max() > _SAME_PLACE:
            return f"its cells measure {self._cell}, not {other._cell}"
        if np.abs(shifts).max() > _SAME_PLACE:
            return f"its corner is at {self._corner}, not {other._corner}"
        if (self.width, self.height) != (other.width, other.height):
            return (
                f"it has {self.width:,} by {self.height:,} cells, "
                f"not {other.width:,} by {other.height:,}"
            )
        return None

    @property
    def _cell(self) -> str:
        return f"{self.transform.a:.10g} by {-self.transform.e:.10g}"

    @property
    def _corner(self) -> str:
        return f"({self.transform.c:.10g}, {self.transform.f:.10g})"


def same_system(one: Any, other: Any) -> bool:
    """ArcGIS and QGIS spell one system differently, so the codes are compared as well."""
    return bool(one == other or (one.to_epsg() and one.to_epsg() == other.to_epsg()))


def crs_name(crs: Any) -> str:
    code = crs.to_epsg()
    return f"EPSG:{code}" if code else one_line(crs.to_wkt().split('"')[1])
