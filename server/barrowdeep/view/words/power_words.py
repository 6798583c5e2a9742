"""Words for what gear, races and statuses confer, and for sorts of monster."""

from collections.abc import Iterable, Mapping, Sequence

from barrowdeep.content.grammar import STAT_NAMES, listed, numbered, plural
from barrowdeep.content.powers import Powers
from barrowdeep.content.vocabulary import STATS, SUSTAINS, Bonus, Element, Stat, Trait
from barrowdeep.rules.characters.figures import Figures

BONUSES: dict[Bonus, str] = {
    "to_hit": "to hit",
    "to_dam": "damage",
    "ac": "armour",
    "skill": "fighting skill",
    "max_hp": "hit points",
    "max_mana": "mana",
    "blows": "blows",
    "luck": "luck",
    "magic_resistance": "magic resistance",
    "spell_power": "spell power",
    "antimagic": "anti-magic",
    "speed": "speed",
    "stealth": "stealth",
    "search": "searching",
    "perception": "perception",
    "infravision": "infravision",
    "digging": "digging",
    "light": "light radius",
}
BONUSES.update(STAT_NAMES.items())
_BRIEF = BONUSES | {"skill": "skill", "max_hp": "HP", "light": "light"}
_BRIEF.update((stat, stat.upper()) for stat in STATS)
_MOST_IN_BRIEF = 2


def _sustained(stats: Sequence[Stat]) -> str:
    names = listed((STAT_NAMES[stat] for stat in stats), "or")
    return f"cannot be drained of {'any stat' if len(stats) == len(STATS) else names}"


TRAITS: dict[Trait, str] = {
    "free_action": "cannot be slowed or paralysed",
    "see_invisible": "sees invisible things",
    "regeneration": "recovers health and mana faster at a cost in food",
    "mana_regeneration": "regains mana twice as fast",
    "slow_digestion": "needs less food",
    "feather_fall": "takes no harm from falls",
    "levitation": "floats over traps, gaps and bad ground",
    "fearless": "knows no fear",
    "never_blind": "cannot be blinded",
    "hold_life": "cannot be drained of experience",
    "aggravates": "wakes every monster near",
    "teleports": "is teleported now and then",
    "invulnerable": "takes no damage",
    "protected_from_evil": "cannot be attacked by evil of equal or lower level",
    "confusing_touch": "confuses the next monster struck",
    "acid_proof": "is proof against acid",
    "binding_curse": "can never be freed of its curse",
    "reflects": "turns aside half of all bolts and missiles",
    "resists_teleport": "resists half of all hostile teleports",
    "anchored": "cannot be teleported or recalled",
    "anchor_field": "stops all teleporting and recall nearby",
    "martyr": "cannot be afflicted, teleported or healed",
    "sheltered": "is shielded from most harm",
    "spent": "cannot bear martyrdom",
    "vigorous": "has twice the hit points",
    "silenced": "cannot cast spells",
    "bores_walls": "bores through walls",
    "aquatic": "never leaves the water",
    "blind": "cannot see",
    "confused": "stumbles about",
    "afraid": "dares not strike",
    "paralysed": "cannot act",
    "poisoned": "loses health to poison",
    "hallucinating": "mistakes one monster for another",
    "invisible": "is invisible",
    "cold_blooded": "gives off no heat",
    "never_moves": "never moves",
    "opens_doors": "opens doors",
    "bashes_doors": "bashes down doors",
    "passes_walls": "passes through walls",
    "breeds": "breeds",
    "never_mends": "mends only by binding wounds or by magic",
    "friendly": "fights at your side",
    "relentless": "is beyond all magic, and always knows the way to you",
    "coward": "runs when badly hurt",
    "takes_items": "picks things up",
    "never_sleeps": "cannot be put to sleep",
    "never_confused": "cannot be confused",
}
TRAITS.update({trait: _sustained([stat]) for stat, trait in SUSTAINS.items()})

# Other tags are nouns, such as "orc".
_TAGS = {
    "evil": "evil monster~",
    "undead": "undead monster~",
    "monster": "monstrosity~",
    "nazgul": "Ringwraith~",
    "nonliving": "lifeless thing~",
    "lesser_undead": "lesser undead monster~",
    "greater_undead": "lesser or greater undead monster~",
    "orc_kin": "creature~ of the orc-holds",
    "rock_dweller": "rock-dweller~",
}
_OF_THE_ITEM: frozenset[Trait] = frozenset(("acid_proof", "binding_curse"))


def element_text(element: Element) -> str:
    return element.replace("_", " ")


def tagged(tag: str | None) -> str:
    """The name of a monster with that tag, with ~ for its plural."""
    return _TAGS.get(tag, f"{tag.replace('_', ' ')}~") if tag else "monster~"


def describe_bonuses(bonus: Mapping[Bonus, int], names: Mapping[Bonus, str] = BONUSES) -> list[str]:
    """In the order of `names`, so that two items are easy to compare."""
    every_stat = bonus.get("str") if len({bonus.get(stat) for stat in STATS}) == 1 else None
    phrases = [f"{every_stat:+} to every stat"] if every_stat else []
    for name, words in names.items():
        if (amount := bonus.get(name)) and not (every_stat and name in STATS):
            unit = "%" * (name in ("antimagic", "magic_resistance", "spell_power"))
            noun = "blow" if name == "blows" and abs(amount) == 1 else words
            phrases.append(f"{amount:+}{unit} {noun}")
    return phrases


def bonuses_in_brief(bonus: Mapping[Bonus, int]) -> str:
    """For an item's name, which must fit in a list. Its own order puts the chief ones first."""
    phrases = describe_bonuses(bonus, {name: _BRIEF[name] for name in bonus})
    more = len(phrases[_MOST_IN_BRIEF:])
    return ", ".join(phrases[:_MOST_IN_BRIEF] + [f"{more} more"] * bool(more))


def describe_steady_bonuses(powers: Powers) -> list[str]:
    """Those of a race or a status, which are not rolled."""
    return describe_bonuses({name: powers.steady(name) for name in powers.bonus})


def describe_defences(
    resists: Iterable[Element], immune: Iterable[Element], senses: Iterable[str]
) -> list[str]:
    proof, tags = set(immune), sorted(set(senses))
    parts = (
        ("resists {}", sorted(map(element_text, set(resists) - proof))),
        ("is immune to {}", sorted(map(element_text, proof))),
        (
            "senses {} nearby",
            ["every mind"] if "all" in tags else [plural(tagged(t)) for t in tags],
        ),
    )
    return [phrase.format(listed(names)) for phrase, names in parts if names]


def describe_antimagic(figures: Figures) -> str:
    reach = numbered("square~", figures.antimagic_radius)
    return f"{figures.antimagic}% within {reach}" if figures.antimagic else "none"


def describe_gifts(sources: Sequence[Powers], traits: Iterable[Trait]) -> list[str]:
    """Phrases about the bearer."""
    held = set(traits)
    stats = [stat for stat, trait in SUSTAINS.items() if trait in held]
    others = sorted(held - _OF_THE_ITEM - set(SUSTAINS.values()))
    defences = describe_defences(
        (element for powers in sources for element in powers.resists),
        (element for powers in sources for element in powers.immune),
        (tag for powers in sources for tag in powers.senses),
    )
    return [TRAITS[trait] for trait in others] + [_sustained(stats)] * bool(stats) + defences


def hurt_by(element: Element) -> str:
    """Completes "monsters ..."."""
    return "made of stone" if element == "stone_to_mud" else f"hurt by {element_text(element)}"


def describe_slays(sources: Iterable[Powers]) -> list[str]:
    """Greatest first. Only the greatest counts against any one foe, so the others go unsaid."""
    best: dict[str, float] = {}
    for slay in (slay for powers in sources for slay in powers.slays):
        foes = f"those {hurt_by(slay.element)}" if slay.element else plural(tagged(slay.tag))
        best[foes] = max(slay.times, best.get(foes, 0))
    return [
        f"x{times:g} damage to {listed(foes for foes in best if best[foes] == times)}"
        for times in sorted(set(best.values()), reverse=True)
    ]
