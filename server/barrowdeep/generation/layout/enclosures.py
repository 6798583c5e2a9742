"""Vaults and pits.

Each has a passage dug all round it. Any route that it interrupts can go round by that passage, so
it can be drawn over the work of any builder.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from barrowdeep.content.catalogue import Content
from barrowdeep.content.dice import percent
from barrowdeep.content.places import Pit, Vault, rows_of
from barrowdeep.generation.layout.masks import Mask, grown
from barrowdeep.generation.layout.plan import (
    BEDROCK,
    DOOR,
    GROUND,
    INNER_WALL,
    LOCKED_DOOR,
    SECRET_DOOR,
    TRAP,
    Box,
    Plan,
)
from barrowdeep.generation.layout.records import Loot, Spot
from barrowdeep.grid.regions import label_regions

Drawing = NDArray[np.uint8]
"""ASCII codes."""

_SQUARES = {
    " ": INNER_WALL,  # only where the drawing surrounds it
    "#": INNER_WALL,
    "X": BEDROCK,
    "+": DOOR,
    "S": SECRET_DOOR,
    "^": TRAP,
    "L": LOCKED_DOOR,
}
_SQUARE_OF = np.array([_SQUARES.get(chr(code), GROUND) for code in range(128)], np.uint8)
_SPOTS: dict[str, tuple[int | None, Loot | None]] = {
    "$": (None, "gold"),
    "*": (None, "plain"),
    "m": (5, None),
    "M": (11, "good"),
    "W": (25, "great"),
    # A pit's rank and file, and its leader. These and its locked door are not for vaults.
    "p": (0, None),
    "P": (5, "good"),
}
_MARGIN = 2
"""The passage, and the rock beyond it."""
_MOST_OF_FLOOR = 0.3
_PLACES_TRIED = 30
_STRANGERS_SHARE = 4


@dataclass(frozen=True)
class Enclosure:
    source: Vault | Pit
    box: Box
    drawing: Drawing
    inside: Mask


def reserve_vault(plan: Plan, content: Content) -> Enclosure | None:
    chance = plan.theme.vault_percent
    if not percent(plan.rng, content.tuning.vault_percent if chance is None else chance):
        return None
    vaults = [
        vault
        for vault in content.vaults.values()
        if vault.depth <= plan.depth and _fits(plan, rows_of(vault.map))
    ]
    if not vaults:
        return None
    (vault,) = plan.rng.choices(vaults, [1 / vault.rarity for vault in vaults])
    return _reserve(plan, vault, rows_of(vault.map))


def reserve_pit(plan: Plan, content: Content) -> Enclosure | None:
    theme, rng = plan.theme, plan.rng
    pits = [
        pit
        for pit in content.pits.values()
        if pit.depth <= plan.depth and pit.tag not in theme.excludes
    ]
    chance = content.tuning.pit_percent if theme.pit_percent is None else theme.pit_percent
    if not pits or not percent(rng, chance):
        return None
    # A dungeon's own families fill most of its pits.
    shares = [_STRANGERS_SHARE + theme.inhabitants.get(pit.tag, 0) for pit in pits]
    (pit,) = rng.choices(pits, shares)
    half = rng.randint(2, 3) if pit.dangerous else rng.randint(3, 5)
    rows = rng.choice((_ranks, _nest))(half)
    return _reserve(plan, pit, rows) if _fits(plan, rows) else None


def clear_site(plan: Plan, enclosure: Enclosure) -> None:
    """Digs out the whole site, so that it gets connected like any other open space."""
    area, site = enclosure.box.area, grown(enclosure.inside)
    plan.squares[area][site] = GROUND
    plan.lit[area][site] = plan.paved[area][site] = False
    plan.rooms[area][site] = 0


def draw(plan: Plan, enclosure: Enclosure) -> None:
    box, inside, drawing = enclosure.box, enclosure.inside, enclosure.drawing
    plan.squares[box.area][inside] = _SQUARE_OF[drawing[inside]]
    plan.enclosed[box.area] |= inside
    plan.add_room(box, inside, lit=False)
    tag = enclosure.source.tag if isinstance(enclosure.source, Pit) else None
    for index, symbol in enumerate(drawing.tobytes().decode()):
        if symbol in _SPOTS:
            deeper, loot = _SPOTS[symbol]
            y, x = divmod(index, box.width)
            plan.spots.append(Spot(plan.cell(box.top + y, box.left + x), deeper, tag, loot))


def _ranks(half: int) -> list[str]:
    ranks = "#" + "p" * (2 * half + 1) + "#"
    wall = "#" * len(ranks)
    return [wall, ranks, "L" + "p" * half + "P" + "p" * half + "#", ranks, wall]


def _nest(half: int) -> list[str]:
    """Roomier than ranks, and hidden, with the leavings of earlier visitors at the back."""
    brood = "p." * half + "p" + ".p" * half
    wall = "#" * len(brood)
    upper = [f" #{wall}# ", f"##{brood}##"]
    return [*upper, f"S.{brood[:-1]}P$#", *reversed(upper)]


def _fits(plan: Plan, rows: list[str]) -> bool:
    height, width = len(rows) + 2 * _MARGIN, len(rows[0]) + 2 * _MARGIN
    small_enough = height * width <= _MOST_OF_FLOOR * plan.squares.size
    return small_enough and height <= plan.height and width <= plan.width


def _reserve(plan: Plan, source: Vault | Pit, rows: list[str]) -> Enclosure | None:
    rng = plan.rng
    height, width = len(rows) + 2 * _MARGIN, len(rows[0]) + 2 * _MARGIN
    for _ in range(_PLACES_TRIED):
        # Even, like a room's, so that the passage lines up with corridors.
        top = rng.randrange(0, plan.height - height + 1, 2)
        box = Box(top, rng.randrange(0, plan.width - width + 1, 2), height, width)
        if not any(_overlap(box, other) for other in plan.reserved):
            break
    else:
        return None
    plan.reserved.append(box)
    drawn = np.frombuffer("".join(rows).encode(), np.uint8).reshape(len(rows), -1)
    drawing = np.full((height, width), ord(" "), np.uint8)
    mirrored = drawn[:: rng.choice((1, -1)), :: rng.choice((1, -1))]
    drawing[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN] = mirrored
    # The margin holds the first square, so the blanks outside the drawing are region 1.
    return Enclosure(source, box, drawing, label_regions(drawing == ord(" ")) != 1)


def _overlap(one: Box, other: Box) -> bool:
    return all(
        mine.start < theirs.stop and theirs.start < mine.stop
        for mine, theirs in zip(one.area, other.area, strict=True)
    )
