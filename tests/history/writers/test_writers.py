import json
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pokerkit import HandHistory

from railbird import InputError
from railbird.history import anonymised, hand_text, write_hands
from railbird.history.problems import BadHandError
from railbird.history.writing import FORMATS
from railbird.table import Game, Structure
from railbird.table.record import Outcome, Tournament
from tests.history.reading import FIXTURES, nets, parse, read
from tests.outside import shared
from tests.table.playing import check_down, play, random_hand

FIXTURE_HANDS = read(FIXTURES)[0]


def read_back(hand, to):
    (again,), problems = parse(hand_text(hand, to))
    assert problems == []
    return again


def play_of(hand):
    """What site text holds, in dollars or chips."""
    value = hand.stakes.value
    return (
        {(p.name, p.seat, value(p.stack), p.hole, value(p.net)) for p in hand.players},
        [(hand.players[m.player].name, m.street, m.kind, value(m.amount), m.all_in) for m in hand.moves],
        (hand.boards, value(hand.pot), value(hand.rake), hand.stakes.structure, value(hand.stakes.big_blind)),
    )


@pytest.mark.parametrize("to", ["phh", "ohh"])
def test_every_sites_hands_read_back_equal(to):
    for hand in FIXTURE_HANDS:
        assert read_back(hand, to) == hand, hand


def test_every_sites_hands_read_back_from_pokerstars_text():
    for hand in FIXTURE_HANDS:
        if not hand.added and all(player.won + player.cash_out >= 0 for player in hand.players):
            assert play_of(read_back(hand, "pokerstars")) == play_of(hand), hand


@settings(max_examples=400)
@given(st.integers(0, 2**32))
@pytest.mark.slow
def test_random_hands_read_back(seed):
    hand = random_hand(seed)
    assert read_back(hand, "phh") == hand
    assert read_back(hand, "ohh") == hand
    assert play_of(read_back(hand, "pokerstars")) == play_of(hand)
    if not any(move.kind == "straddle" for move in hand.moves):
        assert nets(read_back(hand, "partypoker")) == nets(hand)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.slow
def test_pokerkit_replays_our_phh():
    """Where its rules are ours: it knows no rake, short blind, half-bet rule or pointless raise."""
    replayed = 0
    for hand in map(random_hand, range(5000)):
        short = min(player.stack for player in hand.players) < 6 * hand.stakes.big_blind
        limit = hand.stakes.structure is Structure.FIXED_LIMIT
        if (
            hand.rake
            or short
            or (limit and any(move.all_in for move in hand.moves))
            or raises_nobody_can_call(hand)
        ):
            continue
        *_, state = HandHistory.loads(hand_text(hand, "phh"))
        winners = sum(player.won > 0 for player in hand.players)
        odd_chips = 0 if winners == 1 else 5 * winners * len(hand.pots)
        assert not state.status
        assert state.payoffs == pytest.approx([player.net for player in hand.players], abs=odd_chips), hand.id
        replayed += 1
    assert replayed > 100


def raises_nobody_can_call(hand):
    left, bets, street = {index: player.stack for index, player in enumerate(hand.players)}, {}, 0
    for move in hand.moves:
        if move.street != street:
            bets, street = {}, move.street
        others = [chips + bets.get(player, 0) for player, chips in left.items() if player != move.player]
        if move.kind == "raise" and max(others) <= max(bets.values()):
            return True
        left[move.player] -= move.amount
        bets[move.player] = move.total
        if move.kind == "fold":
            del left[move.player]
    return False


@pytest.mark.parametrize(
    "name", ['a"b\\c', "x: raises 5 to 10", "=1+1", "Žofie 雀", "a\nPlayer2: folds", "\x7f\x1b[2J"]
)
@pytest.mark.parametrize("to", ["phh", "ohh", "pokerstars", "partypoker"])
def test_a_name_stays_a_name_or_is_refused(name, to):
    hand = check_down(play("", Game(5, 10), [100] * 3, names=[name, "Player2", "Owl"]))
    if "\n" in name and to in ("pokerstars", "partypoker"):
        with pytest.raises(InputError, match="line"):
            hand_text(hand, to)
    else:
        assert nets(read_back(hand, to)) == nets(hand)


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_phh_files_of_one_hand_and_of_many(tmp_path):
    hands = [random_hand(seed) for seed in range(3)]
    assert (
        write_hands(hands[:1], tmp_path / "one.phh", "phh"),
        write_hands(hands, tmp_path / "all.phhs", "phh"),
    ) == (1, 3)
    assert HandHistory.loads((tmp_path / "one.phh").read_text()).hand == 0
    assert [history.hand for history in HandHistory.loads_all((tmp_path / "all.phhs").read_text())] == [
        0,
        1,
        2,
    ]
    assert read(tmp_path / "all.phhs") == (hands, [])


def test_anonymising_keeps_who_is_who():
    hands = read(FIXTURES / "pokerstars.txt")[0]
    hidden = list(anonymised(hands))
    assert [[player.name for player in hand.players] for hand in hidden[:3]] == [
        ["Player1", "Hero", "Player2", "Player3"],
        ["Player4", "Hero"],
        ["Hero", "Player4"],
    ]
    assert not any(
        word in json.dumps([hand_text(hand, "ohh") for hand in hidden]) for word in ("kite", "Heron")
    )


def test_anonymising_leaves_nothing_to_search_for(tmp_path):
    (tmp_path / "poker_now_log_pglSecret99.csv").write_bytes((FIXTURES / "pokernow.csv").read_bytes())
    hands = FIXTURE_HANDS + read(tmp_path)[0]
    hidden = list(anonymised(hands))
    assert len({hand.id for hand in hidden}) == len(hands)
    assert [hand.id for hand in anonymised(hands[:1] * 2)] == [hidden[0].id] * 2
    for hand, disguised in zip(hands, hidden, strict=True):
        assert [player.net for player in read_back(disguised, "phh").players] == [p.net for p in hand.players]
        text = hand_text(disguised, "phh") + hand_text(disguised, "ohh")
        names = [name for name in nets(hand) if name != "Hero"] + [
            each.player for each in hand.outcomes if each.player != "Hero"
        ]
        clues = [
            hand.id,
            hand.table,
            hand.tournament and hand.tournament.id,
            hand.time and f"{hand.time:%Y-%m}",
        ]
        secrets = [clue for clue in (*clues, *names, "Secret", "Kitchen", "Moor") if clue and len(clue) > 4]
        assert [secret for secret in secrets if secret in text and not secret.startswith("Player")] == []


def tournament_hand(*outcomes, currency="USD"):
    hand = check_down(play("", Game(5, 10), [100] * 3, names=["Wren", "Kite", "Owl"]))
    players = tuple(player._replace(bounty=Decimal("2.5")) for player in hand.players)
    return hand._replace(
        players=players, tournament=Tournament("7", Decimal(300), Decimal(20), currency), outcomes=outcomes
    )


@pytest.mark.parametrize("currency", ["USD", "EUR", "play"])
@pytest.mark.parametrize("to", FORMATS)
def test_finishes_prizes_and_bounties_are_kept(to, currency):
    finishes = [
        Outcome("Wren", True, 1, Decimal("1234.56")),
        Outcome("Kite", True, 22, Decimal(0)),
        Outcome("Owl", True, 3),
        Outcome("Not Dealt In", True, 112, Decimal(9)),
    ]
    others = [
        Outcome("Wren", bounties=Decimal("1.25")),
        Outcome("Kite", chips_bought=1500, cost=Decimal(3)),
        Outcome("Owl", chips_bought=9),
    ]
    for outcomes in (finishes, others)[: 1 if to == "partypoker" else 2]:
        hand = tournament_hand(*outcomes, currency=currency)
        again = read_back(hand, to)
        assert again.outcomes == hand.outcomes
        assert to == "partypoker" or (again.players, again.tournament) == (hand.players, hand.tournament)


def test_pokerstars_text_as_other_trackers_need_it():
    text = hand_text(tournament_hand(currency="play"), "pokerstars")
    assert (", 300+20 Hold'em" in text, "Dealt to" in text) == (True, False)


@pytest.mark.parametrize("name", ["hands.csv", "hands.parquet", "hands.ohh"])
def test_a_name_that_promises_another_format_is_refused(name, tmp_path):
    with pytest.raises(InputError, match="not saved as"):
        write_hands(FIXTURE_HANDS[:1], tmp_path / name, "phh")


@pytest.mark.parametrize("to", FORMATS)
@pytest.mark.slow
def test_every_real_hand_is_refused_or_reads_back_with_its_results(to):
    files = [path for path in sorted(shared("hand-histories").glob("*/*.*")) if path.stat().st_size < 300_000]
    for hand in (hand for path in files for at, hand in enumerate(read(path)[0]) if at < 3 or hand.outcomes):
        try:
            again = read_back(hand, to)
        except BadHandError:
            assert to in ("pokerstars", "partypoker")
            continue
        assert nets(again) == nets(hand)
        if to != "partypoker":
            assert results_in(again) == results_in(hand), hand


def results_in(hand):
    return set(hand.outcomes), {(player.name, player.bounty, player.hole) for player in hand.players}
