"""Props for scenes about items and magic: dummies, litter, shops, adepts and loaded dice."""

from dataclasses import replace
from random import Random

from msgspec import structs

from barrowdeep.content.dice import Dice
from barrowdeep.rules.characters.experience import exp_to_advance, set_exp
from barrowdeep.rules.invocation import Invocation, apply_effects
from barrowdeep.rules.items import custody, making
from barrowdeep.rules.monsters.spawning import spawn
from barrowdeep_protocol.commands import Cast, Use
from tests.support.scene import Scene, built_in_content

CONTENT = built_in_content()
DUMMY_HP = 5000


class Loaded(Random):
    """Every die shows the same share of its height: 0 is always a 1, and HIGH always the most."""

    HIGH = 0.999999

    def __init__(self, share):
        super().__init__(0)
        self.share = share

    def random(self):
        return self.share

    def getrandbits(self, bits):
        # Defined here, or `choice` and `randrange` would draw on `random` too.
        return super().getrandbits(bits)


def room(width, height, **marks):
    """A drawing of open floor, with `hero` and `other` at (x, y)."""
    rows = [["."] * width for _ in range(height)]
    for name, (x, y) in marks.items():
        rows[y][x] = {"hero": "1", "other": "2"}[name]
    return "\n".join(map("".join, rows))


def dummy(scene, x, y, awake=True, **traits):
    """A harmless monster of great health that resists nothing."""
    plain = {
        "id": "dummy",
        "name": "dummy",
        "description": "",
        "glyph": "x",
        "colour": "white",
        "level": 0,
        "hp": Dice(DUMMY_HP),
        "ac": 0,
        "exp": 10,
    }
    kind = type(CONTENT.monsters["azog"])(**plain)
    return spawn(scene.floor, structs.replace(kind, **traits), scene.cell(x, y), awake)


def harm_to(monster):
    return monster.max_hp - monster.hp


def draft(kind_id, count=1, **fields):
    return replace(making.plain_item(CONTENT, Random(0), CONTENT.items[kind_id], count), **fields)


def artifact(artifact_id):
    return making.artifact_item(CONTENT, Random(0), CONTENT.artifacts[artifact_id])


def litter(scene, x, y, item):
    return custody.create(item, scene.floor.pile_at(scene.cell(x, y)))


def strip(player):
    for item in player.pack.items:
        custody.destroy(item, player.pack)


def count_of(container, kind_id):
    return sum(item.count for item in container.items if item.kind.id == kind_id)


def make_adept(player, level=40):
    """Of that level, with the best of minds and every spell of its class."""
    player.stats.update(int=118, wis=118)
    player.peak_stats.update(player.stats)
    player.knowledge.spells[:] = [
        spell.id for spell in CONTENT.spells.values() if player.class_.id in spell.classes
    ]
    set_exp(player, exp_to_advance(player.race, player.class_, level - 1))
    player.refresh()
    player.hp, player.mana = player.max_hp, player.figures.max_mana


def cast(scene, spell_id, **choices):
    book = CONTENT.spells[spell_id].book
    if not count_of(scene.hero.pack, book):
        scene.give(book)
    return scene.do(Cast(spell=spell_id, **choices))


def use(scene, kind_id, **choices):
    return scene.do(Use(item=scene.give(kind_id).id, **choices))


def unleash(scene, source_id, aim=None, symbol=None):
    """The hero's use of a spell or item, with no chance to fumble and no time passing."""
    hero = scene.hero
    effects = (CONTENT.spells.get(source_id) or CONTENT.items[source_id]).effects
    cell = aim and scene.cell(*aim)
    return apply_effects(
        effects, Invocation(scene.floor, hero, None, hero.level, cell, symbol=symbol), hero
    )


def in_town(drawing="12", **options):
    """A scene whose players have all gone to the first town, which is now its floor."""
    scene = Scene(drawing, **options)
    town = CONTENT.tuning.roles.start_town
    for player in list(scene.floor.players):
        scene.world.withdraw(player)
        player.whereabouts = type(player.whereabouts)(town)
        scene.world.enter(player)
    scene.floor = scene.hero.floor
    return scene


def visit(player, shop_id):
    """Puts a player in a shop's doorway, changing places with whoever is there."""
    floor = player.floor
    floor.move(player, floor.cells_where(lambda terrain: terrain.shop == shop_id)[0])
    return floor.shops[shop_id]
