"""No player's magic harms, buries, traps or robs another, or cheats the world of a unique."""

import pytest

from barrowdeep.content import effects as fx
from barrowdeep.grid.lines import ways_to
from barrowdeep.rules.combat.harm import hurt
from barrowdeep.rules.items import custody
from barrowdeep.rules.monsters.spawning import spawn
from barrowdeep_protocol.commands import Drop, Fire, Throw, Use, Walk
from tests.support.props import (
    CONTENT,
    Loaded,
    artifact,
    count_of,
    draft,
    dummy,
    harm_to,
    in_town,
    litter,
    make_adept,
    room,
    unleash,
    use,
)
from tests.support.scene import Scene

SOURCES = {
    it.id: it.effects
    for it in (*CONTENT.items.values(), *CONTENT.spells.values())
    if getattr(it, "land", "main") == "main" and not getattr(it, "school", None)
}
HOSTILE = [name for name, chain in SOURCES.items() if any(it.hostile for it in fx.flatten(chain))]
RESHAPERS = ["wand_of_wall_building", "earthquake", "word_of_destruction"]


def condition(player):
    return player.hp, player.cell, dict(player.statuses), player.pack.items, player.gold


def can_reach_stairs(scene, cell):
    floor = scene.floor
    return cell in ways_to(floor.grid, floor.cells_where(lambda terrain: terrain.stairs))


@pytest.mark.parametrize("source", HOSTILE)
def test_hostile_magic_passes_another_player_and_their_things_by(source):
    scene = Scene("......\n12...>\n......", depth=20)
    other = scene["2"]
    other.hp -= 1
    for kind in ("scroll_of_light", "potion_of_speed", "wand_of_light"):
        scene.do(Drop(item=scene.give(kind, to=other).id), by=other)
    pile = scene.floor.piles[other.cell]
    scene.do(Walk(direction="ne"), by=other)
    scene.floor.move(other, scene.cell(2, 1))
    dummy(scene, 3, 1)
    before, things = condition(other), pile.items

    unleash(scene, source, (1, 1), symbol="@")

    assert condition(other) == before
    assert pile.items == things
    assert can_reach_stairs(scene, other.cell)
    assert can_reach_stairs(scene, pile.cell)
    assert not scene.floor.hidden


@pytest.mark.parametrize("source", RESHAPERS)
def test_a_way_out_is_left_even_if_it_is_through_a_secret_door(source):
    scene = Scene("2......#.....>\n###1##########")
    secret = scene.cell(7, 0)
    scene.floor.hide(secret, CONTENT.terrain["door"])
    scene.floor.rng = Loaded(0)

    unleash(scene, source, (4, 0))

    assert scene.row(0) == "2......#.....>"
    assert secret in scene.floor.hidden


@pytest.mark.parametrize("source", RESHAPERS)
def test_rock_buries_common_finds_but_no_artifact_or_staircase(source):
    scene = Scene("@.....>\n.......\n.......\n.......")
    scene.floor.rng = Loaded(0)
    litter(scene, 1, 0, draft("dagger"))
    prize = litter(scene, 5, 0, artifact("orcrist"))

    unleash(scene, source, (1, 0))

    assert [pile.items for pile in scene.floor.piles.values()] == [(prize,)]
    assert can_reach_stairs(scene, scene.cell(5, 0))


def test_missiles_and_potions_fly_past_another_player():
    scene = Scene("12..")
    scene.floor.rng = Loaded(Loaded.HIGH)
    foe, before = dummy(scene, 3, 0, traits=frozenset({"never_moves"})), condition(scene["2"])
    scene.give("sling", worn="bow")
    scene.give("iron_shot")

    scene.do(Throw(item=scene.give("potion_of_detonation").id, aim="e"))
    scene.do(Fire(aim="e"))

    assert condition(scene["2"]) == before
    assert harm_to(foe) == 1 + 192 + 8


@pytest.mark.parametrize(
    "source",
    [
        "genocide",
        "scroll_of_mass_genocide",
        "word_of_destruction",
        "polymorph_other",
        "wand_of_clone_monster",
        "wand_of_heal_monster",
        "wand_of_haste_monster",
    ],
)
def test_another_players_fight_cannot_be_undone(source):
    scene = Scene("1...2", depth=10)
    foe = dummy(scene, 2, 0)
    hurt(foe, 100, scene["2"], None)

    unleash(scene, source, (1, 0), symbol="x")

    assert list(scene.floor.monsters) == [foe]
    assert (harm_to(foe), foe.statuses) == (100, {})


@pytest.mark.parametrize(
    "source",
    [
        "genocide",
        "scroll_of_mass_genocide",
        "word_of_destruction",
        "staff_of_mass_polymorph",
        "wand_of_clone_monster",
    ],
)
def test_a_boss_escapes_deletion_and_copying_and_gives_no_credit(source):
    scene = Scene(room(50, 3, hero=(0, 0)), depth=23)
    scene.floor.rng = Loaded(Loaded.HIGH)
    boss = spawn(scene.floor, CONTENT.monsters["azog"], scene.cell(2, 0))

    unleash(scene, source, (1, 0), symbol=boss.kind.glyph)

    assert list(scene.floor.monsters) == [boss]
    assert (scene.hero.exp, scene.world.journal.kills, scene.floor.piles) == (0, [], {})
    fled = scene.floor.grid.distance(scene.hero.cell, boss.cell) > 15
    assert fled == (source == "word_of_destruction")


@pytest.mark.parametrize("depth", [5, 23, 35])
def test_no_unique_is_summoned_or_made_by_polymorph(depth):
    scene = Scene(room(5, 5, hero=(2, 2)), depth=depth)
    met = set()
    for _ in range(60):
        unleash(scene, "staff_of_summoning")
        met |= {monster.kind for monster in scene.floor.monsters}
        unleash(scene, "staff_of_mass_polymorph")
        for monster in list(scene.floor.monsters):
            met.add(monster.kind)
            scene.floor.remove(monster)
    assert len(met) > 20
    assert not any(kind.unique for kind in met)


def test_nothing_hostile_works_in_town_and_what_is_known_is_not_wasted():
    scene = in_town()
    hero, floor = scene.hero, scene.floor
    make_adept(hero)
    floor.rng = Loaded(Loaded.HIGH)
    terrain, flags = bytes(floor.grid.terrain), bytes(floor.grid.flags)
    before = condition(scene["2"])
    for source in HOSTILE:
        if source in CONTENT.items:
            assert "peace" in use(scene, source, aim="e"), source
            assert count_of(hero.pack, source) == 1
            custody.destroy(hero.pack.items[-1], hero.pack)
    for source in [*HOSTILE, "staff_of_darkness"]:
        unleash(scene, source, (10, 8))
    assert "peace" in scene.do(Throw(item=scene.give("dagger").id, aim="e"))

    assert (bytes(floor.grid.terrain), bytes(floor.grid.flags)) == (terrain, flags)
    assert not (floor.monsters or floor.hidden)
    assert condition(scene["2"]) == before


def test_an_unknown_scroll_is_not_given_away_by_the_peace_of_the_town():
    scene = in_town("1")
    scroll = scene.give("scroll_of_summon_monster", known=False)
    assert scene.do(Use(item=scroll.id)).endswith("Nothing seems to happen.")
    assert not scene.hero.knowledge.knows_kind(scroll)
