"""Amounts of money, whose unit may come first and whose minus may be a pair of brackets."""

import re

from oddsmith.text import half_width

# Both Python and polars take this pattern.
CURRENCY = (
    r"(?:(?:US|AU?|CA?|NZ|HK|NT|MX|[RS])?\$|[¢£¥฿₠-⃀￡￥元円]|zł|Kč|kr\.?|Rs\.?"
    r"|USD|EUR|GBP|JPY|CNY|INR|CHF|CAD|AUD|NZD|SEK|NOK|DKK|PLN|BRL|MXN|ZAR)"
)

_CURRENCY = re.compile(f"({CURRENCY})")
_DIGITS = r"[.,]?[0-9](?:[0-9.,'’\s]*[0-9])?"
_AMOUNT = re.compile(rf"\(\s*(?P<owed>{_DIGITS})\s*\)|(?P<sign>[+\-−]?)\s*(?P<digits>{_DIGITS})")
_LONGEST = 60


def _amount_and_currency(text: str) -> tuple[str, str] | None:
    parts = _CURRENCY.split(text) if len(text) <= _LONGEST else []
    if len(parts) != 3 or all(re.search("[0-9]", side) for side in parts[::2]):
        return None
    rest = (parts[0] + parts[2]).strip()
    # A spreadsheet's accounting format shows zero as a dash.
    if not (amount := _AMOUNT.fullmatch("0" if rest == "-" else rest)):
        return None
    return f"-{amount['owed']}" if amount["owed"] else amount["sign"] + amount["digits"], parts[1]


def currency_of(text: str) -> str | None:
    """`$` for `($50.00)`, and None for what is no amount of money."""
    money = _amount_and_currency(half_width(text))
    return money[1] if money else None


def number_first(text: str, unit: str | None = None) -> str:
    """`text` as other measurements are written: `-1,250.00 $` for `($1,250.00)`.

    Where `unit` is a currency, brackets mean minus even if the cell leaves the currency out.
    """
    text = half_width(text)
    money = _amount_and_currency(text)
    if not money and unit and text.startswith("("):
        money = _amount_and_currency(text + unit)
    return " ".join(money) if money else text
