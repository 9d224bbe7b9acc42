import io
import random

import pytest

from railbird import InputError
from railbird import text as decoding
from railbird.text import MISFIT, MarkupError, Text, decode, load_json, load_toml, read_text

NAMES = {
    "cp1252": "Zoë €",
    "cp1251": "Иван",
    "gbk": "张伟",
    "shift_jis": "すずめ",
    "cp1250": "Čížek",
    "euc_kr": "참새",
}


def page(name):
    return f"Seat 1: {name} (500 in chips)\n{name}: folds\n"


@pytest.mark.parametrize(("encoding", "name"), NAMES.items())
def test_a_named_encoding_applies_to_what_is_not_unicode(encoding, name):
    for saved_as in (encoding, "utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "utf-32-le"):
        notes = []
        assert decode((name * 3 + page(name)).encode(saved_as), encoding) == name * 3 + page(name)
        assert (decode(page(name).encode(saved_as), encoding, notes.append), notes) == (page(name), [])


def test_an_assumption_is_told_with_an_example():
    notes = []
    assert decode(page("Иван").encode("cp1251"), on_note=notes.append) == page("Èâàí")
    (note,) = notes
    assert all(words in note for words in ("cp1252", "Èâàí", "--encoding"))


def test_a_name_that_happens_to_be_valid_utf8_is_no_mix():
    text = page("ß€ar") + "Zoë\n"
    assert decode(text.encode("cp1252")) == text
    assert decode((page("小强") + page("张伟")).encode("gbk"), "gbk") == page("小强") + page("张伟")


@pytest.mark.parametrize(
    ("declared", "encoding"),
    [("windows-1251", "cp1251"), ("GBK", "gbk"), ("utf-8", "cp1252"), ("ISO-8859-1", "cp1252")],
)
def test_an_xml_declaration_is_believed_where_it_can_be_true(declared, encoding):
    text = f'<?xml version="1.0" encoding="{declared}"?>\n{" " * 300_000}<a name="{NAMES[encoding]}"/>'
    assert decode(text.encode(encoding)) == decode(text.encode("utf-8")) == text


@pytest.mark.parametrize("seed", range(30))
def test_each_line_of_a_mix_is_right_or_marked(seed, monkeypatch):
    source = random.Random(seed)
    encoding, name = source.choice(list(NAMES.items()))
    monkeypatch.setattr(decoding, "_BLOCK_BYTES", source.choice([40, 300, 1 << 18]))
    line = f"{name}: folds\n"
    data = b"".join(line.encode(source.choice(["utf-8", encoding])) for _ in range(60))
    named = encoding if encoding != "cp1252" or seed % 2 else None
    lines = "".join(Text(io.BytesIO(data), named)).splitlines(keepends=True)
    assert (len(lines), line in lines) == (60, True)
    assert all(each == line or MISFIT in each for each in lines)


@pytest.mark.parametrize(
    "data",
    ["a\né\n".encode() + b"\xe9", b"a\n\xe9\n\x81", f"{'a' * 200}\nb\n".encode("utf-16") + b"\x00\xd8a\x00"],
)
def test_bytes_that_do_not_fit_are_an_error(data, tmp_path):
    (tmp_path / "mine.rules").write_bytes(data)
    with pytest.raises(InputError, match=r"mine\.rules, line 3: some bytes are not"):
        read_text(tmp_path / "mine.rules", 500, "a rule file")


@pytest.mark.parametrize("name", ["klingon", "base64", "", "a\0"])
def test_an_encoding_that_is_none(name):
    with pytest.raises(InputError, match="there is no encoding"):
        decoding.encoding_named(name)


@pytest.mark.parametrize(
    ("load", "text", "reason"),
    [
        (load_toml, "a" + ".a" * 20_000 + " = 1", "nested more than 32"),
        (load_toml, '["a"' + " . 'a'" * 20_000 + "]", "nested more than 32"),
        (load_toml, "a = " + "[" * 5000, "nested more than 32"),
        (load_toml, "a = " + "]" * 5000 + "{b=" * 5000, "nested more than 32"),
        (load_toml, "a = 1\nb = \n", r"not valid TOML.*line 2"),
        (load_toml, "a = " + "9" * 5000, "too long"),
        (load_json, '{"a": ' * 5000, "nested more than 32"),
        (load_json, '["it\'s #", ' + "[" * 5000, "nested more than 32"),
        (load_json, "[1,\n]", r"not valid JSON.*line 2"),
        (load_json, "9" * 5000, "too long"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_toml_and_json_are_bounded(load, text, reason):
    with pytest.raises(MarkupError, match=reason):
        load(text)


def test_strings_and_comments_are_not_nesting():
    deep = "[" * 40 + "a." * 40
    assert load_toml(f"a = '{deep}' # {deep}\nb = '''\n{deep}'''\nc = {[0.5] * 40}")["b"] == deep
    assert load_json(f'["\\"{deep}"]') == [f'"{deep}']
    assert load_json("[" * 32 + "]" * 32)
