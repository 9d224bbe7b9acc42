from dataclasses import replace

from railbird import read_hands
from railbird.arena import league, match
from railbird.arena.matches.verdicts import league_verdict, match_verdict


def test_a_match_in_words():
    won = match("raiser", "folder", hands=400, seed=1)
    assert match_verdict(won)[:2] == ("wins", "raiser beats folder.")
    assert "+75.0 to +75.0" in match_verdict(won).detail
    assert "stopped by hand" in match_verdict(replace(won, interrupted=True)).detail
    assert (
        match_verdict(match("folder", "raiser", "caller", hands=600, seed=1)).headline
        == "folder loses at this table."
    )
    assert match_verdict(match("caller", "caller", hands=400, seed=1))[:2] == (
        "too close",
        "Too close to call.",
    )
    assert match_verdict(match("raiser", "folder", hands=20, seed=1)).outcome == "too few"


def test_a_league_reports_as_it_goes():
    seen = []
    result = league("folder", "raiser", "random", hands=400, block=100, seed=1, on_result=seen.append)
    assert [each.to_dict()["hands"] for each in seen] == [200, 400, 600, 800, 1000, 1200]
    assert seen[-1] == result
    assert league_verdict(seen[2], 3).headline == "Too early to rank them."
    assert league_verdict(result, 3).headline == "raiser wins the league."
    assert league_verdict(league("caller", "caller", hands=400, seed=1), 2).outcome == "too close"


def test_the_biggest_pots_are_those_of_the_saved_hands(tmp_path):
    result = match("random", "caller", hands=300, block=40, seed=1, out=tmp_path / "all.ohh")
    by_deal = {}
    for hand in read_hands(tmp_path / "all.ohh"):
        deal = hand.id.split("-")[1]
        by_deal[deal] = max(by_deal.get(deal, 0), hand.stakes.value(hand.pot))
    assert [hand.pot for hand in result.biggest_pots] == sorted(by_deal.values(), reverse=True)[:10]
