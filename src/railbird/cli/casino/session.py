"""The conversation of `railbird casino play`."""

from collections.abc import Callable
from functools import partial

from railbird.amounts import read_count
from railbird.casino.bets import LABELS
from railbird.casino.coach import advice_at, cost_of
from railbird.casino.ledger.accounts import Ledger
from railbird.casino.play.typed import Order, read_orders
from railbird.casino.refusals import RefusedError
from railbird.casino.table import CasinoTable
from railbird.cli.casino.rounds import print_cards, print_proof, print_rules, print_settlement, signed
from railbird.cli.common.terminal import plain, print_wrapped, read_line
from railbird.errors import InputError

_KEYS = (
    "Type 100 for an Ante, aa 20 or razz 20 for a side bet, blind 200 for Call Blind, and Enter to deal; "
    "several fit on a line: 100 aa 20 deal. Also rebet, undo, clear, double, deposit 5000, withdraw 5000, "
    "rules, help and quit. After the flop: c to call, f to fold, ? for advice."
)
_OUTCOMES = {
    "no_qualify": "The dealer does not qualify.",
    "win": "The dealer qualifies, and your hand is higher.",
    "tie": "The dealer qualifies, and the hands tie.",
    "loss": "The dealer qualifies, and has the higher hand.",
}

Step = Callable[..., object]


class Session:
    """One person at a table. `nets` has each finished round's result, and `costs` each mistake's."""

    def __init__(self, ledger: Ledger, table: CasinoTable, player: int, hints: bool) -> None:
        self._ledger, self._table, self._player, self._hints = ledger, table, player, hints
        self.nets: list[int] = []
        self.costs: list[float] = []
        self._reported = 0

    def play(self, rounds: int | None) -> None:
        table = self._table
        print_wrapped(_KEYS)
        table.resume()
        while len(self.nets) != rounds:
            table.tick()
            view, mine = table.view(), table.player_view(self._player)
            resumed = " (resumed)" if mine["staked"] else ""
            print(f"\n=== Round {view['round']}{resumed} ===\nHash    {plain(str(view['hash']))}")
            if view["phase"] == "betting":
                self._take_bets()
            if table.view()["phase"] == "decision":
                self._decide()
            self._show_result()
            table.advance()

    def leave(self) -> int | None:
        """Take back bets that have not been dealt to, and return the round that waits, if one does."""
        self._table.disconnect(self._player)
        mine = self._table.player_view(self._player)
        if mine["net"] is not None and mine["round"] != self._reported:  # such as by the timer
            self._show_result()
        return int(mine["round"]) if mine["staked"] and mine["net"] is None else None

    def _take_bets(self) -> None:
        while self._table.view()["phase"] == "betting":
            mine = self._table.player_view(self._player)
            stakes = [
                f"{LABELS['call_blind' if bet == 'call' else bet]} {stake:,}"
                for bet, stake in mine["stakes"].items()
                if stake
            ]
            print_wrapped(
                f"Balance {mine['balance']:,}" + (f"; staked: {', '.join(stakes)}" if stakes else "")
            )
            if not mine["may"]:
                print("You are out of chips: type deposit 5000 for more.")
            default = "deal" if stakes else "rebet" if "rebet" in mine["may"] else "help"
            try:
                for order in read_orders(_ask(f"Bet (Enter: {default}) > ") or default):
                    _with_warning(self._step(order))
            except InputError as error:
                print_wrapped(plain(str(error)), "Refused: ")

    def _step(self, order: Order) -> Step:
        table, player = self._table, self._player
        if order.verb == "bet":
            return partial(table.bet, player, order.spot, order.amount)
        if order.amount is not None:
            return partial(getattr(self._ledger, order.verb), player, order.amount)
        others: dict[str, Step] = {"deal": table.advance, "rules": self._print_rules, "help": _print_keys}
        return others.get(order.verb) or partial(getattr(table, order.verb), player)

    def _decide(self) -> None:
        table, player = self._table, self._player
        view, mine = table.view(), table.player_view(player)
        print_cards(view)
        timer = f", within {view['timers']['decision']:,} s" if view["timers"]["decision"] else ""
        while table.view()["phase"] == "decision":
            word = _ask(f"Call {mine['to_call']:,} (c), fold (f) or advice (?){timer} > ")
            try:
                if table.tick():
                    print("Too late: the hand is folded.")
                elif word in ("c", "call", "f", "fold"):
                    (table.call if word[0] == "c" else table.fold)(player)
                elif word in ("?", "advice"):
                    advice, ante = advice_at(view, mine), mine["stakes"]["ante"]
                    call, fold = advice.call_ev * ante, advice.fold_ev * ante
                    print(
                        f"{advice.action.title()}: on average calling nets {call:+,.2f} and folding {fold:+,.2f}."
                    )
                elif word == "rules":
                    self._print_rules()
                elif word.startswith("deposit"):
                    print(
                        f"Balance {self._ledger.deposit(player, read_count(word.removeprefix('deposit'))):,}"
                    )
                else:
                    print("Type c, f, ?, rules, deposit 5000 or quit.")
            except InputError as error:
                print_wrapped(plain(str(error)), "Refused: ")

    def _show_result(self) -> None:
        view, mine = self._table.view(), self._table.player_view(self._player)
        self._reported = view["round"]
        if view["phase"] == "void":
            print_wrapped(plain(f"The round is void, and your stakes are refunded: {view['void_reason']}."))
            return
        self.nets.append(mine["net"])
        print()
        print_cards(view)
        print(("" if mine["stakes"]["call"] else "You folded. ") + _OUTCOMES[view["outcome"]])
        print_settlement(mine["settlement"])
        print(f"Net {signed(mine['net'])}; balance {mine['balance']:,}.")
        if cost := cost_of(view, mine):
            self.costs.append(cost)
            did, better = ("Calling", "folding") if mine["decision"] == "call" else ("Folding", "calling")
            if self._hints:
                print_wrapped(
                    f"{did} was a mistake: {better} is worth {cost:,.2f} more on average. "
                    f"Mistakes so far: {sum(self.costs):,.2f}."
                )
        print_proof(view)

    def _print_rules(self) -> None:
        print_rules(self._table.view())


def _print_keys() -> None:
    print_wrapped(_KEYS)


def _with_warning(step: Step) -> None:
    try:
        step()
    except RefusedError as refusal:
        if refusal.code != "call_unaffordable":
            raise
        print_wrapped(f"{refusal}, so you would have to fold or deposit.", "Warning: ")
        if _ask("Go on anyway? (y/n) > ") not in ("y", "yes"):
            raise
        step(accept_short=True)


def _ask(prompt: str) -> str:
    print(prompt, end="", flush=True)
    line = read_line()
    text = line.strip().lower()
    if not line or text in ("q", "quit", "exit"):
        raise EOFError
    return text
