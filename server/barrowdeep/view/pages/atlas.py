"""The overland and the dungeons, as far as one character knows them."""

from barrowdeep.content.grammar import listed
from barrowdeep.content.places import Dungeon
from barrowdeep.rules.floor import Floor
from barrowdeep.rules.player import Player
from barrowdeep.view.words.laws import LAWS, law_labels
from barrowdeep.world.world import World
from barrowdeep_protocol.frames import SiteView
from barrowdeep_protocol.replies import Atlas, DungeonEntry, Page, Section


def known_sites(player: Player, overland: Floor) -> list[SiteView]:
    """Everyone knows where the towns are."""
    content, knowledge = overland.content, player.knowledge
    sites = []
    for cell, place_id in overland.sites.items():
        place, visited = content.places[place_id], place_id in knowledge.visited
        if not isinstance(place, Dungeon):
            sites.append(SiteView(place_id, place.name, cell, "*", "yellow", visited))
        elif place_id in knowledge.discovered:
            sites.append(
                SiteView(
                    place_id,
                    place.name,
                    cell,
                    "<" if place.tower else ">",
                    "light_red",
                    visited and not player.band,
                    _warning(place),
                )
            )
    return sites


def _warning(dungeon: Dungeon) -> str | None:
    grave = [LAWS[law][1] for law in ("one_way", "final_death") if law in dungeon.laws]
    return " ".join(grave) if "non_lethal" not in dungeon.laws and grave else None


def atlas(world: World, player: Player) -> Atlas | None:
    land = player.floor.place.land
    if not (drawing := world.content.overlands.get(land)):
        return None
    overland = world.floors.at(drawing)
    dungeons = sorted(
        (each for each in world.content.world_dungeons if each.land == land),
        key=lambda each: (each.advised_level, each.first_depth),
    )
    grid = overland.grid
    return Atlas(
        grid.width,
        grid.height,
        list(grid.terrain),
        _bearings(player, overland),
        known_sites(player, overland),
        [_entry(world, player, overland, dungeon) for dungeon in dungeons],
    )


def _bearings(player: Player, overland: Floor) -> int:
    if player.floor is overland:
        return player.cell
    if player.band and player.band.waylaid_at and "battlefield" in player.floor.laws:
        return overland.grid.cell_at(*player.band.waylaid_at) or 0
    place_id = player.floor.place.id
    above = [town.id for town in overland.content.towns_above(place_id)]
    nearest = player.home if player.home in above or not above else above[0]
    return overland.entrance_to(place_id) or overland.entrance_to(nearest) or overland.start or 0


def _entry(world: World, player: Player, overland: Floor, dungeon: Dungeon) -> DungeonEntry:
    content, knowledge = world.content, player.knowledge
    deepest = knowledge.deepest.get(dungeon.id, 0)
    artifact = content.artifacts.get(dungeon.artifact or "")
    # One that lies unfound on some floor is nothing that anybody knows of.
    taken = (
        artifact
        and world.artifacts.records[artifact.id].found_at is not None
        and not dungeon.artifact_always
    )
    return DungeonEntry(
        dungeon.id,
        dungeon.name,
        dungeon.description,
        dungeon.first_depth,
        dungeon.last_depth,
        dungeon.advised_level,
        _whereabouts(overland, dungeon),
        law_labels(dungeon.laws),
        content.monsters[dungeon.boss].name if dungeon.boss else None,
        artifact.name if artifact else None,
        bool(taken),
        _is_conquered(player, dungeon),
        deepest,
        dungeon.id in knowledge.visited and not player.band,
    )


def _is_conquered(player: Player, dungeon: Dungeon) -> bool:
    """By its boss, or by what a mirror there releases; with neither, by reaching its end."""
    content, knowledge = player.realm.content, player.knowledge
    if dungeon.boss:
        return dungeon.boss in knowledge.slain
    for fixed in dungeon.fixed_floors:
        for terrain_id in content.towns[fixed.map].legend.values():
            if image := content.terrain[terrain_id].releases:
                return knowledge.kills_of(image) > 0
    return knowledge.deepest.get(dungeon.id, 0) >= dungeon.last_depth


def _whereabouts(overland: Floor, dungeon: Dungeon) -> str:
    content, grid = overland.content, overland.grid
    if towns := content.towns_above(dungeon.id):
        return f"in {listed(town.name for town in towns)}"
    if not (cell := overland.entrance_to(dungeon.id)):
        return "nowhere that is known"
    towns_at = [at for at, place_id in overland.sites.items() if place_id in content.towns]
    if not (dungeon.wild or dungeon.land in content.continents) or not towns_at:
        return "hidden, where no road goes"
    town = min(towns_at, key=lambda at: grid.distance(at, cell))
    dx, dy = cell % grid.width - town % grid.width, cell // grid.width - town // grid.width
    winds = [
        ("north" if dy < 0 else "south") * (2 * abs(dy) > abs(dx)),
        ("west" if dx < 0 else "east") * (2 * abs(dx) > abs(dy)),
    ]
    how_far = f"about {max(5, 5 * round(grid.distance(town, cell) / 5))} squares"
    heading = "-".join(filter(None, winds))
    nearest = content.towns[overland.sites[town]].name
    return f"in {overland.terrain_at(cell).name}, {how_far} {heading} of {nearest}"


def rankings(world: World) -> Page:
    sections = []
    for dungeon in world.content.dungeons.values():
        if dungeon.challenge:
            rows = [
                (
                    f"{place}. {entry.name}",
                    f"depth {entry.depth}, level {entry.level}, {entry.outcome}",
                )
                for place, entry in enumerate(world.chronicle.rankings.get(dungeon.id, []), 1)
            ]
            sections.append(
                Section(dungeon.name, rows, [] if rows else ["Nobody has tried it yet."])
            )
    return Page("Rankings", sections)
