"""Beginning a run: a character of a mode that is a game of its own, apart from the world."""

from datetime import date
from random import Random

from barrowdeep.content.characters import Solo
from barrowdeep.rules.run import Run


def new_run(solo: Solo, world_seed: int, rng: Random, today: date | None) -> Run:
    """A daily seed comes from the world's own, so that nobody can play it out beforehand."""
    if solo.daily and today:
        return Run(
            Random(f"{world_seed}:{solo.dungeon}:{today}").getrandbits(48), today.isoformat()
        )
    return Run(rng.getrandbits(48))


def floor_dice(run: Run, depth: int) -> Random:
    """The same floor whatever was done on those before it."""
    return Random(f"{run.seed}:{depth}")
