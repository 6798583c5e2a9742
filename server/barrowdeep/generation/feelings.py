"""The floor feeling, fixed from what was really generated."""

from barrowdeep.generation.layout import Layout
from barrowdeep.rules.floor import Floor
from barrowdeep_protocol.frames import Feeling


def feeling_of(floor: Floor, layout: Layout) -> Feeling:
    """Only the highest tier that applies."""
    vault, pit = layout.vault, layout.pit
    excess = {monster: monster.level - floor.depth for monster in floor.monsters}
    worst = max(excess.values(), default=0)
    worst_free = max(
        (over for monster, over in excess.items() if monster.cell not in layout.enclosed), default=0
    )
    if worst >= 20 or (vault and vault.greater and worst >= 10):
        return "terrifying"
    if vault and worst_free >= 10:
        return "danger"
    if vault or (pit and pit.dangerous):
        return "somewhat_dangerous"
    if worst_free >= 10:
        return "challenge"
    return "special" if any(monster.kind.unique for monster in floor.monsters) else "boring"
