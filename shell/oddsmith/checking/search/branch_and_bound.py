"""A complete search in any network: branch on the other answers, and prune with the bounds."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice

import numpy as np

from oddsmith.checking.search.case_codes import CaseCodes
from oddsmith.checking.search.witness_space import OPEN
from oddsmith.checking.search.work_limit import WorkLimit
from oddsmith.numeric.arrays import Flags, Indices

_BRANCHES = 1_024
_QUESTIONS = 128


def branch_and_bound(
    case_codes: CaseCodes,
    examine: Callable[[Indices, Indices, WorkLimit], tuple[Flags, Flags]],
    ranked: Callable[[int], Indices],
    rows: Iterable[int],
    work: WorkLimit,
) -> Iterator[tuple[int, Indices | None]]:
    """Yields each row with a witness, or with None once there is proven to be none.

    Other rows ran out of work. `examine` is as in `WitnessSpace`, and `ranked` gives the other
    rows in the order in which to branch on them.
    """
    waiting = iter(rows)
    stacks: dict[int, list[Indices]] = {}
    ranks: dict[int, Indices] = {}
    while work:
        for row in islice(waiting, _QUESTIONS - len(stacks)):
            stacks[row] = [case_codes.blank(1)[:, 0] + OPEN]
            ranks[row] = np.argsort(np.append(ranked(row), row))
        if not stacks:
            return
        # The deepest branches of each question go into one batch.
        each = max(min(_BRANCHES, case_codes.chunk // 4) // len(stacks), 1)
        taken = [(row, s.pop()) for row, s in stacks.items() for _ in range(min(each, len(s)))]
        owners = np.array([row for row, _ in taken])
        codes = np.stack([case for _, case in taken], axis=1)
        witnesses, worthwhile = examine(owners, codes, work)
        work.spend(1_000 * len(taken))
        for index in np.flatnonzero(witnesses):
            if stacks.pop(row := int(owners[index]), None) is not None:
                yield row, codes[:, index].clip(min=0)
        for index in np.flatnonzero(worthwhile.any(axis=0))[::-1]:
            if (row := int(owners[index])) in stacks:
                other = np.where(worthwhile[:, index], ranks[row], len(codes)).argmin()
                children = codes[:, index][None].repeat(case_codes.sizes[other], axis=0)
                children[:, other] = np.arange(len(children))
                stacks[row].extend(children)
        for row in [row for row, stack in stacks.items() if not stack]:
            del stacks[row]
            yield row, None
