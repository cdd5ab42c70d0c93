"""What stands beside the number in a cell: a unit, a currency, or the rest of a code."""

import re
from collections.abc import Iterable

from oddsmith.cases.numbers.money import CURRENCY, currency_of, number_first
from oddsmith.text import fold

_UNIT = re.compile(r"[+\-−]?[0-9.,]*[0-9]\s*((?![eE][+\-]?[0-9])(?:[^\W\d]|[%‰°℃℉㎀-㏟]).*)")
_AMOUNT = re.compile(
    rf"[(\-−]?(?:{CURRENCY}\s*[0-9].*|[0-9]+(?:[.,][0-9]{{3}})*(?:[.,][0-9]+)?[)\-]?)"
)
_MASKED = re.compile(r"[0-9]+[ -]?(?:[xX*_]{2,}|[*_])")
_MULTIPLE = re.compile(r"[0-9]{1,3}[xX]")
_LETTERED = re.compile(r"[0-9]+([A-Za-z]+)")
# The units that are often typed with no space before them. Of single letters, only these cases.
_USUAL_UNIT = re.compile(
    r"[gmlLshdyVWCFUtk]|(?i:[kmuncd]g|mcg|[mcd]l|[kmcun]m|in|ft|mi|lbs?|oz|ha|cc|ms|secs?|mins?"
    r"|hrs?|hours?|days?|wks?|weeks?|mo|months?|mths?|yo|yrs?|years?|bpm|rpm|mph|kph|mmhg|[khm]?pa|psi"
    r"|bar|pp[mb]|[kmgt]b|[kmg]?hz|[km]v|[km]wh?|ma|k?cal|kj|iu|mmol|meq|db|px|hp|pts?|sqft)"
)


def unit_of(text: str) -> str | None:
    found = _UNIT.fullmatch(number_first(text))
    return currency_of(text) or (found[1] if found else None)


def units_of(texts: Iterable[str]) -> list[str]:
    """With one spelling of each."""
    return list({fold(unit): unit for unit in map(unit_of, texts) if unit}.values())


def is_like_amount(text: str) -> bool:
    """Such as `$1.2k`, `(14)` or `7.5-`, which may be unreadable but is no identifier."""
    return bool(_AMOUNT.fullmatch(text) or currency_of(text))


def is_masked(text: str) -> bool:
    """Such as `101xx`, a postcode whose last digits are hidden."""
    return bool(_MASKED.fullmatch(text))


def is_lettered_code(text: str) -> bool:
    """Such as `12B` or `4th`: a whole number, and right after it letters that are no usual unit."""
    found = _LETTERED.fullmatch(text)
    return bool(found and not (_USUAL_UNIT.fullmatch(found[1]) or _MULTIPLE.fullmatch(text)))
