import re
import socket
import statistics
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

import railbird as rb
from railbird.arena.acpc import dealer
from railbird.arena.acpc.client import join
from railbird.arena.acpc.dealer import deal_match
from railbird.arena.acpc.states import Deal, read_state
from railbird.arena.acpc.wire import LOOPBACK
from railbird.errors import InputError
from railbird.history.sites.acpc.definition import Definition, read_game, standard_game
from railbird.table import Action
from railbird.table.sizes import raise_about
from tests.outside import shared

PATIENCE = 20
LIMIT = """GAMEDEF
limit
numPlayers = 3
numRounds = 4
blind = 1 2 0
raiseSize = 2 2 4 4
firstPlayer = 3 1 1 1
maxRaises = 3 4 4 4
numSuits = 4
numRanks = 13
numHoleCards = 2
numBoardCards = 0 3 1 1
END GAMEDEF
"""


class Fussy:
    """Plays by everything in the spot, so any difference in one changes the match."""

    def act(self, spot):
        key = sum(spot.hole) + sum(spot.board) + spot.pot // 7 + spot.stack // 3 + len(spot.moves)
        return [Action.fold(), Action.call(), Action.call(), raise_about(spot, spot.pot * 3)][key % 4]


def logged(name):
    lines = shared(f"acpc/{name}.log").read_text().splitlines()
    return [line for line in lines if not line.startswith("#")]


def cards_of(line):
    holes, *board = line.split(":")[3].split("/")
    return {"holes": holes.split("|"), "board": "".join(board)}


def transcript(direction, seat):
    text = shared("acpc/headsup-nolimit.transcript.txt").read_text()
    return re.findall(rf"^{direction} {seat} at \S+ (\S+)", text, re.MULTILINE)


def with_clients(seats, hands, *clients, **settings):
    """The dealer's outcome, and what each client, a function of its port, returned."""
    with ThreadPoolExecutor(len(clients)) as pool:
        running = []
        outcome = deal_match(
            seats,
            hands,
            on_listening=lambda ports: running.extend(map(pool.submit, clients, ports)),
            **{"seed": 1, "wait": PATIENCE, **settings},
        )
        return outcome, [each.result() for each in running]


def talk(connection, lines):
    """Say everything at once, and return all that is heard."""
    with connection:
        connection.settimeout(PATIENCE)
        connection.sendall("".join(line + "\r\n" for line in lines).encode())
        connection.shutdown(socket.SHUT_WR)
        return connection.makefile().read().splitlines()


def saying(*lines):
    return lambda port: talk(socket.create_connection((LOOPBACK, port)), lines)


def at_scripted_dealer(strategy, lines):
    with socket.create_server((LOOPBACK, 0)) as server, ThreadPoolExecutor(1) as pool:
        server.settimeout(PATIENCE)
        heard = pool.submit(lambda: talk(server.accept()[0], lines))
        return join(strategy, server.getsockname()[1], timeout=PATIENCE), heard.result()


@pytest.mark.parametrize(
    ("log", "game"),
    [("headsup-nolimit", "holdem.nolimit.2p.reverse_blinds"), ("three-limit", "holdem.limit.3p")],
)
def test_the_reference_dealers_logs_replay(log, game):
    definition, lines = read_game(shared(f"acpc/{game}.game")), logged(log)[:-1]
    assert len(lines) == 50
    for line in lines:
        _, number, betting, _, nets, names = line.split(":")
        deal = Deal(definition, int(number), names.split("|"), **cards_of(line))
        for word in re.findall(r"[fcr]\d*", betting):
            deal.act(deal.read_action(word))
        assert deal.log_line().split(":")[:4] == line.split(":")[:4]
        exact = [float(net) for net in nets.split("|")]
        assert [p.net for p in deal.hand().players] == pytest.approx(exact, abs=0.7)  # we split whole chips


def test_the_published_games_are_read():
    assert read_game(shared("acpc/holdem.nolimit.2p.reverse_blinds.game")) == standard_game(2)
    assert read_game(shared("acpc/holdem.nolimit.3p.game")) == standard_game(3)
    game = read_game(shared("acpc/holdem.limit.2p.reverse_blinds.game")).game
    assert (game.small_blind, game.big_blind, game.small_bet, game.max_bets) == (5, 10, 10, 4)


def test_our_dealer_says_what_the_reference_dealer_said(monkeypatch, tmp_path):
    log, out = logged("headsup-nolimit"), tmp_path / "match.log"
    monkeypatch.setattr(dealer, "Deal", lambda game, n, names, _: Deal(game, n, names, **cards_of(log[n])))
    clients = [saying("VERSION:2.0.0", "# a comment", *transcript("FROM", seat)) for seat in (1, 2)]
    outcome, heard = with_clients(["client", "client"], 50, *clients, out=out)
    assert heard == [transcript("TO", 1), transcript("TO", 2)]
    assert [score.faults for score in outcome.players] == [0, 0]
    assert out.read_text().replace("client#1", "Alder").replace("client#2", "Birch").splitlines()[2:] == log


@pytest.mark.parametrize(("seat", "net"), [(1, -73326), (2, 73326)])
def test_our_client_says_what_the_reference_client_said(seat, net):
    replies, seen = transcript("FROM", seat), []
    words = (reply.rpartition(":")[2] for reply in replies)

    class Scripted:
        observe = seen.append

        def act(self, spot):
            word = next(words)
            earlier = sum(m.amount for m in spot.moves if m.player == spot.player and m.street < spot.street)
            return {"f": Action.fold(), "c": Action.call()}.get(word) or Action.raise_to(
                int(word[1:]) - earlier
            )

    outcome, heard = at_scripted_dealer(Scripted, transcript("TO", seat))
    assert heard == ["VERSION:2.0.0", *replies]
    assert (outcome.hands, outcome.players[0].net, outcome.cut_short) == (50, net, False)
    for hand, line in zip(seen, logged("headsup-nolimit")[:-1], strict=True):
        other = 1 - hand.hero
        shown = "" if "f" in line.split(":")[2] else cards_of(line)["holes"][other]
        assert "".join(map(str, hand.players[other].hole)) == shown


@pytest.mark.parametrize(("players", "limit"), [(2, False), (6, False), (3, True)])
def test_a_match_over_sockets_is_the_match_without_them(players, limit, tmp_path):
    (tmp_path / "g").write_text(LIMIT)
    game, others = read_game(tmp_path / "g") if limit else standard_game(players), [Fussy] * (players - 2)
    local = deal_match([Fussy, Fussy, *others], 40, game=game, seed=1)
    clients = [lambda port: join(Fussy, port, game=game)] * 2
    remote, joined = with_clients(["client", "client", *others], 40, *clients, game=game)
    assert [(s.net, s.squares, s.faults) for s in remote.players] == [
        (s.net, s.squares, 0) for s in local.players
    ]
    assert [each.players[0].net for each in joined] == [s.net for s in local.players[:2]] != [0, 0]


def silent(port, opening=b"VERSION:2.0.0\n"):
    with socket.create_connection((LOOPBACK, port), PATIENCE) as connection, suppress(ConnectionError):
        connection.sendall(opening)
        while connection.recv(4096):
            pass


def babbling(port):
    with socket.create_connection((LOOPBACK, port), PATIENCE) as connection, suppress(ConnectionError):
        connection.sendall(b"VERSION:2.0.0\n")
        while True:
            connection.sendall(b"\xff\x1b junk\n" * 50)


@pytest.mark.parametrize(
    ("client", "settings", "fault"),
    [
        (lambda port: None, {"wait": 0.05}, "never connected"),
        (saying("HELLO"), {}, "not VERSION"),
        (saying("VERSION:2.0.0"), {}, "closed the connection"),
        (silent, {"timeout": 0.05}, "dropped after 3 time-outs"),
        (babbling, {"timeout": 0.05}, "dropped after 3 time-outs"),
        (lambda port: silent(port, b"VERSION:2.0.0\n" + b"x" * 9000), {}, "more than 4096 bytes"),
    ],
)
def test_a_broken_client_checks_or_folds(client, settings, fault):
    score = with_clients(["caller", "client"], 20, client, **settings)[0].players[1]
    folder = deal_match(["caller", "folder"], 20, seed=1).players[1]
    assert (score.net, score.squares) == (folder.net, folder.squares)
    assert score.faults == 10 + 10 * 4
    assert fault in score.first_faults[-1][1]


@pytest.mark.parametrize(
    ("answer", "played", "faults"),
    [("R300", "r300", 0), ("r101", "r200", 1), ("r99999", "r20000", 1), ("x", "f", 1), ("r", "f", 1)],
)
def test_a_bad_size_is_mended_and_a_stale_answer_ignored(answer, played, faults):
    state = Deal(standard_game(), 0, "ab", 1).state(1)
    client = saying("VERSION:2.0.0", "MATCHSTATE:1:9::|2c2d:c", f"{state}:{answer}")
    outcome, [heard] = with_clients(["folder", "client"], 1, client)
    assert (heard[1].split(":")[3], outcome.players[1].faults) == (played, faults)


def test_a_strategy_that_fails_checks_or_folds():
    class Broken:
        def act(self, spot):
            return Action.raise_to(1) if spot.to_call else 1 / 0

    score = deal_match(["caller", Broken], 2, seed=1).players[1]
    assert score.faults == 5
    assert "not legal" in score.first_faults[0][1] and "ZeroDivisionError" in score.first_faults[1][1]


def test_our_log_records_the_game(tmp_path):
    game = Definition(rb.Game(1, 2), 3, 50)
    outcome = deal_match(["random", "caller", "tag"], 60, game=game, seed=1, out=tmp_path / "a.log")
    hands = list(rb.read_hands(tmp_path / "a.log", on_problem=pytest.fail))
    assert {(hand.stakes.big_blind, player.stack) for hand in hands for player in hand.players} == {(2, 50)}
    assert sum(p.net for hand in hands for p in hand.players if p.name == "tag") == outcome.players[2].net


def test_a_round_stops_at_64_actions(tmp_path):
    outcome = deal_match(["raiser", "raiser"], 1, seed=1, out=tmp_path / "a.log")
    preflop = (tmp_path / "a.log").read_text().splitlines()[2].split(":")[2].split("/")[0]
    assert (preflop.count("r"), preflop[-1], outcome.players[0].faults) == (63, "c", 0)


@pytest.mark.parametrize("ending", ["phhs", "ohh", "txt"])
def test_the_figures_are_those_of_the_saved_hands(ending, tmp_path):
    score = deal_match(["random", "caller"], 30, seed=2, out=tmp_path / f"a.{ending}").players[0]
    hands = rb.read_hands(tmp_path / f"a.{ending}")
    nets = [float(h.stakes.value(p.net)) for h in hands for p in h.players if p.name == "random"]
    assert score.bb_per_100 == pytest.approx(statistics.mean(nets))  # the big blind is 100
    assert score.ci95 == pytest.approx(2.04523 * statistics.stdev(nets) / 30**0.5, rel=1e-5)


def test_ctrl_c_keeps_the_hands_so_far(tmp_path):
    def stop(done):
        if done >= 0.3:
            raise KeyboardInterrupt

    outcome = deal_match(["caller", "caller"], 10, out=tmp_path / "a.log", progress=stop)
    assert outcome.interrupted and outcome.hands == (tmp_path / "a.log").read_text().count("STATE") == 3


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("hello", "no MATCHSTATE"),
        ("MATCHSTATE:0:0::AhKh||", "not for 2 players"),
        ("MATCHSTATE:0:0:r:AhKh|", "'r' cannot be played"),
        ("MATCHSTATE:0:0:fc:AhKh|", "'c' cannot be played"),
        ("MATCHSTATE:0:0:cc/:AhKh|", "do not fit"),
        ("MATCHSTATE:0:0::|AhKh", "missing"),
    ],
)
def test_an_impossible_state_is_refused(line, message):
    with pytest.raises(InputError, match=message):
        read_state(line, standard_game())


def test_a_client_notices_a_dealer_that_goes_wrong():
    assert at_scripted_dealer("caller", ["MATCHSTATE:0:0::AhKh|"])[0].cut_short
    with pytest.raises(InputError, match="another game"):
        at_scripted_dealer("caller", ["MATCHSTATE:0:0::AhKh||"])
    with socket.create_server((LOOPBACK, 0)) as mute, pytest.raises(InputError, match="timed out"):
        join("caller", mute.getsockname()[1], timeout=0.05)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("numRanks = 13", "numRanks = 3", "line 10: numRanks must be 13"),
        ("blind = 1 2 0", "blind = 2 0 1", "line 5: blind must be 1 2 0"),
        ("blind = 1 2 0", "blind = one", "line 5: 'blind = one' is no setting"),
        ("blind = 1 2 0", "", "no blind line"),
        ("numPlayers = 3", "numPlayers = 9999999999", "line 3: .*2 to 10"),
        ("limit", "limit\nstack = 50 60 50", "stacks are equal"),
        ("limit", "nolimit", "line 8: a no-limit game cannot have maxRaises"),
    ],
)
def test_a_game_we_cannot_play_is_refused(old, new, message, tmp_path):
    (tmp_path / "g").write_text(LIMIT.replace(old, new))
    with pytest.raises(InputError, match=message):
        read_game(tmp_path / "g")


def test_the_two_commands_play_each_other(cli):
    arguments = f"-m railbird acpc deal raiser client --hands 10 --wait {PATIENCE}".split()
    with subprocess.Popen([sys.executable, *arguments], stdout=subprocess.PIPE, text=True) as process:
        joined = cli("acpc", "join", "folder", "--port", int(process.stdout.readline()), "--json")
        report = process.stdout.read()
    assert (process.returncode, joined.status, joined.json["players"][0]["bb_per_100"]) == (0, 0, -75)
    assert re.search(r"client +-750 +-75\.0 +18\.9 +0", report)


def test_bad_arguments_are_explained(cli):
    with socket.create_server((LOOPBACK, 0)) as taken:
        for arguments, message in [
            ("caller", "2 to 10 players"),
            ("caller client --timeout nan", "time-out must be"),
            ("caller client --port 70000", "a port is"),
            ("caller caller --port 0", "one port for each client"),
            ("caller client --out a.pdf", "must end in"),
            ("caller client --game missing.game", "cannot read"),
            (f"caller client --port {taken.getsockname()[1]}", "cannot listen"),
        ]:
            result = cli("acpc", "deal", "--hands", 1, *arguments.split())
            assert result.status == 2 and message in result.err
