"""The one prayer, and giving up."""

from barrowdeep.content.dice import percent
from barrowdeep.rules.commands import performs
from barrowdeep.rules.events import Fact, Reason, RefusedError
from barrowdeep.rules.invocation import Invocation, apply_effects
from barrowdeep.rules.player import Player
from barrowdeep.rules.realm import ByRetiring
from barrowdeep_protocol.commands import GiveUp, Pray


@performs(Pray)
def pray(player: Player, command: Pray) -> float:
    if not (prayer := player.class_.prayer):
        raise RefusedError(Reason.USELESS_HERE)
    if player.has_prayed:
        raise RefusedError(Reason.PRAYED, prayer.deity)
    floor = player.floor
    player.has_prayed = True
    # A crash must not give back a prayer whose answer has been seen.
    player.realm.note_milestone(player)
    player.refresh()
    if percent(floor.rng, prayer.percent.roll(floor.rng, player.level)):
        player.tell(Fact.PRAYER_ANSWERED, text=prayer.deity)
        apply_effects(prayer.effects, Invocation(floor, player, None, player.level), player)
    else:
        player.tell(Fact.PRAYER_UNHEARD, text=prayer.deity)
    return 1


@performs(GiveUp, timeless=True)
def give_up(player: Player, command: GiveUp) -> float:
    if not player.run:
        raise RefusedError(Reason.USELESS_HERE)
    player.floor.depart(player, ByRetiring("gave up", honoured=False))
    return 0
