"""Time in the Undervault: it waits, it is never undone, and it runs out."""

from barrowdeep.rules.combat.harm import banish
from barrowdeep.rules.items import custody
from barrowdeep.rules.monsters import spawning
from barrowdeep.rules.statuses import afflict
from barrowdeep.rules.timing.clock import TURN
from barrowdeep_protocol.commands import (
    Bind,
    Drop,
    Fire,
    GiveUp,
    PickUp,
    Study,
    TakeStairs,
    Use,
    Wait,
    Walk,
)
from tests.undervault.vault import DUNGEON, Vault, begin, take_stairs

CORRIDOR = "@........H"
PURSUER = DUNGEON.pursuer


def test_nothing_moves_until_the_hero_does():
    vault = Vault(CORRIDOR)
    vault.wait(3600)
    assert vault.row(0) == CORRIDOR


def test_each_command_is_a_whole_turn_for_everyone_with_no_wait_between():
    vault = Vault(CORRIDOR)
    for _ in range(3):
        vault.send(Walk("e"))
    assert vault.row(0) == "...@..H..."
    assert (vault.world.now, vault.hero.queue, vault.latest("run").turns) == (0, [], 3)


def test_a_calm_step_takes_a_whole_turn_too():
    vault = Vault("@....")
    vault.do(Walk("e"))
    assert vault.floor.clock.now == TURN


def test_a_refused_command_takes_no_turn():
    vault = Vault(CORRIDOR)
    vault.do(Walk("w"))
    assert (vault.row(0), vault.hero.run.turns) == (CORRIDOR, 0)


def test_an_idle_hero_never_strikes_back():
    vault = Vault("@Z", level=10)
    vault.pass_turns(4)
    vault.wait(60)
    assert vault["Z"].hp == vault["Z"].max_hp


def test_leaving_is_instant_and_the_floor_waits_for_ever():
    vault = Vault(CORRIDOR)
    world, hero = vault.world, vault.hero
    vault.do(Wait())
    world.abandon(hero)
    assert not hero.present
    world.advance(10**8)
    world.enter(hero)
    assert hero.floor is vault.floor
    assert vault.row(0) == "@.......H."


def test_leaving_in_the_middle_of_a_turn_does_not_take_the_monsters_half_away():
    vault = Vault(CORRIDOR)
    world, hero = vault.world, vault.hero
    hero.hp -= 5
    for _ in range(3):
        vault.send(Bind())
        world.abandon(hero)
        world.enter(hero)
    assert (vault.row(0), hero.bind_meter) == ("@.....H...", 3)


def test_leaving_neither_stops_a_status_nor_slows_a_charm():
    vault = Vault("@")
    world, hero = vault.world, vault.hero
    charm = vault.give("vault_charm_of_levitation")
    vault.do(Use(charm.id))
    for _ in range(40):
        for move in (Drop(hero.pack.worn_in("body").id), PickUp()):
            vault.do(move)
            world.abandon(hero)
            world.enter(hero)
        custody.wear(next(it for it in hero.pack.items if it.kind.ac), hero.pack, "body")
    assert (hero.run.turns, hero.statuses, hero.pack.find(charm.id).cooldown) == (81, {}, 0)


def test_the_turn_count_is_the_floors_own_time():
    vault = Vault("@")
    afflict(vault.hero, "slowed", 99)
    vault.pass_turns(5)
    assert vault.latest("run").turns == 10


def test_binding_and_study_go_one_turn_or_until_done():
    vault = Vault("@")
    hero = vault.hero
    hero.hp -= 5
    potion = vault.give("vault_potion_of_haste", known=False)
    vault.do(Bind(once=True))
    vault.do(Study(once=True))
    vault.wait(10)
    assert (hero.bind_meter, hero.study_meter) == (1, 1)
    assert (vault.latest("run").binding, vault.latest("run").study) == ((1, 20), (1, 250))
    for command in (Bind(), Study()):
        vault.do(command)
        vault.wait(2)
    assert hero.hp == hero.max_hp
    assert hero.knowledge.knows(potion)
    assert hero.exp == 0


def test_wounds_do_not_close_by_themselves():
    vault = Vault("@", level=10)
    vault.hero.hp = 5
    vault.pass_turns(100)
    assert vault.hero.hp == 5


def test_wanderers_come_oftener_the_longer_one_stays_and_leaving_puts_none_off():
    def arrivals(from_turn):
        world, hero = begin()
        floor, came = hero.floor, 0
        floor.clock.now = from_turn * TURN
        for _ in range(1500):
            for monster in list(floor.monsters):
                banish(monster)
            spawning.wander(floor)
            came += bool(floor.monsters)
        due = floor.wander_alarm.entry[0]
        floor.clock.now += 3 * TURN
        world.withdraw(hero)
        world.enter(hero)
        assert floor.wander_alarm.entry[0] == due
        return came

    assert 30 < arrivals(0) < arrivals(600) / 1.2


def test_the_ur_vile_warns_then_comes_then_hunts_round_any_corner_and_kills():
    vault = Vault(
        """
        @#..........................
        .#.########################.
        .+.#........................
        """,
        level=40,
    )
    assert "noticed you" not in vault.pass_turns(PURSUER.warns_at - 1)
    assert "Something has noticed you" in vault.pass_turns(1)
    assert vault.frames[vault.hero][-1].lines[-1].grave
    assert not vault.pass_turns(PURSUER.comes_at - PURSUER.warns_at - 1).strip()
    assert "Run for the stairs" in vault.pass_turns(1)
    (horror,) = vault.floor.monsters
    assert vault.floor.grid.distance(horror.cell, vault.hero.cell) > 15
    # It takes up the hunt again with a hero who has left and come back.
    vault.world.withdraw(vault.hero)
    vault.floor.doze(horror)
    vault.world.enter(vault.hero)
    assert "Run for the stairs" in vault.told()
    vault.floor.wander_alarm.cancel()
    vault.pass_turns(70)
    assert vault.hero.fate == "killed by the Ur-Vile"


def test_no_weapon_or_magic_touches_the_ur_vile():
    vault = Vault("@" + "." * 12 + "&", level=40)
    horror = vault["&"]
    for wand in ("polymorph_monster", "lightning", "sleep", "banishment"):
        vault.do(Use(vault.give(f"vault_wand_of_{wand}").id, aim="e"))
    vault.do(Use(vault.give("vault_scroll_of_monster_confusion").id))
    vault.do(Use(vault.give("vault_charm_of_fear").id))
    vault.do(Fire())
    assert (horror.hp, horror.statuses, horror.sleep) == (horror.max_hp, {}, 0)
    assert vault.row(0) == "@.....&......."


def test_the_ur_vile_pushes_past_other_monsters():
    vault = Vault("@..F&", level=40)
    vault.pass_turns(5)
    assert not vault.hero.lives


def test_the_stairs_escape_it_until_it_comes_again():
    world, hero = begin()
    hero.floor.clock.now = (PURSUER.comes_at - 1) * TURN
    world.withdraw(hero)
    world.enter(hero)
    world.command(hero, Wait())
    assert any(monster.kind.id == "ur_vile" for monster in hero.floor.monsters)
    take_stairs(world, hero)
    assert not any(monster.kind.id == "ur_vile" for monster in hero.floor.monsters)
    assert hero.floor.pursuit_alarm.entry[0] == PURSUER.warns_at * TURN
    assert not hero.statuses


def test_walking_onto_the_stairs_does_not_take_them():
    vault = Vault("@>")
    vault.do(Walk("e"))
    assert vault.hero.floor is vault.floor
    vault.do(TakeStairs())
    assert vault.hero.floor.depth == 2


def test_a_run_can_be_given_up():
    world, hero = begin()
    world.command(hero, GiveUp())
    assert (hero.lives, hero.fate, hero.honour, len(world.floors)) == (0, "gave up", None, 0)
