"""Witnesses spelt out as pairs of cases."""

from collections.abc import Mapping

import numpy as np

from oddsmith.checking.search.search_space import CONTRADICTION, SearchSpace
from oddsmith.checking.search.work_limit import WorkLimit
from oddsmith.checking.usefulness.single_answers import outcomes
from oddsmith.checking.usefulness.verdicts import AnswerEffect
from oddsmith.numeric.arrays import Indices

Witness = tuple[list[dict[str, str]], tuple[AnswerEffect, ...]]


def spelt_out(
    space: SearchSpace, witnesses: Mapping[int, Indices], work: WorkLimit
) -> dict[str, Witness]:
    """For each question, two cases that differ in its answer alone, and in their decisions."""
    if not witnesses:
        return {}
    case_codes = space.case_codes
    backgrounds = np.stack(list(witnesses.values()), axis=1)
    trials = space.trials(np.array(list(witnesses)), backgrounds, work)
    pairs = {}
    for (row, background), start in zip(witnesses.items(), trials.starts, strict=True):
        decisions = trials.decisions[start : start + case_codes.sizes[row]].tolist()
        # Unknown comes last, as two real answers make the plainer witness.
        codes = [c for c in (*range(1, len(decisions)), 0) if decisions[c] != CONTRADICTION]
        second = next(code for code in codes if decisions[code] != decisions[codes[0]])
        shared = {
            case_codes.names[other]: case_codes.answer(other, background[other]).text
            for other in np.flatnonzero(background).tolist()
        }
        name = case_codes.names[row]
        answers = [case_codes.answer(row, code).text for code in (codes[0], second)]
        cases = [start + codes[0], start + second]
        ends = outcomes(
            space.node, answers, trials.beliefs[:, cases], space.start.beliefs[space.goal]
        )
        pairs[name] = [{**shared, name: answer} for answer in answers], tuple(ends)
    return pairs
