"""Characters to and from their rows."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import Connection, select

from barrowdeep.content.catalogue import Content
from barrowdeep.rules.characters.knowledge import Knowledge, Lore
from barrowdeep.rules.items.item import Item
from barrowdeep.rules.player import Player, Whereabouts
from barrowdeep.store import tables
from barrowdeep.store.documents import Condition, Mind, SavedItem, decode, defined, encode
from barrowdeep.store.errors import DamagedError
from barrowdeep.store.items import load_items
from barrowdeep.world.summary import Summary
from barrowdeep.world.world import World

Row = dict[str, Any]

_PARTS = ("mind", "pack")


def name_key(name: str) -> str:
    """Names that differ only in case or punctuation are the same name."""
    return "".join(filter(str.isalnum, name.casefold()))


def character_row(player: Player, now: float) -> Row:
    where = player.position()
    condition = Condition(
        player.hp,
        player.mana,
        player.hp_fraction,
        player.mana_fraction,
        player.peak_exp,
        player.food,
        player.stats,
        player.peak_stats,
        player.seconds_on_floor(now),
        player.feeling_after,
        player.home,
        player.statuses,
        player.searching,
        player.bind_meter,
        player.study_meter,
        player.lost_artifacts,
    )
    return {
        "id": player.id,
        "account_id": player.account_id,
        "name": player.name,
        "name_key": name_key(player.name),
        "race": player.race.id,
        "class_": player.class_.id,
        "level": player.level,
        "exp": player.exp,
        "gold": player.gold,
        "lives": player.lives,
        "standing": player.standing,
        "honour": player.honour,
        "place": where.place,
        "depth": where.depth,
        "floor_serial": where.floor,
        "x": where.x,
        "y": where.y,
        "condition": encode(condition),
    }


def save_mind(player: Player) -> Mind:
    known = player.knowledge
    return Mind(
        player.hp_rolls,
        known.flavour_seed,
        sorted(known.kinds),
        sorted(known.tried),
        list(known.spells),
        sorted(known.spells_cast),
        {kind: (lore.kills, sorted(lore.noticed)) for kind, lore in known.lore.items()},
        dict(known.deepest),
        sorted(known.slain),
        sorted(known.discovered),
        sorted(known.visited),
    )


def read_character(connection: Connection, character_id: int) -> Row:
    characters, documents = tables.characters, tables.character_documents
    row = connection.execute(select(characters).where(characters.c.id == character_id)).one()
    parts = select(documents.c.part, documents.c.body).where(
        documents.c.character_id == character_id
    )
    return row._asdict() | {part: body for part, body in connection.execute(parts)}  # noqa: C416


def every_character(connection: Connection) -> Iterator[Row]:
    characters, documents = tables.characters, tables.character_documents
    bodies = (
        select(documents.c.body)
        .where(documents.c.character_id == characters.c.id, documents.c.part == part)
        .label(part)
        for part in _PARTS
    )
    return (row._asdict() for row in connection.execute(select(characters, *bodies)))


def decode_character(content: Content, row: Row) -> tuple[Mind, Condition, tuple[Item, ...]]:
    """Refuses one that is damaged, or that uses content which is gone."""
    if not all(row.get(part) for part in _PARTS):
        raise DamagedError(f"The character {row['name']}", "part of it is missing")
    mind = decode(content, row["mind"], Mind)
    condition = decode(content, row["condition"], Condition)
    for entries, ids, section in (
        (content.races, [row["race"]], "race"),
        (content.classes, [row["class_"]], "class"),
        (content.dungeons, [row["place"]] if row["depth"] else [], "dungeon"),
        (content.towns, [] if row["depth"] else [row["place"]], "town"),
        (content.dungeons, mind.deepest, "dungeon"),
        (content.statuses, condition.statuses, "status"),
        (content.monsters, mind.lore, "monster"),
        (content.spells, mind.spells, "spell"),
    ):
        for entry_id in ids:
            defined(entries, entry_id, section)
    return mind, condition, load_items(content, decode(content, row["pack"], list[SavedItem]))


def load_character(world: World, row: Row) -> Player:
    content = world.content
    mind, condition, items = decode_character(content, row)
    lore = {kind: Lore(kills, set(noticed)) for kind, (kills, noticed) in mind.lore.items()}
    knowledge = Knowledge(
        mind.flavour_seed,
        set(mind.kinds),
        set(mind.tried),
        mind.spells,
        set(mind.spells_cast),
        lore,
        mind.deepest,
        set(mind.slain),
        set(mind.discovered),
        set(mind.visited),
    )
    player = Player(
        world,
        row["id"],
        row["account_id"],
        row["name"],
        content.races[row["race"]],
        content.classes[row["class_"]],
        condition.stats,
        mind.hp_rolls,
        knowledge,
    )
    player.level, player.exp, player.gold, player.lives = (
        row["level"],
        row["exp"],
        row["gold"],
        row["lives"],
    )
    player.whereabouts = Whereabouts(
        row["place"], row["depth"], row["floor_serial"], row["x"], row["y"]
    )
    player.standing, player.honour = row["standing"], row["honour"]
    player.pack.items = items
    for field in condition.__struct_fields__:
        setattr(player, field, getattr(condition, field))
    player.refresh()
    return player


def _summaries(connection: Connection, column: str, value: object) -> list[Summary]:
    columns = tables.characters.c
    query = select(*(columns[field] for field in Summary._fields)).where(columns[column] == value)
    return [Summary(*row) for row in connection.execute(query.order_by(columns.id))]


def characters_of(connection: Connection, account_id: int) -> list[Summary]:
    return _summaries(connection, "account_id", account_id)


def character_named(connection: Connection, name: str) -> Summary | None:
    return next(iter(_summaries(connection, "name_key", name_key(name))), None)
