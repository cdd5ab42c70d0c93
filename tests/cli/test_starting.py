"""`new`, `examples`, `--version` and `--help`."""

import json
import re

import pytest

import oddsmith
from oddsmith.cli.main import COMMANDS
from tests.support import flags_of, run


def test_new_writes_a_sound_file_and_never_replaces_one(tmp_path):
    path = tmp_path / "my plant.yaml"
    assert run("new", path).exit_code == 0
    assert oddsmith.infer(oddsmith.load(path))["thirsty"].probability == pytest.approx(0.3)
    path.write_text("mine")
    assert run("new", path).exit_code == 1
    assert path.read_text() == "mine"


def test_each_bundled_base_is_listed_and_can_be_copied():
    names = [row["name"] for row in json.loads(run("examples", "--json").stdout)["examples"]]
    listing = run("examples").stdout
    assert "chest_pain" in names
    for name in names:
        assert name in listing
        assert oddsmith.loads(run("examples", name).stdout).source


def test_version():
    assert run("--version").stdout == f"oddsmith {oddsmith.__version__}\n"


@pytest.mark.parametrize("command", COMMANDS)
def test_each_help_has_an_example(command):
    assert f"oddsmith {command}" in run(command, "--help").stdout.partition("Example")[2]


def test_help_lists_each_command_whole_under_a_job():
    text = run("--help").stdout
    assert "...\n" not in text.partition("Example")[2]
    assert [name for name in COMMANDS if f"\n  {name} " not in text] == []
    assert "Check it:\n  check " in text


@pytest.mark.parametrize("command", [name for name in COMMANDS if len(flags_of(name)) > 1])
def test_help_lists_each_flag_once_and_a_few_first(command):
    _, first, *others = re.split(r"\n\n(?=[A-Z].*:\n)", run(command, "--help").stdout)
    common, rest = (
        re.findall(r"^  (?:-\w, )?(--[\w-]+)", text, re.M) for text in (first, "\n".join(others))
    )
    assert first.startswith("Common options")
    assert 2 <= len(common) <= 6
    assert sorted(common + rest) == sorted({*flags_of(command), "--help"} - {"-o"})


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("check chest_pain --sheet 2", "--sheet needs --cases."),
        ("diff chest_pain chest_pain --truth acs", "--truth needs --cases."),
        ("diff chest_pain chest_pain --cases x --positive y", "--positive needs --truth."),
        ("learn x --target y --json", "--json needs --folds."),
        ("new x --prior flu=1%", "--prior needs --from."),
    ],
)
def test_a_flag_that_would_do_nothing_is_refused(words, message):
    result = run(*words.split())
    assert (result.exit_code, message in result.stderr) == (2, True)
