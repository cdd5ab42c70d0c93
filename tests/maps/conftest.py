import pytest


@pytest.fixture
def district(tmp_path):
    from tests.maps.rasters import District

    return District(tmp_path)


@pytest.fixture
def small_windows(monkeypatch):
    """So that a small map is read in many windows, both across and down."""
    monkeypatch.setattr("oddsmith.cases.maps.grid.TILE", 16)
    monkeypatch.setattr("oddsmith.cases.maps.grid.WINDOW_CELLS", 16 * 32)
