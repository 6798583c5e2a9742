"""Making a final floor anew, so that nobody can keep its boss away by staying on it."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from barrowdeep.content.places import Dungeon
from barrowdeep.generation.arrival import landing
from barrowdeep.rules.events import Fact
from barrowdeep.rules.floor import Floor
from barrowdeep.rules.items import loot
from barrowdeep.rules.monsters.spawning import may_appear
from barrowdeep.rules.player import Player
from barrowdeep.rules.realm import ByRenewal
from barrowdeep.rules.space.squares import pile_near

if TYPE_CHECKING:
    from barrowdeep.world.world import World

_WARNING_SECONDS = 60


def consider(world: World, floor: Floor, seeker: Player) -> None:
    """Call when someone comes to a floor that was there before them."""
    key = ("renew", floor.serial)
    if _lacks_boss_for(floor, seeker) and not world.agenda.has(key):
        time = max(world.now, floor.made_at + floor.tuning.boss_floor_seconds - _WARNING_SECONDS)
        world.agenda.set(key, time, partial(_warn, world, floor.serial, seeker))


def _lacks_boss_for(floor: Floor, seeker: Player) -> bool:
    place = floor.place
    if not isinstance(place, Dungeon) or not place.boss or floor.depth != place.last_depth:
        return False
    return may_appear(floor, floor.content.monsters[place.boss], [seeker])


def _warn(world: World, serial: int, seeker: Player) -> None:
    if floor := world.floors.with_serial(serial):
        for player in floor.players:
            player.tell(Fact.FLOOR_SHIFTS, amount=_WARNING_SECONDS)
        renew = partial(_renew, world, serial, seeker)
        world.agenda.set(("renew", serial), world.now + _WARNING_SECONDS, renew)


def _renew(world: World, serial: int, seeker: Player) -> None:
    if not (old := world.floors.with_serial(serial)):
        return
    new = world.floors.make(old.place, old.depth, [seeker, *old.players])
    new.holds = old.holds
    # What players have left, or had stolen, goes with them: a death's gear above all.
    shore = pile_near(new, landing(new, "up") or landing(new, "down") or 0).cell
    for monster in old.monsters:
        loot.spill(monster.pack, new, shore)
    for pile in list(old.piles.values()):
        for owner in sorted(pile.left_by)[:1]:
            loot.spill(pile, new, shore, owner)
    for player in list(old.players):
        old.depart(player, ByRenewal())
    world.floors.replace(old, new)
    world.settle(old)
