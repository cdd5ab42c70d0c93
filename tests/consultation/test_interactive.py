import pytest

import oddsmith
from oddsmith.consultation.interactive import InteractiveConsultation
from tests.consultation.awkward import loaded, signs


def answer_yes_until_it_stops(interview):
    while question := interview.question_after(interview.result()):
        interview.answer(question, "yes")
    return interview.stop(interview.result()), len(interview.answers)


def pausing(kb, **settings):
    interview = InteractiveConsultation(kb, **settings)
    interview.pauses = True
    return interview


def test_it_pauses_once_where_a_mistake_of_100_questions_would_stop():
    kb = loaded(signs(21))
    _, asked = answer_yes_until_it_stops(InteractiveConsultation(kb, mistake=100))
    interview = pausing(kb)
    assert answer_yes_until_it_stops(interview) == ("pause", asked)
    assert interview.result().chance_wrong("h") == pytest.approx(1 / (1 + 3**asked))
    assert 0 <= interview.result().remaining.chance_of_change < 0.1
    for expected in (11, 21):
        interview.go_on()
        assert answer_yes_until_it_stops(interview) == ("settled", expected)


@pytest.mark.parametrize("settings", [{"prove": True}, {"budget": 50}, {"stop_at": "100%"}])
def test_a_policy_leaves_no_pause(settings):
    assert answer_yes_until_it_stops(pausing(loaded(signs(21)), **settings)) == ("settled", 11)


def test_the_pause_does_not_come_before_the_first_question():
    kb = oddsmith.load("chest_pain")
    assert oddsmith.infer(kb, mistake=100).stopped == "mistake"
    assert answer_yes_until_it_stops(pausing(kb))[1] > 1


@pytest.mark.parametrize(
    ("test", "ls", "expected"),
    [({}, 100, "test"), ({"ask_when": "s1"}, 1000, "test"), ({}, 1000, "pause")],
)
def test_no_pause_comes_before_a_test_that_is_gated_or_may_well_change_the_decision(
    test, ls, expected
):
    """The test is too dear to pay, and is negative in about 19% of cases, or else in 2%."""
    prior, ln = (0.6, 0.01) if ls == 100 else (0.95, 0.001)
    document = {
        "interview": {"first": ["s1"]},
        "evidence": {"s1": {}, "s2": {}, "test": {"cost": 10**6, **test}},
        "hypotheses": {"h": {"prior": prior}},
        "rules": [
            {"if": "s1", "then": "h", "ls": 3, "ln": 0.01},
            {"if": "s2", "then": "h", "ls": 1.01, "ln": 0.99},
            {"if": "test", "then": "h", "ls": ls, "ln": ln},
        ],
    }
    interview = pausing(loaded(document), given=[("s1", "yes"), ("s2", "yes")])
    assert interview.questions_in_a_mistake
    question = interview.question_after(interview.result())
    assert (question.name if question else interview.stop(interview.result())) == expected


def test_two_consultations_that_save_to_one_file_lose_nothing(tmp_path):
    kb, file = loaded(signs(3)), tmp_path / "case.yaml"
    one, other = InteractiveConsultation(kb), InteractiveConsultation(kb)
    one.keep_saving(file)
    other.keep_saving(file)
    for interview, name in ((one, "s1"), (other, "s2"), (one, "s3")):
        interview.answer(name, "yes")
        interview.write()
    assert (one.save_notice, "case-2.yaml" in other.save_notice) == (None, True)
    for interview in (one, other):
        assert oddsmith.Consultation(kb, resume=interview.file).answers == interview.answers
