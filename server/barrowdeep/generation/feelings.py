"""The floor feeling, fixed from what was really generated."""

from barrowdeep.generation.layout import Layout
from barrowdeep.rules.floor import Floor
from barrowdeep_protocol.frames import Feeling

OUT_OF_DEPTH = 10
"""A monster this many levels beyond its floor's depth can be felt."""


def feeling_of(floor: Floor, layout: Layout) -> Feeling:
    """Only the highest tier that applies."""
    vault, pit = layout.vault, layout.pit
    excess = {monster: monster.level - floor.depth for monster in floor.monsters}
    worst = max(excess.values(), default=0)
    worst_free = max(
        (over for monster, over in excess.items() if monster.cell not in layout.enclosed), default=0
    )
    if worst >= 2 * OUT_OF_DEPTH or (vault and vault.greater and worst >= OUT_OF_DEPTH):
        return "terrifying"
    if vault and worst_free >= OUT_OF_DEPTH:
        return "danger"
    if vault or (pit and pit.dangerous):
        return "somewhat_dangerous"
    if worst_free >= OUT_OF_DEPTH:
        return "challenge"
    return "special" if any(monster.kind.unique for monster in floor.monsters) else "boring"
