"""The 26 monsters, and the helpful warrior."""

from string import ascii_uppercase

import pytest

from barrowdeep.view.pages.lore import in_view_page
from barrowdeep_protocol.commands import Bind, Explore, Fire, Use, Walk
from tests.undervault.vault import CONTENT, LETTERS, Vault


def test_there_is_one_monster_for_each_letter():
    glyphs = sorted(kind.glyph for kind in CONTENT.roaming_monsters["undervault"])
    assert glyphs == list(ascii_uppercase)


def meet(letter, drawing="@X...", turns=150):
    """What it does to a hero who stands there and cannot die."""
    vault = Vault(drawing.replace("X", letter), level=6, depth=20)
    hero, seen = vault.hero, set()
    vault.give("vault_wand_of_light", charges=5)
    told = []
    for _ in range(turns):
        hero.hp = 1000
        if hero.level < 4:
            vault.set_level(6)
            hero.hp = 1000
        hero.stats["str"] = max(8, hero.stats["str"])
        told.append(vault.pass_turns(1))
        vault.wait(1)
        seen |= hero.statuses.keys()
        if not hero.present:
            break
    return " ".join([*told, *seen])


ROOM = "@.........\n..........\n.........X"


@pytest.mark.parametrize(
    ("letter", "sign", "drawing"),
    [
        ("A", "Elven Mail", "@X"),
        ("C", "Wand of Light", "@X"),
        ("D", "breathes fire", "@X"),
        ("E", "Your limbs lock", "@X"),
        ("F", "shriek", ROOM),
        ("G", "drag", ROOM),
        ("I", "suddenly elsewhere", ROOM),
        ("K", "slings a stone", ROOM),
        ("L", "life", "@X"),
        ("M", "confused", "@X"),
        ("N", "appears", ROOM),
        ("S", "strength ebbs", "@X"),
        ("U", "blind", "@X"),
        ("V", "fall to level", "@X"),
        ("W", "afraid", "@X"),
        ("X", "Wand of Light", "@X"),
        ("Y", "slowed", "@X"),
    ],
)
def test_a_monster_uses_its_ability_on_the_hero(letter, sign, drawing):
    assert sign in meet(letter, drawing, turns=40)


def test_no_two_monsters_have_the_same_ability():
    def gift(kind):
        special = tuple(blow.attack for blow in kind.blows if blow.attack != "hurt")
        if special or kind.abilities:
            return (*special, *kind.abilities)
        odd = kind.traits - {"opens_doors"}
        return (kind.speed, kind.erratic, *sorted(odd))

    gifts = {gift(kind) for kind in LETTERS.values()}
    assert len(gifts) == 26
    assert (1, 0) not in gifts


def test_a_monster_that_wakes_in_view_is_said_to_spot_the_hero():
    vault = Vault("@..H", level=20)
    vault["H"].sleep = 20
    vault.floor.looks_changed(vault["H"])
    assert vault.latest("actors")[0].unaware
    assert "The hobgoblin spots you!" in vault.pass_turns(30)


def test_so_is_a_wanderer_when_it_first_comes_into_view():
    vault = Vault("@.+..H", level=20)
    vault["H"].is_searching = True
    assert vault.pass_turns(12).count("The hobgoblin spots you!") == 1


def test_exploring_says_when_a_sleeper_is_all_that_stops_it():
    vault = Vault("@.Z.+..")
    vault["Z"].sleep = 10**6
    assert "A monster stands in the only way on." in vault.do(Explore())


def test_all_the_monsters_in_view_are_named_and_described():
    vault = Vault("@.K.Z.K#D")
    vault["Z"].sleep = 9
    page = in_view_page(vault.hero)
    assert [(it.heading, it.text) for it in page.sections] == [
        ("K  Kobold (2)", [LETTERS["K"].description]),
        ("z  Zombie (unaware)", [LETTERS["Z"].description]),
    ]


def test_the_warrior_follows_and_gives_way():
    vault = Vault("@.......w")
    vault.pass_turns(10)
    assert vault.row(0) == "@.w......"
    vault.do(Walk("e"))
    assert "change places" in vault.do(Walk("e"))
    assert vault.row(0) == ".w@......"
    assert vault.latest("actors")[0].ally


def test_the_warrior_fights_what_is_awake_and_can_be_hurt_for_it():
    vault = Vault("@w.Z")
    assert "The warrior hews the zombie." in vault.pass_turns(12)
    assert not vault["Z"].present
    assert vault["w"].hp < vault["w"].max_hp


def test_the_warrior_lets_sleepers_lie():
    vault = Vault("@wZ")
    vault["Z"].sleep = 10**6
    vault.pass_turns(10)
    assert vault["Z"].hp == vault["Z"].max_hp


def test_the_heros_shots_and_magic_pass_the_warrior_by_and_he_is_no_hindrance_to_binding():
    vault = Vault("@w.......F", level=20)
    warrior = vault["w"]
    vault.do(Use(vault.give("vault_charm_of_fire").id))
    vault.do(Use(vault.give("vault_wand_of_polymorph_monster").id, aim="e"))
    vault.do(Fire())
    assert (warrior.present, warrior.hp) == (True, warrior.max_hp)
    beside = Vault("@w")
    beside.hero.hp -= 1
    beside.do(Bind(once=True))
    assert beside.hero.bind_meter == 1
