"""Characters to and from their rows."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from sqlalchemy import Connection, case, select

from barrowdeep.content.catalogue import Content
from barrowdeep.rules.characters.knowledge import Knowledge, Lore
from barrowdeep.rules.items.item import Item
from barrowdeep.rules.player import Player, Whereabouts
from barrowdeep.store import tables
from barrowdeep.store.errors import DamagedError
from barrowdeep.store.forms.bands import decode_band, load_band
from barrowdeep.store.forms.documents import Condition, Mind, SavedItem, decode, defined, encode
from barrowdeep.store.forms.floor_rows import add_floor, read_floors
from barrowdeep.store.forms.items import load_items
from barrowdeep.world.summary import Summary
from barrowdeep.world.world import World

Row = dict[str, Any]

_PARTS = ("mind", "pack", "locker")
_LADDER = 50
_LOOKALIKES = str.maketrans("i10", "llo")


@lru_cache(maxsize=16384)
def name_key(name: str) -> str:
    """Names that differ only in case, punctuation or look-alike letters are the same name."""
    plain = "".join(filter(str.isalnum, name.casefold())).translate(_LOOKALIKES)
    return plain.replace("rn", "m").replace("vv", "w")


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
        player.ghost,
        player.patient,
        player.watchable,
        player.ignoring,
        player.run,
        player.has_prayed,
        upbringing=player.upbringing,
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
        "mode": player.mode.id,
        "fate": player.fate,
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
    read = row._asdict() | {part: body for part, body in connection.execute(parts)}  # noqa: C416
    own = (tables.floors.c.serial == row.floor_serial) & (tables.floors.c.owner == character_id)
    has_own = row.depth and connection.scalar(select(tables.floors.c.serial).where(own))
    return read | {"own_floors": read_floors(connection, own) if has_own else []}


def every_character(connection: Connection) -> Iterator[Row]:
    characters, documents = tables.characters, tables.character_documents
    bodies = (
        select(documents.c.body)
        .where(documents.c.character_id == characters.c.id, documents.c.part == part)
        .label(part)
        for part in (*_PARTS, "band")
    )
    return (row._asdict() for row in connection.execute(select(characters, *bodies)))


def decode_character(content: Content, row: Row) -> tuple[Mind, Condition, list[tuple[Item, ...]]]:
    """Refuses one that is damaged, or that uses content which is gone."""
    if not all(row.get(part) for part in _PARTS):
        raise DamagedError(f"The character {row['name']}", "part of it is missing")
    mind = decode(content, row["mind"], Mind)
    condition = decode(content, row["condition"], Condition)
    for entries, ids, section in (
        (content.races, [row["race"]], "race"),
        (content.modes, [row["mode"]], "mode"),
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
    decode_band(content, row.get("band"))
    held = [
        load_items(content, decode(content, row[part], list[SavedItem]))
        for part in ("pack", "locker")
    ]
    return mind, condition, held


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
        content.modes[row["mode"]],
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
    player.fate = row["fate"]
    player.pack.items, player.locker.items = items
    for field in condition.__struct_fields__:
        setattr(player, field, getattr(condition, field))
    load_band(world, player, row.get("band"))
    player.refresh()
    for stored in row.get("own_floors", ()):
        dungeon = content.dungeons[stored.row.place]
        if "turn_based" in dungeon.laws and not world.floors.with_serial(stored.row.serial):
            add_floor(world, stored)
    return player


def _summaries(connection: Connection, column: str, value: object) -> list[Summary]:
    columns = tables.characters.c
    query = select(*(columns[field] for field in Summary._fields)).where(columns[column] == value)
    return [Summary(*row) for row in connection.execute(query.order_by(columns.id))]


def characters_of(connection: Connection, account_id: int) -> list[Summary]:
    return _summaries(connection, "account_id", account_id)


def greatest(connection: Connection, content: Content) -> list[tuple[Summary, int]]:
    """For the ladder, each with its score."""
    columns = tables.characters.c
    percents = {mode.id: mode.score_percent for mode in content.modes.values() if mode.ranked}
    score = columns.exp * case(percents or {"": 0}, value=columns.mode, else_=0) / 100
    query = select(*(columns[field] for field in Summary._fields), score).where(score >= 1)
    rows = connection.execute(query.order_by(score.desc(), columns.id).limit(_LADDER))
    return [(Summary(*row[:-1]), int(row[-1])) for row in rows]


def character_named(connection: Connection, name: str) -> Summary | None:
    return next(iter(_summaries(connection, "name_key", name_key(name))), None)
