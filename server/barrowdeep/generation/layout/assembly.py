"""The steps from solid rock to a layout."""

from random import Random

import numpy as np

from barrowdeep.content.catalogue import Content
from barrowdeep.content.places import Dungeon, Pit, Vault
from barrowdeep.generation.layout import enclosures
from barrowdeep.generation.layout.builders import BUILDERS
from barrowdeep.generation.layout.hidden_ways import add_hidden_ways
from barrowdeep.generation.layout.landmarks import add_landmarks
from barrowdeep.generation.layout.masks import largest_region
from barrowdeep.generation.layout.obstacles import add_obstacles
from barrowdeep.generation.layout.passages import join_regions
from barrowdeep.generation.layout.plan import GROUND, Plan
from barrowdeep.generation.layout.records import Layout
from barrowdeep.generation.layout.rivers import add_rivers
from barrowdeep.generation.layout.surfaces import add_light, surface


def lay_out(
    content: Content, dungeon: Dungeon, depth: int, rng: Random, *, theme: Dungeon | None = None
) -> Layout:
    """A connected floor, whose stairs can all be walked between without risk or search.

    A `theme` lends its size, builders and terrain. The stairs are always the dungeon's own.
    """
    plan = Plan(theme or dungeon, depth, rng)
    sources = _dig(plan, content)
    terrain = surface(plan, content)
    add_light(plan, content, terrain)
    layout = Layout(
        width=plan.width,
        height=plan.height,
        terrain=terrain.ravel(),
        lit=plan.lit.ravel(),
        rooms=plan.rooms.ravel(),
        hidden={},
        locks={},
        open_cells=np.empty(0, np.intp),
        spots=plan.spots,
        vault=next((source for source in sources if isinstance(source, Vault)), None),
        pit=next((source for source in sources if isinstance(source, Pit)), None),
        enclosed=set(np.flatnonzero(plan.enclosed).tolist()),
    )
    harmful = np.array([bool(kind.effects) for kind in content.palette]).take(terrain)
    walkable = largest_region((plan.squares >= GROUND) & ~plan.enclosed & ~harmful)
    add_obstacles(plan, layout, content, walkable)
    add_hidden_ways(plan, layout, content, walkable)
    free = walkable & (plan.squares == GROUND)
    add_landmarks(plan, layout, content, dungeon, free)
    layout.open_cells = np.flatnonzero(free)
    return layout


def _dig(plan: Plan, content: Content) -> list[Vault | Pit]:
    """Leaves the plan in one piece, and returns the vault and the pit that it has."""
    reserved = enclosures.reserve_vault(plan, content), enclosures.reserve_pit(plan, content)
    sites = [enclosure for enclosure in reserved if enclosure]
    shares = plan.theme.builders
    (builder,) = plan.rng.choices(list(shares), list(shares.values()))
    BUILDERS[builder](plan)
    add_rivers(plan)
    for enclosure in sites:
        enclosures.clear_site(plan, enclosure)
    join_regions(plan)
    for enclosure in sites:
        enclosures.draw(plan, enclosure)
    return [enclosure.source for enclosure in sites]
