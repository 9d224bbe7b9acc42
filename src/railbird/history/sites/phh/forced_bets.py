"""PHH's antes and blinds as the table's posts, for both its reader and its writer."""

from railbird.table.betting import Betting
from railbird.table.game import Post
from railbird.table.moves import Kind
from railbird.table.record import Structure


def posts_from(antes: list[int], blinds: list[int]) -> list[Post]:
    """The posts that PHH's two lists stand for. A negative blind is a newcomer's post."""
    order = [1, 0] if len(antes) == 2 else range(len(antes))  # heads-up, both lists start with the button
    live = [(player, blind) for player, blind in zip(order, blinds, strict=True) if blind > 0]
    has_small_blind = len(live) > 1 and blinds[0] > 0
    kinds = [Kind.SMALL_BLIND] * has_small_blind + [Kind.BIG_BLIND] + [Kind.STRADDLE] * len(live)
    posts = [Post(player, kind, blind) for (player, blind), kind in zip(live, kinds, strict=False)]
    posts += [
        Post(player, Kind.POST, -blind) for player, blind in zip(order, blinds, strict=True) if blind < 0
    ]
    ante_posts = sorted(
        Post(player, Kind.ANTE, ante) for player, ante in zip(order, antes, strict=True) if ante
    )
    if len(ante_posts) == 1:  # a big-blind ante comes after the blind
        posts.insert(has_small_blind + 1, ante_posts.pop())
    return ante_posts + posts


def stakes_from(posts: list[Post]) -> tuple[int, ...]:
    """The small blind, the big blind and the ante."""
    kinds = (Kind.SMALL_BLIND, Kind.BIG_BLIND, Kind.ANTE)
    return tuple(max((post.amount for post in posts if post.kind is kind), default=0) for kind in kinds)


def open_at(betting: Betting, least: int) -> None:
    """Let the player to act check, or bet from `least`. The table itself knows only the usual sizes."""
    if betting.actor is None:
        return
    stack = betting.stacks[betting.actor]
    most = {Structure.NO_LIMIT: stack, Structure.POT_LIMIT: max(betting.pot, least)}.get(
        betting.structure, least
    )
    betting.top = betting.full_bet = betting.bets_made = betting.to_call = 0
    betting.raise_size, betting.min_raise_to, betting.max_raise_to = (
        least,
        min(least, stack),
        min(most, stack),
    )
