"""Whatever is clicked, the page draws, and it shows the library's question and belief."""

import html
import random
import re

import pytest

import oddsmith
from oddsmith.case_log import CaseLog
from oddsmith.consultation.interactive import InteractiveConsultation
from oddsmith.web.page import page
from oddsmith.web.page_request import PageRequest
from tests.networks import random_network
from tests.support import seeds
from tests.web.serving import state_in

ANSWERS = [
    *({"answer": word} for word in ("yes", "no", "unknown", "certainty -2")),
    *({"choice": place} for place in "02"),
    *({"number": text} for text in ("1", "2.5", "x")),
    {"chance": "30"},
]


@pytest.mark.parametrize("seed", seeds(6))
def test_any_clicks(seed, tmp_path):
    kb, rng = random_network(seed, published=True), random.Random(seed)
    policy = rng.choice([{}, {"mistake": 30}, {"budget": 4}])
    start, log = InteractiveConsultation(kb, **policy), CaseLog(tmp_path / "log.jsonl", kb)
    drawn = page(PageRequest(start, log, {}))
    for _ in range(30):
        actions = re.findall(r'name="do" value="([^"]*)"', drawn)
        action = html.unescape(rng.choice(actions + [a for a in actions if "answer" in a] * 6))
        request = PageRequest(
            start, log, {"state": state_in(drawn), "do": action, **rng.choice(ANSWERS)}
        )
        drawn, state = page(request), request.state
        result = oddsmith.infer(kb, state.answers, **policy)
        if not (state.question or state.finished or state.going_on):
            assert (request.question and request.question.name) == result.next
        for goal in list(kb.goals)[:3]:
            if not kb.goals[goal].exclusive:
                assert f'width="{100 * result[goal].probability:.2f}%"' in drawn
