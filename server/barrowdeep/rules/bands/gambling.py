"""The gambling house."""

from barrowdeep.rules.bands import cards
from barrowdeep.rules.bands.band import Band, band_of, house_of
from barrowdeep.rules.bands.companion import number_of
from barrowdeep.rules.characters.schooling import talent
from barrowdeep.rules.commands import performs
from barrowdeep.rules.events import Reason, RefusedError
from barrowdeep.rules.items import custody
from barrowdeep.rules.player import Player
from barrowdeep_protocol.bands import Draw, Stake


def _at_table(player: Player) -> Band:
    band = band_of(player)
    if house_of(player) != "gambling":
        raise RefusedError(Reason.NO_HOUSE)
    if player.is_spent:
        raise RefusedError(Reason.GHOST)
    return band


@performs(Stake, timeless=True)
def stake(player: Player, command: Stake) -> float:
    band = _at_table(player)
    gambler = band.in_hand
    if band.game and not band.game.outcome:
        raise RefusedError(Reason.HAND_IN_PLAY)
    if command.gold > band.continent.greatest_stake:
        raise RefusedError(Reason.STAKE_TOO_HIGH, str(band.continent.greatest_stake))
    if not command.gold:
        raise RefusedError(Reason.NO_HAND)
    if command.gold > gambler.gold:
        raise RefusedError(Reason.TOO_POOR)
    custody.pay(gambler, -command.gold)
    band.game = cards.deal(player.floor.rng, number_of(gambler), command.gold)
    return 0


@performs(Draw, timeless=True)
def draw(player: Player, command: Draw) -> float:
    band = _at_table(player)
    if not (game := band.game) or game.outcome:
        raise RefusedError(Reason.NO_HAND)
    gambler = next((it for it in band.members if number_of(it) == game.gambler), player)
    skill = talent(gambler, "gambling")
    custody.pay(gambler, cards.play(player.floor.rng, game, command.hit, skill))
    return 0
