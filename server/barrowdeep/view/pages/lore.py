"""The monster memory: what a character has learnt of each kind."""

from collections import Counter

from barrowdeep.content.grammar import (
    capital,
    listed,
    plural,
    speed_text,
)
from barrowdeep.content.monsters import Blow, MonsterKind
from barrowdeep.rules.characters.knowledge import Lore
from barrowdeep.rules.monsters.monster import Monster
from barrowdeep.rules.player import Player
from barrowdeep.view.words import power_words as words
from barrowdeep_protocol.replies import Bestiary, BestiaryEntry, Page, Section

# Kills after which a monster's toughness, and then the dice of its blows, are known.
_KILLS_FOR_DEFENCES = 3
_KILLS_FOR_DICE = 6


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


def in_view_page(player: Player) -> Page:
    """Nearest first."""
    sight, distance = player.sight, player.floor.grid.distance
    seen = [it for it in list(sight.candidates()) if isinstance(it, Monster) and sight.sees(it)]
    if "hallucinating" in player.traits and seen:
        return Page("In view", [Section(text=["Nothing holds its shape long enough to name."])])
    seen.sort(key=lambda monster: distance(player.cell, monster.cell))
    sections = []
    for (kind, unaware), count in Counter((it.kind, it.sleep > 0) for it in seen).items():
        notes = ", ".join(filter(None, (str(count) * (count > 1), "unaware" * unaware)))
        glyph = kind.glyph.lower() if unaware and player.run else kind.glyph
        heading = f"{glyph}  {capital(kind.name)}" + f" ({notes})" * bool(notes)
        sections.append(Section(heading, [], [kind.description]))
    return Page("In view", sections or [Section(text=["No monster is in view."])])


def monster_page(player: Player, kind_id: str) -> Page | None:
    """None for a kind the character has never met."""
    if not (lore := player.knowledge.lore.get(kind_id)):
        return None
    kind = player.realm.content.monsters[kind_id]
    rows = [("Killed", str(lore.kills)), ("Speed", speed_text(kind.speed))]
    if lore.kills:
        worth = ("Worth to you", f"{kind.exp * kind.level / player.level:.1f} experience")
        rows += [("Depth", str(kind.level)), *[worth] * bool(kind.exp)]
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
            "It is counted among {}.",
            [
                plural(words.tagged(tag))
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
