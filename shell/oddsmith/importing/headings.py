"""What each column of a spreadsheet of figures holds, as its heading tells."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from oddsmith.errors import OddsmithError
from oddsmith.model.weights.counts import CELLS
from oddsmith.text import fold, half_width, quoted

FORMS = (CELLS, ("ls", "ln"), ("sensitivity", "specificity"))
"""The keys of each form of weights. Of those that a row fills, the first says the most."""

USUAL_HEADINGS = ("LR", "LR (95% CI)", "95% CI", "TP", "TN", "Points", *FORMS[1], *FORMS[2])
"""By these the reader tells which character parts the cells of a text file."""

FIGURES = {*(key for form in FORMS for key in form), "lr", "risk", "points"}
"""The keys by which a row is known to be a table's header."""

_RATIO = "(?:lrs?|likelihood ratios?)"
_PLUS, _MINUS = (
    r"(?:\+(?: ?ve)?|p|pos|positive|plus|present)",
    "(?:-(?: ?ve)?|n|neg|negative|minus|absent)",
)
_BETWEEN = "(?: | if | when | if finding is | for an? )?"
# As in `risk class`, `patients at risk` or `risk per 1000`, whose numbers are no chances.
_NO_CHANCE = (
    "factors?|n|no|number|ratio|relative|score|at risk"
    "|risk (?:class|group|category|level|grade|stratum|index)"
    r"|per (?:\d+|mille|thousand|million)|\d*000"
)
_HEADINGS = {
    "ls": f"ls|{_PLUS} ?{_RATIO}|{_RATIO}{_BETWEEN}{_PLUS}(?: test| result)?",
    "ln": f"ln|{_MINUS} ?{_RATIO}|{_RATIO}{_BETWEEN}{_MINUS}(?: test| result)?",
    "sensitivity": "sensitivity|sens|se|sn|tpr",
    "specificity": "specificity|spec|sp|tnr",
    "true_positive": "tp|true pos(?:itives?)?",
    "false_negative": "fn|false neg(?:atives?)?",
    "false_positive": "fp|false pos(?:itives?)?",
    "true_negative": "tn|true neg(?:atives?)?",
    "lr": f"(?:interval |multilevel |stratum specific )?{_RATIO}|sslr|ilr",
    "points": r"(?:\D.* )?(?:points?|pts|score)(?: value| assigned| range| band)?|total|sum",
    "risk": rf"(?!.*\b(?:{_NO_CHANCE})\b)"
    r".*\b(?:risk|probability|chance|prevalence|mortality|incidence|(?:event|death) rate)\b.*",
    "level": "(?:level|value|answer|response|option|result|range)s?",
    "cost": "costs?(?: .*)?",
    "group": "group",
    "hypothesis": "hypothesis|then|disease|diagnosis|outcome|target(?: condition)?",
    "source": "sources?|references?|citation|study",
    "wording": "(?:clinical |risk )?(?:finding|symptom|sign|test|question|evidence|feature|wording"
    "|item|criteri(?:on|a)|variable|predictor|factor|component|characteristic|parameter)s?",
}
_STATISTIC = re.compile(
    rf".*\b(?:[pn]?{_RATIO}|[pn]pv|predictive values?|odds ratios?|accuracy|auc|p values?)\b.*"
    r"|d?or|rr|n|p|year|total|(?:no|number)(?: of)? (?:studies|patients|cases)|sample size"
)
_FOOTNOTE = re.compile(r"(?<=[)\]]) ?[a-z](?:, ?[a-z])*$")
_INTERVAL = re.compile(r"(?:\b([0-9]+) ?% ?)?\b(?:ci|confidence (?:interval|limit)s?)(?:95)?\b")
_ENDS = {
    "low": re.compile(r"\b(?:low|lower|lo|lcl|lci|ll)(?: limit| bound)?\b"),
    "high": re.compile(r"\b(?:high|upper|hi|ucl|uci|ul)(?: limit| bound)?\b"),
}


@dataclass
class Columns:
    of_key: dict[str, str] = field(default_factory=dict)
    """The column of each key of `FORMS`, and of `cost`, `group`, `source` and so on."""
    beside: dict[str, dict[str, str]] = field(default_factory=dict)
    """For a column of numbers, the column of its `interval`, or those of its `low` and `high`."""
    others: list[str] = field(default_factory=list)
    """Those whose headings say nothing that is known."""


def columns_of(typed: Mapping[str, str], has_numbers: Callable[[str], bool]) -> Columns:
    """`typed` has each column's heading. An interval that names no number belongs to the last."""
    found, last = Columns(), None
    for column, heading in typed.items():
        key, part = meaning(heading)
        if key == "risk" and not has_numbers(column):
            key, part = None, None  # It holds words, such as low and high.
        if part == "interval" and key and key not in found.of_key:
            # `LR+ (95% CI)` holds the number too, unless another column does.
            part = None
        if part and (owner := found.of_key.get(key) if key else last):
            parts, clash = found.beside.setdefault(owner, {}), part
        elif key and not part:
            parts, clash, last = found.of_key, key, column
        else:
            found.others.append(column)
            last = column
            continue
        if parts.setdefault(clash, column) != column:
            if key in ("wording", "level", "source", "hypothesis", "risk"):
                found.others.append(column)
                last = column
                continue
            raise OddsmithError(
                f"{quoted(typed[parts[clash]])} and {quoted(heading)} head the same thing",
                "remove one, or give it another heading; put two tables one under the other",
            )
    return found


def is_in_percent(heading: str) -> bool:
    return bool(re.search(r"%|\bper ?cent", _INTERVAL.sub("", fold(half_width(heading)))))


def is_a_statistic(heading: str) -> bool:
    """It heads figures about a study or a test, such as `PPV`, and so cannot name a cause."""
    return bool(_STATISTIC.fullmatch(_words(_INTERVAL.sub(" ", _plain(heading)))))


def _plain(heading: str) -> str:
    text = re.sub("[ᵃᵇᶜᵈᵉᶠᵍ]", "", heading[:200])
    text = re.sub("[‐‑‒–—−⁻]", "-", fold(half_width(text))).replace("⁺", "+")
    text = text.replace("‰", " per 1000")
    # A hyphen between two words joins them, and anywhere else it is a minus.
    return re.sub(r"(?<=[a-z])-(?!ve\b)(?=[a-z])|_", " ", _FOOTNOTE.sub("", text.strip()))


def _words(text: str) -> str:
    return " ".join(re.sub(r"95 ?%|[^\w+-]", " ", text).split())


def meaning(heading: str) -> tuple[str | None, str | None]:
    """The key that a heading names, and the part of an interval, each if it has one."""
    text = _plain(heading)
    interval = _INTERVAL.search(text)
    end = next((end for end, pattern in _ENDS.items() if pattern.search(text)), None)
    rest = _ENDS[end].sub(" ", _INTERVAL.sub(" ", text)) if end else _INTERVAL.sub(" ", text)
    rest = _words(rest)
    key = next((key for key, pattern in _HEADINGS.items() if re.fullmatch(pattern, rest)), None)
    if rest and not key:
        return None, None
    if interval and interval[1] not in (None, "95"):
        help = "give 95% intervals, or take the intervals out"
        raise OddsmithError(f"the column {quoted(heading)} has {interval[1]}% intervals", help)
    return key, end or ("interval" if interval else None)
