"""Forward selection of rules, in which each new rule may displace earlier ones."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from typing import TypeAlias

import numpy as np

from oddsmith.learning.data.dataset import UNKNOWN
from oddsmith.learning.rule_ensemble.candidates import Candidate, Screen
from oddsmith.learning.rule_ensemble.model import Model, Training
from oddsmith.learning.rule_ensemble.terms import ShortRule, Term
from oddsmith.numeric.arrays import Flags, Floats
from oddsmith.numeric.log_odds import log

_RELATED_REVISITED = 2
# Among this many rules no single one matters much, so only one is revisited at each step.
_MANY_RULES = 10

Prices: TypeAlias = dict[tuple[Term, ...], float]


@dataclass(frozen=True)
class Search:
    screen: Screen
    for_total: bool
    """The rules are to be items of a total: none is a table, and one blank silences them all."""

    def path(self, training: Training) -> Iterator[Model]:
        """The models of 0, 1, 2... rules, without end. If none can be added, the last repeats."""
        model = Model(training, {})
        prices: Prices = {}
        while True:
            yield model
            earlier = model.rules
            if (model := self._grown(model, prices)).rules == earlier:
                continue
            related = [rule for rule in earlier if rule.columns & model.rules[-1].columns]
            pairs = [rule for rule in related if len(rule.columns) > 1][:_RELATED_REVISITED]
            model = min(
                [model, *(self._split(pair, model, prices) for pair in pairs)],
                key=lambda model: model.surprise + sum(prices[rule.terms] for rule in model.rules),
            )
            # A revisited rule goes to the end of the list, so each comes to the front in turn.
            revisited = [*dict.fromkeys([*related[:_RELATED_REVISITED], *earlier[:1]])]
            for rule in revisited[: None if len(earlier) < _MANY_RULES else 1]:
                if rule in model.rules:
                    model = self._grown(model.changed([rule]), prices, rule)

    def losses(self, model: Model) -> Floats:
        """Each row's log loss on its observed class."""
        dataset = model.training.dataset
        classes = dataset.outcome.codes
        losses = -model.log_beliefs[classes, np.arange(len(classes))]
        return np.where(self._silenced(model), -log(dataset.priors)[classes], losses)

    def _split(self, pair: ShortRule, model: Model, prices: Prices) -> Model:
        """With the pair's two tests as rules of their own, in place of it and the newest rule.

        A pair may stand in for two effects that merely add up, while there is room for only one.
        """
        newest, singles = model.rules[-1], {}
        classes = tuple(sorted({*pair.classes, *newest.classes}))
        for test in pair.terms[0]:
            terms = test.alone(self.screen.dataset)
            prices[terms] = self.screen.prices[test.column]
            singles[ShortRule(terms, classes)] = np.zeros((len(classes), 1))
        model = model.changed([pair, newest], singles)
        return reduce(Model.pruned, singles, model)

    def _silenced(self, model: Model) -> Flags:
        silenced = np.zeros(len(model.training.dataset), dtype=bool)
        for rule in model.rules if self.for_total else ():
            silenced |= model.training.layout(rule.terms).codes == UNKNOWN
        return silenced

    def _grown(self, model: Model, prices: Prices, former: ShortRule | None = None) -> Model:
        """With the best rule added, which may be the `former` one. `prices` gains its price."""
        training = model.training
        candidates: list[Candidate] = [(former.terms, prices[former.terms])] if former else []
        candidates += self.screen.candidates(model, tables=not self.for_total)
        taken = {rule.terms for rule in model.rules}
        gains = np.zeros(len(training.weights))
        if self.for_total:
            gains = -log(training.dataset.priors)[training.dataset.outcome.codes]
            gains = training.weights * (gains - self.losses(model)) / training.dispersion
        best, added = -math.inf, {}
        for terms, price in candidates:
            if len(terms) == len(terms[0]) == 1:
                terms = terms[0][0].alone(training.dataset)
            if terms in taken:
                continue
            taken.add(terms)
            layout = training.layout(terms)
            factors, values = model.evidence(layout)
            if (values * layout.signs < 0).any() or np.count_nonzero(layout.counts) < 2:
                continue
            factors -= math.log(training.width)
            classes = np.flatnonzero((factors > 0) | (factors == factors.max()))
            worth = factors[classes].sum() - price - max(gains[layout.codes == UNKNOWN].sum(), 0)
            if self.for_total and worth > 0:
                # People add a score up by hand and must defend it, so each test has to earn its
                # place. Otherwise unrelated findings are paired just to fit into fewer items.
                worth /= len(terms[0])
            if worth > best:
                rule = ShortRule(terms, tuple(classes.tolist()))
                best, added, prices[terms] = worth, {rule: values[classes].clip(-2, 2)}, price
        return model.changed(added=added).pruned(*added) if added else model
