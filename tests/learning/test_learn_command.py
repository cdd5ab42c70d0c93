"""What `oddsmith learn` tells its user about the file that it has written."""

import shlex

import polars as pl

import oddsmith
from tests.learning.tables import findings, saved
from tests.support import run


def with_telling_blanks():
    cases = findings(600, {"high": (0.8, 0.2), "untested": (0.05, 0.6)})
    lactate = pl.when(~pl.col("untested")).then(pl.col("high") * 3.0 + 1.5)
    return cases.select("h", **{"Lactate level": lactate})


def test_it_gives_the_flags_that_later_commands_need_and_counts_a_fixed_rule_apart(tmp_path):
    file, kb = saved(tmp_path, with_telling_blanks()), tmp_path / "kb.yaml"
    flags = ["--special", "Lactate level="]
    said = run("learn", file, "--target", "h", "--rules", "2", "-o", kb, *flags).stderr
    assert "wrote 2 rules and 1 fixed rule" in said
    assert shlex.split(said.partition("the same flags:")[2]) == flags


def test_a_card_says_that_a_number_does_not_answer_its_blank(tmp_path):
    words = ["--target", "h", "--method", "points", "--special", "Lactate level="]
    said = run("learn", saved(tmp_path, with_telling_blanks()), *words).stderr
    assert "give lactate_level_is_blank=no beside it" in said


def test_a_few_rules_for_many_classes_come_with_a_caution(tmp_path):
    cases = [{"sign": sign, "h": f"cause {sign}"} for sign in "abcde" * 20]
    said = run("learn", saved(tmp_path, cases), "--target", "h", "--rules", "1").stderr
    assert "each of 5 classes rests on few answers" in said


def test_a_logs_own_record_is_no_evidence(tmp_path):
    cases = findings(100, {"log_in_fails": (0.8, 0.2), "fever": (0.7, 0.3)})
    cases = cases.with_columns(log_decision_h=pl.col("h"))
    logged = cases.with_row_index("log_id")
    kb = oddsmith.loads(run("learn", saved(tmp_path, logged), "--target", "h").stdout)
    assert set(kb.evidence) == {"log_in_fails", "fever"}
