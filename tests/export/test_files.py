import errno
import json
import os
import pickle
import stat
import threading
import zipfile
from pathlib import Path

import pytest

from railbird.casino import Ledger
from railbird.errors import SaveError
from railbird.export.files import check_destination, deferring_failure, guarding, replacing, saved_as
from railbird.export.protected import kind_of

posix = pytest.mark.skipif(os.name != "posix", reason="needs modes, links and named pipes")
HISTORIES = Path(__file__).parents[1] / "history" / "fixtures"
RULES = "# Mine.\n\nRailbird rules 1\npreflop:\notherwise call\n"


def write(path, text="new", **options):
    with replacing(path, **options) as draft:
        draft.write_text(text)


def tracker(path):
    from railbird.tracker import Tracker

    Tracker(path).import_hands()


def solution(path):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("solution.json", "{}")


def text(content, encoding="utf-8"):
    return lambda path: path.write_bytes(content.encode(encoding))


PROTECTED = [
    ("tracker", tracker),
    ("ledger", lambda path: Ledger(path).close()),
    ("solution", solution),
    ("checkpoint", text(json.dumps({"kind": "railbird match checkpoint", "version": 1}))),
    ("checkpoint", text(json.dumps({"version": 1, "kind": "railbird tuning checkpoint"}, indent=1)[:-1])),
    ("saved", text(json.dumps({"format": 1, "ranges": {"mine": "AA"}}, indent=1))),
    ("saved", text(json.dumps({"format": 1, "strategies": {"mine": RULES}}))),
    ("saved", text('{"format":1,"opponents":[{"name":"tag"}],"blinds":"1/2"}\n')),
    *(("strategy", text(RULES, encoding)) for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-32")),
    ("strategy", text(RULES.replace("\n", "\r").replace(" ", "\xa0"))),
    ("strategy", text('format = 1\nstrategy = "tag"\n', "utf-8-sig")),
    ("casino rules", text("[ante]\r\nflush = 3\r\n")),
    ("casino rules", text("ante.flush = 3")),
]


@pytest.mark.parametrize(("kind", "make"), PROTECTED)
def test_a_store_or_strategy_under_any_name_gives_way_only_to_its_own_kind(tmp_path, kind, make):
    make(path := tmp_path / "innocent.txt")
    before = path.read_bytes()
    for other in (None, "solution" if kind != "solution" else "checkpoint"):
        for attempt in (check_destination, write):
            with pytest.raises(SaveError, match="would be lost"):
                attempt(path, kind=other)
    assert path.read_bytes() == before
    write(path, kind=kind, inputs=[path])
    assert path.read_text() == "new"


@pytest.mark.parametrize("name", ["t.duckdb", "mine.RULES", "bots.py", "saved.json", "t.duckdb.wal"])
def test_a_damaged_store_or_strategy_is_told_by_its_name(tmp_path, name):
    for each in ("t.duckdb", name):
        (tmp_path / each).write_bytes(bytes(100))
    with pytest.raises(SaveError, match="would be lost"):
        write(tmp_path / name)


def test_no_history_is_taken_for_a_store():
    assert not [file for file in HISTORIES.rglob("*.*") if file.is_file() and kind_of(file)]


@posix
@pytest.mark.parametrize("named", ["in", "in/deep/hands.txt", "link", "linked"])
@pytest.mark.parametrize(
    "out", ["in/deep/hands.txt", "in/../in/deep/./hands.txt", "link/deep/hands.txt", "hard", "soft"]
)
def test_an_input_is_spared_however_either_is_reached(tmp_path, monkeypatch, named, out):
    monkeypatch.chdir(tmp_path)
    (file := tmp_path / "in/deep/hands.txt").parent.mkdir(parents=True)
    file.write_text("precious")
    Path("linked").mkdir()
    for link, target in (("link", "in"), ("soft", file), ("linked/hands.txt", file)):
        Path(link).symlink_to(target)
    Path("hard").hardlink_to(file)
    with pytest.raises(SaveError, match="one of the files to be read"):
        check_destination(out, inputs=[named])
    with guarding([named]):
        with pytest.raises(SaveError, match="one of the files to be read"):
            write(out)
        write("in/new.txt")
    assert file.read_text() == "precious"


@posix
@pytest.mark.parametrize("mode", [0o600, 0o664, 0o755])
def test_a_file_keeps_its_mode_and_its_links_and_its_draft_is_private(tmp_path, mode):
    (path := tmp_path / "old.txt").write_text("old")
    path.chmod(mode)
    (link := tmp_path / "link.txt").symlink_to(path)
    with replacing(link) as draft:
        assert stat.S_IMODE(draft.stat().st_mode) == 0o600
        draft.write_text("new")
    assert (path.read_text(), stat.S_IMODE(path.stat().st_mode), link.is_symlink()) == ("new", mode, True)


@posix
def test_a_new_file_has_the_usual_mode(tmp_path):
    write(tmp_path / "ours")
    (tmp_path / "usual").touch()
    assert (tmp_path / "ours").stat().st_mode == (tmp_path / "usual").stat().st_mode


@posix
def test_pipes_and_devices_are_written_to(tmp_path, capfd):
    os.mkfifo(pipe := tmp_path / "pipe.csv")
    check_destination(pipe)
    got = []
    reader = threading.Thread(target=lambda: got.append(pipe.read_text()), daemon=True)
    reader.start()
    write(pipe)
    reader.join(10)
    assert (got, pipe.is_fifo()) == (["new"], True)
    print("before", end=" ")
    write("/dev/stdout")  # which is an ordinary file here
    assert capfd.readouterr().out == "before new"


def test_the_draft_is_on_the_disk_before_it_takes_the_name(tmp_path, monkeypatch):
    path, seen = tmp_path / "file", []
    monkeypatch.setattr(os, "fsync", lambda number: seen.append(path.exists()))
    write(path)
    assert seen == [False, True][: 2 if os.name == "posix" else 1]


@pytest.fixture
def locked(tmp_path, monkeypatch):
    def refuse(*arguments):
        raise PermissionError(errno.EACCES, "Access is denied")

    monkeypatch.setattr(Path, "replace", refuse)
    (path := tmp_path / "open.csv").write_text("old")
    return path


def test_a_finished_draft_is_kept_and_named(locked):
    for name in ("open-unsaved.csv", "open-unsaved-2.csv"):
        with pytest.raises(SaveError, match=f"denied; the finished file is kept as .*{name}") as caught:
            write(locked, name)
        assert pickle.loads(pickle.dumps(caught.value)).draft.read_text() == name
    assert locked.read_text() == "old"


def test_a_command_goes_on_and_keeps_only_the_latest_draft_of_a_file(locked, monkeypatch):
    with guarding([]) as failures:
        write(locked, "first")
        write(locked, "second")
        assert saved_as(locked).read_text() == "second"
        assert (len(failures), len(list(locked.parent.iterdir()))) == (1, 2)
        monkeypatch.undo()
        write(locked, "third")
        assert (saved_as(locked), len(failures), list(locked.parent.iterdir())) == (locked, 0, [locked])
        with deferring_failure(), replacing(locked):
            raise OSError(errno.ENOSPC, "No space left on device")
        assert (saved_as(locked), len(failures), locked.read_text()) == (None, 1, "third")


def test_a_store_that_appears_during_the_work_is_spared_and_so_is_the_work(tmp_path):
    path = tmp_path / "out.txt"
    with pytest.raises(SaveError, match="kept as") as caught, replacing(path) as draft:
        draft.write_text("work")
        path.write_text(RULES)
    assert (path.read_text(), caught.value.draft.read_text()) == (RULES, "work")


@pytest.mark.parametrize(
    ("name", "message"), [("", "a folder"), ("new/", "a folder"), ("no/file", "no folder"), ("a\0b", "null")]
)
def test_what_cannot_be_a_file_is_refused(tmp_path, name, message):
    with pytest.raises(SaveError, match=message):
        check_destination(f"{tmp_path}/{name}")
