"""Every great foe, on the clock, against a character who can outlast it."""

import pytest

from barrowdeep.rules.combat.harm import hurt
from barrowdeep.rules.events import Fact
from barrowdeep.rules.monsters.spawning import spawn
from barrowdeep_protocol.commands import Wait, Walk
from tests.support.fighting import DIRECTIONS, await_turn, gap, position, shape, wear
from tests.support.props import CONTENT
from tests.support.scene import Scene

BOSSES = [boss for boss, dungeon in CONTENT.bosses.items() if dungeon.land == "main"]
FOES = [*BOSSES, "morgoth", "tiksrvzllat"]
ARENA = "\n".join(["~" * 13] * 3 + ["~@~~~~~~~~~B~"] + ["~" * 13] * 3)


def face(kind_id, drawing, **options):
    """The foe stands at B. It comes after the hero, who must be fit to face even a haunt."""
    scene = Scene(drawing, **options)
    y, row = next((y, row) for y, row in enumerate(scene.rows) if "B" in row)
    scene.hero.knowledge.slain.add("sauron")
    scene.hero.knowledge.revive(kind_id)
    boss = spawn(scene.floor, CONTENT.monsters[kind_id], scene.cell(row.index("B"), y), awake=True)
    shape(scene.hero, level=40, hp=20_000, str=118, dex=118)
    scene.do(Wait())
    return scene, scene.hero, boss


def repertoire(kind):
    """As a witness would be told it."""
    blows = {(Fact.BLOW, blow.verb) for blow in kind.blows}
    return blows | {(Fact.ABILITY, CONTENT.abilities[name].verb) for name in kind.abilities}


def next_move(hero, boss):
    (x, y), (to_x, to_y) = position(hero), position(boss)
    step = (to_x > x) - (to_x < x), (to_y > y) - (to_y < y)
    return Wait() if "afraid" in hero.traits else Walk(direction=DIRECTIONS[step])


@pytest.mark.parametrize("kind_id", FOES)
def test_a_great_foe_uses_all_it_has_and_falls_for_its_reward(kind_id):
    kind = CONTENT.monsters[kind_id]
    home = CONTENT.bosses.get(kind_id) or CONTENT.dungeons["angband"]
    ground = dict.fromkeys("~B", "shallow_water" if "aquatic" in kind.traits else "floor")
    scene, hero, boss = face(kind_id, ARENA, terrain=ground, place=home.id, depth=home.last_depth)
    wear(scene, "katana", bonus={"to_hit": 20, "to_dam": 20}, ego=CONTENT.egos["defender"])
    unshown, hurt_yet = repertoire(kind), set()

    for _ in range(1000):
        scene.send(next_move(hero, boss))
        await_turn(scene)
        scene.wait(0.1)
        unshown -= {(event.fact, event.text) for event in hero.inbox if event.actor is boss}
        hurt_yet |= {hero} if hero.hp < hero.max_hp else set()
        hurt_yet |= {boss} if boss.wounds else set()
        if not unshown and len(hurt_yet) == 2:
            break
        # Kept whole and rid of its helpers, so that it has the time and room to show everything.
        boss.hp, hero.hp = boss.max_hp, hero.max_hp
        hero.inbox.clear()
        for helper in [it for it in scene.floor.monsters if it is not boss]:
            scene.floor.remove(helper)

    assert (unshown, hurt_yet) == (set(), {hero, boss})
    exp = hero.exp
    hurt(boss, boss.hp + 1, hero, None)
    assert hero.knowledge.has_killed(kind) and hero.exp > exp and scene.floor.piles


def test_no_two_great_foes_fight_alike():
    kinds = [CONTENT.monsters[kind_id] for kind_id in FOES]
    styles = {(tuple(blow.attack for blow in it.blows), frozenset(it.abilities)) for it in kinds}
    assert len(styles) == len(FOES) == 23


@pytest.mark.parametrize(
    ("kind_id", "tunnel"),
    [("balrog_of_moria", True), ("morgoth", True), ("golgarach", False), ("tiksrvzllat", False)],
)
def test_no_wall_keeps_some_of_them_out(kind_id, tunnel):
    scene, hero, boss = face(kind_id, "@###B")
    while gap(hero, boss) > 1 and scene.world.now < 5:
        scene.wait(0.05)
    assert gap(hero, boss) == 1 and ("#" not in scene.row(0)) == tunnel


def test_the_willow_stays_rooted_and_drags_its_prey_in():
    scene = Scene("@.......B", cast={"B": "old_man_willow"})
    hero = shape(scene.hero, hp=10**6)
    scene.wait(40)
    assert position(scene["B"]) == (8, 0) and position(hero) == (7, 0)
    assert Fact.BLOW in {event.fact for event in hero.inbox}
