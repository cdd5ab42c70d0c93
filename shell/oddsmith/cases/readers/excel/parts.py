"""The parts of a workbook that all its sheets share: their list, the strings and the styles."""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from oddsmith.cases.options import DecimalMark
from oddsmith.cases.readers.excel.malformed import salvaged
from oddsmith.cases.readers.excel.number_formats import BUILT_IN_FORMATS, NumberFormat
from oddsmith.errors import OddsmithError

MAX_UNPACKED_BYTES = 1_500_000_000
TRUE = ("1", "true")

_MAIN = "xl/workbook.xml"
# Some writers store these parts but leave out the links to them.
_USUAL_PARTS = {"sharedStrings": "xl/sharedstrings.xml", "styles": "xl/styles.xml"}
_BLOCK_BYTES = 16_000
_ESCAPE = re.compile("_x(00[01][0-9A-F]|005F)_", re.IGNORECASE)


@dataclass(frozen=True)
class Sheet:
    title: str
    hidden: bool
    part: str


class Workbook:
    def __init__(
        self, data: bytes, name: str, decimal: DecimalMark | None, salvage: bool = False
    ) -> None:
        """With `salvage`, sheets and strings are taken from XML that is not well formed."""
        self._salvage = salvage
        self._archive = zipfile.ZipFile(io.BytesIO(data))
        if sum(part.file_size for part in self._archive.infolist()) > MAX_UNPACKED_BYTES:
            raise OddsmithError(
                f"{name} unpacks to more than the limit of {MAX_UNPACKED_BYTES / 1e9:g} GB",
                "save it as CSV",
            )
        # Writers differ over the case of a part's name, and the way its slashes lean.
        self._parts = {
            n.replace("\\", "/").lstrip("/").lower(): n for n in self._archive.namelist()
        }
        main = _MAIN if _MAIN in self._parts else dict(self._links("").values())["officeDocument"]
        book, links = self._root(main), self._links(main)
        self.sheets = []
        for sheet in book.iterfind("{*}sheets/{*}sheet"):
            (link,) = (value for key, value in sheet.items() if key.endswith("}id"))
            hidden = sheet.get("state", "visible") != "visible"
            self.sheets.append(Sheet(sheet.attrib["name"], hidden, links[link][1]))
        settings = {key: value.lower() for element in book for key, value in element.items()}
        self.awaits_calculation = settings.get("fullCalcOnLoad") in TRUE
        """A program that cannot calculate has left its formulas to whoever opens the file."""
        named = [*_USUAL_PARTS.items(), *links.values()]
        parts = {kind: part for kind, part in named if part in self._parts}
        strings = self.children(parts["sharedStrings"], ".") if "sharedStrings" in parts else ()
        self.strings = [string_of(string) for string in strings if string.tag.endswith("}si")]
        from_1904 = settings.get("date1904") in TRUE
        self.general = NumberFormat("", from_1904, decimal == "comma")
        codes = self._format_codes(parts["styles"]) if "styles" in parts else []
        formats = {code: NumberFormat(code, from_1904, decimal == "comma") for code in set(codes)}
        self.formats = {str(style): formats[code] for style, code in enumerate(codes)}

    def children(self, part: str, *paths: str) -> Iterator[Element]:
        """Those of the elements at these paths, as they are parsed. None is kept afterwards."""
        # iterparse would stop at every cell and value, which takes twice as long.
        builder = ElementTree.TreeBuilder()
        holder, parser = builder.start("holder", {}), ElementTree.XMLParser(target=builder)
        with self._archive.open(self._parts[part]) as stored:
            file = io.BytesIO(salvaged(stored.read())) if self._salvage else stored
            for block in chain(iter(partial(file.read, _BLOCK_BYTES), b""), [b""]):
                parser.feed(block) if block else parser.close()
                for parent in chain.from_iterable(holder.findall(f"*/{path}") for path in paths):
                    # Until the end, the last child may be only half read.
                    finished = slice(-1 if block else None)
                    yield from parent[finished]
                    del parent[finished]

    def _root(self, part: str) -> Element:
        return ElementTree.fromstring(self._archive.read(self._parts[part]))

    def _links(self, part: str) -> dict[str, tuple[str, str]]:
        """By its id, the kind and the name of each part that this one refers to."""
        folder, name = posixpath.split(part)
        return {
            link.attrib["Id"]: (
                posixpath.basename(link.get("Type", "")),
                posixpath.normpath(posixpath.join(folder, link.attrib["Target"]))
                .lstrip("/")
                .lower(),
            )
            for link in self._root(posixpath.join(folder, "_rels", f"{name}.rels"))
        }

    def _format_codes(self, part: str) -> list[str]:
        styles = self._root(part)
        own = styles.iterfind("{*}numFmts/{*}numFmt")
        codes = BUILT_IN_FORMATS | {e.attrib["numFmtId"]: e.get("formatCode", "") for e in own}
        return [codes.get(xf.get("numFmtId", ""), "") for xf in styles.iterfind("{*}cellXfs/{*}xf")]


def string_of(element: Element) -> str:
    """Plain text or runs of rich text, without the phonetic guide that Japanese text may have."""
    parts = (t for child in element for t in (child if child.tag.endswith("}r") else [child]))
    return unescaped("".join(part.text or "" for part in parts if part.tag.endswith("}t")))


def unescaped(text: str) -> str:
    """XML cannot hold control characters, so a workbook writes them like `_x000D_`."""
    return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), text) if "_x" in text else text
