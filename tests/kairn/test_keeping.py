"""Nothing that a band or a guild's roll holds is lost or doubled, in play or by a crash."""

from random import Random

import pytest

from barrowdeep.bench.player.invariants import Auditor, floor_faults
from barrowdeep.content.effects import flatten
from barrowdeep.rules.characters.creation import bring_up
from barrowdeep.rules.combat.harm import hurt
from barrowdeep.rules.items import custody
from barrowdeep.rules.player import Whereabouts
from barrowdeep.store.audit import artifact_problems
from barrowdeep.view.viewer import Viewer
from barrowdeep_protocol import bands, commands
from barrowdeep_protocol.common import STEPS
from tests.kairn.venture import Venture, average, recruit
from tests.store.portrait import differences, portrait
from tests.store.saved_world import SavedWorld


@pytest.fixture
def saved(tmp_path):
    saved = SavedWorld(tmp_path / "world.db")
    yield saved
    saved.database.close()


def found_band(saved, name, race="kairn_human", class_="kairn_thief"):
    content, world = saved.content, saved.world
    leader = world.create_character(
        saved.account, name, content.races[race], content.classes[class_]
    )
    if leader.upbringing:
        bring_up(leader, average())
    leader.gold, leader.whereabouts = 2000, Whereabouts("styrtlan")
    world.enter(leader)
    saved.item("scroll_of_phase_door", leader.pack, count=20)
    for profession in ("fighter", "cleric", "magician"):
        saved.item(
            "rune_of_lifegiving", recruit(leader, profession, name=name + profession).pack, count=3
        )
    return leader


def any_order(rng, leader):
    band = leader.band
    everyone = [*band.members, *leader.realm.rolls.get(leader.account_id, ())]
    one, other = rng.choice(everyone), rng.choice(everyone)
    first, second = (getattr(it, "number", 0) for it in (one, other))
    item, own = (rng.choice([it.id for it in who.pack.items] or [0]) for who in (one, band.in_hand))
    rolled = band.recruit.rolled if band.recruit else average()
    weakest = min(rolled.attributes, key=rolled.attributes.get)
    return rng.choice(
        [
            *[bands.Hand(first, second, item, rng.choice((None, 1, 2)), rng.choice((0, 7)))] * 4,
            *[bands.Muster(first, rng.random() < 0.7)] * 2,
            bands.Direct(first),
            bands.Reorder(first, rng.randrange(6)),
            bands.TakeTurns(rng.random() < 0.3),
            bands.Call("".join(rng.choices("abcdef", k=5)), "kairn_elf"),
            bands.Shape({weakest: rolled.points}, "kairn_bard", ["runes"] * rolled.picks),
            bands.Enrol(),
            bands.Dismiss(first) if rng.random() < 0.1 else bands.Train(first),
            bands.Stake(9),
            bands.Draw(rng.random() < 0.5),
            bands.Translate(own),
            bands.Appraise(own),
            commands.Use(own),
            commands.Wear(own),
            commands.Drop(own, 1),
            commands.PickUp(),
            commands.TakeStairs(),
            commands.Rest(),
            commands.Walk(rng.choice(list(STEPS))),
        ]
    )


def wander_off(rng, world, leader):
    place, depth, door = rng.choice(
        [
            *[("styrtlan", 0, "guild")] * 3,
            ("gravis", 0, "gambling"),
            ("kairn", 0, ""),
            *[("catacombs_of_losivis", 4, "")] * 2,
        ]
    )
    world.withdraw(leader)
    leader.whereabouts = Whereabouts(place, depth)
    world.enter(leader)
    for cell in leader.floor.cells_where(lambda kind: kind.house == door):
        leader.floor.move(leader, cell)


@pytest.mark.parametrize("seed", range(3))
def test_random_orders_conserve_everything_and_every_checkpoint_is_the_whole_truth(saved, seed):
    world, rng = saved.world, Random(seed)
    leaders = [found_band(saved, "Ann"), found_band(saved, "Bob", "dwarf", "warrior")]
    saved.artifact("kings_robe", leaders[0].band.companions[0].pack)
    saved.artifact("mace_of_the_dead", leaders[1].band.companions[1].pack)
    viewers, auditor = [Viewer(world, it) for it in leaders], Auditor(world)
    with auditor.watching():
        for step in range(500):
            leader = rng.choice([it for it in leaders if it.present and it.band])
            if rng.random() < 0.05:
                wander_off(rng, world, leader)
            elif rng.random() < 0.02:
                hurt(rng.choice(leader.band.members), 1000, None, None)
                world.settle(leader.floor)
            else:
                world.command(leader, any_order(rng, leader))
            world.advance(world.now + 0.3)
            for viewer in viewers:
                viewer.frame()
            auditor.audit()
            if step % 25 == 0:
                saved.save()
                here = [it.id for it in leaders if it.present]
                assert differences(portrait(world, here), portrait(saved.reload(), here)) == []
                assert saved.database.call(artifact_problems) == []
    assert auditor.faults == []


def test_a_crash_leaves_an_adventurer_in_the_band_or_on_the_roll_but_never_both(saved):
    leader = found_band(saved, "Ann", "human", "warrior")
    saved.save()
    leader.floor.move(leader, leader.floor.entrance_to("bree"))
    saved.world.command(leader, commands.TakeStairs())

    def after_a_crash():
        world = saved.reload()
        band = world.characters[leader.id].band
        return len(band.companions) if band else 0, len(world.rolls.get(saved.account, ()))

    assert after_a_crash() == (3, 0)
    saved.save()
    assert after_a_crash() == (0, 3)


def test_an_artifact_is_reclaimed_from_an_absent_leaders_companion(saved):
    leader = found_band(saved, "Ann")
    saved.artifact("axe_of_lords", leader.band.companions[0].pack)
    saved.world.withdraw(leader)
    saved.save()
    world = saved.reload()
    assert world.artifacts.ever_at_hand() == {leader.id}
    world.release_artifact(saved.content.artifacts["axe_of_lords"])
    band = world.characters[leader.id].band
    assert band.echoes == {"axe_of_lords"}
    assert not any(item.artifact for item in band.companions[0].pack.items)


@pytest.mark.parametrize("place", ["styrtlan", "catacombs_of_losivis"])
def test_no_effect_in_a_companions_hands_parts_the_band_or_spoils_the_floor(place):
    venture = Venture()
    hero, companion = venture.hero, venture.recruit("fighter", level=40)
    by_effects = {
        tuple(map(type, flatten(kind.effects))): kind
        for kind in venture.content.items.values()
        if kind.effects and not venture.content.categories[kind.category].slot
    }
    for kind in by_effects.values():
        if place == "styrtlan" or hero.floor is not venture.floor:
            venture.go(place, int(place != "styrtlan"))
        hero.hp, companion.hp = hero.max_hp, companion.max_hp
        companion.statuses.clear()
        item = venture.give(kind.id, to=companion, known=False, runes=False)
        venture.do(bands.Direct(companion.number))
        venture.do(commands.Use(item.id, aim="e"))
        venture.do(commands.Walk("w"))
        floor = hero.floor
        assert list(floor_faults(floor)) == [] and companion.floor is floor, kind.id
        assert {*floor.actors.values()} == {*floor.players, *floor.monsters}, kind.id
        for monster in list(floor.monsters):
            floor.remove(monster)
        for held in companion.pack.items:
            custody.destroy(held, companion.pack)
