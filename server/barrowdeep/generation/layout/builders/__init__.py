"""The ways of digging a floor. None names a terrain, so any can serve any dungeon."""

from collections.abc import Callable

from barrowdeep.content.places import Builder
from barrowdeep.generation.layout.builders import (
    burrows,
    castle,
    cave,
    chambers,
    crypts,
    halls,
    landscapes,
    maze,
    mines,
    rooms,
    ruins,
)
from barrowdeep.generation.layout.plan import Plan

BUILDERS: dict[Builder, Callable[[Plan], None]] = {
    "rooms": rooms.build_rooms,
    "chambers": chambers.build_chambers,
    "cave": cave.build_cave,
    "lake": cave.build_lake,
    "tunnels": burrows.build_tunnels,
    "round_rooms": burrows.build_round_rooms,
    "mines": mines.build_mines,
    "maze": maze.build_maze,
    "crypts": crypts.build_crypts,
    "halls": halls.build_halls,
    "castle": castle.build_castle,
    "ruins": ruins.build_ruins,
    "forest": landscapes.build_forest,
    "plain": landscapes.build_plain,
    "valleys": landscapes.build_valleys,
    "floes": landscapes.build_floes,
    "islands": landscapes.build_islands,
}
