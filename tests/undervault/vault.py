"""A drawn scene in the Undervault, and whole runs on real floors."""

from random import Random

from barrowdeep.rules.characters.experience import exp_to_advance, set_exp
from barrowdeep.rules.items import loot
from barrowdeep.world.world import World
from barrowdeep_protocol.commands import TakeStairs, Wait
from tests.support.scene import Scene, built_in_content

CONTENT = built_in_content()
DUNGEON = CONTENT.dungeons["undervault"]
LETTERS = {kind.glyph: kind for kind in CONTENT.roaming_monsters["undervault"]}


class Vault(Scene):
    """Capitals are the Undervault's monsters, awake; w is the warrior, and & the Ur-Vile."""

    def __init__(self, drawing, level=1, **options):
        cast = {letter: kind.id for letter, kind in LETTERS.items()}
        super().__init__(
            drawing,
            cast=cast | {"&": "ur_vile", "w": "helpful_warrior"},
            race="half_elf",
            class_="seeker",
            place="undervault",
            modes={"@": "undervault"},
            terrain={"X": "floor"} | options.pop("terrain", {}),
            **options,
        )
        self.set_level(level)

    def set_level(self, level):
        hero = self.hero
        set_exp(hero, exp_to_advance(hero.race, hero.class_, level - 1) if level > 1 else 0)
        hero.hp = hero.max_hp

    def do(self, command, by=None):
        """No time passes: none need."""
        self.told()
        self.send(command)
        return self.told()

    def pass_turns(self, turns):
        return " ".join(self.do(Wait()) for _ in range(turns) if self.hero.present)

    def lay(self, kind_id, x, y):
        return loot.place_kind(self.floor, self.cell(x, y), CONTENT.items[kind_id])

    def bolts(self):
        return sum(item.count for item in self.hero.pack.items if item.kind.id == "quarrel")


def begin(world=None, mode="undervault", today=None, name="Elra"):
    world = world or World(CONTENT, Random(1))
    hero = world.create_character(
        1, name, CONTENT.races["half_elf"], CONTENT.classes["seeker"], CONTENT.modes[mode], today
    )
    world.enter(hero)
    return world, hero


def take_stairs(world, hero):
    hero.floor.move(hero, hero.floor.cells_where(lambda terrain: terrain.stairs)[0])
    world.command(hero, TakeStairs())


def descend_to(world, hero, depth):
    while hero.floor.depth < depth:
        take_stairs(world, hero)
