"""The Advisor page and its API."""

import random
import time
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from railbird.arena import match
from railbird.history import hand_text, read_hands
from railbird.strategy import advise, check_scenarios, set_up
from railbird.strategy.spots.decisions import decisions_in
from railbird.strategy.spots.scenarios.spots import last_spot
from railbird.strategy.spots.setups import with_names
from railbird.table import Action, Game, Table
from railbird.tracker import Tracker
from tests.history.reading import FIXTURES

HOSTILE = "<img src=x onerror=alert(1)>"
TOP_PAIR = {
    "hole": "AhKd",
    "board": "Kc7d2s",
    "position": "BTN",
    "actions": "CO r 5, BTN c, SB f, BB f, bet 4",
}


def ask(api, route, **body):
    return api.post(f"/api/advisor/{route}", json=body).raise_for_status().json()


def holds(view, expected):
    """The view has all that the library gave, and more."""
    if isinstance(expected, dict):
        return all(holds(view[key], value) for key, value in expected.items())
    if isinstance(expected, list):
        return all(holds(*pair) for pair in zip(view, expected, strict=True))
    return view == expected


def short_hand():
    table = Table(Game(1, 2), [200, 200], names=[HOSTILE, "Me"], holes=["7c2d", "QhQd"], board="9c5d2s")
    for action in (Action.raise_to(6), Action.call(), Action.raise_to(7), Action.fold()):
        table.act(action)
    return hand_text(table.hand().seen_by(1), "phh")


@pytest.mark.parametrize("more", [{}, {"ranges": {"CO": "KK+"}}, {"strategy": "tag"}])
@pytest.mark.slow
def test_advice_is_the_librarys(api, more):
    view = ask(api, "advice", setup=TOP_PAIR | {"board": "Kc7d2s9h"}, **more)
    assert holds(view, advise(set_up(**TOP_PAIR).spot, **more).to_dict())
    assert [each["text"] for each in view["options"] if each["advised"]] == [view["text"]]


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.slow
def test_whatever_is_offered_is_legal_and_survives_as_a_scenario(api, seed):
    dice = random.Random(seed)
    players = dice.randint(2, 10)
    game = {
        "players": players,
        "structure": dice.choice(["no-limit", "pot-limit", "fixed-limit"]),
        "blinds": dice.choice(["1/2", "0.05/0.10"]),
        "stack": " ".join(str(dice.choice([3, 9, 40, 200])) for _ in range(players)),
    }
    view = ask(api, "table", **game)
    while not view["is_over"]:
        turn, now, actions = view["scene"]["turn"], view["scene"]["moments"][-1], ", ".join(view["actions"])
        assert sum(now["stacks"] + now["bets"] + now["pots"]) == pytest.approx(
            sum(map(int, game["stack"].split()))
        )
        raises = [f"{turn['verb']} {size['total']}" for size in turn["sizes"]]
        action = dice.choice(["call"] * 8 + ["fold"] * 2 * bool(turn["to_call"]) + raises)
        board = "Kc7d2s9h3c"[: 2 * view["board_size"]]
        setup = game | {"hole": "AhKd", "board": board, "position": turn["position"], "actions": actions}
        spot = set_up(**setup).spot
        read = last_spot(ask(api, "scenario", setup=setup, title="t", expect=action)["text"], "t")
        assert read._replace(game=None) == spot._replace(game=None)
        view = ask(api, "table", **game, actions=f"{actions}, {action.removesuffix('.0')}")
        assert view["problem"] is None


def test_an_illegal_action_keeps_those_before_it(api):
    view = ask(api, "table", actions="HJ r 6, r 8")
    assert (view["actions"], view["to_hero"]) == (["UTG fold", "HJ raise 6"], ["CO fold"])
    assert "CO may fold, call 6 or raise to 10-200" in view["problem"]


def test_side_pots_show(api):
    view = ask(api, "table", players=3, stack="20 100 100", actions="a, r 50, c")
    assert view["scene"]["moments"][-1]["pots"] == [60, 60]


def test_a_pasted_history_gives_each_decision(api):
    file = FIXTURES / "pokerstars.txt"
    hand = next(read_hands(file))
    for at, (spot, _) in enumerate(decisions_in(hand, hand.hero)):
        pasted = {"text": file.read_text("utf-8"), "decision": at}
        view = ask(api, "advice", hand=pasted)
        assert holds(view["spot"], advise(spot).to_dict()["spot"])
        assert sum(option["played"] for option in view["options"]) == 1
    assert len(ask(api, "hand", **pasted)["decisions"]) == at + 1


def test_the_played_size_is_priced_beside_another_strategys(api):
    view = ask(api, "advice", hand={"text": short_hand(), "decision": 0}, strategy="raiser")
    marked = {
        mark: [each["amount"] for each in view["options"] if each[mark]] for mark in ("played", "advised")
    }
    assert marked["played"] == [6] != marked["advised"] == [view["amount"]]


def test_reading_opponents_without_a_tracker_says_where_to_get_one(api):
    refusal = api.post("/api/advisor/tracked-advice", json={"setup": TOP_PAIR, "names": {"CO": "maniac"}})
    assert "on the Tracker page" in refusal.json()["error"]


@pytest.mark.slow
def test_tracked_opponents_are_read_in_a_job(api, settings):
    match("maniac", "rock", hands=60, seed=1, db=settings.db, workers=1)
    job = ask(api, "tracked-advice", setup=TOP_PAIR, names={"CO": "maniac"})
    while job["state"] == "running":
        time.sleep(0.1)
        job = api.get(f"/api/jobs/{job['id']}").json()
    spot = with_names(set_up(**TOP_PAIR).spot, {"CO": "maniac"})
    assert holds(job["result"], advise(spot, tracker=Tracker(settings.db)).to_dict())
    assert job["result"]["ranges"][0]["hands_seen"] == 60


@pytest.mark.parametrize(
    ("route", "body", "reason"),
    [
        ("table", {"players": 11}, "players"),
        ("table", {"blinds": "2"}, "written as 1/2"),
        ("table", {"players": 2, "stack": "1"}, "nobody has a decision"),
        ("table", {"actions": "f " * 2000}, "actions"),
        ("hand", {"text": "hello"}, "line 1"),
        ("hand", {"text": "[preflop]\nHand = Zz"}, "line "),
        ("hand", {"text": short_hand(), "decision": 2}, "0 to 1"),
        ("hand", {"text": short_hand(), "player": HOSTILE}, "try Me"),
        ("advice", {}, "either"),
        ("advice", {"setup": TOP_PAIR | {"hole": "AhKc"}}, "both in the hand and on the board"),
        ("advice", {"setup": TOP_PAIR, "ranges": {"SB": "AA"}}, "no opponent who is still in"),
        ("advice", {"setup": TOP_PAIR, "strategy": "bots.py:Bot"}, "there is no strategy"),
        ("advice", {"setup": TOP_PAIR, "strategy": "Clone:Ada"}, "a clone gives no advice"),
        ("scenario", {"setup": TOP_PAIR, "title": "", "expect": "raise 5"}, "not a legal size"),
    ],
)
@pytest.mark.slow
def test_bad_input_is_refused(api, route, body, reason):
    answer = api.post(f"/api/advisor/{route}", json=body)
    assert answer.status_code in (400, 422)
    assert reason in answer.json()["error"]


def test_clicking_up_a_spot_changing_a_range_and_saving_it(go, api):
    page = go("advisor?players=3&position=BB")
    page.get_by_role("button", name="All-in").click()
    page.get_by_role("button", name="Raise to 200").click()
    expect(page.get_by_text("SB is to act.")).to_be_visible()
    page.keyboard.press("f")
    expect(page.get_by_text("Pick your two cards.")).to_be_visible()
    expect(page.get_by_role("button", name="Raise to")).to_have_count(0)
    page.get_by_label("Your cards", exact=True).fill("KsKd")
    headline = page.get_by_role("region", name="Advice").locator(".advice-head strong")
    expect(headline).to_have_text("Call 198 (all-in)")

    page.get_by_label("Change the range of BTN").click()
    page.get_by_label("Range", exact=True).fill("AA")
    expect(headline).to_have_text("Fold")
    page.reload()
    expect(headline).to_have_text("Fold")

    page.get_by_role("button", name="Save as scenario").click()
    page.get_by_label("Name", exact=True).fill(HOSTILE)
    page.get_by_role("button", name="Keep for the Lab").click()
    expect(page.get_by_text("Run it in the Lab")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    file = download.value.path()
    assert api.get("/api/saved/scenarios").json()["items"] == [{"name": HOSTILE, "text": file.read_text()}]
    passed = [next(check_scenarios(file, strategy=each, strict=True)).passed for each in ("folder", "caller")]
    assert passed == [True, False]


def test_a_link_opens_a_hand_and_names_stay_text(go):
    page = go(f"advisor?hand={quote(short_hand())}", viewport={"width": 360, "height": 740})
    played = page.get_by_role("row").filter(has_text="played")
    expect(played).to_contain_text("Fold")
    page.keyboard.press("ArrowLeft")
    expect(played).to_contain_text("Raise to 6")
    expect(page.locator(".seat .who").first).to_have_text(HOSTILE)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.get_by_label("Hand history or scenario").fill("no hand")
    expect(page.get_by_role("alert")).to_contain_text("Line 1")
