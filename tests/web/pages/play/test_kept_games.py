"""A game's finished hands outlive the server, and the 20 games after it."""

import errno
import os
from contextlib import contextmanager

import httpx
import pytest

from railbird.errors import RailbirdError
from railbird.strategy.players.sources import LIBRARY
from railbird.tracker import Tracker
from railbird.web.pages.play.games import MOST_GAMES
from tests.web.pages.play.test_page import advance, call_down, start

pytestmark = pytest.mark.slow


@pytest.fixture
def server(serve):
    @contextmanager
    def run():
        with serve() as url, httpx.Client(base_url=url, trust_env=False, timeout=120) as api:
            yield api

    return run


def state(api, game):
    """All that is shown of it, but for the coach's words on the last hand."""
    path = f"/api/play/games/{game['id']}"
    shown = api.get(path).raise_for_status().json()
    hands = [api.get(f"{path}/hands/{number + 1}").json() for number in range(shown["hands"])]
    return shown | {"lessons": [], "lost": pytest.approx(shown["lost"])}, hands


def tracked(settings):
    return Tracker(settings.db).sql("SELECT count(*) FROM hands").rows[0][0]


@pytest.mark.parametrize("track", [False, True])
def test_a_game_is_resumed_after_the_server_has_stopped(server, settings, track):
    rules = {"name": "my own", "text": (LIBRARY / "maniac.rules").read_text("utf-8")}
    with server() as api:
        api.put("/api/saved/strategies", json=rules)
        game = call_down(
            api, start(api, opponents=["saved:my own", "fish"], blinds="0.05/0.10", track=track), 6
        )
        (before, hands), lobby = state(api, game), api.get("/api/play/games").json()
        api.delete("/api/saved/strategies", params={"name": "my own"})
    assert game["lost"]["mistakes"] and os.path.exists(settings.db) == track  # noqa: PTH110
    with server() as api:
        assert api.get("/api/play/games").json() == lobby
        after = api.get(f"/api/play/games/{game['id']}").json()
        assert (after, state(api, game)[1]) == (before, hands)
        call_down(api, after, 7)
        assert api.delete(f"/api/play/games/{game['id']}").json() == {"games": []}
    assert not list((settings.folder / "games").iterdir())
    assert not track or tracked(settings) == 7


def test_a_game_against_a_clone_is_resumed(server, settings):
    with server() as api:
        api.delete(f"/api/play/games/{call_down(api, start(api, track=True), 2)['id']}")
        job = api.post("/api/play/clones", json={"players": ["fish"]}).json()
        while job["state"] == "running":
            job = api.get(f"/api/jobs/{job['id']}").json()
        game = call_down(api, start(api, opponents=["clone:fish"], clones_job=job["id"]), 1)
    with server() as api:
        assert call_down(api, state(api, game)[0], 2)["names"][1] == "clone:fish"


def test_a_21st_game_costs_no_hand(api):
    game = call_down(api, start(api), 2)
    hands = state(api, game)[1]
    for _ in range(MOST_GAMES):
        start(api)
    assert api.get("/api/play/games").json()["games"][-1]["hands"] == 2
    assert state(api, game)[1] == hands


def test_two_servers_play_on_from_each_other(server):
    with server() as first, server() as second:
        game = call_down(first, start(first), 1)
        game = call_down(second, second.get(f"/api/play/games/{game['id']}").json(), 2)
        assert state(first, game)[1] == state(second, game)[1]


def test_a_full_disk_is_told_of_and_made_good(server, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with server() as api:
        game = call_down(api, start(api), 1)
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", full)
            game = call_down(api, game, 2)
        assert "No space left" in game["notes"][0]
        assert advance(api, game)["notes"] == []
    with server() as api:
        assert api.get(f"/api/play/games/{game['id']}").json()["hands"] == 2


def test_half_a_line_is_dropped_and_other_damage_is_left_alone(server, settings):
    with server() as api:
        cut, spoilt = (call_down(api, start(api), 2) for _ in range(2))
    first, second = (settings.folder / "games" / f"{game['id']}.jsonl" for game in (cut, spoilt))
    first.write_bytes(first.read_bytes()[:-20])
    second.write_text(damaged := second.read_text().replace('"call"', '"1"'))
    with server() as api:
        assert call_down(api, api.get(f"/api/play/games/{cut['id']}").json(), 3)["hands"] == 3
        assert "is damaged" in api.get(f"/api/play/games/{spoilt['id']}").json()["error"]
    assert (len(first.read_text().splitlines()), second.read_text()) == (4, damaged)


def test_a_game_is_not_ended_while_the_tracker_lacks_its_hands(api, settings, monkeypatch):
    def refuse(*_, **__):
        raise RailbirdError("it is locked")

    with monkeypatch.context() as patch:
        patch.setattr(Tracker, "import_hands", refuse)
        path = f"/api/play/games/{call_down(api, start(api, track=True), 2)['id']}"
        assert "it is locked" in api.delete(path).json()["error"]
    assert (api.delete(path).status_code, tracked(settings)) == (200, 2)
