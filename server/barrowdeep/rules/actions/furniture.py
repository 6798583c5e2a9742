"""Doors, traps, chests and digging."""

from barrowdeep.content.dice import percent, roll
from barrowdeep.content.monsters import Drops
from barrowdeep.content.places import Terrain
from barrowdeep.content.vocabulary import Talent
from barrowdeep.rules.characters.experience import earn_by_deed
from barrowdeep.rules.commands import beside, keep_doing, performs
from barrowdeep.rules.events import Fact, Reason, RefusedError
from barrowdeep.rules.invocation import Invocation, apply_effects
from barrowdeep.rules.items import custody, loot
from barrowdeep.rules.items.item import Item
from barrowdeep.rules.items.shops import is_on_offer
from barrowdeep.rules.monsters.mirror import release_image
from barrowdeep.rules.player import Player
from barrowdeep.rules.space.reshaping import clear
from barrowdeep_protocol.commands import Bash, Close, Dig, Disarm, Open, Search, SearchMode

_FUMBLE_PERCENT = 15


def _hampered(player: Player, skill: int) -> int:
    """Each of confusion, darkness and hallucination cuts a skill to a tenth."""
    hindrances = (
        ("confused" in player.traits) + (not player.can_see()) + ("hallucinating" in player.traits)
    )
    return int(skill // 10**hindrances)


def _is_deft(player: Player, difficulty: int, at: Talent = "traps") -> bool:
    """Even the clumsiest has a slim chance. In a band, the best hand does the work."""
    skill = 0 if player.upbringing else player.figures.disarm
    if player.band:
        skill = max(skill, player.band.best(at))
    return max(3, _hampered(player, skill) - difficulty) > roll(player.floor.rng, 100)


def spring(player: Player, trap: Terrain) -> None:
    floor = player.floor
    if trap.message:
        player.tell(Fact.TRAPPED, text=trap.message)
    if trap.trap:
        player.stop_walking()
    apply_effects(trap.effects, Invocation(floor, None, trap, max(1, floor.depth)), player)


def search_around(player: Player) -> None:
    floor = player.floor
    for cell in floor.grid.box(player.cell, 1):
        if cell in floor.hidden or cell in floor.piles:
            _search(player, cell)


def _search(player: Player, cell: int) -> None:
    floor = player.floor
    if not percent(floor.rng, _hampered(player, player.figures.search)):
        return
    if found := floor.hidden.get(cell):
        floor.set_terrain([cell], found.id)
        player.sight.learn([cell])
        player.tell(Fact.FOUND, text=found.name)
        player.stop_walking()
    if (chest := _chest_at(player, cell)) and not chest.identified:
        player.tell(Fact.IDENTIFIED, item=custody.alter(chest, floor.piles[cell], identified=True))


@performs(Search)
def search(player: Player, command: Search) -> float:
    search_around(player)
    return 1


@performs(SearchMode, timeless=True)
def search_mode(player: Player, command: SearchMode) -> float:
    player.searching = command.on
    player.refresh()
    return 0


def _chest_at(player: Player, cell: int) -> Item | None:
    return next((item for item in player.floor.pile_at(cell).items if item.kind.chest), None)


@performs(Open)
def open_(player: Player, command: Open) -> float:
    cell = beside(player, command.direction)
    if player.floor.terrain_at(cell).opens_to:
        return open_door(player, cell)
    if not (chest := _chest_at(player, cell)):
        raise RefusedError(Reason.NOTHING_TO_OPEN)
    if not is_on_offer(chest, player):
        raise RefusedError(Reason.OTHER_ECONOMY)
    return _open_chest(player, cell, chest)


def _picks_lock(player: Player, difficulty: int, exp: int) -> bool:
    picked = _is_deft(player, difficulty, "locks")
    player.tell(Fact.LOCK_PICKED if picked else Fact.LOCK_HOLDS)
    earn_by_deed(player, exp * picked)
    return picked


def open_door(player: Player, cell: int) -> float:
    floor = player.floor
    lock, opened = floor.locks.get(cell, 0), floor.terrain_at(cell).opens_to
    if lock < 0:
        raise RefusedError(Reason.DOOR_STUCK)
    if opened and (not lock or _picks_lock(player, lock, 1)):
        floor.set_terrain([cell], opened)
    return 1 if lock or player.sight.threats() else floor.calm_step


def _open_chest(player: Player, cell: int, chest: Item) -> float:
    floor, depth = player.floor, chest.kind.depth or 0
    if not chest.kind.chest or (chest.lock and not _picks_lock(player, chest.lock, depth)):
        return 1
    custody.destroy(chest, floor.piles[cell], 1)
    player.tell(Fact.CHEST_OPENED)
    loot.place_drops(floor, cell, depth, Drops(count=chest.kind.chest.drops))
    if chest.trap:
        spring(player, floor.content.terrain[chest.trap])
    return 1


@performs(Close)
def close(player: Player, command: Close) -> float:
    floor, cell = player.floor, beside(player, command.direction)
    if not (closed := floor.terrain_at(cell).closes_to):
        raise RefusedError(Reason.NOTHING_TO_CLOSE)
    if cell in floor.actors or cell in floor.piles:
        raise RefusedError(Reason.OCCUPIED)
    floor.set_terrain([cell], closed)
    return 1


@performs(Bash)
def bash(player: Player, command: Bash) -> float:
    floor, cell = player.floor, beside(player, command.direction)
    if image := floor.terrain_at(cell).releases:
        release_image(player, floor.content.monsters[image])
        return 1
    if not (broken := floor.terrain_at(cell).breaks_to):
        raise RefusedError(Reason.NOTHING_TO_BASH)
    if "peaceful" in floor.laws:
        raise RefusedError(Reason.PEACEFUL)
    keep_doing(player, command)
    force = player.figures.stats["str"] + player.race.body_weight // 10
    if roll(floor.rng, force + 4 * (10 + abs(floor.locks.get(cell, 0)))) <= force:
        floor.set_terrain([cell], broken)
        player.tell(Fact.DOOR_BURSTS)
        player.disturb()
    return 1


@performs(Dig)
def dig(player: Player, command: Dig) -> float:
    floor, cell = player.floor, beside(player, command.direction)
    if "peaceful" in floor.laws:
        raise RefusedError(Reason.PEACEFUL)
    if not (hardness := floor.terrain_at(cell).hardness):
        raise RefusedError(Reason.CANNOT_DIG)
    keep_doing(player, command, hurries=True)
    if roll(floor.rng, hardness) <= player.figures.digging:
        player.tell(Fact.DUG, text=clear(floor, cell).name)
        player.disturb()
    return 1


@performs(Disarm)
def disarm(player: Player, command: Disarm) -> float:
    floor, cell = player.floor, beside(player, command.direction)
    terrain, chest = floor.terrain_at(cell), _chest_at(player, cell)
    if terrain.trap:
        chest, difficulty, exp = None, terrain.trap.depth, terrain.trap.exp
    elif chest and chest.identified and chest.trap:
        terrain = floor.content.terrain[chest.trap]
        difficulty = exp = chest.kind.depth or 0
    else:
        raise RefusedError(Reason.NOTHING_TO_DISARM)
    if _is_deft(player, difficulty):
        if chest:
            custody.alter(chest, floor.piles[cell], trap=None)
        else:
            floor.set_terrain([cell], floor.theme.ground)
        player.tell(Fact.DISARMED, text=terrain.name)
        earn_by_deed(player, exp)
    elif percent(floor.rng, _FUMBLE_PERCENT):
        spring(player, terrain)
    else:
        player.tell(Fact.DISARM_FAILED)
    return 1
