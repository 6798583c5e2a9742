"""Where a player who has left a floor ends up."""

from __future__ import annotations

import logging
from typing import TYPE_CHECKING

from barrowdeep.content.continents import Ambush
from barrowdeep.content.places import Dungeon, Town
from barrowdeep.content.vocabulary import MAIN_LAND
from barrowdeep.generation.arrival import landing
from barrowdeep.rules.characters.creation import give_items
from barrowdeep.rules.events import Fact
from barrowdeep.rules.floor import Floor
from barrowdeep.rules.monsters.haunts import turns_away
from barrowdeep.rules.player import Player
from barrowdeep.rules.realm import (
    ByAmbush,
    ByEntrance,
    ByFalling,
    ByRecall,
    ByRenewal,
    ByRoad,
    ByStairs,
    Journey,
)
from barrowdeep.rules.space.anchors import recall_dungeon
from barrowdeep.rules.statuses import afflict
from barrowdeep.world.legacies import bestow
from barrowdeep.world.moving.arrival import FloorFullError, arrive
from barrowdeep.world.moving.continents import draw_up_enemy, wake_guardian

if TYPE_CHECKING:
    from barrowdeep.world.world import World

log = logging.getLogger(__name__)


def travel(world: World, player: Player, way: Journey) -> None:
    left, places = player.floor, world.content.places
    match way, left.place:
        case ByAmbush(), _:
            _to_battlefield(world, player, way.ambush)
        case ByStairs(), Dungeon() if "battlefield" in left.laws:
            _back_to_the_wild(world, player)
        case ByRoad(), _:
            if isinstance(goal := places[way.place], Town):
                _to_surface(world, player, world.floors.at(goal))
            else:
                _to_entrance(world, player, goal)
        case ByEntrance(), _:
            if isinstance(goal := places[way.place], Dungeon):
                _begin_dive(world, player, goal)
            else:
                floor = world.floors.at(goal)
                _to_surface(world, player, floor, floor.entrance_to(left.place.id))
        case ByRecall(), Town():
            if dungeon := recall_dungeon(player):
                depth = player.knowledge.deepest[dungeon.id]
                # A quick errand in town must not cost a full floor.
                world.floors.repopulation.overlook(player, dungeon, depth)
                _to_dungeon(world, player, dungeon, depth, _way_back(dungeon))
        case ByRecall(), Dungeon() as dungeon:
            _leave_dungeon(world, player, dungeon, left.depth == dungeon.last_depth)
            to_town(world, player)
        case ByRenewal(), Dungeon() as dungeon:
            player.tell(Fact.FLOOR_RENEWED)
            _to_dungeon(world, player, dungeon, left.depth, _way_back(dungeon))
        case ByStairs(), Dungeon() as dungeon:
            _take_stairs(world, player, dungeon, way)
        case ByFalling(), Dungeon() as dungeon:
            if left.depth + way.floors < dungeon.first_depth:
                _to_entrance(world, player, dungeon)
            else:
                _to_dungeon(world, player, dungeon, left.depth + way.floors)
    if not player.present:
        return_to_play(world, player)
    elif player.floor is not left and not isinstance(way, ByFalling | ByAmbush):
        for member in player.band.living() if player.band else [player]:
            _shelter(member)


def _to_battlefield(world: World, player: Player, ambush: Ambush) -> None:
    dungeon = world.content.dungeons[ambush.battlefield]
    floor = world.floors.at(dungeon, ambush.depth, [player])
    if floor.clock.now or floor.monsters:
        # The last battle's, kept for a while because its player once logged out there.
        stale, floor = floor, world.floors.make(dungeon, ambush.depth, [player])
        floor.owner = stale.owner
        world.floors.replace(stale, floor)
    if player.band:
        # The enemy comes from the east.
        player.band.facing = (1, 0)
    arrive(world, player, floor, floor.start)
    if player.band:
        draw_up_enemy(player.band)
        world.settle(floor)


def _back_to_the_wild(world: World, player: Player) -> None:
    overland = world.content.overlands.get(player.floor.place.land)
    if overland and player.band and player.band.waylaid_at:
        floor = world.floors.at(overland)
        _to_surface(world, player, floor, floor.grid.cell_at(*player.band.waylaid_at))
    else:
        to_town(world, player)


def _shelter(player: Player) -> None:
    tuning = player.floor.tuning
    sudden = player.floor.laws.isdisjoint(("peaceful", "turn_based"))
    if tuning.shelter_turns and sudden and not player.ghost:
        afflict(player, tuning.roles.shelter, tuning.shelter_turns)


def _way_back(dungeon: Dungeon) -> str:
    return "down" if dungeon.tower else "up"


def _take_stairs(world: World, player: Player, dungeon: Dungeon, way: ByStairs) -> None:
    depth = player.floor.depth + (-1 if way.direction == _way_back(dungeon) else 1)
    if dungeon.first_depth <= depth <= dungeon.last_depth:
        _to_dungeon(world, player, dungeon, depth, "up" if way.direction == "down" else "down")
    else:
        _leave_dungeon(world, player, dungeon, depth > dungeon.last_depth)
        _to_entrance(world, player, dungeon)


def _begin_dive(world: World, player: Player, dungeon: Dungeon) -> None:
    _to_dungeon(world, player, dungeon, dungeon.first_depth, _way_back(dungeon))
    if dungeon.challenge and player.present and player.floor.place is dungeon:
        give_items(player, world.rng, dungeon.challenge.gift)


def _leave_dungeon(world: World, player: Player, dungeon: Dungeon, from_the_end: bool) -> None:
    if challenge := dungeon.challenge:
        world.chronicle.rank(
            dungeon, player, dungeon.last_depth, "finished" if from_the_end else None
        )
        if from_the_end:
            bestow(
                world,
                player,
                challenge.winners_honour if player.standing == "winner" else challenge.honour,
            )


def _to_dungeon(
    world: World, player: Player, dungeon: Dungeon, depth: int, stairs: str | None = None
) -> None:
    """Onto stairs that go that way, or else anywhere."""
    wake_guardian(player, dungeon)
    floor = world.floors.at(
        dungeon, max(dungeon.first_depth, min(dungeon.last_depth, depth)), [player]
    )
    _to_floor(
        world,
        player,
        floor,
        landing(floor, stairs) if stairs else floor.start if player.run else None,
    )


def _to_floor(world: World, player: Player, floor: Floor, cell: int | None) -> None:
    if not (bar := turns_away(floor, player)):
        arrive(world, player, floor, cell)
        return
    player.tell(Fact.TURNED_AWAY, text=bar.kind.name)
    came_from = world.floors.with_serial(player.whereabouts.floor)
    if floor.challenge and came_from and came_from is not floor:
        # Another diver's fight must not end a dive that cannot be begun again.
        return_to_play(world, player)
        return
    if isinstance(floor.place, Dungeon):
        _leave_dungeon(world, player, floor.place, from_the_end=False)
    to_town(world, player)


def _to_entrance(world: World, player: Player, dungeon: Dungeon) -> None:
    content = world.content
    towns = sorted(
        content.towns_above(dungeon.id),
        key=lambda town: (town.id != player.home, town.id not in player.knowledge.visited),
    )
    for town in [*towns, *filter(None, [content.overlands.get(dungeon.land)])][:1]:
        floor = world.floors.at(town)
        if cell := floor.entrance_to(dungeon.id):
            _to_surface(world, player, floor, cell)
            return
    to_town(world, player)


def to_town(world: World, player: Player) -> None:
    """To the one last visited. A solo run has none, and stays out of play instead."""
    if player.run:
        return
    land = player.band.continent.id if player.band else MAIN_LAND
    home = world.content.towns.get(player.home) or world.content.start_town(land)
    _to_surface(world, player, world.floors.at(home))


def _to_surface(world: World, player: Player, floor: Floor, cell: int | None = None) -> None:
    try:
        arrive(world, player, floor, cell or floor.start)
    except FloorFullError:
        overland = world.content.overlands.get(floor.place.land)
        if not overland or overland is floor.place:
            raise
        # A full town spills out of its gate.
        outside = world.floors.at(overland)
        arrive(world, player, outside, outside.entrance_to(floor.place.id))


def return_to_play(world: World, player: Player) -> None:
    """To the very square it left, if that floor still exists."""
    where = player.whereabouts
    place = world.content.places[where.place]
    floor = world.floors.with_serial(where.floor)
    cell = floor.grid.cell_at(where.x, where.y) if floor else None
    if isinstance(place, Town):
        _to_surface(world, player, floor or world.floors.at(place), cell)
        return
    try:
        if floor:
            _to_floor(world, player, floor, cell)
        else:
            _to_dungeon(world, player, place, where.depth)
    except Exception:
        # Or a floor that can never be made would shut the character out for good.
        log.exception("character %d could not return to %s:%d", player.id, place.id, where.depth)
        player.tell(Fact.MISHAP)
        if not player.present:
            to_town(world, player)
