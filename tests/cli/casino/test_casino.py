import csv

import pytest


def rows_of(path):
    with path.open(newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def test_advise(cli):
    data = cli("casino", "advise", "Js", "8d", "--flop", "9dQcQd", "--json").json
    assert (data["action"], data["call_ev"], data["fold_ev"]) == ("call", 256538 / 1070190, -1)
    shown = cli("casino", "advise", "3c2d", "--flop", "9hTh7h", "--razz", "1", "--aa", "1").out
    assert "AA loses\nRazz pays 4:1 for ten high" in shown


@pytest.mark.slow
def test_edge_reports_the_bets_asked_for(cli):
    data = cli("casino", "edge", "--side", "aa", "--side", "razz", "--json").json
    assert (round(data["house_edge"], 6), data["aa"], data["razz"]) == (0.153711, 1, 1)
    assert (len(data["games"]), round(data["side_bets"]["aa"]["house_edge"], 6)) == (8, 0.062583)


@pytest.mark.slow
def test_edge_under_a_rules_file_with_its_distribution(cli, tmp_path):
    (tmp_path / "rules.toml").write_text("[ante]\nroyal_flush = 20\n")
    arguments = ["--rules", tmp_path / "rules.toml", "--blind", "--aa", "0.5", "--distribution"]
    outcome = cli("casino", "edge", *arguments, "--out", tmp_path / "nets.csv")
    assert outcome.out.startswith("Call Blind + 0.5 AA.")
    assert "2.4039" in outcome.out
    assert max(map(len, outcome.out.splitlines())) <= 80
    rows = rows_of(tmp_path / "nets.csv")
    assert (float(rows[0]["net"]), sum(float(row["chance"]) for row in rows)) == pytest.approx((72, 1))


@pytest.mark.slow
def test_strategy(cli):
    data = cli("casino", "strategy", "--json").json
    assert 0 < data["cost"] < 0.001
    assert [each["strategy"] for each in data["strategies"]] == ["best", "points", "basic", "blind"]
    count = cli("casino", "strategy", "Jc5d", "--flop", "3h8hQs", "--json").json
    assert sum(item["points"] for item in count["items"]) == count["points"] == 29


@pytest.mark.slow
def test_simulate_saves_what_it_reports(cli, tmp_path):
    files = ["--out", tmp_path / "sessions.csv", "--plot", tmp_path / "sessions.svg"]
    data = cli(
        "casino", "simulate", "--bankroll", "1k", "--sessions", "500", "--seed", "3", *files, "--json"
    ).json
    rows = rows_of(tmp_path / "sessions.csv")
    assert len(rows) == data["sessions"] == 500
    assert sum(int(row["balance"]) < 300 for row in rows) / 500 == data["risk_of_ruin"]["value"]
    assert sum(int(row["net"]) for row in rows) / 500 == pytest.approx(data["mean_net"]["value"])
    assert f"Risk of ruin {data['risk_of_ruin']['value']:.1%}" in (tmp_path / "sessions.svg").read_text(
        "utf-8"
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("advise AsKs --flop AsQsJs", "As"),
        ("edge --rules missing.toml", "cannot read 'missing.toml'"),
        ("edge --aa -1", "aa: a side bet is from 0"),
        ("edge --side bonus", "bonus"),
        ("strategy AsKs", "give both"),
        ("simulate --bankroll 100", "cannot cover one round"),
        ("simulate --plot sessions.gif", ".png"),
    ],
)
def test_bad_input(cli, arguments, message):
    outcome = cli("casino", *arguments.split())
    assert (outcome.status, outcome.out) == (2, "")
    assert message in outcome.err
