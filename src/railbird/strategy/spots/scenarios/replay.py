"""Playing a scenario's entries, legal or not.

Each entry is given its nearest reading. The rules judge the entries up to the first that they cannot accept.
"""

from collections.abc import Iterator

from railbird.amounts import amount_text
from railbird.strategy.spots.scenarios.script import Choice, Entry, Remark, Scenario
from railbird.table.moves import STREETS, Kind, Street
from railbird.table.record import Structure
from railbird.table.scripted import ScriptedBetting
from railbird.table.spot import Action, Spot


class Replay:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario, self.game, self.faults = scenario, scenario.game, list(scenario.faults)
        self.betting = ScriptedBetting(self.game, scenario.stacks, scenario.posts)
        if not any(self.betting.bets) and not scenario.rounds[0].entries:  # a bomb pot: antes, then the flop
            self.betting.actor = None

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
        betting = self.betting
        least, most = betting.min_raise_to, betting.max_raise_to
        if betting.in_order and action.kind is Kind.RAISE and not least <= action.amount <= most:
            span = " to ".join(dict.fromkeys(map(self._text, (least, most))))
            allowed = f"the rules allow {span}" if most else "no raise is allowed"
            self._overrule(
                entry.line, f"{self._who(entry)} raises to {self._text(action.amount)}, but {allowed}"
            )
        betting.act(action)

    def _action(self, entry: Entry, choice: Choice) -> Action:
        player, who, (letter, size) = entry.player, self._who(entry), choice
        betting = self.betting
        bet, to_call = betting.bets[player], betting.to_call
        everything = bet + betting.stacks[player]
        if letter == "F":
            return Action.fold()
        if letter == "K" and to_call:
            self._fault(entry.line, f"{who} checks facing a bet; read as a call")
        elif letter == "C" and not to_call and entry.buttons:
            self._fault(entry.line, f"{who} is expected to call, but there is no bet; a check is written K")
        elif letter == "C" and not to_call:
            self._fault(entry.line, f"{who} calls although there is no bet to call; read as a check")
        if letter in "KC" or (letter == "A" and (betting.able < 2 or everything <= betting.top)):
            return Action.call()
        if everything <= betting.top:
            self._fault(entry.line, f"{who} has too little to raise; read as a call")
            return Action.call()
        least = betting.min_raise_to or min(betting.top + betting.raise_size, everything)
        if letter == "A":
            return Action.raise_to(everything)
        if size is None:
            is_limit = self.game.structure is Structure.FIXED_LIMIT
            if not (entry.buttons or is_limit) and betting.top + self.game.big_blind < least:
                self._fault(entry.line, f"{who}'s bare R is below the minimum; lifted to {self._text(least)}")
            return Action.raise_to(least)
        total = size if self.scenario.raise_to else bet + size
        if total > everything:
            hint = ". If `R n` is a total here, try --raise-to" if size <= everything else ""
            reason = f"{who} has {self._text(betting.stacks[player])}, too little for R {self._text(size)}"
            self._fault(entry.line, f"{reason}; read as all-in{hint}")
        elif total <= betting.top:
            reason = f"{who}'s R {self._text(size)} does not exceed the bet of {self._text(betting.top)}"
            self._fault(entry.line, f"{reason}; lifted to {self._text(least)}")
            total = least
        return Action.raise_to(min(total, everything))

    def _may_act(self, entry: Entry) -> bool:
        player, who, betting = entry.player, self._who(entry), self.betting
        if betting.folded[player] or not betting.stacks[player] or betting.live == 1:
            state = "the last opponent folded" if betting.stacks[player] else "going all-in"
            state = "folding" if betting.folded[player] else state
            self._fault(entry.line, f"{who} acts after {state}; the entry is passed over")
            return False
        if betting.in_order and betting.actor is None:
            self._overrule(entry.line, f"{who} acts after the {betting.street} betting is over")
        elif betting.in_order and betting.actor is not None and betting.actor != player:
            self._overrule(entry.line, f"{who} acts when it is {self.scenario.names[betting.actor]}'s turn")
        if not betting.in_order:
            betting.give_turn(player)
        return True

    def _deal(self, street: Street, line: int) -> None:
        betting, names = self.betting, self.scenario.names
        if betting.in_order and betting.actor is not None:
            self._overrule(line, f"the {street} is dealt when it is {names[betting.actor]}'s turn")
        acts_later = {entry.player for later in self.scenario.rounds[street:] for entry in later.entries}
        for player, name in enumerate(names):
            owes = betting.stacks[player] and betting.bets[player] < max(betting.bets)
            if owes and not betting.folded[player] and betting.live > 1:
                action = Action.call() if player in acts_later else Action.fold()
                self._fault(line, f"{name} never answers the {betting.street} bet; read as a {action.kind}")
                betting.give_turn(player)
                betting.act(action)
        betting.deal()

    def _spot(self, entry: Entry) -> Spot:
        scenario = self.scenario
        spot = self.betting.spot(scenario.hole, scenario.rounds[self.betting.street].board, scenario.names)
        if "R" in entry.buttons:
            return spot
        shove = spot.max_raise_to if "A" in entry.buttons and spot.max_raise_to == spot.all_in_total else 0
        return spot._replace(can_raise=shove > 0, min_raise_to=shove, max_raise_to=shove)

    def _fault(self, line: int, reason: str) -> None:
        self.faults.append(Remark(line, reason))

    def _overrule(self, line: int, reason: str) -> None:
        self._fault(line, reason)
        self.betting.in_order = False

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
