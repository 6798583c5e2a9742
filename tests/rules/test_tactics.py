"""Moria's classic tactics, played against the real foes with ordinary commands."""

import pytest

from barrowdeep.rules.events import Fact
from barrowdeep_protocol.commands import Cast, Use, Wait, Walk
from tests.support.fighting import DIRECTIONS, await_turn, facts, gap, position, shape, wear
from tests.support.scene import Scene

PILLAR = """
    {0}.{0}
    @#D
    {0}.{0}
"""


def towards(origin, goal):
    return DIRECTIONS[tuple((b > a) - (b < a) for a, b in zip(origin, goal, strict=True))]


def dance(speed_items, seed, corners="#"):
    """Says whether the dragon died without once breathing, casting or striking."""
    scene = Scene(
        PILLAR.format(corners), cast={"D": "ancient_multi_hued_dragon"}, seed=seed, depth=35
    )
    hero, dragon = shape(scene.hero, level=35, str=118, dex=118), scene["D"]
    wear(scene, "katana", bonus={"to_hit": 10, "to_dam": 10})
    for _ in range(speed_items):
        wear(scene, "ring_of_speed")
    for _ in range(500):
        while gap(hero, dragon) > 1:
            scene.wait(0.02)
        x, y = position(dragon)
        scene.send(Walk(direction=towards(position(hero), (x, y))))
        scene.send(Walk(direction=towards(position(hero), (2 - x, 2 - y))))
        while hero.queue:
            await_turn(scene)
        if {Fact.ABILITY, Fact.BLOW} & set(facts(hero)):
            return False
        if not dragon.present:
            return True
    return False


@pytest.mark.parametrize("corners", "#.")
@pytest.mark.parametrize("seed", range(2))
def test_the_pillar_dance_kills_the_great_dragon_at_speed_three(seed, corners):
    assert dance(speed_items=2, seed=seed, corners=corners)


def test_the_pillar_dance_fails_at_equal_speed():
    assert not dance(speed_items=1, seed=0)


def priest(scene):
    hero = scene.hero
    hero.knowledge.learn_spell("orb_of_draining")
    scene.give("chants_and_blessings")
    return shape(hero, level=40, wis=118, str=18)


def duel_move(scene, hero, lich):
    def use(kind):
        return Use(item=next(item.id for item in hero.pack.items if item.kind.id == kind))

    if gap(hero, lich) == 1:
        x, y = position(hero)
        exits = [
            (dx, dy)
            for dx, dy in DIRECTIONS
            if scene.floor.grid.is_free(cell := scene.cell(x + dx, y + dy))
            and scene.floor.grid.distance(cell, lich.cell) > 1
        ]
        if not exits:
            return use("scroll_of_phase_door")
        nearest_centre = min(exits, key=lambda d: (x + d[0] - 8) ** 2 + (y + d[1] - 6) ** 2)
        return Walk(direction=DIRECTIONS[nearest_centre])
    if hero.traits & {"blind", "confused"}:
        return use("potion_of_cure_serious_wounds")
    if hero.mana >= 7:
        return Cast(spell="orb_of_draining")
    return use("wand_of_lightning_balls") if hero.sight.sees(lich) else Wait()


@pytest.mark.parametrize("seed", range(3))
def test_at_equal_speed_the_lich_loses_a_duel_without_landing_a_blow(seed):
    rows = ["." * 17] * 6 + ["@" + "." * 15 + "L"] + ["." * 17] * 6
    scene = Scene("\n".join(rows), cast={"L": "emperor_lich"}, class_="priest", seed=seed)
    hero, lich = priest(scene), scene["L"]
    wear(scene, "ring_of_speed")
    wear(scene, "ring_of_free_action")
    scene.give("potion_of_cure_serious_wounds", 10)
    scene.give("scroll_of_phase_door", 10)
    scene.give("wand_of_lightning_balls", charges=30)
    told = []
    for _ in range(400):
        await_turn(scene)
        if not lich.present:
            break
        scene.send(duel_move(scene, hero, lich))
        told += facts(hero)
    assert hero.knowledge.kills_of(lich.kind.id) and hero.hp == hero.max_hp
    assert Fact.ABILITY in told and Fact.BLOW not in told


def glyph_corridor(seed):
    """Orbs until the lich dies or a glyph breaks. Says whether the lich died."""
    drawing = """
        #L#####
        #^^...@
        #######
    """
    scene = Scene(drawing, cast={"L": "emperor_lich"}, class_="priest", seed=seed)
    hero, lich = priest(scene), scene["L"]
    wear(scene, "ring_of_speed")
    while lich.present:
        await_turn(scene)
        if scene.row(1) != "#^^...@":
            return False
        assert Fact.ABILITY not in facts(hero) and not hero.sight.sees(lich)
        before, hero.mana = lich.hp, hero.figures.max_mana
        scene.send(Cast(spell="orb_of_draining", aim="w"))
        assert Fact.SPELL_FAILED in facts(hero) or 3 + 40 <= before - lich.hp <= 18 + 40
    return hero.knowledge.kills_of(lich.kind.id) == 1


def test_the_glyph_corridor_kills_the_lich_unseen_unless_a_glyph_breaks():
    assert 12 <= sum(glyph_corridor(seed) for seed in range(30)) < 30
