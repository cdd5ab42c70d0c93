"""Intervals, totals of points and titles, as people see them."""

import random
import re

import pytest

import oddsmith
from oddsmith.reports.case.beliefs import coarse_percent
from oddsmith.reports.case.wording import condition_text
from tests.consultation.awkward import choice, loaded, signs, written
from tests.reports.bases import causes
from tests.support import run, seeds


def shown(*arguments, input=None):
    return " ".join(run(*arguments, input=input).stdout.split())


@pytest.mark.parametrize(
    ("belief", "width", "thresholds", "text"),
    [
        (0.0812, 0.58, (), "8%"),
        (0.00512, 0.58, (), "1%"),
        (0.00412, 0.58, (), "0.4%"),
        (0.02134, 0.02, (), "2.1%"),
        (0.0204, 0.58, (0.02,), "2.04%"),
        (0.0246, 0.58, (0.0225,), "2.5%"),
        (0.9971, 0.1, (), "99.7%"),
        (0.12345, 0, (), "12.3%"),
        (0.12345, 1e-9, (), "12.3%"),
    ],
)
def test_no_more_digits_than_the_interval_bears(belief, width, thresholds, text):
    assert coarse_percent(belief, width, thresholds) == text


def test_rounding_never_takes_a_belief_to_the_other_side():
    for seed in seeds(2000):
        draw = random.Random(seed)
        threshold = draw.choice([0.02, 0.025, 0.5, 0.995])
        belief = min(threshold * draw.uniform(0.7, 1.3), 0.9998)
        figure = float(coarse_percent(belief, draw.random(), [threshold]).rstrip("%"))
        assert 0 < figure < 100
        assert (figure - 100 * threshold) * (belief - threshold) > 0


@pytest.mark.parametrize("command", ["infer", "consult"])
def test_an_interval_that_straddles_a_threshold_is_said_to(tmp_path, command):
    # From even odds, the ends are 0.5/1.5 and 8/9, and then 1.5/2.5 and 8/9.
    text = shown(command, written(tmp_path, signs(1, ls="2 (0.5 to 8)")), "s1=yes")
    assert "67% (95% interval 33% to 89%)" in text
    assert "straddles the threshold of 50%, so the sources allow no or yes" in text
    # ln 2 is 0.98 standard deviations of ln(4)/1.96.
    assert "same decision is about 84%" in text
    text = shown(command, written(tmp_path, signs(1, ls="2 (1.5 to 8)")), "s1=yes")
    assert "67% (95% interval 60% to 89%)" in text
    assert "straddles" not in text


def test_doubt_between_values(tmp_path):
    document = causes(2, signs=1)
    document["rules"][0]["likelihood"] = {"c1": "50% (20% to 80%)", "c2": 0.4}
    text = shown("infer", written(tmp_path, document), "s1=yes")
    assert "95% interval 33% to 67%" in text
    assert "also allow a decision other than c1" in text


@pytest.mark.parametrize(
    ("score", "published"),
    [
        (0, "6% (95% interval 4% to 8%)"),
        (4, "23% (95% interval 18% to 28%)"),
        (7, "49% (95% interval 43% to 56%)"),
    ],
)
def test_the_wells_score_gives_the_prevalences_of_ceriani(score, published):
    assert published in shown("infer", "pulmonary_embolism", f"wells={score}")


@pytest.mark.parametrize("command", ["infer", "consult"])
def test_a_total_with_its_items(command):
    text = shown(command, "pulmonary_embolism", "dvt_signs=y", "heart_rate=80", "likeliest=70%")
    text = text.replace(": ", " ")
    assert "Wells score 3 to 11, taken as unknown" in text
    assert "+3 Are there symptoms and signs of a deep vein thrombosis? yes" in text
    assert "0 or +3 Is embolism more likely than any other diagnosis? 70%" in text
    assert "0 What is the heart rate? (scores if it is above 100 /min) 80 /min" in text


def test_a_range_that_one_band_holds_is_a_reason():
    text = shown("infer", "pulmonary_embolism", "dvt_signs=y", "likeliest=y", "cancer=y")
    assert re.search(r"×3.84 \S+ Wells score: 7 to 12.5 source", text)
    assert "taken as unknown" not in text


def coma_scale():
    sizes = {"eye": 4, "verbal": 5, "motor": 6}
    levels = {name: range(1, size + 1) for name, size in sizes.items()}
    evidence = {name: {"values": [f"L{n}" for n in own]} for name, own in levels.items()}
    points = {f"{name} = L{n}": n for name, own in levels.items() for n in own}
    return {
        "evidence": evidence | {"scale": {"points": points}},
        "hypotheses": {"severe": {"prior": 0.2}},
        "rules": [{"if": "scale <= 8", "then": "severe", "ls": 16, "ln": 0.25}],
    }


def test_the_values_of_one_choice_cannot_all_score(tmp_path):
    path = written(tmp_path, coma_scale())
    text = shown("infer", path, "eye=L1", "motor=L2", "verbal=unknown")
    assert "scale: 4 to 8 The rules treat all of that range alike" in text
    assert "+1 eye: L1 +2 motor: L2 +1 to +5 verbal: unknown" in text
    assert "Belief 80%" in text
    # 4 and 4, and at least 1 more, are above 8.
    result = oddsmith.infer(path, {"eye": "L4", "motor": "L4"})
    assert (result["severe"].probability, result.next) == (pytest.approx(1 / 17), None)


def test_points_by_value_are_refused_with_the_way_to_write_them(tmp_path):
    document = coma_scale()
    document["evidence"]["scale"]["points"] = {"eye": {"L1": 1, "L2": 2}}
    assert "an item of its own" in run("infer", written(tmp_path, document)).stderr


def test_an_interval_cannot_be_changed():
    with pytest.raises(AttributeError):
        oddsmith.load("pulmonary_embolism").rules[1].weights.numbers[0].low = 0


def test_a_total_that_is_left_out_says_what_it_hides():
    items = ["dvt_signs=y", "likeliest=y", "immobile=n", "earlier_clot=n", "haemoptysis=n"]
    case = ["infer", "pulmonary_embolism", *items, "cancer=n", "d_dimer=n"]
    # Odds of 1:4 and 0.03/0.41 make 2.1% with a ratio of 1.19, and 6.6% with one of 3.84.
    caution = "6 to 7.5. If it were known, the decision would be “Rule out” or “Test further”."
    assert caution in shown(*case, "heart_rate=unknown")
    assert "Caution" not in shown(*case)
    assert "Caution" not in shown(*case, "heart_rate=unknown", "scan=n")


def test_a_total_at_odds_with_its_items():
    case = ["infer", "pulmonary_embolism", "dvt_signs=y", "likeliest=y"]
    caution = "Caution “Wells score” was given as 0, but its items make it 6 to 12.5."
    assert caution in shown(*case, "wells=0")
    assert "was given as" not in shown(*case, "wells=7")


def test_a_total_given_outright():
    text = shown("consult", "pulmonary_embolism", "wells=0", "cancer=y")
    assert "Wells score: 0 Given outright, so its items do not count." in text


@pytest.mark.parametrize("line", ["2", "b", "it is blue"])
def test_a_title_stands_for_its_value(tmp_path, line):
    document = choice("r", "b")
    document["evidence"]["kind"]["titles"] = {"r": "It is red", "b": "It is blue"}
    saved = tmp_path / "case.yaml"
    text = shown("consult", written(tmp_path, document), "--save", saved, input=f"{line}\n")
    assert "1. It is red 2. It is blue" in text
    assert "×0.25 Which kind? It is blue" in text
    assert "kind: b" in saved.read_text()


def test_a_place_in_the_list_is_never_taken_for_a_title(tmp_path):
    document = choice("four", "two")
    document["evidence"]["kind"]["titles"] = {"four": "2 and 2 doors", "two": "1 and 1 door"}
    text = shown("consult", written(tmp_path, document), input="2\n1 and 1 door\n")
    assert text.count("Noted") == 1
    assert "Noted: Which kind? 1 and 1 door." in text


@pytest.mark.parametrize(
    ("condition", "words"),
    [
        ("2% <= belief(h) < 60%", "the belief in h is at least 2% and below 60%"),
        ("belief(cause = c1) > 50%", "the belief in c1 is above 50%"),
        ("decision(h) != no", "the decision on h is not no"),
        ("not (s1 and s2)", "“Is sign 1 there?” is no or “Is sign 2 there?” is no"),
        (
            "h and (s1 or s2)",
            "h is more likely than at first and (“Is sign 1 there?” is yes or "
            "“Is sign 2 there?” is yes)",
        ),
    ],
)
def test_a_gate_in_words(condition, words):
    document = causes(3)
    document["hypotheses"]["h"] = {"prior": 0.1}
    document["evidence"]["s3"] = {"ask_when": condition}
    kb = loaded(document)
    assert condition_text(kb, kb.questions["s3"].ask_when) == words
