"""Items to and from their saved form."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import asdict

from barrowdeep.content.catalogue import Content
from barrowdeep.rules.items.item import Item, Randart
from barrowdeep.store.forms.documents import SavedItem, defined


def save_items(items: Iterable[Item]) -> list[SavedItem]:
    return [
        SavedItem(
            item.id,
            item.kind.id,
            item.count,
            item.bonus,
            item.ego.id if item.ego else None,
            item.artifact.id if item.artifact else None,
            item.cursed,
            item.identified,
            item.charges,
            item.fuel,
            item.cooldown,
            item.lock,
            item.trap,
            item.inscription,
            item.paid,
            item.worn,
            (item.randart.name, [ego.id for ego in item.randart.egos]) if item.randart else None,
            item.economy,
            runes=item.runes,
        )
        for item in items
    ]


def load_items(content: Content, saved: Iterable[SavedItem]) -> tuple[Item, ...]:
    return tuple(_load_item(content, item) for item in saved)


def _load_item(content: Content, saved: SavedItem) -> Item:
    kind = defined(content.items, saved.kind, "item")
    if saved.trap:
        defined(content.terrain, saved.trap, "terrain")
    references: dict[str, Any] = {
        "kind": kind,
        "category": content.categories[kind.category],
        "ego": saved.ego and defined(content.egos, saved.ego, "ego"),
        "artifact": saved.artifact and defined(content.artifacts, saved.artifact, "artifact"),
    }
    if saved.randart:
        name, egos = saved.randart
        references["randart"] = Randart(
            name, tuple(defined(content.egos, ego, "ego") for ego in egos)
        )
    return Item(**asdict(saved) | references)
