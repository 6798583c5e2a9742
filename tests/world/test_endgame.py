"""Sauron, Morgoth, and what it is to have won."""

from collections import Counter

import pytest

from barrowdeep.rules.combat.harm import hurt
from barrowdeep.rules.events import Fact, Reason
from barrowdeep.rules.items import loot, making, shops
from barrowdeep.rules.timing.clock import TURN
from barrowdeep.view.pages.atlas import atlas
from barrowdeep.view.viewer import Viewer
from barrowdeep.view.words.lines import announcement_text
from barrowdeep_protocol.commands import Buy, Drop, Throw, Use, Wear
from tests.support.fighting import facts
from tests.support.outing import Outing, deserted, lying, monster, told, where

PAST_SAURON = ["sauron"]


@pytest.fixture
def outing():
    return Outing(content=deserted())


def news(world):
    return [announcement_text(each) for each in world.announcements]


def is_artifact(artifact_id):
    return lambda item: item.artifact and item.artifact.id == artifact_id


def test_from_sauron_to_morgoth_to_the_title_and_beyond(outing):
    world, hero = outing.world, outing.champion()
    outing.enter(hero, "mount_doom")
    while hero.floor.depth < 99:
        outing.take_stairs(hero, "down")
    outing.strike_down(hero, monster(hero.floor, "sauron"))
    for summoned in list(hero.floor.monsters):
        outing.kill(summoned)
    outing.recall(hero)
    outing.enter(hero, "nether_realm")
    assert Reason.WINNERS_ONLY in facts(hero)
    outing.enter(hero, "angband")
    while not monster(hero.floor, "morgoth"):
        outing.take_stairs(hero, "down")
    assert where(hero) == ("angband", 100)
    outing.strike_down(hero, monster(hero.floor, "morgoth"))
    assert Fact.WON in facts(hero)
    assert Viewer(world, hero).frame().status.title == "Sovereign"
    outing.do(hero, Wear(item=outing.take(hero, is_artifact("iron_crown")).id))
    assert "all" in hero.figures.senses
    outing.recall(hero)
    outing.enter(hero, "nether_realm")
    assert where(hero) == ("nether_realm", 166)
    assert news(world) == [
        "Sauron, the Sorcerer has fallen to Hero1!",
        "Morgoth, Lord of Darkness has fallen to Hero1!",
        "All hail Hero1, Sovereign!",
    ]


def test_killing_sauron_opens_recall_from_his_floor_and_ends_the_shadow(outing):
    hero = outing.champion("mount_doom", 99)
    hero.knowledge.kinds.add("scroll_of_word_of_recall")
    outing.use(hero, "scroll_of_word_of_recall")
    assert Reason.FORBIDDEN in facts(hero)
    outing.kill(monster(hero.floor, "sauron"), by=hero)
    assert [event.text for event in told(hero, Fact.LAW)] == ["recall_allowed"]
    outing.take_stairs(hero, "up")
    outing.recall(hero)
    assert where(hero) == ("mount_doom", 98)
    outing.take_stairs(hero, "down")
    outing.recall(hero)
    assert where(hero) == ("bree", 0)
    conquered = {entry.id for entry in atlas(outing.world, hero).dungeons if entry.conquered}
    assert conquered == {"mount_doom", "dol_guldur"}
    outing.enter(hero, "dol_guldur")
    while hero.floor.depth < 71:
        outing.take_stairs(hero, "up")
    assert not monster(hero.floor, "shadow_of_dol_guldur")


@pytest.mark.parametrize(("slain", "found"), [([], True), (PAST_SAURON, False)])
def test_the_one_ring_is_not_made_for_saurons_killer(outing, monkeypatch, slain, found):
    hero, content = outing.champion("angband", 99, slain), outing.content
    ring = content.artifacts["one_ring"]
    monkeypatch.setattr(making, "choose_kind", lambda *_: content.items[ring.base])
    drawn = [loot.place_item(hero.floor, hero.cell, 100, "great") for _ in range(60)]
    assert any(item.artifact is ring for item in drawn) == found


def cast_the_ring(outing, hero, terrain):
    outing.put_on(hero, lambda kind: kind.stairs)
    floor = hero.floor
    floor.set_terrain([hero.cell + 1], terrain)
    y, x = divmod(hero.cell + 1, floor.grid.width)
    outing.do(hero, Throw(item=outing.grant("one_ring", hero.pack).id, aim=(x, y)))


@pytest.mark.parametrize(("dungeon", "terrain"), [("angband", "lava"), ("mount_doom", "cinders")])
def test_the_ring_survives_other_fires_and_other_ground(outing, dungeon, terrain):
    hero = outing.champion(dungeon, 90)
    cast_the_ring(outing, hero, terrain)
    assert any(map(is_artifact("one_ring"), lying(hero.floor))) and not outing.world.unmade


def test_the_unmade_ring_weakens_sauron_until_he_is_killed(outing):
    world, hero = outing.world, outing.champion("mount_doom", 99)
    sauron = monster(hero.floor, "sauron")
    whole = sauron.max_hp, sauron.speed
    weakened = whole[0] // 2, whole[1] - 1
    outing.take_stairs(hero, "up")
    for _ in range(2):
        cast_the_ring(outing, hero, "lava")
        assert world.artifacts.records["one_ring"].state == "pool"
        assert (sauron.max_hp, sauron.speed) == weakened
    assert "Hero1 has unmade The One Ring!" in news(world)
    outing.wait(31)
    outing.take_stairs(hero, "down")
    again = monster(hero.floor, "sauron")
    assert again is not sauron and (again.max_hp, again.speed) == weakened
    outing.kill(again, by=hero)
    outing.take_stairs(hero, "up")
    outing.wait(31)
    risen = monster(outing.champion("mount_doom", 99).floor, "sauron")
    assert (risen.max_hp, risen.speed) == whole


@pytest.mark.parametrize(
    ("depth", "slain", "standing", "comes"),
    [
        (100, PAST_SAURON, "none", True),
        (127, PAST_SAURON, "none", True),
        (99, PAST_SAURON, "none", False),
        (100, [], "none", False),
        (100, PAST_SAURON, "winner", False),
    ],
)
def test_morgoth_comes_from_depth_100_for_saurons_killers(outing, depth, slain, standing, comes):
    floor = outing.champion("angband", depth, slain, standing).floor
    assert bool(monster(floor, "morgoth")) == comes
    assert (floor.laws >= {"final_death", "vaults_anchor"}) == comes


@pytest.mark.parametrize(("slain", "standing"), [([], "none"), (PAST_SAURON, "winner")])
def test_morgoth_turns_the_unfit_away_or_else_leaves_but_death_stays_final(outing, slain, standing):
    hero = outing.champion("angband", 100, PAST_SAURON)
    floor = hero.floor
    assert "final_death" in [event.text for event in told(hero, Fact.LAW)]
    first, second = (outing.champion("angband", 99, slain, standing) for _ in range(2))
    outing.take_stairs(first, "down")
    assert where(first) == ("bree", 0) and Fact.TURNED_AWAY in facts(first)
    assert monster(floor, "morgoth")
    outing.take_stairs(hero, "up")
    outing.take_stairs(second, "down")
    assert second.floor is floor and Fact.HAUNT_LEAVES in facts(second)
    assert not monster(floor, "morgoth") and "morgoth" not in outing.world.live_uniques
    outing.kill(second)
    assert second.lives == 0


def test_morgoth_grows_with_company_and_shrinks_again(outing):
    first = outing.champion("angband", 100, PAST_SAURON)
    morgoth = monster(first.floor, "morgoth")
    hp, speed = morgoth.max_hp, morgoth.speed
    morgoth.hp = hp // 2
    others = [outing.champion("angband", 100, PAST_SAURON) for _ in range(2)]
    more = hp + 2 * morgoth.kind.haunt.hp_per_player
    assert (morgoth.hp, morgoth.max_hp, morgoth.speed) == (more // 2, more, speed + 1)
    outing.take_stairs(others[0], "up")
    outing.kill(others[1])
    assert (morgoth.hp, morgoth.max_hp, morgoth.speed) == (hp // 2, hp, speed)


def test_each_who_fought_morgoth_wins_and_has_a_crown_and_a_hammer(outing):
    *fighters, idler = (outing.champion("angband", 100, PAST_SAURON) for _ in range(3))
    floor = idler.floor
    morgoth = monster(floor, "morgoth")
    hurt(morgoth, 1, fighters[0], None)
    outing.kill(morgoth, by=fighters[1])
    assert [hero.standing for hero in (*fighters, idler)] == ["winner", "winner", "none"]
    left = Counter(item.artifact.id for item in lying(floor) if item.artifact)
    assert (left["iron_crown"], left["grond"]) == (2, 2)
    outing.do(idler, Wear(item=outing.take(idler, is_artifact("iron_crown")).id))
    assert idler.lives == 0


def fallen_winner(outing):
    hero = outing.champion("angband", 100, PAST_SAURON)
    outing.kill(monster(hero.floor, "morgoth"), by=hero)
    outing.take_stairs(hero, "up")
    outing.kill(hero)
    assert (hero.standing, hero.honour, hero.lives) == ("fallen", None, 2)
    assert Fact.FELL_FROM_GRACE in facts(hero)
    outing.raise_at_temple(hero)
    outing.wait(31)
    return hero


def test_a_fallen_winner_rises_by_joining_anothers_fight(outing):
    hero = fallen_winner(outing)
    other = outing.champion("angband", 100, PAST_SAURON)
    outing.recall(hero)
    morgoth = monster(other.floor, "morgoth")
    assert hero.floor is other.floor
    outing.kill(morgoth, by=hero)
    assert (hero.standing, hero.honour) == ("winner", "Sovereign")


def test_a_fallen_winner_rises_by_drinking_from_the_mirror(outing):
    hero = fallen_winner(outing)
    outing.recall(hero)
    assert where(hero) == ("angband", 100) and not monster(hero.floor, "morgoth")
    while hero.floor.depth:
        outing.take_stairs(hero, "up")
    outing.put_on(hero, lambda terrain: terrain.shop == "mirror")
    stock, hero.gold = hero.floor.shops["mirror"], 10**7
    draught = stock.items[0]
    outing.do(hero, Buy(item=draught.id, price=shops.asking_price(stock, hero, draught)))
    outing.do(hero, Use(item=next(it.id for it in hero.pack.items if it.kind is draught.kind)))
    outing.wait(31)
    outing.recall(hero)
    outing.kill(monster(hero.floor, "morgoth"), by=hero)
    assert (hero.standing, hero.honour) == ("winner", "Sovereign")


def test_a_winner_leaves_ordinary_artifacts_to_others(outing):
    hero = outing.champion("angband", 70, standing="winner")
    outing.grant("glamdring", hero.floor.pile_at(hero.cell))
    assert not outing.take(hero, is_artifact("glamdring"))
    outing.do(hero, Drop(item=outing.grant("orcrist", hero.pack).id))
    assert outing.world.artifacts.records["orcrist"].state == "pool"


@pytest.mark.parametrize("standing", ["winner", "none"])
def test_uniques_come_back_for_winners_but_never_the_great_ones(outing, monkeypatch, standing):
    monkeypatch.setattr("barrowdeep.world.legacies.one_in", lambda rng, odds: True)
    content = outing.content
    uniques = {kind.id for kind in content.monsters.values() if kind.unique}
    hero = outing.champion("barrow_downs", 1, uniques, standing)
    hero.consume_alarm.cancel()
    outing.wait(60 * 15 * len(uniques))
    nazgul = {it for it in uniques if "nazgul" in content.monsters[it].tags}
    great = {it for it in uniques if content.monsters[it].level >= 98} | content.bosses.keys()
    assert len(nazgul) == 9
    assert hero.knowledge.slain == (great | nazgul if standing == "winner" else uniques)
    assert (Fact.UNIQUE_RETURNS in facts(hero)) == (standing == "winner")


def win_the_ring_of_phasing(outing):
    hero = outing.champion("nether_realm", 196, standing="winner")
    outing.kill(monster(hero.floor, "zu_aon"), by=hero)
    ring = outing.take(hero, is_artifact("ring_of_phasing"))
    kinds = {item.kind.id for item in lying(hero.floor)}
    assert ring and kinds >= {"scroll_of_artifact_creation", "potion_of_learning"}
    outing.recall(hero)
    outing.wait(31)
    return hero, ring


def test_zu_aon_always_drops_the_ring_of_phasing_which_leaves_its_holder(outing):
    holder, ring = win_the_ring_of_phasing(outing)
    for offline in (False, True, False):
        if offline:
            outing.world.withdraw(holder)
        heir, next_ring = win_the_ring_of_phasing(outing)
        outing.world.enter(holder)
        assert not holder.pack.find(ring.id) and Fact.ARTIFACT_LOST in facts(holder)
        assert outing.world.artifacts.records["ring_of_phasing"].holder == heir.id
        holder, ring = heir, next_ring


def test_the_ring_of_phasing_retires_a_winner_who_does_not_think_better_of_it(outing):
    hero, ring = win_the_ring_of_phasing(outing)
    outing.do(hero, Wear(item=ring.id))

    def call_on_it():
        was_sailing = "sailing" in hero.statuses
        for _ in range(30):
            if ("sailing" in hero.statuses) == was_sailing:
                outing.do(hero, Use(item=ring.id))
                outing.wait(hero.period / TURN * hero.floor.tuning.turn_seconds)
        assert ("sailing" in hero.statuses) != was_sailing

    call_on_it()
    call_on_it()
    outing.wait(60)
    assert hero.present
    call_on_it()
    outing.wait(60)
    assert (hero.present, hero.lives, hero.honour) == (False, 0, "Sovereign Beyond the Sea")
    assert outing.world.artifacts.records["ring_of_phasing"].state == "pool"
    assert news(outing.world)[-1] == "All hail Hero1, Sovereign Beyond the Sea!"
