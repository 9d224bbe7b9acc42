"""PokerStars text, which every tracker loads."""

from collections.abc import Iterator
from datetime import datetime
from decimal import Decimal
from itertools import pairwise

from railbird.amounts import amount_text
from railbird.cards.card import Card, cards_text
from railbird.history.outcomes import defeated_by
from railbird.history.parsing.amounts import CURRENCY_OF_SIGN
from railbird.history.parsing.clock import zone_named
from railbird.history.problems import BadHandError
from railbird.history.replay.streets import StreetView, streets
from railbird.history.writers.ids import numeric_id
from railbird.history.writers.read_back import check_reads_back, results
from railbird.showdown.best_hand import rank
from railbird.table.moves import BOARD_SIZES, Kind, Move
from railbird.table.record import CHIPS, PLAY_MONEY, Hand, Outcome, Structure

_SIGNS = {code: sign for sign, code in reversed(CURRENCY_OF_SIGN.items())}
_STRUCTURES = {
    Structure.NO_LIMIT: "No Limit",
    Structure.POT_LIMIT: "Pot Limit",
    Structure.FIXED_LIMIT: "Limit",
}
_POSTS = {
    Kind.ANTE: "the ante",
    Kind.SMALL_BLIND: "small blind",
    Kind.DEAD_BLIND: "small blind",
    Kind.BIG_BLIND: "big blind",
    Kind.POST: "big blind",
    Kind.STRADDLE: "straddle",
}
_ORDINALS = {1: "st", 2: "nd", 3: "rd"}
_RUNS = ("FIRST ", "SECOND ", "THIRD ", "FOURTH ")
_NO_TIME = datetime(2000, 1, 1)  # trackers refuse a hand without one


def write(hand: Hand) -> str:
    if hand.added:
        raise BadHandError("PokerStars text has no way to show money that the site added to the pot")
    if any(player.won + player.cash_out < 0 for player in hand.players):
        raise BadHandError("PokerStars text has no way to show a payment outside the pot")
    text = "\n".join(_Text(hand).lines()) + "\n"
    check_reads_back(hand, text, "PokerStars text", results)
    return text


def _cards(cards: tuple[Card, ...]) -> str:
    return f"[{cards_text(cards, ' ')}]"


class _Text:
    def __init__(self, hand: Hand) -> None:
        self.hand, self.names = hand, [player.name for player in hand.players]
        self.sign = _SIGNS.get(hand.stakes.currency, "")
        self.runs = _RUNS[: len(hand.boards)] if len(hand.boards) > 1 else ("",)
        # `Dealt to` marks the hero. The others' cards come where they fold or show, or in the summary.
        self.dealt_to = (
            [hand.hero] if hand.hero is not None and len(hand.players[hand.hero].hole) == 2 else []
        )

    def money(self, amount: int) -> str:
        text = amount_text(amount, self.hand.stakes.scale, cents=True)
        return self.sign + text + "0" * (text[-4:-3] == ".")  # three decimals would read as thousands

    def lines(self) -> Iterator[str]:
        hand = self.hand
        yield self._header()
        size = hand.max_seats or max(len(hand.players), *(min(player.seat, 10) for player in hand.players))
        play = " (Play Money)" * (hand.stakes.currency == PLAY_MONEY)
        yield f"Table '{hand.table or 'Railbird'}' {size}-max{play} Seat #{hand.button} is the button"
        for player in sorted(hand.players, key=lambda player: player.seat):
            bounty = "" if player.bounty is None else f", {self._price(player.bounty)} bounty"
            yield f"Seat {player.seat}: {player.name} ({self.money(player.stack)} in chips{bounty})"
        yield from self._posts()
        yield "*** HOLE CARDS ***"
        yield from (
            f"Dealt to {self.names[index]} {_cards(hand.players[index].hole)}" for index in self.dealt_to
        )
        for view in streets(hand):
            yield from self._street(view)
        yield from self._results()
        for outcome in hand.outcomes:
            yield from self._announcements(outcome)
        yield from self._summary()

    def _price(self, amount: Decimal) -> str:
        """In the tournament's currency. Other programs know play money by its having no sign or cents."""
        currency = self.hand.tournament.currency if self.hand.tournament else None
        sign = "$" if currency == "CAD" else _SIGNS.get(currency or "", "")
        text = f"{amount.normalize():f}"
        decimals = len(text.partition(".")[2])
        return f"{sign}{amount:.{4 if decimals == 3 else max(decimals, 2)}f}" if sign or decimals else text

    def _announcements(self, outcome: Outcome) -> Iterator[str]:
        name, place, prize = outcome.player, outcome.place, outcome.prize
        if outcome.bounties:
            loser = defeated_by(self.hand, name)
            yield f"{name} wins the {self._price(outcome.bounties)} bounty for eliminating {loser}"
        if outcome.chips_bought:
            cost = "" if outcome.cost is None else f" for {self._price(outcome.cost)}"
            yield f"{name} re-buys and receives {outcome.chips_bought} chips{cost}"
        if not outcome.finished:
            return
        if place == 1 and prize != 0:
            received = f" and receives {self._price(prize)}" if prize else ""
            yield f"{name} wins the tournament{received} - congratulations!"
            return
        ending = "th" if not place or place % 100 in (11, 12, 13) else _ORDINALS.get(place % 10, "th")
        received = f" and received {self._price(prize)}." if prize else ""
        yield f"{name} finished the tournament{f' in {place}{ending} place' if place else ''}{received}"
        if prize is None:
            yield f"{name} wins a 'tournament' ticket"

    def _header(self) -> str:
        hand, stakes, tournament = self.hand, self.hand.stakes, self.hand.tournament
        fixed = stakes.structure is Structure.FIXED_LIMIT
        low, high = (
            (stakes.small_bet, stakes.big_bet or 2 * stakes.small_bet)
            if fixed
            else (stakes.small_blind, stakes.big_blind)
        )
        game, blinds = f"Hold'em {_STRUCTURES[stakes.structure]}", f"{self.money(low)}/{self.money(high)}"
        time = hand.time or _NO_TIME
        clock = f"{time.astimezone(zone_named('ET')) if time.tzinfo else time:%Y/%m/%d %H:%M:%S}"
        clock += " ET" if time.tzinfo or not hand.time else ""
        if tournament:
            code = tournament.currency if tournament.currency not in (CHIPS, PLAY_MONEY) else None
            cost = (
                "+".join(self._price(part or Decimal(0)) for part in (tournament.buy_in, tournament.fee))
                + " "
            )
            cost += f"{code} " if code else ""
            entry = (
                ""
                if tournament.buy_in is None
                else cost
                if tournament.buy_in or tournament.fee
                else "Freeroll  "
            )
            number = "".join(filter(str.isdigit, tournament.id)) or "0"
            about = f"Tournament #{number}, {entry}{game} - Level I ({blinds})"
        else:
            cap = f" - {self.money(stakes.cap)} Cap - " if stakes.cap else ""
            code = "" if stakes.currency in (CHIPS, PLAY_MONEY) else f" {stakes.currency}"
            about = f" {game} ({blinds}{cap}{code})"
        return f"PokerStars Hand #{numeric_id(hand)}: {about} - {clock}"

    def _posts(self) -> Iterator[str]:
        posts = [move for move in self.hand.moves if move.kind in _POSTS]
        dead = 0
        for move, following in pairwise([*posts, None]):
            assert move is not None
            if following and (move.kind, following.kind, following.player) == (
                Kind.DEAD_BLIND,
                Kind.POST,
                move.player,
            ):
                dead = move.amount
                continue
            words = "small & big blinds" if dead else _POSTS[move.kind]
            yield self._says(move, f"posts {words} {self.money(move.amount + dead)}")
            dead = 0

    def _says(self, move: Move, words: str) -> str:
        return f"{self.names[move.player]}: {words}{' and is all-in' * move.all_in}"

    def _street(self, view: StreetView) -> Iterator[str]:
        hand, street = self.hand, view.street
        size, before = BOARD_SIZES[street], BOARD_SIZES[street - 1]
        runs = self.runs if len(view.boards) > 1 else [""] if street else []
        for run, board in zip(runs, hand.boards, strict=False):
            earlier = f"{_cards(board[:before])} " if before else ""
            yield f"*** {run}{street.name} *** {earlier}{_cards(board[before:size])}"
        highest = 0 if street else hand.stakes.big_blind
        for move in view.moves:
            top, highest = highest, max(highest, move.total)
            if move.kind is Kind.RAISE:  # with antes alone, a raise may be to less than the big blind
                step = move.total - top if move.total > top else move.total
                yield self._says(move, f"raises {self.money(step)} to {self.money(move.total)}")
            elif move.kind in (Kind.BET, Kind.CALL):
                yield self._says(move, f"{move.kind}s {self.money(move.amount)}")
            elif move.kind not in _POSTS:
                hole = hand.players[move.player].hole
                reveal = move.kind is Kind.FOLD and hole and move.player not in self.dealt_to
                yield self._says(move, f"{move.kind}s" + (f" {_cards(hole)}" if reveal else ""))
        if view.returned:
            leader, excess = view.returned
            yield f"Uncalled bet ({self.money(excess)}) returned to {self.names[leader]}"

    def _results(self) -> Iterator[str]:
        hand = self.hand
        if hand.showdown:
            yield f"*** {self.runs[0]}SHOW DOWN ***"
        for index in hand.shown:
            cards = _cards(hand.players[index].hole)
            yield f"{self.names[index]}: shows {cards}{self._described(index, ' ({})')}"
        yield from (f"{self.names[index]}: mucks hand" for index in hand.showdown if index not in hand.shown)
        for player in hand.players:
            if player.cash_out:  # the site keeps whatever pot such a player wins
                yield f"{player.name} cashed out the hand for {self.money(player.won + player.cash_out)}"
            elif player.won:
                yield f"{player.name} collected {self.money(player.won)} from pot"

    def _described(self, index: int, pattern: str) -> str:
        cards = self.hand.players[index].hole + self.hand.board
        return pattern.format(rank(cards).description) if len(cards) >= 5 else ""

    def _summary(self) -> Iterator[str]:
        hand = self.hand
        yield "*** SUMMARY ***"
        fee = f" | Jackpot {self.money(hand.fee)}" if hand.fee else ""
        yield f"Total pot {self.money(hand.pot)} | Rake {self.money(hand.rake - hand.fee)}{fee}"
        if len(hand.boards) == 2:
            yield "Hand was run twice"
        yield from (
            f"{run}Board {_cards(board)}" for run, board in zip(self.runs, hand.boards, strict=True) if board
        )
        folds = {move.player: move.street for move in hand.moves if move.kind is Kind.FOLD}
        roles = {"BTN": " (button)", "SB": " (small blind)", "BB": " (big blind)"}
        positions = hand.positions
        for index, player in sorted(enumerate(hand.players), key=lambda pair: pair[1].seat):
            won = player.won and not player.cash_out and self.money(player.won)
            if index in folds:
                outcome = (
                    f"folded on the {folds[index].name.title()}" if folds[index] else "folded before Flop"
                )
            elif index in hand.shown:
                result = f"won ({won})" if won else "lost"
                outcome = f"showed {_cards(player.hole)} and {result}{self._described(index, ' with {}')}"
            else:
                mucked = f"mucked {_cards(player.hole)}" if player.hole else "mucked"
                hidden = f" and {mucked}" if player.hole and index not in self.dealt_to else ""
                outcome = f"collected ({won}){hidden}" if won else mucked
            yield f"Seat {player.seat}: {player.name}{roles.get(positions[index], '')} {outcome}"
