"""The overland, its battles, the ship and the quest."""

import pytest

from barrowdeep.grid.lines import ways_to
from barrowdeep.net.answers import answer
from barrowdeep.rules.bands.companion import number_of
from barrowdeep.rules.combat.harm import hurt
from barrowdeep.rules.items import custody
from barrowdeep.rules.realm import ByAmbush
from barrowdeep.rules.space.anchors import recall_refusal
from barrowdeep.rules.statuses import afflict
from barrowdeep.rules.timing.clock import TURN
from barrowdeep_protocol import bands
from barrowdeep_protocol.commands import Drop, TakeStairs, Travel, Use, Walk, Wear
from barrowdeep_protocol.requests import AskAtlas
from tests.kairn.venture import Venture, recruit
from tests.support.scene import Scene

RELICS = ("mace_of_the_dead", "axe_of_lords", "staff_of_mages")


def test_each_barrier_shuts_off_what_lies_behind_it():
    venture = Venture()
    venture.go("kairn")
    floor, reached = venture.hero.floor, []
    for barrier in ("dwergon_mountains", "forest_of_afyle", "misty_strait", "kairn_trail"):
        on_foot = ways_to(floor.grid, [floor.start])
        reached.append(
            {it for cell, it in floor.sites.items() if cell in on_foot} - set().union(*reached)
        )
        floor.set_terrain(floor.cells_where(lambda kind, it=barrier: kind.id == it), "kairn_trail")
    assert reached == [
        {"styrtlan", "kryllian", "gravis", "catacombs_of_losivis"},
        {"korlar", "pits_of_derago"},
        {"afyle_deeps"},
        {"tower_of_mysterion"},
    ]


@pytest.mark.parametrize(
    "terrain", ["heacliff_mountains", "loch_deop", "rengarian_river", "wild_sea"]
)
def test_mountains_loch_river_and_ocean_are_impassable(terrain):
    venture = Venture()
    venture.go("kairn")
    floor = venture.hero.floor
    floor.set_terrain([floor.start - 1], terrain)
    assert "Your way is barred" in venture.do(Walk("w"))


@pytest.mark.parametrize(
    ("terrain", "amulet", "guide"),
    [
        ("dwergon_mountains", "dwarven_amulet", {"profession": "thief", "race": "dwarf"}),
        ("forest_of_afyle", "rangers_amulet", {"profession": "ranger"}),
    ],
)
def test_a_guarded_way_needs_the_right_member_alive_and_wearing_the_amulet(terrain, amulet, guide):
    venture = Venture()
    guide = venture.recruit(**guide)
    venture.do(Wear(venture.give(amulet).id))
    own = venture.give(amulet, to=guide)
    assert not venture.step_into(terrain)
    venture.do(bands.Direct(guide.number))
    venture.do(Wear(own.id))
    assert venture.step_into(terrain)
    guide.dead = True
    assert not venture.step_into(terrain)


def ambushed(seed, companions=2):
    venture = Venture(seed=seed)
    for number in range(companions):
        venture.recruit("fighter", name="ABCD"[number])
    venture.go("kairn", at=(36, 17))
    hero = venture.hero
    venture.band.waylaid_at = 36, 17
    hero.floor.depart(hero, ByAmbush(venture.content.terrain["hamnlin_fields"].ambush))
    venture.world.settle(hero.floor)
    return venture


def test_walking_in_the_wild_opens_a_battlefield_and_winning_leads_back():
    venture = Venture()
    venture.go("kairn", at=(30, 17))
    hero, told = venture.hero, ""
    for direction in "ew" * 200:
        if not hero.floor.depth:
            told = venture.do(Walk(direction))
    assert "Your way is barred by" in told and venture.latest("band").battlefield
    assert {it.kind.land for it in hero.floor.monsters} == {"kairn"}
    for monster in list(hero.floor.monsters):
        venture.kill(monster, hero)
    assert "The field is yours" in venture.told()
    venture.do(TakeStairs())
    assert (hero.position().place, hero.position().y) == ("kairn", 17)
    assert "kairn_wilds" not in hero.knowledge.deepest


def test_the_surprising_side_has_a_whole_round_first():
    firsts = {}
    for seed in range(25):
        venture = ambushed(seed)
        told, floor = venture.told(), venture.hero.floor
        theirs = {it.alarm.entry[0] // TURN for it in floor.monsters}
        ours = {it.ready_at // TURN for it in venture.band.members}
        side = (
            "band" if "You have caught" in told else "foe" if "They have caught" in told else None
        )
        firsts[side] = (*ours, *theirs)
    # In any one round the band comes first.
    assert firsts == {None: (0, 0), "band": (0, 1), "foe": (1, 0)}


def test_no_unknown_scroll_leads_down_from_a_battlefield():
    venture = ambushed(1)
    field = venture.hero.floor
    venture.do(Use(venture.give("scroll_of_deep_descent", known=False).id))
    assert venture.hero.floor is field


def test_what_shuns_the_sun_lays_no_ambush():
    venture = Venture()
    hero, met = venture.hero, set()
    for _ in range(60):
        venture.go("kairn", at=(36, 17))
        hero.floor.depart(hero, ByAmbush(venture.content.terrain["derago_woods"].ambush))
        venture.world.settle(hero.floor)
        met.update(it.kind.name for it in hero.floor.monsters)
    assert len(met) > 10 and not met & {"krall", "large bat"}


@pytest.mark.parametrize("known", [True, False])
def test_no_member_teleports_on_the_surface(known):
    venture = Venture()
    cleric = venture.recruit("cleric")
    venture.go("kairn")
    start = venture.hero.cell
    for member in (venture.hero, cleric):
        venture.do(bands.Direct(number_of(member)))
        venture.do(Use(venture.give("scroll_of_teleportation", to=member, known=known).id))
    assert venture.hero.floor.actors == {start: venture.hero}


def visitor(mode="normal"):
    venture = Venture()
    venture.world.withdraw(venture.hero)
    venture.add_player("@", venture.cell(4, 4), mode=mode)
    venture.band = venture.hero.band
    return venture, venture.hero, venture.recruit("fighter", level=20)


def test_a_visitor_dies_by_the_rules_of_home_though_its_companions_fight_on():
    venture, hero, veteran = visitor()
    venture.kill(hero)
    assert (hero.lives, hero.ghost, venture.band.in_hand) == (2, True, veteran)
    venture.kill(veteran)
    assert (hero.lives, hero.is_spent) == (2, True)
    venture, hero, veteran = visitor("one_life")
    venture.kill(hero)
    assert hero.fate and venture.world.rolls[1] == [veteran] and not veteran.dead


def test_veterans_win_a_visiting_novice_the_prize_but_no_experience():
    venture, hero, veteran = visitor()
    venture.kill(venture.foe("losivis", 12), veteran)
    assert hero.exp == 0 < veteran.exp
    assert venture.world.artifacts.records["mace_of_the_dead"].state == "floor"


def test_a_retreat_may_fail():
    outcomes = set()
    for seed in range(8):
        venture = ambushed(seed)
        told = venture.do(TakeStairs())
        outcomes.add((venture.hero.floor.place.id, "cannot break away" in told))
    assert outcomes == {("kairn", False), ("kairn_wilds", True)}


def test_an_enemy_that_has_been_driven_off_hinders_no_retreat():
    for seed in range(8):
        venture = ambushed(seed)
        for monster in venture.hero.floor.monsters:
            afflict(monster, "afraid", 50)
        assert "You get away" in venture.do(TakeStairs())


def test_a_band_beaten_in_the_wild_is_carried_to_its_city():
    venture = ambushed(1)
    for member in list(venture.band.members):
        member.gold = 100
        venture.kill(member)
    assert (venture.hero.floor.place.id, venture.hero.lives, venture.hero.ghost) == (
        "styrtlan",
        3,
        False,
    )
    assert all(it.dead for it in venture.band.companions)
    assert [it.gold for it in venture.band.members] == [80] * 3
    assert "A temple sells what raises" in venture.told()


def test_the_ship_carries_a_visitor_both_ways_but_nothing_of_kairn():
    venture = Venture()
    venture.add_player("@", venture.cell(1, 1))
    hero = venture.hero
    venture.go("bree", at="ship_to_kairn")
    hero.knowledge.reach("barrow_downs", 3)
    assert hero.band is None
    assert "You are in Styrtlan" in Scene.do(venture, TakeStairs())
    venture.band, cleric = hero.band, recruit(hero, "cleric")
    assert recall_refusal(hero) and "No road" in venture.do(Travel("bree"))
    assert {it.id for it in answer(venture.world, hero, AskAtlas()).dungeons} == {
        "catacombs_of_losivis",
        "pits_of_derago",
        "afyle_deeps",
        "tower_of_mysterion",
    }
    for kind, name in (("rune_of_word_of_death", "scroll"), ("kairn_dagger", "dagger")):
        item = venture.give(kind)
        assert f"may leave it. Sell or drop that {name} first" in venture.do(TakeStairs())
        venture.do(Drop(item.id))
    assert "Cleric stays behind" in venture.do(TakeStairs())
    assert (hero.floor.place.id, hero.band, venture.world.rolls[1]) == ("bree", None, [cleric])
    assert venture.latest("band").members == []


def test_those_born_in_kairn_do_not_leave_it():
    venture = Venture()
    venture.go("styrtlan", at="ship_to_bree")
    assert "do not leave" in venture.do(TakeStairs())


def test_neither_land_generates_the_others_monsters_items_or_artifacts():
    venture = Venture()
    world, content = venture.world, venture.content
    for place, depth in (("barrow_downs", 5), ("barrow_downs", 18), ("pits_of_derago", 9)):
        floor = world.floors.at(content.dungeons[place], depth)
        kinds = [
            it.kind for pile in floor.piles.values() for it in pile.items if not it.category.money
        ]
        assert {it.land for it in [*kinds, *(it.kind for it in floor.monsters)]} == {
            floor.place.land
        }
    assert not [
        it for its in content.unguarded_artifacts.values() for it in its if it.land == "kairn"
    ]
    wares = {
        it
        for shop in content.shops.values()
        if "kairn" not in shop.owners[0].race
        for it in shop.wares + shop.staples
    }
    assert all(content.items[it].land != "kairn" for it in wares)


def test_the_bestiary():
    kinds = {it.name: it for it in Venture().content.roaming_monsters["kairn"]}
    servants = [it for name, it in kinds.items() if "Inshanis" in name]
    assert len(kinds) - len(servants) == 59
    assert servants and all("takes_items" in it.traits for it in servants)
    assert all(kinds[it].pack.bounds()[0] >= 3 for it in ("wolf", "warg", "wild dog"))
    for name, attack in (
        ("large bat", "disease"),
        ("mummy", "disease"),
        ("viper", "venom"),
        ("draggard", "venom"),
        ("vampire", "drain"),
    ):
        assert f"kairn_{attack}" in {blow.attack for blow in kinds[name].blows}
    for name, ability in (
        ("fire drake", "kairn_fire_breath"),
        ("ice drake", "kairn_frost_breath"),
        ("wyvern", "kairn_fire_breath"),
        ("basilisk", "killing_gaze"),
    ):
        assert ability in kinds[name].abilities
    assert all(kinds[it].speed == 2 for it in ("harpy", "gribbon", "gargoyle"))
    demons = [it for it in kinds.values() if "demon" in it.tags]
    assert len(demons) == 12 and all(it.abilities and it.magic_resistance >= 50 for it in demons)


def boss_on(venture, dungeon, player=None):
    player = player or venture.hero
    dungeon = venture.content.dungeons[dungeon]
    venture.go("styrtlan", player=player)
    venture.wait(120 * dungeon.last_depth + 1)
    venture.go(dungeon.id, dungeon.last_depth, player=player)
    return next((it for it in player.floor.monsters if it.kind.id == dungeon.boss), None)


def loot_artifacts(player):
    for pile in list(player.floor.piles.values()):
        for item in [it for it in pile.items if it.artifact]:
            custody.move(item, pile, player.band.members[-1].pack)


def test_a_rivals_win_takes_the_relic_but_leaves_its_echo():
    venture = Venture()
    venture.recruit("cleric")
    venture.add_player("2", venture.cell(1, 1), "kairn_elf", "kairn_bard")
    hero, rival = venture.hero, venture["2"]
    venture.go("gravis", player=rival)
    for player in (hero, rival):
        venture.kill(boss_on(venture, "catacombs_of_losivis", player), player)
        loot_artifacts(player)
        venture.go("gravis", player=player)
    assert venture.world.artifacts.records["mace_of_the_dead"].holder == rival.id
    assert "An echo of The Mace of the Dead" in venture.told()
    assert hero.band.lacking_relics() == rival.band.lacking_relics() == list(RELICS[1:])


def test_a_guardian_is_back_for_a_band_that_has_lost_its_relic():
    venture = Venture()
    venture.kill(boss_on(venture, "pits_of_derago"), venture.hero)
    venture.kill(boss_on(venture, "pits_of_derago"), venture.hero)
    loot_artifacts(venture.hero)
    assert not boss_on(venture, "pits_of_derago")


def test_the_quest_from_the_strait_to_the_bounty_which_is_paid_once():
    venture = Venture()
    hero, cleric = venture.hero, venture.recruit("cleric")
    gold, registry = hero.gold, venture.world.artifacts
    eight = [it.id for it in venture.content.quest_artifacts["kairn"]]
    for _ in range(2):
        for relic in RELICS[:2]:
            venture.artifact(relic, cleric)
        assert not venture.step_into("misty_strait")
        villain = boss_on(venture, "tower_of_mysterion")
        hurt(villain, 10**6, hero, None)
        assert villain.hp == villain.max_hp
        venture.artifact(RELICS[2])
        venture.kill(villain, cleric)
        loot_artifacts(hero)
        assert len(eight) == 8 and {registry.records[it].holder for it in eight} == {hero.id}
        assert venture.step_into("misty_strait")
        assert "slain" in str(answer(venture.world, hero, bands.AskQuest()))
        venture.go("styrtlan")
        [ending] = [line.text for line in venture.latest("lines") if line.grave]
        assert "Kairn is safe" in ending
        assert {registry.records[it].state for it in eight} == {"pool"}
        assert (hero.gold, hero.honour) == (gold + 20_000, "Champion of Hamnlin")
        assert hero.band.lacking_relics() == list(RELICS)
    venture.add_player("2", venture.cell(1, 1), "kairn_elf", "kairn_bard")
    assert venture["2"].band.times_granted("bounty") == 1


def test_a_relic_is_pointed_out_as_its_guardian_falls_and_when_the_battle_ends():
    venture = Venture(depth=6)
    guardian, escort = venture.foe("losivis", 5), venture.dummy(3)
    for foe in (guardian, escort):
        venture.kill(foe, by=venture.hero)
        assert venture.told().count("of the Dead lies on the ground, looking like a Mace.") == 1
