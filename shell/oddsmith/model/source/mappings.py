"""Mappings whose keys are values or bands."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TypeVar, cast

from oddsmith.model.bands import OTHERWISE, Band, read_band
from oddsmith.model.estimates import Estimate
from oddsmith.model.labels import Labels
from oddsmith.model.source.error_collector import ErrorCollector
from oddsmith.model.source.nodes import Pairs, Scalar, SourceNode
from oddsmith.text import fold, listed, quoted

T = TypeVar("T")


def declared_values(nodes: Iterable[SourceNode], faults: ErrorCollector) -> tuple[str, ...] | None:
    """The values of a choice or of an exclusive hypothesis."""
    values: dict[str, str] = {}
    sound = True
    for node in nodes:
        value = faults.read(node, str, "a value")
        if value is None:
            sound = False
        elif fold(value) == OTHERWISE:
            faults.add("bad-value", "'otherwise' cannot be a value", node.place, "call it 'other'")
            sound = False
        elif fold(value) in values:
            message = f"{quoted(value)} is the same value as {quoted(values[fold(value)])}"
            faults.add("repeated-name", message, node.place, "letter case does not tell them apart")
        else:
            values[fold(value)] = value
    return tuple(values.values()) if sound else None


def read_by_value(
    mapping: Pairs,
    labels: Labels,
    owner: str,
    read: Callable[[SourceNode], T | None],
    faults: ErrorCollector,
    default: T | None = None,
) -> tuple[T, ...] | None:
    """An item for each label. Without a `default`, all are listed or `otherwise` ends it."""
    found: dict[int, T | None] = {}
    sound = True
    for position, (key, node) in enumerate(mapping.entries(), start=1):
        item = read(node)
        sound &= item is not None
        if fold(key.text) == OTHERWISE:
            default = item
            sound &= _is_last(key, position, mapping, faults)
        elif (index := faults.read(key, partial(labels.index, owner=owner), "a key")) is None:
            sound = False
        elif index in found:
            faults.add("repeated-key", f"{quoted(key.text)} is repeated", key.place, "keep one")
        else:
            found[index] = item
    if sound and default is None and len(found) < len(labels.labels):
        missing = [label for index, label in enumerate(labels.labels) if index not in found]
        message = f"nothing is given for {listed(map(quoted, missing))}"
        help = f"list every value of {owner}, or end with 'otherwise'"
        faults.add("missing-row", message, mapping.place, help)
        return None
    items = [default] * len(labels.labels)
    for index, item in found.items():
        items[index] = item
    return cast(tuple[T, ...], tuple(items)) if sound else None


def read_by_band(
    mapping: Pairs,
    read_edge: Callable[[str], float],
    read: Callable[[SourceNode], T | None],
    faults: ErrorCollector,
) -> tuple[tuple[Band, ...], tuple[T, ...]] | None:
    """The bands, and an item for each of them and for the final `otherwise`."""
    bands: list[Band] = []
    items: list[T] = []
    keys_read = in_order = True
    has_otherwise = False
    for position, (key, node) in enumerate(mapping.entries(), start=1):
        if (item := read(node)) is not None:
            items.append(item)
        if fold(key.text) == OTHERWISE:
            has_otherwise = True
            in_order &= _is_last(key, position, mapping, faults)
        elif not (band := faults.read(key, partial(read_band, read_edge=read_edge), "a band")):
            keys_read = False
        else:
            if bands and band <= bands[-1]:
                message = f"{quoted(key.text)} does not rise above the band before it"
                faults.add("band-order", message, key.place, "list the bands from the lowest up")
                in_order = False
            bands.append(band)
    if keys_read and not has_otherwise:
        help = "add 'otherwise' for everything above the last band"
        faults.add("missing-row", "the bands do not end with 'otherwise'", mapping.place, help)
    sound = keys_read and in_order and has_otherwise and len(items) == len(bands) + 1
    return (tuple(bands), tuple(items)) if sound else None


def _is_last(key: Scalar, position: int, mapping: Pairs, faults: ErrorCollector) -> bool:
    if position < len(mapping.by_key):
        faults.add("band-order", "'otherwise' must come last", key.place, "move it to the end")
    return position == len(mapping.by_key)


def spelt_by_value(labels: Sequence[str], items: Sequence[T]) -> dict[str, T]:
    """Each label's item, with `otherwise` for one that three or more share."""
    keys = list(map(_identity, items))
    counts = Counter(keys)
    # One estimate that stands for two values can only be written as `otherwise`.
    shared = (
        k for k, i in zip(keys, items, strict=True) if isinstance(i, Estimate) and counts[k] > 1
    )
    commonest, count = counts.most_common(1)[0]
    if (rest := next(shared, commonest if count >= 3 else None)) is None:
        return dict(zip(labels, items, strict=True))
    own = {label: item for label, item, key in zip(labels, items, keys, strict=True) if key != rest}
    return {**own, OTHERWISE: items[keys.index(rest)]}


def _identity(item: object) -> object:
    """Two estimates vary independently even if they are equal, so they cannot share a key."""
    if isinstance(item, tuple):
        return tuple(map(_identity, item))
    return (id(item),) if isinstance(item, Estimate) else item
