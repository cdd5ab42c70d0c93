"""A map of results, as a compressed GeoTIFF on the grid of the layers."""

from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np
import rasterio
from rasterio.errors import RasterioError
from rasterio.windows import Window

from oddsmith.cases.maps.folder import SOFTWARE
from oddsmith.cases.maps.grid import TILE, RasterGrid
from oddsmith.cases.maps.layers import Values
from oddsmith.errors import OddsmithError
from oddsmith.files import PathLike, is_stream, replacing
from oddsmith.text import one_line

CREATION = {
    "driver": "GTiff",
    "dtype": "float32",
    "nodata": np.nan,
    "tiled": True,
    "blockxsize": TILE,
    "blockysize": TILE,
    "compress": "deflate",
    "num_threads": "all_cpus",
    "interleave": "band",
    "bigtiff": "if_safer",
}

# A GIS would show the statistics, overviews and mask of the earlier map in place of the new one.
_SIDECARS = (".aux.xml", ".ovr", ".msk")


def write_geotiff(
    path: PathLike,
    grid: RasterGrid,
    bands: Mapping[str, Mapping[str, str]],
    windows: Iterable[tuple[Window, Values]],
) -> None:
    """`bands` has each band's name and tags. The values are shaped (bands, rows, columns)."""
    if is_stream(path):
        raise OddsmithError(f"cannot write a GeoTIFF to {path}", "give the name of a file")
    with replacing(path) as scratch:
        try:
            with rasterio.open(scratch, "w", count=len(bands), **vars(grid), **CREATION) as file:
                file.update_tags(**SOFTWARE)
                for place, (name, tags) in enumerate(bands.items(), start=1):
                    file.set_band_description(place, name)
                    file.update_tags(place, **tags)
                for window, values in windows:
                    file.write(values, window=window)
            _check_whole(scratch)
        except RasterioError as error:
            raise OSError(one_line(str(error.__cause__ or error))) from None
    for suffix in _SIDECARS:
        Path(f"{path}{suffix}").unlink(missing_ok=True)


def _check_whole(path: Path) -> None:
    """The last tiles are written as the file closes, and rasterio does not say if that fails."""
    with rasterio.open(path) as file:
        size = path.stat().st_size
        for band in file.indexes:
            for (row, column), _ in file.block_windows(band):
                start, length = (
                    int(file.get_tag_item(f"BLOCK_{key}_{column}_{row}", "TIFF", bidx=band) or 0)
                    for key in ("OFFSET", "SIZE")
                )
                if not length or start + length > size:
                    raise OSError("the disk took only a part of it")
