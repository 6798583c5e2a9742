"""Races, attributes, professions and talents."""

from random import Random

import pytest

from barrowdeep.rules.characters import spellbook
from barrowdeep.rules.characters.creation import bring_up
from barrowdeep.rules.characters.schooling import roll_upbringing, stats_of, talent
from barrowdeep.rules.items import shops
from barrowdeep_protocol.commands import TakeOff, Wear
from tests.kairn.venture import Venture, average
from tests.support.scene import built_in_content

CONTENT = built_in_content()
RACES = {it.id.removeprefix("kairn_"): it for it in CONTENT.races.values() if it.land == "kairn"}
PROFESSIONS = {it.name: it for it in CONTENT.classes.values() if it.land == "kairn"}


def test_the_five_races_resist_magic_in_their_order():
    resistance = {name: race.powers.steady("magic_resistance") for name, race in RACES.items()}
    assert list(resistance) == ["human", "elf", "half_elf", "dwarf", "hobbit"]
    assert resistance["elf"] == resistance["half_elf"] < resistance["human"]
    assert resistance["human"] < resistance["dwarf"] < resistance["hobbit"]


def test_attributes_run_from_1_to_100_and_lean_with_the_race():
    rng = Random(1)
    rolled = {
        name: [roll_upbringing(rng, race.heritage).attributes for _ in range(200)]
        for name, race in RACES.items()
    }
    values = [value for rolls in rolled.values() for it in rolls for value in it.values()]
    assert min(values) >= 1 and max(values) <= 100 and len(rolled["elf"][0]) == 7

    def mean(race, attribute):
        return sum(it[attribute] for it in rolled[race]) / 200

    assert mean("dwarf", "strength") > mean("elf", "strength") > mean("hobbit", "strength")
    assert mean("hobbit", "agility") > mean("human", "agility") > mean("dwarf", "agility")


@pytest.mark.parametrize(
    ("attribute", "stat"),
    [
        ("strength", "str"),
        ("agility", "dex"),
        ("intuition", "int"),
        ("memory", "int"),
        ("reasoning", "int"),
        ("presence", "chr"),
        ("wisdom", "wis"),
    ],
)
def test_the_six_stats_derive_from_the_attributes(attribute, stat):
    low, high = (stats_of(average(**{attribute: it}), RACES["human"]) for it in (1, 100))
    assert low[stat] < high[stat]


def test_the_ten_professions_advance_by_rank():
    ranks = {name: 1 + it.exp_penalty // 10 for name, it in PROFESSIONS.items()}
    slowest = dict.fromkeys(("Ranger", "Bard", "Sorcerer", "Monk", "Ninja"), 5)
    assert ranks == {"Fighter": 1, "Thief": 1, "Cleric": 2, "Rogue": 3, "Magician": 4} | slowest


def test_titles_change_at_6_9_12_15_and_18():
    for profession in PROFESSIONS.values():
        titles = profession.titles
        assert [n + 1 for n in range(1, 40) if titles[n] != titles[n - 1]] == [6, 9, 12, 15, 18]
    assert PROFESSIONS["Thief"].titles[14] == "Bungler"


@pytest.mark.parametrize(
    ("profession", "allowed", "refused"),
    [
        ("fighter", "full_plate", None),
        ("cleric", "full_plate", None),
        ("thief", "chain_vest", "full_chain"),
        ("thief", "bracers", "great_helm"),
        ("rogue", "great_helm", "breast_plate"),
        ("ranger", "full_chain", "breast_plate"),
        ("bard", "chain_vest", "full_chain"),
        *((it, "leather_vest", "chain_vest") for it in ("magician", "sorcerer", "monk", "ninja")),
    ],
)
def test_each_profession_has_its_heaviest_armour(profession, allowed, refused):
    venture = Venture(profession=profession)
    assert "You equip" in venture.do(Wear(venture.give(f"kairn_{allowed}").id))
    if refused:
        assert "too heavy" in venture.do(Wear(venture.give(f"kairn_{refused}").id))


def test_armour_hampers_a_magician_but_not_a_bard():
    spell, failures = CONTENT.spells["mage_light_bolt"], []
    for profession in ("magician", "bard"):
        venture = Venture(profession=profession, level=5)
        venture.do(Wear(venture.give("kairn_leather_vest").id))
        failures.append(spellbook.failure_percent(venture.hero, spell))
    assert failures == [10, 0]


def test_a_two_handed_weapon_and_a_shield_exclude_each_other():
    venture = Venture()
    sword, shield = venture.give("kairn_great_sword"), venture.hero.pack.worn_in("shield")
    assert "no hand for a shield" in venture.do(Wear(sword.id))
    venture.do(TakeOff(shield.id))
    assert "You equip" in venture.do(Wear(sword.id))
    assert "no hand for a shield" in venture.do(Wear(shield.id))


def test_a_monk_excels_with_bare_hands():
    fighter = Venture(level=10)
    fighter.do(TakeOff(fighter.hero.figures.weapon.id))
    monk = Venture(profession="monk", level=10).hero.figures
    assert monk.blows > fighter.hero.figures.blows
    assert monk.to_dam > fighter.hero.figures.to_dam


def test_talents_grow_with_the_profession_a_pick_and_the_favouring_attributes():
    venture = Venture(profession="thief")
    thief, born = venture.hero, talent(venture.hero, "locks")
    assert born > talent(thief, "runes") == 10
    thief.level = 11
    assert (talent(thief, "locks"), talent(thief, "runes")) == (born + 20, 10)
    thief.upbringing.picked.append("runes")
    assert talent(thief, "runes") == 10 + 15 + 20
    thief.upbringing.attributes |= {"intuition": 100, "memory": 100}
    assert talent(thief, "runes") == 20 + 15 + 20
    thief.level = 40
    assert talent(thief, "locks") == 100


def test_trading_wins_better_terms_but_never_a_profit():
    venture = Venture(profession="bard")
    venture.go("styrtlan", at="trading_house_door")
    hero, stock = venture.hero, venture.hero.floor.shops["trading_house"]
    plate = next(it for it in stock.items if it.kind.id == "kairn_full_plate")
    before = shops.asking_price(stock, hero, plate), shops.offer(stock, hero, plate)
    hero.level = 40
    bring_up(hero, average(presence=100))
    asked, offered = shops.asking_price(stock, hero, plate), shops.offer(stock, hero, plate)
    assert before[1] < offered < asked < before[0]
