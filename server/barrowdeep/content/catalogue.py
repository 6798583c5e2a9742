"""All loaded content, by id, with the lists that random picks are drawn from."""

import unicodedata
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol, TypeVar

from barrowdeep.content.characters import Class, Mode, Race, Spell, Status
from barrowdeep.content.continents import Continent
from barrowdeep.content.items import Artifact, Category, Ego, ItemKind, Shop
from barrowdeep.content.monsters import Ability, Attack, MonsterKind
from barrowdeep.content.places import Dungeon, Pit, Terrain, Town, Vault
from barrowdeep.content.powers import ElementKind
from barrowdeep.content.tuning import Tuning
from barrowdeep.content.vocabulary import MAIN_LAND, Element

SPELL_AS_ABILITY = "spell:"
_PLAIN_ELEMENT = ElementKind(id="")


@dataclass(frozen=True, eq=False, repr=False)
class Content:
    tuning: Tuning
    terrain: dict[str, Terrain]
    towns: dict[str, Town]
    dungeons: dict[str, Dungeon]
    variants: dict[str, Dungeon]
    """Other sorts of floor that a dungeon may have. Nobody can go to one as such."""
    vaults: dict[str, Vault]
    pits: dict[str, Pit]
    races: dict[str, Race]
    classes: dict[str, Class]
    modes: dict[str, Mode]
    spells: dict[str, Spell]
    statuses: dict[str, Status]
    elements: dict[str, ElementKind]
    categories: dict[str, Category]
    items: dict[str, ItemKind]
    egos: dict[str, Ego]
    artifacts: dict[str, Artifact]
    shops: dict[str, Shop]
    monsters: dict[str, MonsterKind]
    attacks: dict[str, Attack]
    abilities: dict[str, Ability]
    continents: dict[str, Continent]

    @cached_property
    def places(self) -> dict[str, Town | Dungeon]:
        return {**self.towns, **self.dungeons}

    @cached_property
    def world_dungeons(self) -> list[Dungeon]:
        """Those of the shared world, as against battlefields and those of solo modes."""
        apart = {mode.solo.dungeon for mode in self.modes.values() if mode.solo}
        return [
            dungeon
            for dungeon in self.dungeons.values()
            if dungeon.id not in apart and "battlefield" not in dungeon.laws
        ]

    @cached_property
    def overland(self) -> Town | None:
        return self.overlands.get(MAIN_LAND)

    @cached_property
    def overlands(self) -> dict[str, Town]:
        """By land."""
        return {town.land: town for town in reversed(self.towns.values()) if town.sites}

    def start_town(self, land: str) -> Town:
        continent = self.continents.get(land)
        return self.towns[continent.start_town if continent else self.tuning.roles.start_town]

    @cached_property
    def quest_artifacts(self) -> dict[str, list[Artifact]]:
        """By land, those that a victory returns to their places: the relics, then the villain's."""
        return {
            land: [
                self.artifacts[artifact]
                for artifact in (
                    *quest.relics,
                    *(drop.artifact for drop in self.monsters[quest.villain].fixed_drops),
                )
                if artifact
            ]
            for land, continent in self.continents.items()
            if (quest := continent.quest)
        }

    def towns_above(self, dungeon_id: str) -> list[Town]:
        """Those with an entrance to a dungeon."""
        return [
            town
            for town in self.towns.values()
            if any(
                self.terrain[kind].leads_to == dungeon_id
                for symbol, kind in town.legend.items()
                if symbol in town.map
            )
        ]

    def element(self, element: Element) -> ElementKind:
        return self.elements.get(element) or _PLAIN_ELEMENT

    @cached_property
    def usable_abilities(self) -> dict[str, Ability]:
        """With players' spells, which a mirror image can use."""
        spells = {
            SPELL_AS_ABILITY + spell.id: Ability(
                id=spell.id,
                name=f"cast {spell.name}",
                verb=f"casts {spell.name}",
                effects=spell.effects,
            )
            for spell in self.spells.values()
        }
        return self.abilities | spells

    @cached_property
    def palette(self) -> list[Terrain]:
        """Terrain by the number that grids hold. 0 is the unknown, and is solid."""
        unknown = Terrain(
            id="", name="unexplored", glyph=" ", colour="dark_grey", passable=False, opaque=True
        )
        return [unknown, *self.terrain.values()]

    @cached_property
    def terrain_number(self) -> dict[str, int]:
        return {terrain.id: number for number, terrain in enumerate(self.palette)}

    @cached_property
    def bosses(self) -> dict[str, Dungeon]:
        """Each boss's dungeon."""
        return {dungeon.boss: dungeon for dungeon in self.dungeons.values() if dungeon.boss}

    @cached_property
    def roaming_monsters(self) -> dict[str, list[MonsterKind]]:
        """Those that can be met at random in each land, shallowest first."""
        by_land: dict[str, list[MonsterKind]] = defaultdict(list)
        placed = set(self.bosses)
        for theme in (*self.dungeons.values(), *self.variants.values()):
            placed |= {*theme.visitors, *([theme.pursuer.monster] if theme.pursuer else [])}
        for kind in sorted(self.monsters.values(), key=lambda kind: kind.level):
            if not (kind.id in placed or kind.haunt or kind.mimics):
                by_land[kind.land].append(kind)
        return by_land

    @cached_property
    def findable_items(self) -> dict[str, list[ItemKind]]:
        """In each land, shallowest first, each as often as its commonness."""
        by_land: dict[str, list[ItemKind]] = defaultdict(list)
        for kind in sorted(self.items.values(), key=lambda kind: kind.depth or 0):
            by_land[kind.land] += [kind] * kind.commonness * (kind.depth is not None)
        return by_land

    def traps_at(self, land: str, depth: int) -> list[Terrain]:
        traps = ((kind, kind.trap) for kind in self.terrain.values() if kind.trap)
        return [kind for kind, trap in traps if trap.land == land and trap.depth <= depth]

    @cached_property
    def unguarded_artifacts(self) -> dict[str, list[Artifact]]:
        """Those that can be found at random, by base kind."""
        guarded = {dungeon.artifact for dungeon in self.dungeons.values()}
        guarded |= {drop.artifact for kind in self.monsters.values() for drop in kind.fixed_drops}
        by_base: dict[str, list[Artifact]] = {}
        for artifact in self.artifacts.values():
            if artifact.id not in guarded:
                by_base.setdefault(artifact.base, []).append(artifact)
        return by_base


class Named(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...


NamedT = TypeVar("NamedT", bound=Named)


def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold())
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    words = bare.replace("~", "").replace("_", " ").replace("-", " ").split()
    return " ".join(words[1:] if words[:1] == ["the"] else words)


def find(entries: Mapping[str, NamedT], typed: str) -> NamedT | None:
    """By id, or else by name, however it is cased, accented, hyphenated or given a "the"."""
    wanted = _plain(typed)
    matches = [it for it in entries.values() if wanted in (_plain(it.id), _plain(it.name))]
    return entries.get(typed.lower()) or next(iter(matches), None)
