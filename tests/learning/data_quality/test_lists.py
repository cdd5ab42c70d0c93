import numpy as np
import pytest

from oddsmith import loads
from tests.learning.tables import advised, csv
from tests.support import run

SLOTS = """belt,squeal,hot smell,
    belt,hot smell,squeal,
    belt,squeal,,
    belt,slow,squeal,hot smell
    bearing,rumble,slow,
    bearing,slow,rumble,
    bearing,rumble,hot smell,
    bearing,hot smell,slow,rumble"""
TICKED = """Which apply?,Fault
    "Slow, Costly",yes
    "Costly, Slow",yes
    "Slow, Confusing, Costly",yes
    Costly,yes
    Confusing,no
    "Slow, Confusing",no
    Slow,no
    Confusing,no"""
SIGNS, COMPLAINTS = {"squeal", "hot_smell", "slow", "rumble"}, {"slow", "costly", "confusing"}


@pytest.mark.parametrize(
    ("text", "items"),
    [
        (f"Fault,Sign 1,Sign 2,Sign 3\n{SLOTS}", SIGNS),
        (f"Fault,dx1,dx2,dx3\n{SLOTS}", SIGNS),
        (f"Fault,First sign,Second sign,Third sign\n{SLOTS}", SIGNS),
        (f"Fault,sign_a,sign_b,sign_c\n{SLOTS}", SIGNS),
        (TICKED, COMPLAINTS),
        (TICKED.replace(", ", ";"), COMPLAINTS),
        (TICKED.replace(", ", " | "), COMPLAINTS),
    ],
)
def test_the_warning_names_the_flag_that_learns_the_items(tmp_path, text, items):
    arguments = ["learn", csv(tmp_path, text), "--target", "Fault"]
    followed = run(*arguments, *advised(run(*arguments).stderr, "--list"))
    assert "--list" not in followed.stderr
    kinds = {name: question.kind for name, question in loads(followed.stdout).evidence.items()}
    assert kinds == dict.fromkeys(items, "yes/no")


@pytest.mark.parametrize("are_codes", [True, False])
def test_numbers_in_slots_are_a_list_only_if_no_row_repeats_one(tmp_path, are_codes):
    random = np.random.default_rng(0)
    rows = (100 + random.choice(12, 3, replace=not are_codes) for _ in range(100))
    lines = (f"{a},{b},{c},{n % 2}" for n, (a, b, c) in enumerate(rows))
    said = run("learn", csv(tmp_path, "\n".join(["x1,x2,x3,h", *lines])), "--target", "h").stderr
    assert ("--list 'x*'" in said) == are_codes


def test_a_repeated_heading_is_offered_once(tmp_path):
    said = run("learn", csv(tmp_path, f"Fault,Tag,Tag,Tag\n{SLOTS}"), "--target", "Fault").stderr
    assert "help: --list Tag learns" in said


def test_a_pattern_that_would_take_in_another_column_is_not_offered(tmp_path):
    rows = "\n".join(f"{row},{'ab'[n % 2]}" for n, row in enumerate(SLOTS.splitlines()))
    cases = csv(tmp_path, f"Fault,Sign 1,Sign 2,Sign 3,Sign seen by\n{rows}")
    assert "--list 'Sign 1' --list 'Sign 2'" in run("learn", cases, "--target", "Fault").stderr


def test_one_scale_for_several_questions_and_commas_in_a_value_are_no_lists(tmp_path):
    scale, towns = ["agree", "neutral", "disagree"], ["Salem, OR", "Bend, OR", "Salem, MA"]
    rows = (f'{scale[n % 3]},{scale[n // 3 % 3]},"{towns[n % 3]}",{n % 2}' for n in range(18))
    cases = csv(tmp_path, "\n".join(["Q1,Q2,town,h", *rows]))
    assert "--list" not in run("learn", cases, "--target", "h").stderr
