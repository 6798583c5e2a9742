import re
from dataclasses import replace
from random import Random
from typing import get_args

import pytest
from msgspec import structs

from barrowdeep.content import grammar
from barrowdeep.content.vocabulary import Bonus, Trait
from barrowdeep.rules.characters.revival import revive
from barrowdeep.rules.events import Event, Fact, Reason
from barrowdeep.rules.items import custody, making, shops
from barrowdeep.view.items import full_name, item_view, short_name
from barrowdeep.view.pages.item_page import item_page
from barrowdeep.view.pages.lore import bestiary, monster_page
from barrowdeep.view.pages.sheet import character_sheet
from barrowdeep.view.pages.stories import uniques_page
from barrowdeep.view.words import descriptions, power_words
from barrowdeep.view.words.lines import line_for
from barrowdeep.view.words.wording import FEELINGS
from barrowdeep_protocol.commands import Use
from barrowdeep_protocol.frames import Feeling
from tests.support.props import CONTENT, artifact, draft, dummy, in_town, litter, strip, visit
from tests.support.scene import Scene

UNTIDY = re.compile(r"~|_|None|  | [,.]|\.\.|\ba [aeio]|\(\)|(?<![\d,.-])1 (square|turn)s")


def prose(page):
    return " ".join(paragraph for section in page.sections for paragraph in section.text)


def page_of(scene, item):
    held = custody.create(item, scene.hero.pack)
    page = item_page(scene.hero, held.id)
    custody.destroy(held, scene.hero.pack)
    return page


def test_every_fact_and_reason_makes_a_sentence_for_the_actor_and_for_a_witness():
    scene = Scene("@.")
    hero, foe = scene.hero, dummy(scene, 1, 0)
    for fact in (*Fact, *Reason):
        texts = {Fact.FEELING: "boring", Fact.LAW: "no_map", Fact.TOLD: "So.", Fact.TRAPPED: "So."}
        texts[Fact.PURSUED] = "So."
        text = texts.get(fact, "Dex")
        text = "dex" if fact.name.startswith("STAT") else text
        for actor, target in ((hero, foe), (foe, hero)):
            line = line_for(hero, Event(fact, actor, target, draft("arrow", 5), 2, text)).text
            assert re.fullmatch(r"[A-Z0-9][^|]*[.!]", line), line
            # The one line that trails off, and means to.
            assert not UNTIDY.search(line[:-1] if fact is Fact.COMMANDING else line), line


def test_every_bonus_trait_and_feeling_has_words():
    assert set(power_words.BONUSES) == set(get_args(Bonus))
    assert set(power_words.TRAITS) == set(get_args(Trait))
    assert set(FEELINGS) == set(get_args(Feeling))


@pytest.mark.parametrize(
    ("name", "one", "two"),
    [
        ("Wooden Torch~", "a Wooden Torch", "2 Wooden Torches"),
        ("Staff~ of Light", "a Staff of Light", "2 Staves of Light"),
        ("Iron Shot~", "an Iron Shot", "2 Iron Shots"),
        ("monstrosity~", "a monstrosity", "2 monstrosities"),
        ("day~", "a day", "2 days"),
    ],
)
def test_counting(name, one, two):
    assert (grammar.counted(name, 1), grammar.counted(name, 2)) == (one, two)


def test_every_item_ego_artifact_and_spell_reads_cleanly():
    scene = Scene("@")
    strip(scene.hero)
    scene.hero.knowledge.kinds.update(CONTENT.items)
    things = [draft(kind) for kind in CONTENT.items] + [*map(artifact, CONTENT.artifacts)]
    for ego in CONTENT.egos.values():
        base = next(kind for kind in CONTENT.items.values() if kind.category in ego.categories)
        things.append(draft(base.id, ego=ego))
    pages = [page_of(scene, replace(item, identified=True)) for item in things]
    texts = [f"{page.title} {prose(page)}".strip() for page in pages]
    for spell in CONTENT.spells.values():
        texts.append(descriptions.describe_effects(CONTENT, spell.effects, 20))
    assert [text for text in texts if UNTIDY.search(text)] == []


@pytest.mark.parametrize(
    ("kind", "sentence"),
    [
        (
            "potion_of_cure_light_wounds",
            "heals you by 2-14 hit points and cures you of being blind",
        ),
        ("wand_of_heal_monster", "fires a bolt that heals its target by 4-24 hit points"),
        ("potion_of_ruination", "drains your strength, intelligence, wisdom, dexterity,"),
        ("ring_of_the_steady_body", "cannot be drained of strength, dexterity or constitution"),
        ("potion_of_levitation", "(you float over traps, gaps and bad ground)"),
        ("mithril_shield", "Acid cannot harm it."),
    ],
)
def test_a_description_says_what_happens_and_to_whom(kind, sentence):
    scene = Scene("@")
    scene.hero.knowledge.kinds.add(kind)
    text = prose(page_of(scene, draft(kind, identified=True)))
    assert sentence in text
    assert "Acid can ruin" not in text


@pytest.mark.parametrize(
    ("artifact_id", "words"),
    [
        ("lance_of_fram", "It deals x5 damage to dragons. "),
        ("doomcaller", "+1 blow. It deals x3 damage to dragons, demons, trolls, giants and orcs,"),
        ("narvis_pick", "x3 damage to those made of stone"),
        ("narya", "cannot be slowed or paralysed and is immune to fire."),
        ("phial_of_galadriel", "leaves each (if a spider) afraid"),
        ("one_ring", "It gives +5 to every stat, +30 mana and +1 speed."),
        ("one_ring", "in Mount Doom, it would be unmade"),
        ("grond", "+20 damage. It is cursed beyond all lifting"),
    ],
)
def test_an_artifact_says_each_thing_once_and_plainly(artifact_id, words):
    scene = Scene("@")
    scene.hero.knowledge.kinds.update(CONTENT.items)
    assert words in prose(page_of(scene, replace(artifact(artifact_id), identified=True)))


def test_the_sheet_and_comparisons_show_immunities_senses_and_anti_magic():
    scene = Scene("@")
    strip(scene.hero)
    armour = replace(artifact("armour_of_the_sandworm"), identified=True)
    assert page_of(scene, armour).sections[-1].text == [
        "Gained: you resist acid, fire and lightning; you are immune to poison; "
        "and you sense animals nearby."
    ]
    field = page_of(scene, draft("dark_sword")).sections[-1]
    assert ("Anti-magic", "none -> 30% within 3 squares") in field.rows

    custody.create(replace(armour, worn="body"), scene.hero.pack)
    scene.give("dark_sword", worn="weapon")
    sheet = character_sheet(scene.hero)

    assert "is immune to poison; and senses animals nearby." in prose(sheet)
    assert ("Anti-magic", "30% within 3 squares") in sheet.sections[3].rows


def test_every_monsters_lore_reads_cleanly():
    hero = Scene("@").hero
    for kind in CONTENT.monsters.values():
        hero.knowledge.count_kill(kind)
    texts = {kind: " ".join(monster_page(hero, kind).sections[1].text) for kind in CONTENT.monsters}
    assert "Ringwraiths" in texts["witch_king"]
    assert "creatures of the orc-holds" in texts["azog"]
    assert [text for text in texts.values() if UNTIDY.search(text)] == []


def test_gear_is_compared_with_what_is_worn():
    scene = Scene("@")
    strip(scene.hero)
    resistance = CONTENT.egos["resistance"]
    scene.give("robe", worn="body", ego=resistance)
    scene.give("ring_of_resist_fire", worn="left_ring")
    scene.give("short_bow", worn="bow")
    ac = scene.hero.ac

    mail = page_of(scene, draft("wyrmhide_armour", identified=True, bonus={"ac": 2})).sections[-1]
    bow = page_of(scene, draft("long_bow", bonus={"to_dam": 9})).sections[-1]

    assert mail.heading == "In place of a Robe of Resistance [2,+0]"
    assert mail.rows == [("Armour", f"{ac} -> {ac + 14}")]
    assert mail.text == ["Lost: you resist acid, cold and lightning."]
    assert bow.rows == [("Shot damage", "x2+0 -> x3+0")]
    assert bow.text == ["That is if it has no enchantment and no curse."]


def test_an_item_out_of_reach_has_no_page():
    scene = Scene("1.2")
    for item in (litter(scene, 1, 0, draft("dagger")), scene["2"].pack.items[0]):
        assert item_page(scene.hero, item.id) is None


def test_each_character_has_its_own_steady_flavours():
    scene = Scene("12")
    potions = [draft(kind.id) for kind in CONTENT.items.values() if kind.category == "potion"]
    for player in scene.floor.players:
        player.knowledge.kinds.clear()
    first, again, second = ([short_name(scene[who], it) for it in potions] for who in "112")
    assert first == again != second
    assert len(set(first)) == len(potions)


def everything_shown(scene, item):
    """All that the hero can learn of an item without spending it, but for its flavour."""
    hero = scene.hero
    held = custody.create(item, hero.pack)
    view, page = item_view(hero, held), item_page(hero, held.id)
    offers = [shops.offer(stock, hero, held) for stock in scene.floor.shops.values()]
    # With nothing to aim at, a wand is refused like anything that has no use.
    refusal = scene.do(Use(item=held.id)) if item.category.verb in (None, "aim", "zap") else ""
    custody.destroy(held, hero.pack)
    name = view.name.split()[2:] if item.category.flavours else view.name
    colour = "" if item.category.flavours else view.colour
    title_matches = page.title == grammar.capital(view.name)
    return (
        structs.replace(view, id=0, name=name, colour=colour),
        page.sections,
        offers,
        refusal,
        title_matches,
    )


@pytest.mark.parametrize("category", [it.id for it in CONTENT.categories.values() if it.flavours])
def test_unknown_kinds_cannot_be_told_apart(category):
    scene = in_town("1")
    strip(scene.hero)
    scene.hero.knowledge.kinds.clear()
    kinds = [kind.id for kind in CONTENT.items.values() if kind.category == category]
    first, *others = (everything_shown(scene, draft(kind)) for kind in kinds)
    assert all(other == first for other in others)


@pytest.mark.parametrize(
    "kind_id",
    [
        "broad_sword",
        "cloak",
        "long_bow",
        "arrow",
        "silver_crown",
        "ring_of_slaying",
        "large_iron_chest",
    ],
)
def test_unknown_enchantments_cannot_be_told_apart(kind_id):
    scene = in_town("1")
    scene.hero.knowledge.kinds.add(kind_id)
    rng, kind = Random(1), CONTENT.items[kind_id]
    finds = [replace(making.enchanted_item(CONTENT, rng, kind, 60), count=1) for _ in range(60)]
    finds += [artifact(it.id) for it in CONTENT.artifacts.values() if it.base == kind_id]
    first, *others = (everything_shown(scene, item) for item in finds)
    assert len({full_name(scene.hero, replace(it, identified=True)) for it in finds}) > 1
    assert all(other == first for other in others)


def test_the_sheet_and_the_monster_memory_show_what_is_known():
    scene = Scene("@.o", cast={"o": "azog"})
    hero = scene.hero
    assert monster_page(hero, "azog") is None
    scene.told()

    rows = dict(row for section in character_sheet(hero).sections for row in section.rows)

    assert (rows["Level"], rows["Next level at"], rows["Shot damage"]) == (
        "1, Rookie",
        "10",
        "no bow",
    )
    assert [entry.name for entry in bestiary(hero).monsters] == [scene["o"].kind.name]
    assert "Hit points" not in dict(monster_page(hero, "azog").sections[1].rows)


def test_an_inscription_cannot_pass_for_what_the_item_is():
    scene = Scene("@")
    dagger = scene.give("dagger", inscription="mine} of Westernesse (+9,+9) {")
    assert full_name(scene.hero, dagger).endswith(" {mine) of Westernesse (+9,+9) (}")


@pytest.mark.parametrize(
    ("trait", "said"),
    [
        ("vigorous", "you have twice the hit points"),
        ("passes_walls", "you pass through walls"),
        ("poisoned", "you lose health to poison"),
    ],
)
def test_a_gift_can_be_said_of_you(trait, said):
    assert grammar.said_of_you(power_words.TRAITS[trait]) == said


def test_a_class_of_two_lands_is_named_once():
    page = page_of(Scene("@"), replace(artifact("mace_of_the_dead"), identified=True))
    assert "Only a Cleric, a Ranger or a Priest of level 18" in prose(page)


def test_the_uniques_yet_to_be_met_are_counted_in_a_sentence():
    hero = Scene("@").hero
    *uniques, last = (kind for kind in CONTENT.monsters.values() if kind.unique)
    for kind in uniques:
        hero.knowledge.meet(kind)
    assert prose(uniques_page(hero)) == "You have yet to meet 1 unique."
    hero.knowledge.meet(last)
    assert prose(uniques_page(hero)) == "You have met them all."


def test_a_ware_that_is_not_on_offer_has_no_page():
    scene = in_town("@")
    stock = visit(scene.hero, "general_store")
    ware = custody.create(draft("dagger", economy="everlasting"), stock)
    assert item_page(scene.hero, ware.id) is None


def test_a_ghost_raised_in_a_shop_is_shown_its_wares():
    scene = in_town("@")
    scene.hero.ghost = True
    visit(scene.hero, "general_store")
    assert scene.latest("shop") is None
    revive(scene.hero, 0)
    assert scene.latest("shop").wares
