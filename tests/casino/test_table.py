"""A round from bets to settlement, by the game plan."""

import json
import re
import threading
from collections import Counter

import pytest

from railbird.cards.card import DECK
from railbird.casino import (
    CasinoTable,
    Ledger,
    LedgerError,
    Limits,
    RefusedError,
    Rules,
    Timers,
    verify_proof,
)
from railbird.casino.bets import _can_make
from railbird.casino.play.deck import shuffled
from railbird.errors import InputError
from tests.casino.dealing import WINNING, Clock, dump, net_by_the_plan, seeded, sql, stacked

START = 100_000


@pytest.fixture
def ledger(tmp_path):
    with Ledger(tmp_path / "casino.sqlite") as ledger:
        for name in ("Ada", "Bob", "Cy"):
            ledger.open_account(name, chips=START)
        yield ledger


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def table(ledger, clock):
    with CasinoTable(ledger, clock=clock, test_decks=lambda: WINNING) as table:
        yield table


@pytest.fixture
def refused(ledger):
    def check(code, reason, action, *arguments, **options):
        before = dump(ledger.path)
        with pytest.raises(RefusedError, match=reason) as caught:
            action(*arguments, **options)
        assert caught.value.code == code
        assert dump(ledger.path) == before

    return check


def reach(table, phase):
    while table.view()["phase"] != phase:
        table.advance()


def stakes(view):
    return tuple(view["stakes"].values())


@pytest.mark.parametrize(
    ("player", "dealer", "board", "nets"),
    [
        ("AsAh", "KdKc", "2c7d9hJs3s", [100, 200, 140, -20]),
        ("8s2h", "3d3c", "Kc7d9hJs4s", [100, 0, -20, -20]),  # lower, but threes do not qualify
        ("8s2h", "4d3c", "Kc7d9hJs4s", [-100, -200, -20, -20]),  # fours do, with the board
        ("As2h", "Ad2c", "KcKd9hJs4s", [0, 0, -20, -20]),
        ("As2s", "4h9d", "3s4s5sJcQd", [2000, 200, 1000, 4000]),
        ("As2h", "KdKc", "3s4s5sKh3d", [-100, -200, 140, 1000]),  # side bets win though the hand loses
    ],
)
def test_each_bet_is_settled_on_its_own_line(ledger, player, dealer, board, nets):
    with CasinoTable(
        ledger, timers=Timers.untimed(), test_decks=lambda: stacked(player, dealer, board)
    ) as table:
        for spot, amount in (("ante", 100), ("aa", 20), ("razz", 20)):
            table.bet(1, spot, amount)
        table.advance()
        view = table.call(1)
    assert [line["net"] for line in view["settlement"]] == nets
    assert view["balance"] == START + sum(nets)


@pytest.mark.parametrize(("razz", "net"), [(0, 4_040_000), (10_000, 4_030_000)])
def test_the_largest_wins(ledger, razz, net):
    deck = stacked("AsKs", "4h4d", "QsJsTs2c7d")
    with CasinoTable(ledger, timers=Timers.untimed(), test_decks=lambda: deck) as table:
        table.bet(1, "call_blind", 40_000)
        table.bet(1, "aa", 20_000)
        if razz:
            assert table.bet(1, "razz", razz)["staked"] == 90_000
        table.advance()
        assert table.player_view(1)["net"] == net


def test_random_rounds_pay_by_the_plan(ledger):
    with CasinoTable(ledger, timers=Timers.untimed(), test_decks=seeded(1)) as table:
        for _ in range(200):
            for player in (1, 2):
                for spot, amount in (("ante", 50), ("aa", 20), ("razz", 40)):
                    table.bet(player, spot, amount)
            table.advance()
            table.fold(2)
            assert table.call(1)["net"] == net_by_the_plan(table.view()["deck"], 50, 100, 20, 40)
            assert table.player_view(2)["net"] == -110
            table.advance()


def test_timers_time_outs_and_late_arrivals(table, clock, refused):
    table.bet(1, "ante", 100)
    table.bet(2, "call_blind", 200)
    for end, phase in ((15, "deal"), (17, "decision"), (32, "showdown"), (35, "settlement")):
        assert table.deadline == end
        clock.now, changes = end - 0.25, table.changes
        assert (table.tick(), table.view()["seconds_left"], table.changes) == (False, 0.25, changes)
        clock.now = end
        assert (table.tick(), table.view()["phase"], table.changes > changes) == (True, phase, True)
        refused("phase", "betting is closed", table.bet, 3, "ante", 20)
        assert table.player_view(3)["waiting"]
    views = [table.player_view(player) for player in (1, 2)]
    assert [(view["decision"], view["net"]) for view in views] == [("timeout", -100), ("blind", 300)]
    clock.now = 40
    assert table.bet(3, "ante", 20)["round"] == 2


def test_a_late_tick_accepts_no_late_bet_and_shortens_no_phase(table, clock):
    table.bet(1, "ante", 100)
    clock.now = 1000
    with pytest.raises(RefusedError, match="closed"):
        table.bet(1, "aa", 20)
    assert table.deadline == 1002


def test_the_decision_ends_once_everybody_has_decided(table, refused):
    table.bet(1, "ante", 100)
    table.bet(2, "ante", 100)
    refused("phase", "not the time to call", table.call, 1)
    reach(table, "decision")
    assert table.call(1)["may"] == []
    refused("nothing", "already called", table.fold, 1)
    refused("not_in_round", "no Ante", table.call, 3)
    assert (table.view()["phase"], table.view()["undecided"]) == ("decision", 1)
    table.fold(2)
    assert table.view()["phase"] == "showdown"


def test_an_idle_table_keeps_its_one_round(ledger, clock):
    hashes = set()
    for _ in range(3):
        with CasinoTable(ledger, clock=clock) as table:
            table.bet(1, "ante", 20)
            table.clear(1)
            clock.now += 1000
            assert (table.tick(), table.deadline) == (False, None)
            hashes.add(table.view()["hash"])
    assert (len(hashes), sql(ledger.path, "SELECT count(*) FROM rounds")) == (1, [(1,)])


def test_call_blind_copies_half_to_the_ante(table, refused):
    view = table.bet(1, "call_blind", 50)
    assert (stakes(view), view["balance"]) == ((25, 50, 0, 0), START - 75)
    assert stakes(table.bet(1, "call_blind", 100)) == (75, 150, 0, 0)
    assert stakes(table.bet(1, "ante", 20)) == (95, 190, 0, 0)
    table.bet(2, "ante", 100)
    refused("amount", "at least 200", table.bet, 2, "call_blind", 100)
    assert stakes(table.bet(2, "call_blind")) == (100, 200, 0, 0)
    assert table.undo(2)["decision"] is None


def test_undo_clear_double_and_rebet(table, refused):
    assert table.player_view(1)["may"] == ["ante", "call_blind"]
    for action in (table.undo, table.clear, table.double, table.rebet):
        refused("nothing", "no ", action, 1)
    table.bet(1, "ante", 100)
    assert table.bet(1, "aa", 20)["may"] == ["ante", "call_blind", "aa", "razz", "undo", "clear", "double"]
    assert stakes(table.double(1)) == (200, 0, 40, 0)
    assert stakes(table.undo(1)) == (100, 0, 20, 0)
    table.bet(2, "call_blind", 100)
    table.bet(3, "ante", 500)
    assert table.clear(3)["balance"] == START
    reach(table, "decision")
    table.call(1)
    reach(table, "betting")
    assert [stakes(table.rebet(player)) for player in (1, 2)] == [(100, 0, 20, 0), (50, 100, 0, 0)]
    refused("nothing", "no earlier round", table.rebet, 3)
    refused("phase", "meant for round 1", table.double, 1, in_round=1)


def test_undo_reaches_an_empty_table_after_any_number_of_chips(table):
    for _ in range(60):
        view = table.bet(1, "ante", 20)
    while "undo" in view["may"]:
        view = table.undo(1)
    assert view["balance"] == START


def test_refusals_say_why_and_change_nothing(table, ledger, refused):
    refused("no_ante", "AA needs an Ante", table.bet, 1, "aa", 20, request_id="a")
    table.bet(1, "ante", 20_000, request_id="a")
    refused("limit", "20,020, over the table's maximum of 20,000", table.bet, 1, "ante", 20)
    refused("limit", "maximum of 20,000", table.double, 1)
    refused("limit", "maximum of 20,000", table.bet, 2, "call_blind", 40_020)
    refused("limit", "maximum of 10,000", table.bet, 1, "razz", 10_020)
    refused("limit", "minimum of 10", table.bet, 1, "aa", 5)
    refused("amount", "30 cannot be made from chips", table.bet, 1, "aa", 30)
    for amount in (0, -20, 20.0, "20", True, None, 10**5000):
        refused("amount", "whole number", table.bet, 1, "aa", amount)
    for spot in ("call", None, ["ante"]):
        refused("request", "no spot", table.bet, 1, spot, 20)
    for player in (9, "1", 2**70, None):
        refused("unknown", "no account", table.bet, player, "ante", 20)
    poor = ledger.open_account("Dee", chips=90).id
    refused("balance", "takes 100, and the balance is 90", table.bet, poor, "ante", 100, accept_short=True)


def test_chip_sums_agree_with_counting():
    for chips in ((20, 50, 100), (7, 11), (6, 10, 15)):
        made = {0}
        for amount in range(1, 300):
            if any(amount - chip in made for chip in chips):
                made.add(amount)
            assert _can_make(amount, chips) == (amount in made)


def test_nobody_spends_the_call_unawares(table, ledger, refused):
    dee = ledger.open_account("Dee", chips=300).id
    refused("call_unaffordable", "leave 180, too little for the Call of 240", table.bet, dee, "ante", 120)
    table.bet(dee, "ante", 100)
    refused("call_unaffordable", "Call of 200", table.bet, dee, "razz", 20)
    refused("call_unaffordable", "Call of 400", table.double, dee)
    refused("call_unaffordable", "Call of 200", ledger.withdraw, dee, 1)
    with CasinoTable(ledger, "Other") as other:
        refused("call_unaffordable", "Call of 200", other.bet, dee, "call_blind", 20)
    table.bet(dee, "aa", 20, accept_short=True)
    reach(table, "decision")
    assert table.player_view(dee)["may"] == ["fold"]
    refused("balance", "takes 200", table.call, dee)
    ledger.deposit(dee, 20)
    assert table.call(dee)["balance"] == 0


def test_disconnects(table, ledger):
    for player in (1, 2, 3):
        table.bet(player, "ante", 100)
    table.bet(3, "call_blind")
    table.disconnect(1)
    reach(table, "decision")
    table.disconnect(2)
    table.disconnect(3)
    assert table.view()["phase"] == "decision"
    reach(table, "settlement")
    assert [ledger.account(player).balance - START for player in (1, 2, 3)] == [0, -100, 300]


def test_a_pause_stops_the_timer_and_outlasts_a_restart(table, ledger, clock, refused):
    table.bet(1, "ante", 100)
    clock.now = 5
    table.pause("a misdeal")
    clock.now = 500
    assert (table.tick(), table.deadline, table.view()["seconds_left"]) == (False, None, 10)
    refused("paused", "a misdeal", table.bet, 1, "aa", 20)
    refused("paused", "a misdeal", table.advance)
    table.resume()
    assert table.deadline == 510
    table.pause()
    table.close()
    with CasinoTable(ledger, clock=clock) as again:
        assert (again.view()["paused"], again.deadline) == (True, None)


@pytest.mark.parametrize("phase", ["betting", "deal", "decision", "showdown"])
def test_voids_refund_one_player_or_all(table, ledger, refused, phase):
    table.bet(1, "call_blind", 200)
    table.bet(2, "ante", 100)
    table.bet(2, "razz", 20)
    reach(table, phase)
    table.void(1, reason="a wrong card")
    assert (table.player_view(1)["balance"], table.view()["players"]) == (START, 1)
    refused("not_in_round", "no stake", table.void, 1)
    refused("not_in_round", "voided for you", table.bet, 1, "ante", 20)
    table.void()
    assert [ledger.account(player).balance for player in (1, 2)] == [START, START]
    assert ledger.verify(1)["verified"] and verify_proof(table.view())["verified"]
    assert [(each["void_reason"], each["net"]) for each in ledger.history(1)] == [("a wrong card", 0)]
    refused("phase", "is over", table.void)


def test_the_others_play_on_when_one_is_voided(table, ledger):
    table.bet(1, "ante", 100)
    table.bet(2, "ante", 100)
    reach(table, "decision")
    table.call(2)
    table.void(1)
    table.tick()
    assert table.view()["phase"] == "showdown"
    table.advance()
    assert [table.player_view(player)["net"] for player in (1, 2)] == [0, 300]
    assert ledger.verify(1)["verified"]


def test_a_request_counts_once_even_after_a_restart(table, ledger, refused):
    assert table.bet(1, "ante", 100, request_id="x") == table.bet(1, "ante", 100, request_id="x")
    refused("request", "different request", table.bet, 1, "ante", 200, request_id="x")
    refused("request", "different request", ledger.deposit, 1, 100, request_id="x")
    assert table.bet(2, "ante", 50, request_id="x")["staked"] == 50
    reach(table, "settlement")
    table.close()
    with Ledger(ledger.path) as reopened, CasinoTable(reopened) as again:
        assert again.bet(1, "ante", 100, request_id="x")["staked"] == 0


def test_no_card_is_told_before_it_is_turned(ledger):
    with CasinoTable(ledger, test_decks=seeded(5), clock=Clock()) as table:
        table.bet(1, "ante", 100)
        [(salt, deck)] = sql(ledger.path, "SELECT salt, deck FROM rounds")
        cards, published = re.findall("..", deck), table.view()["hash"]
        flop = {cards[place] for place in (1, 3, 5, 6, 7)}
        for phase, turned in (
            ("betting", set()),
            ("deal", flop),
            ("decision", flop),
            ("showdown", set(cards[1:10])),
        ):
            reach(table, phase)
            with pytest.raises(RefusedError) as error:
                ledger.verify(1)
            told = json.dumps([table.view(), table.player_view(1), ledger.history(), ledger.history(1)])
            told += str(error.value) + repr(table._round)
            assert set(re.findall(r"\b[2-9TJQKA][cdhs]\b", told)) == turned
            assert salt not in told and deck[:6] not in told
        table.advance()
        assert [table.view()[key] for key in ("hash", "salt", "deck")] == [published, salt, deck]


def test_hidden_cards_change_nothing_that_is_shown(tmp_path):
    seen = []
    for number, deck in enumerate((WINNING, stacked("AsAh", "4d5c", "2c 7d 9h Ac Ad"))):
        with Ledger(tmp_path / str(number)) as ledger:
            table = CasinoTable(ledger, clock=Clock(), test_decks=deck.copy)
            table.bet(ledger.open_account("Ada", chips=500).id, "ante", 100)
            reach(table, "decision")
            seen.append((table.view() | {"hash": ""}, table.player_view(1)))
            table.close()
    assert seen[0] == seen[1]


def test_live_decks_come_from_the_system(monkeypatch):
    assert len({tuple(shuffled()) for _ in range(50)}) == 50
    assert Counter(shuffled()) == Counter(DECK)
    monkeypatch.setattr("random._urandom", bytes)
    assert shuffled() == shuffled()


@pytest.mark.parametrize("phase", ["betting", "deal", "decision", "showdown"])
def test_a_restart_finishes_the_round_by_its_own_deck_and_rules(table, ledger, phase):
    table.bet(1, "call_blind", 200)
    table.bet(2, "ante", 100)
    reach(table, phase)
    before = table.view()
    table.close()
    with CasinoTable(ledger, rules=Rules.from_dict({"ante": {"flush": 9}}), clock=Clock()) as again:
        assert again.view() | {"changes": 0} == before | {"changes": 0}
        reach(again, "settlement")
        assert again.player_view(1)["net"] == 300
        again.advance()
        assert again.view()["rules"]["ante"]["flush"] == 9


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        ("UPDATE rounds SET deck = substr(deck, 3) || substr(deck, 1, 2)", "does not match its hash"),
        ("UPDATE rounds SET deck = 'KdKd'", "deck cannot be read"),
        ("UPDATE rounds SET rules = '[1'", "rules cannot be read"),
        ("UPDATE rounds SET phase = 'tea'", "phase is unknown"),
        ("UPDATE seats SET ante = 5000", "stakes do not match"),
    ],
)
def test_a_round_that_cannot_be_finished_is_refunded(table, ledger, damage, reason):
    table.bet(1, "ante", 100)
    reach(table, "decision")
    table.close()
    sql(ledger.path, damage)
    with CasinoTable(ledger) as again:
        assert reason in again.view()["void_reason"]
        assert (again.player_view(1)["balance"], ledger.audit().problems) == (START, [])
        assert ledger.history(1)[0]["net"] == 0
        again.advance()
        assert again.bet(1, "ante", 20)["round"] == 2


def test_an_interrupted_settlement_pays_once(table, ledger, monkeypatch):
    table.bet(1, "call_blind", 200)
    reach(table, "showdown")
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr("railbird.casino.play.round.timestamp", lambda: 1 / 0)
        table.advance()
    assert ledger.account(1).balance == START - 300
    table.advance()
    assert ledger.account(1).balance == START + 300


def test_a_lobby_of_tables_each_dealt_once(table, ledger, refused):
    with pytest.raises(LedgerError, match=r"'Main' .* already being dealt"):
        CasinoTable(ledger)
    with CasinoTable(ledger, "High", limits=Limits(minimum=500, razz=0), timers=Timers.untimed()) as high:
        refused("limit", "minimum of 500", high.bet, 1, "ante", 100)
        assert "razz" not in high.bet(1, "call_blind", 1000)["may"]
        high.advance()
        assert (table.view()["phase"], table.player_view(1)["staked"]) == ("betting", 0)
    assert (len(ledger.history(1, table="High")), ledger.history(1, table="Main")) == (1, [])
    with pytest.raises(LedgerError, match="closed"):
        high.tick()


def test_threads_sending_the_same_requests(table, ledger):
    def play():
        for number in range(40):
            table.bet(1 + number % 2, "ante", 20, request_id=str(number))
            table.view()

    threads = [threading.Thread(target=play) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert [table.player_view(player)["staked"] for player in (1, 2)] == [400, 400]
    assert ledger.audit().problems == []


@pytest.mark.parametrize(
    "make",
    [
        lambda: Limits(minimum=0),
        lambda: Limits(minimum=50, ante=20),
        lambda: Limits(chips=()),
        lambda: Limits(chips=(0.5,)),
        lambda: Timers(betting=0),
        lambda: Timers(deal=float("nan")),
    ],
)
def test_senseless_settings(make):
    with pytest.raises(InputError):
        make()
