"""Review's bookkeeping, with advisors whose right answers are known; then with the real one."""

import csv
import random
import statistics
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from railbird.errors import InputError
from railbird.history import write_hands
from railbird.strategy import review
from railbird.strategy.coaching.reviews import judging, runner, wording
from railbird.table import Action
from railbird.table.spot import verb_and_total
from railbird.tracker import Filter, Tracker
from tests.table.playing import check_down, play

NAMES = ("Ann", "Bob", "Cy", "Di")
START = datetime(2025, 3, 1, tzinfo=UTC)


class Fake:
    """A call is worth `edge` big blinds more than anything else, give or take `noise` for each repeat."""

    def __init__(self, edge, noise):
        self.edge, self.noise, self.seen, self.asked = edge, noise, [], []

    def observe(self, hand):
        self.seen.append(hand)

    def advise(self, spot, *, also, repeats, seed):
        self.asked.append((spot, len(self.seen)))
        source, error = random.Random(seed), self.noise * spot.big_blind / repeats**0.5
        actions = dict.fromkeys([also, Action.call(), Action.raise_to(spot.max_raise_to)])
        values = {
            action: (action == Action.call()) * self.edge * spot.big_blind + source.gauss(0, error)
            for action in actions
        }
        options = [
            SimpleNamespace(action=verb, amount=total, ev=ev, std_error=error)
            for action, ev in values.items()
            for verb, total in [verb_and_total(spot, action)]
        ]
        best = max(values, key=values.get)
        verb, amount = verb_and_total(spot, best)
        return SimpleNamespace(
            spot=spot, action=best, verb=verb, amount=amount, options=options, reasons=("So.",)
        )


@pytest.fixture
def fakes(monkeypatch):
    def use(edge=2.0, noise=0.0):
        made = []
        monkeypatch.setattr(judging, "new_advisor", lambda _: made.append(Fake(edge, noise)) or made[-1])
        monkeypatch.setattr(judging, "advice_of", Fake.advise)
        return made

    return use


def hand(number, script, **options):
    """Cy, the hero, is first to act."""
    table = play(script, stacks=(1000,) * 4, **{"seed": number, "names": NAMES} | options)
    return check_down(table)._replace(id=str(number), hero=2, time=START + timedelta(minutes=number))


def saved(folder, hands, name="hands.phhs"):
    write_hands(hands, folder / name, "phh")
    return folder / name


@pytest.fixture
def session(tmp_path):
    """Two folds, a raise, and two hands of only calls and checks."""
    return saved(tmp_path, [hand(n, script) for n, script in enumerate(["f", "", "30 f f f", "f", ""], 1)])


def test_mistakes_add_up_into_leaks(fakes, session):
    fakes()
    result = review(session, top=2)
    assert (result.player, result.hands, result.decisions) == ("Cy", 5, 11)
    assert [(*leak[:-1], *leak.cost[:3]) for leak in result.leaks] == [
        ("preflop", "CO", "first in", "folds too much", 5, 2, 4, 80),
        ("preflop", "CO", "first in", "too aggressive", 5, 1, 2, 40),
    ]
    assert result.total.ci95 == pytest.approx(277.645 * statistics.stdev([2, 0, 2, 2, 0]) / 5**0.5, rel=1e-4)
    assert result.by["street"] == {"preflop": result.total}
    assert [(mistake.hand, mistake.done) for mistake in result.costliest] == [
        ("1", ("fold", 0)),
        ("3", ("raise", 30)),
    ]


def test_the_dearest_decisions_are_the_ones_kept(fakes, tmp_path):
    fakes(noise=0.5)
    file = saved(tmp_path, [hand(n, "f") for n in range(30)])
    costs = [mistake.cost_bb for mistake in review(file, top=30).costliest]
    assert len(set(costs)) == 30
    assert [mistake.cost_bb for mistake in review(file, top=4).costliest] == sorted(costs)[:-5:-1]


@pytest.mark.slow
def test_noise_is_no_leak_and_does_not_inflate_a_real_one(fakes, tmp_path):
    file = saved(tmp_path, [hand(n, "f") for n in range(400)])
    fakes(edge=0, noise=2)
    assert review(file, workers=1).total.bb_per_100 < 1.5  # the best of the screened values would book 60
    fakes(edge=4, noise=2)
    assert review(file, workers=1).total.bb_per_100 == pytest.approx(400, abs=6)


def test_hands_are_judged_oldest_first_and_seen_only_afterwards(fakes, tmp_path):
    made = fakes(edge=0)
    hands = [hand(n, "f f f") for n in (3, 1, 2, 1)]
    review(saved(tmp_path, hands))
    (advisor,) = made
    assert [seen.id for seen in advisor.seen] == ["1", "2", "3"]
    assert [(spot.hole, count) for spot, count in advisor.asked] == [
        (hands[at].players[2].hole, count) for count, at in enumerate((1, 2, 0))
    ]
    assert {tuple(len(each.hole) for each in seen.players) for seen in advisor.seen} == {(0, 0, 2, 0)}


def test_each_site_has_its_own_advisor(fakes, tmp_path):
    made = fakes()
    review(
        saved(tmp_path, [hand(n, "f")._replace(site=site) for n, site in enumerate(["888", "wpn", "888"])])
    )
    assert [[seen.id for seen in advisor.seen] for advisor in made] == [["0", "2"], ["1"]]


def test_hands_that_are_filtered_out_still_teach(fakes, session, monkeypatch):
    made = fakes()
    result = review(session, only=Filter(where="not_vpip"))
    assert (result.hands, [seen.id for seen in made[0].seen]) == (2, ["1", "2", "3", "4"])
    monkeypatch.setattr(runner, "EARLIER_HANDS", 1)
    result = review(session, limit=2)
    assert (result.hands, [seen.id for seen in made[1].seen]) == (2, ["3", "4", "5"])


@pytest.mark.slow
def test_a_tracker_gives_the_same_review_under_any_alias(fakes, session, tmp_path):
    fakes(noise=1)
    tracker = Tracker(tmp_path / "t.duckdb")
    tracker.import_hands(session)
    tracker.annotate(player="Cy", alias="Me")
    assert review(tracker) == review(session)
    assert review(tracker, "Me").costliest == review(session).costliest != ()


def test_ctrl_c_keeps_what_is_done(fakes, tmp_path):
    def stop(done):
        if done > 0.5:
            raise KeyboardInterrupt

    fakes()
    result = review(saved(tmp_path, [hand(n, "f") for n in range(32)]), progress=stop)
    assert (result.interrupted, result.hands, result.total.bb_per_100) == (True, 16, 200)


def test_hands_without_the_cards_are_counted_apart(fakes, tmp_path):
    fakes()
    result = review(saved(tmp_path, [hand(1, "f f f").seen_by(2), hand(2, "f f f")]), "Di")
    assert (result.hands, result.cards_unknown) == (1, 1)


@pytest.mark.parametrize(
    ("script", "position", "situation"),
    [
        ("f", "BTN", "first in"),
        ("c f f", "BB", "facing limpers"),
        ("30 c", "SB", "facing a raise and callers"),
        ("30 90 f f", "CO", "facing a 3-bet"),
        ("30 90 f f 200", "BTN", "facing a 4-bet or more"),
        ("30 f f c", "out of position", "first to act"),
        ("30 f f c / c", "in position", "able to c-bet"),
        ("30 f f c / 40", "in position", "facing a donk bet"),
        ("30 f f c / c 40", "out of position", "facing a c-bet"),
        ("30 f f c / c 40 120", "in position", "facing a check-raise"),
        ("30 f f c / 40 120", "out of position", "facing a raise"),
        ("30 f f c / c 40 c / c 90", "out of position", "facing a barrel"),
        ("30 f f c / c c / c", "in position", "checked to"),
        ("30 c f f / c 40", "out of position", "facing a bet"),
    ],
)
def test_spots_in_a_players_words(script, position, situation):
    spot = play(script).spot()
    assert (wording.position(spot), wording.situation(spot)) == (position, situation)


@pytest.mark.parametrize(
    ("done", "advised", "fault"),
    [
        (("fold", 0), ("raise", 9), "folds too much"),
        (("call", 3), ("fold", 0), "calls too much"),
        (("check", 0), ("bet", 9), "too passive"),
        (("raise", 9), ("fold", 0), "too aggressive"),
        (("bet", 9), ("bet", 3), "sizes too big"),
        (("bet", 3), ("bet", 9), "sizes too small"),
    ],
)
def test_mistakes_in_a_players_words(done, advised, fault):
    assert wording.fault(done, advised) == fault


def test_the_action_so_far():
    assert wording.action_so_far(play("25 f f c / c 40").spot()) == (
        "preflop: CO raises to 2.5, SB folds, BB calls",
        "flop: BB checks, CO bets 4",
    )


@pytest.mark.parametrize("bad", [{"top": -1}, {"limit": 0}, {"workers": 0}, {"player": "Nobody"}])
def test_bad_arguments_are_named(session, bad):
    with pytest.raises(InputError, match=next(iter(bad))):
        review(session, **bad)


def test_an_unknown_player_is_missing_from_the_files_and_not_from_a_tracker(session):
    with pytest.raises(InputError, match="no player 'nobody' in these files"):
        review(session, "nobody", workers=1)


@pytest.mark.slow
def test_the_command(fakes, session, cli, tmp_path):
    fakes()
    shown = cli("review", session, "--out", tmp_path / "leaks.csv")
    assert shown.status == 0
    assert "The model's estimate of their cost: 120.0 +/- 136.0 bb/100" in shown.out
    assert max(map(len, shown.out.splitlines())) <= 80
    with (tmp_path / "leaks.csv").open(encoding="utf-8-sig") as file:
        assert [row["mistake"] for row in csv.DictReader(file)] == ["folds too much", "too aggressive"]
    assert cli("review", session, "--json").json == {**review(session, top=5).to_dict(), "problems": []}
    assert cli("review", session, "--position", "BB").out == "No hands match.\n"
    assert cli("review", session, "--db", tmp_path / "t.duckdb").status == 2
    assert cli("review", tmp_path / "missing").status == 2


def test_hands_that_cannot_be_replayed_are_listed(fakes, session, cli, monkeypatch):
    def fussy(hand, player, usual=judging.decisions_in):
        if hand.id == "3":
            raise InputError("hand '3' is odd")
        return usual(hand, player)

    fakes()
    monkeypatch.setattr(judging, "decisions_in", fussy)
    found = cli("review", session, "--json").json
    assert (found["hands"], found["not_replayed"], found["not_replayed_hands"][0]["id"]) == (4, 1, "3")
    assert "hand '3' is odd" in cli("review", session).out


def called_off(number, villain="AsAh", river="9s"):
    """Cy calls an all-in on the turn with no pair and no draw."""
    holes = ("", villain, "7c2d", "")
    return hand(number, "30 f f c / 60 c / 910 c", holes=holes, board=f"KsQh8d4h{river}")


def test_the_real_advisor_faults_a_hopeless_call(tmp_path):
    dearest = review(saved(tmp_path, [called_off(1)])).costliest[0]
    assert (dearest.done, dearest.advised, dearest.fault) == (("call", 910), ("fold", 0), "calls too much")
    assert 40 < dearest.cost_bb <= 91
    assert dearest.reasons


@pytest.mark.slow
def test_nothing_unknown_at_the_time_changes_a_verdict(tmp_path):
    def verdicts(hands):
        return [each for each in review(saved(tmp_path, hands), top=99).costliest if each.hand == "2"]

    usual = verdicts([called_off(1), called_off(2)])
    assert usual
    assert verdicts([called_off(1), called_off(2, villain="5c3c", river="7s")]) == usual
    assert verdicts([called_off(1), called_off(2), called_off(3, villain="5c3c")]) == usual
    other_mucked_cards = called_off(9)._replace(id="1", time=called_off(1).time)
    assert other_mucked_cards.players[0].hole != called_off(1).players[0].hole
    assert verdicts([other_mucked_cards, called_off(2)]) == usual
    assert verdicts([called_off(1, villain="5c3c"), called_off(2)]) != usual  # the past does count


@pytest.mark.slow
def test_workers_change_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(runner, "_TASKS_WORTH_PROCESSES", 2)
    file = saved(tmp_path, [hand(n, "c 60 f f c / 50 f") for n in range(24)])
    alone = review(file, workers=1)
    assert alone.total.mistakes
    assert review(file, workers=2) == alone
