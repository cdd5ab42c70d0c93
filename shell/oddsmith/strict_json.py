"""JSON that every parser takes, and takes to mean the same."""

import json
import math
from collections import Counter
from collections.abc import Mapping

from oddsmith.errors import OddsmithError
from oddsmith.text import quoted


def strict_json(document: object, indent: int | None = None) -> str:
    """JSON has no infinity, so one is written as the text `inf`."""
    return json.dumps(_finite(document), indent=indent, allow_nan=False)


def without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """An `object_pairs_hook`. Of a repeated key, `json` would silently keep the last."""
    if len(found := dict(pairs)) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise OddsmithError(f"the object has the key {quoted(key)} twice", "give it once")
    return found


def _finite(value: object) -> object:
    if isinstance(value, Mapping):
        return {key: _finite(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_finite(item) for item in value]
    return str(value) if isinstance(value, float) and math.isinf(value) else value
