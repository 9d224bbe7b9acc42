"""A ledger that the first release wrote: whole, damaged, and after a power cut."""

import gzip
import random
from pathlib import Path

import pytest

from railbird.casino import CasinoTable, Ledger, Timers
from tests.casino.dealing import sql

WRITTEN = gzip.decompress((Path(__file__).parent / "fixtures/format-1.sqlite.gz").read_bytes())


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "casino.sqlite").write_bytes(WRITTEN)
    return path


def test_a_ledger_of_the_first_release_opens_whole(path):
    with Ledger(path) as ledger, CasinoTable(ledger, timers=Timers.untimed()) as table:
        assert ledger.audit() == ([], 12_000, 100, 12_580, 50, -730)
        assert ledger.local_account("ada") == (1, "Ada", 10_430)
        assert ledger.find_token("0123456789abcdef-secret") == (2, "Bo", 2_150)
        assert [each["net"] for each in ledger.history(1)] == [-120, 80, -120, 640]
        assert table.player_view(1)["staked"] == 50


def test_every_commit_waits_for_the_disk(path):
    with Ledger(path) as ledger, ledger._store.writing() as db:
        assert [db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("synchronous", "fullfsync")] == [2, 1]


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        (
            "UPDATE rounds SET salt = replace(salt, substr(salt, 1, 1), 'x') WHERE id = 2",
            "round 2: the stored deck",
        ),
        ("UPDATE rounds SET rules = '{' WHERE id = 2", "round 2: the stored rules"),
        ("UPDATE seats SET lines = NULL WHERE round = 3", "round 3: it or its seats cannot be read"),
        ("DELETE FROM tables", "some rounds refer to tables that are missing"),
        ("DROP TRIGGER entries_never_go", "entries_never_go is missing"),
    ],
)
def test_the_audit_names_what_is_wrong(cli, path, change, problem):
    sql(path, change)
    outcome = cli("casino", "verify", "--audit", "--ledger", path, "--json")
    assert outcome.status == 1
    assert problem in outcome.json["problems"][0]


@pytest.mark.slow
def test_the_audit_passes_no_file_that_another_command_finds_damaged(cli, tmp_path):
    source, used = random.Random(1), [at for at, byte in enumerate(WRITTEN) if byte]
    places = [*source.sample(used, 150), *range(4096, len(WRITTEN), 4096)]
    for at in places:
        (path := tmp_path / f"{at}.sqlite").write_bytes(
            WRITTEN[:at] + source.randbytes(4) + WRITTEN[at + 4 :]
        )
        audit, *others = (
            cli("casino", *command.split(), "--ledger", path)
            for command in ("verify --audit", "history --all", "history --name Ada", "verify 2")
        )
        assert audit.status or not any(other.status for other in others), at
        assert bool(audit.status) != ("Verified" in audit.out)
