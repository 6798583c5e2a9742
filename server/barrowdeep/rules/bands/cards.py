"""Blackjack, dealt from an endless shoe.

The dealer stands on 17 and wins ties, and a win pays even money. Skill at best gets a tied stake
back, which still leaves the house ahead however well the hand is played.
"""

from random import Random
from typing import Literal

import msgspec

from barrowdeep.content.dice import percent, roll

ACE, KING = 1, 13
BEST = 21
DEALER_STANDS = 17


class Game(msgspec.Struct):
    """Saved as it is, so that leaving the table is no way out of a bad hand."""

    gambler: int
    stake: int
    hand: list[int]
    dealer: list[int]
    outcome: Literal["won", "lost", "returned"] | None = None


def total(cards: list[int]) -> int:
    hard = sum(min(10, card) for card in cards)
    return hard + 10 if ACE in cards and hard + 10 <= BEST else hard


def deal(rng: Random, gambler: int, stake: int) -> Game:
    hand, dealer = ([roll(rng, KING), roll(rng, KING)] for _ in range(2))
    return Game(gambler, stake, hand, dealer)


def play(rng: Random, game: Game, hit: bool, skill: int) -> int:
    """Returns what the gambler is paid, the stake included."""
    if hit:
        game.hand.append(roll(rng, KING))
        if total(game.hand) > BEST:
            game.outcome = "lost"
        return 0
    while total(game.dealer) < DEALER_STANDS:
        game.dealer.append(roll(rng, KING))
    mine, theirs = total(game.hand), total(game.dealer)
    if mine > theirs or theirs > BEST:
        game.outcome = "won"
        return 2 * game.stake
    game.outcome = "returned" if mine == theirs and percent(rng, skill) else "lost"
    return game.stake * (game.outcome == "returned")
