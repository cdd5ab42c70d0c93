"""Running totals of what each answer is worth, over batches of cases."""

from collections import Counter, defaultdict

import numpy as np

from oddsmith.checking.graph import Graph
from oddsmith.checking.importance.ablation import Ablation, Subnetwork
from oddsmith.checking.importance.sample import Sample
from oddsmith.checking.search.work_limit import WorkLimit, kernel_costs
from oddsmith.inference.kernel import Beliefs
from oddsmith.numeric.arrays import Floats


class Tally:
    """Every total is weighted, and `weight` is that of all the cases."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.parts = [Subnetwork(graph, part) for part in graph.parts(graph.kb.goals)]
        self.cases, self.weight = 0, 0.0
        self.answered = Counter[str]()
        self.changed = defaultdict[tuple[str, str], float](float)
        """By question and goal, as is `loss_rise`."""
        self.loss_rise = defaultdict[tuple[str, str], float](float)
        self.loss_unanswered = defaultdict[str, float](float)
        self.loss_answered = defaultdict[str, float](float)
        self.confusion = defaultdict[str, dict[int, Floats]](dict)
        """For each exclusive goal and decision made, the expected cases of each true value."""
        self.start = Beliefs(graph.network, {})

    def cost(self, cases: float) -> float:
        """The most work that `add` can take."""
        each = sum(part.case_cost * len(part.network.kb.questions) for part in self.parts)
        return 2 * (sum(part.pass_cost for part in self.parts) + each * cases)

    def add(self, sample: Sample, work: WorkLimit) -> None:
        """`sample` must hold no contradiction."""
        ablation = Ablation(self.graph, self.parts, sample)
        work.spend(kernel_costs(self.graph.network)[1] * len(sample))
        # A row of a map stands for many cells, while a listed case weighs only its chance.
        counts = np.maximum(sample.weights, 1)
        self.cases += int(counts.sum())
        self.weight += float(sample.weights.sum())
        self.answered.update(
            {name: int(counts @ ablation.answered(name)) for name in sample.columns}
        )
        losses = {goal: ablation.loss(goal, made) for goal, made in ablation.decisions.items()}
        for goal, made in ablation.decisions.items():
            blind = self.start.decision(goal).repeat(len(sample))
            self.loss_unanswered[goal] += float(ablation.loss(goal, blind).sum())
            self.loss_answered[goal] += float(losses[goal].sum())
            for decision in np.unique(made).tolist() if self.graph.kb.goals[goal].exclusive else ():
                own = made == decision
                truly = ablation.probabilities[goal][:, own] @ sample.weights[own]
                self.confusion[goal][decision] = self.confusion[goal].get(decision, 0) + truly
        for names, trial in (found for part in self.parts for found in ablation.trials(part, work)):
            for goal, belief in trial.beliefs.items():
                decisions = ablation.nodes[goal].policy.decide(belief)
                changed = trial.sound & (decisions != ablation.decisions[goal][trial.cases])
                cases, owners = trial.cases[changed], trial.owners[changed]
                rises = ablation.loss(goal, decisions[changed], cases) - losses[goal][cases]
                for totals, terms in (
                    (self.changed, sample.weights[cases]),
                    (self.loss_rise, rises),
                ):
                    sums = np.bincount(owners, terms.clip(min=0), len(names)).tolist()
                    for name, total in zip(names, sums, strict=True):
                        totals[name, goal] += total
