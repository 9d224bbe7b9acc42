"""Every hand of a file is read or reported, and every export reads back whole, whatever formats they mix."""

import random
from itertools import permutations

import pytest

from railbird import text as decoding
from railbird.history.files import stretches
from railbird.history.files.stretches import unwrapped
from railbird.history.formats import readers
from railbird.history.originals import write_originals
from railbird.history.stream import RawHand, raw_hands_among, read_raw
from railbird.table.record import Hand
from tests.history.reading import FIXTURES, parse, read
from tests.outside import shared

TEXTS = {path.name: decoding.decode(path.read_bytes()) for path in sorted(FIXTURES.glob("*.*"))}
STARS = TEXTS["pokerstars.txt"]
each_text = pytest.mark.parametrize("text", TEXTS.values(), ids=TEXTS)


def hands_in(*texts):
    return [hand for text in texts for hand in parse(text)[0]]


def test_the_fixtures_cover_every_reader_that_has_no_header():
    used = {raw.reader for raw in raw_hands_among([FIXTURES])}
    assert used >= {"phh", "ohh", "acpc", "ipoker", "pokernow"}
    assert all(readers()[name].header or readers()[name].split for name in used)


@pytest.mark.parametrize("gap", ["\n", "\n\n\n", ""], ids=["line end", "blank lines", "no line end"])
@pytest.mark.slow
def test_any_two_files_may_be_joined(gap):
    alone = {name: hands_in(text) for name, text in TEXTS.items()}
    for first, second in permutations(TEXTS, 2):
        hands, problems = parse(TEXTS[first].rstrip() + gap + TEXTS[second])
        if gap or not problems:
            assert (hands, problems) == (alone[first] + alone[second], []), (first, second)


@pytest.mark.parametrize("seed", range(4))
def test_long_mixes_across_block_ends_keep_their_lines(seed, monkeypatch):
    source = random.Random(seed)
    texts = [text.rstrip() + "\n\n" for text in source.choices(list(TEXTS.values()), k=25)]
    expected = hands_in(*texts)
    monkeypatch.setattr(decoding, "_BLOCK_BYTES", source.choice([100, 999, 5000]))
    monkeypatch.setattr(stretches, "_LEAST", 2000)
    hands, (problem,) = parse("".join(texts) + "STATE:1:cut")
    assert (hands, problem.line) == (expected, "".join(texts).count("\n") + 1)


@each_text
def test_a_cut_off_file_costs_no_hand_of_the_next(text):
    source = random.Random(len(text))
    for other in ("pokerstars.txt", "ohh.ohh", "phh.phhs", "ipoker.xml", "pokernow.csv", "acpc.log"):
        start = text[: text.rfind("\n", 0, source.randrange(len(text) // 2, len(text))) + 1]
        (some, problems), whole = parse(start), hands_in(TEXTS[other])
        hands, joined_problems = parse(f"{start}\n{TEXTS[other]}")
        assert hands == some + whole, other
        assert bool(joined_problems) == bool(problems), other


@each_text
@pytest.mark.parametrize(
    "form",
    [
        "```\n{}\n```",
        "Was I right?\n\n```text\n{}\n```\n\nI called $5 and lost 20.",
        "[code]{}[/code]\nThanks",
        "```{}```",
    ],
    ids=["fence", "post", "bbcode", "inline"],
)
def test_a_forums_code_fence(text, form):
    assert parse(form.format(text.strip())) == (hands_in(text), [])
    assert unwrapped(form.format(text.strip())).strip() == text.strip().replace("\xa0", " ")


@each_text
def test_no_break_spaces(text):
    assert parse(f"{text}\n\n" + text.replace(" ", "\xa0")) == (hands_in(text, text), [])


@pytest.mark.parametrize(
    "before", ["pokerstars.txt", "888.txt", "winamax.txt", "ohh.ohh", "phh.phhs", "acpc.log"]
)
def test_a_hand_of_no_known_site_is_reported_wherever_it_stands(before):
    unknown = STARS.split("\n\n")[0].replace("PokerStars Hand #", "Moor Club deal ")
    hands, problems = parse(f"{TEXTS[before]}\n\n{unknown}\n\n{STARS}")
    assert problems
    assert len(hands) + len(problems) >= len(hands_in(TEXTS[before], STARS)) + (before != "phh.phhs")


def test_signs_in_chat_and_in_strings_change_nothing():
    said = ('{"ohh": {"a"', "variant = 'NT'", "STATE:1:f", "<session>", "entry,at,order", "```")
    chat = "".join(f'kite said, "{words}"\n' for words in said)
    assert parse(STARS.replace("*** HOLE CARDS", chat + "*** HOLE CARDS")) == (hands_in(STARS), [])
    phh = TEXTS["phh.phhs"]
    assert parse(phh.replace("min_bet = 20", f"min_bet = 20\n_source = '''\n{STARS}'''")) == (
        hands_in(phh),
        [],
    )


@pytest.mark.parametrize(
    "text", ["entry,at,order\n", '<session sessioncode="1"><general><gametype>', "```\n```", ""]
)
def test_a_file_with_no_hands_says_so(text):
    hands, (problem,) = parse(text)
    assert (hands, "no hand" in problem.reason or "no games" in problem.reason) == ([], True)


def test_long_strings_across_block_ends(monkeypatch):
    monkeypatch.setattr(decoding, "_BLOCK_BYTES", 5000)
    monkeypatch.setattr(stretches, "_LEAST", 2000)
    phh = TEXTS["phh.phhs"]
    quoting = phh.replace("min_bet = 20", f"min_bet = 20\n_source = '''\n{STARS[:2500]}'''")
    assert parse(quoting * 20) == (hands_in(phh) * 20, [])


def check_originals(raws, out):
    assert write_originals(raws, out) == len(raws)
    assert read(out) == ([read_raw(raw) for raw in raws], [])


def readable(*paths):
    found = raw_hands_among(paths)
    return [raw for raw in found if isinstance(raw, RawHand) and isinstance(read_raw(raw), Hand)]


@pytest.mark.parametrize("seed", range(12))
def test_any_choice_of_originals_reads_back_whole(seed, tmp_path):
    source, raws = random.Random(seed), readable(FIXTURES)
    check_originals(source.sample(raws, source.choice([1, 2, 9, len(raws)])), tmp_path / "first.txt")
    check_originals(readable(tmp_path / "first.txt")[::-1], tmp_path / "second.txt")


def test_originals_keep_what_the_files_name_told(tmp_path):
    names = {
        "pokernow.csv": "poker_now_log_pglPrivate1.csv",
        "wpn-old.txt": "HH20240101 T5551234-G1.txt",
        "ignition.txt": "HH20240101-101010 - 1 - RING - $0.10-$0.25 - HOLDEM - PL - TBL No.7.txt",
    }
    for fixture, name in names.items():
        (tmp_path / name).write_text(TEXTS[fixture], "utf-8")
    check_originals(readable(tmp_path), tmp_path / "all.txt")


@pytest.mark.slow
def test_real_originals_read_back_whole(tmp_path):
    source = random.Random(1)
    files = [
        path for path in sorted(shared("hand-histories").glob("*/**/*.*")) if path.stat().st_size < 300_000
    ]
    raws = [raw for path in files if "pluribus" not in str(path) for raw in readable(path)[:6]]
    check_originals(raws, tmp_path / "in order.txt")
    check_originals(source.sample(raws, len(raws)), tmp_path / "shuffled.txt")
