"""What a user can say about learning. Importing this loads nothing heavy."""

import shlex
from collections.abc import Iterable, Mapping
from numbers import Integral, Real
from typing import Any, TypeAlias

from oddsmith.cases.options import ReadingKeywords
from oddsmith.errors import OddsmithError
from oddsmith.text import one_line, quoted

Headings: TypeAlias = str | Iterable[str]

METHODS = {
    "counts": "naive_bayes",
    "joint": "logistic.learner",
    "points": "rule_ensemble.points",
    "stagger": "stagger.learner",
    "tree": "id3.learner",
}
"""Each `--method`, to the module of this package that has its function `learn_METHOD`."""
FORMS = ("ls", "c")
DIRECTIONS = {"increasing": 1, "decreasing": -1}
SMOOTHING = 0.5
_FOR_NEW_RULES = ("rules", "increasing", "decreasing", "choice", "number")
NO_INTERVALS = (
    "the weights of --method {} hold only together, so none has an interval of its own; "
    "--intervals needs --method counts or stagger"
)


class ColumnKeywords(ReadingKeywords, total=False):
    """The keywords of every function that learns: `**columns: Unpack[ColumnKeywords]`."""

    drop: Headings
    choice: Headings
    number: Headings
    weight_column: str | None


def flag(name: str, argument: str) -> str:
    """As advice gives it, ready to paste into a shell."""
    return f"--{name} {shlex.quote(one_line(argument))}"


def require_cases(what: str, amount: object) -> None:
    """None passes, as an amount that was not given."""
    if amount is not None and not (isinstance(amount, Real) and 0 <= float(amount) <= 1e15):
        raise OddsmithError(
            f"{what} cannot be {quoted(str(amount))}", "give a number of cases, from 0 to 1e15"
        )


def require_whole(what: str, number: object, least: int) -> None:
    if isinstance(number, bool) or not isinstance(number, Integral) or int(number) < least:
        raise OddsmithError(
            f"{what} cannot be {quoted(str(number))}", f"give a whole number, {least} or more"
        )


def method_of(given: Mapping[str, Any]) -> str:
    """The method by which these keywords of `learn` learn a new knowledge base."""
    return str(given["method"] or ("counts" if given["rules"] is None else "joint"))


def clashing_flags(given: Mapping[str, Any]) -> str | None:
    """What is wrong with this mixture of the keywords of `learn`, if anything."""
    method = method_of(given)
    if given["rules"] is not None and method not in ("joint", "points"):
        return f"--rules needs --method joint or points, and not {method}"
    if (given["increasing"] or given["decreasing"]) and method in ("stagger", "tree"):
        return f"--method {method} cannot keep to --increasing or --decreasing; the others can"
    if given["intervals"] and method not in ("counts", "stagger"):
        return NO_INTERVALS.format(method)
    if given["intervals"] and given["form"] == "c":
        return "c1 and c2 bound each other, so --intervals writes ls and ln, and takes no --form c"
    if given["base"] is None:
        if given.get("certainty"):
            return "unsure answers add to no count of a new rule, so --certainty needs --base"
        return (
            None if given["trust"] is None else "--trust weighs the old weights, so it needs --base"
        )
    refused = {
        f"--method {given['method']}": given["method"] not in (None, "counts", "joint"),
        f"--form {given['form']}": given["form"] != "ls",
        **{f"--{keyword}": given.get(keyword) for keyword in _FOR_NEW_RULES},
    }
    flag = next((flag for flag, is_given in refused.items() if is_given), None)
    return flag and f"--base keeps the file's own questions and rules, so it takes no {flag}"
