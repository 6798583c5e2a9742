"""The builders of places that were dug by what lives in them."""

from barrowdeep.content.dice import one_in
from barrowdeep.generation.layout.builders import sites
from barrowdeep.generation.layout.masks import dome, grown, widened
from barrowdeep.generation.layout.passages import winding_paths
from barrowdeep.generation.layout.plan import EXPANSE, GROUND, Plan

_WIDE_TUNNEL_ONE_IN = 4
_SHAFT_ONE_IN = 3


def build_tunnels(plan: Plan) -> None:
    """Looping bores of two widths, which meet in small brood chambers."""
    chambers = sites.scatter(plan, sector=(11, 26), heights=(5, 7), widths=(9, 15))
    routes = sites.links(plan, chambers)
    wide = [route for route in routes if one_in(plan.rng, _WIDE_TUNNEL_ONE_IN)]
    narrow = [route for route in routes if route not in wide]
    bores = widened(winding_paths(plan, narrow, sway=5)) | grown(winding_paths(plan, wide, sway=7))
    plan.squares[bores | (sites.domes(plan, chambers) > 0.2)] = GROUND
    for box in chambers:
        plan.add_chamber(box)


def build_round_rooms(plan: Plan) -> None:
    """Round dens on thin threads. Some have a shaft in the middle, and a ledge to pass it by."""
    dens = sites.scatter(plan, sector=(13, 28), heights=(7, 13), widths=(15, 25))
    plan.squares[winding_paths(plan, sites.links(plan, dens), sway=3)] = GROUND
    plan.squares[sites.domes(plan, dens) > 0.15] = GROUND
    for box in dens:
        heights = dome(box.height, box.width)
        plan.add_chamber(box, grown(heights > 0.15))
        if box.height > 8 and one_in(plan.rng, _SHAFT_ONE_IN):
            plan.squares[box.area][heights > 0.85] = EXPANSE
