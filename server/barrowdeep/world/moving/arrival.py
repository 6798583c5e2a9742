"""Putting a player on a floor, and telling them what sort of place it is."""

from __future__ import annotations

from typing import TYPE_CHECKING

from barrowdeep.content.places import Dungeon
from barrowdeep.generation.arrival import quiet_square
from barrowdeep.rules.actions.journeys import note_surroundings
from barrowdeep.rules.events import Fact
from barrowdeep.rules.floor import Floor
from barrowdeep.rules.monsters import pursuit
from barrowdeep.rules.monsters.haunts import match_company
from barrowdeep.rules.player import Player
from barrowdeep.rules.space.squares import standing_room
from barrowdeep.rules.timing.turns import admit, run_floor
from barrowdeep.world import legacies, renewal
from barrowdeep.world.moving.continents import claim_victory, cross_border

if TYPE_CHECKING:
    from barrowdeep.world.world import World

# A floor this far beyond a character's level earns a warning.
_FAR_TOO_DEEP = 8


class FloorFullError(Exception):
    """There is no square left to stand on."""


def arrive(world: World, player: Player, floor: Floor, cell: int | None) -> None:
    cross_border(player, floor.place)
    _stand_on(world, player, floor, cell)
    if "battlefield" in floor.laws:
        player.sight.learn_all()
        world.settle(floor)
        return
    player.tell(Fact.ARRIVED, amount=floor.depth, text=floor.place.name)
    if floor.theme.id in floor.content.variants:
        player.tell(Fact.TOLD, text=floor.theme.description)
    if isinstance(floor.place, Dungeon):
        _enter_dungeon(world, player, floor, floor.place)
    else:
        _enter_surface(player, floor)
        if player.band:
            claim_victory(world, player.band)
    world.settle(floor)


def rise_as_ghost(world: World, player: Player, floor: Floor) -> None:
    """Where it fell, so it is not told again what it knows of the place."""
    _stand_on(world, player, floor, player.cell)
    if not isinstance(floor.place, Dungeon):
        _enter_surface(player, floor)
    elif world.feeling_wait(player):
        world.plan_feeling(player)
    world.settle(floor)


def _stand_on(world: World, player: Player, floor: Floor, cell: int | None) -> None:
    # Those already there are brought up to now first, so that the newcomer meets no backlog.
    run_floor(floor, world.now)
    square = standing_room(floor, cell) if cell else quiet_square(floor)
    if square is None:
        raise FloorFullError(floor.place.name)
    # Coming back to the floor just left, by a fall or a login, must not cost its feeling.
    if floor.serial != player.whereabouts.floor:
        player.feeling_after = max(0, floor.tuning.feeling_seconds - player.floor_seconds)
        player.floor_seconds = 0
    admit(floor, player, square, world.now)
    player.present_since = world.now
    world.floors.note_arrival(floor, player)


def _enter_surface(player: Player, floor: Floor) -> None:
    player.sight.learn_all()
    if floor.place is not floor.content.overlands.get(floor.place.land):
        player.home = floor.place.id
        player.knowledge.add(player.knowledge.visited, floor.place.id)
        if player.band and not player.ghost and any(it.dead for it in player.band.companions):
            player.tell(Fact.STILL_DEAD)
    note_surroundings(player)


def _enter_dungeon(world: World, player: Player, floor: Floor, dungeon: Dungeon) -> None:
    if player.is_spent:
        world.plan_feeling(player)
        return
    if floor.depth > player.knowledge.deepest.get(dungeon.id, 0):
        world.chronicle.rank(dungeon, player, floor.depth, "diving")
    player.knowledge.reach(dungeon.id, floor.depth)
    if not player.run and floor.depth > _FAR_TOO_DEEP + player.level * (1 + player.level / 20):
        player.tell(Fact.FAR_TOO_DEEP)
    # A solo mode's laws are the rules of its game, which its description gives.
    at_the_door = floor.depth == dungeon.first_depth and not player.run
    if player.run and not player.run.turns:
        player.tell(Fact.TOLD, text=dungeon.description)
    for law in sorted(floor.laws):
        if law not in dungeon.laws or at_the_door or law == "no_death":
            player.tell(Fact.LAW, text=law)
    if floor.exp_percent > dungeon.exp_percent:
        player.tell(Fact.EXP_BONUS, amount=floor.exp_percent)
    if floor.plenty < 1:
        player.tell(Fact.THIN_FLOOR, amount=int(100 * floor.plenty))
    match_company(floor)
    pursuit.remind(player)
    legacies.plan_revival(world, player)
    if floor.made_at < world.now:
        renewal.consider(world, floor, player)
    world.plan_feeling(player)
