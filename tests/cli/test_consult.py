import json
import subprocess
import sys

import pytest

import oddsmith
from oddsmith.formats.loading import bundled
from tests.consultation.awkward import signs, written
from tests.support import run


@pytest.fixture
def kb(tmp_path):
    return written(tmp_path, signs(5))


@pytest.fixture
def file(tmp_path):
    return tmp_path / "case.yaml"


@pytest.mark.parametrize("name", bundled())
def test_every_bundled_base_can_be_consulted_to_the_end(name):
    result = run("consult", name, "--order", "file", input="why\n" + "unknown\n" * 100)
    assert result.exit_code == 0
    assert "Press Enter for the summary" in result.stdout
    stops = {"no_internet": "Not fixed", "pulmonary_embolism": "not called for in this case"}
    assert stops.get(name, "no further answer could change a decision") in result.stdout


def test_the_number_is_the_one_that_infer_gives():
    case = ["chest_pain", "st_depression=yes", "typical_pain=70%", "--prior", "acs=3%"]
    belief = json.loads(run("infer", *case, "--json").stdout)["hypotheses"]["acs"]["probability"]
    assert f"Belief: {100 * belief:.3g}%, from a prior of 3%" in run("consult", *case).stdout


def test_resuming_keeps_the_answers_and_the_settings(kb, file):
    settings = ["--prior", "h=10%", "--threshold", "h=20%", "--goal", "h"]
    run("consult", kb, "s5=no", "--save", file, *settings, input="y\n")
    output = run("consult", kb, "s5=yes", "--resume", file, "--save", file).stdout
    assert "With --prior h=10% --threshold h=20% --goal h" in output
    assert "Decision: yes\n  Advice: Act now.\n  Belief: 50%, from a prior of 10%" in output


def test_resuming_alone_leaves_the_file_and_says_so(kb, file):
    file.write_text("answers: {s1: yes}")
    assert run("consult", kb, "--resume", file).stderr == ""
    assert "is as it was" in run("consult", kb, "--resume", file, input="y\n").stderr
    assert file.read_text() == "answers: {s1: yes}"


def test_a_refused_answer_is_named_and_stays_in_the_file(kb, file):
    file.write_text("answers: {s1: yes, rash: no}")
    result = run("consult", kb, "--resume", file, "--save", file, input="y\n")
    assert "warning: the saved answer rash=no is not used" in result.stderr
    assert "Saved, but not used: rash=no" in result.stdout
    assert "rash" in file.read_text()


@pytest.mark.parametrize("text", ["answers: {s1: yes}", "My notes"])
def test_save_replaces_no_file_but_the_one_resumed(kb, file, tmp_path, text):
    file.write_text(text)
    other = tmp_path / "other.yaml"
    other.write_text("answers: {s2: no}")
    for flags in ([], ["--resume", other]):
        result = run("consult", kb, "--save", file, *flags, input="y\n")
        assert (result.exit_code, result.stdout, file.read_text()) == (1, "", text)


@pytest.mark.parametrize("name", ["kb.yaml", "missing/case.yaml", "."])
def test_a_file_that_cannot_be_saved_to_is_refused_before_any_question(kb, name):
    before = kb.read_text()
    result = run("consult", kb, "--save", kb.parent / name, input="y\n")
    assert (result.exit_code, result.stdout, kb.read_text()) == (1, "", before)


def test_a_faulty_command_line_leaves_the_saved_answers(kb, file):
    file.write_text("answers: {s1: yes}")
    assert run("consult", kb, "s2=purple", "--resume", file, "--save", file).exit_code == 1
    assert file.read_text() == "answers: {s1: yes}"


def test_a_killed_process_loses_nothing(kb, file):
    command = [sys.executable, "-m", "oddsmith", "consult", kb, "--order=file", "--save", file]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(b"y\n-2\n")
        process.stdin.flush()
        assert any(b"Noted: Is sign 2" in line for line in process.stdout)
        process.kill()
    resumed = oddsmith.Consultation(oddsmith.load(kb), resume=file)
    assert resumed.answers == {"s1": "yes", "s2": "certainty -2"}


def test_headless_commands_never_import_textual():
    script = """
import sys
from oddsmith.cli.main import main
for words in (["--help"], ["infer", "cloncurry"], ["consult", "cloncurry"]):
    main(words, standalone_mode=False)
assert "textual" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], input=b"y\n", capture_output=True, check=True)


@pytest.mark.parametrize(
    ("typed", "outcome", "stopped"),
    [
        ("y\ny\ny\n\nno\n", "no", "settled"),
        ("y\ny\ny\n", None, "settled"),
        ("y\nfinish\n70%\n", None, "early"),
    ],
)
def test_a_finished_consultation_is_logged_with_its_outcome(kb, tmp_path, typed, outcome, stopped):
    log = tmp_path / "cases.jsonl"
    assert "recorded in" in run("consult", kb, "--log", log, input=typed).stderr
    case = json.loads(log.read_text())
    assert (case["s1"], case["h"], case["log_stopped"]) == ("yes", outcome, stopped)


@pytest.mark.parametrize("typed", ["y\n", "y\nquit\n"])
def test_one_that_breaks_off_is_not_logged(kb, tmp_path, typed):
    log = tmp_path / "cases.jsonl"
    assert "was not finished" in run("consult", kb, "--log", log, input=typed).stderr
    assert log.read_text() == ""


def test_a_restart_logs_a_finished_consultation_once_and_an_unfinished_one_never(kb, tmp_path):
    log = tmp_path / "cases.jsonl"
    typed = "n\nrestart\n" + "y\ny\ny\nrestart\nyes\n" + "undo\nn\nfinish\nno\n"
    run("consult", kb, "--log", log, input=typed)
    cases = map(json.loads, log.read_text().splitlines())
    assert [(case["s1"], case["h"]) for case in cases] == [("yes", "yes"), ("no", "no")]


def test_the_log_is_neither_the_base_nor_the_saved_file(kb, file):
    before = kb.read_text()
    for flags in (["--log", kb], ["--log", file, "--save", file]):
        result = run("consult", kb, *flags, input="y\ny\ny\n")
        assert (result.exit_code, result.stdout, kb.read_text()) == (1, "", before)


@pytest.mark.parametrize(
    ("values", "typed", "meant"),
    [("None, 1-2, 3 or more", "C", "3 or more"), ("b, 1-2, a", "a", "a")],
)
def test_letters_pick_among_numbers_and_words(values, typed, meant, tmp_path):
    (tmp_path / "kb.yaml").write_text(
        f"evidence: {{risks: {{ask: 'Risks?', values: [{values}]}}}}\n"
        "hypotheses: {h: {prior: 0.2}}\nrules: [{if: 'risks = \"1-2\"', then: h, ls: 9}]"
    )
    assert f"Risks? {meant}." in run("consult", tmp_path / "kb.yaml", input=f"{typed}\n").stdout
