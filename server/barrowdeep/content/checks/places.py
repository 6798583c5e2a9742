"""Checking terrain, towns, dungeons and vaults."""

from collections.abc import Collection
from itertools import chain

from barrowdeep.content.checks.checker import (
    MOST_AT_ONCE,
    MOST_ON_A_FLOOR,
    Checker,
    is_plain,
    is_solid,
)
from barrowdeep.content.checks.drawings import reached_from_outside, reached_in_town
from barrowdeep.content.checks.layouts import check_layout
from barrowdeep.content.places import VAULT_LEGEND, Dungeon, Town, Vault, rows_of

_LEAST_TOWN_GROUND = 9


class PlaceChecker(Checker):
    def terrain(self) -> None:
        content = self.content
        for terrain in self.each("terrain", content.terrain):
            self.require(content.terrain_number[terrain.id] < 256, "", "at most 255 terrains")
            for field in ("opens_to", "closes_to", "breaks_to", "upright"):
                self.refers(field, content.terrain, getattr(terrain, field))
            self.refers("leads_to", content.places, terrain.leads_to)
            self.require(terrain.stairs or not terrain.leads_to, "leads_to", "needs stairs")
            trodden = terrain.stairs or terrain.shop or terrain.trap
            self.require(
                terrain.passable or not trodden, "passable", "stairs, shops and traps must be"
            )
            self.refers("shop", content.shops, terrain.shop)
            self.refers("native", self.marks, *sorted(terrain.native))
            mimics = [kind.id for kind in content.monsters.values() if kind.mimics]
            self.refers("releases", mimics, terrain.releases)
            self.require(terrain.passable or not terrain.illusion, "illusion", "must be passable")
            self.effects("effects", terrain.effects)

    def places(self) -> None:
        content = self.content
        for town in self.each("town", content.towns):
            found_before = len(self.found)
            self.require(town.id not in content.dungeons, "", "a dungeon has the same id")
            self.ground(town.ground, town.wall)
            self.refers("legend", content.terrain, *town.legend.values())
            self.drawing(town.map, town.whole_legend)
            self.require(town.map.count("@") == 1, "map", "needs one @, where characters arrive")
            self.refers("sites", content.places, *town.sites.values())
            self.require(
                not town.sites or town is content.overlands[town.land],
                "sites",
                "one map may have them",
            )
            for symbol in town.sites:
                self.require(town.map.count(symbol) == 1, "sites", f"{symbol!r} must be drawn once")
            if len(self.found) == found_before:
                self.town_square(town)
        for dungeon in chain(
            self.each("dungeon", content.dungeons), self.each("variant", content.variants)
        ):
            self.ground(dungeon.ground, dungeon.wall)
            self.require(
                content.findable_items[dungeon.land], "land", "no item with a depth is of it"
            )
            check_layout(self, dungeon)
            for field in ("monsters", "items", "gold", "traps"):
                self.at_most(field, getattr(dungeon, field), MOST_ON_A_FLOOR, dungeon.last_depth)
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
            self.features(dungeon)
            self.solo_features(dungeon)
        for variant in self.each("variant", content.variants):
            self.require(variant.id not in content.places, "", "a place has the same id")
        for vault in self.each("vault", content.vaults):
            if self.drawing(vault.map, VAULT_LEGEND):
                self.ways_in(vault)
        for pit in self.each("pit", content.pits):
            self.refers("tag", self.tags, pit.tag)

    def features(self, dungeon: Dungeon) -> None:
        content = self.content
        self.refers("excludes", self.marks, *sorted(dungeon.excludes))
        self.is_terrain("wild", is_plain, "plain ground", *dungeon.wild)
        self.is_terrain("shops", lambda kind: kind.shop, "a shop's door", *dungeon.shops)
        for fixed in dungeon.fixed_floors:
            self.refers("fixed_floors.map", content.towns, fixed.map)
            self.require(
                dungeon.first_depth <= fixed.depth <= dungeon.last_depth,
                "fixed_floors.depth",
                f"{fixed.depth} is not one of its depths",
            )
            self.require(
                not (dungeon.boss and fixed.depth == dungeon.last_depth),
                "fixed_floors.depth",
                "would leave its boss no floor",
            )
        self.require(
            dungeon.artifact or not dungeon.artifact_always, "artifact_always", "needs an artifact"
        )
        if guarded := content.artifacts.get(dungeon.artifact or ""):
            self.require(not guarded.many, "artifact", "must be one of a kind")
        if challenge := dungeon.challenge:
            self.refers("challenge.themes", content.dungeons, *challenge.themes)
            self.kit("challenge.gift", challenge.gift)
            if challenge.roaming_boss:
                self.refers(
                    "challenge.roaming_boss", content.bosses, challenge.roaming_boss.monster
                )

    def solo_features(self, dungeon: Dungeon) -> None:
        content = self.content
        self.refers("variants", content.variants, *dungeon.variants)
        self.require(sum(dungeon.variants.values()) <= 100, "variants", "exceed 100%")
        self.refers("visitors", content.monsters, *dungeon.visitors)
        self.refers("stock", content.items, *dungeon.stock)
        for heaps in dungeon.stock.values():
            self.at_most("stock", heaps, MOST_AT_ONCE, dungeon.last_depth)
        if pursuer := dungeon.pursuer:
            self.refers("pursuer.monster", content.monsters, pursuer.monster)
            in_order = pursuer.warns_at < pursuer.comes_at
            self.require(in_order, "pursuer.warns_at", "must be before comes_at")
        is_solo = any(it.solo and it.solo.dungeon == dungeon.id for it in content.modes.values())
        if dungeon.prize:
            self.refers("prize.item", content.items, dungeon.prize.item)
            self.require(is_solo, "prize", "is only for the dungeon of a solo mode")
        if "turn_based" in dungeon.laws:
            self.require("private" in dungeon.laws, "laws", '"turn_based" needs "private"')

    def ground(self, ground: str, wall: str) -> None:
        self.is_terrain("ground", is_plain, "passable, with no feature or effect", ground)
        self.is_terrain("wall", is_solid, "impassable", wall)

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
        ground = sum(is_plain(terrain[kind]) for kind in reached_in_town(self.content, town))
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
