"""What a client is told before play begins, and about the world at large."""

from functools import cache
from typing import Literal

from barrowdeep.content.catalogue import Content
from barrowdeep.content.characters import Class, Origin, Race
from barrowdeep.content.grammar import STAT_NAMES, capital, counted, listed
from barrowdeep.content.places import Terrain
from barrowdeep.rules.items.gear import SLOTS
from barrowdeep.rules.player import Player
from barrowdeep.view.words.power_words import describe_gifts, describe_steady_bonuses
from barrowdeep.world.summary import Summary, summary_of
from barrowdeep.world.world import World
from barrowdeep_protocol.replies import (
    Artifacts,
    CharacterEntry,
    Choice,
    Entered,
    KnownArtifact,
    TerrainView,
    Who,
)

_SKILLS = {
    "melee": "melee",
    "bows": "bows",
    "save": "saves",
    "disarm": "disarming",
    "stealth": "stealth",
}


def _choice(origin: Origin, sign: str, facts: list[str], classes: tuple[str, ...] = ()) -> Choice:
    skills = [
        f"{label} {value:{sign}}"
        for name, label in _SKILLS.items()
        if (value := getattr(origin.skills, name))
    ]
    cost = (
        f"levels cost {origin.exp_penalty}% more" if origin.exp_penalty else "no experience penalty"
    )
    common = [
        f"Hit die {origin.hit_die:{'+' if sign == '-' else '-'}}; {cost}",
        capital(", ".join(skills)),
    ]
    stats = {str(stat): origin.stats.get(stat, 0) for stat in STAT_NAMES}
    return Choice(
        origin.id,
        origin.name,
        origin.description,
        stats,
        [*filter(None, common + facts)],
        list(classes),
    )


def _race_choice(race: Race) -> Choice:
    powers = race.powers
    gifts = describe_steady_bonuses(powers)
    gifts += describe_gifts([powers], powers.traits)
    return _choice(race, "+", [capital(listed(gifts))], race.classes)


def _class_choice(content: Content, class_: Class) -> Choice:
    casting = class_.casting
    magic = (
        f"Casts by {STAT_NAMES[casting.stat]} from level {casting.first_level}"
        if casting
        else "No magic"
    )
    if profession := class_.profession:
        magic = f"Casts {listed(profession.schools)} spells" if profession.schools else "No magic"
    weapons = [
        counted(content.items[part.item].name, 1)
        for part in class_.kit
        if content.categories[content.items[part.item].category].slot in ("weapon", "bow")
    ]
    return _choice(class_, "-", [magic, f"Starts with {listed(weapons)}" * bool(weapons)])


@cache
def choices(content: Content) -> tuple[list[Choice], list[Choice], list[Choice]]:
    """The races, the classes and the modes."""
    races = [_race_choice(race) for race in content.races.values()]
    modes = [
        Choice(mode.id, mode.name, mode.description, {}, [], solo=bool(mode.solo))
        for mode in content.modes.values()
    ]
    offered = {class_id for race in content.races.values() for class_id in race.classes}
    classes = [_class_choice(content, it) for it in content.classes.values() if it.id in offered]
    return races, classes, modes


def _feature(
    terrain: Terrain,
) -> Literal["up", "down", "door", "open_door", "trap", "shop", "locker", "diggable"] | None:
    if terrain.opens_to or terrain.closes_to:
        return "door" if terrain.opens_to else "open_door"
    if terrain.locker:
        return "locker"
    if terrain.trap or terrain.shop or terrain.house:
        return "trap" if terrain.trap else "shop"
    return terrain.stairs or ("diggable" if terrain.hardness else None)


@cache
def _terrain_views(content: Content) -> list[TerrainView]:
    return [
        TerrainView(
            kind.name, kind.glyph, kind.colour, kind.passable, _feature(kind), kind.leads_to
        )
        for kind in content.palette
    ]


def entered(player: Player) -> Entered:
    content, solo = player.realm.content, player.mode.solo
    return Entered(
        player.name,
        player.race.name,
        player.class_.name,
        _terrain_views(content),
        SLOTS,
        player.pack.capacity or 0,
        solo=solo is not None,
        symbols=solo.symbols if solo else {},
    )


def character_entry(content: Content, summary: Summary, watchable: bool = False) -> CharacterEntry:
    return CharacterEntry(
        summary.name,
        content.races[summary.race].name,
        content.classes[summary.class_].name,
        summary.level,
        content.places[summary.place].name,
        summary.depth,
        summary.lives,
        summary.honour,
        content.modes[summary.mode].name,
        summary.fate,
        watchable,
    )


def who(world: World) -> Who:
    present = (player for player in world.characters.values() if player.present)
    return Who(
        [
            character_entry(world.content, summary_of(player), player.watchable)
            for player in sorted(present, key=lambda player: player.name.lower())
        ]
    )


def known_artifacts(world: World) -> Artifacts:
    registry = world.artifacts
    return Artifacts(
        [
            KnownArtifact(
                artifact.id,
                artifact.name,
                artifact.description,
                registry.holder_names.get(record.holder or 0),
            )
            for artifact in world.content.artifacts.values()
            if (record := registry.records.get(artifact.id)) and record.found_at is not None
        ]
    )
