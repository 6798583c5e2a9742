"""The details of one item, compared with what is worn."""

from barrowdeep.rules.characters.figures import derive
from barrowdeep.rules.items.gear import as_if_worn, slot_for
from barrowdeep.rules.items.item import Item
from barrowdeep.rules.player import Player
from barrowdeep.view import descriptions as words
from barrowdeep.view.grammar import (
    STAT_NAMES,
    capital,
    listed,
    plural,
    pounds,
    stat_text,
)
from barrowdeep.view.items import full_name
from barrowdeep.view.sheet import fighting_rows
from barrowdeep_protocol.replies import Page, Section


def item_page(player: Player, item_id: int) -> Page | None:
    """None unless the item is carried, underfoot or for sale here."""
    floor = player.floor
    stock = floor.shop_at(player.cell)
    ware = stock.find(item_id) if stock else None
    if not (item := ware or player.pack.find(item_id) or floor.pile_at(player.cell).find(item_id)):
        return None
    aware = bool(ware) or player.knowledge.knows_kind(item)
    text = _item_text(player, item) if aware else []
    if not (aware and item.identified):
        text.append(
            "There is more to know: use or wear it, study it, or read a scroll of identify."
        )
    sections = [Section(rows=[("Weight", pounds(item.weight))], text=text)]
    if aware and item.identified and not item.worn and (slot := slot_for(player, item)):
        sections.append(_comparison(player, item, slot))
    return Page(capital(full_name(player, item, labelled=bool(ware))), sections)


def _item_text(player: Player, item: Item) -> list[str]:
    content, kind, known = player.realm.content, item.kind, item.identified
    artifact = item.artifact if known else None
    text = [artifact.description if artifact else kind.description]
    if effects := item.effects if known else kind.effects:
        does = words.describe_effects(content, effects, player.level)
        text.append(f"When you {item.verb if known else item.category.verb} it, it {does}.")
        if item.recharge_turns:
            text.append(f"It then needs {item.recharge_turns} turns to recharge.")
        if item.activation and item.activation.mana:
            text.append(f"That costs {item.activation.mana} mana; with less, you faint.")
    if kind.launcher:
        ammo = plural(content.categories[kind.launcher.ammo].name).lower()
        text.append(f"It fires {ammo}, for {kind.launcher.times} times their damage.")
    if kind.dice and not item.category.enchants:
        text.append(f"Thrown, it deals {kind.dice} damage.")
    if spells := [spell.name for spell in content.spells.values() if spell.book == kind.id]:
        usable = any(
            player.class_.id in spell.classes
            for spell in content.spells.values()
            if spell.book == kind.id
        )
        text.append(f"It holds {listed(spells)}." + " You cannot read it." * (not usable))
    if known:
        text += powers_text(item)
    if item.category.destroyed_by and not artifact:
        text.append(f"{capital(listed(sorted(item.category.destroyed_by), 'or'))} can ruin it.")
    return [paragraph for paragraph in text if paragraph]


def powers_text(item: Item) -> list[str]:
    parts = (
        ("It gives {}.", words.describe_bonuses(item.bonus)),
        ("It deals {}.", words.describe_slays(item.powers)),
        ("Its bearer {}.", words.describe_gifts(item.powers, item.traits)),
        ("It is {}, and will not come off.", ["cursed"] * item.cursed),
    )
    return [sentence.format(listed(phrases)) for sentence, phrases in parts if phrases]


def _comparison(player: Player, item: Item, slot: str) -> Section:
    worn = player.pack.worn_in(slot)
    after = derive(player, as_if_worn(player, item, slot))
    rows = [
        (label, f"{old} -> {new}")
        for (label, old), (_, new) in zip(
            fighting_rows(player, player.figures), fighting_rows(player, after), strict=True
        )
        if old != new
    ]
    rows += [
        (capital(STAT_NAMES[stat]), f"{stat_text(old)} -> {stat_text(after.stats[stat])}")
        for stat, old in player.figures.stats.items()
        if old != after.stats[stat]
    ]
    heading = f"In place of {full_name(player, worn)}" if worn else "If you wore it"
    lost = words.describe_gifts(worn.powers, worn.traits - after.traits) if worn else []
    text = [f"With what you wear now, you are one who {listed(lost)}."] if lost else []
    return Section(
        heading, rows, text or ([] if rows else ["Your fighting figures would not change."])
    )
