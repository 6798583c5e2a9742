"""What makes the Undervault's hero stronger, what ends it, and its prayer."""

import pytest

from barrowdeep.content import effects as fx
from barrowdeep.rules.combat.harm import hurt
from barrowdeep.rules.invocation import Invocation, apply_effects
from barrowdeep.rules.items import custody
from barrowdeep.rules.statuses import afflict
from barrowdeep_protocol.commands import Disarm, Drop, Explore, Fire, Pray, Throw, Use, Walk
from tests.undervault.vault import CONTENT, Vault


def suffer(vault, effect):
    apply_effects([effect], Invocation(vault.floor, None, None, 1), vault.hero)
    vault.world.settle(vault.floor)


def vital_figures(hero):
    return hero.max_hp, hero.ac, hero.figures.stats["str"]


@pytest.mark.parametrize("kind", ["old_gold", "jewel"])
def test_treasure_adds_its_whole_worth_to_experience(kind):
    vault = Vault("@.", depth=20)
    treasure = vault.lay(kind, 1, 0)
    assert str(treasure.count) in vault.do(Walk("e"))
    assert vault.hero.exp == treasure.count
    assert vault.hero.level > 1
    assert vault.hero.hp == vault.hero.max_hp


def test_a_jewel_is_worth_far_more_than_a_heap_of_gold():
    assert CONTENT.items["jewel"].found.mean(10) > 4 * CONTENT.items["old_gold"].found.mean(10)


def test_kills_and_disarming_give_no_experience():
    vault = Vault("^@D", terrain={"^": "arrow_trap"})
    vault.kill(vault["D"], by=vault.hero)
    while vault.floor.terrain_at(vault.cell(0, 0)).trap:
        vault.hero.hp = vault.hero.max_hp
        vault.do(Disarm("w"))
    assert (vault.hero.exp, vault.floor.piles) == (0, {})


@pytest.mark.parametrize(
    "kind",
    [
        "vault_potion_of_healing",
        "vault_scroll_of_mending",
        "vault_wand_of_sleep",
        "vault_charm_of_fear",
    ],
)
def test_trying_an_unknown_item_names_it_and_pays_once_even_if_nothing_happens(kind):
    vault = Vault("@....")
    first = vault.give(kind, known=False)
    assert CONTENT.items[kind].name.partition("~")[2] in vault.do(Use(first.id, aim="e"))
    earned = vault.hero.exp
    assert earned == first.category.trial_exp.mean(1)
    vault.do(Use(vault.give(kind, known=False).id, aim="e"))
    assert vault.hero.exp == earned


def test_a_thrown_potion_or_a_scroll_names_an_item_for_no_experience():
    vault = Vault("@E", level=30)
    before = vault.hero.exp
    afflict(vault.hero, "invulnerable", 9)
    potion = vault.give("vault_potion_of_confusion", known=False)
    vault.do(Throw(potion.id, "e"))
    wand = vault.give("vault_wand_of_light", known=False)
    vault.do(Use(vault.give("vault_scroll_of_identify").id, on_item=wand.id))
    assert {potion.kind.id, wand.kind.id} <= vault.hero.knowledge.kinds
    assert vault.hero.exp == before


def test_every_level_raises_health_armour_and_strength():
    vault = Vault("@")
    for level in range(2, 31):
        before = vital_figures(vault.hero)
        vault.set_level(level)
        assert all(now > then for now, then in zip(vital_figures(vault.hero), before, strict=True))
    assert vault.latest("status").stats["str"] == "41"


def test_strength_improves_both_aim_and_damage():
    vault = Vault("@")
    before = vault.hero.figures
    vault.do(Use(vault.give("vault_potion_of_giant_strength").id))
    after = vault.hero.figures
    assert (after.to_hit - before.to_hit, after.to_dam - before.to_dam) == (2, 1)


def test_death_comes_at_no_health_and_is_final_and_unannounced():
    vault = Vault("@")
    hero = vault.hero
    hurt(hero, hero.hp - 1, None, None)
    assert hero.present
    hurt(hero, 1, None, None)
    vault.world.settle(vault.floor)
    assert (hero.lives, hero.ghost, hero.present) == (0, False, False)
    assert not vault.world.announcements
    assert len(vault.world.floors) == 0


def test_death_comes_at_no_strength():
    vault = Vault("@")
    for _ in range(11):
        suffer(vault, fx.DrainStat(stat="str"))
    assert (vault.hero.figures.stats["str"], vault.hero.lives) == (1, 1)
    suffer(vault, fx.DrainStat(stat="str"))
    assert not vault.hero.lives


def test_death_comes_at_no_level():
    vault = Vault("@", level=3)
    for level in (2, 1):
        suffer(vault, fx.DrainLevel())
        assert (vault.hero.level, vault.hero.lives) == (level, 1)
    suffer(vault, fx.DrainLevel())
    assert not vault.hero.lives


def test_a_lost_level_can_take_the_last_of_ones_strength_with_it():
    vault = Vault("@", level=2)
    for _ in range(12):
        suffer(vault, fx.DrainStat(stat="str"))
    suffer(vault, fx.DrainLevel())
    assert not vault.hero.lives


def test_stepping_on_treasure_takes_it_until_the_pack_is_full_but_bolts_always_fit():
    vault = Vault("@...")
    for _ in range(11):
        vault.give("vault_wand_of_light")
    vault.lay("vault_potion_of_haste", 1, 0)
    vault.lay("vault_scroll_of_alarm", 2, 0)
    bundle = vault.lay("quarrel", 3, 0)
    assert "You pick up" in vault.do(Walk("e"))
    vault.do(Walk("e"))
    vault.do(Walk("e"))
    assert list(vault.floor.piles) == [vault.cell(2, 0)]
    assert [it.count for it in vault.hero.pack.items if it.kind.id == "quarrel"] == [
        10 + bundle.count
    ]


def test_exploring_gathers_all_treasure_but_what_the_hero_dropped():
    vault = Vault("@.....")
    vault.do(Drop(vault.give("vault_scroll_of_alarm").id))
    potion = vault.lay("vault_potion_of_haste", 4, 0)
    vault.do(Explore())
    vault.wait(1)
    for _ in range(4):
        vault.do(Walk("w"))
    assert [item.kind for item in vault.hero.pack.items if item.verb] == [potion.kind]
    assert list(vault.floor.piles) == [vault.cell(0, 0)]


def test_each_shot_spends_a_bolt_and_tells_what_is_left():
    vault = Vault("@....")
    assert "9 bolts left." in vault.do(Fire(aim="e"))
    told = [vault.do(Fire(aim="e")) for _ in range(9)]
    assert "1 bolt left." in told[-2]
    assert "No bolts left." in told[-1]
    assert not vault.floor.piles


def test_the_crossbow_beats_the_sword_and_most_of_all_at_first():
    def harm(level, command):
        vault = Vault("@E", level=level)
        eye, total = vault["E"], 0
        eye.ac = 20
        afflict(vault.hero, "invulnerable", 9999)
        for _ in range(150):
            vault.hero.statuses.pop("paralysed", None)
            vault.hero.refresh()
            vault.give("quarrel")
            eye.hp = eye.max_hp = 1000
            vault.do(command)
            total += 1000 - eye.hp
        return total

    early, late = (harm(level, Fire()) / harm(level, Walk("e")) for level in (1, 12))
    assert early > 1.7
    assert early > late > 1


def test_a_known_wand_shows_its_charges_and_a_charm_its_percent_and_charging_refills_all():
    vault = Vault("@....")
    wand = vault.give("vault_wand_of_sleep", known=False, charges=1)
    charms = [vault.give(f"vault_charm_of_{name}") for name in ("fire", "fear")]
    for item in (wand, *charms):
        vault.do(Use(item.id, aim="e"))

    def names():
        vault.told()
        shown = {it.id: it.name for frame in vault.frames[vault.hero] for it in frame.items or ()}
        return [shown[item.id] for item in (wand, *charms)]

    assert [name.partition("(")[2] for name in names()] == ["0 charges)", "0%)", "0%)"]
    vault.do(Use(vault.give("vault_scroll_of_charging").id))
    assert "(0 charges)" not in names()[0]
    assert all(name.endswith("(100%)") for name in names()[1:])


def test_only_charms_have_no_harmful_kind():
    harmful = {
        "vault_potion_of_poison",
        "vault_scroll_of_summoning",
        "vault_wand_of_haste_monster",
    }
    assert harmful <= {kind.id for kind in CONTENT.findable_items["undervault"]}
    for kind in CONTENT.items.values():
        if kind.category == "vault_charm":
            vault = Vault("@..Z", level=5)
            before = vital_figures(vault.hero), vault.hero.hp
            vault.do(Use(vault.give(kind.id).id))
            assert (vital_figures(vault.hero), vault.hero.hp) == before
            assert all(CONTENT.statuses[status].good for status in vault.hero.statuses)


def test_a_trap_is_sensed_but_never_seen_until_it_clicks_and_then_harms_each_time():
    vault = Vault("@.....", level=20)
    hero, plate = vault.hero, vault.cell(4, 0)
    vault.floor.hide(plate, CONTENT.terrain["arrow_plate"])
    assert vault.do(Walk("e")) == ""
    assert vault.do(Walk("e"))
    for _ in range(100):
        vault.do(Walk("e"))
        vault.do(Walk("w"))
    vault.do(Walk("e"))
    assert plate in vault.floor.hidden
    assert vault.do(Walk("e")).startswith("Click!")
    assert vault.frames[hero][-1].lines[0].grave
    health = hero.hp
    vault.do(Walk("e"))
    assert "Click!" not in vault.do(Walk("w"))
    assert hero.max_hp > health > hero.hp


def prays(seed, level, drawing="@..>"):
    vault = Vault(drawing, seed=seed, level=level)
    return vault, "Libra hears you" in vault.do(Pray())


def test_the_prayer_is_spent_even_if_unheard_and_is_heard_oftener_at_higher_levels():
    low, high = ([prays(seed, level) for seed in range(60)] for level in (1, 15))
    assert 12 < sum(heard for _, heard in low) < 33 < 40 < sum(heard for _, heard in high) < 60
    vault = next(vault for vault, heard in low if not heard)
    assert (vault.row(0), vault.latest("status").can_pray) == ("@..>", False)
    assert "one word with Libra" in vault.do(Pray())
    assert vault.hero.run.turns == 1


def test_an_answered_prayer_restores_cures_carries_to_the_exit_and_shields_for_ten_turns():
    vault = Vault("@....#>Q", level=30)
    hero, mail = vault.hero, vault.hero.pack.worn_in("body")
    whole = vital_figures(hero)
    custody.alter(mail, hero.pack, bonus={"ac": -5})
    suffer(vault, fx.DrainStat(stat="str"))
    for ailment in ("blind", "confused", "afraid", "poisoned", "hallucinating"):
        afflict(hero, ailment, 50)
    hero.hp = 2
    vault.do(Pray())
    assert vault.row(0) == ".....#@Q"
    assert (hero.hp, list(hero.statuses)) == (hero.max_hp, ["in_libras_hand"])
    for _ in range(10):
        assert "invulnerable" in hero.traits
        for drain in (fx.DrainStat(stat="str"), fx.DrainLevel()):
            suffer(vault, drain)
        vault.pass_turns(1)
    assert vital_figures(hero) == whole
    assert "invulnerable" not in hero.traits
