"""Nothing kills a prepared character from full health at one stroke, but for one famous breath."""

import numpy as np

from barrowdeep.content import effects as fx
from tests.support.props import CONTENT

BASIC = ("fire", "cold", "acid", "lightning")


def frailest_prepared(depth):
    """The hit points and armour of an average Human Mage of the level for a depth."""
    level = int(np.interp(depth, (1, 2, 8, 21, 33, 44, 60, 75), (1, 4, 10, 20, 27, 32, 36, 40)))
    die = CONTENT.races["human"].hit_die + CONTENT.classes["mage"].hit_die
    from_constitution = int(np.interp(level, (25, 30, 35), (0, 2, 4)))
    return die + (level - 1) * (die + 1) / 2 + from_constitution * level, 2 * level


def hardest_stroke(kind, depth, armour):
    def felt(amount, element):
        return amount / 3 if element in BASIC and depth >= 20 else amount

    strokes = [0]
    for blow in kind.blows:
        attack = CONTENT.attacks[blow.attack]
        most = 0 if attack.dice_drain_exp else felt(blow.dice.bounds()[1], attack.element)
        strokes.append(most * (1 - armour / 200 * attack.armour_softens))
    for effect in fx.flatten(
        it for name in kind.abilities for it in CONTENT.abilities[name].effects
    ):
        if isinstance(effect, fx.Breath):
            strongest = CONTENT.element(effect.element).strongest_breath
            strokes.append(felt(min(strongest, kind.hp.mean() / effect.divisor), effect.element))
        elif isinstance(effect, fx.Damage | fx.Ball):
            strokes.append(felt(effect.amount.bounds(kind.level)[1], effect.element))
    return max(strokes)


def test_only_the_multi_hued_dragon_kills_at_a_stroke():
    land = CONTENT.dungeons["orc_cave"].land
    deadly = []
    for kind in CONTENT.monsters.values():
        if kind.land == land and not kind.mimics:
            depth = CONTENT.bosses[kind.id].last_depth if kind.id in CONTENT.bosses else kind.level
            hp, armour = frailest_prepared(depth)
            deadly += [kind.id] * (hardest_stroke(kind, depth, armour) > hp)
    assert deadly == ["ancient_multi_hued_dragon"]
