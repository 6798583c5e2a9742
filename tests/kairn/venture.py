"""A band in a drawn scene, or anywhere else in Kairn."""

from msgspec.structs import replace

from barrowdeep.content.vocabulary import ATTRIBUTES
from barrowdeep.rules.bands.companion import Companion
from barrowdeep.rules.characters.creation import bring_up, give_kit
from barrowdeep.rules.characters.schooling import Upbringing
from barrowdeep.rules.items import custody, making
from barrowdeep.rules.monsters.monster import Monster
from barrowdeep.rules.player import Whereabouts
from barrowdeep_protocol.commands import Walk
from tests.support.scene import Scene

HALL = "\n".join(["." * 21] * 4 + ["....@................"] + ["." * 21] * 4)


def average(**attributes):
    return Upbringing(dict.fromkeys(ATTRIBUTES, 50) | attributes)


def recruit(leader, profession, race="human", level=1, name=None):
    world = leader.realm
    content = world.content
    companion = Companion(
        world,
        world.new_item_id(),
        leader.account_id,
        name or profession.title(),
        content.races[f"kairn_{race}"],
        content.classes[f"kairn_{profession}"],
        average(),
        [12] * 40,
        leader.mode,
    )
    companion.level = level
    give_kit(companion, world.rng)
    bring_up(companion, average())
    leader.band.enlist(companion)
    leader.band.rouse()
    return companion


class Venture(Scene):
    def __init__(self, drawing=HALL, profession="fighter", level=1, race="human", **options):
        options = {"place": "catacombs_of_losivis"} | options
        super().__init__(drawing, race=f"kairn_{race}", class_=f"kairn_{profession}", **options)
        self.hero.level = level
        bring_up(self.hero, average())
        self.band = self.hero.band

    def recruit(self, profession, **options):
        companion = recruit(self.hero, profession, **options)
        self.world.settle(self.hero.floor)
        return companion

    def foe(self, kind, x, y=4, hp=None, **changes):
        """Awake, and with no resistance to magic unless it is given some."""
        kind = replace(self.content.monsters[kind], **{"magic_resistance": 0} | changes)
        monster = Monster(self.content, kind, hp or int(kind.hp.mean()))
        self.floor.add_monster(monster, self.cell(x, y))
        self.world.settle(self.floor)
        return monster

    def dummy(self, x, y=4, kind="kairn_orc", hp=5000, **changes):
        still = {"blows": (), "abilities": (), "traits": frozenset({"never_moves"})}
        return self.foe(kind, x, y, hp, **still | changes)

    def do(self, command, by=None):
        """For whoever is in hand."""
        for member in (self.band.head, self.band.in_hand):
            ready = self.hero.floor.clock.time_of(member.ready_at)
            self.world.advance(max(self.world.now, ready))
        self.told()
        self.send(command)
        return self.told()

    def turns(self, count):
        self.wait(count * self.content.tuning.turn_seconds)

    def go(self, place, depth=0, at=None, player=None):
        """`at` is a terrain to stand on, or a square."""
        player = player or self.hero
        self.world.withdraw(player)
        player.whereabouts = Whereabouts(place, depth)
        self.world.enter(player)
        floor = player.floor
        if isinstance(at, str):
            floor.move(player, floor.cells_where(lambda kind: kind.id == at)[0])
        elif at:
            floor.move(player, floor.grid.cell_at(*at))
        if player is self.hero:
            self.band = player.band

    def step_into(self, terrain):
        """From the overland beside it. Says whether the band got there."""
        self.go("kairn")
        floor = self.hero.floor
        for cell in floor.cells_where(lambda kind: kind.id == terrain):
            for direction, offset in (("w", -1), ("s", floor.grid.width)):
                if floor.grid.is_free(cell - offset):
                    floor.move(self.hero, cell - offset)
                    self.do(Walk(direction))
                    return self.hero.cell == cell
        raise AssertionError(f"no {terrain} can be reached")

    def artifact(self, name, to=None):
        draft = making.artifact_item(self.content, self.world.rng, self.content.artifacts[name])
        pack = (to or self.hero).pack
        return custody.alter(custody.create(draft, pack), pack, identified=True)

    def square(self, actor):
        y, x = divmod(actor.cell, self.floor.grid.width)
        return x - 1, y - 1
