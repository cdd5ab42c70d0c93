"""Sheets and strings from programs that write XML by joining text, and so get it slightly wrong.

Only faults that leave the cells beyond doubt are passed over. A sheet that is cut short within its
cells stays an error.
"""

import re

_TAG = re.compile(r"<[^<>]*>")
_PREFIXED = re.compile(r"""(?<=[</])\w+:|\s\w+:\w+=(?:"[^"]*"|'[^']*')""")
_CONTENT = re.compile(r"<(sheetData|sst)\b[^<>]*?(?:/>|>(.*)</\1>)", re.DOTALL)
_MERGED = re.compile(r"<mergeCell\s[^<>]*?(?=/?>)")
_CHARACTER = re.compile(r"[\x00-\x1f]|&#x([0-9A-Fa-f]+);|&#([0-9]+);")


def salvaged(xml: bytes) -> bytes:
    """The cells or the strings alone, without prefixes, and with control characters escaped."""
    text = _TAG.sub(lambda tag: _PREFIXED.sub("", tag[0]), xml.decode())
    if not (found := _CONTENT.search(text)):
        return xml
    content = _CHARACTER.sub(_escaped, found[2] or "")
    if found[1] == "sheetData":
        merged = "".join(f"{start}/>" for start in _MERGED.findall(text))
        content = f"<sheetData>{content}</sheetData><mergeCells>{merged}</mergeCells>"
    return f'<part xmlns="salvaged">{content}</part>'.encode()


def _escaped(found: re.Match[str]) -> str:
    code = int(found[1], 16) if found[1] else int(found[2] or ord(found[0]))
    return f"_x{code:04X}_" if code < 32 and chr(code) not in "\t\r\n" else found[0]
