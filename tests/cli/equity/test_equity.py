import pytest


def test_json_follows_the_contract(cli):
    outcome = cli("equity", "ahkh", "qsqd", "--board", "2h 7h Qc 3s", "--json")
    first = outcome.json["players"][0]
    assert (outcome.status, outcome.json["method"]) == (0, "exact")
    assert {key: first[key] for key in ("range", "combos", "equity", "win", "tie", "std_error")} == {
        "range": "AhKh",
        "combos": 1,
        "equity": pytest.approx(7 / 44),
        "win": pytest.approx(7 / 44),
        "tie": 0,
        "std_error": 0,
    }
    assert first["categories"]["flush"] == pytest.approx(9 / 44)


@pytest.mark.parametrize("trials", ["20000", "20,000", "20k", "2e4", "0.02M"])
def test_trials_as_people_type_them(cli, trials):
    assert cli("equity", "AA", "KK", "--trials", trials, "--json").json["trials"] == 20_000


@pytest.mark.parametrize("error", ["0.002", "0.2%", "0,2 %", "2e-3"])
def test_errors_as_people_type_them(cli, error):
    answer = cli("equity", "AA", "KK", "--error", error, "--seed", 1, "--json").json
    assert 0.001 < answer["players"][0]["std_error"] <= 0.002


def test_a_sampled_table_shows_no_digits_beyond_its_error(cli):
    outcome = cli("equity", "AA", "T9s+", "--trials", 10_000, "--seed", 1)
    _, _, _, _, equity, error, _, _ = outcome.out.splitlines()[1].split()
    assert (len(equity.partition(".")[2]), error) == (1, "0.4")
    assert "10,000 trials, seed 1" in outcome.out
    assert "player 2: T9s+ read as" in outcome.err


@pytest.mark.parametrize("method", [[], ["--trials", "50k"]])
@pytest.mark.parametrize("players", [["40%", "KK+:0.25, AhKh"], ["AsAd", "KK", *["random"] * 8]])
@pytest.mark.slow
def test_every_view_fits_80_columns_in_plain_ascii(cli, players, method):
    views = ["--categories", "--by-combo", "--by-next-card", "--grid"]
    out = cli("equity", *players, "--board", "2h7hQc3s", *views, *method).out
    assert all(title in out for title in ("by the river", "by combination", "next card", "by hand"))
    assert out.isascii()
    assert max(map(len, out.splitlines())) <= 80


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["equity", "AA", "QQ+, AKz, 77"], "QQ+, AKz, 77\n     ^^^ player 2: cannot read 'AKz' at column 6"),
        (["equity", "AA", "AA", "AA"], "cannot be dealt together"),
        (["equity", "AA"], "2 to 10 players"),
        (["equity", "AA", "KK", "--error", "5"], "write 0.05 or 5%"),
        (["equity", "AA", "KK", "--trials", "1.000"], "cannot read '1.000'"),
        (["equity", "AA", "KK", "--exact", "--trials", "5"], "choose one"),
        (["equity", "random", "random", "random", "--exact"], "would take about"),
        (["equity", "AA", "KK", "--bogus"], "--bogus"),
        (["rank", "AhKh"], "5 to 7 cards, not 2"),
        (["rank", "AhKhQhJhAh"], "Ah is there twice"),
        (["range", "AA", "--minus", "zz"], "--minus: cannot read 'zz'"),
    ],
)
def test_bad_input_exits_with_2_and_a_reason(cli, arguments, message):
    outcome = cli(*arguments)
    assert (outcome.status, outcome.out) == (2, "")
    assert message in outcome.err


def test_rank(cli):
    answer = cli("rank", "5s5c", "8c", "8d 8h", "Ac", "--json").json
    assert answer["category"] == "full_house"
    assert answer["best_five"] == ["8c", "8d", "8h", "5s", "5c"]
    assert answer["description"] == "full house, eights full of fives"


def test_range(cli):
    answer = cli(
        "range", "JJ+", "--plus", "AK", "--within", "22+,Axs", "--minus", "QQ", "--dead", "Ah", "--json"
    ).json
    assert (answer["range"], answer["combos"], answer["live_combos"]) == ("KK+, JJ, AKs", 22, 18)
