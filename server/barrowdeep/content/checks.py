"""What types alone cannot check: that entries refer to things that exist, and make sense."""

from collections import Counter
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from typing import TypeVar

from barrowdeep.content.catalogue import Content
from barrowdeep.content.effects import Effects, flatten
from barrowdeep.content.places import VAULT_LEGEND, rows_of
from barrowdeep.content.powers import Powers

EntryT = TypeVar("EntryT")
Problem = tuple[str, str, str, str]
"""Section, entry, field and what is wrong."""


def problems_in(content: Content) -> Iterator[Problem]:
    checker = _Checker(content)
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
            for name, known in targets.items():
                self.refers(f"{field}.{name}", known, getattr(effect, name, None))
            self.refers(f"{field}.statuses", content.statuses, *getattr(effect, "statuses", ()))

    def powers(self, powers: Powers) -> None:
        for slay in powers.slays:
            self.require(
                bool(slay.tag) != bool(slay.element), "powers.slays", "give tag or element"
            )
            self.refers("powers.slays", self.tags, slay.tag)

    def roles(self) -> None:
        content, roles = self.content, self.content.tuning.roles
        self.entry = ("tuning", "")
        self.refers("roles", content.towns, roles.start_town)
        self.refers("roles", content.items, roles.gold, *roles.stat_potions)
        self.refers("roles", content.terrain, roles.boundary, roles.stairs_up, roles.stairs_down)
        self.refers("roles", content.terrain, roles.door, roles.open_door, roles.rubble)
        self.refers("roles", content.terrain, roles.fountain, *roles.veins, *roles.rich_veins)
        self.refers("roles", content.statuses, roles.faint, roles.poison, roles.bloat)
        self.refers("roles", content.statuses, roles.confusion)
        deepens = content.tuning.deep_turn_depth > content.tuning.turn_lengthens_from
        self.require(deepens, "deep_turn_depth", "must be deeper than turn_lengthens_from")

    def characters(self) -> None:
        content = self.content
        for race in self.each("race", content.races):
            self.refers("classes", content.classes, *race.classes)
            self.refers("prices", content.races, *race.prices)
            self.require(race.hit_die > 0, "hit_die", "must be at least 1")
            self.powers(race.powers)
        for class_ in self.each("class", content.classes):
            self.refers("kit", content.items, *(part.item for part in class_.kit))
        for spell in self.each("spell", content.spells):
            self.refers("book", content.items, spell.book)
            casters = [name for name, class_ in content.classes.items() if class_.casting]
            self.refers("classes", casters, *spell.classes)
            self.effects("effects", spell.effects)
        for status in self.each("status", content.statuses):
            self.powers(status.powers)
            self.effects("on_end", status.on_end)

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
                traps = [terrain.id for terrain in content.terrain.values() if terrain.trap]
                self.refers("chest.traps", traps, *kind.chest.traps)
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
        common = [kind.id for kind in content.roaming_monsters]
        for kind in self.each("monster", content.monsters):
            self.refers("blows", content.attacks, *(blow.attack for blow in kind.blows))
            self.refers("abilities", content.abilities, *kind.abilities)
            self.refers("escorts", common, *(escort.monster for escort in kind.escorts))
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
            self.refers("shop", content.shops, terrain.shop)
            self.effects("effects", terrain.effects)

    def places(self) -> None:
        content = self.content
        for town in self.each("town", content.towns):
            self.require(town.id not in content.dungeons, "", "a dungeon has the same id")
            self.ground(town.ground, town.wall)
            self.refers("legend", content.terrain, *town.legend.values())
            self.drawing(town.map, {"@", *town.legend, *town.sites})
            self.require(town.map.count("@") == 1, "map", "needs one @, where characters arrive")
        for dungeon in self.each("dungeon", content.dungeons):
            self.ground(dungeon.ground, dungeon.wall)
            self.refers("patches", content.terrain, *dungeon.patches)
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
            self.drawing(vault.map, VAULT_LEGEND)
        for pit in self.each("pit", content.pits):
            self.refers("tag", self.tags, pit.tag)

    def ground(self, ground: str, wall: str) -> None:
        terrain = self.content.terrain
        self.refers("ground", [kind.id for kind in terrain.values() if kind.passable], ground)
        self.refers("wall", [kind.id for kind in terrain.values() if not kind.passable], wall)

    def drawing(self, drawn: str, legend: Collection[str]) -> None:
        rows = rows_of(drawn)
        self.require(rows, "map", "is empty")
        self.require(
            len(rows) <= 248 and all(len(row) <= 248 for row in rows), "map", "is over 248 across"
        )
        for symbol in sorted(set("".join(rows)).difference(legend)):
            self.require(False, "map", f"{symbol!r} is not in the legend")
