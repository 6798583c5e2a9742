"""Where one can get to on the drawn map of a town or a vault."""

from collections.abc import Collection

from barrowdeep.content.catalogue import Content
from barrowdeep.content.places import Town, rows_of


def reached(rows: list[str], start: tuple[int, int], through: Collection[str]) -> list[str]:
    """The symbol of each square that can be walked to from `start`, which is a row and a column."""
    unvisited = {
        (y, x) for y, row in enumerate(rows) for x, symbol in enumerate(row) if symbol in through
    } - {start}
    visited = [start]
    for y, x in visited:
        for near in [(y + dy, x + dx) for dy in (-1, 0, 1) for dx in (-1, 0, 1)]:
            if near in unvisited:
                unvisited.remove(near)
                visited.append(near)
    return [rows[y][x] for y, x in visited]


def reached_from_outside(drawing: str, through: Collection[str]) -> list[str]:
    """Blanks apart."""
    rows = [f" {row} " for row in rows_of(drawing)]
    margin = " " * len(rows[0])
    found = reached([margin, *rows, margin], (0, 0), {" ", *through})
    return [symbol for symbol in found if symbol != " "]


def reached_in_town(content: Content, town: Town) -> list[str]:
    """The terrain id of each square that a new arrival can walk to."""
    rows, legend = rows_of(town.map), town.whole_legend
    kinds = {symbol: content.terrain[terrain_id] for symbol, terrain_id in legend.items()}
    through = {
        symbol for symbol, kind in kinds.items() if kind.passable or kind.opens_to or kind.passage
    }
    start = divmod("".join(rows).index("@"), len(rows[0]))
    return [legend[symbol] for symbol in reached(rows, start, through)]


def dungeons_without_entrance(content: Content) -> list[str]:
    """No mistake, since that is how a dungeon is closed; but seldom what was meant."""
    entered = {
        content.terrain[terrain_id].leads_to
        for town in content.towns.values()
        for terrain_id in reached_in_town(content, town)
    }
    for overland in content.overlands.values():
        biomes = set(reached_in_town(content, overland))
        entered |= set(overland.sites.values())
        entered |= {each.id for each in content.dungeons.values() if biomes.intersection(each.wild)}
    return [dungeon.id for dungeon in content.world_dungeons if dungeon.id not in entered]
