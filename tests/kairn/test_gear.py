"""The arms and armour in their order of worth, and what the artifacts add."""

from itertools import pairwise

import pytest

from barrowdeep.rules.characters.experience import set_exp
from barrowdeep.rules.characters.schooling import earned_level
from barrowdeep_protocol.commands import TakeOff, Use, Walk, Wear
from tests.kairn.venture import Venture
from tests.support.scene import built_in_content

ITEMS = built_in_content().items
ARMS = ["dagger", "short_sword hand_axe", "long_sword mace", "battle_axe hammer", "great_sword"]


@pytest.mark.parametrize(
    ("figure", "ranks"),
    [
        (
            lambda kind: kind.dice.mean(),
            [
                "dagger",
                "short_sword hand_axe",
                "long_sword mace",
                "battle_axe hammer",
                "great_sword",
            ],
        ),
        (lambda kind: kind.launcher.times, ["short_bow", "long_bow"]),
        (
            lambda kind: kind.ac,
            ["cloak", "leather_vest", "chain_vest", "full_chain", "breast_plate", "full_plate"],
        ),
        (lambda kind: kind.ac, ["target_shield leather_helm bracers", "full_shield great_helm"]),
    ],
    ids=["arms", "bows", "armour", "pieces"],
)
def test_each_rank_of_gear_outdoes_the_last(figure, ranks):
    figures = [[figure(ITEMS[f"kairn_{name}"]) for name in rank.split()] for rank in ranks]
    assert all(0 < max(lesser) < min(greater) for lesser, greater in pairwise(figures))


def test_the_staff_adds_power_and_life_and_speaks_the_word_of_death():
    venture = Venture(profession="magician", level=40)
    hero, orc = venture.hero, venture.dummy(8)
    hp, mana, staff = hero.max_hp, hero.figures.max_mana, venture.artifact("staff_of_mages")
    venture.do(Wear(staff.id))
    assert (hero.max_hp, hero.figures.max_mana) == (hp + 40, mana + 30)
    venture.do(Use(staff.id, aim="e"))
    assert not orc.present


def test_the_robe_protects_against_blows_and_spells():
    venture = Venture(level=18)
    hero = venture.hero
    ac, resistance = hero.ac, hero.figures.magic_resistance
    venture.do(Wear(venture.artifact("kings_robe").id))
    assert hero.ac >= ac + 30 and hero.figures.magic_resistance == resistance + 30


@pytest.mark.parametrize("artifact", ["sword_of_kings", "axe_of_lords"])
def test_the_sword_and_the_axe_are_mighty(artifact):
    def harm_done(wields_it):
        venture = Venture(level=18)
        venture.do(TakeOff(venture.hero.pack.worn_in("shield").id))
        if wields_it:
            assert "You equip" in venture.do(Wear(venture.artifact(artifact).id))
        foe = venture.dummy(5, ac=0)
        for _ in range(8):
            venture.do(Walk("e"))
        return foe.max_hp - foe.hp

    assert harm_done(True) > 2 * harm_done(False) > 0


def test_a_scroll_of_identify_is_not_spent_on_a_potion_whose_look_is_known():
    venture = Venture()
    potion = venture.give("philtre_of_haste", known=False, identified=True)
    scroll = venture.give("scroll_of_identify")
    venture.do(Use(scroll.id, on_item=potion.id))
    assert venture.hero.pack.find(scroll.id)


def test_a_potion_that_gives_a_level_counts_from_those_earned_but_not_yet_trained():
    venture = Venture()
    set_exp(venture.hero, 500)
    earned = earned_level(venture.hero)
    venture.do(Use(venture.give("potion_of_gain_level").id))
    assert earned_level(venture.hero) == earned + 1
