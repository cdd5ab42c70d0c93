"""The unrolled interview, held to a live one."""

import random
import re

import pytest

import oddsmith
from oddsmith.consultation.what_if import outcomes
from oddsmith.errors import ContradictionError
from oddsmith.exporting import unrolling
from oddsmith.exporting.unrolling import Fork, unrolled
from oddsmith.reports.case.totals import total_cautions
from tests.networks import flat_document, loaded, random_network
from tests.support import run, seeds

POLICIES = [{}, {"mistake": 40}, {"budget": 3}, {"stop_at": "80%"}, {"order": "file"}]

THREE_OF_FIVE = oddsmith.loads("""
evidence: {a: A?, b: B?, c: C?, d: D?, e: E?, n: {points: {a: 1, b: 1, c: 1, d: 1, e: 1}}}
hypotheses: {h: {prior: 0.2}}
rules: [{if: n >= 3, then: h, ls: 9}]
""")


def steps_of(kb, order="best", **policy):
    return unrolled(oddsmith.Consultation(kb, order=order, **policy).result(), order)


def follow(kb, step, rng, **policy):
    """One random path, through the diagram and through a consultation."""
    live = oddsmith.Consultation(kb, **policy)
    while isinstance(step, Fork):
        assert live.next_question().name == step.question.name
        answers = [outcome.answer for outcome in outcomes(live.result(), step.question.name)]
        answer, (_, target) = rng.choice(list(zip(answers, step.branches, strict=True)))
        try:
            live.answer(step.question.name, answer)
        except ContradictionError:
            assert target.stopped is None
            return
        step = target
    result = live.result()
    assert (None, step.stopped) == (result.next, result.stopped)
    decided = {name: result[name].decision for name in kb.goals}
    assert dict(step.decisions) == {name: made for name, made in decided.items() if made}
    assert {name: band is None for name, band in step.bands} == {
        name: total.taken_as_unknown for name, total in result.totals.items()
    }
    for name, total in result.totals.items():
        assert min(step.figures[name]) <= total.low <= total.high <= max(step.figures[name])
    assert [*dict(step.doubts)] == [goal for goal in kb.goals if any(total_cautions(result, goal))]


@pytest.mark.parametrize("seed", seeds(20))
def test_every_path_is_that_of_a_consultation(seed):
    kb, policy = random_network(seed, published=True), POLICIES[seed % len(POLICIES)]
    steps, rng = steps_of(kb, **policy), random.Random(seed)
    for _ in range(4):
        follow(kb, steps[0], rng, **policy)
    for place, step in enumerate(steps):
        assert all(steps.index(to) > place for _, to in getattr(step, "branches", ()))


def test_repairs_follow_the_policy_too():
    kb, rng = oddsmith.load("no_internet"), random.Random(0)
    first = steps_of(kb, budget=6)[0]
    for _ in range(8):
        follow(kb, first, rng, budget=6)


def test_equal_branches_are_merged():
    # All that matters is how many said yes (0 to 2), how many did not (0 to 2), and whether any
    # of those was unknown, which leaves a no in doubt.
    steps = steps_of(THREE_OF_FIVE, "file")
    assert [isinstance(step, Fork) for step in steps] == [True] * 3 * 5 + [False] * 3


def test_a_score_of_many_items_unrolls_as_it_is_put():
    items = {f"item{n}": 1 + n % 2 for n in range(11)}
    kb = loaded(
        {
            "evidence": {name: {} for name in items}
            | {"score": {"points": items | {"item0 and item1": 2}}},
            "hypotheses": {"h": {"prior": 0.2}},
            "rules": [
                {"if": "score >= 8", "then": "h", "ls": 9},
                {"if": "item2", "then": "h", "ls": 1.1, "ln": 0.4},
            ],
        }
    )
    first, rng = steps_of(kb, "file")[0], random.Random(0)
    for _ in range(20):
        follow(kb, first, rng, order="file")


def test_the_manuals_example_fits(tmp_path):
    assert run("export", "pulmonary_embolism", "-o", tmp_path / "page.html").exit_code == 0


@pytest.mark.parametrize("name", ["page.html", "chart.mmd"])
def test_an_ending_gives_the_score_or_warns_that_it_is_missing(name, tmp_path):
    oddsmith.export(THREE_OF_FIVE, tmp_path / name, order="file")
    text = (tmp_path / name).read_text("utf-8").replace("#58;", ":")
    assert "n: 3 to 5" in text
    assert "n: taken as unknown" in text
    assert "If the points were known, the decision would be no or yes." in text


def test_too_large_a_tree_is_refused_early_with_a_budget_that_fits(monkeypatch):
    kb, planned, plan = loaded(flat_document(0, 40)), [], unrolling._Tree._steps
    monkeypatch.setattr(unrolling._Tree, "_steps", lambda t, c: planned.extend(c) or plan(t, c))
    with pytest.raises(oddsmith.OddsmithError, match="set a budget") as refusal:
        steps_of(kb, "file")
    assert len(planned) < unrolling.MOST_STATES / 20
    budget = int(re.search(r"(\d+) is sure to fit", refusal.value.help)[1])
    assert unrolling.MOST_STATES / 10 < 3**budget <= unrolling.MOST_STATES / 2


def test_a_flowchart_keeps_an_authors_text_as_text(tmp_path):
    kb = loaded(
        {
            "title": "%%{init: {}}%%\nclick s1",
            "evidence": {"a": {"ask": '<b>"Hot"</b> | `x`?'}},
            "hypotheses": {"h": {"prior": 0.2}},
            "rules": [{"if": "a", "then": "h", "ls": 9}],
        }
    )
    oddsmith.export(kb, tmp_path / "chart.mmd")
    start, comment, *lines = (tmp_path / "chart.mmd").read_text("utf-8").splitlines()
    assert (start, comment.count("%"), "{" in comment) == ("flowchart TD", 2, False)
    settled = "Settled#58; no further answer could change a decision."
    assert [line.strip() for line in lines] == [
        's1["#60;b#62;#34;Hot#34;#60;/b#62; #124; #96;x#96;?"]',
        f's2(["h#58; yes<br>{settled} That takes any “don’t know” as final."])',
        f's3(["h#58; no<br>{settled} That takes any “don’t know” as final."])',
        's1 -->|"yes"| s2',
        's1 -->|"no or don’t know"| s3',
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-o", "out.pdf"], "end it in .sql"),
        (["-o", "out.sql", "--budget", "0"], "no use for budget"),
        (["-o", "out.sql", "--table", "a."], "needs a name"),
        (["-o", "out.html", "--table", "t"], "only a query"),
        (["-o", "out.html"], "set a budget"),
    ],
)
def test_a_refusal_writes_nothing(tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    result = run("export", "mushroom", *arguments)
    assert (result.exit_code, message in result.stderr) == (1, True)
    assert list(tmp_path.iterdir()) == []
