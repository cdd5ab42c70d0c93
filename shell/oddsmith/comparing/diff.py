"""`diff`: what an edit did to a knowledge base, and to its decisions."""

import math
from collections.abc import Mapping, Sequence
from typing import Unpack

from oddsmith.cases.options import Cases, ReadingKeywords, ReadingOptions, Words, words_of
from oddsmith.checking.search.work_limit import checked_effort
from oddsmith.comparing.causes import Disagreement, disagreement
from oddsmith.comparing.results import Comparison
from oddsmith.comparing.search.strategy import Finding, findings
from oddsmith.comparing.versions import Versions
from oddsmith.diagnostics import Diagnostic, DocumentError, warn
from oddsmith.errors import OddsmithError
from oddsmith.files import PathLike
from oddsmith.formats.loading import loaded
from oddsmith.inference.kernel import Beliefs
from oddsmith.model.answers import read_answers
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.model.overrides import Goals, Priors, Thresholds, adjusted
from oddsmith.text import fold


def diff(
    old: KnowledgeBase | PathLike,
    new: KnowledgeBase | PathLike,
    *,
    cases: Cases = None,
    truth: str | Sequence[str] | Mapping[str, str] = (),
    positive: Words | None = None,
    weight_column: str | None = None,
    prior: Priors | None = None,
    threshold: Thresholds | None = None,
    goal: Goals | None = None,
    effort: float = 1,
    **reading: Unpack[ReadingKeywords],
) -> Comparison:
    """The `.changes` in meaning, and whether the two make the `.same_decisions`.

    If they do not, `.witness` has answers that show it. `cases` adds how many real cases move, and
    `truth` each version's scores. `prior`, `threshold` and `goal` apply to both versions.
    """
    options, effort = ReadingOptions.of(**reading), checked_effort(effort)
    if (truth and cases is None) or ((words_of(positive) or weight_column) and not truth):
        help = "truth needs cases, and positive and weight_column need truth"
        raise OddsmithError("there is nothing to score", help)
    versions = Versions(*(adjusted(kb, prior, threshold, goal) for kb in _both(old, new)))
    moves = None
    if cases is not None and versions.goals:
        # Reading cases needs polars, which a comparison without them should not wait for.
        from oddsmith.comparing.moved_cases import compare_cases

        moves = compare_cases(versions, cases, options, truth, words_of(positive), weight_column)
        warn(notice for notice in moves.notices if notice.level != "note")
    found = findings(versions, effort)
    goals = {own.goal.name: _is_same(own) for own in found}
    witnessed = (own for own in found if own.answers is not None)
    best = min(witnessed, key=lambda own: len(own.answers or ()), default=None)
    same = False if best else True if goals and all(goals.values()) else None
    witness, how = _explained(versions, best) if best else (None, None)
    return Comparison(
        versions.changes,
        same,
        witness,
        how,
        all(own.at_least >= len(best.answers or ()) for own in found) if best else None,
        goals,
        bool(same) and versions.unsure_may_matter(),
        versions.interviews_may_differ(),
        versions.not_compared + (versions.outside_the_proof() if same else []),
        moves,
    )


def _both(*given: KnowledgeBase | PathLike) -> list[KnowledgeBase]:
    """Raises the errors of both files at once."""
    kbs, problems = [], list[Diagnostic]()
    for kb in given:
        try:
            kbs.append(loaded(kb))
        except DocumentError as error:
            problems += error.problems
    if problems:
        raise DocumentError(problems)
    return kbs


def _is_same(finding: Finding) -> bool | None:
    return False if finding.answers is not None else finding.at_least == math.inf or None


def _explained(versions: Versions, finding: Finding) -> tuple[dict[str, str], Disagreement]:
    """The witness as `infer` needs it, and how the versions differ on it."""
    given, found = finding.answers or {}, []
    for side, network in enumerate(versions.networks):
        names = {versions.questions[fold(n)].names[side]: answer for n, answer in given.items()}
        answers = read_answers(network.kb, {name: text for name, text in names.items() if name})
        found.append(Beliefs(network, network.columns(answers)))
    # `infer` excuses a contradiction in a hypothesis for as long as that can still be answered.
    closed = (n for own in found for n in own.contradictions if n in own.network.kb.questions)
    return given | dict.fromkeys(closed, "unknown"), disagreement(versions, finding.goal, found)
