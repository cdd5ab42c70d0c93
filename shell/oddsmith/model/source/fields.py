"""The keys of one entry, read so that a slip in one of them is reported once and only once."""

from collections.abc import Callable, Collection
from typing import Any, TypeVar

from oddsmith.diagnostics import Place
from oddsmith.errors import SpellingError
from oddsmith.model.answer_words import NO_WORDS, YES_WORDS
from oddsmith.model.source.error_collector import ErrorCollector
from oddsmith.model.source.nodes import (
    Faulty,
    Items,
    Pairs,
    Scalar,
    SourceNode,
    is_empty,
    plain_data,
)
from oddsmith.text import fold, half_width, listed, nearest, quoted

T = TypeVar("T")

# What authors call a key when they have not seen ours.
_OTHER_WORDS = {
    "question": "ask",
    "questions": "evidence",
    "findings": "evidence",
    "options": "values",
    "choices": "values",
    "probability": "prior",
    "prevalence": "prior",
    "lr+": "ls",
    "lr-": "ln",
    "sens": "sensitivity",
    "spec": "specificity",
    "because": "why",
    "when": "if",
    "name": "title",
}


class Fields:
    def __init__(
        self, node: Pairs, keys: Collection[str], what: str, faults: ErrorCollector
    ) -> None:
        self.node = node
        self.what = what
        self.faults = faults
        self.values: dict[str, SourceNode] = {}
        self.meant: dict[str, SourceNode] = {}
        """The value of each misspelt key, under the key that was probably meant."""
        self.has_strays = False
        """Some key is not ours and resembles none, so it may stand for any that is missing."""
        for text, value in node.by_key.items():
            if text in keys:
                self.values[text] = value
            else:
                unused = [key for key in keys if key not in node.by_key]
                self._unknown(node.key(text), value, unused)

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def place(self, key: str) -> Place:
        return self.node.key(key).place if key in self.node.by_key else self.node.place

    def read(self, key: str, parse: Callable[[str], T]) -> T | None:
        return self.faults.read(self.values[key], parse, key) if key in self.values else None

    def both(self, first: str, second: str, parse: Callable[[str], T]) -> tuple[T, T] | None:
        for key in (first, second):
            self.require(key, f"{first} and {second} go together")
        one, other = self.read(first, parse), self.read(second, parse)
        return None if one is None or other is None else (one, other)

    def filled(self, key: str) -> bool:
        """An optional key that is left empty counts as left out."""
        return key in self and not is_empty(self.values[key])

    def text(self, key: str) -> str | None:
        return self.read(key, str) if self.filled(key) else None

    def mapping(self, key: str, example: str) -> Pairs | None:
        return self.faults.pairs(self.values[key], key, example) if key in self else None

    def items(self, key: str, example: str) -> list[SourceNode] | None:
        return self.faults.items(self.values[key], key, example) if key in self else None

    def flag(self, key: str) -> bool | None:
        return self.read(key, _read_flag)

    def texts(self, key: str) -> tuple[str, ...]:
        """A list of texts, of which a single one needs no brackets."""
        if not self.filled(key):
            return ()
        items = node.items if isinstance(node := self.values[key], Items) else [node]
        texts = (self.faults.read(item, str, f"an item of {key}") for item in items)
        return tuple(text for text in texts if text)

    def require(self, key: str, help: str, place: Place | None = None) -> None:
        if key not in self and not self.has_strays:
            message = f"{self.what} has no {key}"
            self.faults.add("missing-key", message, place or self.node.place, help)

    def fault(self, key: str, code: str, message: str, help: str | None) -> None:
        """Reports a fault at the value of `key`."""
        self.faults.add(code, message, self.values[key].place, help)

    def forbid(self, key: str, message: str, help: str) -> None:
        """Reports `key`, if it is there and sound, and reads on without it."""
        if key in self and not isinstance(self.values.pop(key), Faulty):
            self.faults.add("misplaced-key", message, self.place(key), help)

    def entry(self, place: Place | None = None) -> dict[str, Any]:
        """The fields that every `Entry` has."""
        meta = plain_data(self.values["meta"]) if "meta" in self else None
        place = place or self.node.place
        return {"meta": meta, "ignore": self.texts("ignore"), "place": place, "node": self.node}

    def _unknown(self, key: Scalar, value: SourceNode, unused: list[str]) -> None:
        word, colon, _ = fold(key.text).partition(":")
        meant = _OTHER_WORDS[word] if _OTHER_WORDS.get(word) in unused else nearest(word, unused)
        if meant and (colon or not is_empty(value) or word in unused):
            self.values[meant], self.meant[meant] = Faulty(value.place), value
            help = "put a space after the colon" if colon else f"did you mean {quoted(meant)}?"
        elif is_empty(value):
            help = "inside { } a comma ends a value, so put text that has one in quotes"
        else:
            self.has_strays = True
            help = f"check its indent, or put it under meta; other keys here are {listed(unused)}"
        message = f"{self.what} has no key {quoted(key.text)}"
        self.faults.add("unknown-key", message, key.place, help)


def _read_flag(text: str) -> bool:
    if (word := half_width(fold(text))) not in YES_WORDS | NO_WORDS:
        raise SpellingError(f"{quoted(text)} is neither true nor false", "write true or false")
    return word in YES_WORDS
