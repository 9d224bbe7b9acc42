import gc
import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pokerkit import Automation, FixedLimitTexasHoldem, Mode, NoLimitTexasHoldem

from railbird import Card
from railbird.cards.card import cards_text
from railbird.table import Action, Game, Kind, Structure, Table
from tests import oracle
from tests.table.playing import BLINDS, random_action, random_table


@settings(max_examples=1500)
@given(st.integers(0, 2**32))
@pytest.mark.slow
def test_chips_are_conserved_and_every_hand_ends(seed):
    table, source = random_table(seed)
    totals = set()
    for _ in range(2000):
        if table.is_over:
            break
        spot = table.spot()
        totals.add(sum(spot.stacks) + spot.pot)
        assert min(spot.stacks) >= 0
        table.act(random_action(spot, source))
    hand = table.hand()
    assert totals <= {sum(player.stack for player in hand.players)}
    assert sum(player.net for player in hand.players) == -hand.rake
    assert hand.pot == sum(player.paid - player.returned for player in hand.players)
    for index, player in enumerate(hand.players):
        assert player.paid == sum(move.amount for move in hand.moves if move.player == index) <= player.stack
        assert player.won <= sum(pot.amount for pot in hand.pots if index in pot.players)
    if hand.showdown:
        best = max(hand.showdown, key=lambda index: oracle.best_key(hand.players[index].hole + hand.board))
        assert best in hand.shown


def cards_reachable_from(root):
    seen, queue, cards = set(), [root], set()
    while queue:
        item = queue.pop()
        if isinstance(item, Card):
            cards.add(item)
        elif id(item) not in seen and not isinstance(item, type):
            seen.add(id(item))
            queue += gc.get_referents(item)
    return cards


@settings(max_examples=40)
@given(st.integers(0, 2**32))
def test_no_hidden_card_can_be_reached_from_a_spot_or_a_seen_hand(seed):
    table, source = random_table(seed)
    while not table.is_over:
        spot = table.spot()
        assert cards_reachable_from(spot) == {*spot.hole, *spot.board}
        assert len(spot.board) == (0, 3, 4, 5)[spot.street]
        table.act(random_action(spot, source))
    hand = table.hand()
    visible = {card for index in (0, *hand.shown) for card in hand.players[index].hole}
    assert cards_reachable_from(hand.seen_by(0)) == visible | set(hand.board)


def test_the_deal_is_even_and_repeatable():
    source = random.Random(1)
    counts = Counter(Table(BLINDS, [100] * 2, seed=source).spot().hole[1] for _ in range(10_400))
    assert (
        sum((count - 200) ** 2 / 200 for count in counts.values()) < 88
    )  # chi-square, 51 degrees, p = 0.001
    assert Table(BLINDS, [100] * 6, seed=5).spot() == Table(BLINDS, [100] * 6, seed=5).spot()


BY_HAND = (Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING)
AUTOMATIONS = tuple(automation for automation in Automation if automation not in BY_HAND)


def pokerkit_state(game, stacks):
    options = (AUTOMATIONS, True, game.ante, (game.small_blind, game.big_blind))
    if game.structure is Structure.FIXED_LIMIT:
        return FixedLimitTexasHoldem.create_state(*options, 10, 20, stacks, len(stacks), mode=Mode.CASH_GAME)
    return NoLimitTexasHoldem.create_state(*options, game.big_blind, stacks, len(stacks), mode=Mode.CASH_GAME)


@pytest.mark.filterwarnings("ignore:.*not recommended to be dealt")
@pytest.mark.parametrize("structure", ["no-limit", "fixed-limit"])
@pytest.mark.slow
def test_the_same_random_hands_through_pokerkit(structure):
    """Short blinds, and short stacks in fixed-limit, are left out: there PokerKit's rules are not ours."""
    source, side_pots = random.Random(2), 0
    for seed in range(400):
        game = Game(5, 10, structure, ante=source.choice([0, 2]))
        least, most = (25, source.choice([80, 2000])) if structure == "no-limit" else (300, 400)
        stacks = [source.randint(least, most) for _ in range(source.randint(2, 9))]
        cards = source.sample([Card(number) for number in range(52)], 2 * len(stacks) + 5)
        holes, board = [cards[at : at + 2] for at in range(5, len(cards), 2)], cards[:5]
        table, state = Table(game, stacks, holes=holes, board=board), pokerkit_state(game, stacks)
        for hole in holes:
            state.deal_hole(cards_text(hole))

        def catch_up(state=state, board=board):
            while state.status and (state.can_burn_card("??") or state.can_deal_board()):
                if state.can_burn_card("??"):
                    state.burn_card("??")
                dealt = len(state.board_cards)
                state.deal_board(cards_text(board[dealt : dealt + 1 if dealt else 3]))

        while not table.is_over:
            catch_up()
            spot = table.spot()
            assert (state.actor_index, state.checking_or_calling_amount) == (spot.player, spot.to_call), seed
            assert state.total_pot_amount == spot.pot
            action = random_action(spot, source)
            if action.kind is Kind.RAISE and not state.can_complete_bet_or_raise_to(action.amount):
                # PokerKit forbids a raise that no opponent has the chips to call.
                others = [
                    s + b
                    for p, (s, b) in enumerate(zip(spot.stacks, spot.bets, strict=True))
                    if p != spot.player and not spot.folded[p]
                ]
                assert max(others) <= max(spot.bets), seed
                action = Action.call()
            table.act(action)
            if action.kind is Kind.RAISE:
                state.complete_bet_or_raise_to(action.amount)
            else:
                state.fold() if action.kind is Kind.FOLD else state.check_or_call()
        if state.actor_index is not None:  # it has the last player with chips check
            assert not state.checking_or_calling_amount
            state.check_or_call()
        catch_up()
        hand = table.hand()
        side_pots += len(hand.pots) > 1
        winners = sum(player.won > 0 for player in hand.players)
        odd_chips = 0 if winners == 1 else winners * len(hand.pots)  # it gives them all to the first winner
        assert not state.status
        assert [player.net for player in hand.players] == pytest.approx(state.payoffs, abs=odd_chips), seed
    assert side_pots > 50 or structure == "fixed-limit"
