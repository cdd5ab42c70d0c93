"""`oddsmith evaluate`: what it writes, what it says, and how it ends."""

import csv
import io
import json
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import suppress

import openpyxl
import polars as pl
import pytest
from rich.console import Console

import oddsmith
from oddsmith.batch.settings import BatchSettings
from oddsmith.batch.table_run import Run
from oddsmith.cases.readers import decoding
from oddsmith.cases.sources import open_cases
from oddsmith.cases.writers import excel
from oddsmith.reports.batch.terminal import preview
from tests.cases.ward import BELIEFS, HEADER, KB, KB_TEXT, ROWS, csv_text, saved
from tests.support import run

COMMAND = (sys.executable, "-m", "oddsmith", "evaluate", "kb.yaml")
LABELLED = "id,fever,cough,colour,level,flu\n" + (
    "<i>a</i>,yes,yes,,,no\nb,yes,no,,,yes\nc,no,no,,,no\nd,no,yes,,,no\n"
)
FORMULAS = ["=1+1", "+SUM(A1)", "-2+3", "@cmd", " =A1", "\t=A1"]
HARMLESS = ["-5", "+1.5e3", "-1,5", "-5%", "-", "+", "a=b", "<r>a</r>"]

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals, limits or a terminal")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    saved(tmp_path, KB_TEXT, "kb.yaml")
    saved(tmp_path, csv_text())
    return tmp_path


def evaluate(*arguments, input=None):
    return run("evaluate", "kb.yaml", *arguments, input=input)


def rows_of(text, **dialect):
    return list(csv.reader(io.StringIO(text, newline=""), **dialect))


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


@pytest.mark.parametrize("dialect", [{}, {"delimiter": ";"}, {"lineterminator": "\r\n"}])
@pytest.mark.parametrize("count", [3, 5])
def test_piped_rows_come_back_as_typed(dialect, count):
    result = evaluate("-", input=csv_text([HEADER, *ROWS[:count]], **dialect))
    header, *rows = rows_of(result.stdout)
    assert (result.exit_code, result.stderr) == (0, "")
    assert header == [*HEADER, "flu_probability", "flu_decision", "case_error"]
    assert [row[:6] for row in rows] == ROWS[:count]
    assert [float(row[6]) for row in rows] == BELIEFS[:count]


def test_empty_and_repeated_headings_come_back_as_typed():
    header, row = rows_of(evaluate("-", input="x,,x, Fever\n1,2,3,yes\n").stdout)
    assert (header[:4], row[:4]) == (["x", "", "x", " Fever"], ["1", "2", "3", "yes"])


@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx", "parquet", "jsonl"])
@pytest.mark.filterwarnings("ignore:replaced the earlier")
def test_each_format_holds_the_same_results(folder, suffix, monkeypatch):
    monkeypatch.setattr(decoding, "BLOCK_BYTES", 100)
    assert evaluate("cases.csv", "-o", f"out.{suffix}").exit_code == 0
    readers = {
        "csv": pl.read_csv,
        "tsv": lambda path: pl.read_csv(path, separator="\t"),
        "xlsx": lambda path: pl.read_excel(path, engine="openpyxl"),
        "parquet": pl.read_parquet,
        "jsonl": pl.read_ndjson,
    }
    assert readers[suffix](f"out.{suffix}")["flu_probability"].to_list() == BELIEFS
    assert oddsmith.evaluate(KB, f"out.{suffix}").equals(oddsmith.evaluate(KB, "cases.csv"))
    assert names_in(folder) == ["cases.csv", "kb.yaml", f"out.{suffix}"]


@pytest.mark.parametrize("suffix", ["xlsx", "parquet", "jsonl"])
def test_standard_input_may_be_any_format(folder, suffix):
    evaluate("cases.csv", "-o", f"out.{suffix}")
    piped = evaluate("-", input=(folder / f"out.{suffix}").read_bytes())
    assert piped.stdout == evaluate("cases.csv").stdout


def test_bad_rows_are_summed_up_and_the_others_stand():
    result = evaluate("-", input="Audit\n\nid,colour\n1,red\n2,purple\n3,green\n4,purple\n")
    assert result.exit_code == 1
    assert [bool(row[2]) for row in rows_of(result.stdout)[1:]] == [True, False, True, False]
    assert "red, green" in rows_of(result.stdout)[2][4]
    assert "error: colour, rows 5 and 7: for example, 'purple'" in result.stderr


@pytest.mark.parametrize("column", ["=note", "cough"])
def test_formulas_are_written_as_text(folder, column):
    texts = FORMULAS + HARMLESS
    saved(folder, csv_text([[column, "fever"], *([text, "yes"] for text in texts)]))
    guarded = [column.replace("=", "'="), *(f"'{text}" for text in FORMULAS), *HARMLESS]
    assert [row[0] for row in rows_of(evaluate("cases.csv").stdout)] == guarded
    assert [row[0] for row in rows_of(evaluate("cases.csv", "--verbatim").stdout)[1:]] == texts
    evaluate("cases.csv", "-o", "out.tsv")
    assert [r[0] for r in rows_of((folder / "out.tsv").read_text(), delimiter="\t")] == guarded
    evaluate("cases.csv", "-o", "out.xlsx")
    cells = openpyxl.load_workbook("out.xlsx").active["A"]
    assert [str(cell.value) for cell in cells] == [column, *texts]
    assert all(cell.data_type != "f" for cell in cells)


def test_columns_that_text_has_no_type_for(folder):
    pl.DataFrame({"fever": [True], "tags": [["a"]], "raw": [b"\xff"]}).write_parquet("in.parquet")
    for suffix in ("csv", "xlsx", "jsonl", "parquet"):
        assert evaluate("in.parquet", "-o", f"out.{suffix}").exit_code == 0
    assert rows_of((folder / "out.csv").read_text())[1][:2] == ["true", '["a"]']


def test_json_is_the_summary_that_python_gives(folder):
    saved(folder, LABELLED)
    document = json.loads(evaluate("cases.csv", "--truth", "flu", "--json").stdout)
    assert document == oddsmith.score(KB, "cases.csv", "flu").to_dict()
    first = {"cases": 4, "errors": 0, "set_aside": 0, "questions_without_column": []}
    assert first.items() <= document.items()
    assert document["goals"]["flu"]["accuracy"] == 0.75


def test_scores_keep_out_of_piped_rows():
    piped = evaluate("-", "--truth", "flu", input=LABELLED)
    assert len(rows_of(piped.stdout)) == 5
    assert re.search(r"Accuracy +75% +75%", piped.stderr)
    written = evaluate("-", "--truth", "flu", "--interview", "-o", "out.csv", input=LABELLED)
    assert re.search(r"Sensitivity +100%", written.stdout)
    assert "saved" in written.stdout


def test_the_report_is_one_page_with_its_curves_and_mistakes(folder):
    evaluate("-", "--truth", "flu", "--report", "page.html", input=LABELLED)
    page = (folder / "page.html").read_text()
    assert re.findall('aria-label="(.*?) of flu"', page) == [
        "ROC curve",
        "Calibration curve",
        "Decision curve",
    ]
    assert "<td>&lt;i&gt;a&lt;/i&gt;</td><td>yes</td><td>no</td>" in page
    assert "for: fever ×4, cough ×2" in page
    assert not re.search("<script|<link|src=|https?:", page)


@pytest.mark.parametrize("rows", ["", "yes,\n", "yes,no\n"])
def test_a_report_with_too_little_for_curves(folder, rows):
    result = evaluate("-", "--truth", "flu", "--report", "page.html", input=f"fever,flu\n{rows}")
    assert result.exit_code == 0
    assert "<svg" not in (folder / "page.html").read_text()


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["-o", "./cases.csv"], 1, "would replace cases.csv"),
        (["--report", "kb.yaml"], 1, "would replace"),
        (["-o", "out.txt"], 1, "cannot tell the format"),
        (["-o", "absent/out.csv"], 1, "cannot write absent/out.csv"),
        (["--truth", "nam"], 1, "did you mean 'name'"),
        (["--truth", "name", "--positive", "Al", "-o", "out.csv"], 1, "no row has 'Al'"),
        (["--positive", "x"], 2, "--positive needs --truth"),
        (["--stop-at", "95%"], 2, "--stop-at needs --interview"),
        (["--json", "-o", "-"], 2, "both print"),
    ],
)
def test_a_refusal_writes_nothing(folder, arguments, status, message):
    result = evaluate("cases.csv", *arguments)
    assert (result.exit_code, result.stdout) == (status, "")
    assert message in result.stderr
    assert names_in(folder) == ["cases.csv", "kb.yaml"]
    assert (folder / "cases.csv").read_bytes() == csv_text().encode()


def test_more_rows_than_a_sheet_holds(folder):
    saved(folder, "fever\n" + "1\n" * (excel.MAX_ROWS + 1))
    earlier = saved(folder, "earlier", "out.xlsx")
    result = evaluate("cases.csv", "-o", "out.xlsx")
    assert result.exit_code == 1
    assert "a sheet holds 1,048,575 cases" in result.stderr
    assert earlier.read_text() == "earlier"


@posix
@pytest.mark.parametrize("suffix", ["csv", "xlsx", "parquet", "jsonl"])
@pytest.mark.parametrize("room", [500, 5000])
def test_a_full_disk_leaves_the_earlier_output(folder, suffix, room):
    import resource

    saved(folder, "id,fever\n" + "".join(f"{n**5},yes\n" for n in range(2000)))
    earlier = saved(folder, "earlier", f"out.{suffix}")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
    try:
        result = evaluate("cases.csv", "-o", earlier.name)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert result.exit_code == 1
    assert f"error: cannot write {earlier.name}: File too large" in result.stderr
    assert earlier.read_text() == "earlier"
    assert names_in(folder) == ["cases.csv", "kb.yaml", earlier.name]


@posix
def test_an_interrupted_run_leaves_the_earlier_output(folder):
    earlier = saved(folder, "earlier", "out.csv")
    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "-", "-o", "out.csv"], **pipes) as process:
        deadline = time.monotonic() + 60
        process.stdin.write(b"id,fever\n")
        while not any(path.stat().st_size for path in folder.glob(".oddsmith-*")):
            assert time.monotonic() < deadline
            process.stdin.write((b"x" * 500 + b",yes\n") * 2000)
        process.send_signal(signal.SIGINT)
        errors = process.communicate(timeout=60)[1].decode()
    assert process.returncode != 0
    assert "Traceback" not in errors
    assert earlier.read_text() == "earlier"
    assert names_in(folder) == ["cases.csv", "kb.yaml", "out.csv"]


@posix
def test_a_closed_pipe_is_quiet(folder):
    pl.concat([pl.DataFrame(ROWS, HEADER, orient="row")] * 40_000).write_parquet("many.parquet")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "many.parquet"], **pipes) as process:
        assert process.stdout.readline().startswith(b"id,name")
        process.stdout.close()
        assert process.stderr.read() == b""


@posix
def test_a_terminal_gets_progress_and_a_short_table(folder):
    saved(folder, "id,fever\n\x1b]0;title\x07[/],purple\n" + "a case,yes\n" * 29)
    ours, theirs = os.openpty()
    settings = os.environ | {"TERM": "xterm", "COLUMNS": "100", "NO_COLOR": "1"}
    arguments, shown = [*COMMAND, "cases.csv", "--explain"], b""
    with subprocess.Popen(arguments, stdout=theirs, stderr=theirs, env=settings):
        os.close(theirs)
        with suppress(OSError):
            while block := os.read(ours, 65536):
                shown += block
    os.close(ours)
    screen = re.sub(r"\x1b\[[0-9;?]*[A-Za-z]", "", shown.decode())
    assert re.search("Summing up.*100%", screen)
    assert re.search(r"3 +a case +50% +yes +no +\w+\s+for: fever ×4", screen)
    assert "error: fever: 'purple'" in screen
    assert "and 20 more rows" in screen
    assert "\x1b" not in screen


def test_the_short_table_keeps_the_probability_of_an_exclusive_decision(folder):
    kb = oddsmith.loads(
        "evidence: {a: A?}\n"
        f"hypotheses: {{kind: {{prior: {dict.fromkeys('pqrstuvwxy', 0.1)}}}}}\n"
        "rules: [{if: a, then: kind = r, ls: 9}]"
    )
    with open_cases([{"a": "yes"}]) as table:
        batch = Run(kb, table, BatchSettings())
        (first,) = batch.chunks()
    screen = Console(file=io.StringIO())
    screen.print(preview(batch, first))
    assert re.match(r"row +kind_decision +probability\n +1 +r +50%", screen.file.getvalue())


def test_a_middle_band_is_no_mistake(folder):
    bands = "decide: {below 10%: Leave, below 60%: Test, otherwise: Treat}"
    saved(folder, re.sub("losses: {.*?}", bands, KB_TEXT), "kb.yaml")
    cases = "id,fever,cough,flu\nmissed,no,no,yes\nhedged,yes,no,yes\nalarm,yes,yes,no\n"
    evaluate("-", "--truth", "flu", "--report", "page.html", input=cases)
    assert re.findall("missed|hedged|alarm", (folder / "page.html").read_text()) == [
        "missed",
        "alarm",
    ]
