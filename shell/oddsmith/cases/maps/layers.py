"""A GeoTIFF file as a layer: its cells, and whether it fits the other layers."""

import shlex
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import rasterio
from numpy.typing import NDArray
from rasterio.enums import ColorInterp, MaskFlags
from rasterio.errors import NotGeoreferencedWarning, RasterioError
from rasterio.windows import Window

from oddsmith.cases.maps.grid import RasterGrid
from oddsmith.errors import OddsmithError
from oddsmith.numeric.arrays import Flags
from oddsmith.text import one_line

Values: TypeAlias = NDArray[Any]
"""Of the layer's own type."""

SUFFIXES = (".tif", ".tiff")

_USUAL_NO_DATA = (-9999, -99999, -32767, -32768, -(2**31) + 1, -(2**31))
_CELLS_SEARCHED = 20_000


@dataclass
class Layer:
    path: Path
    dataset: Any
    missing: dict[float, bool] = field(default_factory=dict)
    """The numbers that the user says are no-data, and whether each has been met."""
    suspects: set[float] = field(default_factory=set)
    """The usual codes for no-data that it holds, but does not declare."""

    @classmethod
    def open(cls, path: Path) -> "Layer":
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore", NotGeoreferencedWarning)
                # An absolute path and one driver, so that GDAL takes nothing for an address.
                return cls(path, rasterio.open(path.absolute(), driver="GTiff"))
        except RasterioError as error:
            raise _unreadable(path, error) from None

    @property
    def grid(self) -> RasterGrid:
        file = self.dataset
        return RasterGrid(file.crs, file.transform, file.width, file.height)

    def read(self, window: Window) -> tuple[Values, Flags | None]:
        """The cells, row by row, and which of them have no data, if any."""
        file = self.dataset
        masks = set(file.mask_flag_enums[0]) - {MaskFlags.all_valid}
        try:
            values = file.read(1, window=window).ravel()
            is_float = values.dtype.kind == "f"
            blank = np.isnan(values) if is_float else np.zeros(len(values), bool)
            # GDAL allows for rounding in a float's no-data. A whole number is quicker to compare.
            if masks if is_float else masks - {MaskFlags.nodata}:
                blank |= file.read_masks(1, window=window).ravel() == 0
        except RasterioError as error:
            raise _unreadable(self.path, error) from None
        if file.nodata is not None:
            blank |= _equal(values, file.nodata)
        forms = [values]
        if (file.scales[0], file.offsets[0]) != (1, 0):
            # Rounded, so that 3 tenths is 0.3 and lies on its own side of a band's edge.
            forms.append(np.round(values.astype(np.float64) * file.scales[0] + file.offsets[0], 10))
        for number in self.missing:
            # A code for no-data is stored unscaled.
            is_code = number in (*_USUAL_NO_DATA, 255, 32767, 65535)
            blank |= (found := _equal(values if is_code else forms[-1], number))
            self.missing[number] |= bool(found.any())
        step = 1 + len(values) // _CELLS_SEARCHED
        self.suspects.update(_usual_no_data(values[::step][~blank[::step]]))
        return forms[-1], blank if blank.any() else None


def _usual_no_data(values: Values) -> Iterator[float]:
    for end in (values.min(), values.max()) if len(values) else ():
        # The 255 of an image's brightest cells has 254 beside it.
        is_top = values.dtype.kind != "f" and end == np.iinfo(values.dtype).max
        if (
            (is_top and end - 1 not in values)
            or end.item() in _USUAL_NO_DATA
            or 1e30 < abs(end.item()) < np.inf
        ):
            yield float(str(end))


def _equal(values: Values, number: float) -> Flags:
    is_whole = values.dtype.kind != "f" and float(number).is_integer()
    with np.errstate(over="ignore"):
        return np.asarray(values == (int(number) if is_whole else number))


def _unreadable(path: Path, error: Exception) -> OddsmithError:
    cause = one_line(str(error.__cause__ or error))
    return OddsmithError(
        f"{path} is damaged, or is not a GeoTIFF: {cause}", "export it again from your GIS"
    )


def shared_grid(layers: Sequence[Layer]) -> RasterGrid:
    """That of most of the layers, so that an error names the odd one out."""
    for layer in layers:
        _check(layer)
    model = layers[0]
    if any(layer.grid.difference(model.grid) for layer in layers):
        model = max(layers, key=lambda a: sum(not b.grid.difference(a.grid) for b in layers))
    for layer in layers:
        if difference := layer.grid.difference(model.grid):
            raise OddsmithError(
                f"{layer.path} is not on the grid of {model.path.name}: {difference}",
                "align it in your GIS, or replace it with the result of "
                + _rio("warp", layer.path, "aligned.tif", "--like", model.path, *_no_data(layer)),
            )
    return model.grid


def _check(layer: Layer) -> None:
    file, path = layer.dataset, layer.path
    if sum(kind != ColorInterp.alpha for kind in file.colorinterp) != 1:
        raise OddsmithError(
            f"{path} has {file.count} bands, and a layer has one",
            "give each band a file of its own, as by "
            + _rio("stack", path, "--bidx", 1, "one.tif"),
        )
    if file.dtypes[0].startswith("complex"):
        raise OddsmithError(f"{path} holds complex numbers", "export their amplitude as a layer")
    if file.transform.is_identity or file.transform.is_degenerate:
        raise OddsmithError(
            f"{path} does not say where its cells lie",
            "export it from your GIS as a GeoTIFF, or put its .tfw file beside it",
        )
    if not file.crs:
        raise OddsmithError(
            f"{path} has no coordinate system",
            "assign the one that it is in, in your GIS or by "
            + _rio("edit-info", path, "--crs", "EPSG:CODE"),
        )
    if file.crs.is_geographic:
        longitude, latitude = file.xy(file.height // 2, file.width // 2)
        zone = (32601 if latitude >= 0 else 32701) + int((longitude + 180) % 360 // 6)
        raise OddsmithError(
            f"{path} is in degrees, so its cells differ in area",
            "project it to metres in your GIS, or replace it with the result of "
            + _rio("warp", path, "projected.tif", "--dst-crs", f"EPSG:{zone}", *_no_data(layer)),
        )


def _no_data(layer: Layer) -> list[object]:
    """Without a no-data value, warping fills the ground that a layer does not cover with 0."""
    kind = np.dtype(layer.dataset.dtypes[0])
    code = "nan" if kind.kind == "f" else np.iinfo(kind).max
    return ["--src-nodata", code, "--dst-nodata", code] if layer.dataset.nodata is None else []


def _rio(*words: object) -> str:
    """A command of the program that comes with rasterio."""
    return f"`rio {shlex.join(map(str, words))}`"
