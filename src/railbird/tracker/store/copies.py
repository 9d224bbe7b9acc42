"""Whether two texts tell of one hand, and which of them is worth keeping.

An id alone settles nothing: sites and exporters use one twice, and logs start again at 1. So two copies are one
hand if they have the id, the stacks, the bets and the board in common, and nothing else that both know disagrees.
"""

from datetime import datetime
from typing import NamedTuple

from railbird.history.identity import has_unique_ids

_SITE_WITHOUT_STACKS = "acpc"
_EXCHANGE_FORMATS, _WRITTEN_SITE_TEXT = ("ohh", "phh"), ("pokerstars", "partypoker")
# In seconds. Time zones differ by whole quarters of an hour, and two players' clocks by a little.
_ZONE_STEP, _WIDEST_ZONES, _CLOCK_ERROR, _SECONDS_OFF = 15 * 60, 26 * 3600, 120, 3


class Copy(NamedTuple):
    """One text's account of a hand. The lists have an entry for each player, and money is in millionths."""

    number: int
    key: int
    site: str
    id: str
    exported_id: str
    reader: str
    file: str
    line: int
    size: int
    checksum: int
    play: int | None
    """None if it was stored in format 1, whose readers may have made something else of the same text."""
    time: datetime | None
    board: str
    owner: int | None
    """The player for whom the text was written."""
    is_yours: bool
    """Whether that is the user."""
    names: list[str]
    """Empty where the site hides them."""
    stacks: list[int | None]
    holes: list[str | None]
    nets: list[int]

    def buckets(self) -> list[tuple[object, ...]]:
        """Two copies of one hand have one of these in common."""
        stacks = tuple(self.stacks)
        if self.site == _SITE_WITHOUT_STACKS:
            return [(self.id, self.board), (self.exported_id, self.board, stacks)]
        ids = {self.id, self.exported_id}
        return [(self.id, self.checksum), *((each, self.board, stacks) for each in ids)]


def same_hand(old: Copy, new: Copy, read_anew: bool = False) -> bool:
    """Of two copies that share a bucket. `read_anew` is for a run in which the user says how to read files."""
    if old.checksum == new.checksum:
        return True
    if len(old.holes) != len(new.holes) or not all(map(_cards_agree, old.holes, new.holes)):
        return False
    if old.play is None or read_anew:
        in_place = (old.file, old.line, old.id, old.time) == (new.file, new.line, new.id, new.time)
        if in_place and (old.time or _names_agree(old, new)) and (read_anew or old.size == new.size):
            return True
    if not _bets_agree(old, new):
        return False
    if (old.site, old.id) != (new.site, new.id):
        is_converted = _is_conversion(old, new) or _is_conversion(new, old)
        return is_converted and (old.time == new.time or not (old.time and new.time))
    return _times_agree(old, new) and _names_agree(old, new)


def _cards_agree(one: str | None, other: str | None) -> bool:
    """A player may show one card of two."""
    return not one or not other or one in other or other in one


def _bets_agree(old: Copy, new: Copy) -> bool:
    if old.play is not None:
        return old.play == new.play
    return old.nets == new.nets or (old.time is not None and old.time == new.time and old.site == "pokernow")


def _is_conversion(copy: Copy, original: Copy) -> bool:
    """Site text has no room for another site's name, or for an id that is not a number."""
    is_site_text = copy.site in _WRITTEN_SITE_TEXT or copy.reader in _WRITTEN_SITE_TEXT
    return is_site_text and copy.id == original.exported_id


def _times_agree(old: Copy, new: Copy) -> bool:
    if old.time is None or new.time is None or old.time == new.time:
        return True
    if old.owner == new.owner and old.file == new.file:
        return False
    apart = abs(old.time - new.time).total_seconds()
    if old.owner != new.owner and apart <= _CLOCK_ERROR:
        return True
    allowed = _SECONDS_OFF if old.time.second and new.time.second else 60  # some texts give only the minute
    return apart <= _WIDEST_ZONES and min(apart % _ZONE_STEP, -apart % _ZONE_STEP) < allowed


def _names_agree(old: Copy, new: Copy) -> bool:
    """The less that the id and the time prove, the more the names must."""
    if old.names == new.names:
        return True
    pairs = [pair for pair in zip(old.names, new.names, strict=True) if all(pair) and "Hero" not in pair]
    if any(one != other and one in new.names for one, other in pairs):
        return False
    is_timed = bool(old.time and new.time)
    if has_unique_ids(old.site) and (is_timed or old.owner != new.owner):
        return True
    alike = [
        _may_be_recoded(*pair) or len({name.partition(" @ ")[0] for name in pair}) == 1 for pair in pairs
    ]
    return not alike or (any(alike) if is_timed else all(alike))


def _may_be_recoded(one: str, other: str) -> bool:
    return not one.isascii() and not other.isascii()


def recoded_names(old: Copy, new: Copy, read_anew: bool) -> list[tuple[str, str]]:
    """The names that two copies of one hand decode differently, each as (wrong, right)."""
    if old.owner != new.owner or len(old.names) != len(new.names):
        return []
    trusts_new = read_anew or (old.play is None and old.file == new.file)
    found = []
    for before, now in zip(old.names, new.names, strict=True):
        if before != now and _may_be_recoded(before, now):
            if trusts_new or (_may_be_assumed(before) and not _may_be_assumed(now)):
                found.append((before, now))
            elif _may_be_assumed(now) and not _may_be_assumed(before):
                found.append((now, before))
    return found


def _may_be_assumed(name: str) -> bool:
    """Whether it could come of taking another encoding for cp1252."""
    return all(
        letter in "\ufffd" or ord(letter) < 256 or letter.encode("cp1252", "ignore") for letter in name
    )


def is_better(new: Copy, old: Copy, read_anew: bool) -> bool:
    """The site's own text beats a conversion, and the user's view beats another player's."""
    if (old.site, old.id) != (new.site, new.id) and old.checksum != new.checksum:
        return not _is_conversion(new, old)
    if old.owner != new.owner and old.is_yours != new.is_yours:
        return new.is_yours
    if old.reader != new.reader:
        return old.reader in _EXCHANGE_FORMATS and new.reader not in _EXCHANGE_FORMATS
    if old.owner is not None and old.owner != new.owner:
        return False
    if recoded := recoded_names(old, new, read_anew):
        return recoded[0][1] in new.names
    if old.play is None or (old.owner is None and new.owner is not None):
        return new.size >= old.size or old.file == new.file
    # It may have been taken while the file was still being written, and so be cut short or have guessed stacks.
    has_grown = new.size > old.size or new.stacks != old.stacks
    return (new.file, new.line) == (old.file, old.line) and (read_anew or has_grown)
