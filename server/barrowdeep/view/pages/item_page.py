"""The details of one item, compared with what is worn."""

from collections.abc import Sequence

from barrowdeep.content.catalogue import Content
from barrowdeep.content.grammar import (
    STAT_NAMES,
    capital,
    clauses,
    counted,
    listed,
    plural,
    pounds,
    said_of_you,
    stat_text,
    with_article,
)
from barrowdeep.content.items import Unmaking
from barrowdeep.rules.characters.figures import Figures, derive
from barrowdeep.rules.items.gear import as_if_worn, slot_for
from barrowdeep.rules.items.item import Item
from barrowdeep.rules.items.shops import is_on_offer
from barrowdeep.rules.player import Player
from barrowdeep.view.items import full_name
from barrowdeep.view.pages.sheet import fighting_rows, rare_rows, searching_text, shooting_rows
from barrowdeep.view.words import power_words as words
from barrowdeep.view.words.descriptions import describe_effects, describe_reactions
from barrowdeep_protocol.replies import Page, Section


def item_page(player: Player, item_id: int, offered: Sequence[Item] = ()) -> Page | None:
    """None unless the item is carried, stored, underfoot, offered or for sale here."""
    floor = player.floor
    stock = floor.shop_at(player.cell)
    ware = stock.find(item_id) if stock else None
    if ware and not is_on_offer(ware, player):
        return None
    at_hand = (
        *offered,
        *player.pack.items,
        *player.locker.items,
        *floor.pile_at(player.cell).items,
    )
    if not (item := ware or next((item for item in at_hand if item.id == item_id), None)):
        return None
    aware = bool(ware) or player.knowledge.knows_kind(item)
    # Everything below reads this, so nothing hidden can show.
    apparent = item.as_it_seems()
    text = _item_text(player, apparent) if aware else []
    if not (aware and item.identified):
        text.append(_how_to_learn(item, aware))
    sections = [Section(rows=[("Weight", pounds(item.weight))], text=text)]
    comparable = aware and (item.identified or item.category.enchants)
    if comparable and not item.worn and (slot := slot_for(player, item)):
        sections.append(_comparison(player, item, slot))
    return Page(capital(full_name(player, item, labelled=bool(ware))), sections)


def _how_to_learn(item: Item, aware: bool) -> str:
    if item.category.veiled:
        return "Identifying it tells only its look. What it does is learnt by trying it."
    if item.category.slot:
        way = "wear it, "
    elif item.category.enchants:
        way = "fire it, "
    elif not aware:
        way = f"{item.category.verb} it, " if item.category.verb else ""
    else:
        way = "search beside it, " if item.kind.chest else ""
    return f"There is more to know: {way}study it or read a scroll of identify."


def _item_text(player: Player, item: Item) -> list[str]:
    kind = item.kind
    if item.artifact:
        # A ring's or amulet's kind is named for a power, which is the least of an artifact's.
        sort = item.category.name if item.category.flavours else kind.name
        text = [item.artifact.description, f"It is {counted(sort, 1)} like no other."]
    else:
        text = [kind.description]
    text += _uses(player, item) + powers_text(item)
    text += describe_reactions(player.realm.content, item.powers, player.level)
    if item.artifact and (doom := item.artifact.unmade):
        text.append(_how_to_unmake(player.realm.content, doom))
    if item.bonus.get("antimagic"):
        text.append(
            "Its field can stop spells near you, and stops your spells, devices and activations."
        )
    if (artifact := item.artifact) and (artifact.users or artifact.least_level > 1):
        classes = player.realm.content.classes
        # Two lands may each have a class of one name.
        names = dict.fromkeys(classes[it].name for it in artifact.users)
        users = listed(map(with_article, names), "or") or "someone"
        text.append(f"Only {users} of level {artifact.least_level} or more can wear it.")
    text.append("It takes both hands." * kind.two_handed)
    if item.artifact and item.artifact.winners_only:
        text.append(
            "Only a winner can wear it."
            + " Anyone else who tries will die." * item.artifact.slays_pretenders
        )
    acid_proof = "acid_proof" in item.traits or any("acid" in its.resists for its in item.powers)
    perils = sorted(
        peril for peril in item.category.destroyed_by if peril != "acid" or not acid_proof
    )
    if not item.is_artifact:
        text.append(f"{capital(listed(perils, 'or'))} can ruin it." if perils else "")
        text.append("Acid cannot harm it." if "acid_proof" in item.traits else "")
    return [paragraph for paragraph in text if paragraph]


def _how_to_unmake(content: Content, doom: Unmaking) -> str:
    perils = listed((content.terrain[terrain].name for terrain in doom.terrain), "or")
    place, victim = content.dungeons[doom.dungeon], content.monsters[doom.weakens]
    return f"Cast into {perils} in {place.name}, it would be unmade and weaken {victim.name}."


def _uses(player: Player, item: Item) -> list[str]:
    content, kind = player.realm.content, item.kind
    text = []
    if item.effects:
        does = describe_effects(content, item.effects, player.level)
        text.append(f"When you {item.verb} it, it {does}.")
    if item.recharge_turns:
        text.append(f"It then needs {item.recharge_turns} turns to recharge.")
    if item.activation and item.activation.mana:
        text.append(f"That costs {item.activation.mana} mana; with less, you faint.")
    if kind.launcher:
        ammo = plural(content.categories[kind.launcher.ammo].name).lower()
        text.append(f"It fires {ammo}, for {kind.launcher.times} times their damage.")
        text.append("It never runs out of them." * bool(kind.launcher.quiver))
        if kind.launcher.on_hit:
            does = describe_effects(content, kind.launcher.on_hit, player.level, "its target")
            text.append(f"A hit {does}.")
    if kind.dice and not item.category.enchants:
        text.append(f"Thrown, it deals {kind.dice} damage.")
    elif item.category.shatters:
        text.append("Thrown, it breaks, and the monster it hits gets the dose.")
    if kind.refillable:
        text.append(f"It can be refilled, and holds {kind.fuel} turns of fuel.")
    if kind.chest:
        text.append("It is opened on the ground, from on it or beside it.")
    if spells := [spell for spell in content.spells.values() if spell.book == kind.id]:
        yours = [spell.name for spell in spells if player.class_.id in spell.classes]
        text.append(f"It holds {listed(spell.name for spell in spells)}.")
        if len(yours) < len(spells):
            text.append(
                f"Your class can learn {f'only {listed(yours)}' if yours else 'none of them'}."
            )
    return text


def powers_text(item: Item) -> list[str]:
    bonus = dict(item.bonus)
    digging = bonus.pop("digging", 0)
    gifts = words.describe_gifts(item.powers, item.traits)
    parts = (
        ("It gives {}.", words.describe_bonuses(bonus)),
        ("It gives {}, even from your pack.", words.describe_bonuses({"digging": digging})),
        ("It deals {}.", words.describe_slays(item.powers)),
        ("Its bearer {}.", gifts),
    )
    text = [sentence.format(clauses(phrases)) for sentence, phrases in parts if phrases]
    if item.cursed and "binding_curse" in item.traits:
        text.append("It is cursed beyond all lifting: once on, it will never come off.")
    elif item.cursed:
        text.append(
            "It is cursed: once on, it will not come off."
            if item.category.slot
            else "It is cursed."
        )
    return text


def _compared_rows(player: Player, figures: Figures, bow: Item | None) -> list[tuple[str, str]]:
    return [
        *fighting_rows(player, figures),
        *shooting_rows(player, figures, bow),
        *((capital(STAT_NAMES[stat]), stat_text(value)) for stat, value in figures.stats.items()),
        ("Hit points", str(figures.max_hp)),
        ("Mana", str(figures.max_mana)),
        ("Stealth", str(figures.stealth)),
        ("Searching", searching_text(figures)),
        ("Infravision", str(figures.infravision)),
        *((label, text) for label, _, text in rare_rows(figures)),
    ]


def _gifts_only_in(figures: Figures, others: Figures) -> list[str]:
    gifts = words.describe_gifts([], figures.traits - others.traits)
    return gifts + words.describe_defences(
        figures.resists - others.resists - others.immune,
        figures.immune - others.immune,
        figures.senses - others.senses if "all" not in others.senses else (),
    )


def _comparison(player: Player, item: Item, slot: str) -> Section:
    worn, bow, apparent = player.pack.worn_in(slot), player.pack.worn_in("bow"), item.as_it_seems()
    before, after = player.figures, derive(player, as_if_worn(player, apparent, slot))
    rows = [
        (label, f"{old} -> {new}")
        for (label, old), (_, new) in zip(
            _compared_rows(player, before, bow),
            _compared_rows(player, after, apparent if slot == "bow" else bow),
            strict=True,
        )
        if old != new
    ]
    changes = (("Gained", _gifts_only_in(after, before)), ("Lost", _gifts_only_in(before, after)))
    text = [f"{label}: {clauses(map(said_of_you, gifts))}." for label, gifts in changes if gifts]
    if not (rows or text):
        text.append("Your figures would not change.")
    if not item.identified:
        text.append("That is if it has no enchantment and no curse.")
    if worn and worn.cursed:
        text.append("A curse holds the one you have on.")
    return Section(
        f"In place of {full_name(player, worn)}" if worn else "If you wore it", rows, text
    )
