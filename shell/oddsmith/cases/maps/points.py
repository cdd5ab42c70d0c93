"""Known deposits or landslides: a file of points, in the coordinates of the layers."""

import struct
import warnings
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from rasterio import warp
from rasterio._err import CPLE_BaseError
from rasterio.crs import CRS

from oddsmith.cases.columns.answers import read_numbers
from oddsmith.cases.columns.headings import columns_called
from oddsmith.cases.maps.grid import crs_name, same_system
from oddsmith.cases.options import ReadingOptions
from oddsmith.cases.row_errors import refuse_row_errors
from oddsmith.cases.table import Table
from oddsmith.diagnostics import Diagnostic
from oddsmith.errors import OddsmithError
from oddsmith.numeric.arrays import Floats
from oddsmith.text import listed, one_line, quoted

TableOpener: TypeAlias = Callable[[Path, list[str], ReadingOptions], AbstractContextManager[Table]]

_GIS_SUFFIXES = (".shp", ".gpkg", ".geojson", ".json")
_DEGREES = [(x, y) for x in ("longitude", "lon", "long") for y in ("latitude", "lat")]
_AXES = [("x", "y"), ("easting", "northing"), ("east", "north"), ("point_x", "point_y")]
_AXES += [*((f"{x}_m", f"{y}_m") for x, y in _AXES), *_DEGREES]
_POINT, _MULTIPOINT = 1, 4
_FAR_AWAY = 1e20


def points_file(given: str) -> tuple[Path, str | None]:
    """The file, and the layer of it that `FILE.gpkg:LAYER` names."""
    file, sign, layer = given.rpartition(":")
    return (Path(file), layer) if sign and file.lower().endswith(".gpkg") else (Path(given), None)


def read_points(
    given: str, crs: Any, options: ReadingOptions, open_table: TableOpener, notes: list[Diagnostic]
) -> Floats:
    """Their x and y in `crs`, shaped (2, points). A point with no place is NaN."""
    path, layer = points_file(given)
    if path.suffix.lower() in _GIS_SUFFIXES:
        places, own = _from_gis(path, layer, notes)
        if own is None:
            message = f"{path} has no coordinate system, so it is taken to be in {crs_name(crs)}"
            notes.append(Diagnostic(message, "if it is not, assign its own in your GIS", "warning"))
    else:
        reading = ReadingOptions(
            options.sheet, options.encoding, options.decimal, missing=options.missing
        )
        with open_table(path, [heading for pair in _AXES for heading in pair], reading) as table:
            places, own = _from_table(table, notes)
    if own is None or same_system(own, crs):
        return places
    known = np.isfinite(places).all(axis=0)
    places[:, known] = _reprojected(places[:, known], own, crs)
    if known.any() and (places[:, known] == _FAR_AWAY).all():
        raise OddsmithError(
            f"cannot bring any point of {path} from {crs_name(own)} to {crs_name(crs)}",
            f"if they are not in {crs_name(own)}, assign their true system",
        )
    notes.append(Diagnostic(f"reprojected {path} from {crs_name(own)} to {crs_name(crs)}"))
    return places


def _reprojected(places: Floats, own: Any, crs: Any) -> Floats:
    """One point that the projection cannot reach fails them all, so it is found by halving."""
    try:
        found = np.array(warp.transform(own, crs, *places))
        return np.where(np.isfinite(found), found, _FAR_AWAY)
    except CPLE_BaseError:
        if places.shape[1] < 2:
            return np.full_like(places, _FAR_AWAY)
        return np.hstack([_reprojected(half, own, crs) for half in np.array_split(places, 2, 1)])


def _from_gis(path: Path, layer: str | None, notes: list[Diagnostic]) -> tuple[Floats, Any]:
    import pyogrio

    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            names = [name for name, shape in pyogrio.list_layers(path.absolute()) if shape]
            if len(names) > 1 and layer not in names:
                raise OddsmithError(
                    f"{path} has the layers {listed(map(quoted, names))}",
                    f"say which, as in {quoted(f'{path}:{names[0]}', 200)}",
                )
            about, _, shapes, fields = pyogrio.raw.read(
                path.absolute(), layer=layer or next(iter(names), 0), force_2d=True
            )
    except (RuntimeError, ValueError) as error:
        raise OddsmithError(
            f"cannot read points from {path}: {one_line(str(error))}",
            "export them again from your GIS; a Shapefile needs its .shx beside it",
        ) from None
    for name, cells in zip(about["fields"], fields, strict=True):
        _doubt_absences(path.name, name, cells, notes)
    places = [p for shape in (() if shapes is None else shapes) for p in _places(shape, path)]
    crs = about["crs"] and CRS.from_user_input(about["crs"])
    # A GeoPackage has a stand-in for a system that nobody stated.
    is_stated = crs and not crs.to_wkt().split('"')[1].startswith("Undefined")
    return np.array(places, dtype=np.float64).reshape(-1, 2).T, crs if is_stated else None


def _places(shape: bytes | None, path: Path) -> Iterator[tuple[float, ...]]:
    """From well-known binary, in which a point is a byte order, a type, x and y."""
    if shape is None:
        yield np.nan, np.nan
        return
    order = "<" if shape[0] else ">"
    if (kind := struct.unpack_from(f"{order}I", shape, 1)[0]) not in (_POINT, _MULTIPOINT):
        raise OddsmithError(
            f"{path} holds lines or polygons, not points",
            "in your GIS, take their centroids, or rasterise them as a layer of 1 and 0",
        )
    yield from struct.iter_unpack(f"{order}5xdd", shape if kind == _POINT else shape[9:])


def _from_table(table: Table, notes: list[Diagnostic]) -> tuple[Floats, Any]:
    axes = next((a for a in _AXES if all(columns_called(table, name) for name in a)), None)
    if axes is None:
        raise OddsmithError(
            f"{table.name} has no columns of coordinates",
            "head them x and y, or easting and northing, in the coordinates of the layers",
        )
    chunk = table.whole()
    read = [read_numbers(table, chunk.cells[columns_called(table, name)[0]]) for name in axes]
    refuse_row_errors([fault for numbers in read for fault in numbers.faults], chunk.rows)
    for cells in chunk.cells:
        _doubt_absences(table.name, cells.name, cells.to_list(), notes)
    if axes in _DEGREES:
        message = f"the longitudes and latitudes of {table.name} are taken to be in WGS 84"
        notes.append(Diagnostic(message, "for another datum, give a GeoPackage", "warning"))
    places = np.array([numbers.values for numbers in read])
    return places, CRS.from_epsg(4326) if axes in _DEGREES else None


def _doubt_absences(file: str, field: str, cells: Any, notes: list[Diagnostic]) -> None:
    """Points that were made for a classifier mark barren places too."""
    marks = {str(cell).lower().removesuffix(".0") for cell in cells}
    if marks in ({"0", "1"}, {"false", "true"}, {"no", "yes"}):
        message = f"every point of {file} counts as an occurrence, whatever its {quoted(field)}"
        notes.append(Diagnostic(message, "remove any points that mark an absence", "warning"))
