"""`--base`: an author's knowledge base with its numbers moved towards what the cases show."""

from collections.abc import Collection, Iterator, Mapping

from oddsmith.diagnostics import Diagnostic, DocumentError
from oddsmith.errors import OddsmithError
from oddsmith.formats.loading import loads
from oddsmith.formats.yaml.editing import edited, unaliased
from oddsmith.formats.yaml.writer import dumps
from oddsmith.inference.columns import Column
from oddsmith.inference.kernel import Beliefs
from oddsmith.inference.network import network_of
from oddsmith.learning.options import NO_INTERVALS
from oddsmith.learning.provenance import learned_by, method_for, redescribed
from oddsmith.learning.rule_building import Learned, LearnerSettings
from oddsmith.learning.update.changes import (
    cases_pooled,
    changed_decisions,
    changes_between,
    numbers_of,
)
from oddsmith.learning.update.fit import change_of_fit, ruled_out
from oddsmith.learning.update.hypothesis import HypothesisUpdate
from oddsmith.learning.update.intervals import has_interval
from oddsmith.learning.update.labelled_cases import LabelledCases
from oddsmith.learning.update.missing_outcomes import SharedOutcomes
from oddsmith.learning.update.pooled_counts import HypothesisLabels
from oddsmith.learning.update.selection_bias import partly_answered, uneven_outcomes
from oddsmith.model.conditions import BeliefTest, Condition, DecisionTest, has_belief_test
from oddsmith.model.hypotheses import Hypothesis
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.model.rules import Rule
from oddsmith.model.source.nodes import Scalar
from oddsmith.text import listed


def update(
    base: KnowledgeBase,
    observed: LabelledCases,
    trust: float | None,
    method: str | None,
    settings: LearnerSettings,
) -> Learned:
    kb, notices = _editable(base, observed)
    method, notes = method_for(kb, method)
    if settings.intervals and method == "joint":
        raise OddsmithError(NO_INTERVALS.format(method))
    notices += notes
    if observed.target == kb.fault and observed.lack_outcome.any():
        shared = SharedOutcomes(kb, observed)
        beliefs = _GivenLabels(kb, shared.cases)
        cases = shared.weighted(
            lambda own: _counted(kb, beliefs, _labels(kb, own, trust, settings))[0]
        )
        notices += shared.warnings()
    else:
        cases, beliefs = observed, _GivenLabels(kb, observed)
        notices += uneven_outcomes(kb, observed)
    labelled = _labels(kb, cases, trust, settings)
    new, notes = _counted(kb, beliefs, labelled)
    notices += notes
    if method == "joint":
        new, notes = _refitted(kb, new, cases, labelled)
        notices += notes
    notices += partly_answered(kb, cases)
    notices += _what_stayed_or_went(kb, new, labelled)
    if cases is not observed and any(map(_intervals, new.rules)):
        message = "the intervals take cases with no outcome as if it were known, so are too narrow"
        notices.append(Diagnostic(message, level="warning"))
    target = labelled[observed.target]
    if target.trust:
        notices += observed.log_times.counted_before(kb)
    lines = (cases_pooled(target), *changes_between(kb, new))
    impossible = list(ruled_out(new, observed))
    notices += impossible
    if dumps(new) != dumps(kb):
        notices += () if impossible else change_of_fit(kb, new, observed, method)
        notices += _left_to_the_author(new)
        lines += (changed_decisions(kb, new, observed),)
    new = redescribed(new, method, new.hypotheses[observed.target].cases)
    return Learned(observed.log_times.noted_in(new), (*observed.notices, *notices), lines)


def _counted(
    kb: KnowledgeBase, beliefs: Beliefs, labelled: Mapping[str, HypothesisLabels]
) -> tuple[KnowledgeBase, list[Diagnostic]]:
    updates = [
        HypothesisUpdate(beliefs.network.nodes[name], beliefs, cases)
        for name, cases in labelled.items()
    ]
    texts = {scalar: text for own in updates for scalar, text in own.texts.items()}
    try:
        return _with_texts(kb, texts), [notice for own in updates for notice in own.notices]
    except DocumentError:
        if any(cases.smoothing != 0 for cases in labelled.values()):
            raise
        message = "with --smoothing 0, an answer that no case gives would rule out every value"
        raise OddsmithError(message, "leave out --smoothing") from None


def _refitted(
    old: KnowledgeBase,
    counted: KnowledgeBase,
    observed: LabelledCases,
    labelled: Mapping[str, HypothesisLabels],
) -> tuple[KnowledgeBase, list[Diagnostic]]:
    # Counting should not wait for scipy.
    from oddsmith.learning.update.joint_fit import refit

    beliefs = _GivenLabels(counted, observed)
    texts: dict[Scalar, str] = {}
    notices = []
    # An author knows which way each finding points. An earlier fit may have been mistaken.
    keeps_sides = learned_by(old) is None
    for name, cases in labelled.items():
        before, after = network_of(old).nodes[name], beliefs.network.nodes[name]
        refitted, notes = refit(before, after, beliefs, cases, keeps_sides)
        texts |= refitted
        notices += notes
    return _with_texts(counted, texts), notices


def _with_texts(kb: KnowledgeBase, texts: Mapping[Scalar, str]) -> KnowledgeBase:
    assert kb.origin
    return loads(edited(kb.origin, {s: text for s, text in texts.items() if text != s.text}))


def _editable(
    base: KnowledgeBase, observed: LabelledCases
) -> tuple[KnowledgeBase, list[Diagnostic]]:
    """The knowledge base as text in which each number to learn is written where it is used."""
    kb = base if base.origin else loads(dumps(base))
    assert kb.origin
    entries: list[Rule | Hypothesis] = [kb.hypotheses[name] for name in observed.truths]
    entries += [rule for rule in kb.rules if rule.hypothesis in observed.truths and not rule.fixed]
    text = unaliased(kb.origin, (scalar for entry in entries for _, scalar in numbers_of(entry)))
    if text == kb.origin.text:
        return kb, []
    message = "aliases of learned numbers are written out, so that each number can move alone"
    return loads(text), [Diagnostic(message)]


def _labels(
    kb: KnowledgeBase, observed: LabelledCases, trust: float | None, settings: LearnerSettings
) -> dict[str, HypothesisLabels]:
    """For each hypothesis whose truth some case gives."""
    labelled = {}
    for name, truth in observed.truths.items():
        hypothesis, weights = kb.hypotheses[name], observed.weights * (truth >= 0)
        if not weights.any():
            continue
        if (old := hypothesis.cases if trust is None else trust) is None:
            raise OddsmithError(
                f"{name} does not say how many cases its weights rest on",
                "give --trust N, such as 20 for a hunch or 500 for a good study, "
                "or add `cases` to it",
            )
        labelled[name] = HypothesisLabels(
            hypothesis, truth.clip(min=0), weights, old, settings.smoothing, settings.intervals
        )
    return labelled


class _GivenLabels(Beliefs):
    """Where a condition uses a labelled hypothesis, the label says whether it holds.

    A test of its belief or decision is about what the knowledge base thinks, which no label says.
    """

    _unlabelled: Beliefs | None = None

    def __init__(self, kb: KnowledgeBase, observed: LabelledCases) -> None:
        super().__init__(network_of(kb), observed.columns, len(observed.weights))
        if any(map(has_belief_test, kb.conditions)):
            self._unlabelled = Beliefs(self.network, observed.columns, self.size)
        for name, truth in observed.truths.items():
            self.hold(name, truth)

    def strength(self, condition: Condition) -> Column:
        if self._unlabelled and isinstance(condition, BeliefTest | DecisionTest):
            return self._unlabelled.strength(condition)
        return super().strength(condition)


def _what_stayed_or_went(
    old: KnowledgeBase, new: KnowledgeBase, labelled: Collection[str]
) -> Iterator[Diagnostic]:
    free = {rule.hypothesis for rule in old.rules if not rule.fixed}
    if unlabelled := [name for name in old.hypotheses if name in free and name not in labelled]:
        message = f"the rules into {listed(unlabelled)}, which no column labels, stay as they are"
        yield Diagnostic(message, unused=True)
    if old.totals:
        yield Diagnostic(f"the points of {listed(old.totals)} stay as they are")
    pairs = list(enumerate(zip(old.rules, new.rules, strict=True), start=1))
    if turning := [
        f"rule {a.id or n}" for n, (a, b) in pairs if _runs_one_way(a) > _runs_one_way(b)
    ]:
        yield Diagnostic(f"the ratios of {listed(turning)} no longer run one way from band to band")
    bare = [
        f"rule {rule.id or number}"
        for number, (rule, changed) in pairs
        if _intervals(changed) < _intervals(rule)
    ]
    if bare:
        yield Diagnostic(
            f"the intervals of {listed(bare)} are gone, so beliefs will look surer than they are",
            "new ones can be counted, but not fitted jointly nor given to c1 and c2; "
            "`fixed: true` keeps a rule as it is",
            "warning",
        )


def _runs_one_way(rule: Rule) -> bool:
    ratios = list(rule.weights.stated_ratios if rule.weights.bands else ())
    return sorted(ratios) in (ratios, ratios[::-1])


def _intervals(rule: Rule) -> int:
    return sum(has_interval(scalar) for _, scalar in numbers_of(rule))


def _left_to_the_author(new: KnowledgeBase) -> Iterator[Diagnostic]:
    if any(isinstance(rule.meta, dict) and "counts" in rule.meta for rule in new.rules):
        yield Diagnostic(
            "`meta` is never changed, so its counts and intervals are of earlier cases"
        )
    if new.examples:
        yield Diagnostic("`oddsmith check` will say whether the file's examples still hold")
