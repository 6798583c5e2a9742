"""docs/content.md names all that content can say, and its examples work."""

import re
from pathlib import Path
from typing import get_args

import msgspec
import pytest

from barrowdeep.content.catalogue import Content
from barrowdeep.content.effects import AnyEffect
from barrowdeep.content.loading import SECTIONS
from barrowdeep.content.places import Builder
from barrowdeep.content.powers import Powers
from barrowdeep.content.vocabulary import Bonus, Element, Law, Trait
from barrowdeep.rules.items import custody, making
from barrowdeep_protocol.commands import TakeStairs, Use, Wear
from barrowdeep_protocol.common import Colour
from tests.content.overlays import load
from tests.content.trial import play
from tests.store.saved_world import SavedWorld
from tests.store.small_world import act, put
from tests.support.fighting import shape

PAGE = (Path(__file__).parents[2] / "docs" / "content.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


def rows(start):
    """What the table rows that start so have after their first cell."""
    return " ".join(re.findall(rf"^\| (?:`\w+`, )?{start}[^|]*\|(.*)$", PAGE, re.MULTILINE))


def words(text):
    return set(re.findall(r"`(\w+)`", text))


EXAMPLES = "\n".join(blocks("toml"))


@pytest.fixture(scope="module")
def content(tmp_path_factory):
    return load(tmp_path_factory.mktemp("content"), EXAMPLES)


@pytest.mark.parametrize(
    ("row", "sort"),
    [
        ("Bonuses", Bonus),
        ("Elements", Element),
        ("Traits", Trait),
        ("Builders", Builder),
        ("Colours", Colour),
    ],
)
def test_every_word_is_listed(row, sort):
    assert words(rows(row)) - {"prevented_by"} == set(get_args(sort))


def test_every_law_and_power_is_listed():
    assert words(PAGE.partition("| Law |")[2].partition("\n\n")[0]) == set(get_args(Law))
    paragraph = PAGE.partition("\n`powers` has")[2].partition("\n\n")[0]
    assert words(paragraph) >= set(Powers.__struct_fields__)


def test_every_effect_is_listed_with_its_fields():
    table = PAGE.partition("| On | Kinds |")[2].partition("\n\n")[0]
    effects = {effect.__struct_config__.tag: effect for effect in get_args(AnyEffect)}
    assert words(table) == effects.keys()
    for kind, effect in effects.items():
        brackets = re.search(rf"`{kind}`(?: and `\w+`)?(?: \((.*?)\))?", table)[1] or ""
        for field in msgspec.structs.fields(effect):
            wanted = field.name + ("(?!\\?)" if field.required else "\\?")
            assert field.name == "effects" or re.search(rf"\b{wanted}", brackets), (kind, field)


@pytest.mark.parametrize("section", SECTIONS)
def test_every_field_is_listed_and_bold_if_required(section):
    record = get_args(Content.__annotations__[SECTIONS[section]])[1]
    fields = [field for field in msgspec.structs.fields(record) if field.name != "id"]
    listed = rows(f"`{section}`")
    assert words(listed) == {field.name for field in fields}
    bold = set(re.findall(r"\*\*`(\w+)`", listed))
    assert bold == {field.name for field in fields if field.required}


def test_the_commands_report_the_examples(admin):
    def run(line):
        seed = " --seed 1" if "simulate" in line else ""
        return admin.json(line.removeprefix("barrowdeep-admin --data DIR ") + seed)

    admin.overlay(EXAMPLES)
    (commands,) = blocks("sh")
    check, dungeons, floors, kills = map(run, commands.splitlines())
    assert check["problems"] == check["warnings"] == []
    assert (dungeons[-1]["boss"], dungeons[-1]["artifact"]) == ("The Fen Mother", "Reedcutter")
    assert {floor["boss"] for floor in floors} == {True, False}
    assert 70 < [kill["artifacts"] for kill in kills].count(["Reedcutter"]) < 130


def test_the_examples_can_be_played_with(content):
    azog = content.monsters["azog"]
    assert (str(azog.drops.count), azog.drops.quality) == ("5", "great")
    assert content.items["potion_of_fen_water"] in content.findable_items["main"]
    for section, entry_id in (("monster", "fen_mother"), ("artifact", "reedcutter")):
        assert play(content, section, entry_id)


def test_a_world_made_before_the_examples_gains_them(tmp_path, content):
    saved = SavedWorld(tmp_path / "world.db")
    before = put(saved.world, shape(saved.join("Hero"), level=30), "middle_earth").sites
    saved.save()
    world = saved.reload(content)
    saved.database.close()
    world.enter(hero := world.characters[1])
    assert before.items() < hero.floor.sites.items()

    hero.floor.move(hero, hero.floor.entrance_to("sunken_fen"))
    act(world, hero, TakeStairs())
    assert (hero.floor.place.id, hero.floor.depth) == ("sunken_fen", 12)
    assert "fen_lurker" in {monster.kind.id for monster in hero.floor.monsters}

    blade = making.artifact_item(content, world.rng, content.artifacts["reedcutter"])
    act(world, hero, Wear(custody.create(blade, hero.pack).id))
    assert "free_action" in hero.traits
    potion = making.plain_item(content, world.rng, content.items["potion_of_fen_water"])
    hero.hp, hero.statuses["poisoned"] = 50, 100
    act(world, hero, Use(custody.create(potion, hero.pack).id))
    assert hero.hp > 50 and "poisoned" not in hero.statuses
