"""`ls` and `ln`: Prospector's measures of sufficiency and necessity."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from oddsmith.model.estimates import Estimate, read_ratio
from oddsmith.model.source.fields import Fields
from oddsmith.model.source.number_edits import Edit, scalar_at, weight_edit
from oddsmith.model.weights.form import (
    FALSE,
    TRUE,
    Key,
    Link,
    StatedNumber,
    TwoRatios,
)
from oddsmith.numeric.arrays import Floats
from oddsmith.numeric.counts import PooledCounts
from oddsmith.numeric.log_odds import quotient

# For each key, its row and whether it multiplies (1) or divides (-1).
_ROWS = {"ls": (TRUE, 1), "ln": (FALSE, 1), "ln_inverse": (FALSE, -1)}


@dataclass(frozen=True)
class Ratios(TwoRatios):
    ls: float = 1.0
    ln: float = 1.0

    KEYS = {
        "ls": Key("Multiplies the odds when the condition is true."),
        "ln": Key("Multiplies the odds when the condition is false."),
        "ln_inverse": Key("Divides the odds when the condition is false."),
    }
    NAME = "ls and ln"
    NUMBERS = ("ls", "ln")
    KEEPS_SIDES = True

    @classmethod
    def read(cls, fields: Fields, link: Link | None) -> Self:
        ls, ln, inverse = (fields.read(key, read_ratio) for key in cls.KEYS)
        if isinstance(inverse, Estimate):
            ln = Estimate(quotient(1, inverse), quotient(1, inverse.high), quotient(1, inverse.low))
        elif inverse is not None:
            ln = quotient(1, inverse)
        return cls(1.0 if ls is None else ls, 1.0 if ln is None else ln)

    @property
    def stated_ratios(self) -> Sequence[float]:
        return self.ls, self.ln

    def ratios_at(self, link: Link, numbers: Floats) -> Floats:
        return numbers

    def spelt(self, link: Link) -> dict[str, object]:
        return {"ls": self.ls} if self.ln == 1 and not isinstance(self.ln, Estimate) else vars(self)

    def stated_numbers(self, link: Link) -> Iterator[StatedNumber]:
        for key, (row, sign) in _ROWS.items():
            if link.node and key in link.node.by_key:
                yield StatedNumber(scalar_at(link.node, key), {row: sign}, [link.index])

    def recounted(self, link: Link, pooled: PooledCounts) -> Iterator[Edit]:
        """A weight that the author left out stays out."""
        for number in self.stated_numbers(link):
            ((row, sign),) = number.rows.items()
            if any(pair := pooled.given[row].tolist()[::sign]):
                yield weight_edit(number.scalar, quotient(*pair))
