"""Photographs the real client on a floor of each dungeon.

From the project's root: python -m docs.make_screens [DIRECTORY [DUNGEON ...]]
With no arguments it remakes the screens that the docs show.
"""

import sys
import time
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.sax.saxutils import escape

from barrowdeep.accounts.passwords import hash_password
from barrowdeep.accounts.service import add_account
from barrowdeep.bench.load.arena import scratch_world
from barrowdeep.content.loading import load_content
from barrowdeep.rules.characters.experience import exp_to_advance, set_exp
from barrowdeep.rules.items import custody, making
from barrowdeep.rules.player import Whereabouts
from tests.support.server import PASSWORD, ServerProcess, command
from tests.support.terminal import Terminal

SHOWN = [
    "bree",
    "middle_earth",
    "barrow_downs",
    "old_forest",
    "mines_of_moria",
    "erebor",
    "undervault",
]
NAMES = ["Alda", "Bram", "Cerys", "Dain", "Edda", "Finn", "Gerda", "Hal", "Isa", "Joren", "Kit"]
CELL_WIDTH, CELL_HEIGHT = 9, 18


def save_world(data, places):
    """One character a place, of the advised level, who has explored around where it stands."""
    content = load_content()
    with scratch_world(data, content) as (world, database):
        account = database.call(add_account, "Guide", hash_password(PASSWORD))
        return pose(world, account, places)


def pose(world, account, places):
    content = world.content
    names = []
    for number, place_id in enumerate(places):
        lap, index = divmod(number, len(NAMES))
        name = NAMES[index] + (str(lap + 1) if lap else "")
        mode = content.modes.get(place_id)
        race, class_ = (mode.solo.race, mode.solo.class_) if mode else ("dwarf", "warrior")
        player = world.create_character(
            account.id, name, content.races[race], content.classes[class_], mode
        )
        dungeon = content.dungeons.get(place_id)
        if mode:
            set_exp(player, 2900)
        elif dungeon:
            set_exp(
                player,
                exp_to_advance(player.race, player.class_, max(1, dungeon.advised_level - 1)),
            )
            lantern = making.plain_item(content, world.rng, content.items["brass_lantern"])
            custody.wear(custody.create(lantern, player.pack), player.pack, "light")
        player.hp, player.floor_seconds = player.max_hp, content.tuning.feeling_seconds
        player.whereabouts = Whereabouts(
            place_id, (dungeon.first_depth + dungeon.last_depth) // 2 if dungeon else 0
        )
        world.enter(player)
        explore(player)
        world.withdraw(player)
        names.append(name)
    return names


def explore(player):
    floor, start = player.floor, player.cell
    for cell in list(floor.grid.box(start, 32))[::3]:
        if floor.grid.is_free(cell):
            floor.move(player, cell)
    floor.move(player, start)


def as_svg(cells):
    width, height = len(cells[0]) * CELL_WIDTH, len(cells) * CELL_HEIGHT
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width + 16}" height="{height + 16}" '
        'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="15">',
        '<rect width="100%" height="100%" rx="6" fill="#101014"/>',
    ]
    for y, row in enumerate(cells):
        marks = [(x, cell) for x, cell in enumerate(row) if cell.data.strip()]
        for colour, run in groupby(marks, lambda mark: mark[1].fg):
            xs, letters = zip(*((8 + x * CELL_WIDTH, cell.data) for x, cell in run), strict=True)
            fill = "#d0d0d0" if colour == "default" else f"#{colour}"
            place = f'x="{" ".join(map(str, xs))}" y="{22 + y * CELL_HEIGHT}"'
            lines.append(f'<text {place} fill="{fill}">{escape("".join(letters))}</text>')
    return "\n".join([*lines, "</svg>", ""])


def photograph(url, name):
    arguments = command("barrowdeep", url, "--account", "Guide", "--character", name)
    terminal = Terminal(arguments, BARROWDEEP_PASSWORD=PASSWORD, COLORTERM="truecolor")
    try:
        terminal.expect("AC")
        time.sleep(0.3)
        return as_svg(terminal.cells)
    finally:
        terminal.close()


def main(directory=Path(__file__).parent / "screens", *places):
    places = places or SHOWN
    Path(directory).mkdir(exist_ok=True)
    with TemporaryDirectory() as scratch:
        names = save_world(Path(scratch), places)
        server = ServerProcess(Path(scratch))
        server.start()
        try:
            for place_id, name in zip(places, names, strict=True):
                Path(directory, f"{place_id}.svg").write_text(photograph(server.url, name), "utf-8")
        finally:
            server.terminate()


if __name__ == "__main__":
    main(*sys.argv[1:])
