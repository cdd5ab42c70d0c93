"""The manual is run, and held against the code."""

import re
import shlex
from pathlib import Path

import pytest

import oddsmith
from oddsmith.cli.main import COMMANDS
from tests.support import ROOT, flags_of, run

PAGES = {
    path: path.read_text(encoding="utf-8")
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
}
TASKS = [f"docs/tasks/{path.name}" for path in PAGES if path.parent.name == "tasks"]
PAGE_OF = {
    "consult": "consulting",
    "infer": "consulting",
    "evaluate": "batches",
    "check": "checks",
    "diff": "diff",
    "learn": "learning",
    "rank": "learning",
    "discover": "structure",
    "serve": "service",
    "export": "service",
    "new": "spreadsheets",
}
STEP = re.compile(
    r"Save this as `(?P<name>\S+)`:\n\n```\w+\n(?P<text>.*?)```"
    r"|Change `(?P<old>[^`]+)` to `(?P<new>[^`]+)`"
    r"|In `(?P<edited>\S+)`, below `(?P<line>[^`]+)`, add:\n\n```yaml\n(?P<added>.*?)```"
    r"|```console\n(?P<session>.*?)```",
    re.DOTALL,
)


def page(name):
    return PAGES[ROOT / "docs" / f"{name}.md"]


def blocks(text, language):
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def replay(session):
    """A line that starts with `>` is typed, and `...` stands for any lines."""
    for exchange in re.split(r"^\$ ", session, flags=re.MULTILINE)[1:]:
        command, *shown = exchange.splitlines()
        typed = "".join(f"{line[2:]}\n" for line in shown if line.startswith("> "))
        output = run(*shlex.split(command)[1:], input=typed).output
        lines = (r"(?:.*\n)*?" if line == "..." else re.escape(line) + "\n" for line in shown)
        assert re.fullmatch("".join(lines), output), f"{command}\n{output}"


@pytest.mark.parametrize("name", ["README.md", "docs/tutorial.md", *TASKS])
def test_a_reader_who_follows_it_sees_what_it_shows(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    if name == "docs/tasks/map.md":
        from tests.maps.rasters import write_district_of_the_manual

        write_district_of_the_manual(tmp_path)
    steps = list(STEP.finditer(PAGES[ROOT / name]))
    assert any(step["session"] for step in steps)
    for step in steps:
        if step["name"]:
            file = Path(step["name"])
            file.write_text(step["text"], encoding="utf-8")
        elif step["old"]:
            text = file.read_text(encoding="utf-8")
            file.write_text(text.replace(step["old"], step["new"]), encoding="utf-8")
        elif step["added"]:
            file, line = Path(step["edited"]), step["line"] + "\n"
            above, below = file.read_text(encoding="utf-8").split(line)
            file.write_text(above + line + step["added"] + below, encoding="utf-8")
        else:
            replay(step["session"])


def test_the_readmes_first_commands():
    consultation, tests = blocks(PAGES[ROOT / "README.md"], "sh")
    assert tests in (ROOT / ".ci" / "run").read_text()
    result = run(*consultation.partition("bin/oddsmith")[2].split(), input="")
    assert (result.exit_code, "Question 1." in result.stdout) == (0, True)


@pytest.mark.filterwarnings("ignore:fever gives the outcome away")
@pytest.mark.parametrize("name", ["python", "structure", "checks", "diff"])
def test_python_snippets_hold(name):
    (snippet,) = blocks(page(name), "python")
    assert "assert" in snippet
    exec(snippet, {})


def test_the_formats_example_passes_its_check():
    report = oddsmith.check(oddsmith.loads(blocks(page("format"), "yaml")[0]))
    assert report.kb.examples
    assert report.passes()


def test_the_saved_consultation_resumes(tmp_path):
    (tmp_path / "case.yaml").write_text(blocks(page("consulting"), "yaml")[0])
    assert len(oddsmith.Consultation("chest_pain", resume=tmp_path / "case.yaml").answers) == 3


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_and_flag_is_documented(command):
    assert f"`oddsmith {command}" in page("commands")
    assert f"Example:\n    oddsmith {command}" in run(command, "--help").stdout
    text = page(PAGE_OF.get(command, "format"))
    if "--sheet" in flags_of(command):
        text += page("cases")
    if command == "discover":
        text += page("learning").partition("## Columns")[2].partition("\n## ")[0]
    assert [flag for flag in flags_of(command) if not re.search(rf"{flag}\b", text)] == []


def test_every_flag_in_an_example_exists():
    helps = (run(command, "--help").stdout for command in COMMANDS)
    for text in (*PAGES.values(), *helps):
        for command, rest in re.findall(rf"oddsmith ({'|'.join(COMMANDS)})\b([^`\n#|]*)", text):
            assert set(re.findall(r" (--?[a-z][a-z-]*)", rest)) <= set(flags_of(command)), rest


def test_every_python_name_is_documented():
    assert [name for name in oddsmith.__all__ if f"`{name}" not in page("python")] == []


def test_every_code_of_a_load_error_is_documented():
    package = ROOT / "shell" / "oddsmith"
    sources = [*package.glob("model/**/*.py"), *package.glob("formats/**/*.py")]
    text = "".join(path.read_text(encoding="utf-8") for path in sources)
    codes = set(re.findall(r'"([a-z]+(?:-[a-z]+)+)"', text))
    assert len(codes) > 20
    assert sorted(code for code in codes if f"`{code}`" not in page("format")) == []


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_every_link_leads_somewhere(path):
    for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", PAGES[path]):
        file = (path.parent / target).resolve() if target else path
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", PAGES[file], re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
