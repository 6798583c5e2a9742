"""Effects that show a player more of the floor."""

from barrowdeep.content import effects as fx
from barrowdeep.content.places import Dungeon, Terrain
from barrowdeep.grid.grid import OPAQUE
from barrowdeep.grid.lines import ball
from barrowdeep.rules.actor import Actor
from barrowdeep.rules.events import Fact, Reason, RefusedError
from barrowdeep.rules.floor import Floor
from barrowdeep.rules.invocation import Invocation, handles
from barrowdeep.rules.monsters.monster import Monster
from barrowdeep.rules.player import Player

_LIGHT_RADIUS = 3


def _is_near(player: Player, cell: int) -> bool:
    return player.floor.grid.distance(player.cell, cell) <= player.floor.tuning.detection_radius


@handles(fx.DetectMonsters, Player)
def detect_monsters(effect: fx.DetectMonsters, use: Invocation, player: Player) -> bool:
    def suits(monster: Monster) -> bool:
        if effect.tag:
            return effect.tag in monster.kind.tags
        return ("invisible" in monster.traits) == effect.invisible

    found = [
        monster
        for monster in use.floor.monsters
        if _is_near(player, monster.cell) and suits(monster)
    ]
    for monster in found:
        player.sight.sensed[monster] = None
        if effect.tag or effect.invisible:
            player.knowledge.notice(
                monster.kind, f"tag:{effect.tag}" if effect.tag else "trait:invisible"
            )
    player.sight.sensed_turns = use.floor.tuning.detection_turns
    player.start_recovering()
    sought = effect.tag or "invisible" * effect.invisible
    player.tell(Fact.SENSED_MONSTERS, amount=len(found), text=sought)
    return True


def _feature(terrain: Terrain) -> str | None:
    if terrain.opens_to or terrain.closes_to:
        return "doors"
    if terrain.trap:
        return "traps"
    return "stairs" if terrain.stairs else "gold" if terrain.treasure else None


@handles(fx.Detect, Player)
def detect(effect: fx.Detect, use: Invocation, player: Player) -> bool:
    floor = use.floor
    for cell, terrain in list(floor.hidden.items()):
        if _is_near(player, cell) and _feature(terrain) in effect.what:
            floor.set_terrain([cell], terrain.id)
    features = floor.cells_where(lambda terrain: _feature(terrain) in effect.what)
    features = [cell for cell in features if _is_near(player, cell)]
    player.sight.learn(features)
    found = {_feature(floor.terrain_at(cell)) for cell in features}
    for cell, pile in floor.piles.items():
        sorts = {"gold" if item.category.money else "items" for item in pile.items}
        if _is_near(player, cell) and sorts.intersection(effect.what):
            player.sight.glimpse(cell)
            found |= sorts
    sensed = [sort for sort in effect.what if sort in found]
    player.tell(Fact.SENSED, amount=len(sensed), text=" ".join(sensed or effect.what))
    return True


def _check_unmapped(effect: fx.MapArea, use: Invocation, player: Player) -> None:
    # The surface is known in full on arrival.
    if not isinstance(use.floor.place, Dungeon):
        raise RefusedError(Reason.USELESS_HERE)


@handles(fx.MapArea, Player, _check_unmapped)
def map_area(effect: fx.MapArea, use: Invocation, player: Player) -> bool:
    grid = use.floor.grid
    ground = [
        cell
        for cell in grid.box(player.cell, effect.radius or use.floor.tuning.detection_radius)
        if not grid.flags[cell] & OPAQUE
    ]
    player.sight.learn({cell + offset for cell in ground for offset in (0, *grid.neighbours)})
    player.tell(Fact.MAPPED)
    return True


def _room_and_surroundings(floor: Floor, cell: int) -> list[int]:
    grid = floor.grid
    cells = ball(grid, cell, _LIGHT_RADIUS)
    if room := grid.rooms[cell]:
        cells += (grid.rooms == room).nonzero()[0].tolist()
    return cells


@handles(fx.LightArea)
def light_area(effect: fx.LightArea, use: Invocation, subject: Actor) -> bool:
    floor = use.floor
    if effect.dark and "peaceful" in floor.laws:
        return False
    floor.set_light(_room_and_surroundings(floor, subject.cell), not effect.dark)
    floor.show(Fact.DARKNESS if effect.dark else Fact.LIGHT, subject)
    return "blind" not in subject.traits
