"""Whose look and contents a floor has: its dungeon's, a variant's, or another dungeon's."""

from random import Random

from barrowdeep.content.catalogue import Content
from barrowdeep.content.dice import roll
from barrowdeep.content.places import Dungeon

_SHORTEST_RUN, _LONGEST_RUN = 3, 9


def variant_at(content: Content, dungeon: Dungeon, depth: int, rng: Random) -> Dungeon | None:
    draw = roll(rng, 100) if dungeon.variants else 0
    for variant_id, share in dungeon.variants.items():
        variant, draw = content.variants[variant_id], draw - share
        if draw <= 0:
            return variant if variant.first_depth <= depth <= variant.last_depth else None
    return None


def theme_at(content: Content, dungeon: Dungeon, depth: int, seed: int, now: float) -> Dungeon:
    """Themes come in runs of floors, and are dealt again every few hours."""
    if not (challenge := dungeon.challenge):
        return dungeon
    rng = Random(f"{seed}:{dungeon.id}:{int(now // (3600 * challenge.theme_hours))}")
    themes = [content.dungeons[theme] for theme in challenge.themes]
    theme, last = dungeon, dungeon.first_depth - 1
    while last < depth:
        first = last + 1
        native = [each for each in themes if each.first_depth <= first <= each.last_depth]
        theme = rng.choice([each for each in native if each is not theme] or native or themes)
        last = first + rng.randint(_SHORTEST_RUN, _LONGEST_RUN) - 1
        # A run that comes near its theme's final floor goes on to it, boss and all.
        if first <= theme.last_depth <= last + _SHORTEST_RUN:
            last = theme.last_depth
    return theme
