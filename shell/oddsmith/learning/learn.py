"""`learn`: a knowledge base from labelled cases, by any of the methods."""

from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from functools import cached_property, partial
from importlib import import_module
from typing import Any, Unpack, cast

from oddsmith.cases.maps.unit_area import unit_area_text
from oddsmith.cases.options import Cases
from oddsmith.cases.writers.output_rows import Progress
from oddsmith.diagnostics import Diagnostic, warn
from oddsmith.errors import OddsmithError
from oddsmith.files import PathLike
from oddsmith.formats.loading import loaded
from oddsmith.learning.data.dataset import Dataset
from oddsmith.learning.data_quality.leakage import leaks
from oddsmith.learning.indicators import with_indicators
from oddsmith.learning.loading.features import dataset_of
from oddsmith.learning.loading.layers import with_classes_outside
from oddsmith.learning.loading.sample import Sample, read_labelled
from oddsmith.learning.monotone import contrary_trends, refuse_idle_directions
from oddsmith.learning.options import (
    FORMS,
    METHODS,
    ColumnKeywords,
    Headings,
    clashing_flags,
    method_of,
    require_cases,
    require_whole,
)
from oddsmith.learning.provenance import description
from oddsmith.learning.rule_building import Learned, LearnerSettings, Method, for_python, unwatched
from oddsmith.learning.update.labelled_cases import LabelledCases, read_labelled_cases
from oddsmith.learning.update.update import update
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.text import quoted, suggestion


def learn(
    cases: Cases,
    target: str,
    *,
    positive: object = None,
    method: str | None = None,
    rules: int | None = None,
    increasing: Headings = (),
    decreasing: Headings = (),
    form: str = "ls",
    intervals: bool = False,
    smoothing: float | None = None,
    base: KnowledgeBase | PathLike | None = None,
    trust: float | None = None,
    seed: int = 0,
    **columns: Unpack[ColumnKeywords],
) -> KnowledgeBase:
    """Learn a knowledge base that predicts the column `target` from the other columns.

    With `base`, update that knowledge base's numbers instead. The keywords are the flags of
    `oddsmith learn`, and what the command would warn of comes as Python warnings.
    """
    learned = LearningTask(**locals()).learned()
    warn(for_python(learned.notices))
    return learned.kb


@dataclass(frozen=True)
class LearningTask:
    """What to learn from and how. The cases are read once, however often they are learned from."""

    cases: Cases
    target: str
    positive: object
    method: str | None
    """None is `counts`, or `joint` with `rules`, or the method by which `base` was learned."""
    rules: int | None
    increasing: Headings
    decreasing: Headings
    form: str
    intervals: bool
    smoothing: float | None
    base: KnowledgeBase | PathLike | None
    trust: float | None
    seed: int
    columns: ColumnKeywords

    @classmethod
    def of(cls, **keywords: Any) -> "LearningTask":
        """From the arguments of `learn`, all given by name."""
        own = {f.name: keywords.pop(f.name) for f in fields(cls) if f.name in keywords}
        return cls(**own, columns=cast(ColumnKeywords, keywords))

    def __post_init__(self) -> None:
        for what, given, known in (("method", self.method, [*METHODS]), ("form", self.form, FORMS)):
            if given is not None and given not in known:
                help = suggestion(str(given), known, f"{what}s")
                raise OddsmithError(f"there is no {what} {quoted(str(given))}", help)
        require_cases("smoothing", self.smoothing)
        require_cases("trust", self.trust)
        require_whole("seed", self.seed, 0)
        if self.rules is not None:
            require_whole("rules", self.rules, 1)
        if clash := clashing_flags({**vars(self), **self.columns}):
            raise OddsmithError(clash)

    @cached_property
    def sample(self) -> Sample:
        columns = {**self.columns, "increasing": self.increasing, "decreasing": self.decreasing}
        sample = read_labelled(self.cases, str(self.target), self.positive, columns)
        refuse_idle_directions(sample)
        return sample

    @cached_property
    def dataset(self) -> tuple[Dataset, tuple[Diagnostic, ...]]:
        dataset, notices = dataset_of(self.sample)
        return with_classes_outside(dataset, self.sample.table), notices

    @cached_property
    def base_kb(self) -> KnowledgeBase:
        assert self.base is not None
        return loaded(self.base)

    @cached_property
    def observed(self) -> LabelledCases:
        return read_labelled_cases(
            self.base_kb, self.cases, str(self.target), self.positive, self.columns
        )

    def learned(self, progress: Progress = unwatched) -> Learned:
        if self.base is not None:
            return self.updated(self.observed)
        dataset, notices = self.dataset
        learned = self.learned_from(dataset, progress)
        kb = replace(
            learned.kb, description=description(method_of(vars(self)), dataset.weights.sum())
        )
        if area := self.sample.table.unit_area:
            said = unit_area_text(area, of_points=bool(self.sample.table.area_column))
            hypotheses = {n: replace(h, description=said) for n, h in kb.hypotheses.items()}
            kb = replace(kb, hypotheses=hypotheses)
        notices = (*notices, *leaks(dataset), *contrary_trends(dataset), *learned.notices)
        return replace(learned, kb=kb, notices=(*notices, *self._notices(kb)))

    def _notices(self, kb: KnowledgeBase) -> Iterator[Diagnostic]:
        method = method_of(vars(self))
        if self.smoothing is not None and method in ("joint", "points"):
            yield Diagnostic("weights that are fitted together ignore --smoothing", unused=True)
        if not kb.rules:
            help = "`oddsmith rank` shows how much each column tells"
            help += "; --method counts can add up weak evidence" * (method != "counts")
            yield Diagnostic("no rule does better than the prior", help, "warning")

    def updated(self, observed: LabelledCases) -> Learned:
        return update(self.base_kb, observed, self.trust, self.method, self.settings)

    def learned_from(self, dataset: Dataset, progress: Progress = unwatched) -> Learned:
        # Each method is imported when it is chosen, so that counting never waits for scipy.
        name = method_of(vars(self))
        name = "rules" if self.rules and name == "joint" else name
        module = import_module(f"oddsmith.learning.{METHODS.get(name, 'rule_ensemble.learner')}")
        method: Method = getattr(module, f"learn_{name}")
        learned = method(dataset, replace(self.settings, progress=progress))
        declared = partial(with_indicators, dataset=dataset)
        return replace(learned, kb=declared(learned.kb), shorter=map(declared, learned.shorter))

    @property
    def settings(self) -> LearnerSettings:
        return LearnerSettings(self.smoothing, self.form, self.seed, self.intervals, self.rules)
