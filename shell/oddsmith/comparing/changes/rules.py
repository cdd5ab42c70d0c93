"""Changes to the rules, which are matched by what they test and compared as compiled tables."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field

import numpy as np

from oddsmith.comparing.changes.change import (
    SAME,
    Change,
    Detail,
    interval_of,
    number_details,
    same_number,
)
from oddsmith.comparing.changes.conditions import normal_form
from oddsmith.comparing.questions import SharedQuestion
from oddsmith.comparing.shared_entries import NEW, OLD, paired
from oddsmith.inference.kernel import strength_at
from oddsmith.inference.network import HypothesisNode, Network
from oddsmith.inference.rule_tables import RuleTable, tabulated
from oddsmith.model.conditions import Within, names_in
from oddsmith.model.estimates import Estimate
from oddsmith.model.weights.fixes import Fixes
from oddsmith.model.weights.form import FALSE, TRUE
from oddsmith.numeric.arrays import Floats, Indices
from oddsmith.text import fold, listed


@dataclass
class _Term:
    """What a hypothesis gets from one test, or from one choice or number."""

    tables: list[RuleTable]
    weights: Floats
    """Shaped (the values that both versions have, the test's sides or the shared answers)."""
    places: list[tuple[Indices, ...]]
    """Where those lie in each table."""
    group: frozenset[Hashable] = field(default_factory=frozenset)
    """The terms in its group, whose name does not matter."""

    @property
    def has_weight(self) -> bool:
        """A ratio of 1 that has an interval still widens that of the belief."""
        return bool(self.group or _intervals(self)) or any(t.weights.any() for t in self.tables)

    @property
    def wording(self) -> str:
        return listed(dict.fromkeys(table.rule.wording for table in self.tables), most=2)

    @property
    def names(self) -> set[str]:
        return {fold(name) for table in self.tables for name in names_in(table.rule.condition)}


def rule_changes(
    old: Network, new: Network, questions: Mapping[str, SharedQuestion]
) -> Iterator[Change]:
    for name, nodes in paired(old.nodes, new.nodes).items():
        places = [{v: n for n, v in enumerate(o.hypothesis.values)} for o in nodes if o]
        values = np.array(
            [p for p in paired(places[0], places[-1]).values() if None not in p], dtype=np.intp
        )
        first_seen: dict[Hashable, None] = {}
        before, after = (
            _terms((old, new), side, node, values.reshape(-1, 2)[:, side], questions, first_seen)
            if node
            else {}
            for side, node in enumerate(nodes)
        )
        gone = [term for key, term in before.items() if key not in after and term.has_weight]
        for key, term in after.items():
            if key in before:
                yield from _compared(name, before[key], term, is_same_test=True)
            elif term.has_weight:
                if earlier := _forerunner(term, gone):
                    gone = [own for own in gone if own is not earlier]
                yield from _compared(name, earlier, term, is_same_test=False)
        for term in gone:
            yield from _compared(name, term, None, is_same_test=False)


def unsure_weights(network: Network, node: HypothesisNode) -> list[str]:
    """The size of each weight that an unsure answer softens. Each rule is softened on its own, so
    two rules on one test do not then add up to what one rule of their product gives.
    """
    questions = network.kb.questions
    tables = (
        table
        for table in node.tables
        if any(
            n in questions and questions[n].kind == "yes/no" for n in names_in(table.rule.condition)
        )
    )
    sizes = (size for table in tables for size in np.ptp(table.by_value, axis=0).tolist())
    return sorted(f"{size:.8g}" for size in sizes if size > SAME)


def _terms(
    networks: tuple[Network, Network],
    side: int,
    node: HypothesisNode,
    values: Indices,
    questions: Mapping[str, SharedQuestion],
    first_seen: dict[Hashable, None],
) -> dict[Hashable, _Term]:
    """`first_seen` has the tests so far, so that a test's mirror is turned round to match it."""
    alike: dict[Hashable, list[_Term]] = {}
    sums: dict[Hashable, _Term] = {}
    for group, table in [(own, table) for own in node.groups for table in own]:
        test, rows = _test(networks, side, table, questions, first_seen)
        places = np.ix_(values, np.array(rows, dtype=np.intp))
        term = _Term([table], _centred(table.by_value[places]), [places])
        # Sure weights on one test add up, but not those that a group or a doubt acts on.
        adds_up = len(group) == 1 and networks[side].nodes.keys().isdisjoint(
            names_in(table.rule.condition)
        )
        if adds_up and sums.setdefault(test, term) is not term:
            sums[test].tables.append(table)
            sums[test].places.append(places)
            sums[test].weights = _centred(sums[test].weights + term.weights)
        else:
            alike.setdefault(test, []).append(term)
    terms: dict[Hashable, _Term] = {
        (test, place): term
        for test, own in alike.items()
        for place, term in enumerate(sorted(own, key=lambda term: term.weights.round(9).tolist()))
    }
    keys = {term.tables[0]: key for key, term in terms.items()}
    for group in (group for group in node.groups if len(group) > 1):
        members = frozenset(keys[table] for table in group)
        for key in members:
            terms[key].group = members
    return terms


def _test(
    networks: tuple[Network, Network],
    side: int,
    table: RuleTable,
    questions: Mapping[str, SharedQuestion],
    first_seen: dict[Hashable, None],
) -> tuple[Hashable, list[int]]:
    """What the rule tests, and its row for each outcome of that."""
    network, condition, sides = networks[side], table.rule.condition, [TRUE, FALSE]
    kb, other = network.kb, networks[1 - side].kb
    name, *others = names_in(condition)
    question = None if others else kb.evidence.get(name)
    if name in kb.totals and len(table.bands) == 1:
        # A table of two bands is a test of whether the total lies past their edge.
        (band,) = table.bands
        condition, sides = Within(name, band.edge, low_included=not band.inclusive), [1, 0]
    elif question and table.rows_of and (question.points or not questions[fold(name)].texts):
        # A total that is known only as a range depends on where every band ends.
        return (fold(name), table.bands, question.values), list(range(table.rule.weights.row_count))
    if question and question.kind != "yes/no" and not question.points:
        readings = questions[fold(name)].readings[side]
        if table.rows_of:
            return fold(name), table.rows(readings).tolist()
        if len(readings):
            holds = strength_at(network, condition, {name: readings}) > 0
            return fold(name), np.where(holds, TRUE, FALSE).tolist()
    if (mirror := normal_form(kb, other, condition, holds=False)) in first_seen:
        return mirror, sides[::-1]
    first_seen[form := normal_form(kb, other, condition)] = None
    return form, sides


def _centred(weights: Floats) -> Floats:
    """Only the ratios between values mean anything."""
    with np.errstate(invalid="ignore"):
        centred = weights - weights.max(axis=0, initial=-np.inf)
    return np.where(np.abs(centred) < SAME, 0.0, centred)


def _same_weights(old: _Term, new: _Term) -> bool:
    return old.weights.shape == new.weights.shape and np.allclose(
        old.weights, new.weights, 0, SAME, equal_nan=True
    )


def _forerunner(term: _Term, gone: list[_Term]) -> _Term | None:
    """The removed rule, if any, that a new one is best read as an edit of."""
    rule = term.tables[0].rule
    for old in gone:
        if rule.id and old.tables[0].rule.id == rule.id:
            return old
    related = [old for old in gone if old.names & term.names]
    alike = (old for old in related if _same_weights(old, term))
    return next(alike, None) or next((old for old in related if old.names == term.names), None)


def _compared(
    hypothesis: str, old: _Term | None, new: _Term | None, is_same_test: bool
) -> Iterator[Change]:
    details: list[Detail] = []
    moves, is_reworded = not is_same_test, False
    if old and new:
        is_reweighted = not _same_weights(old, new)
        is_reworded = (moves or is_reweighted) and old.wording != new.wording
        details += [Detail("if", old.wording, new.wording)] * is_reworded
        if old.group != new.group:
            details.append(Detail("group", _group_text(old), _group_text(new)))
        moves |= is_reweighted or old.group != new.group
        if not moves and _same_intervals(old, new) and _same_chance_to_work(old, new):
            return
    numbers = _weight_details(old, new)
    shown = new or old
    assert shown
    rule = shown.tables[0].rule
    yield Change(
        "condition" if is_reworded and not numbers else "weights",
        f"if {shown.wording} then {hypothesis}",
        "changed" if old and new else "added" if new else "removed",
        (*details, *numbers),
        rule.place.line if rule.place else None,
        fold(hypothesis) if moves else None,
        tuple(tuple(term.tables) if term else () for term in (old, new)),
    )


def _group_text(term: _Term) -> str | None:
    return f"{term.tables[0].rule.group}, of {len(term.group)} rules" if term.group else None


def _same_intervals(old: _Term, new: _Term) -> bool:
    """They are if they are written alike, or if their ends do the same in another form."""
    return _intervals(old) == _intervals(new) or sorted(_shifts(old)) == sorted(_shifts(new))


def _shifts(term: _Term) -> Iterator[bytes]:
    """What each end of each interval does to the weights."""
    for table, places in zip(term.tables, term.places, strict=True):
        weights, link = table.rule.weights, table.link
        for number in {id(n): n for n in weights.numbers if isinstance(n, Estimate)}.values():
            for end in interval_of(number):
                with np.errstate(invalid="ignore"):
                    multipliers = weights.with_number(number, end).multipliers(link).T
                    moved = tabulated(multipliers, np.array(link.hypothesis.priors), link)[0]
                    shift = _centred(moved[places]) - _centred(table.by_value[places])
                yield (np.nan_to_num(shift.round(8)) + 0.0).tobytes()


def _intervals(term: _Term) -> list[tuple[str, tuple[float, ...]]]:
    return sorted(
        (table.rule.weights.number_label(table.link, place), interval_of(number))
        for table in term.tables
        for place, number in enumerate(table.rule.weights.numbers)
        if isinstance(number, Estimate)
    )


def _same_chance_to_work(old: _Term, new: _Term) -> bool:
    """A repair that is as good for every cause has no weight, however often it works."""
    repairs = [t.rule.weights for t in old.tables + new.tables if isinstance(t.rule.weights, Fixes)]
    return len(repairs) < 2 or same_number(*(max(repair.numbers) for repair in repairs))


def _weight_details(old: _Term | None, new: _Term | None) -> tuple[Detail, ...]:
    """The numbers as written; or as LS and LN, where that makes the two versions comparable."""
    tables = [table for term in (old, new) if term for table in term.tables]
    forms = {type(table.rule.weights) for table in tables}
    as_ratios = len(forms) > 1 or any(form.DEPENDS_ON_PRIOR for form in forms)
    with_value = len({table.rule.value for table in tables}) > 1
    found: list[dict[str, float]] = [{}, {}]
    for side, term in ((OLD, old), (NEW, new)):
        for count, table in enumerate(term.tables if term else ()):
            weights, link = table.rule.weights, table.link
            own = {weights.number_label(link, n): x for n, x in enumerate(weights.numbers)}
            if as_ratios and "ls" not in own and (ratios := weights.ratios(link)):
                own = ratios._asdict()
            after = f" for {link.value}" * bool(
                link.value and (with_value or len(table.weights) > 1)
            )
            after += f" in rule {table.label}" * bool(count)
            found[side] |= {label + after: number for label, number in own.items()}
    in_percent = not as_ratios and forms.pop().ARE_PROBABILITIES
    return number_details(*found, in_percent=in_percent)
