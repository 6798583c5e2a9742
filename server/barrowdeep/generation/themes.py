"""Which dungeon each floor of a ranked dive borrows from."""

from random import Random

from barrowdeep.content.catalogue import Content
from barrowdeep.content.places import Dungeon

_SHORTEST_RUN, _LONGEST_RUN = 3, 9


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
