"""Which spells a character can read, learn and cast, and how reliably."""

from barrowdeep.content.characters import Spell, SpellTerms
from barrowdeep.rules.characters.tables import mind_bonus
from barrowdeep.rules.player import Player


def terms_for(player: Player, spell: Spell) -> SpellTerms:
    return spell.classes[player.class_.id]


def readable(player: Player) -> list[Spell]:
    """The class's spells in the books carried."""
    if not player.class_.casting:
        return []
    books = {item.kind.id for item in player.pack.items}
    spells = player.realm.content.spells.values()
    return [spell for spell in spells if spell.book in books and player.class_.id in spell.classes]


def learnable(player: Player) -> list[Spell]:
    known = player.knowledge.spells
    if len(known) >= player.figures.spells_allowed:
        return []
    return [
        spell
        for spell in readable(player)
        if spell.id not in known and terms_for(player, spell).level <= player.level
    ]


def is_castable(player: Player, spell: Spell) -> bool:
    """A spell stays learnt when levels are lost, but is out of reach until they come back."""
    return spell.id in player.knowledge.spells and terms_for(player, spell).level <= player.level


def failure_percent(player: Player, spell: Spell, mana_lacking: int = 0) -> int:
    terms, casting = terms_for(player, spell), player.class_.casting
    bonus = mind_bonus(player.figures.stats[casting.stat]) if casting else 0
    figure = terms.fail - 3 * (player.level - terms.level) - 3 * (bonus - 1) + 5 * mana_lacking
    return max(5, min(95, figure))
