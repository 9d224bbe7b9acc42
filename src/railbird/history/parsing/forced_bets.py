"""Posting antes and blinds for sites that state their stakes wrongly or not at all."""

from typing import NamedTuple

from railbird.history.parsing.amounts import CENT, UNIT, decimal
from railbird.history.parsing.draft import Draft
from railbird.table.moves import Kind
from railbird.table.record import CHIPS

_ANTE, _POST = Kind.ANTE, Kind.POST
# The stakes at which the small blind is not half of the big one.
_UNEVEN_SMALL_BLINDS = {5 * CENT: 2 * CENT, 25 * CENT: 10 * CENT}


class Post(NamedTuple):
    name: str
    kind: Kind
    amount: int


def post_all(draft: Draft, posts: list[Post], first_call: tuple[str, int] | None) -> None:
    """Correct the draft's blinds from the posts, then make them.

    `first_call` is who first put in chips by choice and how many, if they called: it shows the size of
    a big blind that was posted short.
    """
    posts = _tell_apart(posts, heads_up=len(draft.seats) == 2)
    _size_blinds(draft, posts, first_call)
    for name, kind, amount in posts:
        if kind is _POST:
            draft.post_with_dead(name, amount, draft.big_blind)
        else:
            draft.post(name, kind, amount)


def _tell_apart(posts: list[Post], heads_up: bool) -> list[Post]:
    """Once the real blinds are in, a big one is a newcomer's post and a small one is dead."""
    told, seen = [], set()
    for post in posts:
        late = post.kind is not _ANTE and (post.kind in seen or (Kind.BIG_BLIND in seen and not heads_up))
        seen.add(post.kind)
        if late and post.kind is Kind.SMALL_BLIND:
            post = post._replace(kind=Kind.DEAD_BLIND)
        elif late and post.kind is Kind.BIG_BLIND:
            post = post._replace(kind=Kind.POST)
        told.append(post)
    return told


def _size_blinds(draft: Draft, posts: list[Post], first_call: tuple[str, int] | None) -> None:
    left = {name: seat.stack for name, seat in draft.seats.items()}
    live: dict[str, int] = {}
    posted = {Kind.SMALL_BLIND: 0, Kind.BIG_BLIND: 0}
    whole = dict(posted)
    for name, kind, amount in posts:
        left[draft.find(name).name] -= amount
        if kind in posted:
            live[name] = posted[kind] = amount
            whole[kind] = amount if left[name] > 0 else 0
    small, big = whole.values()
    least_small, least_big = posted.values()

    # Stated stakes stand only if the posts agree with them.
    if big not in (0, draft.big_blind) or least_big > draft.big_blind:
        draft.small_blind = draft.big_blind = 0
    if small not in (0, draft.small_blind) and draft.small_blind:
        draft.big_blind = 0
    small, big = small or draft.small_blind, big or draft.big_blind

    if not big and first_call is None and {post.kind for post in posts} == {Kind.ANTE}:
        draft.small_blind, draft.big_blind = 0, min(post.amount for post in posts)
        draft.notes.append("only antes are posted, and the smallest stands for the big blind")
        return
    if not big:
        name, called = first_call or ("", 0)
        called = called + live.get(name, 0) if 0 < called < left.get(name, 0) else 0
        big = called if called > least_big else max(least_big, 2 * (small or least_small))
        draft.notes.append(f"no whole big blind is posted; it is taken to be {decimal(big)}")
    if not small:
        chip = UNIT if draft.currency == CHIPS else CENT
        small = max(least_small, _UNEVEN_SMALL_BLINDS.get(big, big // 2 // chip * chip))
        draft.notes.append(f"no whole small blind is posted; it is taken to be {decimal(small)}")
    draft.small_blind, draft.big_blind = small, big
