"""The guard for output, over every command that has an output; and `~` and wildcards."""

import errno
import os
import re
from pathlib import Path

import click
import pytest

from railbird.cli.app import railbird
from railbird.cli.common.paths import Destination, PathText, matches

HISTORY = Path(__file__).parents[2] / "history/fixtures/pokerstars.txt"
PRECIOUS = {
    "tracker": b"12345678DUCK...",
    "ledger": b"SQLite format 3\0...",
    "checkpoint": b'{"kind": "railbird match checkpoint"}',
    "saved": b'{"format": 1, "ranges": {"mine": "AA"}}',
    "strategy": b"railbird rules 1\n",
}
STORES = ("--db", "--checkpoint", "--ledger")


def commands(group=railbird, words=()):
    for name in group.list_commands(None):
        found = group.get_command(None, name)
        yield from (
            commands(found, (*words, name)) if isinstance(found, click.Group) else [((*words, name), found)]
        )


OUTPUTS = [
    pytest.param(words, command, option, id=" ".join((*words, option.opts[0])))
    for words, command in commands()
    for option in command.params
    if isinstance(option.type, Destination) and option.opts[0] not in STORES
]


def line(words, command, given):
    """A command line that parses. The guard must stop it before its made-up values are used."""
    typed = list(words)
    for parameter in command.params:
        if parameter in given or parameter.required:
            value = given.get(parameter) or str(getattr(parameter.type, "choices", ["1"])[0])
            typed += [value] if isinstance(parameter, click.Argument) else [parameter.opts[0], value]
    return typed


def name_for(option):
    return "file" + (*option.type.endings, ".txt")[0]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for variable in ("HOME", "USERPROFILE", "XDG_DATA_HOME"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))
    (tmp_path / "home").mkdir()


def test_every_option_that_saves_is_known_as_an_output_and_every_path_as_a_path():
    for words, command in commands():
        for option in command.params:
            about, place = getattr(option, "help", None) or "", (words, option.opts)
            if (
                re.search(r"^(Save|Log|Write)\b|file to write|[Tt]he new (file|tracker)", about)
                and not option.is_flag
            ):
                assert isinstance(option.type, Destination), place
            if re.search("FILE|FOLDER|PATH", option.metavar or ""):
                assert isinstance(option.type, PathText), place


@pytest.mark.parametrize(("words", "command", "option"), OUTPUTS)
def test_no_output_replaces_a_store_or_a_strategy(cli, words, command, option):
    for kind, content in PRECIOUS.items():
        if kind != option.type.kind:
            (file := Path(name_for(option))).write_bytes(content)
            status, out, err = cli(*line(words, command, {option: str(file)}))
            assert (status, out, file.read_bytes()) == (2, "", content)
            assert "would be lost" in err


@pytest.mark.parametrize(("words", "command", "option"), OUTPUTS)
def test_no_output_replaces_an_input(cli, words, command, option):
    (file := Path("in", name_for(option))).parent.mkdir()
    file.write_text("precious")
    for source in command.params:
        if type(source.type) is PathText and not source.callback:  # which would refuse the file as it read it
            for named in (file, "in/*") if source.nargs == -1 else (file,):
                status, out, err = cli(
                    *line(words, command, {option: str(file.absolute()), source: str(named)})
                )
                assert (status, out, file.read_text()) == (2, "", "precious")
                assert "one of the files to be read" in err or "would be saved as" in err, source


def test_a_history_in_an_input_folder_is_spared_but_a_report_beside_scenarios_is_renewed(cli):
    Path("in").mkdir()
    Path("in/hands.txt").write_bytes(HISTORY.read_bytes())
    for command in ("convert in --to phh", "check --save-from in"):
        assert "one of the files to be read" in cli(*command.split(), "--out", "in/hands.txt").err
    Path("in/results.xml").write_text("old")
    assert "Saved" in cli("check", "in", "--strategy", "caller", "--junit", "in/results.xml").err


@pytest.mark.parametrize("other", ["--checkpoint a.txt", "--db ./a.txt"])
def test_an_output_cannot_be_a_store_that_the_command_will_make(cli, other):
    outcome = cli(*f"match caller folder --hands 2 --out a.txt {other}".split())
    assert (outcome.status, "would be saved as 'a.txt'" in outcome.err, Path("a.txt").exists()) == (
        2,
        True,
        False,
    )


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("match caller folder --hands 2", "hands.txt"),
        ("acpc deal caller folder --hands 2", "hands.log"),
        ("convert {} --to ohh", "hands.ohh"),
        ("chart", "chart.csv"),
    ],
)
def test_a_locked_file_costs_neither_the_result_nor_the_draft(cli, monkeypatch, command, name):
    def refuse(*arguments):
        raise PermissionError(errno.EACCES, "Access is denied")

    monkeypatch.setattr(Path, "replace", refuse)
    outcome = cli(*(word.format(HISTORY) for word in command.split()), "--out", name, "--json")
    kept = Path(name.replace(".", "-unsaved."))
    assert (outcome.status, bool(outcome.json), kept.stat().st_size > 100) == (2, True, True)
    assert kept.name in outcome.err
    assert f"Saved {name}" not in outcome.err


def test_a_tilde_and_wildcards_need_no_shell(cli):
    Path("home/hands [1]").mkdir()
    for name in ("a.txt", "b.txt", "c.log"):
        Path("home/hands [1]", name).write_bytes(HISTORY.read_bytes())
    one = cli("convert", "~/hands [1]/a.txt", "--to", "ohh", "--out=~/one.ohh", "--json").json["written"]
    assert (
        cli("convert", "~/hands [1]/*.txt", "--to", "ohh", "--out", "~/two.ohh", "--json").json["written"]
        == 2 * one
    )
    assert cli("import", "~/???.ohh", "--db", "~/t.duckdb").status == 0
    assert {path.name for path in Path().iterdir()} == {"home"}
    assert "no file or folder '*.txt'" in cli("replay", "*.txt").err


@pytest.mark.skipif(os.name != "posix", reason="Windows allows no such name")
def test_a_file_whose_name_has_a_wildcard_stands_for_itself():
    for name in ("who?.txt", "whom.txt"):
        Path(name).touch()
    assert matches("who?.txt") == ["who?.txt"]
