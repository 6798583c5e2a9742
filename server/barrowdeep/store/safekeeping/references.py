"""Where saved documents name content, and what becomes of each mention when the content is gone.

It works on plain JSON, since the game's own decoders stop at the first id they do not know.
"""

import zlib
from base64 import b64decode, b64encode
from collections import Counter
from collections.abc import Mapping
from typing import Any

from barrowdeep.content.catalogue import Content
from barrowdeep.content.loading import SECTIONS
from barrowdeep.store.errors import StoreError
from barrowdeep.store.forms.documents import SavedMonster

Json = dict[str, Any]

_KIND, _STATUSES, _ITEMS, _LIKENESS = map(
    SavedMonster.__struct_fields__.index, ("kind", "statuses", "items", "likeness")
)


class Mender:
    """Each method changes a document in place, so that it names only content that exists."""

    def __init__(self, content: Content, replacements: Mapping[str, str], former: set[str]) -> None:
        """Both are by `section.id`: its stand-in's id, and all that the world last opened with."""
        self._former = former
        self.content = content
        self.replacements = replacements
        self.uses: Counter[str] = Counter()
        """Of each missing `section.id`."""
        self.indispensable: set[str] = set()
        """Those of them that cannot just be dropped, and have no replacement."""
        self.dropped_artifacts: set[str] = set()
        """Those that went with a monster."""
        self.changes = 0

    def has(self, section: str, entry_id: str) -> bool:
        return entry_id in getattr(self.content, SECTIONS[section])

    def instead(self, section: str, entry_id: str) -> str | None:
        """The same id, or its replacement, or None if the thing must go."""
        if self.has(section, entry_id):
            return entry_id
        self.uses[f"{section}.{entry_id}"] += 1
        self.changes += 1
        return self.replacements.get(f"{section}.{entry_id}")

    def needed(self, section: str, entry_id: str) -> str:
        if not (found := self.instead(section, entry_id)):
            self.indispensable.add(f"{section}.{entry_id}")
        return found or entry_id

    def renamed(self, entry_id: str, *sections: str) -> str:
        """For a mere memory of something, which does no harm if it is gone."""
        for section in sections:
            if new := self.replacements.get(f"{section}.{entry_id}"):
                self.changes += 1
                return new
        return entry_id

    def _ids(self, section: str, ids: list[str]) -> list[str]:
        mended = ((old, self.instead(section, old)) for old in ids)
        return [new for old, new in mended if new and (new == old or new not in ids)]

    def _keys(self, section: str, entries: Json) -> Json:
        mended = ((self.instead(section, key), value) for key, value in entries.items())
        return {key: value for key, value in mended if key}

    def items(self, items: list[Json]) -> None:
        items[:] = [item for item in items if self._item(item)]

    def _item(self, item: Json) -> bool:
        kind = self.instead("item", item["kind"])
        if old := item.get("artifact"):
            item["artifact"] = new = self.instead("artifact", old)
            if not new:
                del item["artifact"]
            elif new != old or kind != item["kind"]:
                kind = self.content.artifacts[new].base
        if not kind:
            return False
        if kind != item["kind"]:
            self._require_fit(item, kind)
            item["kind"] = kind
        if item.get("ego"):
            item["ego"] = self.instead("ego", item["ego"])
        if item.get("trap"):
            item["trap"] = self.instead("terrain", item["trap"])
        if randart := item.get("randart"):
            randart[1] = self._ids("ego", randart[1])
        return True

    def _require_fit(self, item: Json, kind: str) -> None:
        category = self.content.categories[self.content.items[kind].category]
        unstackable = item.get("count", 1) > 1 and not category.stacks
        unwearable = item.get("worn") and not item["worn"].endswith(category.slot or "nothing")
        if unstackable or unwearable:
            raise StoreError(
                f"item.{kind} cannot stand in for item.{item['kind']}, some of which are "
                f"{'in stacks' if unstackable else 'being worn'}."
            )

    def condition(self, condition: Json) -> None:
        condition["statuses"] = self._keys("status", condition.get("statuses", {}))
        condition["home"] = self.renamed(condition["home"], "town")

    def origins(self, hero: Json, is_solo: bool, has_upbringing: bool) -> None:
        """Its race, class and mode. A stand-in must be of the same land and the same game."""
        content, was = self.content, dict(hero)
        for field, section in (("race", "race"), ("class_", "class"), ("mode", "mode")):
            hero[field] = self.needed(section, hero[field])

        def require(field: str, suits: bool) -> None:
            if hero[field] != was[field] and not suits:
                section = field.rstrip("_")
                raise StoreError(
                    f"{section}.{hero[field]} cannot stand in for {section}.{was[field]}: "
                    "it belongs to another land, or only one of them is for a solo mode."
                )

        if mode := content.modes.get(hero["mode"]):
            require("mode", bool(mode.solo) == is_solo)
        race, class_ = content.races.get(hero["race"]), content.classes.get(hero["class_"])
        if mode and mode.solo:
            require("race", hero["race"] == mode.solo.race)
            require("class_", hero["class_"] == mode.solo.class_)
        elif race and class_:
            kin = (each for each in content.races.values() if each.land == race.land)
            require("race", race.land == class_.land and bool(race.heritage) == has_upbringing)
            require("class_", any(class_.id in each.classes for each in kin))

    def band(self, band: Json) -> None:
        band["continent"] = self.needed("continent", band["continent"])
        band["echoes"] = [self.renamed(each, "artifact") for each in band.get("echoes", ())]
        self.adventurers(band["companions"])

    def adventurers(self, adventurers: list[Json]) -> None:
        for each in adventurers:
            self.origins(each, is_solo=False, has_upbringing=True)
            each["statuses"] = self._keys("status", each["statuses"])
            self.items(each["items"])

    def mind(self, mind: Json) -> None:
        mind["spells"] = self._ids("spell", mind["spells"])
        mind["lore"] = self._keys("monster", mind["lore"])
        mind["deepest"] = self._keys("dungeon", mind["deepest"])
        for field, *sections in (
            ("kinds", "item"),
            ("tried", "item"),
            ("spells_cast", "spell"),
            ("slain", "monster"),
            ("discovered", "dungeon"),
            ("visited", "dungeon", "town"),
        ):
            mind[field] = [self.renamed(each, *sections) for each in mind[field]]

    def life(self, life: Json) -> None:
        life["monsters"] = [monster for monster in life["monsters"] if self._monster(monster)]

    def _monster(self, monster: list[Any]) -> bool:
        # An array leaves off its last fields while they are at their defaults.
        fields = dict(enumerate(monster))
        monster[_KIND] = self.instead("monster", monster[_KIND])
        self.items(fields.get(_ITEMS) or [])
        if fields.get(_STATUSES):
            monster[_STATUSES] = self._keys("status", monster[_STATUSES])
        if likeness := fields.get(_LIKENESS):
            likeness["spells"] = self._ids("spell", likeness["spells"])
        if not monster[_KIND]:
            carried = fields.get(_ITEMS) or ()
            self.dropped_artifacts |= {item["artifact"] for item in carried if "artifact" in item}
        return bool(monster[_KIND])

    def contents(self, contents: Json) -> None:
        for heap in (*contents["piles"], *contents["shops"].values()):
            self.items(heap["items"])
        contents["piles"] = [pile for pile in contents["piles"] if pile["items"]]
        hidden = {cell: self.instead("terrain", real) for cell, real in contents["hidden"].items()}
        contents["hidden"] = {cell: real for cell, real in hidden.items() if real}

    def theme(self, charter: Json) -> bool:
        """Says whether the floor can be kept."""
        theme = charter["theme"]
        if theme not in self.content.places and theme not in self.content.variants:
            sections = (each for each in ("variant", "town") if f"{each}.{theme}" in self._former)
            charter["theme"] = self.instead(next(sections, "dungeon"), theme)
        return bool(charter["theme"])

    def memory(self, memory: Json) -> bool:
        """Says whether the map can be kept."""
        for glimpse in memory["piles"].values():
            glimpse[0] = self.renamed(glimpse[0], "item")
        return self.squares(memory["terrain"])

    def squares(self, squares: Json) -> bool:
        """Says whether every square still has a terrain."""
        changes, merged = self.changes, bytearray(range(256))
        numbers: dict[str | None, int] = {}
        for terrain_id, number in squares["terrain"].items():
            # The empty id is a square that has not been seen.
            new = terrain_id and self.instead("terrain", terrain_id)
            merged[number] = numbers.setdefault(new, number)
        if self.changes != changes:
            data = zlib.decompress(b64decode(squares["zlib"])).translate(merged)
            squares |= {"zlib": b64encode(zlib.compress(data)).decode(), "terrain": numbers}
        return None not in numbers
