"""The one line that says all about a solo hero."""

from barrowdeep_client.state import GameState
from barrowdeep_client.ui import theme
from barrowdeep_client.ui.play.display.panel import HURT, in_peril
from barrowdeep_client.ui.rows import Row, glyph, length, text


def status_line(state: GameState, width: int) -> Row:
    """Short of room, it keeps what matters in a fight."""
    status, floor, vitals, run = state.status, state.floor, state.vitals, state.run
    if not (status and floor and run):
        return []
    health = (
        theme.BAD
        if in_peril(vitals)
        else theme.WARNING
        if vitals.hp < HURT * vitals.max_hp
        else None
    )
    ammo = [item for item in state.items.values() if item.ammo]
    strength = theme.WARNING if "str" in status.drained else None
    goal = text(f"/{status.next_exp}", theme.MUTED) if status.next_exp else []
    depth = _figure("▼", f"{floor.depth}/{floor.last_depth}")
    body = [
        text("HP:", theme.MUTED) + text(f"{vitals.hp}/{vitals.max_hp}", health or theme.STRONG),
        _figure("AC:", status.ac),
        text("ST:", theme.MUTED) + text(status.stats["str"], strength or theme.STRONG),
        _figure("LV:", status.level),
    ]
    exp, turns = _figure("XP:", status.exp), _figure("T:", run.turns)
    extras = [
        _figure(glyph(ammo[0].glyph), sum(item.count for item in ammo)) if ammo else [],
        text("♀", theme.GOLD) if status.can_pray else [],
        *(text(it.label, theme.GOOD if it.good else theme.BAD) for it in status.conditions),
    ]
    meters = [
        text(f"{label} {step}/{steps}", theme.NOTICE)
        for label, (step, steps) in (("Bind", run.binding), ("Study", run.study))
        if step
    ]
    for parts in (
        [depth, *body, exp + goal, turns, *extras, *meters],
        [depth, *body, exp, turns, *extras, *meters],
        [depth, *body, exp, turns, *extras],
        [depth, *body, *extras],
    ):
        row = [segment for part in parts if part for segment in (*part, *text(" "))]
        if length(row) <= width + 1:
            break
    return row[:-1]


def _figure(label: str, value: object) -> Row:
    return text(label, theme.MUTED) + text(str(value), theme.STRONG)
