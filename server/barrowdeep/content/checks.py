"""What types alone cannot check: that entries refer to things that exist, and make sense."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from difflib import get_close_matches
from typing import TypeVar

from barrowdeep.content.catalogue import Content
from barrowdeep.content.characters import MAX_LEVEL
from barrowdeep.content.dice import Dice
from barrowdeep.content.drawings import reached_from_outside, reached_in_town
from barrowdeep.content.effects import (
    Afflict,
    Around,
    Beam,
    Effects,
    Enchant,
    Star,
    Summon,
    flatten,
)
from barrowdeep.content.places import VAULT_LEGEND, Terrain, Town, Vault, rows_of
from barrowdeep.content.vocabulary import STATS
from barrowdeep.content.powers import Powers

EntryT = TypeVar("EntryT")
Problem = tuple[str, str, str, str]
"""Section, entry, field and what is wrong."""

# Beyond these, one action or one timer could hold up the whole server.
_MOST_AT_ONCE = 100
_MOST_ON_A_FLOOR = 2000
_MOST_BONUS = 100_000
_BONUS_CAPS: dict[str, int] = {"speed": 10, "stealth": 100, **dict.fromkeys(STATS, 100)}
_SHORTEST_SECONDS = 0.01
_TUNING_CAPS = {"monster_limit": _MOST_ON_A_FLOOR, "rest_factor": 1000, "danger_sense_radius": 20}

_LEAST_TOWN_GROUND = 9


def _is_plain(kind: Terrain) -> bool:
    """Whether characters and monsters may be put on it at random."""
    feature = (
        kind.stairs or kind.shop or kind.effects or kind.closes_to or kind.healing or kind.ward
    )
    return kind.passable and not feature


def _is_solid(kind: Terrain) -> bool:
    return not kind.passable


def _is_everlasting(kind: Terrain) -> bool:
    gives_way = kind.hardness or kind.opens_to or kind.breaks_to or kind.closes_to
    return kind.opaque and not (kind.passable or gives_way)


def problems_in(content: Content) -> Iterator[Problem]:
    checker = _Checker(content)
    checker.tuning()
    checker.roles()
    checker.characters()
    checker.items()
    checker.monsters()
    checker.terrain()
    checker.places()
    return iter(checker.found)


class _Checker:
    def __init__(self, content: Content) -> None:
        self.content = content
        self.tags = {tag for kind in content.monsters.values() for tag in kind.tags}
        self.marks = {mark for kind in content.monsters.values() for mark in kind.marks}
        self.found: list[Problem] = []
        self.entry = ("", "")

    def each(self, section: str, entries: dict[str, EntryT]) -> Iterator[EntryT]:
        """Problems found while an entry is out are put down to it."""
        for entry_id, entry in entries.items():
            self.entry = (section, entry_id)
            yield entry

    def require(self, holds: object, field: str, text: str) -> None:
        if not holds:
            self.found.append((*self.entry, field, text))

    def refers(self, field: str, known: Collection[str], *ids: str | None) -> None:
        for wanted in ids:
            if wanted is not None and wanted not in known:
                near = get_close_matches(wanted.lower(), sorted(known), n=1)
                hint = f'; did you mean "{near[0]}"?' if near else ""
                self.require(False, field, f'"{wanted}" is not defined{hint}')

    def is_terrain(
        self, field: str, suits: Callable[[Terrain], object], what: str, *ids: str | None
    ) -> None:
        self.refers(field, self.content.terrain, *ids)
        for wanted in ids:
            kind = self.content.terrain.get(wanted or "")
            self.require(not kind or suits(kind), field, f'"{wanted}" must be {what}')

    def at_most(self, field: str, dice: Dice, most: int, level: int = 1) -> None:
        # Dice grow or shrink steadily with the level, so the ends are enough to look at.
        highest = max(dice.bounds()[1], dice.bounds(level)[1])
        self.require(highest <= most, field, f"can come to {highest}, and the most is {most}")

    def within(self, field: str, most: int, *values: int) -> None:
        self.require(max(map(abs, values)) <= most, field, f"must be from -{most} to {most}")

    def effects(self, field: str, effects: Effects) -> None:
        content = self.content
        targets: dict[str, Collection[str]] = {
            "status": content.statuses,
            "item": content.items,
            "category": content.categories,
            "terrain": content.terrain,
            "tag": self.tags,
            "doubled_on": self.tags,
        }
        for effect in flatten(effects):
            if isinstance(effect, Summon):
                self.at_most(f"{field}.count", effect.count, _MOST_AT_ONCE, MAX_LEVEL)
            elif isinstance(effect, Enchant):
                self.at_most(f"{field}.times", effect.times, _MOST_AT_ONCE, MAX_LEVEL)
            elif isinstance(effect, Around | Beam | Star):
                again = any(isinstance(it, Around | Beam | Star) for it in flatten(effect.effects))
                self.require(not again, field, "around, beam and star cannot hold one another")
            for name, known in targets.items():
                self.refers(f"{field}.{name}", known, getattr(effect, name, None))
            self.refers(f"{field}.statuses", content.statuses, *getattr(effect, "statuses", ()))

    def powers(self, powers: Powers) -> None:
        for name, dice in powers.bonus.items():
            self.within(f"powers.bonus.{name}", _BONUS_CAPS.get(name, _MOST_BONUS), *dice.bounds())
        if health := powers.bonus.get("max_hp"):
            self.require(health.bounds()[0] >= 0, "powers.bonus.max_hp", "cannot be negative")
        for slay in powers.slays:
            self.require(
                bool(slay.tag) != bool(slay.element), "powers.slays", "give tag or element"
            )
            self.refers("powers.slays", self.tags, slay.tag)

    def tuning(self) -> None:
        tuning = self.content.tuning
        self.entry = ("tuning", "")
        for field in tuning.__struct_fields__:
            value = getattr(tuning, field)
            if isinstance(value, float):
                long_enough = value >= _SHORTEST_SECONDS
                self.require(long_enough, field, f"must be at least {_SHORTEST_SECONDS}")
            elif most := _TUNING_CAPS.get(field):
                self.require(value <= most, field, f"must be at most {most}")
        deepens = tuning.deep_turn_depth > tuning.turn_lengthens_from
        self.require(deepens, "deep_turn_depth", "must be deeper than turn_lengthens_from")

    def roles(self) -> None:
        content, roles = self.content, self.content.tuning.roles
        self.refers("roles.start_town", content.towns, roles.start_town)
        self.refers("roles.stat_potions", content.items, *roles.stat_potions)
        self.refers("roles.gold", content.items, roles.gold)
        gold = content.items.get(roles.gold)
        if gold and (category := content.categories.get(gold.category)):
            self.require(category.money, "roles.gold", "must be of a category that is money")
        for role in ("faint", "poison", "bloat", "confusion"):
            self.refers(f"roles.{role}", content.statuses, getattr(roles, role))
        needs: dict[str, tuple[Callable[[Terrain], object], str]] = {
            "boundary": (_is_everlasting, "an opaque wall that nothing opens or digs"),
            "stairs_up": (lambda kind: kind.stairs == "up", "stairs that go up"),
            "stairs_down": (lambda kind: kind.stairs == "down", "stairs that go down"),
            "door": (lambda kind: kind.opens_to, "something that opens"),
            "open_door": (lambda kind: kind.passable, "passable"),
            "fountain": (lambda kind: kind.passable, "passable"),
            "rubble": (lambda kind: kind.hardness, "something that can be dug"),
        }
        for role, (suits, what) in needs.items():
            self.is_terrain(f"roles.{role}", suits, what, getattr(roles, role))
        self.is_terrain("roles.veins", _is_solid, "impassable", *roles.veins)
        self.is_terrain("roles.rich_veins", _is_solid, "impassable", *roles.rich_veins)

    def characters(self) -> None:
        content = self.content
        for race in self.each("race", content.races):
            self.refers("classes", content.classes, *race.classes)
            self.require(race.classes, "classes", "needs at least one")
            self.refers("prices", content.races, *race.prices)
            self.require(race.hit_die > 0, "hit_die", "must be at least 1")
            self.within("skills.stealth", _BONUS_CAPS["stealth"], race.skills.stealth)
            self.powers(race.powers)
        for class_ in self.each("class", content.classes):
            self.refers("kit", content.items, *(part.item for part in class_.kit))
            self.within("skills.stealth", _BONUS_CAPS["stealth"], class_.skills.stealth)
            modest = all(part.count <= _MOST_ON_A_FLOOR for part in class_.kit)
            self.require(modest, "kit", f"a count must be at most {_MOST_ON_A_FLOOR}")
        for spell in self.each("spell", content.spells):
            self.refers("book", content.items, spell.book)
            self.refers("classes", content.classes, *spell.classes)
            for name in sorted(content.classes.keys() & spell.classes):
                self.require(content.classes[name].casting, "classes", f'"{name}" has no casting')
            self.effects("effects", spell.effects)
        for status in self.each("status", content.statuses):
            self.powers(status.powers)
            self.effects("on_end", status.on_end)
            self.require(not self.brings_itself_back(status.id), "on_end", "leads back to itself")

    def brings_itself_back(self, status_id: str) -> bool:
        statuses, following = self.content.statuses, [status_id]
        for earlier in following:
            for effect in flatten(statuses[earlier].on_end):
                if isinstance(effect, Afflict) and effect.status in statuses:
                    if effect.status == status_id:
                        return True
                    if effect.status not in following:
                        following.append(effect.status)
        return False

    def items(self) -> None:
        content = self.content
        seen: Counter[str] = Counter()
        for kind in self.each("item", content.items):
            self.refers("category", content.categories, kind.category)
            self.effects("effects", kind.effects)
            self.powers(kind.powers)
            self.require(kind.found.bounds()[0] >= 1, "found", "must be at least 1")
            if kind.launcher:
                self.refers("launcher.ammo", content.categories, kind.launcher.ammo)
            if kind.chest:
                self.is_terrain("chest.traps", lambda it: it.trap, "a trap", *kind.chest.traps)
                self.at_most("chest.drops", kind.chest.drops, _MOST_AT_ONCE)
            if not (category := content.categories.get(kind.category)):
                continue
            self.require(category.verb or not kind.effects, "effects", "its category has no verb")
            has_state = kind.charges or kind.recharge or kind.chest
            self.require(
                not (category.stacks and has_state), "category", "must not be one that stacks"
            )
            self.require(category.stacks or kind.found.bounds()[1] == 1, "found", "does not stack")
            if category.flavours:
                seen[category.id] += 1
                enough = seen[category.id] <= len(category.flavours)
                self.require(enough, "category", f"category.{category.id} needs more flavours")
                self.require(kind.weight is None, "weight", "would give away a flavoured kind")
        for ego in self.each("ego", content.egos):
            self.refers("categories", content.categories, *ego.categories)
            self.powers(ego.powers)
        for artifact in self.each("artifact", content.artifacts):
            self.refers("base", content.items, artifact.base)
            self.powers(artifact.powers)
            if artifact.activation:
                self.effects("activation.effects", artifact.activation.effects)
            base = content.items.get(artifact.base)
            if base and (category := content.categories.get(base.category)):
                self.require(category.slot and not category.stacks, "base", "must be gear to wear")
        for shop in self.each("shop", content.shops):
            self.refers("owners", content.races, *(owner.race for owner in shop.owners))
            self.refers("buys", content.categories, *shop.buys)
            self.refers("staples", content.items, *shop.staples)
            self.refers("wares", content.items, *shop.wares)

    def monsters(self) -> None:
        content = self.content
        for kind in self.each("monster", content.monsters):
            self.refers("blows", content.attacks, *(blow.attack for blow in kind.blows))
            self.refers("abilities", content.abilities, *kind.abilities)
            for escort in kind.escorts:
                self.refers("escorts", content.monsters, escort.monster)
                is_boss = escort.monster in content.bosses
                self.require(not is_boss, "escorts", f'"{escort.monster}" is a boss')
                self.at_most("escorts.count", escort.count, _MOST_AT_ONCE)
            self.at_most("pack", kind.pack, _MOST_AT_ONCE)
            if kind.drops:
                self.at_most("drops.count", kind.drops.count, _MOST_AT_ONCE)
            self.require(kind.hp.bounds()[0] >= 1, "hp", "must be at least 1")
            self.require(
                not (kind.unique and "breeds" in kind.traits), "traits", "a unique cannot breed"
            )
        for attack in self.each("attack", content.attacks):
            self.effects("effects", attack.effects)
        for ability in self.each("ability", content.abilities):
            self.effects("effects", ability.effects)

    def terrain(self) -> None:
        content = self.content
        for terrain in self.each("terrain", content.terrain):
            self.require(content.terrain_number[terrain.id] < 256, "", "at most 255 terrains")
            for field in ("opens_to", "closes_to", "breaks_to"):
                self.refers(field, content.terrain, getattr(terrain, field))
            self.refers("leads_to", content.places, terrain.leads_to)
            self.require(terrain.stairs or not terrain.leads_to, "leads_to", "needs stairs")
            trodden = terrain.stairs or terrain.shop or terrain.trap
            self.require(
                terrain.passable or not trodden, "passable", "stairs, shops and traps must be"
            )
            self.refers("shop", content.shops, terrain.shop)
            self.effects("effects", terrain.effects)

    def places(self) -> None:
        content = self.content
        for town in self.each("town", content.towns):
            found_before = len(self.found)
            self.require(town.id not in content.dungeons, "", "a dungeon has the same id")
            self.ground(town.ground, town.wall)
            self.refers("legend", content.terrain, *town.legend.values())
            self.drawing(town.map, {"@", *town.legend, *town.sites})
            self.require(town.map.count("@") == 1, "map", "needs one @, where characters arrive")
            if len(self.found) == found_before:
                self.town_square(town)
        for dungeon in self.each("dungeon", content.dungeons):
            self.ground(dungeon.ground, dungeon.wall)
            self.is_terrain(
                "patches",
                lambda kind: _is_plain(kind) or _is_solid(kind) or kind.effects,
                "plain ground, harmful ground or a wall",
                *dungeon.patches,
            )
            for field in ("monsters", "items", "gold", "traps"):
                self.at_most(field, getattr(dungeon, field), _MOST_ON_A_FLOOR, dungeon.last_depth)
            self.refers("inhabitants", self.marks, *dungeon.inhabitants)
            self.require(sum(dungeon.inhabitants.values()) <= 100, "inhabitants", "exceed 100%")
            self.require(
                dungeon.last_depth >= dungeon.first_depth, "last_depth", "is before the first"
            )
            self.refers("boss", content.monsters, dungeon.boss)
            if boss := content.monsters.get(dungeon.boss or ""):
                self.require(boss.unique, "boss", "must be a unique monster")
                self.require(content.bosses[boss.id] is dungeon, "boss", "has another dungeon")
            self.refers("artifact", content.artifacts, dungeon.artifact)
            self.require(
                dungeon.boss or not dungeon.artifact, "artifact", "needs a boss to guard it"
            )
        for vault in self.each("vault", content.vaults):
            if self.drawing(vault.map, VAULT_LEGEND):
                self.ways_in(vault)
        for pit in self.each("pit", content.pits):
            self.refers("tag", self.tags, pit.tag)

    def ground(self, ground: str, wall: str) -> None:
        self.is_terrain("ground", _is_plain, "passable, with no feature or effect", ground)
        self.is_terrain("wall", _is_solid, "impassable", wall)

    def drawing(self, drawn: str, legend: Collection[str]) -> bool:
        """Says whether it can be read."""
        rows, found_before = rows_of(drawn), len(self.found)
        self.require(drawn.strip(), "map", "is empty")
        self.require(
            len(rows) <= 248 and all(len(row) <= 248 for row in rows), "map", "is over 248 across"
        )
        for symbol in sorted(set("".join(rows)).difference(legend)):
            hint = "; are all rows as long as the longest?" * (symbol == " ")
            self.require(False, "map", f"{symbol!r} is not in the legend{hint}")
        return len(self.found) == found_before

    def town_square(self, town: Town) -> None:
        terrain = self.content.terrain
        ground = sum(_is_plain(terrain[kind]) for kind in reached_in_town(self.content, town))
        self.require(
            ground >= _LEAST_TOWN_GROUND,
            "map",
            f"needs at least {_LEAST_TOWN_GROUND} squares of open ground around its @",
        )

    def ways_in(self, vault: Vault) -> None:
        floor = set(VAULT_LEGEND) - {"#", "X", " "}
        walked = reached_from_outside(vault.map, floor)
        self.require(walked, "map", "needs a door in its outer wall")
        dug_to = sum(symbol in floor for symbol in reached_from_outside(vault.map, floor | {"#"}))
        sealed = dug_to < sum(symbol in floor for symbol in vault.map)
        self.require(not (walked and sealed), "map", "has a part that X seals off for good")
