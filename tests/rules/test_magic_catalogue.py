"""Every item, spell, trap, ego and artifact is tried, and seen to change the game as it says."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from barrowdeep.content import effects as fx
from barrowdeep.content.items import ItemKind
from barrowdeep.content.vocabulary import STATS
from barrowdeep.grid.grid import LIT
from barrowdeep.rules import statuses
from barrowdeep.rules.characters.experience import set_exp
from barrowdeep.rules.characters.figures import derive
from barrowdeep.rules.combat.blows import damage_of
from barrowdeep.rules.items import custody
from barrowdeep_protocol.commands import Cast, Fire, Learn, Open, PickUp, Use, Walk, Wear
from tests.support.props import (
    CONTENT,
    Loaded,
    artifact,
    draft,
    dummy,
    harm_to,
    litter,
    make_adept,
    strip,
)
from tests.support.scene import Scene

# The hero, a monster to the east with a wall behind it, and a closed-off vault of things to sense.
HALL = """
    .........#...
    .........#.>.
    .........#...
    ....@....#...
    .........#...
    .........#...
    .........#...
"""
TAGS = frozenset({"evil", "undead", "dragon", "orc", "spider"})
OUTWARD = (fx.Bolt, fx.Beam, fx.Star, fx.Around)
ON_MONSTERS = (*OUTWARD, fx.Ball, fx.BuildWall, fx.Genocide, fx.Aggravate, fx.Destruction)
TRIES = 40


def leaves(effects, outward=False):
    """Each effect that is no mere carrier, and whether it falls on the monster."""
    for effect in effects:
        if isinstance(effect, fx.Carrier):
            carried = isinstance(effect, OUTWARD) or (outward and not isinstance(effect, fx.OnSelf))
            yield from leaves(effect.effects, carried)
        else:
            yield effect, outward


def prepare(effects, seed, class_="mage"):
    """A scene in which each of the effects has something to do."""
    scene = Scene(HALL, seed=seed, lit=False, depth=20, class_=class_)
    scene.trapped = False
    hero, floor = scene.hero, scene.floor
    make_adept(hero, 39)
    strip(hero)
    scene.give("brass_lantern", worn="light", fuel=1000)
    scene.give("dagger", worn="weapon")
    scene.give("robe", worn="body")
    sorts = {type(effect) for effect in fx.flatten(effects)}
    scene.monster = None
    if sorts.intersection(ON_MONSTERS):
        scene.monster = dummy(
            scene,
            7 if fx.Pull in sorts else 5,
            3,
            awake=fx.Aggravate not in sorts,
            tags=TAGS,
            vulnerable=frozenset({"light"}),
        )
    for effect, outward in leaves(effects):
        subject = scene.monster if outward else hero
        match effect:
            case fx.Heal():
                subject.hp = 1
            case fx.Cure():
                for status in effect.statuses or ["afraid"]:
                    statuses.afflict(subject, status, 50)
            case fx.RestoreStats():
                hero.stats.update({stat: hero.stats[stat] - 1 for stat in STATS})
            case fx.GainStat():
                hero.stats[effect.stat] = hero.peak_stats[effect.stat] = 17
            case fx.RestoreExp():
                set_exp(hero, hero.exp - 1)
            case fx.RestoreMana():
                hero.mana = 0
            case fx.Reopen():
                hero.standing = "fallen"
                hero.knowledge.slain.add(effect.monster)
            case fx.Devour():
                scene.give("ration_of_food")
            case fx.Disenchant() | fx.RemoveCurse():
                scene.give("cloak", worn="cloak", cursed=True, bonus={"ac": 2})
            case fx.Identify():
                scene.give("ring_of_speed", known=False)
            case fx.Recharge() | fx.Charge():
                scene.give("wand_of_light", charges=0)
                scene.give("charm_of_fire", cooldown=50)
                scene.give("vault_charm_of_fire", cooldown=50)
            case fx.MendArmour():
                scene.give("elven_mail", worn="cloak", bonus={"ac": -3})
            case fx.DetectMonsters():
                unseen = frozenset({"invisible"} if effect.invisible else ())
                dummy(scene, 12, 5 + effect.invisible, tags=TAGS, traits=unseen)
            case fx.Detect():
                floor.hide(scene.cell(10, 0), CONTENT.terrain["pit"])
                floor.hide(scene.cell(9, 6), CONTENT.terrain["door"])
                litter(scene, 12, 0, draft("dagger"))
                litter(scene, 12, 1, draft("gold", 5))
            case fx.LightArea(dark=True):
                floor.set_light([hero.cell], True)
            case fx.Resurrect():
                scene.add_player("2", scene.cell(3, 3))
                scene.kill(scene["2"])
            case fx.ClearWay():
                floor.set_terrain([scene.cell(3, 3)], "door")
    hero.refresh()
    return scene


def snapshot(scene):
    hero, floor = scene.hero, scene.floor
    pack = hero.pack.items
    return SimpleNamespace(
        hp={actor: actor.hp for actor in (hero, scene.monster) if actor},
        cell={actor: actor.cell for actor in (hero, scene.monster) if actor},
        stats=dict(hero.stats),
        food=hero.food,
        exp=hero.exp,
        level=hero.level,
        monsters=len(floor.monsters),
        terrain=bytes(floor.grid.terrain),
        fuel=sum(item.fuel for item in pack),
        pluses={
            name: sum(item.bonus.get(name, 0) for item in pack if item.worn)
            for name in ("to_hit", "to_dam", "ac")
        },
    )


def took_effect(effect, scene, subject, before):
    hero, floor, now = scene.hero, scene.floor, snapshot(scene)
    held = {item.kind.id: item for item in hero.pack.items}
    monster = scene.monster

    def knows(x, y):
        return CONTENT.palette[hero.sight.memory.terrain[scene.cell(x, y)]].id

    def within(dice, amount, times=1):
        # For a trap, L is the depth.
        ends = (*dice.bounds(before.level), *dice.bounds(scene.floor.depth) * scene.trapped)
        least, most = min(ends), max(ends)
        return least * times <= amount <= most * times

    match effect:
        case fx.Heal():
            healed = subject.hp == subject.max_hp
            return healed or (effect.amount and within(effect.amount, subject.hp - 1))
        case fx.Damage():
            halved = effect.element == "acid" and subject is hero
            lost = before.hp[subject] - subject.hp
            return lost > 0 if halved else within(effect.amount, lost)
        case fx.Ball():
            return within(effect.amount, harm_to(monster), 1 + bool(effect.doubled_on))
        case fx.Afflict() | fx.TurnAway():
            return within(effect.turns, subject.statuses.get(effect.status, 0))
        case fx.Cure():
            left = {subject.statuses.get(status) for status in effect.statuses or ["afraid"]}
            return left == {25 if effect.halve else None}
        case fx.Sleep():
            return monster.sleep == 500
        case fx.Nourish():
            return now.food == before.food + effect.amount
        case fx.Starve():
            return now.food == effect.down_to
        case fx.GainStat():
            return hero.peak_stats[effect.stat] >= 18
        case fx.DrainStat():
            return now.stats[effect.stat] < before.stats[effect.stat]
        case fx.RestoreStats():
            restored = {stat for stat in STATS if now.stats[stat] > before.stats[stat]}
            return restored == set(effect.stats)
        case fx.GainExp():
            return now.exp == before.exp + effect.at_most
        case fx.GainLevel():
            return now.level == before.level + 1
        case fx.DrainExp():
            return now.exp < before.exp == hero.peak_exp
        case fx.RestoreExp():
            return now.exp == hero.peak_exp
        case fx.RestoreMana():
            return hero.mana == hero.figures.max_mana
        case fx.Devour():
            return "ration_of_food" not in held
        case fx.DrainFuel():
            return within(effect.amount, before.fuel - now.fuel)
        case fx.Refuel():
            return now.fuel == before.fuel + effect.amount
        case fx.Disenchant():
            return now.pluses["ac"] == before.pluses["ac"] - 1
        case fx.Enchant():
            return within(effect.times, now.pluses[effect.bonus])
        case fx.Curse():
            victim = held["dagger" if effect.gear == "weapon" else "robe"]
            return victim.cursed and max(victim.bonus.values()) < 0
        case fx.RemoveCurse():
            return not held["cloak"].cursed
        case fx.Identify():
            return hero.knowledge.knows(held["ring_of_speed"])
        case fx.Recharge():
            return "wand_of_light" in held and held["wand_of_light"].charges > 2
        case fx.Charge():
            return held["wand_of_light"].charges and not held[f"{effect.category}_of_fire"].cooldown
        case fx.MendArmour():
            return held["elven_mail"].bonus["ac"] == 0
        case fx.CreateItem():
            return effect.item in held
        case fx.Teleport():
            gap = floor.grid.distance(before.cell[subject], subject.cell)
            return 2 < gap <= effect.range.bounds(before.level)[1]
        case fx.Pull():
            return floor.grid.distance(hero.cell, monster.cell) == 1
        case fx.ChangeFloor():
            return hero.floor.depth == floor.depth + effect.floors
        case fx.Recall():
            return hero.floor.place.id == hero.home
        case fx.Reopen():
            return effect.monster not in hero.knowledge.slain
        case fx.MakeArtifact():
            return any(item.randart for item in held.values())
        case fx.DetectMonsters():
            return any(("invisible" in it.traits) == effect.invisible for it in hero.sight.sensed)
        case fx.Detect():
            sensed = {
                "traps": knows(10, 0) == "pit",
                "doors": knows(9, 6) == "door",
                "stairs": knows(11, 1) == "stairs_down",
                "items": scene.cell(12, 0) in hero.sight.memory.piles,
                "gold": scene.cell(12, 1) in hero.sight.memory.piles,
            }
            return all(sensed[sort] for sort in effect.what)
        case fx.MapArea():
            return knows(11, 4) == "floor"
        case fx.LightArea():
            return bool(floor.grid.flags[hero.cell] & LIT) != effect.dark
        case fx.Summon():
            suits = all(effect.tag in (None, *it.kind.tags) for it in floor.monsters)
            return suits and within(effect.count, now.monsters)
        case fx.Aggravate():
            return not monster.sleep
        case fx.Polymorph():
            return not monster.present and floor.actors[monster.cell].kind.id != "dummy"
        case fx.Clone():
            return [it.kind.id for it in floor.monsters] == ["dummy", "dummy"]
        case fx.Genocide() | fx.Banish():
            return not monster.present and now.exp - before.exp in (0, 800)
        case fx.Lay():
            laid = floor.terrain_at(scene.cell(3, 3) if effect.around else hero.cell)
            return laid.id == effect.terrain if effect.terrain else laid.trap
        case fx.BuildWall():
            return scene.row(3)[5:10] == "#####" and within(effect.amount, harm_to(monster))
        case fx.StoneToMud():
            return floor.terrain_at(scene.cell(9, 3)).passable
        case fx.ClearWay():
            return floor.is_plain(scene.cell(3, 3))
        case fx.Resurrect():
            return scene["2"].lives == 2 and not scene["2"].ghost
        case fx.Earthquake():
            return now.terrain != before.terrain
        case fx.Destruction():
            return now.terrain != before.terrain and not monster.present
    raise AssertionError(f"nothing here can tell whether {effect} worked")


def assert_works(effects, act, class_="mage"):
    """Fumbles, saves and chances are allowed for by trying again with other dice."""
    for seed in range(TRIES):
        scene = prepare(effects, seed, class_)
        command = act(scene)
        before = snapshot(scene)
        scene.do(command)
        failed = [
            effect
            for effect, outward in leaves(effects)
            if not took_effect(effect, scene, scene.monster if outward else scene.hero, before)
        ]
        if not failed:
            return scene
    raise AssertionError(f"{failed} never took effect")


def is_for_a_band(entry):
    """These are tried in tests/kairn."""
    if isinstance(entry, ItemKind):
        return (
            category_of(entry).runic or entry.lasting or (entry.launcher and entry.launcher.quiver)
        )
    return getattr(entry, "school", None) or getattr(entry, "least_level", 1) > 1


def each(entries, suits=lambda entry: True):
    chosen = [entry for entry in entries.values() if suits(entry) and not is_for_a_band(entry)]
    return pytest.mark.parametrize("entry", chosen, ids=[entry.id for entry in chosen])


def category_of(kind):
    return CONTENT.categories[kind.category]


def is_usable(kind):
    return bool(kind.effects)


def is_gear(kind):
    return bool(category_of(kind).slot)


def is_ammunition(kind):
    return any(it.launcher and it.launcher.ammo == kind.category for it in CONTENT.items.values())


def is_book(kind):
    return any(spell.book == kind.id for spell in CONTENT.spells.values())


def is_treasure(kind):
    return bool(kind.chest or category_of(kind).money)


def is_prize(kind):
    """The tests of its mode try it."""
    return any(it.prize and it.prize.item == kind.id for it in CONTENT.dungeons.values())


def test_every_kind_of_item_is_tried_below():
    sorts = (is_usable, is_gear, is_ammunition, is_book, is_treasure, is_prize)
    assert len(CONTENT.items) >= 300
    assert [it.id for it in CONTENT.items.values() if not any(sort(it) for sort in sorts)] == []


@each(CONTENT.items, is_usable)
def test_using_an_item_has_its_effects_and_its_cost(entry):
    def act(scene):
        scene.item = scene.give(entry.id)
        return Use(item=scene.item.id, aim="e", symbol="x")

    scene = assert_works(entry.effects, act)

    left = scene.hero.pack.find(scene.item.id)
    if entry.charges:
        assert left.charges == scene.item.charges - 1
    elif entry.recharge:
        assert left.cooldown == entry.recharge
    else:
        assert left is None


@each(CONTENT.spells)
def test_casting_a_spell_has_its_effects_and_its_cost(entry):
    class_, terms = next(iter(entry.classes.items()))

    def act(scene):
        scene.give(entry.book)
        scene.mana = scene.hero.mana
        return Cast(spell=entry.id, aim="e", symbol="x")

    scene = assert_works(entry.effects, act, class_)

    assert scene.hero.mana == scene.mana - terms.mana


@each(CONTENT.terrain, lambda terrain: terrain.trap)
def test_a_hidden_trap_is_sprung_and_shown(entry):
    def act(scene):
        scene.floor.hide(scene.cell(3, 3), entry)
        scene.trapped = True
        return Walk(direction="w")

    scene = assert_works(entry.effects, act)

    assert scene.floor.terrain_at(scene.cell(3, 3)) is entry


@each(CONTENT.artifacts, lambda it: it.activation)
def test_activating_an_artifact_has_its_effects_and_its_cost(entry):
    def act(scene):
        scene.item = custody.create(artifact(entry.id), scene.hero.pack)
        scene.hero.standing = "winner" if entry.winners_only else "none"
        scene.do(Wear(item=scene.item.id))
        scene.hero.ready_at = scene.floor.clock.now
        scene.mana = scene.hero.mana
        return Use(item=scene.item.id, aim="e")

    scene = assert_works(entry.activation.effects, act)

    assert scene.hero.pack.find(scene.item.id).cooldown == entry.activation.recharge
    assert scene.hero.mana == scene.mana - entry.activation.mana


def bare_scene():
    """A winner who knows a spell, so that anything can be worn and mana can grow."""
    scene = Scene("@...", class_="mage")
    strip(scene.hero)
    scene.hero.standing = "winner"
    scene.hero.knowledge.learn_spell("magic_missile")
    scene.hero.stats.update(dict.fromkeys(STATS, 12), str=100)
    scene.hero.refresh()
    return scene


def assert_wearing_confers(item):
    scene = bare_scene()
    hero = scene.hero
    before = hero.figures
    scene.do(Wear(item=custody.create(item, hero.pack).id))
    after, worn = hero.figures, hero.pack.items[0]

    def gain(figure):
        return getattr(after, figure) - getattr(before, figure)

    assert worn.worn
    assert hero.knowledge.knows(worn)
    assert item.traits <= hero.traits
    assert {element for powers in item.powers for element in powers.resists} == after.resists
    assert {element for powers in item.powers for element in powers.immune} == after.immune
    assert {tag for powers in item.powers for tag in powers.senses} == after.senses
    if "dex" not in item.bonus:
        assert gain("ac") == item.kind.ac + item.bonus.get("ac", 0)
    for name, amount in item.bonus.items():
        if name in STATS:
            change = after.stats[name] - before.stats[name]
        elif name in ("to_hit", "to_dam") and worn.worn in ("weapon", "bow"):
            # These count only for its own blows and shots.
            continue
        elif name == "perception":
            change = -gain("search_interval")
        elif name == "blows":
            # A weapon's weight changes them too.
            change = (
                after.blows - derive(hero, (replace(worn, bonus=item.bonus | {name: 0}),)).blows
            )
        else:
            change = gain("melee" if name == "skill" else name)
        assert change * amount > 0 or change == amount == 0, name
    if worn.worn == "weapon":
        assert after.weapon is worn
        assert_deals_its_dice(scene, worn)


def assert_deals_its_dice(scene, item):
    scene.floor.rng = Loaded(Loaded.HIGH)
    most = item.dice.bounds()[1]
    slays = [slay for powers in item.powers for slay in powers.slays]
    for slay in [None, *slays]:
        tags, weak_to = ({slay.tag} - {None}, {slay.element} - {None}) if slay else ((), ())
        foe = dummy(scene, 3, 0, tags=frozenset(tags), vulnerable=frozenset(weak_to))
        damage, _ = damage_of(scene.hero, foe, item, 1, 0, 0, False)
        rivals = [it for it in slays if slay and (it.tag, it.element) == (slay.tag, slay.element)]
        assert damage == int(most * max((it.times for it in rivals), default=1))
        scene.floor.remove(foe)


def with_ego(ego):
    kind = next(kind for kind in CONTENT.items.values() if kind.category == ego.categories[0])
    bonus = {name: int(dice.mean()) for name, dice in ego.powers.bonus.items()}
    return replace(draft(kind.id), ego=ego, bonus=bonus, cursed=ego.cursed)


@each(CONTENT.items, is_gear)
def test_gear_confers_its_powers(entry):
    assert_wearing_confers(draft(entry.id))


@each(CONTENT.artifacts)
def test_an_artifact_confers_its_powers(entry):
    assert_wearing_confers(artifact(entry.id))


@each(CONTENT.egos, lambda ego: CONTENT.categories[ego.categories[0]].slot)
def test_an_ego_confers_its_powers(entry):
    assert_wearing_confers(with_ego(entry))


def assert_shot_deals_its_damage(bow, ammo):
    scene = bare_scene()
    custody.create(replace(bow, worn="bow"), scene.hero.pack)
    custody.create(ammo, scene.hero.pack)
    assert_deals_its_dice(scene, ammo)
    foe = dummy(scene, 3, 0)
    scene.do(Fire())
    pluses = bow.bonus.get("to_dam", 0) + ammo.bonus.get("to_dam", 0)
    assert harm_to(foe) == ammo.dice.bounds()[1] * bow.kind.launcher.times + pluses


def bow_for(category):
    bows = (it for it in CONTENT.items.values() if it.launcher and it.launcher.ammo == category)
    return draft(next(bows).id)


@each(CONTENT.items, is_ammunition)
def test_ammunition_is_fired(entry):
    assert_shot_deals_its_damage(bow_for(entry.category), draft(entry.id))


@each(CONTENT.egos, lambda ego: not CONTENT.categories[ego.categories[0]].slot)
def test_special_ammunition_is_fired(entry):
    assert_shot_deals_its_damage(bow_for(entry.categories[0]), with_ego(entry))


@each(CONTENT.items, lambda kind: kind.launcher)
def test_a_launcher_multiplies_its_ammunition(entry):
    ammo = next(kind for kind in CONTENT.items.values() if kind.category == entry.launcher.ammo)
    assert_shot_deals_its_damage(draft(entry.id, bonus={"to_dam": 3}), draft(ammo.id))


@each(CONTENT.items, is_book)
def test_a_book_teaches_its_spells(entry):
    spell = next(spell for spell in CONTENT.spells.values() if spell.book == entry.id)
    scene = Scene("@", class_=next(iter(spell.classes)))
    make_adept(scene.hero)
    strip(scene.hero)
    scene.hero.knowledge.spells.clear()

    scene.do(Learn(spell=spell.id))
    assert scene.hero.knowledge.spells == []
    scene.give(entry.id)
    scene.do(Learn(spell=spell.id))
    assert scene.hero.knowledge.spells == [spell.id]


@each(CONTENT.items, is_treasure)
def test_treasure_pays(entry):
    scene = Scene("@....")
    gold = scene.hero.gold
    litter(scene, 0, 0, draft(entry.id, lock=0, trap=None))
    if entry.chest:
        scene.do(Open())
        found = [item for pile in scene.floor.piles.values() for item in pile.items]
        least, most = entry.chest.drops.bounds()
        assert least <= len(found) <= most
    else:
        scene.do(PickUp())
        assert scene.hero.gold == gold + 1
