"""The warnings that the verdicts call for, each said once."""

from collections.abc import Iterator, Mapping, Sequence

from oddsmith.checking.usefulness.verdicts import GoalRange, Range, Usefulness, by_importance
from oddsmith.checking.warning_codes import diagnostic, entry_of, silenced
from oddsmith.diagnostics import Diagnostic
from oddsmith.model.conditions import names_in
from oddsmith.model.hypotheses import Hypothesis
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.model.source.entry import Entry
from oddsmith.text import figure, listed, percent

UNSURE = "unsure answers, to it or to others, might still let it matter"
_MOST_LISTED = 3


def verdict_warnings(
    kb: KnowledgeBase,
    goal_ranges: Mapping[str, GoalRange],
    usefulness: Sequence[Usefulness],
    interview_needs: Mapping[str, str],
) -> Iterator[Diagnostic]:
    ignoring: dict[tuple[str, str], list[Entry]] = {}
    for rule in (rule for rule in kb.rules if rule.ignore):
        for name in names_in(rule.condition):
            ignoring.setdefault((name, rule.hypothesis), []).append(rule)
    useful = (item for item in usefulness if not item.is_idle)
    to_keep = {item.evidence: f"it may change the decision on {item.goal}" for item in useful}
    to_keep |= interview_needs
    items_of_totals = {n for t in kb.totals.values() for c, _ in t.points for n in names_in(c)}
    batches: dict[tuple[str, str], list[Usefulness]] = {}
    for item in usefulness:
        subject = entry_of(kb, item.evidence)
        rules = ignoring.get((item.evidence, item.goal), ())
        if item.goal == kb.fault and (item.verdict != "irrelevant" or item.evidence in kb.repairs):
            continue  # It can still change which repair comes next, or be one.
        if item.verdict == "supporting" and item.evidence in items_of_totals:
            continue  # To matter only in combination is what an item is for.
        if goal_ranges[item.goal].is_fixed:
            batches.setdefault(("fixed", item.goal), []).append(item)
        elif item.verdict != "decisive" and not silenced(
            f"{item.verdict}-evidence", subject, kb.hypotheses[item.goal], *rules
        ):
            key = (item.verdict, item.evidence if item.is_idle else item.goal)
            batches.setdefault(key, []).append(item)
    for (verdict, name), items in batches.items():
        if verdict == "fixed":
            yield _fixed(kb.hypotheses[name], goal_ranges[name], items)
        elif verdict in ("supporting", "undecided"):
            yield _for_a_goal(kb.hypotheses[name], items)
        else:
            yield _never_decides(kb, items, to_keep.get(name))


def priors_text(ranges: Sequence[Range]) -> str:
    return listed((f"{percent(low)} to {percent(high)}" for low, high in ranges), "or")


def need_text(item: Usefulness, signs: bool = False) -> str | None:
    """Such as `LN below 0.25`."""
    worth = item.worth
    if not (worth and worth.needs and worth.needed_ratio):
        return None
    side = (("<", ">") if signs else ("below", "above"))[worth.needed_ratio >= 1]
    return f"{worth.needs.upper()} {side} {figure(worth.needed_ratio)}"


def _for_a_goal(goal: Hypothesis, items: list[Usefulness]) -> Diagnostic:
    items = by_importance(items)
    names = listed((item.evidence for item in items), most=_MOST_LISTED)
    if items[0].verdict == "undecided":
        message = (
            f"the search reached its limit before it could tell whether {names} "
            f"can change the decision on {goal.name}"
        )
        help = "raise the limit, as with --effort 10"
    else:
        subject, them = ("it", "it") if len(items) == 1 else ("each", "them")
        message = (
            f"{names} cannot change the decision on {goal.name} alone, "
            f"but {subject} matters in combination with other answers"
        )
        help = f"that is no reason to drop {them}; --evidence {items[0].evidence} shows it deciding"
    return diagnostic(f"{items[0].verdict}-evidence", message, goal.place, help)


def _never_decides(
    kb: KnowledgeBase, items: list[Usefulness], reason_to_keep: str | None
) -> Diagnostic:
    item, goals = items[0], listed((item.goal for item in items), "or")
    if item.verdict == "irrelevant":
        message = f"{item.evidence} is irrelevant: no answer to it can move the belief in {goals}"
        help = "look at the weights and the logic of the rules that lead from it"
    else:
        message = f"{item.evidence} moves the belief in {goals}, but can never change the decision"
        ways = [f"with {need}"] if (need := need_text(item)) else []
        if item.decisive_priors and not kb.hypotheses[item.goal].exclusive:
            ways.append(f"at a prior from {priors_text(item.decisive_priors)}")
        help = f"it would be decisive {', or '.join(ways)}" if ways else "look at its weights"
    if any(item.unsure_may_matter for item in items):
        message += f" while answers are sure; {UNSURE}"
    if reason_to_keep:
        help += f"; but keep it, as {reason_to_keep}"
    entry = entry_of(kb, item.evidence)
    return diagnostic(f"{item.verdict}-evidence", message, entry.place, help)


def _fixed(goal: Hypothesis, goal_range: GoalRange, items: list[Usefulness]) -> Diagnostic:
    low, high = goal_range.low, goal_range.high
    least, most = (percent(end, goal.thresholds) for end in (low, high))
    reach = f"stays at {most}" if least == most else f"stays between {least} and {most}"
    names = listed((item.evidence for item in items), most=_MOST_LISTED)
    message = (
        f"the decision on {goal.name} can never change from {goal_range.decision}: "
        f"whatever the {'sure ' * goal_range.unsure_may_pass}answers, the belief {reach}, "
        f"so {names} {'is' if len(items) == 1 else 'are'} useless to it"
    )
    if goal_range.unsure_may_matter:
        message += "; unsure answers might still change it"
    help = "add stronger evidence"
    reached = [end.probability for item in items for end in item.alone]
    reached += [low, high] if goal_range.is_exact else []
    far = max(reached, key=lambda belief: abs(belief - goal_range.prior), default=goal_range.prior)
    if not goal.exclusive and percent(far) != percent(goal_range.prior):
        within = _round_between(goal_range.prior, far)
        help = f"a threshold of {within} could be reached; or {help}"
    place = goal.place_of("threshold", "losses", "decide")
    return diagnostic("fixed-decision", message, place, help, (goal,))


def _round_between(one: float, other: float) -> str:
    """A percentage of few digits that lies well between two probabilities."""
    middle, leeway = 50 * (one + other), 25 * abs(one - other)
    roundings = (float(f"{middle:.{digits}g}") for digits in range(1, 18))
    return f"{next((n for n in roundings if abs(n - middle) < leeway), middle):.15g}%"
