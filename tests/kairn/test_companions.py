"""Following, fighting, falling, and taking orders."""

import re

import pytest

from barrowdeep.rules.characters.experience import gain_exp
from barrowdeep.rules.events import Event, Fact
from barrowdeep.rules.realm import ByAmbush
from barrowdeep.rules.statuses import afflict
from barrowdeep.view.bands import overheard
from barrowdeep_protocol import bands
from barrowdeep_protocol.commands import (
    Cast,
    Explore,
    Open,
    Rest,
    TakeStairs,
    Travel,
    Use,
    Wait,
    Walk,
    Wear,
)
from tests.kairn.venture import Venture
from tests.support.scene import Scene


def five(**options):
    venture = Venture(**options)
    for profession in ("fighter", "cleric", "ranger", "magician"):
        venture.recruit(profession, level=options.get("level", 1))
    return venture


@pytest.mark.parametrize(
    ("formation", "offsets"),
    [
        ("Wedge", [(-1, -1), (-1, 1), (-2, -1), (-2, 1)]),
        ("Column", [(-1, 0), (-2, 0), (-3, 0), (-4, 0)]),
        ("Line", [(0, -1), (0, 1), (0, -2), (0, 2)]),
    ],
)
def test_companions_follow_in_the_chosen_formation(formation, offsets):
    venture = five()
    venture.do(bands.SetFormation(formation))
    for _ in range(8):
        venture.do(Walk("e"))
    venture.turns(4)
    assert [venture.square(it) for it in venture.band.companions] == [
        (12 + x, 4 + y) for x, y in offsets
    ]


def test_the_order_decides_who_stands_in_front():
    venture = Venture()
    cleric = venture.recruit("cleric")
    venture.do(bands.Reorder(cleric.number, 0))
    venture.turns(4)
    assert venture.square(cleric) == (5, 5)


def test_companions_block_neither_their_leader_nor_a_stranger():
    venture = Venture("2....@.")
    venture.recruit("fighter"), venture.recruit("cleric")
    stranger = venture["2"]
    for _ in range(6):
        Scene.do(venture, Walk("e"), stranger)
    assert venture.square(stranger) == (6, 0)
    for _ in range(4):
        venture.do(Walk("w"))
    assert venture.square(venture.hero) == (0, 0)
    assert "Hero's Cleric" in [it.name for it in venture.viewers[stranger]._actors.views()]


def test_the_band_takes_the_stairs_together_and_is_one_on_the_surface():
    venture = five(drawing="...<@...", depth=2)
    venture.do(Walk("w"))
    venture.do(TakeStairs())
    assert len(venture.hero.floor.players) == 5 and not venture.floor.players
    venture.go("styrtlan")
    assert venture.hero.floor.players == [venture.hero]
    shown = venture.latest("band").members
    assert [(it.name, it.title, it.max_mana > 0) for it in shown[1:3]] == [
        ("Fighter", "Hireling", False),
        ("Cleric", "Blesser", True),
    ]


def test_stances():
    venture = Venture()
    bold, guarded, passive = (venture.recruit("fighter", name=it) for it in "ABC")
    venture.do(bands.SetStance(guarded.number, "guarded"))
    venture.do(bands.SetStance(passive.number, "passive"))
    venture.dummy(10, abilities=("shriek",), casts_one_in=10**9, ac=0)
    venture.turns(15)
    told = venture.told()
    assert venture.square(bold)[0] >= 9 and "A hits the orc." in told
    assert venture.square(guarded)[0] < 5 and "B hits the orc with an Arrow" in told
    assert "C hits" not in told and not venture.floor.piles


def test_a_cleric_heals_and_cures_unbidden():
    venture = Venture(level=10)
    venture.recruit("cleric", level=10)
    venture.hero.hp = 5
    afflict(venture.hero, "diseased", 1)
    venture.turns(8)
    assert 2 * venture.hero.hp >= venture.hero.max_hp and not venture.hero.statuses


def test_a_magician_blasts_a_crowd_but_spares_its_points_on_a_weakling():
    venture = Venture()
    mage = venture.recruit("magician", level=8)
    for y in (3, 4, 5):
        venture.foe("kairn_orc", 12, y, hp=60)
    venture.turns(1)
    assert "Magician casts Firestorm" in venture.told()
    for monster in list(venture.floor.monsters):
        venture.kill(monster)
    mana = mage.mana
    venture.foe("kairn_kobold", 12, hp=1)
    venture.turns(2)
    assert mage.mana >= mana


def test_a_parry_may_stop_one_blow_a_turn():
    venture = Venture(level=30)
    venture.foe("kairn_hydra", 5, blows=venture.content.monsters["kairn_kobold"].blows * 6, hp=5000)
    counts = []
    for _ in range(20):
        venture.hero.hp = venture.hero.max_hp
        told = venture.do(bands.Parry())
        venture.turns(1)
        counts.append((told + venture.told()).count("You parry"))
    assert set(counts) == {0, 1}


def test_in_patient_time_each_member_is_commanded_in_order():
    venture = five()
    venture.do(bands.TakeTurns(True))
    orc = venture.foe("kairn_orc", 12, hp=500)
    order = []
    for _ in range(10):
        venture.wait(5)
        order.append(venture.band.in_hand.name)
        assert venture.latest("at") == venture.band.in_hand.cell
        venture.do(Wait())
    assert order == ["Hero", "Fighter", "Cleric", "Ranger", "Magician"] * 2
    assert venture.square(orc)[0] in (10, 11) and orc.hp == 500


def test_a_refused_order_does_not_cost_the_turn():
    venture = Venture(profession="magician")
    venture.recruit("fighter")
    venture.do(bands.TakeTurns(True))
    venture.foe("kairn_orc", 12)
    venture.hero.mana = 0
    assert "too few spell points" in venture.do(Cast("mage_light_bolt"))
    assert venture.band.in_hand is venture.hero and not venture.hero.statuses


def test_camp_work_waits_for_the_end_of_the_battle():
    venture = Venture()
    cleric = venture.recruit("cleric")
    dagger, scroll = venture.give("kairn_dagger", known=False), venture.give("rune_of_light")
    orc = venture.foe("kairn_orc", 13, hp=500)
    work = [
        Wear(dagger.id),
        bands.Hand(0, cleric.number, gold=1),
        bands.Appraise(dagger.id),
        bands.Translate(scroll.id),
        bands.Reorder(0, 1),
        bands.SetFormation("Line"),
        Rest(),
    ]
    assert all("middle of a battle" in venture.do(it) for it in work)
    venture.kill(orc)
    assert "Cleric now has" in venture.do(bands.Hand(0, cleric.number, dagger.id))
    assert cleric.pack.find(dagger.id) and not venture.hero.pack.find(dagger.id)


def test_only_survivors_gain_experience():
    venture = Venture()
    early, late, lucky = (venture.recruit("thief", name=it) for it in "ABC")
    gain_exp(late, 3)
    first, second = venture.foe("kairn_orc", 12), venture.foe("kairn_orc", 13)
    venture.kill(early)
    venture.kill(first, venture.hero)
    assert late.exp > 3
    venture.kill(late)
    venture.kill(second, lucky)
    assert (early.exp, late.exp) == (0, pytest.approx(3)) and lucky.exp == venture.hero.exp > 0
    assert venture.hero.knowledge.kills_of("kairn_orc") == 2


def test_a_fallen_leader_is_carried_and_raised_at_no_cost():
    venture = Venture()
    cleric = venture.recruit("cleric")
    kit = venture.hero.pack.items
    venture.kill(venture.hero)
    assert venture.band.in_hand is cleric and not venture.latest("status").ghost
    scroll = venture.give("rune_of_lifegiving", to=cleric, runes=False)
    assert "You draw breath again" in venture.do(Use(scroll.id))
    assert (venture.hero.ghost, venture.hero.lives, venture.hero.pack.items) == (False, 3, kit)


def test_a_temple_raises_a_carried_leader_and_takes_no_experience():
    venture = Venture()
    venture.recruit("cleric")
    gain_exp(venture.hero, 8)
    venture.kill(venture.hero)
    venture.go("styrtlan", at=(32, 5))
    assert "You draw breath again" in venture.do(Walk("n"))
    assert (venture.band.in_hand, venture.hero.exp) == (venture.hero, 8)


def test_a_companion_in_hand_explores_for_a_fallen_leader_to_the_end():
    venture = Venture("@" + "." * 11 + "\n" + "#" * 11 + ".\n" + "." * 12, lit=False)
    venture.recruit("cleric")
    venture.band.mapping = True
    venture.kill(venture.hero)
    assert "only from a town" in venture.do(Travel("styrtlan")) and not venture.hero.queue
    venture.do(Explore())
    venture.wait(20)
    assert "nothing left to explore" in venture.told()
    assert venture.hero.sight.memory.terrain[venture.cell(0, 2)]


def test_a_punch_leaves_the_weapon_out_of_it():
    venture = Venture()
    orc = venture.dummy(5, ac=0)
    venture.do(bands.Punch("e")), venture.do(bands.Punch("e"))
    # Two blows a turn, of 1 and the bonus for 35 in Fighting Unarmed.
    assert 5000 - orc.hp in (3, 6, 9, 12) and venture.hero.figures.weapon


def test_a_novice_born_in_kairn_learns_beside_the_accounts_veterans():
    venture = Venture()
    veteran = venture.recruit("fighter", level=20)
    venture.kill(venture.foe("kairn_dragon", 12), veteran)
    assert venture.hero.exp > 0


def test_when_the_last_member_falls_the_leader_loses_a_life():
    venture = Venture()
    cleric = venture.recruit("cleric")
    venture.kill(venture.hero)
    venture.kill(cleric)
    assert (venture.hero.ghost, venture.hero.lives, cleric.dead) == (True, 2, True)
    assert venture.latest("status").ghost and venture.floor.players == [venture.hero]


def test_a_band_whose_leader_is_gone_for_good_waits_on_the_roll():
    venture = Venture(modes={"@": "one_life"})
    cleric = venture.recruit("cleric")
    venture.artifact("kings_robe", cleric)
    venture.kill(cleric)
    venture.kill(venture.hero)
    assert venture.world.rolls[1] == [cleric]
    assert venture.world.artifacts.records["kings_robe"].state == "pool"


@pytest.mark.parametrize("place", [None, "styrtlan"])
def test_resting_heals_the_whole_band_but_for_the_diseased(place):
    venture = Venture()
    hurt, sick = venture.recruit("fighter"), venture.recruit("rogue")
    if place:
        venture.go(place)
    hurt.hp = sick.hp = hurt.max_hp - 5
    afflict(sick, "diseased", 1)
    hurt.start_recovering()
    venture.do(Rest())
    venture.wait(10)
    assert hurt.hp == hurt.max_hp > sick.hp and "diseased" in sick.statuses
    assert f"{sick.name} needs a cure" in venture.do(Rest())
    assert not venture.hero.routine


def test_the_best_hand_in_the_band_picks_a_lock():
    opened = []
    for profession in ("fighter", "thief"):
        venture = Venture("..@+")
        venture.recruit(profession, level=20)
        count = 0
        for _ in range(20):
            venture.floor.set_terrain([venture.cell(3, 0)], "door")
            venture.floor.locks[venture.cell(3, 0)] = 5
            count += "pick the lock" in venture.do(Open("e"))
        opened.append(count)
    assert opened[0] < 5 and opened[1] > 14


def test_the_band_comes_to_a_battlefield_already_in_formation():
    venture = five()
    venture.do(bands.SetFormation("Ranks"))
    venture.go("kairn")
    venture.band.facing = (0, -1)
    hero = venture.hero
    hero.floor.depart(hero, ByAmbush(venture.content.terrain["hamnlin_fields"].ambush))
    venture.world.settle(hero.floor)
    width = hero.floor.grid.width
    offsets = [it.cell - hero.cell for it in venture.band.companions]
    assert hero.floor.depth and offsets == [-width, width, -width - 1, width - 1]


def test_what_befalls_another_member_is_told_of_it_by_name():
    venture = Venture()
    cleric = venture.recruit("cleric")
    venture.do(bands.TakeTurns(True))
    for fact in overheard._OF_ANOTHER:
        cleric.tell(fact, item=cleric.pack.items[0], amount=1, text="str")
        told = venture.told()
        assert "Cleric" in told and not re.search(r"\byour?\b", told, re.I), fact
    orc = venture.dummy(9)
    cleric.inbox.append(Event(Fact.ABILITY, orc, cleric, text="howls"))
    cleric.inbox.append(Event(Fact.HEALED, cleric, cleric, sees_actor=False))
    assert venture.told().endswith("The orc howls. Cleric looks better.")
    assert not any("Cleric:" in line.text for line in venture.latest("lines"))
