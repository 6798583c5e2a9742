"""The builders of open country, where rock stands for trees, peaks, ice or cloud."""

import numpy as np

from barrowdeep.content.dice import one_in
from barrowdeep.generation.layout.builders import sites
from barrowdeep.generation.layout.masks import crowding, grown, shrunk, widened
from barrowdeep.generation.layout.passages import winding_paths
from barrowdeep.generation.layout.plan import DOORWAY, EXPANSE, GROUND, ROCK, ROOM_WALL, Plan

_STOCKADE_ONE_IN = 2
_FLOE_HEIGHT, _FLOE_WIDTH = 9, 22


def build_forest(plan: Plan) -> None:
    """Glades and paths, with edges that thin out into single trunks."""
    glades = sites.scatter(plan, sector=(13, 30), heights=(9, 15), widths=(18, 34))
    paths = winding_paths(plan, sites.links(plan, glades), sway=4)
    openness = sites.domes(plan, glades) + 0.3 * grown(paths) + 0.9 * plan.hills(roughness=0.45)
    clear = (openness > 0.68) & ~plan.speckle(0.05)
    plan.squares[clear | paths] = GROUND
    plan.paved |= paths
    for box in glades:
        plan.add_chamber(box)


def build_plain(plan: Plan) -> None:
    """Open ground, with copses, lone trees and a few stockades for cover."""
    cover = (plan.hills(tall=5, roughness=0.25) > 0.7) | plan.speckle(0.012)
    plan.squares[~cover] = GROUND
    for box in sites.scatter(plan, sector=(22, 48), heights=(8, 10), widths=(14, 20)):
        if one_in(plan.rng, _STOCKADE_ONE_IN):
            yard = plan.squares[box.area]
            yard[:] = GROUND
            yard[1:-1, 1:-1] = ROOM_WALL
            yard[2:-2, 2:-2] = GROUND
            yard[box.height // 2, [1, -2]] = DOORWAY
            plan.add_chamber(box)


def build_valleys(plan: Plan) -> None:
    """Vales that follow a contour between the massifs, and narrow passes from one to the next."""
    meadows = sites.scatter(plan, sector=(20, 44), heights=(9, 13), widths=(20, 32))
    vales = abs(plan.hills(tall=9, roughness=0.06) - 0.5) < 0.075
    vales |= sites.domes(plan, meadows) > 0.6 * plan.hills()
    passes = widened(winding_paths(plan, sites.links(plan, meadows), sway=5))
    plan.squares[(crowding(vales) >= 5) | passes] = GROUND


def build_floes(plan: Plan) -> None:
    """Plates that have pulled apart in some places, and been forced up into ridges in others."""
    ys, xs = np.ogrid[: plan.height, : plan.width]
    row = (ys + (12 * plan.hills(tall=7, roughness=0)).astype(np.intp)) // _FLOE_HEIGHT
    shift = (22 * plan.hills(tall=6, roughness=0)).astype(np.intp) + row * (_FLOE_WIDTH // 2)
    plate = row * plan.width + (xs + shift) // _FLOE_WIDTH
    seams = np.zeros(plan.squares.shape, np.bool_)
    seams[1:, 1:] = (plate[1:, 1:] != plate[:-1, 1:]) | (plate[1:, 1:] != plate[1:, :-1])
    strain = plan.hills(tall=5)
    plan.squares[:] = GROUND
    plan.squares[widened(seams) & (strain < 0.44)] = EXPANSE
    plan.squares[(grown(seams) & (strain > 0.53)) | plan.speckle(0.008)] = ROCK


def build_islands(plan: Plan) -> None:
    """Islands on causeways. Knolls give the only cover."""
    islands = sites.scatter(plan, sector=(13, 30), heights=(8, 14), widths=(18, 32))
    land = sites.domes(plan, islands) > 0.08 + 0.6 * plan.hills(tall=3)
    causeways = widened(winding_paths(plan, sites.links(plan, islands), sway=4))
    plan.squares[:] = EXPANSE
    plan.squares[land] = GROUND
    plan.squares[shrunk(land) & (plan.hills(tall=2, roughness=0.3) > 0.62)] = ROCK
    plan.squares[causeways] = GROUND
