"""The figures in item names, on the sheet and in comparisons are all there, and are true."""

from dataclasses import replace
from typing import get_args

import pytest

from barrowdeep.content.vocabulary import Bonus
from barrowdeep.rules.items import custody
from barrowdeep.rules.statuses import afflict
from barrowdeep.view.items import full_name
from barrowdeep.view.pages.item_page import item_page
from barrowdeep.view.pages.sheet import character_sheet
from barrowdeep_protocol.commands import Wear
from tests.support.props import artifact, draft, make_adept
from tests.support.scene import Scene


def rows(page):
    return {label: value for section in page.sections for label, value in section.rows}


@pytest.mark.parametrize(
    ("item", "ending"),
    [
        (draft("wizards_hat"), ",+0] <+15 mana>"),
        (draft("ring_of_wizardry", bonus={"int": 2, "max_mana": 14}), " <+2 INT, +14 mana>"),
        (draft("banded_mail"), "] <-6 skill, -1 stealth>"),
        (artifact("nauglamir"), " <+3 STR, +3 CON, 3 more>"),
        (artifact("ring_of_barahir"), " <+1 to every stat>"),
        (draft("ring_of_sloth"), " {cursed} <-1 speed>"),
        (draft("wooden_torch", fuel=9), "Torch (9 turns)"),
    ],
    ids=lambda it: it if isinstance(it, str) else it.kind.id,
)
def test_a_name_says_what_an_identified_item_gives(item, ending):
    hero = Scene("@").hero
    hero.knowledge.kinds.add(item.kind.id)
    assert full_name(hero, replace(item, identified=True)).endswith(ending)
    assert "<" not in full_name(hero, replace(item, identified=False))


def test_every_bonus_shows_in_the_name_on_the_page_and_in_the_comparison():
    scene = Scene("@", class_="mage")
    make_adept(scene.hero, 10)
    scene.hero.stats.update(int=17, wis=17)
    scene.hero.refresh()
    hidden = []
    for bonus in get_args(Bonus):
        boots = scene.give("soft_boots", bonus={bonus: 2})
        plain = item_page(scene.hero, (other := scene.give("soft_boots")).id)
        page = item_page(scene.hero, boots.id)
        # A digger works from the pack, so wearing it changes nothing.
        compared = page.sections[1].rows != plain.sections[1].rows or bonus == "digging"
        if not ("+2" in page.title and "+2" in " ".join(page.sections[0].text) and compared):
            hidden.append(bonus)
        for item in (boots, other):
            custody.destroy(item, scene.hero.pack)
    assert hidden == []


def test_the_sheet_has_the_rarer_bonuses_only_for_those_who_have_them():
    scene = Scene("@")
    assert not {"Magic resistance", "Spell power"} & rows(character_sheet(scene.hero)).keys()
    bonus = {"magic_resistance": 20, "spell_power": 10, "infravision": 1}
    scene.do(Wear(scene.give("ring_of_stealth", bonus=bonus).id))
    sheet = rows(character_sheet(scene.hero))
    shown = [sheet.get(it) for it in ("Magic resistance", "Spell power", "Infravision")]
    assert shown == ["20%", "+10%", "1 square"]


def test_speed_beyond_very_fast_is_counted():
    scene = Scene("@")
    scene.do(Wear(scene.give("ring_of_speed", bonus={"speed": 2}).id))
    page = item_page(scene.hero, scene.give("ring_of_speed").id)
    assert rows(page).get("Speed") == "Very Fast -> Very Fast +1"


def test_a_drained_stat_is_not_said_to_have_been_lower():
    scene = Scene("@")
    hero = scene.hero
    hero.stats.update(str=14, dex=14)
    hero.peak_stats.update(str=15, dex=15)
    scene.do(Wear(scene.give("ring_of_strength", bonus={"str": 3}).id))
    sheet = rows(character_sheet(hero))
    assert sheet["Dexterity"] == "14 (drained from 15)"
    assert sheet["Strength"] == "17 (own 14, drained from 15)"


def test_the_everlasting_have_no_last_life():
    hero = Scene("@", modes={"@": "everlasting"}).hero
    assert rows(character_sheet(hero))["Lives"] == "no limit"


def test_a_status_that_lasts_until_something_happens_counts_no_turns():
    hero = Scene("@").hero
    afflict(hero, "diseased", 1)
    afflict(hero, "blessed", 1)
    sheet = rows(character_sheet(hero))
    assert (sheet["Diseased"], sheet["Blessed"]) == ("until cured", "1 turn")
