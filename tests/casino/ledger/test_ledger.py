"""The ledger's file, accounts, cashier and audit; and balances under any sequence of events."""

import shutil
import sqlite3
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from railbird.casino import CasinoTable, Ledger, LedgerError, Limits, RefusedError, Timers
from railbird.casino.store import schema
from tests.casino.dealing import WINNING, Clock, net_by_the_plan, seeded, sql

TOKEN = "0123456789abcdef-secret"


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "casino.sqlite"
    with (
        Ledger(path) as ledger,
        CasinoTable(ledger, timers=Timers.untimed(), test_decks=WINNING.copy) as table,
    ):
        table.bet(ledger.open_account("Ada", chips=1000, token=TOKEN).id, "call_blind", 200)
        table.advance()
    return path


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ("PRAGMA user_version = 2", "format 2.*upgrade"),
        ("PRAGMA application_id = 7", "not a Railbird ledger"),
        ("", "not a database"),
    ],
)
def test_other_files_are_refused_untouched(path, change, reason):
    sql(path, change) if change else path.write_text("notes\n" * 100)
    before = path.read_bytes()
    with pytest.raises(LedgerError, match=reason):
        Ledger(path)
    assert path.read_bytes() == before


def test_a_migration_is_whole_or_not_at_all(path, monkeypatch):
    step = "ALTER TABLE accounts ADD COLUMN colour TEXT"
    monkeypatch.setattr(schema, "FORMAT_VERSION", 2)
    monkeypatch.setitem(schema.MIGRATIONS, 1, (step, "nonsense"))
    with pytest.raises(LedgerError):
        Ledger(path)
    assert sql(path, "PRAGMA user_version") == [(1,)]
    monkeypatch.setitem(schema.MIGRATIONS, 1, (step,))
    Ledger(path).close()
    assert sql(path, "SELECT balance, colour, user_version FROM accounts, pragma_user_version") == [
        (1300, None, 2)
    ]


@pytest.mark.parametrize("change", ["UPDATE entries SET amount = 5", "DELETE FROM entries"])
def test_entries_are_append_only(path, change):
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        sql(path, change)


def test_the_audit_finds_chips_from_nowhere(path):
    with Ledger(path) as ledger:
        assert ledger.audit() == ([], 1000, 0, 1300, 0, -300)
        sql(path, "INSERT INTO entries VALUES (NULL, 1, 1, 'payout', 'ante', 5, '')")
        assert "205 paid, but should have 100 and 200" in ledger.audit().problems[0]
        assert not ledger.verify(1)["verified"]
        sql(path, "UPDATE accounts SET balance = 9")
        assert "balance is 9, but its entries add up to 1305" in ledger.audit().problems[0]


def test_a_token_finds_its_account_and_is_not_stored(path):
    assert TOKEN.encode() not in path.read_bytes()
    with Ledger(path) as ledger:
        ledger.rename(1, "Ada'); --")
        assert (
            ledger.find_token(TOKEN)
            == ledger.open_account("X", chips=5, token=TOKEN)
            == (1, "Ada'); --", 1300)
        )
        assert [ledger.find_token(token) for token in (TOKEN + "x", "", None, "\ud800" * 20)] == [None] * 4
        local = ledger.local_account("Ada'); --", chips=7)
        assert local == ledger.local_account("ADA'); --", chips=7) == (2, "Ada'); --", 7)
        with pytest.raises(RefusedError, match="another account"):
            ledger.bind_token(2, TOKEN)
        ledger.bind_token(2, TOKEN * 2)
        assert ledger.find_token(TOKEN * 2) == local
        for name in ("", " ", "a\x1b[2J", "x" * 41, "\ud800", 5):
            with pytest.raises(RefusedError, match="printable"):
                ledger.open_account(name)


def test_the_cashier(path):
    with Ledger(path) as ledger:
        assert [ledger.deposit(1, 700, request_id="d") for _ in range(2)] == [2000, 2000]
        assert [ledger.withdraw(1, 2000, request_id="w") for _ in range(2)] == [0, 0]
        with pytest.raises(RefusedError, match="balance is 0"):
            ledger.withdraw(1, 1)
        with pytest.raises(RefusedError, match="at most 1,000,000"):
            ledger.deposit(1, 1_000_001)
        for _ in range(100):
            ledger.deposit(1, 1_000_000)
        with pytest.raises(RefusedError, match="past 100,000,000"):
            ledger.deposit(1, 1)


PLAYERS, TABLES = st.sampled_from([1, 2, 3]), st.sampled_from([0, 0, 0, 1])
AMOUNTS, IDS = st.sampled_from([20, 50, 100, 500, 30]), st.sampled_from([None, None, None, "a", "b"])


class Casino(RuleBasedStateMachine):
    """Two tables on one ledger. A balance must be the cashier's chips, less stakes, plus the plan's results."""

    @initialize(seed=st.integers(0, 999))
    def start(self, seed):
        self.folder, self.clock, self.decks = Path(tempfile.mkdtemp()), Clock(), seeded(seed)
        self.open()
        self.brought = {self.ledger.open_account("P", chips=chips).id: chips for chips in (150, 1000, 50_000)}
        self.counted = set()

    def open(self):
        self.ledger = Ledger(self.folder / "casino.sqlite")
        self.tables = [
            CasinoTable(self.ledger, name, limits=Limits(ante=1000), clock=self.clock, test_decks=self.decks)
            for name in "AB"
        ]

    def close(self):
        for each in (*self.tables, self.ledger):
            each.close()

    def teardown(self):
        if hasattr(self, "folder"):
            self.close()
            shutil.rmtree(self.folder)

    @rule(table=TABLES, player=PLAYERS, spots=st.lists(st.sampled_from(["call_blind", "aa", "razz"]), max_size=2),
          amount=AMOUNTS, short=st.booleans(), request=IDS)  # fmt: skip
    def bet(self, table, player, spots, amount, short, request):
        for spot in ("ante", *spots):
            with suppress(RefusedError):
                view = self.tables[table].bet(player, spot, amount, accept_short=short, request_id=request)
                assert short or request or view["balance"] >= view["to_call"]

    @rule(
        table=TABLES,
        player=PLAYERS,
        action=st.sampled_from(["undo", "clear", "double", "rebet", "call", "fold"]),
    )
    def act(self, table, player, action):
        table = self.tables[table]
        table.tick()
        before = table.player_view(player)
        try:
            getattr(table, action)(player, accept_short=True)
        except RefusedError:
            assert action not in before["may"]
            assert table.player_view(player) == before
        else:
            assert action in before["may"]

    @rule(table=TABLES, callers=st.sets(PLAYERS), steps=st.integers(1, 4))
    def play_on(self, table, callers, steps):
        for _ in range(steps):
            for player in callers:
                with suppress(RefusedError):
                    self.tables[table].call(player)
            self.clock.now += 15
            self.tables[table].tick()

    @rule(
        table=TABLES,
        player=PLAYERS,
        event=st.sampled_from(["void", "all", "disconnect", "pause", "resume", "resume"]),
    )
    def host(self, table, player, event):
        with suppress(RefusedError):
            action = getattr(self.tables[table], "void" if event == "all" else event)
            action(player) if event in ("void", "disconnect") else action()

    @rule(player=PLAYERS, amount=st.sampled_from([-500, -20, 100]), request=IDS)
    def cashier(self, player, amount, request):
        with suppress(RefusedError):
            move = self.ledger.deposit if amount > 0 else self.ledger.withdraw
            move(player, abs(amount), request_id=request)
            if request is None or (player, request) not in self.counted:
                self.brought[player] += amount
                self.counted.add((player, request))

    @rule()
    def restart(self):
        self.close()
        self.open()

    @invariant()
    def no_chip_is_made_or_lost(self):
        assert self.ledger.audit().problems == []
        for player, chips in self.brought.items():
            for past in self.ledger.history(player, limit=1000):
                chips += 0 if past["void_reason"] else net_by_the_plan(past["deck"], **past["stakes"])
            views = [table.player_view(player) for table in self.tables]
            chips -= sum(view["staked"] for view in views if view["net"] is None)
            assert self.ledger.account(player).balance == chips >= 0


TestCasino = pytest.mark.slow(Casino.TestCase)
TestCasino.settings = settings(max_examples=40, stateful_step_count=40)
