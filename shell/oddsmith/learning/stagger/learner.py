"""Schlimmer and Granger's STAGGER: `--method stagger`, and the online learner."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from oddsmith.diagnostics import Diagnostic
from oddsmith.errors import OddsmithError
from oddsmith.inference.kernel import CHUNK, Beliefs
from oddsmith.inference.network import Network
from oddsmith.learning.data.dataset import UNKNOWN, Dataset, Feature
from oddsmith.learning.data.sampling import snapped, systematic_sample
from oddsmith.learning.options import SMOOTHING, require_whole
from oddsmith.learning.rule_building import Learned, LearnerSettings, counted_rule, knowledge_base
from oddsmith.learning.stagger.features import Boolean, condition, renumbered
from oddsmith.learning.stagger.online_columns import Columns, Outcomes
from oddsmith.learning.stagger.search import Memory
from oddsmith.learning.stagger.stream import CaseStream
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.numeric.arrays import Floats, Indices
from oddsmith.numeric.counts import shares
from oddsmith.numeric.rounding import rounded
from oddsmith.text import counted, quoted

MOST_CASES_SEARCHED = 3000
MOST_MEMORY = 100_000

_MOST_ORDERS = 5
_CHANGE_BITS = 20
"""What it must save to describe the earlier and the later cases apart."""


class Stagger:
    """Learns Boolean features for a two-class outcome from one case at a time.

    `target` names the hypothesis. A case's weight fades to 1/e over `memory` later ones, and to
    nothing once the concept is seen to have changed.
    """

    def __init__(self, target: str = "outcome", *, memory: int = 1000) -> None:
        require_whole("memory", memory, 10)
        if memory > MOST_MEMORY:
            raise OddsmithError(f"memory cannot be {memory:,}", f"the limit is {MOST_MEMORY:,}")
        self._outcomes = Outcomes(str(target))
        self._columns = Columns(str(target), span=3 * memory)
        self._stream = CaseStream(span=3 * memory, fading=1 - 1 / memory)
        self._network: Network | None = None

    def learn_one(self, case: Mapping[str, object], outcome: object) -> None:
        """A case maps columns to values. One with a blank outcome is skipped."""
        cells = self._columns.cells_of(case)
        if (level := self._outcomes.level_of(outcome)) is None:
            return
        for column in self._columns.admit(cells):
            history = self._columns.history(column, len(self._stream.classes))
            ordered = self._columns.questions[column].kind == "number"
            self._stream.set_column(column, history, ordered)
        self._stream.learn(self._columns.keep(cells)[:, None], np.array([level]))
        self._network = None

    def predict_proba_one(self, case: Mapping[str, object]) -> dict[object, float]:
        """Each outcome's probability by the current knowledge base. A new value is unknown."""
        cells, labels = self._columns.cells_of(case), self._outcomes.labels
        if len(labels) < 2:
            return {labels[0]: 1.0}
        network = self._network = self._network or Network(self.knowledge_base())
        answers = self._columns.answers(cells, network.kb)
        belief = Beliefs(network, network.columns(answers)).distribution(self._outcomes.name)
        return dict(zip(labels, belief[:, 0].tolist(), strict=True))

    def knowledge_base(self) -> KnowledgeBase:
        """What has been learned so far, which later cases leave as it is."""
        memory, nothing = self._stream.memory(), np.zeros(2, dtype=np.int8)
        features = tuple(Feature(q, nothing) for q in self._columns.declarable())
        summary = Dataset(features, memory.class_counts + SMOOTHING, self._outcomes.outcome())
        tables = {f: np.round(memory.counts(f), 2) for f in self._stream.held}
        questions = self._columns.questions
        rules = [
            counted_rule(condition(feature, questions), table, summary, LearnerSettings())
            for feature, table in tables.items()
        ]
        kb = knowledge_base(summary, rules, LearnerSettings())
        (goal,) = kb.hypotheses.values()
        cases = rounded(memory.class_counts.sum()) or None
        return replace(kb, hypotheses={goal.name: replace(goal, cases=cases)})


def learn_stagger(dataset: Dataset, settings: LearnerSettings) -> Learned:
    if len(labels := dataset.outcome.labels) > 2:
        raise OddsmithError(
            f"--method stagger learns two classes, and {dataset.outcome.name} has {len(labels)}",
            f"--positive {quoted(labels[0])} sets one against the rest, or use --method tree",
        )
    notices = []
    in_order = bool((snapped(dataset.weights) == 1).all())
    if in_order and (column := _sorted_by(dataset)):
        notices.append(Diagnostic(f"the rows seem sorted by {column}, so they were read shuffled"))
    elif in_order and (start := _last_change(dataset.by_name(), settings.seed)):
        message = (
            f"the concept seems to change after {counted(start, 'case')}, so the rules and the "
            f"prior rest on the last {len(dataset) - start:,}"
        )
        help = "if the order of the rows means nothing, shuffle them"
        notices.append(Diagnostic(message, help, "warning"))
        dataset = dataset.take(np.arange(start, len(dataset)))
    searched, random = dataset.by_name().merged(), np.random.default_rng(settings.seed)
    held = _shuffled_stream(searched, _sample(searched, random), random).held
    questions = [feature.question for feature in dataset.features]
    places = [questions.index(feature.question) for feature in searched.features]
    held = tuple(renumbered(feature, places) for feature in held)
    tables = zip(held, _counts(held, dataset), strict=True)
    rules = [counted_rule(condition(f, questions), table, dataset, settings) for f, table in tables]
    return Learned(knowledge_base(dataset, rules, settings), tuple(notices))


def _last_change(dataset: Dataset, seed: int) -> int:
    """The row at which the present concept starts, found by reading the cases in order."""
    random = np.random.default_rng(seed)
    rows = _sample(dataset, random)
    split = len(rows) - len(_stream(dataset, rows, follows_change=True).classes)
    if not split or len(np.unique(dataset.outcome.codes[rows[split:]])) < 2:
        return 0
    whole, earlier, later = (
        _shuffled_stream(dataset, part, random).cost for part in (rows, rows[:split], rows[split:])
    )
    return int(rows[split]) if earlier + later + _CHANGE_BITS < whole else 0


def _shuffled_stream(dataset: Dataset, rows: Indices, random: np.random.Generator) -> CaseStream:
    """The best of several orders, since the search sticks most often where cases are few."""
    orders = min(_MOST_ORDERS, max(1, MOST_CASES_SEARCHED // 2 // len(rows)))
    streams = [_stream(dataset, random.permutation(rows), False) for _ in range(orders)]
    for stream in streams:
        stream.review(random)
    return min(streams, key=lambda stream: stream.cost)


def _stream(dataset: Dataset, rows: Indices, follows_change: bool) -> CaseStream:
    readings, classes = _readings(dataset, rows), dataset.outcome.codes[rows]
    ordered = [feature.points is not None for feature in dataset.features]
    tests = Memory(readings, classes, np.ones(len(rows))).tests(ordered)
    stream = CaseStream(len(rows), follows_change=follows_change, tests=tests)
    for column, is_ordered in enumerate(ordered):
        stream.set_column(column, np.empty(0), is_ordered)
    start = 0
    while start < len(rows):
        # A few more cases hardly move the weights of many, so they are read together.
        end = start + 1 + len(stream.classes) // 25
        stream.learn(readings[:, start:end], classes[start:end])
        start = end
    return stream


def _sample(dataset: Dataset, random: np.random.Generator) -> Indices:
    """Rows in order, with a rare class kept whole: LS and LN do not depend on how rare it is."""
    samples = []
    for level, others in enumerate(dataset.class_counts[::-1]):
        rows = np.flatnonzero(dataset.outcome.codes == level)
        most = MOST_CASES_SEARCHED - round(min(others, MOST_CASES_SEARCHED / 2))
        samples.append(rows[systematic_sample(dataset.weights[rows], most, random)])
    return np.sort(np.concatenate(samples))


def _readings(dataset: Dataset, rows: Indices) -> Floats:
    return np.array(
        [
            np.where(codes == UNKNOWN, np.nan, codes if points is None else points[codes])
            for codes, points in ((f.codes[rows], f.points) for f in dataset.features)
        ]
    )


def _counts(held: Sequence[Boolean], dataset: Dataset) -> Floats:
    """Each feature's table over all of the cases, however few were searched."""
    tables, classes = np.zeros((len(held), 2, 2)), dataset.outcome.codes
    for rows in np.array_split(np.arange(len(dataset)), len(dataset) // CHUNK + 1):
        memory = Memory(_readings(dataset, rows), classes[rows], dataset.weights[rows])
        tables += np.reshape([memory.counts(feature) for feature in held], tables.shape)
    return tables


def _sorted_by(dataset: Dataset) -> str | None:
    """A column that changes from row to row far less often than it would by chance."""
    columns = {dataset.outcome.name: dataset.outcome.codes}
    columns |= {f.name: f.codes for f in dataset.features if f.points is None}
    for name, codes in columns.items():
        expected = (1 - (shares(np.bincount(codes + 1).astype(np.float64)) ** 2).sum()) * len(codes)
        if np.count_nonzero(np.diff(codes)) < expected / 2 - 2:
            return name
    return None
