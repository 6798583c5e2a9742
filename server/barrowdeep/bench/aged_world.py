"""A world with a long past, and one account that has seen it all: every list that can grow has."""

from dataclasses import replace
from itertools import cycle, islice

from sqlalchemy import Connection, insert

from barrowdeep.bench.multiplying import multiply
from barrowdeep.net.keeper import Keeper
from barrowdeep.rules.characters.experience import set_exp
from barrowdeep.rules.characters.tables import MAX_EXP
from barrowdeep.rules.items import custody, making
from barrowdeep.rules.items.containers import Container
from barrowdeep.rules.party import Fellow, Party
from barrowdeep.rules.player import Player, Whereabouts
from barrowdeep.store import tables
from barrowdeep.store.database import utc_now
from barrowdeep.world.world import World

VETERAN = "Veteran"
"""The account, and its first character, which stands at the lockers beside the first bot."""
PLAYERS, CHARACTERS, ROSTER, CHAPTERS, PILE = 200, 10_000, 12, 20, 10
"""At the usual size."""
LARGEST = 10
"""At so many times the usual size, every monster has been met and every artifact found."""
_DUNGEON, _DEPTH = "barrow_downs", 5


async def age(keeper: Keeper, times: float, password: str) -> None:
    """Of a world that has only its bots. The second character is in a shop, the third below."""
    world, content = keeper.world, keeper.world.content
    account, bots = await keeper.accounts.create(VETERAN, password), world.last_character_id
    names = [VETERAN, *(f"{VETERAN} {it}" for it in range(2, max(3, int(ROSTER * times)) + 1))]
    first, shopper, delver, *_ = [_veteran(world, account.id, name, times) for name in names]
    town = world.floors.at(content.towns[content.tuning.roles.start_town])
    locker = town.cells_where(lambda terrain: terrain.locker)[0]
    beside = next(it for way in town.grid.neighbours if town.is_plain(it := locker + way))
    fellows = [await keeper.character(it) for it in range(1, content.tuning.party_size)]
    door = town.cells_where(lambda terrain: terrain.shop)[0]
    for player, cell in ((first, locker), (fellows[0], beside), (shopper, door)):
        y, x = divmod(cell, town.grid.width)
        player.whereabouts = Whereabouts(town.place.id, 0, town.serial, x, y)
        player.touch()
    _fill(world, fellows[0].pack, fellows[0].pack.free_slots())
    members = {it.id: Fellow(it.name, it.level) for it in (first, *fellows)}
    world.parties |= dict.fromkeys(members, Party(first.id, "The Old Guard", members))
    world.journal.parties.add(first.id)

    delver.whereabouts = Whereabouts(_DUNGEON, _DEPTH)
    world.enter(delver)
    delver.sight.learn_all()
    _fill(world, delver.floor.pile_at(delver.cell), max(2, int(PILE * times)))
    world.withdraw(delver)

    every = list(world.artifacts.records)
    found = every[: max(1, int(len(every) * times / LARGEST))]
    for artifact_id, holder in zip(found, cycle(range(2, bots + 1))):
        if world.artifacts.is_free(artifact := content.artifacts[artifact_id]):
            pack = (await keeper.character(holder)).pack
            custody.create(making.artifact_item(content, world.rng, artifact), pack)
    await keeper.saver.commit()
    await keeper.database.run(multiply, int(CHARACTERS * times))
    await keeper.database.run(_write_past, world, found, times)


def _veteran(world: World, account_id: int, name: str, times: float) -> Player:
    content = world.content
    player = world.create_character(account_id, name, content.races["bot"], content.classes["mage"])
    set_exp(player, MAX_EXP)
    spells = [it for it in content.spells.values() if player.class_.id in it.classes]
    for book in {spell.book for spell in spells} - {item.kind.id for item in player.pack.items}:
        custody.create(making.plain_item(content, world.rng, content.items[book]), player.pack)
    for spell in spells:
        player.knowledge.learn_spell(spell.id)
    for kind in islice(content.monsters.values(), int(len(content.monsters) * times / LARGEST)):
        player.knowledge.count_kill(kind)
    player.knowledge.discovered |= content.dungeons.keys()
    for container in (player.pack, player.locker):
        _fill(world, container, container.free_slots())
    return player


def _fill(world: World, container: Container, count: int) -> None:
    """With weapons, which do not stack."""
    content = world.content
    kinds = (it for it in content.items.values() if it.dice and it.depth and it.land == "main")
    weapons = (it for it in kinds if content.categories[it.category].slot == "weapon")
    for kind in islice(cycle(weapons), count):
        draft = making.plain_item(content, world.rng, kind)
        custody.create(replace(draft, identified=True), container)


def _write_past(connection: Connection, world: World, found: list[str], times: float) -> None:
    """Every character has killed a boss, and one in ten has a solo run to its name."""
    everyone, now = range(1, int(CHARACTERS * times) + 1), utc_now()
    kills = [
        {"character_id": who, "monster": boss, "place": its.id, "depth": its.last_depth, "at": now}
        for who, (boss, its) in zip(everyone, cycle(world.content.bosses.items()))
    ]
    solo = next(it.id for it in world.content.modes.values() if it.solo and not it.solo.daily)
    runs = [
        {"character_id": who, "account_id": who, "mode": solo, "turns": who}
        for who in everyone[-(len(everyone) // 10) :]
    ]
    chapters = [
        {"artifact_id": artifact_id, "event": "taken", "character_id": who, "at": now}
        for artifact_id in found
        for who in everyone[: max(1, int(CHAPTERS * times))]
    ]
    connection.execute(insert(tables.kills), kills)
    connection.execute(insert(tables.runs), runs)
    connection.execute(insert(tables.artifact_history), chapters)
