"""How much harm a kind of monster can be expected to do to this character."""

from collections.abc import Collection
from dataclasses import dataclass, field

from barrowdeep.bench.player.adventurer.physique import Physique, actions_a_turn, chance_to_hit
from barrowdeep.content import effects as fx
from barrowdeep.content.catalogue import Content
from barrowdeep.content.monsters import MonsterKind
from barrowdeep.content.vocabulary import Element


@dataclass
class Menace:
    """Damage is for each of its own moves."""

    kind: MonsterKind
    hp: float
    moves: float
    """In a turn at normal speed."""
    melee: float = 0
    worst_melee: float = 0
    """With every blow landing."""
    magic: float = 0
    worst_magic: float = 0
    breath: float = 0
    """At full health, as is `worst_breath`."""
    worst_breath: float = 0
    paralyses: bool = False
    spoils: bool = False
    """Its touch does lasting harm to stats, experience or gear."""
    elements: set[str] = field(default_factory=set)


def menace_of(content: Content, kind: MonsterKind, me: Physique, wards: Collection[str]) -> Menace:
    """`wards` are the elements resisted for the moment."""
    menace = Menace(kind, kind.hp.mean(), actions_a_turn(kind.speed))

    def share(element: Element | None) -> float:
        if element is None:
            return 1
        menace.elements.add(element)
        taken, out_of = content.element(element).resisted
        layers = (element in me.resists) + (element in wards)
        return 0 if element in me.immune else (taken / out_of) ** layers

    casts = 1 / kind.casts_one_in if kind.abilities else 0
    for blow in kind.blows:
        attack = content.attacks[blow.attack]
        damage = 0 if attack.dice_drain_exp else blow.dice.mean() * share(attack.element)
        damage *= 1 - max(0, me.ac) / 200 if attack.armour_softens else 1
        lands = chance_to_hit(attack.power + 3 * kind.level, me.ac)
        menace.melee += damage * lands * (1 - casts) * (1 - kind.erratic / 100)
        menace.worst_melee += damage
        menace.spoils |= attack.dice_drain_exp and "hold_life" not in me.traits
        _note_side_effects(content, menace, me, attack.effects)
    for ability in (content.abilities[it] for it in kind.abilities):
        often = casts / len(kind.abilities)
        _note_side_effects(content, menace, me, ability.effects)
        for effect in fx.flatten(ability.effects):
            if isinstance(effect, fx.Breath):
                most = content.element(effect.element).strongest_breath
                damage = min(most, menace.hp / effect.divisor) * share(effect.element)
                menace.breath += damage * often
                menace.worst_breath = max(menace.worst_breath, damage)
            elif isinstance(effect, fx.Damage | fx.Ball):
                damage = effect.amount.mean(kind.level) * share(effect.element)
                saved = me.save / 100 if isinstance(effect, fx.Damage) and effect.save else 0
                menace.magic += damage * often * max(0, 1 - saved)
                menace.worst_magic = max(menace.worst_magic, damage * 1.15)
            elif isinstance(effect, fx.Summon):
                menace.magic += often * kind.level * effect.count.mean()
    return menace


def _note_side_effects(content: Content, menace: Menace, me: Physique, effects: fx.Effects) -> None:
    for effect in fx.flatten(effects):
        if isinstance(effect, fx.Afflict):
            holds = "paralysed" in content.statuses[effect.status].powers.traits
            menace.paralyses |= holds and "free_action" not in me.traits
        elif isinstance(effect, fx.DrainStat):
            menace.spoils |= f"sustain_{effect.stat}" not in me.traits
        elif isinstance(effect, fx.Disenchant):
            menace.spoils |= "disenchantment" not in me.resists
