"""Stakes and actions as a player types them, in dollars or chips."""

import re
from decimal import Decimal
from fractions import Fraction

from railbird.amounts import amount_text
from railbird.errors import InputError
from railbird.strategy.protocol import raise_about
from railbird.table.game import Game
from railbird.table.record import Kind, Structure
from railbird.table.spot import Action, IllegalActionError, Spot

VERBS = {
    spelling: verb
    for verb, spellings in {
        "fold": "f fold folds",
        "check": "x k check checks",
        "call": "c call calls limp limps",
        "raise": "b r bet bets raise raises open opens",
        "all-in": "a all-in allin shove shoves jam jams",
    }.items()
    for spelling in spellings.split()
}
_NUMBER = r"(?:\d{1,12}(?:\.\d{0,6})?|\.\d{1,6})"
_SHARE = re.compile(
    rf"(?P<percent>{_NUMBER}) ?%(?: ?pot)?|(?P<ratio>\d{{1,3}}/[1-9]\d?)(?: ?pot)?|(?P<pots>{_NUMBER})? ?pot"
)


def units(text: str, scale: int) -> int:
    """`12` or `$0.25`, as an integer of which `scale` make one."""
    digits = text.strip().lstrip("$€£")
    if not re.fullmatch(_NUMBER, digits):
        raise InputError(f"cannot read {text[:40]!r}: expected an amount such as 150 or 12.5")
    amount = Decimal(digits) * scale
    if amount % 1:
        raise InputError(f"{digits} is not a multiple of the smallest chip, {amount_text(1, scale)}")
    return int(amount)


def read_game(blinds: str, structure: str, *other_amounts: str) -> Game:
    """A game that counts in whole chips, or in cents or less if any of the texts has a fraction."""
    places = [len(part.rstrip("0")) for part in re.findall(r"\.(\d+)", " ".join((blinds, *other_amounts)))]
    scale = 10 ** min(max(2, *places), 6) if places else 1
    if blinds.count("/") != 1:
        raise InputError(f"the blinds are written as 1/2 or 0.05/0.10, not {blinds[:40]!r}")
    small, big = (units(part, scale) for part in blinds.split("/"))
    if small > big or not big:
        raise InputError(f"the big blind is above 0 and at least the small blind, unlike {blinds}")
    if structure not in list(Structure):
        raise InputError(f"the structure is one of {', '.join(Structure)}, not {structure!r}")
    return Game(small, big, Structure(structure), scale=scale)


def money(game: Game, amount: int) -> str:
    return amount_text(amount, game.scale, cents=True)


def choices(spot: Spot) -> str:
    """What the player may do, such as `fold, call 6 or raise to 10-200`."""
    game, low, high = spot.game, spot.min_raise_to, spot.max_raise_to
    found = ["fold", f"call {money(game, spot.to_call)}"] if spot.to_call else ["check"]
    if spot.can_raise:
        verb = "raise to" if any(spot.bets) or not spot.street else "bet"
        found.append(f"{verb} {money(game, low)}" + f"-{money(game, high)}" * (high > low))
    return " or ".join(filter(None, (", ".join(found[:-1]), found[-1])))


def usual_sizes(spot: Spot) -> dict[str, int]:
    """The legal totals that are worth a button of their own, smallest first, under their names."""
    if not spot.can_raise:
        return {}
    unraised = not spot.street and max(spot.bets) <= spot.big_blind
    names = ("2.5bb", "3bb", "4bb", "pot") if unraised else ("1/3", "1/2", "2/3", "pot")
    if spot.max_raise_to == spot.bets[spot.player] + spot.stack:
        found = {spot.max_raise_to: "all-in"}
    else:
        found = {spot.max_raise_to: "pot" if spot.game.structure is Structure.POT_LIMIT else "min"}
    for name in ("min", *names):
        if spot.allows(Action.raise_to(total := _total(name, spot, name))):
            found.setdefault(total, name)
    return {found[total]: total for total in sorted(found)}


def refusal(spot: Spot, reason: str) -> IllegalActionError:
    return IllegalActionError(f"{reason}; {spot.position} may {choices(spot)}")


def read_action(text: str, spot: Spot) -> Action:
    """A legal action from `fold`, `c`, `raise to 12`, `r 3bb`, `bet 2/3`, `75%`, `pot` or `all-in`."""
    words = " ".join(text.lower().split()).replace("all in", "all-in")
    first = re.match(r"[a-z-]*", words)
    assert first is not None
    verb = VERBS.get(first[0])
    size = (words[first.end() :] if verb else words).strip().removeprefix("to").strip()
    size = size.removesuffix(" all-in")
    if verb == "fold" and not size:
        return Action.fold()
    if verb == "check" and not size:
        if spot.to_call:
            raise refusal(spot, "there is a bet to answer")
        return Action.call()
    if verb == "call":
        if size not in ("", "all-in") and units(size, spot.game.scale) not in (
            spot.to_call,
            spot.to_call + spot.bets[spot.player],
        ):
            raise refusal(spot, f"a call is not {size}")
        return Action.call()
    if verb in ("fold", "check") or (verb == "all-in" and size) or not words:
        raise refusal(spot, f"cannot read {text.strip()[:40]!r}")
    if verb == "all-in" or VERBS.get(size) == "all-in":
        if spot.stack == spot.to_call:
            return Action.call()
        total = spot.bets[spot.player] + spot.stack
    else:
        total = _total(size, spot, text)
    if not spot.can_raise:
        raise refusal(spot, "no raise is possible")
    if not spot.allows(Action.raise_to(total)):
        raise refusal(spot, f"{money(spot.game, total)} is not a legal size")
    return Action.raise_to(total)


def action_text(spot: Spot, action: Action) -> str:
    """What `read_action` reads as this action."""
    if action.kind is Kind.RAISE:
        return f"{'raise' if any(spot.bets) or not spot.street else 'bet'} {money(spot.game, action.amount)}"
    return "fold" if action.kind is Kind.FOLD else "call" if spot.to_call else "check"


def chosen_action(text: str, spot: Spot) -> Action:
    """`read_action` for a person at a table, who is kept from folding when checking is free."""
    action = read_action(text, spot)
    if action == Action.fold() and not spot.to_call:
        raise refusal(spot, "checking is free")
    return action


def _total(size: str, spot: Spot, text: str) -> int:
    """A share of the pot becomes the nearest legal size; an amount stands as it is."""
    if size == "min" or (not size and spot.min_raise_to == spot.max_raise_to):
        return spot.min_raise_to
    if not size:
        raise refusal(spot, "say how much")
    if share := _SHARE.fullmatch(size):
        part = Fraction(share["percent"] or share["ratio"] or share["pots"] or 1)
        extra = part * (spot.pot + spot.to_call) / (100 if share["percent"] else 1)
        return raise_about(spot, float(spot.bets[spot.player] + spot.to_call + extra)).amount
    if blinds := re.fullmatch(rf"({_NUMBER}) ?bb", size):
        return round(Fraction(blinds[1]) * spot.big_blind / spot.game.chip) * spot.game.chip
    if re.fullmatch(rf"[$€£]?{_NUMBER}", size):
        return units(size, spot.game.scale)
    raise refusal(spot, f"cannot read {text.strip()[:40]!r}")
