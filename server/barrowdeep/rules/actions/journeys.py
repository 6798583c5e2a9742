"""Stairs, entrances, and getting about the surface."""

from barrowdeep.content.places import Dungeon
from barrowdeep.rules.commands import performs
from barrowdeep.rules.events import Fact, Reason, RefusedError
from barrowdeep.rules.player import Player
from barrowdeep.rules.realm import ByEntrance, ByFalling, ByRoad, ByStairs
from barrowdeep_protocol.commands import Drift, TakeStairs, Travel


@performs(TakeStairs)
def take_stairs(player: Player, command: TakeStairs) -> float:
    floor = player.floor
    if isinstance(floor.place, Dungeon):
        if not (direction := floor.terrain_at(player.cell).stairs):
            raise RefusedError(Reason.NO_STAIRS)
        floor.depart(player, ByStairs(direction))
    elif place_id := floor.entrance_at(player.cell):
        if dungeon := floor.content.dungeons.get(place_id):
            _require_entry(player, dungeon)
        floor.depart(player, ByEntrance(place_id))
    else:
        raise RefusedError(Reason.NO_STAIRS)
    return 1


def _require_entry(player: Player, dungeon: Dungeon) -> None:
    if "winners_only" in dungeon.laws and player.standing != "winner":
        raise RefusedError(Reason.WINNERS_ONLY)
    if challenge := dungeon.challenge:
        rich = player.gold > player.class_.gold + challenge.most_gold
        again = dungeon.id in player.knowledge.deepest
        if player.peak_exp > challenge.most_exp or rich or again:
            raise RefusedError(Reason.NEWCOMERS_ONLY, str(challenge.most_gold))


@performs(Travel)
def travel(player: Player, command: Travel) -> float:
    if player.floor.depth and not (player.ghost and command.place in player.floor.content.towns):
        raise RefusedError(Reason.NOT_ON_SURFACE)
    if command.place not in player.knowledge.visited & player.floor.content.places.keys():
        raise RefusedError(Reason.NEVER_BEEN)
    player.floor.depart(player, ByRoad(command.place))
    return 1


@performs(Drift)
def drift(player: Player, command: Drift) -> float:
    if not player.ghost or not player.floor.depth:
        raise RefusedError(Reason.USELESS_HERE)
    player.floor.depart(player, ByFalling(1 if command.onward else -1))
    return 1


def note_surroundings(player: Player) -> None:
    """Finds the entrances nearby. One that has been stood on can be travelled to."""
    floor, knowledge = player.floor, player.knowledge
    for cell, place_id in floor.sites.items():
        near = floor.grid.distance(player.cell, cell) <= floor.tuning.discovery_radius
        dungeon = floor.content.dungeons.get(place_id)
        if near and dungeon and knowledge.add(knowledge.discovered, place_id):
            player.tell(Fact.DISCOVERED, text=dungeon.name)
            player.stop_walking()
    if (here := floor.entrance_at(player.cell)) in floor.content.dungeons and here:
        knowledge.add(knowledge.visited, here)
