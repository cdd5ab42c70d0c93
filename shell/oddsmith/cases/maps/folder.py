"""Which files of a folder are the evidence and the outcomes of a map."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path

import numpy as np
import rasterio

from oddsmith.cases.columns.headings import heading_key
from oddsmith.cases.maps.grid import TILE, RasterGrid
from oddsmith.cases.maps.layers import SUFFIXES, Layer, shared_grid
from oddsmith.cases.maps.points import TableOpener, points_file, read_points
from oddsmith.cases.maps.reading import Map, Outcome
from oddsmith.cases.options import ReadingOptions
from oddsmith.diagnostics import Diagnostic
from oddsmith.errors import OddsmithError
from oddsmith.model.numbers import as_number
from oddsmith.text import listed, quoted, suggestion

SOFTWARE = {"TIFFTAG_SOFTWARE": "oddsmith"}
"""Marks a map of belief, so that it is never learned from."""

_MOST_CACHED_BYTES = 400_000_000


@contextmanager
def open_folder(
    folder: Path,
    options: ReadingOptions,
    is_wanted: Callable[[str], bool],
    outcomes: Sequence[str],
    open_table: TableOpener,
) -> Iterator[Map]:
    """`open_table` opens a table of points."""
    for flag in ("list", "long", "no_header"):
        if getattr(options, flag):
            raise OddsmithError(
                f"--{flag.replace('_', '-')} is for tables, and {folder} is a map", "leave it out"
            )
    paths, notes = _layer_files(folder), list[Diagnostic]()
    named = {given: _outcome_file(given, paths) for given in outcomes}
    for name, path in named.values():
        for same in [other for other in paths if heading_key(other) == heading_key(name)]:
            if paths.pop(same) != path and is_wanted(same):
                notes.append(Diagnostic(f"left out the layer {same}: it is named like the outcome"))
    limit = None if options.study_area is None else _outcome_file(str(options.study_area), paths)[1]
    if limit and limit.suffix.lower() not in SUFFIXES:
        raise OddsmithError(
            f"the study area {limit} is not a GeoTIFF",
            "rasterise it in your GIS, on the grid of the layers, with 1 inside",
        )
    for name in [name for name, path in paths.items() if path == limit]:
        del paths[name]
        if is_wanted(name):
            notes.append(Diagnostic(f"the layer {name} is the study area, and so is no evidence"))
    with rasterio.Env(), ExitStack() as stack:

        def opened(path: Path) -> Layer:
            layer = Layer.open(path)
            stack.enter_context(closing(layer.dataset))
            return layer

        layers = {name: opened(path) for name, path in paths.items() if is_wanted(name)}
        for name in [name for name, layer in layers.items() if _is_result(layer)]:
            notes.append(Diagnostic(f"left out the layer {name}: `evaluate` wrote it", unused=True))
            del layers[name]
        if not layers:
            raise OddsmithError(
                f"no layer of {folder} matches a question, or is left as evidence",
                f"a layer is named by its file, and these are {listed(paths) or 'all outcomes'}",
            )
        unread = [name for name in paths if name not in layers]
        layers |= {name: opened(p) for name, p in named.values() if p.suffix.lower() in SUFFIXES}
        study_area = opened(limit) if limit else None
        grid = shared_grid([*layers.values(), *filter(None, [study_area])])
        if grid.crs.to_dict().get("proj") == "merc":
            message = "the layers are in a Mercator projection, which exaggerates their areas"
            notes.append(Diagnostic(message, "project them to UTM or to equal areas", "warning"))
        stack.enter_context(rasterio.Env(GDAL_CACHEMAX=_cache_bytes(layers, grid)))
        found = []
        for given, (name, _) in named.items():
            places = (
                None if name in layers else read_points(given, grid.crs, options, open_table, notes)
            )
            points = None if places is None else grid.places(places)
            found.append(Outcome(given, name, points))
        options = _without_missing_numbers(options, layers)
        yield Map(str(folder), grid, layers, found, unread, options, notes, study_area)


def is_map_of_belief(path: Path) -> bool:
    if not path.is_file():
        return False
    with suppress(OddsmithError):
        layer = Layer.open(path)
        with closing(layer.dataset):
            return _is_result(layer)
    return False


def _is_result(layer: Layer) -> bool:
    return bool(SOFTWARE.items() <= layer.dataset.tags().items())


def _layer_files(folder: Path) -> dict[str, Path]:
    try:
        files = sorted(p for p in folder.iterdir() if p.suffix.lower() in SUFFIXES)
    except OSError as error:
        raise OddsmithError(f"cannot read {folder}: {error.strerror}") from None
    paths: dict[str, Path] = {}
    for path in (path for path in files if not path.name.startswith(".")):
        if path.stem == "*" or path.stem[0] + path.stem[-1] == "^$":
            raise OddsmithError(f"the name of {path} reads as a pattern", "rename the file")
        if (other := paths.setdefault(path.stem, path)) != path:
            raise OddsmithError(
                f"{other} and {path.name} would both be the layer {path.stem}", "remove one of them"
            )
    if not paths:
        raise OddsmithError(
            f"{folder} is a folder, and has no GeoTIFF layers",
            "give a file of cases, or a folder with a .tif file for each layer of a map",
        )
    return paths


def _outcome_file(given: str, layers: Mapping[str, Path]) -> tuple[str, Path]:
    """Its name and its file. A layer of the folder needs neither its path nor its suffix."""
    path, part = points_file(given)
    for name, own in layers.items():
        if path.is_file() and own.exists() and path.samefile(own):
            return name, own
    if path.is_file():
        return part or path.stem, path
    for form in (str, heading_key):
        for name, own in layers.items():
            if form(given) in (form(name), form(own.name)):
                return name, own
    raise OddsmithError(
        f"{quoted(given, 200)} is neither a file nor a layer",
        suggestion(given, layers, "layers"),
    )


def _cache_bytes(layers: Mapping[str, Layer], grid: RasterGrid) -> int:
    """Room for a row of windows. By default GDAL would keep 5% of the machine's memory."""
    files = [layer.dataset for layer in layers.values()]
    column = sum(
        max(TILE, f.block_shapes[0][0]) * (np.dtype(f.dtypes[0]).itemsize + 1) for f in files
    )
    return int(min(32_000_000 + column * grid.width, _MOST_CACHED_BYTES))


def _without_missing_numbers(
    options: ReadingOptions, layers: Mapping[str, Layer]
) -> ReadingOptions:
    """The layers take over the numbers of `--missing`, which are then no-data like their own."""
    others = []
    for word in options.missing:
        heading, _, text = word.rpartition("=")
        own = [its for n, its in layers.items() if heading_key(heading) in ("", heading_key(n))]
        number = float(text) if text in ("inf", "-inf") else as_number(text)
        if number is None or not own:
            others.append(word)
            continue
        for layer in own:
            layer.missing[number] = False
    return replace(options, missing=tuple(others))
