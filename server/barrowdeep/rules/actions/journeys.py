"""Stairs, entrances, and getting about the surface."""

from barrowdeep.content.items import ItemKind
from barrowdeep.content.places import Dungeon
from barrowdeep.rules.bands.wilds import require_clearance, retreat
from barrowdeep.rules.commands import performs
from barrowdeep.rules.events import Fact, Reason, RefusedError
from barrowdeep.rules.player import Player
from barrowdeep.rules.realm import ByEntrance, ByFalling, ByRetiring, ByRoad, ByStairs
from barrowdeep_protocol.commands import Drift, TakeStairs, Travel


@performs(TakeStairs)
def take_stairs(player: Player, command: TakeStairs) -> float:
    floor = player.floor
    if "battlefield" in floor.laws:
        return retreat(player)
    if isinstance(floor.place, Dungeon):
        if not (direction := floor.terrain_at(player.cell).stairs):
            raise RefusedError(Reason.NO_STAIRS)
        if floor.prize and floor.depth == floor.place.last_depth:
            _leave_with_prize(player, floor.content.items[floor.prize.item])
        else:
            floor.depart(player, ByStairs(direction))
    elif place_id := floor.entrance_at(player.cell):
        if player.is_spent and not _admits_ghost(player, place_id):
            raise RefusedError(Reason.GHOST)
        if player.band:
            require_clearance(player.band, floor.content.places[place_id])
        if dungeon := floor.content.dungeons.get(place_id):
            _require_entry(player, dungeon)
        floor.depart(player, ByEntrance(place_id))
    else:
        raise RefusedError(Reason.NO_STAIRS)
    return 1


def _leave_with_prize(player: Player, prize: ItemKind) -> None:
    name = f"the {prize.name.replace('~', '')}"
    if not any(item.kind is prize for item in player.pack.items):
        raise RefusedError(Reason.NO_PRIZE, name)
    player.floor.depart(player, ByRetiring(f"escaped with {name}"))


def _admits_ghost(ghost: Player, place_id: str) -> bool:
    """What cannot be harmed wins no challenge, and opens no road to a new town."""
    content = ghost.floor.content
    if dungeon := content.dungeons.get(place_id):
        return not dungeon.challenge and "private" not in dungeon.laws
    return place_id in ghost.knowledge.visited or bool(content.towns[place_id].sites)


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
    content = player.floor.content
    if player.floor.depth and not (player.is_spent and command.place in content.towns):
        raise RefusedError(Reason.NOT_ON_SURFACE)
    # Home above all, so that no ghost is ever without a temple.
    known = player.knowledge.visited | {player.home}
    if command.place not in known & player.floor.content.places.keys():
        raise RefusedError(Reason.NEVER_BEEN)
    goal = content.places[command.place]
    # A band's ways are guarded, so it is spared only the road to a town.
    if goal.land != player.floor.place.land or (player.band and isinstance(goal, Dungeon)):
        raise RefusedError(Reason.ON_FOOT)
    player.floor.depart(player, ByRoad(command.place))
    return 1


@performs(Drift)
def drift(player: Player, command: Drift) -> float:
    place = player.floor.place
    if not player.ghost or not isinstance(place, Dungeon):
        raise RefusedError(Reason.USELESS_HERE)
    if command.onward and player.floor.depth == place.last_depth:
        raise RefusedError(Reason.USELESS_HERE)
    player.floor.depart(player, ByFalling(1 if command.onward else -1))
    return 1


def note_surroundings(player: Player) -> None:
    """Finds the entrances nearby. One that has been stood on can be travelled to."""
    if player.is_spent:
        return
    floor, knowledge = player.floor, player.knowledge
    for cell, place_id in floor.sites.items():
        near = floor.grid.distance(player.cell, cell) <= floor.tuning.discovery_radius
        dungeon = floor.content.dungeons.get(place_id)
        if near and dungeon and knowledge.add(knowledge.discovered, place_id):
            player.tell(Fact.DISCOVERED, text=dungeon.name)
            player.stop_walking()
    if (here := floor.entrance_at(player.cell)) in floor.content.dungeons and here:
        knowledge.add(knowledge.visited, here)
