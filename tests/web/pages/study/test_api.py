"""The Study page's API."""

import csv
import io
import itertools
import time
import zipfile

import pyarrow.parquet
import pytest

from railbird import odds
from railbird.strategy import push_fold, push_fold_chart

FACING = {"pot": 200, "bet": 100, "stack": 1000, "equity": 0.3}
BET = {"pot": 100, "bet": 150, "equity": 0.3, "fold": 0.4}
MARKUP = "<img onerror=alert(1)>"


@pytest.fixture
def ask(api):
    def answer(path, body=None, status=200):
        address = f"/api/study/{path}"
        response = api.get(address) if body is None else api.post(address, json=body)
        assert response.status_code == status, (path, body, response.text)
        return response

    return answer


def read_csv(response):
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))


def ended(api, job):
    while job["state"] == "running":
        time.sleep(0.1)
        job = api.get(f"/api/jobs/{job['id']}").json()
    return job


def test_charts_and_matchups_are_the_librarys(ask):
    for opponents in (1, 9):
        chart = ask("chart", {"opponents": opponents}).json()
        assert chart["hands"] == odds.chart(opponents).records()
        assert (chart["method"] == "exact") == (chart["std_error"] == 0) == (opponents == 1)
    aces = ask("hand", {"hand": "AA"}).json()["rows"]
    assert [(row["opponents"], row["rank"]) for row in aces] == [(count, 1) for count in range(1, 10)]
    assert (aces[0]["equity"], aces[3]["fair_share"]) == pytest.approx((0.85204, 0.2), abs=1e-5)
    for board in ("", "Kh9h4c"):
        found = ask("matchups", {"heroes": "QQ, AhJh", "villains": "AK, AhQh", "board": board}).json()
        assert found["rows"] == odds.matchups("QQ, AhJh", "AK, AhQh", board=board).records()
        assert (len(found["heroes"]), len(found["villains"]), len(found["rows"])) == (2, 3, 5)
    assert ask("reference/categories").json()["rows"] == odds.category_table().records()


def test_outs(ask):
    draw = ask("outs", {"hole": "5h4h", "board": "6h7hKd"}).json()
    assert (len(draw["outs"]), draw["against"], draw["rule_of_thumb"]) == (15, None, 0.6)
    assert (draw["next_card"], draw["by_river"]) == pytest.approx((15 / 47, 0.5412), abs=1e-4)
    behind = ask("outs", {"hole": "AhKh", "board": "2h7hQc3s", "against": "QQ", "dead": "4h"}).json()
    assert {card["card"] for card in behind["cards"] if card["kind"] == "tainted"} == {"Qh", "3h"}
    assert (behind["next_card"], behind["equity"]) == pytest.approx((6 / 43, 6 / 43))


def test_prices(ask):
    weighed = ask("facing", FACING).json()
    price = weighed["spot"]["price"]
    assert (price["required_equity"], price["call_ev"]) == pytest.approx((0.25, 20))
    assert ask("facing", FACING | {"pot": 300, "pot_includes_bet": True}).json() == weighed
    assert weighed["draws"][8]["flop_to_turn_pot_needed"] == pytest.approx(100 * 38 / 9)
    bet = ask("bet", BET).json()
    assert (bet["value"]["ev"], bet["graphs"]["bet"]["break_even"]) == pytest.approx((22, 241.667), abs=1e-3)
    assert ask("size", {"pot": 1000, "odds": 0.3}).json()["bet"] == pytest.approx(750)
    assert ask("sizes", {"pot": 100}).json()["rows"] == odds.size_table(100).records()


def test_the_ends_of_every_slider_have_an_answer(ask):
    amounts, shares = (0.01, 1e9), (0, 1)
    for pot, bet, equity, fold in itertools.product(amounts, amounts, shares, shares):
        shared = {"pot": pot, "bet": bet, "equity": equity, "fold": fold}
        answers = [ask("facing", shared | {"stack": stack, "implied": 5}) for stack in amounts]
        answers += [ask("bet", shared), ask("bet", shared | {"bet": 0, "callers": 9})]
        for graph in (graph for answer in answers for graph in answer.json()["graphs"].values()):
            assert graph["x"][0] <= graph["now"][0] <= graph["x"][-1]
            assert all(None not in line for line in graph["lines"].values())


@pytest.mark.slow
def test_push_fold_at_one_stack_and_at_every_stack(api, ask):
    assert ask("pushfold", {"stack": 7.5, "ante": 0.125}).json() == push_fold(7.5, ante=0.125).to_dict()
    job = ended(api, ask("pushfold-chart", {"ante": 19}).json())  # few stacks are above this ante
    assert job["result"]["hands"] == push_fold_chart(ante=19).records()
    assert len(read_csv(ask(f"pushfold-chart/{job['id']}/csv"))) == 169
    assert "an ante of 19 bb" in ask(f"pushfold-chart/{job['id']}/svg").text
    stopped = ended(api, api.delete(f"/api/jobs/{ask('pushfold-chart', {}).json()['id']}").json())
    assert (stopped["state"], stopped["result"]) == ("cancelled", None)
    ask(f"pushfold-chart/{stopped['id']}/csv", status=404)


@pytest.mark.slow
def test_everything_downloads_as_a_table_and_most_as_a_picture(ask):
    for path, body, rows, words in [
        ("chart", {"opponents": 3}, 169, "against 3 random hands"),
        ("matchups", {"heroes": "QQ", "villains": "AK"}, 2, "Matchups before the flop"),
        ("outs", {"hole": "5h4h", "board": "6h7hKd"}, 21, "15 outs: 54.1%"),
        ("facing/graphs/equity", FACING, 101, "break-even: 25.0%"),
        ("facing/draws", FACING, 20, None),
        ("bet/graphs/bet", BET, 101, "break-even: 241.667"),
        ("size", {"pot": 1000, "odds": 0.3}, 101, "Bet 750"),
        ("sizes/rows", {"pot": 100}, 81, "9 callers"),
        ("sizes/usual", {"pot": 100}, 8, None),
        ("pushfold", {"stack": 10}, 169, "at 10 bb"),
        ("reference/groups", None, 13, "The thirteen groups"),
        ("reference/dealt", None, 14, "being dealt"),
        ("reference/categories", None, 10, "each category"),
        ("reference/outs", None, 20, "rule of 4"),
    ]:
        assert len(read_csv(ask(f"{path}/csv", body))) == rows, path
        if words:
            assert words in ask(f"{path}/svg", body).text, path
    assert pyarrow.parquet.read_table(io.BytesIO(ask("chart/parquet", {}).content)).to_pylist() == (
        odds.chart(1).records()
    )
    assert "xl/workbook.xml" in zipfile.ZipFile(io.BytesIO(ask("chart/xlsx", {}).content)).namelist()
    assert ask("bet/graphs/fold/png", BET).content.startswith(b"\x89PNG")
    assert not read_csv(ask("outs/csv", {"hole": "AhKh", "board": "QhJhTh"}))


def test_bad_input_names_its_cause(ask):
    for path, body, status, words in [
        ("chart", {"opponents": 10}, 422, "opponents"),
        ("chart/pdf", {}, 422, "ending"),
        ("hand", {"hand": MARKUP}, 400, "one of the 169"),
        ("matchups", {"heroes": "AA", "villains": "KK, ZZ"}, 400, "villains: cannot read"),
        ("matchups", {"heroes": "random", "villains": "random"}, 400, "3,000 matchups"),
        ("matchups", {"heroes": "22+", "villains": "random", "board": "2c7dJh"}, 400, "1,000 matchups"),
        ("matchups", {"heroes": "AA", "villains": "KK", "board": "2c"}, 400, "3 to 5 cards or none"),
        ("outs", {"hole": "AhKh", "board": "Ah7d2c"}, 400, "Ah is used twice"),
        ("outs", {"hole": "AhKh", "board": "2c7dJh3s4s"}, 400, "no outs on the river"),
        ("facing", FACING | {"pot": 100, "pot_includes_bet": True}, 400, "includes the bet"),
        ("facing/graphs/fold/csv", FACING | {"stack": 50}, 400, "all-in"),
        ("bet", BET | {"equity": 30}, 422, "equity"),
        ("size", {"pot": 100, "odds": 0.4, "callers": 2}, 400, "no bet offers"),
        ("pushfold", {"stack": 1, "ante": 2}, 400, "above the ante"),
        ("pushfold-chart", {"ante": 20}, 422, "ante"),
    ]:
        assert words in ask(path, body, status).json()["error"], (path, body)
