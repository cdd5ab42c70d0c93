import json
import re
import subprocess
import sys
from html.parser import HTMLParser

import pytest

from oddsmith.cli.commands.check import command
from tests.checking.bases import flat, lattice, many_goals
from tests.support import ROOT, run

MANUAL = (ROOT / "docs" / "checks.md").read_text(encoding="utf-8")


@pytest.fixture
def file_of(tmp_path):
    def write(document, name="kb.yaml"):
        text = document if isinstance(document, str) else json.dumps(document, indent=1)
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


def words(result):
    return " ".join(result.stdout.split())


def keys_in(document):
    if isinstance(document, dict):
        inner = [v for key, v in document.items() if key != "witness"]
        return {*document, *keys_in(inner)} - {"class_a", "fault", "embolism"}
    return set().union(*map(keys_in, document)) if isinstance(document, list) else set()


def test_useless_evidence_teaches_the_idea_on_one_screen():
    result = run("check", "useless_evidence")
    assert (result.exit_code, result.stderr) == (0, "")
    assert len(result.stdout.splitlines()) <= 24
    for fact in (
        "yes leads to 93.3%, and the decision is yes",
        "no leads to 60%, and the decision is yes",
        "error is 0.2 before asking it alone, and 0.2 after",
        "LN below 0.25",
        "I0 = 0.322",
    ):
        assert fact in words(result)


def test_strict_fails_on_warnings_and_a_sound_file_says_so():
    assert run("check", "useless_evidence", "--strict").exit_code == 1
    for flag in ("--prior=class_a=50%", "--threshold=class_a=70%"):
        result = run("check", "useless_evidence", "--strict", flag)
        assert result.exit_code == 0
        assert result.stdout.splitlines()[-1].startswith("No problems.")


def test_one_question_is_explained_with_its_witness(file_of):
    result = run("check", file_of(flat([(3.5, 0.375)] * 2, prior=0.8)), "--evidence", "E0")
    assert "e0 is supporting" in words(result)
    assert (
        "But with e1=no: yes leads to 84%, and the decision is yes "
        "no leads to 36%, and the decision is no"
    ) in words(result)


def test_an_item_that_does_nothing_alone_has_no_belief_in_the_table(file_of):
    kb = file_of("""
evidence: {a: A, b: B, c: C, total: {points: {a: 1, b: 1, c: 1}}}
hypotheses: {h: {prior: 20%}}
rules: [{if: total >= 2, then: h, ls: 9, ln: 0.5}]
""")
    output = run("check", kb).stdout
    assert "3 supporting" in output
    assert "Leads to" not in output


def test_a_misspelt_question_suggests_the_nearest():
    result = run("check", "chest_pain", "--evidence", "diabetis")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "did you mean 'diabetes'?" in result.stderr


def test_the_manual_has_every_flag_and_json_key(file_of):
    cases = file_of("x\nyes\nno\n", "cases.csv")
    document = json.loads(run("check", "useless_evidence", "--json", "--cases", cases).stdout)
    assert document["usefulness"][0]["cases"] == {"answered": 2, "changed": 0, "share": 0}
    others = (run("check", kb, "--json").stdout for kb in ("car_wont_start", "pulmonary_embolism"))
    document = [document, *map(json.loads, others)]
    flags = [flag for option in command.params for flag in option.opts if flag.startswith("--")]
    assert [word for word in (*flags, *keys_in(document)) if f"`{word}" not in MANUAL] == []


@pytest.mark.parametrize("text", ["rules: [", "hypotheses: {h: {prior: 85}}", "\0\1\2", ""])
def test_a_file_that_does_not_load_still_gives_the_document(file_of, text):
    result = run(
        "check", path := file_of(text), "--json", "--report", page := path.with_name("p.html")
    )
    document = json.loads(result.stdout)
    assert (result.exit_code, document["usefulness"]) == (1, [])
    assert {(p["level"], p["file"]) for p in document["problems"]} == {("error", str(path))}
    assert not page.exists()


def test_a_missing_file_is_a_problem_with_a_suggestion():
    result = run("check", "chest_pian")
    assert result.exit_code == 1
    assert "unreadable-file" in result.stdout
    assert "did you mean 'chest_pain'?" in result.stdout


def test_cases_are_read_with_the_usual_flags(file_of):
    kb = file_of(flat([(9, 0.1), (9, 0.1)], prior=0.3))
    cases = file_of("e0;other\nja;1\nno;2\n;3\nno;4\n", "cases.csv")
    result = run("check", kb, "--cases", cases, "--yes", "ja")
    assert result.exit_code == 0
    assert re.search(r"(?m)^  e0 .* 25% +100% +3\b", result.stdout)
    assert "warning[no-column]: no column for e1" in result.stdout
    assert run("check", kb, "--cases", cases).exit_code == 1
    assert run("check", kb, "--yes", "ja").exit_code == 2


def test_a_long_table_keeps_what_is_useless(file_of):
    kb = file_of(lattice(100))
    short, whole = run("check", kb).stdout, run("check", kb, "--all").stdout
    assert len(short.splitlines()) < 80
    assert re.search("e99 +useless", short)
    assert "80 decisive, which --all shows" in short
    assert len(re.findall(r"(?m)^  e\d+ +(decisive|useless)", whole)) == 100


def test_many_goals_are_summed_up(file_of):
    result = run("check", file_of(many_goals(30, findings=10, each=4)))
    assert len(result.stdout.splitlines()) < 130
    assert "10 more goals" in result.stdout
    assert "more of supporting-evidence" in result.stdout


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.texts, self.labels = set(), set(), []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.labels += [value for key, value in attrs if key == "aria-label"]
        assert all(value.startswith("#") for key, value in attrs if key.endswith(("href", "src")))

    def handle_data(self, data):
        self.texts.add(data.strip())


def test_the_report_is_one_page_with_the_network_and_both_charts(tmp_path):
    assert run("check", "chest_pain", "--report", tmp_path / "check.html").exit_code == 0
    page = Page(tmp_path / "check.html")
    assert len(page.labels) == 3
    assert {"diabetes", "supporting", "threshold 60%", "useless alone"} <= page.texts


def test_an_authors_text_stays_text(file_of, tmp_path):
    odd = "<script>[/]$x^$ \x1b[31m"
    document = {
        "title": odd,
        "evidence": {"a": {"ask": odd, "values": [odd, "plain"]}, "b": {}, "unused": {}},
        "hypotheses": {"h": {"title": odd, "prior": {odd: 0.9, "other": 0.1}}},
        "rules": [
            {"if": "a", "then": "h = other", "lr": {odd: 4, "plain": 0}},
            {"if": "b", "then": "h = other", "ls": 3},
        ],
    }
    for flags in ([], ["--evidence", "b"]):
        result = run("check", file_of(document), "--report", tmp_path / "check.html", *flags)
        assert "<script>[/]$x^$" in result.stdout
        assert "\x1b" not in result.stdout
        assert "script" not in Page(tmp_path / "check.html").tags


def test_the_report_does_not_replace_an_input(file_of):
    kb = file_of(flat([(9, 0.1)], prior=0.3))
    before = kb.read_text()
    result = run("check", kb, "--report", kb)
    assert (result.exit_code, kb.read_text()) == (1, before)


def test_a_plain_check_loads_no_heavy_library():
    code = (
        "import sys; from oddsmith.cli.main import main\n"
        "main(['check', 'chest_pain'], standalone_mode=False)\n"
        "sys.exit(' '.join({'polars', 'matplotlib', 'scipy', 'textual'} & {*sys.modules}) or 0)"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).stderr == b""
