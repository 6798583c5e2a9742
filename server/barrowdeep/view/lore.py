"""The monster memory: what a character has learnt of each kind."""

from barrowdeep.content.monsters import Blow, MonsterKind
from barrowdeep.rules.characters.knowledge import Lore
from barrowdeep.rules.player import Player
from barrowdeep.view import power_words as words
from barrowdeep.view.grammar import (
    capital,
    listed,
    plural,
    speed_text,
)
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
