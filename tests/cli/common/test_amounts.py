import pytest


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("odds --pot 10k --call 2,5k", "odds --pot 10000 --call 2500"),
        ("odds --pot 7.5bb --call 2.5bb", "odds --pot 7.5 --call 2.5"),
        ("size --pot $1,500", "size --pot 1500"),
        ("ev --pot 10bb --bet 5BB --bet 10bb", "ev --pot 10 --bet 5 --bet 10"),
        (
            "match caller folder --hands 2 --seed 1 --stack 40bb",
            "match caller folder --hands 2 --seed 1 --stack 40",
        ),
    ],
)
def test_every_command_reads_amounts_alike(cli, typed, plain):
    assert cli(*typed.split(), "--json").json == cli(*plain.split(), "--json").json


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("odds --pot 10bb --call 100", "'10bb' is in big blinds and '100' is not"),
        ("pushfold --stack $10", "--stack: '$10' is money"),
        ("casino advise AhKh --flop 2c3c4d --aa 1bb", "--aa: cannot read"),
    ],
)
def test_an_amount_in_the_wrong_unit_is_refused(cli, typed, message):
    status, _, err = cli(*typed.split())
    assert status == 2
    assert message in err
