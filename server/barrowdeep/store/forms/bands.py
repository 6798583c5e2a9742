"""Bands and the guilds' rolls, to and from their documents.

A band is saved with its leader, and the roll with the account, in the same checkpoint: so an
adventurer who goes from one to the other is never in both, or in neither.
"""

from copy import copy, deepcopy

from sqlalchemy import Connection, select

from barrowdeep.content.catalogue import Content
from barrowdeep.content.vocabulary import Stat
from barrowdeep.rules.bands.band import Band
from barrowdeep.rules.bands.cards import Game
from barrowdeep.rules.bands.companion import Companion
from barrowdeep.rules.characters.schooling import Upbringing
from barrowdeep.rules.items.item import Item
from barrowdeep.rules.player import Player
from barrowdeep.store import tables
from barrowdeep.store.forms.documents import Document, SavedItem, decode, defined, encode
from barrowdeep.store.forms.items import load_items, save_items
from barrowdeep.world.world import World
from barrowdeep_protocol.bands import Stance


class SavedAdventurer(Document):
    number: int
    name: str
    race: str
    class_: str
    mode: str
    upbringing: Upbringing
    hp_rolls: list[int]
    level: int
    exp: float
    peak_exp: float
    gold: int
    hp: int
    mana: int
    stats: dict[Stat, int]
    peak_stats: dict[Stat, int]
    statuses: dict[str, int]
    items: list[SavedItem]
    dead: bool = False


class SavedBand(Document):
    continent: str
    companions: list[SavedAdventurer]
    leaders_position: int
    stances: dict[int, Stance]
    formation: str
    takes_turns: bool = False
    mapping: bool = False
    echoes: list[str] = []
    waylaid_at: tuple[int, int] | None = None
    game: Game | None = None


_AS_THEY_ARE = (
    "level",
    "exp",
    "peak_exp",
    "gold",
    "hp",
    "mana",
    "stats",
    "peak_stats",
    "statuses",
    "dead",
)


def _save_adventurer(adventurer: Companion) -> SavedAdventurer:
    assert adventurer.upbringing
    return SavedAdventurer(
        adventurer.number,
        adventurer.name,
        adventurer.race.id,
        adventurer.class_.id,
        adventurer.mode.id,
        adventurer.upbringing,
        adventurer.hp_rolls,
        items=save_items(adventurer.pack.items),
        **{name: copy(getattr(adventurer, name)) for name in _AS_THEY_ARE},
    )


def _check(content: Content, saved: SavedAdventurer) -> tuple[Item, ...]:
    """Refuses one that uses content which is gone. Returns its items."""
    defined(content.races, saved.race, "race")
    defined(content.classes, saved.class_, "class")
    defined(content.modes, saved.mode, "mode")
    for status in saved.statuses:
        defined(content.statuses, status, "status")
    return load_items(content, saved.items)


def _load_adventurer(world: World, account_id: int, saved: SavedAdventurer) -> Companion:
    content, items = world.content, _check(world.content, saved)
    adventurer = Companion(
        world,
        saved.number,
        account_id,
        saved.name,
        content.races[saved.race],
        content.classes[saved.class_],
        saved.upbringing,
        saved.hp_rolls,
        content.modes[saved.mode],
    )
    adventurer.pack.items = items
    for name in _AS_THEY_ARE:
        setattr(adventurer, name, getattr(saved, name))
    adventurer.refresh()
    return adventurer


def save_band(band: Band | None) -> SavedBand | None:
    if not band:
        return None
    return SavedBand(
        band.continent.id,
        [_save_adventurer(companion) for companion in band.companions],
        band.members.index(band.leader),
        dict(band.stances),
        band.formation,
        band.takes_turns,
        band.mapping,
        sorted(band.echoes),
        band.waylaid_at,
        deepcopy(band.game),
    )


def decode_band(content: Content, body: str | None) -> SavedBand | None:
    if not body or body == "null":
        return None
    saved = decode(content, body, SavedBand)
    defined(content.continents, saved.continent, "continent")
    for companion in saved.companions:
        _check(content, companion)
    return saved


def load_band(world: World, leader: Player, body: str | None) -> None:
    if not (saved := decode_band(world.content, body)):
        return
    band = Band(leader, world.content.continents[saved.continent])
    for companion in saved.companions:
        band.enlist(_load_adventurer(world, leader.account_id, companion))
    band.members.insert(saved.leaders_position, band.members.pop(0))
    band.stances, band.takes_turns, band.mapping = saved.stances, saved.takes_turns, saved.mapping
    band.echoes, band.waylaid_at, band.game = set(saved.echoes), saved.waylaid_at, saved.game
    if saved.formation in band.continent.formations:
        band.formation = saved.formation


def roll_rows(world: World) -> list[dict[str, object]]:
    return [
        {
            "account_id": account,
            "body": list(map(_save_adventurer, world.rolls.get(account, ()))),
            "grants": encode(world.grants.get(account, {})),
        }
        for account in sorted(world.journal.rolls)
    ]


def load_rolls(connection: Connection, world: World) -> None:
    for account_id, body, grants in connection.execute(select(tables.guild_rolls)):
        if counts := decode(world.content, grants, dict[str, int]):
            world.grants[account_id] = counts
        saved = decode(world.content, body, list[SavedAdventurer])
        world.rolls[account_id] = [_load_adventurer(world, account_id, each) for each in saved]
