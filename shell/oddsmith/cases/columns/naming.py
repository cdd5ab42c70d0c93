"""Valid names for headings, such that the same headings match them afterwards."""

import re
from collections.abc import Collection
from itertools import count

from oddsmith.cases.columns.headings import heading_key
from oddsmith.model.conditions import KEYWORDS
from oddsmith.text import fold, one_line


def is_name(text: str) -> bool:
    return text.isidentifier() and fold(text) not in KEYWORDS


def name_for(heading: str, prefix: str = "column") -> str:
    """Lower case with `_` for other characters, after `prefix` if that alone is no name."""
    usable = "".join(c if f"_{c}".isidentifier() else " " for c in heading_key(heading))
    stem = "_".join(usable.split())
    return stem if is_name(stem) else f"{prefix}_{stem}".rstrip("_")


def free_name(stem: str, taken: Collection[str]) -> str:
    return next(name for n in count(1) if (name := f"{stem}_{n}" if n > 1 else stem) not in taken)


def aliases_for(name: str, heading: str, exact: bool = False) -> tuple[str, ...]:
    """The heading, if the name alone would not match it, or `exact`ly where that is needed."""
    matches = name == heading.strip() if exact else name == heading_key(heading)
    # A name loses the signs of a heading such as `crp is <5`, which advice has to quote.
    return () if matches and not re.search(r" is .*[^\w\s?]", heading) else (heading.strip(),)


def wording_for(heading: str) -> str:
    """`Cap shape?` for `cap-shape`."""
    words = one_line(heading)
    if " " not in words:
        words = " ".join(words.replace("_", " ").replace("-", " ").split()) or words
    return (words.capitalize() if words.islower() else words).removesuffix("?") + "?"
