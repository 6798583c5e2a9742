"""Floors, and the uniques that walk them."""

from barrowdeep.admin.control import AdminError
from barrowdeep.admin.lookup import named
from barrowdeep.admin.operations.dispatch import change, query
from barrowdeep.admin.operations.office import Json, Office, characters_on, stamp
from barrowdeep.content.monsters import MonsterKind
from barrowdeep.rules.floor import Floor
from barrowdeep.rules.realm import ByRenewal
from barrowdeep.store.history import read_tolls


def _artifacts_on(office: Office, floor: Floor) -> list[str]:
    return [each for each, it in office.world.artifacts.records.items() if it.floor == floor.serial]


@query
async def floor_list(office: Office) -> list[Json]:
    return [
        {
            "place": floor.place.id,
            "depth": floor.depth,
            "players": [player.name for player in characters_on(floor)],
            "monsters": len(floor.monsters),
            "uniques": [it.kind.id for it in floor.monsters if it.kind.unique],
            "artifacts": _artifacts_on(office, floor),
            "feeling": floor.feeling if floor.depth else None,
            "private": bool(floor.owner),
        }
        for floor in sorted(office.world.floors, key=lambda it: (it.place.id, it.depth))
    ]


@change
async def floor_reset(office: Office, dungeon: str, depth: int, character: str | None) -> Json:
    world = office.world
    place = named(world.content.dungeons, dungeon, "dungeon")
    if "turn_based" in place.laws:
        raise AdminError(f"{place.name} is for solo runs, which nobody may help or hinder.")
    owner = (await office.character(character)).id if character else 0
    there = [it for it in world.floors if it.place is place and it.depth == depth]
    if not (floor := next((it for it in there if it.owner == owner), None)):
        hint = "; those there are private, so give --of" if there and not owner else ""
        raise AdminError(f"No such floor exists at depth {depth} of {place.name}{hint}.")
    players, released = characters_on(floor), _artifacts_on(office, floor)
    for player in players:
        floor.depart(player, ByRenewal())
    world.floors.discard(floor)
    world.settle(floor)
    office.noted["released"] = released
    moved = [player.name for player in players]
    return {"place": place.id, "depth": depth, "moved": moved, "released": released}


def _uniques(office: Office) -> dict[str, MonsterKind]:
    return {kind.id: kind for kind in office.world.content.monsters.values() if kind.unique}


@query
async def unique_list(office: Office, character: str | None) -> list[Json]:
    uniques = _uniques(office)
    tolls = await office.database.run(read_tolls, list(uniques))
    player = await office.character(character) if character else None
    abroad = {
        monster.kind.id: (f"{floor.place.id}:{floor.depth}", monster.hp)
        for floor in office.world.floors
        for monster in floor.monsters
        if monster.kind.unique
    }
    rows = []
    for kind in sorted(uniques.values(), key=lambda kind: (kind.level, kind.id)):
        toll, (floor, hp) = tolls.get(kind.id), abroad.get(kind.id, (None, None))
        row = {
            "id": kind.id,
            "name": kind.name,
            "level": kind.level,
            "state": "abroad" if floor else "waiting",
            "floor": floor,
            "hp": hp,
            "kills": toll.kills if toll else 0,
            "last_killer": toll and toll.last.character,
            "last_killed": toll and stamp(toll.last.at),
        }
        rows.append(row | {"slain": player.knowledge.has_killed(kind)} if player else row)
    return rows


@change
async def unique_set(office: Office, unique: str, character: str, slain: bool) -> Json:
    kind = named(_uniques(office), unique, "unique")
    player = await office.character_to_help(character)
    if slain:
        player.knowledge.add(player.knowledge.slain, kind.id)
    else:
        player.knowledge.revive(kind.id)
    player.touch()
    return {"id": kind.id, "character": player.name, "slain": slain}
