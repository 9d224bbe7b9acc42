"""Encodings, folders, archives and limits, which are the same for every site."""

import io
import random
import tracemalloc
import zipfile

import pytest

import railbird as rb
from railbird import text as decoding
from railbird.history import HandWarning, limits
from railbird.history.parsing.amounts import UNIT, units
from railbird.history.problems import BadHandError
from tests.history.reading import FIXTURES, parse, read

ALL_FIXTURES = sorted(path for path in FIXTURES.iterdir() if path.is_file())
STARS = (FIXTURES / "pokerstars.txt").read_text("utf-8")
each_fixture = pytest.mark.parametrize("fixture", ALL_FIXTURES, ids=lambda path: path.name)


def text_of(path):
    with path.open("rb") as file:
        return "".join(decoding.Text(file))


@each_fixture
@pytest.mark.parametrize(
    ("encoding", "line_end"),
    [
        ("utf-8-sig", "\r\n"),
        ("utf-16", "\r\n"),
        ("utf-16-le", "\n"),
        ("utf-16-be", "\r"),
        ("utf-8", "\r\r\n"),
    ],
)
def test_any_encoding_and_line_end_reads_the_same(fixture, encoding, line_end, tmp_path):
    saved = tmp_path / fixture.name
    saved.write_bytes(text_of(fixture).replace("\n", line_end).encode(encoding))
    hands, problems = read(fixture)
    assert hands
    assert read(saved) == (hands, problems) == (hands, [])


def test_windows_text_and_hands_across_block_ends(tmp_path, monkeypatch):
    text = STARS.replace("雀", "Zoë") * 3
    (tmp_path / "hands").write_bytes(text.replace("\n", "\r\n").encode("cp1252"))
    expected = parse(text)
    for size in (7, 64, 501):
        monkeypatch.setattr(decoding, "_BLOCK_BYTES", size)
        assert read(tmp_path / "hands") == expected


def test_a_title_a_pasted_header_and_a_hand_cut_off_in_mid_line():
    chat = 'kite said, "PokerStars Hand #5: look"\n*** HOLE CARDS'
    hands, problems = parse("My hands\n\n" + STARS[:420] + STARS.replace("*** HOLE CARDS", chat))
    assert (len(hands), [problem.line for problem in problems]) == (4, [3])
    hands, (problem,) = parse(STARS[200:])
    assert (len(hands), problem.reason) == (3, "the hand is cut off: its start is missing")


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("$1,480.50", 1480.5),
        ("1 480", 1480),
        ("368,55 €", 368.55),
        ("3.530 $", 3530),
        ("0.125", 0.125),
        ("Rs. 1,00,000", 1e5),
        ("1.234,5", 1234.5),
    ],
)
def test_amounts(text, value):
    assert units(text) == value * UNIT


@pytest.mark.parametrize("text", ["", "1,2,3", "-5", "1e9", "1.234.5", "9" * 5000])
def test_bad_amounts(text):
    with pytest.raises(BadHandError):
        units(text)


def zipped(**members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def test_folders_and_archives(tmp_path):
    (tmp_path / "deep").mkdir()
    (tmp_path / "deep" / "no-ending").write_bytes(zipped(a=STARS, b=zipped(c=STARS, d=zipped(e=STARS))))
    (tmp_path / ".hidden").write_text(STARS, "utf-8")
    (tmp_path / "notes.txt").write_text("buy milk")
    (tmp_path / "torn.zip").write_bytes(zipped(a=STARS)[:300])
    hands, problems = read(tmp_path)
    assert len(hands) == 8
    assert [
        (problem.file.removeprefix(str(tmp_path))[1:].replace("\\", "/"), problem.skipped)
        for problem in problems
    ] == [
        ("notes.txt", True),
        ("torn.zip", False),
        ("deep/no-ending/b/d", False),
    ]
    assert not read(tmp_path / "notes.txt")[1][0].skipped


def test_a_missing_path_raises_at_once_and_problems_warn_by_default(tmp_path):
    with pytest.raises(rb.InputError, match="no file or folder"):
        rb.read_hands(tmp_path / "missing")
    (tmp_path / "cut").write_text(STARS[:-200], "utf-8")
    with pytest.warns(HandWarning, match="cut:"):
        assert len(list(rb.read_hands(tmp_path / "cut"))) == 3


def test_an_archive_that_expands_too_far_is_refused(tmp_path):
    (tmp_path / "large.zip").write_bytes(zipped(a=" " * 20_000_000))
    assert "more than 200 times" in read(tmp_path / "large.zip")[1][0].reason


def test_an_endless_hand_or_line_is_refused_in_bounded_memory(tmp_path):
    path = tmp_path / "endless"
    path.write_text(STARS[:300] + "x" * 30_000_000 + "\n" + STARS, "utf-8")
    read(FIXTURES / "pokerstars.txt")
    tracemalloc.start()
    hands, (problem,) = read(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (len(hands), "longer than" in problem.reason, peak < 25_000_000) == (4, True, True)
    assert "a line is longer" in parse("variant = 'NT'\n" + "x" * 2 * limits.LINE_CHARACTERS)[1][0].reason


def mutated(text, source):
    lines = text.split("\n")
    for _ in range(source.choice([1, 1, 2, 5])):
        at = source.randrange(len(lines))
        line, place = lines[at], source.randrange(len(lines[at]) + 1)
        junk = source.choice(
            [*"0199.,-:\"'[]{}()<>$ \tA٣²", "9" * 30, "9" * 5000, "1e999999", "nan", "null", "??", ""]
        )
        lines[at : at + 1] = source.choice(
            [
                [line[:place]],
                [line, line],
                [source.choice(lines)],
                [""],
                [line[:place] + junk + line[place + 1 :]],
                [line[:place] + junk + line[place:]],
                [line[:place] + line[place + source.randint(1, 12) :]],
            ]
        )
    return "\n".join(lines)


@each_fixture
@pytest.mark.slow
def test_no_mutation_crashes_a_reader_or_gives_a_hand_that_does_not_balance(fixture):
    source, text = random.Random(fixture.name), text_of(fixture)
    for _ in range(400):
        hands, problems = parse(mutated(text, source))
        assert all(problem.line >= 1 and problem.reason for problem in problems)
        for hand in hands:
            outside = hand.added + sum(player.cash_out for player in hand.players)
            assert sum(player.net for player in hand.players) == outside - hand.rake
            assert 0 <= hand.fee <= hand.rake <= hand.pot
