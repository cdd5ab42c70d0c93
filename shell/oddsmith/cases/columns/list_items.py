"""Cells that list what is present, such as `cough; fever`."""

import json
import re
from contextlib import suppress
from fnmatch import fnmatchcase

from oddsmith.text import fold, half_width

# A comma within brackets or quotes belongs to its item, as in `pain (chest, arm)`.
_ENDS = r",;|\t\r\n，；｜、"
_ITEM = re.compile(rf""" *(?:"[^"]*"|'[^']*') *(?![^{_ENDS}])|(?:\([^()]*\)|[^{_ENDS}])+""")
_BRACKETED = re.compile(r"\[[^\]]*\]|\{[^}]*\}|\('.*',?\)")
"""A list in JSON or Python, a PostgreSQL array, or a tuple."""
_BULLET = re.compile(r"^[-*•] +")
_QUOTED = re.compile(r"""(["'])(.*)\1""")


def split_list(cell: object) -> list[str]:
    """Split at commas, semicolons, bars, tabs and line ends, or as a program wrote the list."""
    # SharePoint writes `;#` between items.
    text = "" if cell is None else str(cell).strip().replace(";#", ";")
    if _BRACKETED.fullmatch(text):
        if text[0] == "[":
            with suppress(ValueError, RecursionError):
                items = (str(item).strip() for item in json.loads(text) if item is not None)
                return list(filter(None, items))
        text = text[1:-1]
    parts = (_BULLET.sub("", part.strip()) for part in _ITEM.findall(text))
    return list(filter(None, (m[2] if (m := _QUOTED.fullmatch(p)) else p for p in parts)))


def item_key(item: str) -> str:
    """The same for `Skin rash.` and `skin_rash`. Other punctuation counts: C++ is not C."""
    return " ".join(fold(half_width(item)).rstrip(".。").replace("_", " ").split())


def fits(heading: str, pattern: str) -> bool:
    """Whether the heading is like `Sign *`. Only the star is special: headings end in `?`."""
    escaped = re.sub(r"[?\[]", r"[\g<0>]", item_key(pattern))
    return bool(heading.strip()) and fnmatchcase(item_key(heading), escaped)
