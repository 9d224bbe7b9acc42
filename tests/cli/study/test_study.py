import csv
import shlex
from xml.etree import ElementTree

import pytest

from railbird import InputError
from railbird.amounts import read_amount, read_odds


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        (
            "outs 5h4d --board 7c8sKd",
            {"outs": ["6s", "6h", "6d", "6c"], "next_card": 4 / 47, "by_river": 178 / 1081},
        ),
        ("odds --pot 300 --call 100", {"required_equity": 0.25, "call_ev": None}),
        ("odds --pot 300 --call 100 --equity 30%", {"call_ev": 20, "action": "call"}),
        ("odds --pot 300 --call 100 --outs 9 --street turn", {"equity": 9 / 46, "action": "fold"}),
        ("odds --pot 300 --call 100 --outs 9 --all-in", {"equity": 378 / 1081, "action": "call"}),
        ("size --pot 1,000 --odds 0.3", {"bet": 750}),
        ("size --pot 100 --odds 3:1 --callers 2", {"bet": 100}),
        ("ev --equity 0.8 --bet 1", {"ev": 1.4, "regime": "rising"}),
        ("ev --equity 1/3 --bet 2 --callers 2 --pot 30 --fold 50%", {"ev": 20, "regime": "flat"}),
    ],
)
def test_json(cli, command, expected):
    answer = cli(*command.split(), "--json").json
    for key, value in expected.items():
        assert answer[key] == pytest.approx(value)


@pytest.mark.parametrize(
    ("command", "key", "count", "fields"),
    [
        ("chart --opponents 3", "hands", 169, "hand rank group equity win tie std_error"),
        ("matchups AA,KK AK", "rows", 4, "hero villain win tie lose"),
        ("simulate AA KK --games 1k", "players", 2, "range combos equity win tie std_error categories"),
    ],
)
def test_json_lists(cli, command, key, count, fields):
    rows = cli(*command.split(), "--json").json[key]
    assert len(rows) == count
    assert set(fields.split()) <= set(rows[0])


@pytest.mark.parametrize(
    ("command", "rows", "in_picture"),
    [
        ("outs 5h4h --board 6h7hKd --against AK", 21, "15 outs"),
        ("outs --table", 20, "rule of 4"),
        ("board Kh9h4c --range 15% --hand AsKd", 30, "top pair, top kicker"),
        ("odds --pot 300 --call 100 --equity 0.2 --implied 200", 1, "break-even: 25.0%"),
        ("odds --pot 3000 --call 1000 --table", 20, "Calling 1,000 into 3,000"),
        ("size --pot 1000 --odds 30%", 1, "bet 750"),
        ("size --pot 1000", 81, "9 callers"),
        ("ev --equity 0.3 --bet 50 --pot 100 --fold 0.2", 1, "if nobody folds"),
        ("ev --pot 100 --callers 1 --callers 3", 112, "3 callers"),
        ("chart", 169, "85.2"),
        ("chart --opponents 9 --list", 169, "9 random hands"),
        ("chart --categories", 10, "seven cards"),
        ("chart --dealt", 14, "any pair"),
        ("chart --groups", 13, "low pairs"),
        ("chart --opponents 5 --positions", 6, None),
        ("matchups JJ+ AhKh,AK,76s", 16, "Villain"),
        ("simulate 'AA, KK' random 15% --games 5000", 5000, "5,000 games"),
        ("equity AA AhKh --board 2c7dJh9s --by-combo --by-next-card", 2 + 4 + 2 * 46, None),
    ],
)
@pytest.mark.slow
def test_every_view_fits_the_screen_and_saves(cli, tmp_path, command, rows, in_picture):
    picture = ["--plot", tmp_path / "picture.svg"] if in_picture else []
    outcome = cli(*shlex.split(command), "--out", tmp_path / "table.csv", *picture)
    assert outcome.status == 0
    assert outcome.out.isascii()
    assert max(map(len, outcome.out.splitlines())) <= 80
    with (tmp_path / "table.csv").open(encoding="utf-8-sig", newline="") as file:
        assert len(list(csv.DictReader(file))) == rows
    if in_picture:
        assert in_picture in "".join(ElementTree.parse(tmp_path / "picture.svg").getroot().itertext())


def test_png(cli, tmp_path):
    cli("outs", "--table", "--plot", tmp_path / "outs.png")
    assert (tmp_path / "outs.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("odds --pot 300 --call 100 --equity 30", "write 0.3 or 30%"),
        ("odds --pot 300 --call 100 --equity 130%", "from 0 to 1"),
        ("odds --pot -300 --call 100", "pot must be above 0"),
        ("odds --pot nan --call 100", "--pot: cannot read 'nan'"),
        ("odds --pot 3 --call 1 --equity 0.3 --outs 9", "not both"),
        ("size --pot 100 --odds 40% --callers 2", "below 33.33%"),
        ("size --pot 100 --odds 0.1 --odds 0.2 --callers 0", "from 1 to 9"),
        ("ev --equity 0.3 --bet -1", "bet must be 0 or more"),
        ("chart --opponents 10", "from 1 to 9"),
        ("chart --dealt --groups", "choose one"),
        ("chart --out chart.pdf", "must end in .csv, .xlsx or .parquet"),
        ("chart --plot nowhere/chart.png", "no folder"),
        ("outs AhKh", "give hole cards and a board"),
        ("matchups AhKh AhQd", "can be dealt together"),
        ("matchups AA zz", "villains: cannot read 'zz'"),
        ("simulate AA KK --games 0", "games must be"),
        ("simulate AA KK --games 2M --out games.xlsx", "a worksheet holds 1,048,575 rows"),
    ],
)
def test_impossible_input(cli, command, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    outcome = cli(*command.split())
    assert (outcome.status, outcome.out, list(tmp_path.iterdir())) == (2, "", [])
    assert message in outcome.err


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1500", 1500),
        ("1,500", 1500),
        ("1 500", 1500),
        ("$1,500.25", 1500.25),
        ("12,5", 12.5),
        ("0,125", 0.125),
        ("2.50€", 2.5),
    ],
)
def test_amounts_as_people_type_them(text, value):
    assert read_amount(text) == value


@pytest.mark.parametrize("text", ["1.000", "1,2,3", "", "3:0", "-3:1", "3:1:1", "4/3", "1/0"])
def test_unclear_numbers_are_refused(text):
    with pytest.raises(InputError):
        (read_odds if set(text) & {":", "/"} else read_amount)(text)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("equity AA KK --dead As -d Ks", "--dead is given more than once"),
        ("range 22+ --minus AA --minus KK", "--minus is given more than once"),
        ("odds --pot 1.500 --call 100", "could be 1.5 or 1500"),
        ("simulate AA KK --games 1 --out a.csv --summary ./a.csv", "two results would be saved as 'a.csv'"),
        ("equity AsKs QdQc 2c7dJh", "a board is given apart"),
    ],
)
def test_input_that_could_be_misread_is_refused(cli, command, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    outcome = cli(*command.split())
    assert outcome.status == 2
    assert message in outcome.err


@pytest.mark.parametrize(
    ("command", "text"),
    [
        ("board AsKsQsJsTs", "royal flush (any two cards)"),
        ("board AhAdAcKhKs", "(any hand with As)"),
        ("board Kh9h4c --range KK:0.5 --dead Ks", "6 (3 weighted), 1 live"),
        ("odds --pot 100 --call 50 --implied 100", "20.00% if 100 more is won later"),
        ("ev --pot 0.05 --equity 0.3", "+0.0150"),
        ("matchups T9s+ AA", "note: heroes: T9s+ read as"),
    ],
)
def test_what_is_shown(cli, command, text):
    outcome = cli(*command.split())
    assert text in outcome.out + outcome.err


def test_the_table_of_draws_counts_implied_odds(cli):
    rows = cli("odds", "--pot", 300, "--call", 100, "--implied", 250, "--table", "--json").json["rows"]
    assert rows[8]["flop_to_turn_ev"] == pytest.approx(9 / 47 * 650 - 100)
