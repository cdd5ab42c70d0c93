"""For any knowledge base and answers, every report can be made, and claims no more than is so."""

import random

import pytest
from rich.console import Console

from oddsmith.consultation.interactive import InteractiveConsultation
from oddsmith.consultation.result import all_settled
from oddsmith.errors import ContradictionError
from oddsmith.reports.case.how import how
from oddsmith.reports.case.infer import explanation
from oddsmith.reports.case.summary import ending, summary
from oddsmith.reports.case.why import why
from oddsmith.reports.common.outline import spoken
from tests.networks import random_answers, random_network
from tests.support import seeds


@pytest.mark.parametrize("seed", seeds(25))
def test_only_a_proof_is_worded_as_one(seed):
    draw, kb = random.Random(seed), random_network(seed, published=True)
    policy = draw.choice([{}, {"mistake": 5}, {"budget": 2}, {"stop_at": 0.8}])
    try:
        interview = InteractiveConsultation(
            kb, random_answers(draw, kb, 0.6, totals=True).items(), **policy
        )
    except ContradictionError:
        return
    result, console = interview.result(), Console(width=60)
    sections = [*summary(interview, result, whole=True), *ending(interview, result)]
    for name, hypothesis in kb.hypotheses.items():
        sections += how(
            result, name, draw.choice(hypothesis.values) if hypothesis.exclusive else None
        )
    for name in kb.questions:
        sections += why(result, name)
    with console.capture() as captured:
        console.print(explanation(result))
    for text in (spoken(sections), " ".join(captured.get().split())):
        assert all_settled(result) or "no further answer could change" not in text
        assert "×nan" not in text
        assert "×1 " not in text
