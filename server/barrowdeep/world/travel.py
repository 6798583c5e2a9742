"""Where a player who has left a floor ends up."""

from __future__ import annotations

import logging
from typing import TYPE_CHECKING

from barrowdeep.content.places import Dungeon, Town
from barrowdeep.generation.arrival import landing, quiet_square
from barrowdeep.generation.town import town_square
from barrowdeep.rules.events import Fact
from barrowdeep.rules.floor import Floor
from barrowdeep.rules.player import Player
from barrowdeep.rules.realm import ByFalling, ByRecall, ByStairs
from barrowdeep.rules.squares import standing_room
from barrowdeep.rules.turns import admit, run_floor

if TYPE_CHECKING:
    from barrowdeep.world.world import World

log = logging.getLogger(__name__)

# A floor this far beyond a character's level earns a warning.
_FAR_TOO_DEEP = 8


def travel(world: World, player: Player, way: ByStairs | ByFalling | ByRecall) -> None:
    content, place, depth = world.content, player.floor.place, player.floor.depth
    if isinstance(place, Town):
        if isinstance(way, ByStairs):
            dungeon = content.dungeons[way.stairs.leads_to or ""]
            _to_dungeon(world, player, dungeon, dungeon.first_depth, _way_back(dungeon))
        else:
            dungeon_id, deepest = list(player.knowledge.deepest.items())[-1]
            dungeon = content.dungeons[dungeon_id]
            _to_dungeon(world, player, dungeon, deepest, _way_back(dungeon))
    elif isinstance(way, ByRecall):
        to_town(world, player)
    else:
        onward = isinstance(way, ByStairs) and (way.stairs.stairs == "up") == place.tower
        depth += way.floors if isinstance(way, ByFalling) else 1 if onward else -1
        if depth < place.first_depth:
            to_town(world, player, by_entrance=True)
        elif isinstance(way, ByStairs):
            _to_dungeon(
                world, player, place, depth, "up" if way.stairs.stairs == "down" else "down"
            )
        else:
            _to_dungeon(world, player, place, depth)


def _way_back(dungeon: Dungeon) -> str:
    return "down" if dungeon.tower else "up"


def _to_dungeon(
    world: World, player: Player, dungeon: Dungeon, depth: int, stairs: str | None = None
) -> None:
    """Onto stairs that go that way, or else anywhere."""
    floor = world.floors.at(
        dungeon, max(dungeon.first_depth, min(dungeon.last_depth, depth)), [player]
    )
    # A fall from the last floor ends on the same one, and must not cost its feeling.
    arrive = _arrive if floor.serial == player.whereabouts.floor else _arrive_anew
    arrive(world, player, floor, landing(floor, stairs) if stairs else None)


def to_town(world: World, player: Player, by_entrance: bool = False) -> None:
    """To the town that the player's dungeon belongs to."""
    content = world.content
    left = content.places[player.whereabouts.place]
    town = content.towns[content.tuning.roles.start_town] if isinstance(left, Dungeon) else left
    floor = world.floors.at(town)
    gates = floor.cells_where(lambda terrain: by_entrance and terrain.leads_to == left.id)
    _arrive_anew(
        world, player, floor, gates[0] if gates else floor.grid.cell_at(*town_square(town))
    )


def return_to_play(world: World, player: Player) -> None:
    """To the very square it left, if that floor still exists."""
    where = player.whereabouts
    place = world.content.places[where.place]
    if floor := world.floors.with_serial(where.floor):
        _arrive(world, player, floor, floor.grid.cell_at(where.x, where.y))
    elif isinstance(place, Dungeon):
        try:
            _to_dungeon(world, player, place, where.depth)
        except Exception:
            # Or a floor that can never be made would shut the character out for good.
            log.exception(
                "character %d could not return to %s:%d", player.id, place.id, where.depth
            )
            player.tell(Fact.MISHAP)
            if not player.present:
                to_town(world, player)
    else:
        to_town(world, player)


def _arrive_anew(world: World, player: Player, floor: Floor, cell: int | None) -> None:
    player.feeling_after = max(0, floor.tuning.feeling_seconds - player.floor_seconds)
    player.floor_seconds = 0
    _arrive(world, player, floor, cell)


def _arrive(world: World, player: Player, floor: Floor, cell: int | None) -> None:
    # Those already there are brought up to now first, so that the newcomer meets no backlog.
    run_floor(floor, world.now)
    square = standing_room(floor, cell) if cell else quiet_square(floor)
    if square is None:
        raise FloorFullError(floor.place.name)
    admit(floor, player, square, world.now)
    player.present_since = world.now
    world.floors.note_arrival(floor, player)
    player.tell(Fact.ARRIVED, amount=floor.depth, text=floor.place.name)
    if floor.depth:
        player.knowledge.reach(floor.place.id, floor.depth)
        if floor.depth > player.level + _FAR_TOO_DEEP:
            player.tell(Fact.FAR_TOO_DEEP)
        if "no_death" in floor.place.laws:
            player.tell(Fact.NO_DEATH_HERE)
        world.plan_feeling(player)
    else:
        player.sight.learn(range(floor.grid.size))
    world.settle(floor)


class FloorFullError(Exception):
    """There is no square left to stand on."""
