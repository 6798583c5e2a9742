"""Made-to-measure monsters and characters for scenes."""

from itertools import cycle
from random import Random

from msgspec.structs import replace

from barrowdeep.content.dice import Dice
from barrowdeep.content.monsters import MonsterKind
from barrowdeep.rules.characters.experience import exp_to_advance, set_exp
from barrowdeep.rules.items import custody, making
from barrowdeep.rules.items.gear import slot_for
from barrowdeep.rules.monsters.spawning import spawn
from barrowdeep_protocol.common import STEPS

TURN_SECONDS = 0.5
HIGHEST = 0.9999999
DIRECTIONS = {step: direction for direction, step in STEPS.items()}

_DUMMY = MonsterKind(
    id="dummy",
    name="dummy",
    description="",
    glyph="d",
    colour="white",
    level=1,
    hp=Dice(1000),
    ac=0,
    exp=0,
    notice=20,
)


class Loaded(Random):
    """Gives the listed fractions in turn, over and over."""

    def __init__(self, *fractions):
        super().__init__(0)
        self.fractions = cycle(fractions)

    def random(self):
        return next(self.fractions)

    def getrandbits(self, bits):
        # Defining this keeps `choice` on the seeded stream.
        return super().getrandbits(bits)


def face(number, sides):
    """The fraction that makes a die show `number`."""
    return (number - 0.5) / sides


def room(width, height):
    """An empty one, with the hero in the middle."""
    rows = [["."] * width for _ in range(height)]
    rows[height // 2][width // 2] = "@"
    return "\n".join(map("".join, rows))


def dummy(scene, x, y, *traits, asleep=0, **fields):
    """A monster that is harmless and sturdy unless `fields` say otherwise."""
    kind = replace(_DUMMY, traits=frozenset(traits), **fields)
    monster = spawn(scene.floor, kind, scene.cell(x, y), awake=True)
    monster.sleep = asleep
    return monster


def shape(player, level=None, hp=None, **stats):
    """Sets a character's level, hit points and stats, and leaves it in full health."""
    player.stats.update(stats)
    player.peak_stats.update(stats)
    if level and level > 1:
        set_exp(player, exp_to_advance(player.race, player.class_, level - 1))
    if hp:
        player.stats["con"] = 10
        player.hp_rolls = [hp] + [0] * 39
    player.refresh()
    player.hp, player.mana = player.max_hp, player.figures.max_mana
    return player


def wear(scene, kind_id, to=None, **fields):
    player = to or scene.hero
    item = scene.give(kind_id, to=player, **fields)
    return custody.wear(item, player.pack, slot_for(player, item))


def strip(player):
    for item in player.pack.items:
        custody.destroy(item, player.pack)


def pass_turns(scene, turns):
    scene.wait(turns * TURN_SECONDS)


def await_turn(scene):
    """Until the hero is ready."""
    hero = scene.hero
    scene.world.advance(max(scene.world.now, hero.floor.clock.time_of(hero.ready_at)))


def position(actor):
    """As drawn."""
    y, x = divmod(actor.cell, actor.floor.grid.width)
    return x - 1, y - 1


def gap(one, other):
    return one.floor.grid.distance(one.cell, other.cell)


def facts(player):
    """What it has been told since the last call."""
    told = [event.fact for event in player.inbox]
    player.inbox.clear()
    return told


def wear_artifact(scene, artifact_id, to=None):
    player = to or scene.hero
    draft = making.artifact_item(scene.content, Random(0), scene.content.artifacts[artifact_id])
    item = custody.create(draft, player.pack)
    return custody.wear(item, player.pack, slot_for(player, item))
