"""The character sheet, item details and the monster memory."""

from math import ceil

from barrowdeep.content.monsters import Blow, MonsterKind
from barrowdeep.rules.characters import tables
from barrowdeep.rules.characters.experience import exp_to_advance
from barrowdeep.rules.characters.figures import Figures, derive
from barrowdeep.rules.characters.knowledge import Lore
from barrowdeep.rules.combat.rolls import attack_power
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
    speed_text,
    stat_text,
)
from barrowdeep.view.items import full_name
from barrowdeep.view.panel import hunger_text
from barrowdeep_protocol.replies import Bestiary, BestiaryEntry, Page, Section

# Kills after which a monster's toughness, and then the dice of its blows, are known.
_KILLS_FOR_DEFENCES = 3
_KILLS_FOR_DICE = 6


def _fighting_rows(player: Player, figures: Figures) -> list[tuple[str, str]]:
    weapon = figures.weapon
    to_hit = figures.to_hit + figures.weapon_to_hit
    to_dam = figures.to_dam + (weapon.bonus.get("to_dam", 0) if weapon else 0)
    dice = weapon.dice if weapon else None
    per_turn = max(0, (dice.mean() if dice else 1) + to_dam) * figures.blows
    power = attack_power(figures.melee, to_hit, player.level * player.class_.growth.melee, True)
    return [
        ("Armour", str(figures.ac)),
        ("Blows", f"{figures.blows} of {dice or 1}{to_dam:+}"),
        ("Damage a turn", f"{per_turn:.1f}"),
        ("Melee skill", str(power)),
        ("Speed", speed_text(figures.speed)),
        ("Light", str(figures.light)),
    ]


def character_sheet(player: Player) -> Page:
    figures, content = player.figures, player.realm.content
    needed = exp_to_advance(player.race, player.class_, player.level)
    drained = f" (drained from {int(player.peak_exp)})" if player.exp < player.peak_exp else ""
    life = [
        ("Level", f"{player.level}, {player.class_.titles[player.level - 1]}"),
        ("Experience", f"{int(player.exp)}{drained}"),
        ("Next level at", str(ceil(needed)) if needed else "none"),
        ("Hit points", f"{player.hp}/{player.max_hp}"),
        ("Mana", f"{player.mana}/{figures.max_mana}"),
        ("Lives", str(player.lives)),
        ("Gold", str(player.gold)),
        ("Hunger", hunger_text(player.food) or "Fed"),
        ("Load", f"{pounds(figures.load)} of {pounds(figures.load_limit)}"),
    ]
    stats = [
        (
            capital(STAT_NAMES[stat]),
            stat_text(value)
            + (
                f" (drained from {stat_text(player.peak_stats[stat])})"
                if player.stats[stat] < player.peak_stats[stat]
                else ""
            ),
        )
        for stat, value in figures.stats.items()
    ]
    bow = player.pack.worn_in("bow")
    bow_to_hit = figures.to_hit + (bow.bonus.get("to_hit", 0) if bow else 0)
    skills = [
        (
            "Bow skill",
            str(
                attack_power(
                    figures.bows, bow_to_hit, player.level * player.class_.growth.bows, True
                )
            ),
        ),
        ("Saving throw", f"{max(0, min(100, figures.save))}%"),
        ("Disarming", str(figures.disarm)),
        ("Devices", str(figures.device)),
        ("Searching", f"{figures.search}%, 1 step in {figures.search_interval}"),
        ("Stealth", str(figures.stealth)),
        ("Infravision", f"{figures.infravision} squares"),
        ("Prices", f"{tables.chr_price(figures.stats['chr'])}%"),
    ]
    resists = figures.resists | figures.timed_resists
    doubled = figures.resists & figures.timed_resists
    gifts = [f"resists {element}{' doubly' * (element in doubled)}" for element in sorted(resists)]
    gifts += words.describe_gifts([], figures.traits)
    timers = [
        (content.statuses[status].label, f"{turns} turns")
        for status, turns in player.statuses.items()
    ]
    depths = [
        (content.dungeons[place].name, f"depth {depth}")
        for place, depth in player.knowledge.deepest.items()
    ]
    sections = [
        Section(rows=life),
        Section("Stats", stats),
        Section("Fighting", _fighting_rows(player, figures)),
        Section("Skills", skills),
        Section("Powers", timers, [f"{player.name} {listed(gifts)}."] if gifts else []),
        Section("Deepest", depths),
    ]
    title = f"{player.name}, {player.race.name} {player.class_.name}"
    return Page(title, [section for section in sections if section.rows or section.text])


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
            _fighting_rows(player, player.figures), _fighting_rows(player, after), strict=True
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


def bestiary(player: Player) -> Bestiary:
    monsters = player.realm.content.monsters
    met = sorted(
        (monsters[kind_id] for kind_id in player.knowledge.lore), key=lambda kind: kind.name.lower()
    )
    lore = player.knowledge.lore
    return Bestiary(
        [
            BestiaryEntry(kind.id, kind.name, kind.glyph, kind.colour, lore[kind.id].kills)
            for kind in met
        ]
    )


def monster_page(player: Player, kind_id: str) -> Page | None:
    """None for a kind the character has never met."""
    if not (lore := player.knowledge.lore.get(kind_id)):
        return None
    kind = player.realm.content.monsters[kind_id]
    rows = [("Killed", str(lore.kills)), ("Speed", speed_text(kind.speed))]
    if lore.kills:
        rows += [
            ("Depth", str(kind.level)),
            ("Worth to you", f"{kind.exp * kind.level / player.level:.1f} experience"),
        ]
    if lore.kills >= (1 if kind.unique else _KILLS_FOR_DEFENCES):
        rows += [("Hit points", f"about {kind.hp.mean():.0f}"), ("Armour", str(kind.ac))]
    learnt = _learnt(player, kind, lore) or ["You have seen nothing yet of how it fights."]
    return Page(
        capital(kind.name), [Section(text=[kind.description]), Section(rows=rows, text=learnt)]
    )


def _learnt(player: Player, kind: MonsterKind, lore: Lore) -> list[str]:
    content = player.realm.content

    def blow_text(blow: Blow) -> str:
        dice = f"({blow.dice})" if lore.kills >= _KILLS_FOR_DICE and blow.dice.bounds()[1] else ""
        return " ".join(filter(None, (blow.verb, "you", content.attacks[blow.attack].name, dice)))

    def noticed(sort: str, among: object) -> bool:
        return f"{sort}:{among}" in lore.noticed

    parts = (
        (
            "It {}.",
            [blow_text(blow) for index, blow in enumerate(kind.blows) if noticed("blow", index)],
        ),
        (
            "It can {}.",
            [
                content.abilities[name].name
                for name in dict.fromkeys(kind.abilities)
                if noticed("ability", name)
            ],
        ),
        (
            "It {}.",
            [words.TRAITS[trait] for trait in sorted(kind.traits) if noticed("trait", trait)],
        ),
        (
            "It counts as {}.",
            [
                tag.replace("_", " ")
                for tag in sorted(kind.tags)
                if lore.kills or noticed("tag", tag)
            ],
        ),
        (
            "It resists {}.",
            [words.element_text(e) for e in sorted(kind.resists) if noticed("resists", e)],
        ),
        (
            "It is hurt by {}.",
            [words.element_text(e) for e in sorted(kind.vulnerable) if noticed("vulnerable", e)],
        ),
    )
    return [sentence.format(listed(phrases)) for sentence, phrases in parts if phrases]
