"""Equipment slots."""

from dataclasses import replace
from typing import get_args

from barrowdeep.content.vocabulary import Slot
from barrowdeep.rules.events import Reason, RefusedError
from barrowdeep.rules.items.item import Item
from barrowdeep.rules.player import Player

_PAIRED = {"ring": ("left_ring", "right_ring")}
SLOTS = [slot for sort in get_args(Slot) for slot in _PAIRED.get(sort, (sort,))]


def slot_for(player: Player, item: Item) -> str | None:
    """An empty slot if there is one, or else one whose item will come off."""
    if not (sort := item.category.slot):
        return None

    def reluctance(slot: str) -> int:
        worn = player.pack.worn_in(slot)
        return 1 + worn.cursed if worn else 0

    return min(_PAIRED.get(sort, (sort,)), key=reluctance)


def as_if_worn(player: Player, item: Item, slot: str) -> tuple[Item, ...]:
    rest = (
        replace(held, worn=None) if held.worn == slot else held
        for held in player.pack.items
        if held.id != item.id
    )
    return (*rest, replace(item, worn=slot))


def worn_armour(player: Player) -> list[Item]:
    return [item for item in player.pack.items if item.worn and "ac" in item.category.enchants]


def require_fit(player: Player, item: Item) -> None:
    """Refuses what is not for this character's calling, level or free hands."""
    profession, artifact = player.class_.profession, item.artifact
    is_armour = "ac" in item.category.enchants
    if profession and is_armour and item.weight > 10 * profession.heaviest_armour:
        raise RefusedError(Reason.TOO_HEAVY, player.class_.name)
    weapon = player.pack.worn_in("weapon")
    if (item.kind.two_handed and player.pack.worn_in("shield")) or (
        item.category.slot == "shield" and weapon and weapon.kind.two_handed
    ):
        raise RefusedError(Reason.BOTH_HANDS)
    if artifact and (
        player.level < artifact.least_level
        or (artifact.users and player.class_.id not in artifact.users)
    ):
        raise RefusedError(Reason.NOT_A_USER)
