"""What types alone cannot check: that entries refer to things that exist, and make sense."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import get_args

from barrowdeep.content.catalogue import Content
from barrowdeep.content.characters import Solo
from barrowdeep.content.checks.checker import (
    BONUS_CAPS,
    MOST_AT_ONCE,
    MOST_ON_A_FLOOR,
    Checker,
    Problem,
    is_everlasting,
    is_solid,
)
from barrowdeep.content.checks.continents import check_continents
from barrowdeep.content.checks.places import PlaceChecker
from barrowdeep.content.effects import Afflict, flatten
from barrowdeep.content.monsters import MonsterKind
from barrowdeep.content.places import Terrain
from barrowdeep.content.vocabulary import STATS, Element

# Without any of these, a hero could reach the shared world, or it the hero.
_SOLO_LAWS = {"private", "one_way", "no_recall", "final_death", "no_uniques"}
_SHORTEST_SECONDS = 0.01
_TUNING_CAPS = {"monster_limit": MOST_ON_A_FLOOR, "rest_factor": 1000, "danger_sense_radius": 20}


def problems_in(content: Content) -> Iterator[Problem]:
    entries, places = _EntryChecker(content), PlaceChecker(content)
    entries.tuning()
    entries.roles()
    entries.characters()
    entries.items()
    entries.monsters()
    places.terrain()
    places.places()
    check_continents(places)
    return iter(entries.found + places.found)


class _EntryChecker(Checker):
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
        for role in ("faint", "poison", "bloat", "confusion", "shelter"):
            self.refers(f"roles.{role}", content.statuses, getattr(roles, role))
        needs: dict[str, tuple[Callable[[Terrain], object], str]] = {
            "boundary": (is_everlasting, "an opaque wall that nothing opens or digs"),
            "stairs_up": (lambda kind: kind.stairs == "up", "stairs that go up"),
            "stairs_down": (lambda kind: kind.stairs == "down", "stairs that go down"),
            "door": (lambda kind: kind.opens_to, "something that opens"),
            "open_door": (lambda kind: kind.passable, "passable"),
            "fountain": (lambda kind: kind.passable, "passable"),
            "rubble": (lambda kind: kind.hardness, "something that can be dug"),
        }
        for role, (suits, what) in needs.items():
            self.is_terrain(f"roles.{role}", suits, what, getattr(roles, role))
        self.is_terrain("roles.veins", is_solid, "impassable", *roles.veins)
        self.is_terrain("roles.rich_veins", is_solid, "impassable", *roles.rich_veins)

    def characters(self) -> None:
        content = self.content
        for race in self.each("race", content.races):
            self.refers("classes", content.classes, *race.classes)
            self.require(race.classes, "classes", "needs at least one")
            self.refers("prices", content.races, *race.prices)
            self.require(race.hit_die > 0, "hit_die", "must be at least 1")
            self.within("skills.stealth", BONUS_CAPS["stealth"], race.skills.stealth)
            self.powers(race.powers)
        for class_ in self.each("class", content.classes):
            self.kit("kit", class_.kit)
            self.within("skills.stealth", BONUS_CAPS["stealth"], class_.skills.stealth)
            if class_.plain:
                self.require(len(class_.plain.stats) == len(STATS), "plain.stats", "needs all six")
                self.powers(class_.plain.powers)
            if class_.prayer:
                self.effects("prayer.effects", class_.prayer.effects)
        for mode in self.each("mode", content.modes):
            if mode.solo:
                self.solo(mode.solo)
        for spell in self.each("spell", content.spells):
            self.refers("book", content.items, spell.book or None)
            self.refers("classes", content.classes, *spell.classes)
            for name in sorted(content.classes.keys() & spell.classes):
                self.require(content.classes[name].casting, "classes", f'"{name}" has no casting')
            self.require(spell.effects, "effects", "needs at least one")
            self.effects("effects", spell.effects)
        for status in self.each("status", content.statuses):
            self.powers(status.powers)
            self.effects("on_end", status.on_end)
            self.require(not self.brings_itself_back(status.id), "on_end", "leads back to itself")

    def solo(self, solo: Solo) -> None:
        content = self.content
        self.refers("solo.race", content.races, solo.race)
        self.refers("solo.class", content.classes, solo.class_)
        self.refers("solo.dungeon", content.dungeons, solo.dungeon)
        shown = all(symbol.isprintable() for symbol in solo.symbols.values())
        self.require(shown, "solo.symbols", "must be printable")
        if dungeon := content.dungeons.get(solo.dungeon):
            lacks = ", ".join(sorted(_SOLO_LAWS - dungeon.laws))
            self.require(not lacks, "solo.dungeon", f"needs the laws {lacks}")
            self.require(dungeon.prize, "solo.dungeon", "needs a prize")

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
                self.at_most("chest.drops", kind.chest.drops, MOST_AT_ONCE)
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
            self.is_unique("barred_by", artifact.barred_by)
            if doom := artifact.unmade:
                self.refers("unmade.dungeon", content.dungeons, doom.dungeon)
                self.refers("unmade.terrain", content.terrain, *doom.terrain)
                self.is_unique("unmade.weakens", doom.weakens)
            self.require(self.may_be_gear(artifact.base), "base", "must be gear to wear")
        for shop in self.each("shop", content.shops):
            self.refers("owners", content.races, *(owner.race for owner in shop.owners))
            self.refers("buys", content.categories, *shop.buys)
            self.refers("staples", content.items, *shop.staples)
            self.refers("wares", content.items, *shop.wares)

    def may_be_gear(self, item_id: str | None) -> bool:
        """What is not defined passes, since that has been reported already."""
        kind = self.content.items.get(item_id or "")
        if not (kind and (category := self.content.categories.get(kind.category))):
            return item_id is not None
        return bool(category.slot) and not category.stacks

    def is_unique(self, field: str, *ids: str | None) -> None:
        """Only a unique's death is remembered."""
        self.refers(field, self.content.monsters, *ids)
        for wanted in ids:
            kind = self.content.monsters.get(wanted or "")
            self.require(not kind or kind.unique, field, f'"{wanted}" must be a unique monster')

    def monsters(self) -> None:
        content = self.content
        for kind in self.each("monster", content.monsters):
            self.refers("blows", content.attacks, *(blow.attack for blow in kind.blows))
            self.refers("abilities", content.abilities, *kind.abilities)
            for escort in kind.escorts:
                self.refers("escorts", content.monsters, escort.monster)
                is_boss = escort.monster in content.bosses
                self.require(not is_boss, "escorts", f'"{escort.monster}" is a boss')
                self.at_most("escorts.count", escort.count, MOST_AT_ONCE)
            self.at_most("pack", kind.pack, MOST_AT_ONCE)
            if kind.drops:
                self.at_most("drops.count", kind.drops.count, MOST_AT_ONCE)
            self.require(kind.hp.bounds()[0] >= 1, "hp", "must be at least 1")
            self.require(
                not (kind.unique and "breeds" in kind.traits), "traits", "a unique cannot breed"
            )
            self.aftermath(kind)
        for element in self.each("element", content.elements):
            self.refers("", get_args(Element), element.id)
            self.require(
                element.resisted[0] <= element.resisted[1], "resisted", "must be a fraction"
            )
            self.effects("effects", element.effects)
            again = any(getattr(effect, "element", None) for effect in flatten(element.effects))
            self.require(not again, "effects", "may not be of an element themselves")
        for attack in self.each("attack", content.attacks):
            self.effects("effects", attack.effects)
        for ability in self.each("ability", content.abilities):
            self.require(ability.effects, "effects", "needs at least one")
            self.effects("effects", ability.effects)

    def aftermath(self, kind: MonsterKind) -> None:
        content = self.content
        for drop in kind.fixed_drops:
            self.refers("fixed_drops.item", content.items, drop.item)
            self.refers("fixed_drops.artifact", content.artifacts, drop.artifact)
            self.within("fixed_drops.count", MOST_AT_ONCE, drop.count)
            self.require(
                not (drop.item and drop.artifact), "fixed_drops", "give item or artifact, not both"
            )
            self.require(
                not drop.randomised or self.may_be_gear(drop.item),
                "fixed_drops.randomised",
                "needs an item that is gear to wear",
            )
        if kind.haunt:
            self.require(kind.unique, "haunt", "is only for a unique")
            self.is_unique("haunt.after", kind.haunt.after)
        if legacy := kind.legacy:
            self.is_unique("legacy.also_slain", *legacy.also_slain)
            self.effects("legacy", (*legacy.first_time, *legacy.every_time))
