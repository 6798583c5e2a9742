"""Which spells a character can read, learn and cast, and how reliably."""

from functools import cache
from math import inf

from barrowdeep.content.catalogue import Content
from barrowdeep.content.characters import Spell, SpellTerms
from barrowdeep.content.continents import Profession
from barrowdeep.rules.characters.schooling import spell_level
from barrowdeep.rules.characters.tables import mind_bonus
from barrowdeep.rules.player import Player


def terms_for(player: Player, spell: Spell) -> SpellTerms:
    if (profession := player.class_.profession) and (level := spell_level(profession, spell)):
        return SpellTerms(level=level, mana=spell.cost, fail=0, exp=0)
    return spell.classes[player.class_.id]


@cache
def _of_schools(content: Content, profession: Profession) -> list[Spell]:
    spells = (spell for spell in content.spells.values() if spell_level(profession, spell))
    return sorted(spells, key=lambda spell: spell.cost)


def readable(player: Player) -> list[Spell]:
    """The class's spells in the books carried; or, cheapest first, those of its schools."""
    if profession := player.class_.profession:
        return _of_schools(player.realm.content, profession)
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
    if profession := player.class_.profession:
        return (spell_level(profession, spell) or inf) <= player.level
    return spell.id in player.knowledge.spells and terms_for(player, spell).level <= player.level


def failure_percent(player: Player, spell: Spell, mana_lacking: int = 0) -> int:
    if profession := player.class_.profession:
        return profession.hampered if player.pack.worn_in("body") else 0
    terms, casting = terms_for(player, spell), player.class_.casting
    bonus = mind_bonus(player.figures.stats[casting.stat]) if casting else 0
    figure = terms.fail - 3 * (player.level - terms.level) - 3 * (bonus - 1) + 5 * mana_lacking
    return max(5, min(95, figure))
