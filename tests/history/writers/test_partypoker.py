import pytest

from railbird.history.problems import BadHandError
from railbird.history.writers.partypoker import write
from railbird.table.moves import POSTS, Kind
from railbird.table.record import CHIPS, PLAY_MONEY
from tests.history.reading import FIXTURES, nets, parse, read

(CASH, LIMIT, _), _ = read(FIXTURES / "partypoker.txt")


def facts(hand):
    value = hand.stakes.value
    moves = [(*move[:3], value(move.amount), move.all_in) for move in hand.moves]
    return (
        [(player.name, player.seat, value(player.stack), player.hole) for player in hand.players],
        sorted(move for move in moves if move[2] in POSTS),
        [move for move in moves if move[2] not in POSTS],
        [(value(pot.amount), pot.players) for pot in hand.pots],
        (hand.boards, hand.shown, hand.button, value(hand.rake), nets(hand)),
    )


def read_back(hand):
    (copy,), problems = parse(write(hand))
    assert not problems
    return copy


def with_first_player(**changes):
    return CASH._replace(players=(CASH.players[0]._replace(**changes), *CASH.players[1:]))


def is_beyond_the_format(hand):
    posters = {kind: {move.player for move in hand.moves if move.kind is kind} for kind in Kind}
    return (
        len(hand.boards) > 1
        or hand.added
        or hand.stakes.cap
        or any(player.cash_out for player in hand.players)
        or posters[Kind.STRADDLE]
        or posters[Kind.DEAD_BLIND] - posters[Kind.POST]
        or hand.rake * 10 > hand.pot
    )


@pytest.mark.parametrize("path", sorted(FIXTURES.iterdir()), ids=lambda path: path.name)
def test_every_fixture_reads_back_or_is_refused(path):
    for hand in read(path)[0]:
        try:
            assert facts(read_back(hand)) == facts(hand)
        except BadHandError:
            if not is_beyond_the_format(hand):
                raise


def test_text_is_the_sites_own():
    original = (FIXTURES / "partypoker.txt").read_text("utf-8")
    expected = original[original.index("Game #70000000102") : original.index("\n#Game No : 4100000007")]
    assert write(LIMIT) == expected.replace("09:05:00 CEST", "07:05:00 GMT")


def test_own_hands_keep_their_headers():
    for hand in read(*FIXTURES.glob("partypoker*"))[0]:
        assert read_back(hand)._replace(id=hand.id) == hand._replace(notes=())


def test_simulated_hand():
    stakes = CASH.stakes._replace(currency=CHIPS, scale=1)
    hand = CASH._replace(site="simulated", id="run 1/7", stakes=stakes, time=None, table="", max_seats=None)
    copy = read_back(hand)
    assert facts(copy) == facts(hand)
    assert (copy.id.isdigit(), copy.stakes.currency, copy.time) == (True, PLAY_MONEY, None)


def test_three_decimals_are_not_thousands():
    hand = CASH._replace(stakes=CASH.stakes._replace(scale=1000))
    assert facts(read_back(hand)) == facts(hand)


@pytest.mark.parametrize("name", ["Seat 4: x", "a (b) [c]", "** Summary **", "Dealt to", "x wins $5 USD"])
def test_awkward_names(name):
    assert read_back(with_first_player(name=name)).players[0].name == name


@pytest.mark.parametrize(
    ("hand", "reason"),
    [
        *[(with_first_player(name=name), "line end") for name in ("a\nb", "a\r", "a\u2028b", " a", "")],
        (with_first_player(name="***** Hand History for Game 5"), "read back"),
        (with_first_player(cash_out=100), "cash-out"),
        (with_first_player(won=2000)._replace(rake=1675), "too much for rake"),
        (CASH._replace(boards=CASH.boards * 2), "several boards"),
        (CASH._replace(added=100), "site adds"),
    ],
)
def test_refusals(hand, reason):
    with pytest.raises(BadHandError, match=reason):
        write(hand)
