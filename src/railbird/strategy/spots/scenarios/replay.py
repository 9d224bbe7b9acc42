"""Playing a scenario's entries, legal or not.

The chips move here, by the nearest reading of each entry. A `Betting` follows as the referee, up to the
first entry that it cannot accept.
"""

from collections.abc import Iterator

from railbird.amounts import amount_text
from railbird.strategy.spots.scenarios.script import Choice, Entry, Remark, Scenario
from railbird.table.betting import Betting
from railbird.table.pots import uncalled
from railbird.table.record import STREETS, Kind, Move, Street, Structure
from railbird.table.spot import Action, Spot


class Replay:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario, self.game, self.street = scenario, scenario.game, Street.PREFLOP
        start = Betting(self.game, scenario.stacks, scenario.posts)
        self.stacks, self.bets, self.folded = list(start.stacks), list(start.bets), list(start.folded)
        self.pot, self.top, self.step, self.moves = start.pot, start.top, start.raise_size, start.moves
        self.faults = list(scenario.faults)
        self._referee: Betting | None = start
        if not any(self.bets) and not scenario.rounds[0].entries:  # a bomb pot: antes, then the flop
            start.top = start.to_call = 0
            while start.actor is not None and not start.street:
                start.act(Action.call())

    def turns(self) -> Iterator[tuple[Entry, Spot]]:
        """The hero's turns. Answer each with `act` or `follow` before taking the next."""
        for street, (line, _, entries) in zip(STREETS, self.scenario.rounds, strict=False):
            if street:
                self._deal(street, line)
            for entry in entries:
                if not self._may_act(entry):
                    continue
                if entry.buttons:
                    yield entry, self._spot(entry)
                else:
                    self.follow(entry)

    def follow(self, entry: Entry) -> None:
        """Play what the file says; for the hero, the first thing expected."""
        if entry.choices:
            self.act(entry, self._action(entry, entry.choices[0]))

    def act(self, entry: Entry, action: Action) -> None:
        player, kind, paid = entry.player, action.kind, 0
        if kind is Kind.CALL:
            paid = self._to_call(player)
            kind = kind if paid else Kind.CHECK
        elif kind is Kind.RAISE:
            paid, kind = action.amount - self.bets[player], kind if self.top else Kind.BET
            if self.game.structure is not Structure.FIXED_LIMIT:
                self.step = max(self.step, action.amount - self.top)
            self.top = action.amount
        if self._referee:
            least, most = self._referee.min_raise_to, self._referee.max_raise_to
            if action.kind is not Kind.RAISE or least <= action.amount <= most:
                self._referee.act(action)
            else:
                span = " to ".join(dict.fromkeys(map(self._text, (least, most))))
                allowed = f"the rules allow {span}" if most else "no raise is allowed"
                self._overrule(
                    entry.line, f"{self._who(entry)} raises to {self._text(self.top)}, but {allowed}"
                )
        self._move(player, kind, paid)

    def _move(self, player: int, kind: Kind, paid: int) -> None:
        self.stacks[player] -= paid
        self.bets[player] += paid
        self.pot += paid
        self.folded[player] = kind is Kind.FOLD
        self.moves += (Move(player, self.street, kind, paid, self.bets[player], not self.stacks[player]),)

    def _action(self, entry: Entry, choice: Choice) -> Action:
        player, who, (letter, size) = entry.player, self._who(entry), choice
        bet, to_call = self.bets[player], self._to_call(player)
        everything = bet + self.stacks[player]
        if letter == "F":
            return Action.fold()
        if letter == "K" and to_call:
            self._fault(entry.line, f"{who} checks facing a bet; read as a call")
        elif letter == "C" and not to_call:
            self._fault(entry.line, f"{who} calls although there is no bet to call; read as a check")
        if letter in "KC" or (letter == "A" and not self._can_raise(player)):
            return Action.call()
        if everything <= self.top:
            self._fault(entry.line, f"{who} has too little to raise; read as a call")
            return Action.call()
        least = self._limits(player)[0] or min(self.top + self.step, everything)
        if letter == "A":
            return Action.raise_to(everything)
        if size is None:
            is_limit = self.game.structure is Structure.FIXED_LIMIT
            if not (entry.buttons or is_limit) and self.top + self.game.big_blind < least:
                self._fault(entry.line, f"{who}'s bare R is below the minimum; lifted to {self._text(least)}")
            return Action.raise_to(least)
        total = size if self.scenario.raise_to else bet + size
        if total > everything:
            hint = ". If `R n` is a total here, try --raise-to" if size <= everything else ""
            reason = f"{who} has {self._text(self.stacks[player])}, too little for R {self._text(size)}"
            self._fault(entry.line, f"{reason}; read as all-in{hint}")
        elif total <= self.top:
            reason = f"{who}'s R {self._text(size)} does not exceed the bet of {self._text(self.top)}"
            self._fault(entry.line, f"{reason}; lifted to {self._text(least)}")
            total = least
        return Action.raise_to(min(total, everything))

    def _may_act(self, entry: Entry) -> bool:
        player, who, referee = entry.player, self._who(entry), self._referee
        if self.folded[player] or not self.stacks[player] or self.folded.count(False) == 1:
            state = "folding" if self.folded[player] else "going all-in"
            state = "the last opponent folded" if self.stacks[player] and not self.folded[player] else state
            self._fault(entry.line, f"{who} acts after {state}; the entry is passed over")
            return False
        if referee and (referee.actor is None or referee.street != self.street):
            self._overrule(entry.line, f"{who} acts after the {self.street} betting is over")
        elif referee and referee.actor is not None and referee.actor != player:
            self._overrule(entry.line, f"{who} acts when it is {self.scenario.names[referee.actor]}'s turn")
        return True

    def _deal(self, street: Street, line: int) -> None:
        referee, names = self._referee, self.scenario.names
        if referee and referee.actor is not None and referee.street < street:
            self._overrule(line, f"the {street} is dealt when it is {names[referee.actor]}'s turn")
        acts_later = {entry.player for later in self.scenario.rounds[street:] for entry in later.entries}
        for player, name in enumerate(names):
            owed = min(max(self.bets) - self.bets[player], self.stacks[player])
            if owed and not self.folded[player] and self.folded.count(False) > 1:
                kind = Kind.CALL if player in acts_later else Kind.FOLD
                self._fault(line, f"{name} never answers the {self.street} bet; read as a {kind}")
                self._move(player, kind, owed if kind is Kind.CALL else 0)
        player, excess = uncalled(self.bets)
        self.stacks[player] += excess
        self.pot -= excess
        self.street, self.top, self.bets = street, 0, [0] * len(names)
        doubled = street > Street.FLOP and self.game.structure is Structure.FIXED_LIMIT
        self.step = self.game.small_bet * (2 if doubled else 1)

    def _to_call(self, player: int) -> int:
        if self._referee:
            return self._referee.to_call
        return min(self.top - self.bets[player], self.stacks[player])

    def _can_raise(self, player: int) -> bool:
        others = (stack for each, stack in enumerate(self.stacks) if each != player and not self.folded[each])
        return any(others) and self.bets[player] + self.stacks[player] > self.top

    def _limits(self, player: int) -> tuple[int, int]:
        if self._referee:
            return self._referee.min_raise_to, self._referee.max_raise_to
        if not self._can_raise(player):
            return 0, 0
        everything, least = self.bets[player] + self.stacks[player], self.top + self.step
        most = {
            Structure.NO_LIMIT: everything,
            Structure.POT_LIMIT: max(self.top + self.pot + self._to_call(player), least),
            Structure.FIXED_LIMIT: least,
        }[self.game.structure]
        return min(least, everything), min(most, everything)

    def _spot(self, entry: Entry) -> Spot:
        player, (least, most) = entry.player, self._limits(entry.player)
        if "R" not in entry.buttons:
            can_shove = "A" in entry.buttons and most == self.bets[player] + self.stacks[player]
            least = most = most if can_shove else 0
        return Spot(
            self.scenario.hole,
            self.scenario.rounds[self.street].board,
            self.street,
            self.pot,
            self._to_call(player),
            self.stacks[player],
            most > 0,
            least,
            most,
            self.folded.count(False) - 1,
            player,
            self.scenario.names,
            tuple(self.stacks),
            tuple(self.bets),
            tuple(self.folded),
            self.moves,
            self.game,
        )

    def _fault(self, line: int, reason: str) -> None:
        self.faults.append(Remark(line, reason))

    def _overrule(self, line: int, reason: str) -> None:
        self._fault(line, reason)
        self._referee = None

    def _who(self, entry: Entry) -> str:
        return self.scenario.names[entry.player]

    def _text(self, amount: int) -> str:
        return amount_text(amount, self.game.scale)


def as_written(scenario: Scenario) -> tuple[list[Spot], Replay]:
    """The hero's spots and the finished replay, when the hero plays as the file expects."""
    replay, spots = Replay(scenario), []
    for entry, spot in replay.turns():
        spots.append(spot)
        replay.follow(entry)
    return spots, replay
