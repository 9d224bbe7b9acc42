"""The ways from one page to another, in Chromium."""

import pytest
from playwright.sync_api import expect

from railbird.strategy.players.sources import BUILT_IN
from railbird.tracker import Tracker
from tests.web.pages.tracker.hands import HOSTILE, history, played

JOB = {"timeout": 600_000}


@pytest.fixture
def tracked(settings, tmp_path):
    (tmp_path / "hands.txt").write_text(history(played()[:30]), "utf-8")
    Tracker(settings.db).import_hands(tmp_path / "hands.txt", workers=1)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_a_spot_goes_to_the_lab_and_back(go):
    page = go("lab?file=rock")
    page.get_by_role("link", name="Advisor", exact=True).click()
    button(page, "Top pair, bet into").click()
    button(page, "Save as scenario").click()
    button(page, "Keep for the Lab").click()
    page.get_by_role("link", name="Run it in the Lab").click()
    expect(page.get_by_label("Rule file", exact=True)).to_have_value("rock")
    summary = page.locator(".lab-scenario summary")
    assert summary.inner_text().count("on Kc7d2s") == 1
    page.locator(".lab-scenario").evaluate("(details) => (details.open = true)")
    page.get_by_role("link", name="Open in the Advisor").click()
    expect(page.locator(".reasons")).to_contain_text("top pair")


def test_a_saved_rule_file_is_played_against(go):
    page = go("lab")
    button(page, "Save as…").click()
    page.get_by_label("Name", exact=True).fill(HOSTILE)
    page.keyboard.press("Enter")
    expect(page.get_by_label("Rule file", exact=True)).to_have_value(f"saved:{HOSTILE}")
    page.get_by_role("link", name="Play against it").click()
    expect(page.get_by_text("The sample has nobody to clone")).to_be_visible()
    button(page, "Sit down").click()
    expect(page.locator(".play-table .who").filter(has_text=HOSTILE)).to_be_visible()


def test_a_tracked_opponent_leads_to_their_clone(go, tracked):
    page = go("tracker?tab=opponents")
    page.get_by_role("cell", name=HOSTILE).click()
    page.get_by_role("link", name="Play their clone").click()
    expect(page.get_by_label("Seat 2: tracked player")).to_have_value(HOSTILE)
    expect(page.locator("datalist option[value=Hero]")).to_have_count(1)


def test_the_samples_opponents_can_be_seated_by_name():
    names = {player.name.lower() for hand in played() for player in hand.players}
    assert names - set(BUILT_IN) == {"hero", HOSTILE.lower()}


def test_a_clone_for_a_match_is_built_as_a_job(go, api, tracked):
    page = go("lab?view=match&match_hands=40&match_strategies=tag&match_strategies=clone:Hero")
    button(page, "Start the match").click()
    expect(page.get_by_role("progressbar", name="Cloning")).to_be_visible()
    expect(page.get_by_role("table", name="Ranking")).to_contain_text("clone:Hero", **JOB)
    assert {job["kind"] for job in api.get("/api/jobs").json()["jobs"]} == {"clones", "match"}
    expect(page.locator(".plot")).to_have_count(0)  # one point makes no graph


def test_a_damaged_file_of_saved_things_leaves_the_pages_working(go, settings):
    (settings.folder / "saved.json").write_text('{"format": 1, "ranges": {"a": "A')
    expect(go("lab").get_by_text("saved.json in the data folder cannot be read")).to_be_visible()
    expect(go("play?opponent=tag").get_by_text("Tight and aggressive")).to_be_visible()
