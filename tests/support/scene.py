"""Small drawn floors in a real world, on a clock that the test steps."""

import textwrap
from dataclasses import replace
from functools import cache
from random import Random

import numpy as np

from barrowdeep.content.loading import load_content
from barrowdeep.rules.combat.harm import hurt
from barrowdeep.rules.floor import Floor, make_grid
from barrowdeep.rules.items import custody, making
from barrowdeep.rules.monsters.spawning import spawn
from barrowdeep.rules.player import Whereabouts
from barrowdeep.view.viewer import Viewer
from barrowdeep.world.world import World

TERRAIN = {
    "#": "granite",
    "X": "bedrock",
    ".": "floor",
    "+": "door",
    "'": "open_door",
    "<": "stairs_up",
    ">": "stairs_down",
    "^": "glyph",
    ":": "rubble",
}


@cache
def built_in_content():
    return load_content()


class Scene:
    """In the drawing, @ and digits are players, and `cast` maps other symbols to monster ids.

    A ring of bedrock is added around it. Monsters start awake, and no wanderers come.
    """

    def __init__(
        self,
        drawing,
        *,
        cast=None,
        terrain=None,
        seed=1,
        lit=True,
        race="human",
        class_="warrior",
        place="barrow_downs",
        depth=1,
        content=None,
        modes=None,
    ):
        self.content = content = content or built_in_content()
        self.world = world = World(content, Random(seed))
        self.rows = textwrap.dedent(drawing).strip("\n").splitlines()
        legend = TERRAIN | (terrain or {})
        number = content.terrain_number
        drawn = np.array(
            [[number[legend.get(c, "floor")] for c in row] for row in self.rows], np.uint8
        )
        cells = np.pad(drawn, 1, constant_values=number["bedrock"]).ravel()
        grid = make_grid(
            content, drawn.shape[1] + 2, cells, np.full_like(cells, lit), np.zeros_like(cells)
        )
        world.last_floor_serial += 1
        self.floor = Floor(
            world, world.last_floor_serial, content.dungeons[place], depth, grid, Random(seed)
        )
        world.floors.add(self.floor)
        self.actors, self.viewers, self.frames = {}, {}, {}
        symbols = [
            (c, self.cell(x, y)) for y, row in enumerate(self.rows) for x, c in enumerate(row)
        ]
        for symbol, cell in symbols:
            if symbol in (cast or {}):
                self.actors[symbol] = spawn(
                    self.floor, content.monsters[cast[symbol]], cell, awake=True
                )
        for symbol, cell in symbols:
            if symbol == "@" or (symbol.isdigit() and symbol not in legend):
                self.add_player(symbol, cell, race, class_, (modes or {}).get(symbol, "normal"))
        self.floor.wander_alarm.cancel()

    def add_player(self, symbol, cell, race="human", class_="warrior", mode="normal"):
        content, floor = self.content, self.floor
        name = "Hero" if symbol == "@" else f"Hero{symbol}"
        player = self.world.create_character(
            1, name, content.races[race], content.classes[class_], content.modes[mode]
        )
        y, x = divmod(cell, floor.grid.width)
        player.whereabouts = Whereabouts(floor.place.id, floor.depth, floor.serial, x, y)
        self.world.enter(player)
        self.actors[symbol] = player
        self.viewers[player], self.frames[player] = Viewer(self.world, player), []

    def __getitem__(self, symbol):
        return self.actors[symbol]

    @property
    def hero(self):
        return self.actors.get("@") or self.actors["1"]

    def cell(self, x, y):
        """Of a square as drawn."""
        return (y + 1) * self.floor.grid.width + x + 1

    def give(self, kind_id, count=1, to=None, known=True, **fields):
        player = to or self.hero
        draft = making.plain_item(self.content, self.floor.rng, self.content.items[kind_id], count)
        if known:
            player.knowledge.kinds.add(kind_id)
            fields = {"identified": True} | fields
        return custody.create(replace(draft, **fields), player.pack)

    def wait(self, seconds):
        self.world.advance(self.world.now + seconds)

    def kill(self, victim, by=None):
        hurt(victim, victim.hp + 1, by, None)
        self.world.settle(victim.floor)

    def send(self, command, by=None):
        """Hands a command in now, as a connection would."""
        player = by or self.hero
        command.seq = player.last_seq + 1
        self.world.command(player, command)

    def do(self, command, by=None):
        """Waits until the character is ready, then runs the command. Returns what it was told."""
        player = by or self.hero
        self.world.advance(max(self.world.now, player.floor.clock.time_of(player.ready_at)))
        self.told(player)
        self.send(command, player)
        return self.told(player)

    def told(self, player=None):
        """The lines that have reached a player since the last call, as one string."""
        player = player or self.hero
        if not (frame := self.viewers[player].frame()):
            return ""
        self.frames[player].append(frame)
        return " ".join(line.text for line in frame.lines or ())

    def latest(self, part, player=None):
        """What the frames last said of that part."""
        self.told(player)
        sent = (getattr(frame, part) for frame in reversed(self.frames[player or self.hero]))
        return next((value for value in sent if value is not None), None)

    def row(self, y):
        """A row as it stands now, in the drawing's symbols."""
        names = {kind: symbol for symbol, kind in TERRAIN.items()}
        standing = {
            actor.cell: symbol
            for symbol, actor in self.actors.items()
            if actor.present and actor.floor is self.floor
        }
        cells = [self.cell(x, y) for x in range(len(self.rows[0]))]
        return "".join(
            standing.get(cell) or names.get(self.floor.terrain_at(cell).id, "?") for cell in cells
        )
