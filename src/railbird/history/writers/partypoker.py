"""A hand as the partypoker client saves it."""

from collections.abc import Iterator
from datetime import UTC
from decimal import Decimal

from railbird.amounts import amount_text
from railbird.cards.card import RANK_NAMES, Card, cards_text, mask_of, plural_rank
from railbird.history.identity import digest
from railbird.history.parsing.amounts import CURRENCY_OF_SIGN
from railbird.history.problems import BadHandError
from railbird.history.sites.partypoker.hands import MONTHS, NO_TIME
from railbird.history.writers.ids import numeric_id
from railbird.history.writers.read_back import check_reads_back
from railbird.showdown.best_hand import rank
from railbird.showdown.strength import Category, strength_of
from railbird.table.moves import BOARD_SIZES, POSTS, STREETS, Kind, Move
from railbird.table.pots import best_of
from railbird.table.record import CHIPS, PLAY_MONEY, Hand, Structure, Tournament

_SIGNS = {code: sign for sign, code in CURRENCY_OF_SIGN.items() if len(sign) == 1}
_DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_STRUCTURES = {Structure.NO_LIMIT: "NL", Structure.POT_LIMIT: "PL", Structure.FIXED_LIMIT: "FL"}
_DESCRIPTIONS = {
    Category.HIGH_CARD: "high card {top}",
    Category.PAIR: "a pair of {tops}",
    Category.TWO_PAIR: "two pairs, {tops} and {seconds}",
    Category.THREE_OF_A_KIND: "three of a kind, {tops}",
    Category.STRAIGHT: "a straight, {bottom} to {top}",
    Category.FLUSH: "a flush, {top} high",
    Category.FULL_HOUSE: "a full house, {tops} full of {seconds}",
    Category.FOUR_OF_A_KIND: "four of a kind, {tops}",
    Category.STRAIGHT_FLUSH: "a straight flush, {top} high",
    Category.ROYAL_FLUSH: "a royal flush",
}


def write(hand: Hand) -> str:
    """One hand's text, ending in a newline. Raises `BadHandError` if the format cannot hold the hand.

    Chips outside a tournament become dollars at a play-money table, since other programs need a currency.
    """
    _check_fits(hand)
    text = "\n".join([*_head(hand), *_play(hand), *_cards(hand), *_wins(hand), *_finishes(hand)]) + "\n"
    check_reads_back(hand, text, "partypoker's format", _facts)
    return text


def _cannot_hold(what: str) -> BadHandError:
    return BadHandError(f"partypoker's format cannot hold {what}")


def _check_fits(hand: Hand) -> None:
    if len(hand.boards) > 1:
        raise _cannot_hold("a hand with several boards")
    if hand.added:
        raise _cannot_hold("money that the site adds to the pot")
    for player in hand.players:
        if player.cash_out:
            raise _cannot_hold("a cash-out")
        if player.name.splitlines() != [player.name] or player.name != player.name.strip():
            raise _cannot_hold(f"the name {player.name[:60]!r}: it has a line end, or a space at one end")
    for move in hand.moves:
        if move.kind is Kind.STRADDLE:
            raise _cannot_hold("a straddle")
        player = hand.players[move.player]
        if move.all_in and player.paid == hand.stakes.cap < player.stack:
            raise _cannot_hold("betting that stops at a cap")


def _facts(hand: Hand) -> dict[str, object]:
    value = hand.stakes.value
    moves = [(*move[:3], value(move.amount), move.all_in) for move in hand.moves]
    return {
        "players": [(player.name, player.seat, value(player.stack)) for player in hand.players],
        "cards": ([player.hole for player in hand.players], hand.boards, hand.shown),
        "posts": sorted(move for move in moves if move[2] in POSTS),
        "moves": [move for move in moves if move[2] not in POSTS],
        "pots": ([(value(pot.amount), pot.players) for pot in hand.pots], value(hand.rake)),
        "results": [value(player.net) for player in hand.players],
    }


def _number(amount: int, scale: int) -> str:
    whole, point, part = amount_text(amount, scale, cents=True).partition(".")
    # Three decimals would be taken for a group of thousands.
    return f"{int(whole):,}{point}{part}{'0' * (len(part) == 3)}"


def _currency(code: str) -> tuple[str, str]:
    """What goes before and after a number."""
    code = "USD" if code in (CHIPS, PLAY_MONEY) else code
    return _SIGNS.get(code, ""), f" {code}" if len(code) == 3 else ""


def _amount(hand: Hand, amount: int, with_code: bool = True) -> str:
    sign, code = ("", "") if hand.tournament else _currency(hand.stakes.currency)
    return f"{sign}{_number(amount, hand.stakes.scale)}{code * with_code}"


def _head(hand: Hand) -> Iterator[str]:
    number, stakes, tournament = numeric_id(hand), hand.stakes, hand.tournament
    limit = stakes.structure is Structure.FIXED_LIMIT
    small_bet = stakes.small_bet or stakes.big_blind
    low, high = (
        (small_bet, stakes.big_bet or 2 * small_bet) if limit else (stakes.small_blind, stakes.big_blind)
    )
    game = f"{_STRUCTURES[stakes.structure]} Texas Hold'em"
    blinds = f"{_amount(hand, low, with_code=False)}/{_amount(hand, high)}"
    level = []
    if tournament:
        label = ("Stakes" if limit else "Blinds") + "-Antes" * bool(stakes.ante)
        ante = f" -{_amount(hand, stakes.ante)}" if stakes.ante else ""
        # Other programs need a level, and a hand does not record one.
        level = [f"Trny: {_tournament_number(tournament)} Level: 1", f"{label}({blinds}{ante})"]
        game = f"{game} {_buy_in(tournament)}{'  '.join(level)}"
        real = tournament.currency != PLAY_MONEY
    else:
        game, real = f"{blinds} {game}", stakes.currency not in (CHIPS, PLAY_MONEY)
    yield f"Game #{number} starts.\n\n#Game No : {number}\n***** Hand History for Game {number} *****"
    yield f"{game} - {_time(hand)}"
    yield f"Table {' '.join(hand.table.split()) or 'Railbird'} ({'Real' if real else 'Play'} Money)"
    yield f"Seat {hand.button} is the button"
    yield f"Total number of players : {len(hand.players)}" + (f"/{hand.max_seats}" if hand.max_seats else "")
    for player in sorted(hand.players, key=lambda player: player.seat):
        yield f"Seat {player.seat}: {player.name} ( {_amount(hand, player.stack)} )"
    yield from level


def _tournament_number(tournament: Tournament) -> str:
    plain = tournament.id.isascii() and tournament.id.isdigit()
    return tournament.id if plain else str(digest(tournament.id) % 10**12)


def _price(amount: Decimal, currency: str, with_code: bool = True) -> str:
    sign, code = _currency(currency)
    return f"{sign}{_number(int(amount * 10**6), 10**6)}{code * with_code}"


def _buy_in(tournament: Tournament) -> str:
    if not tournament.buy_in or not (currency := tournament.currency):
        return " "
    fee = f"+ {_price(tournament.fee, currency, with_code=False)} Entry Fee " if tournament.fee else ""
    return f"{_price(tournament.buy_in, currency)} Buy-in {fee}"


def _finishes(hand: Hand) -> Iterator[str]:
    """The format has no bounties or rebuys."""
    currency = hand.tournament and hand.tournament.currency
    currency = "" if not currency or currency in (CHIPS, PLAY_MONEY) else currency
    for each in hand.outcomes:
        if each.place:
            prize = "a ticket" if each.prize is None else each.prize and _price(each.prize, currency)
            yield f"Player {each.player} finished in {each.place}{f' place and received {prize}' if prize else '.'}"


def _time(hand: Hand) -> str:
    """A time with no zone keeps its digits."""
    time = hand.time or NO_TIME
    time = time.astimezone(UTC) if time.tzinfo else time
    return f"{_DAYS[time.weekday()]}, {MONTHS[time.month - 1]} {time:%d, %H:%M:%S} GMT {time.year:04}"


def _play(hand: Hand) -> Iterator[str]:
    yield from _posts(hand, [move for move in hand.moves if move.kind in POSTS])
    yield "** Dealing down cards **"
    if hand.hero is not None and (hero := hand.players[hand.hero]).hole:
        yield f"Dealt to {hero.name} [  {cards_text(hero.hole, ' ')} ]"
    for street in STREETS:
        if street and len(hand.board) >= BOARD_SIZES[street]:
            cards = hand.board[BOARD_SIZES[street - 1] : BOARD_SIZES[street]]
            yield f"** Dealing {street.name.title()} ** [ {cards_text(cards, ', ')} ]"
        for move in hand.moves:
            if move.street == street and move.kind not in POSTS:
                verb = "is all-In " if move.all_in else f"{move.kind}s"
                amount = f" [{_amount(hand, move.amount)}]" if move.amount else ""
                yield f"{hand.players[move.player].name} {verb}{amount}"


def _posts(hand: Hand, posts: list[Move]) -> Iterator[str]:
    dead = {move.player: move.amount for move in posts if move.kind is Kind.DEAD_BLIND}
    if dead.keys() - {move.player for move in posts if move.kind is Kind.POST}:
        raise _cannot_hold("a dead blind without a live one")
    # The first big blind is taken for the real one, so newcomers go last.
    for move in sorted(posts, key=lambda move: move.kind is Kind.POST):
        name, amount = hand.players[move.player].name, _amount(hand, move.amount)
        if move.kind is Kind.ANTE:
            yield f"{name} posts ante [{amount}]"
        elif move.kind is Kind.POST and move.player in dead:
            both = _amount(hand, move.amount + dead.pop(move.player), with_code=False)
            yield f"{name} posts big blind + dead [{both}]."
        elif move.kind is not Kind.DEAD_BLIND:
            less = move.kind is Kind.POST and move.amount < hand.stakes.big_blind and not move.all_in
            size = "small" if less or move.kind is Kind.SMALL_BLIND else "big"
            yield f"{name} posts {size} blind [{amount}]."


def _cards(hand: Hand) -> Iterator[str]:
    def line(index: int, verb: str) -> str:
        name, hole = hand.players[index].name, hand.players[index].hole
        return f"{name} {verb} [ {cards_text(hole, ', ')} ]{_describe(hole + hand.board)}."

    for index in hand.shown:
        yield line(index, "shows")
    for index, player in enumerate(hand.players):
        if index in hand.shown:
            continue
        if player.hole and (index != hand.hero or index in hand.showdown):
            yield line(index, "doesn't show")
        elif index in hand.pots[0].players:
            yield f"{player.name} does not show cards."


def _describe(cards: tuple[Card, ...]) -> str:
    if len(cards) >= 5:
        best = rank(cards)
        category, ranks = best.category, list(dict.fromkeys(card.rank for card in best.best_five))
    else:
        ranks = sorted({card.rank for card in cards}, reverse=True)
        category = Category.PAIR if len(ranks) == 1 < len(cards) else Category.HIGH_CARD
    return _DESCRIPTIONS[category].format(
        top=RANK_NAMES[ranks[0]].title(),
        bottom=RANK_NAMES[ranks[-1]].title(),
        tops=plural_rank(ranks[0]).title(),
        seconds=plural_rank(ranks[:2][-1]).title(),
    )


def _wins(hand: Hand) -> Iterator[str]:
    """An uncalled bet is part of the win, or at a showdown a last side pot."""
    chips = " chips" if hand.tournament else ""
    if not hand.showdown:
        for player in hand.players:
            if player.won or player.returned:
                yield f"{player.name} wins {_amount(hand, player.won + player.returned)}{chips}"
        return
    returns = [(len(hand.pots), index, player.returned) for index, player in enumerate(hand.players)]
    for pot, index, amount in returns + _shares(hand):
        if amount:
            player, which = hand.players[index], f"side pot {pot}" if pot else "main pot"
            cards = f" with {_describe(player.hole + hand.board)}" if index in hand.shown else ""
            yield f"{player.name} wins {_amount(hand, amount)}{chips} from the {which}{cards}."


def _shares(hand: Hand) -> list[tuple[int, int, int]]:
    """Pot, player and amount, last pot first. Rake and odd chips fall in each winner's lowest pot."""
    left = {index: player.won for index, player in enumerate(hand.players) if player.won}
    holes = {index: hand.players[index].hole for index in left}
    known = all(len(hole) == 2 for hole in holes.values())
    strengths = {index: known and strength_of(mask_of(hole + hand.board)) for index, hole in holes.items()}
    winners = [[index for index in best_of(pot.players, strengths) if index in left] for pot in hand.pots]
    shares = []
    for pot in reversed(range(len(hand.pots))):
        for index in winners[pot]:
            share = left[index]
            if any(index in lower for lower in winners[:pot]):
                share = min(share, hand.pots[pot].amount // len(winners[pot]))
            left[index] -= share
            shares.append((pot, index, share))
    return shares + [(0, index, amount) for index, amount in left.items()]
