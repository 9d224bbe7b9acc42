import pytest

from railbird.arena import match
from railbird.errors import InputError
from railbird.strategy import Variant, load_strategy

BOT = """
from railbird.table.spot import Action

class Mine:
    PARAMETERS = {"size": (3, 2, 5), "steal": (0, 0, 1)}

    def __init__(self, parameters):
        self.parameters = parameters

    def act(self, spot):
        return Action.raise_to(spot.min_raise_to) if self.parameters["steal"] else Action.fold()
"""
HEAD = 'format = 1\nstrategy = "bots.py:Mine"\n'


@pytest.fixture
def settings(tmp_path):
    (tmp_path / "bots.py").write_text(BOT)
    (tmp_path / "bold.toml").write_text(HEAD + "[parameters]\nsteal = 1\n")
    return tmp_path / "bold.toml"


def test_values_lie_over_the_settings_and_those_over_the_defaults(settings):
    assert load_strategy(f"{settings.parent}/bots.py:Mine").parameters == {"size": 3, "steal": 0}
    assert load_strategy(settings).parameters == {"size": 3, "steal": 1}
    assert load_strategy(Variant(settings, {"size": 4})).parameters == {"size": 4, "steal": 1}
    assert load_strategy(Variant(settings, {"size": 4}), parameters={"size": 5}).parameters["size"] == 5


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_settings_as_windows_saves_them(settings, encoding):
    settings.write_text(
        'format = 1\nstrategy = "Classic"\n[parameters]\nopen_size = 4', encoding, newline="\r\n"
    )
    assert load_strategy(settings).parameters["open_size"] == 4


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "starts with the line: format = 1"),
        ("format = 2\nnew = 1", "reads settings up to format 1"),
        ("format = 1\nstrategy =", "not valid TOML"),
        ("format = 1", "name the strategy"),
        ('format = 1\nstrategy = "bold.toml"', "cannot be another settings file"),
        ('format = 1\nstrategy = "bots.py:Yours"', "has no class 'Yours'"),
        (HEAD + "size = 3", "unknown key 'size'"),
        (HEAD + "[parameters]\nsise = 3", "has no parameter 'sise'; did you mean size"),
        (HEAD + "[parameters]\nsize = 9", "size runs from 2 to 5, not 9"),
        (HEAD + "[parameters]\nsize = nan", "size runs from 2 to 5, not nan"),
        (HEAD + '[parameters]\nsize = "3"', "size runs from 2 to 5, not '3'"),
        pytest.param("#" * 200_001, "at most 200,000", id="long"),
    ],
)
def test_mistakes_name_the_file(settings, text, message):
    settings.write_text(text)
    with pytest.raises(InputError, match=f"^bold.toml.*{message}"):
        load_strategy(settings)


@pytest.mark.parametrize(
    "declared", [[1], {"a": 1}, {"a": (1, 2)}, {"a": (9, 0, 1)}, {"a": (0, 0, float("inf"))}]
)
def test_a_bad_declaration_is_refused(declared):
    with pytest.raises(InputError, match=r"^Odd: .*(PARAMETERS is|needs \(value|runs from)"):
        load_strategy(type("Odd", (), {"PARAMETERS": declared}))


@pytest.mark.slow
def test_variants_and_settings_reach_the_workers(settings):
    meek = Variant(settings, {"steal": 0}, "meek")
    result = match(settings, meek, hands=40, block=5, workers=2)
    assert [(player.name, player.bb_per_100) for player in result.players] == [("bold", 75), ("meek", -75)]


@pytest.mark.parametrize(("file", "added"), [("bold.toml", "size = 4\n"), ("bots.py", "# edited\n")])
def test_an_edit_makes_another_match(settings, file, added):
    options = {"hands": 4, "seed": 1, "checkpoint": settings.with_name("run.json")}
    assert match(settings, "folder", **options) == match(settings, "folder", **options)
    with settings.with_name(file).open("a") as edited:
        edited.write(added)
    with pytest.raises(InputError, match="another match"):
        match(settings, "folder", **options)


def test_the_command_shows_the_values(settings, cli):
    assert cli("strategy", str(settings)).out.split()[-4:] == ["steal", "1", "0", "1"]
