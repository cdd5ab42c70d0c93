"""One case that two versions decide differently, and the changes that are responsible."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from oddsmith.comparing.changes.change import SAME, Change
from oddsmith.comparing.shared_entries import NEW, OLD, paired
from oddsmith.comparing.versions import SharedGoal, Versions
from oddsmith.inference.kernel import Beliefs
from oddsmith.inference.network import HypothesisNode
from oddsmith.numeric.arrays import Floats
from oddsmith.numeric.rounding import rounded
from oddsmith.text import fold


@dataclass(frozen=True)
class Cause:
    change: Change
    ratios: tuple[float, float] | None = None
    """Each version's ratio of a changed rule, or odds of a changed prior. For an exclusive goal,
    the odds are of the new decision against the old.
    """
    found_by: str | None = None
    """`old` or `new`, if the change leaves only that version finding a question in a table."""


@dataclass(frozen=True)
class Disagreement:
    goal: str
    decisions: tuple[str | None, ...]
    """The old and the new. A version that refuses the case has None."""
    probabilities: tuple[float | None, ...]
    """Of a yes/no goal, or of each version's own decision."""
    causes: list[Cause]
    """The greatest first. There is none if the order of values broke a tie."""
    no_cause_left: bool
    """A version that has no decision lacks one only because the fault's causes are ruled out."""

    def to_dict(self) -> dict[str, Any]:
        sides = zip(("old", "new"), self.decisions, self.probabilities, strict=True)
        causes = [
            {
                "kind": cause.change.kind,
                "subject": cause.change.subject,
                "ratios": cause.ratios and {"old": cause.ratios[OLD], "new": cause.ratios[NEW]},
            }
            for cause in self.causes
        ]
        ends = {side: {"decision": decision, "probability": p} for side, decision, p in sides}
        return {"goal": self.goal, **ends, "causes": causes}


def disagreement(versions: Versions, goal: SharedGoal, found: Sequence[Beliefs]) -> Disagreement:
    """`found` has each version's beliefs in a batch of one."""
    decisions = tuple(map(goal.label, goal.decisions(found)[:, 0].tolist()))
    probabilities = tuple(
        None
        if made is None
        else float(f.probability(h.name).flat[f.decision(h.name)[0] if h.exclusive else 0])
        for f, h, made in zip(found, goal.sides, decisions, strict=True)
    )
    names = versions.bearing_on(goal)
    moving = [change for change in versions.changes if change.moves in names]
    causes = [*_unread(versions, names, found), *_causes(versions, goal, decisions, found, moving)]
    no_cause_left = all(own.contradictions.keys() <= {own.network.kb.fault} for own in found)
    ranked = sorted(causes, key=_rank)
    return Disagreement(goal.name, decisions, probabilities, ranked, no_cause_left)


def _unread(versions: Versions, names: set[str], found: Sequence[Beliefs]) -> Iterator[Cause]:
    """A column is found by its question's name, aliases or wording, so a change can lose it."""
    changes = {
        fold(change.subject): change
        for change in reversed(versions.changes)
        if not change.moves and any(d.what in ("name", "aliases", "ask") for d in change.details)
    }
    for name, change in changes.items():
        if name in names and (question := versions.questions.get(name)):
            old, new = (np.isnan(own).all() for own in map(_reading, found, question.names))
            has_column = [n in own.columns for own, n in zip(found, question.names, strict=True)]
            if old != new and not all(has_column):
                yield Cause(change, found_by="old" if new else "new")


def _causes(
    versions: Versions,
    goal: SharedGoal,
    decisions: Sequence[str | None],
    found: Sequence[Beliefs],
    changes: Sequence[Change],
) -> Iterator[Cause]:
    nodes = [{fold(name): node for name, node in n.nodes.items()} for n in versions.networks]
    for change in changes:
        assert change.moves
        if change.kind == "question":
            names = versions.questions[change.moves].names
            old, new = (_reading(f, name) for f, name in zip(found, names, strict=True))
            is_item = any(detail.what in ("values", "range") for detail in change.details)
            # A question that is added or removed acts through its rules, which are named instead.
            is_plain = change.action != "changed" and not any(change.moves in own for own in nodes)
            if not (is_plain or np.array_equal(old, new, equal_nan=True)) or (
                is_item and np.isnan(old).all() and _totals_differ(found, names[NEW])
            ):
                yield Cause(change)
        elif change.kind == "threshold":
            if _policies_differ([own[change.moves] for own in nodes], found):
                yield Cause(change)
        elif change.kind != "hypothesis":
            pair = [own.get(change.moves) for own in nodes]
            weights = [_log_weights(found[side], pair, side, change) for side in (OLD, NEW)]
            values = ("no", "yes")
            if change.moves == fold(goal.name) and goal.sides[NEW].exclusive:
                values = (decisions[OLD] or "", decisions[NEW] or "")
            is_regrouped = any(detail.what == "group" for detail in change.details)
            if (cause := _rule_cause(change, weights, values, is_regrouped)) is not None:
                yield cause


def _policies_differ(nodes: Sequence[HypothesisNode], found: Sequence[Beliefs]) -> bool:
    """Whether they would decide the old belief, or the new one, differently."""
    if nodes[OLD].hypothesis.values != nodes[NEW].hypothesis.values:
        return True
    beliefs = np.hstack([f.beliefs[n.hypothesis.name] for f, n in zip(found, nodes, strict=True)])
    old, new = ([n.hypothesis.decisions[made] for made in n.policy.decide(beliefs)] for n in nodes)
    return old != new


def _totals_differ(found: Sequence[Beliefs], item: str | None) -> bool:
    """Whether a total of this item has another range in each version."""
    inputs = found[NEW].network.kb.inputs
    return any(
        old and new and item in inputs[name] and not np.array_equal(old, new, equal_nan=True)
        for name, (old, new) in paired(*(own.totals for own in found)).items()
    )


def _reading(found: Beliefs, name: str | None) -> Floats:
    if name in found.totals:
        return np.ravel(found.totals[name])
    return found.readings[name].dense() if name in found.readings else np.array([np.nan])


def _log_weights(
    found: Beliefs, nodes: Sequence[HypothesisNode | None], side: int, change: Change
) -> dict[str, float]:
    """The log weight that one version of the changed rules or prior gives to each value."""
    node = nodes[side] or nodes[1 - side]
    assert node
    groups = [(table,) for table in change.rules[side]] if change.rules else None
    weights = (node.prior if groups is None else found.total_weight(node, groups))[:, 0].tolist()
    return dict(zip(map(fold, node.hypothesis.values), [*weights, 0.0], strict=False))


def _rule_cause(
    change: Change, weights: Sequence[dict[str, float]], values: Sequence[str], is_regrouped: bool
) -> Cause | None:
    """Where both versions have the two `values`, only the odds between those count."""
    wanted = list(map(fold, values))
    is_between = all(value in own for own in weights for value in wanted)
    pairs = paired(*weights)
    shared = np.array([pairs[v] for v in (wanted if is_between else pairs) if None not in pairs[v]])
    with np.errstate(invalid="ignore", over="ignore"):
        if not len(shared):
            return None
        centred = shared - shared.max(axis=0)
        is_same = np.allclose(centred[:, OLD], centred[:, NEW], 0, SAME, equal_nan=True)
        if is_same and not (is_regrouped and centred.any()):
            return None
        old, new = (rounded(ratio, 12) for ratio in np.exp(shared[-1] - shared[0]))
    return Cause(change, (old, new) if is_between and not np.isnan(old + new) else None)


def _rank(cause: Cause) -> float:
    if not cause.ratios:
        return -np.inf
    old, new = np.log(np.clip(cause.ratios, 1e-300, 1e300))
    return -float(abs(new - old))
