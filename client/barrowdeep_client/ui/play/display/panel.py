"""The side panel: the character at a glance."""

import math
from itertools import zip_longest

from barrowdeep_client.state import GameState
from barrowdeep_client.ui import theme
from barrowdeep_client.ui.keys import key_for
from barrowdeep_client.ui.mode import Ui
from barrowdeep_client.ui.play.band.members import band_rows
from barrowdeep_client.ui.rows import Row, bar, fit, length, spread, text, wrap
from barrowdeep_client.ui.wording import counted, member_health, member_place
from barrowdeep_protocol.commands import Cast, Command, Run, Use, Walk
from barrowdeep_protocol.common import snake_case
from barrowdeep_protocol.frames import Feeling, Status, Vitals

WIDTH = 21
PERIL = 0.3
HURT = 0.6

FEELINGS: dict[Feeling, str] = {
    "boring": "Feels boring",
    "special": "Feels special",
    "challenge": "Feels challenging",
    "somewhat_dangerous": "Somewhat dangerous",
    "danger": "Dangerous!",
    "terrifying": "Terrifying!",
}
PACES = {"slowed": "Time slowed", "hurried": "Time hurried", "patient": "Patient time"}
MOST_MEMBERS = 7


def in_peril(vitals: Vitals) -> bool:
    return vitals.hp < PERIL * vitals.max_hp


def health_bar(vitals: Vitals, width: int) -> Row:
    share = vitals.hp / max(1, vitals.max_hp)
    style = theme.BAR_HEALTHY if share >= HURT else theme.BAR_HURT
    label, style = ("HP LOW", theme.BAR_PERIL) if in_peril(vitals) else ("HP", style)
    return bar(label, f"{vitals.hp}/{vitals.max_hp}", share, width, style)


def panel_rows(ui: Ui, height: int) -> list[Row]:
    state, status = ui.state, ui.state.status
    if status is None:
        return [fit([], WIDTH)] * height
    who, progress, vitals = _who(state, status), _progress(status), _vitals(state, status)
    stats, place, passing = _stats(status), _place(state), _passing(ui, status)
    place += _party(state)
    vitals += band_rows(state, WIDTH)
    # Short of room, the gaps go first, then whatever changes least in a fight.
    gap = [Row()]
    for rows in (
        who + gap + progress + gap + vitals + gap + stats + gap + place + gap + passing,
        who + progress + gap + vitals + stats + gap + place + passing,
        who + progress + vitals + stats + place + passing,
        who + progress + vitals + place + passing,
        who[:1] + progress + vitals + place + passing,
        vitals + passing + place,
    ):
        # Gaps that came and went with each ailment would make the whole panel jump.
        if len(rows) + (max(0, 5 - len(passing)) if [] in rows else 0) <= height:
            break
    return [fit(row, WIDTH) for row in (rows + gap * height)[:height]]


def _figure(label: str, value: object) -> Row:
    return text(f"{label} ", theme.MUTED) + text(str(value))


def _who(state: GameState, status: Status) -> list[Row]:
    member = state.in_hand
    return [
        text(member.name if member else state.character, theme.HEADING),
        *wrap(member.calling if member else f"{state.race} {state.class_}", WIDTH),
        *wrap(status.title, WIDTH, theme.MUTED),
    ]


def _progress(status: Status) -> list[Row]:
    goal = [] if status.next_exp is None else text(f"/{status.next_exp}", theme.MUTED)
    lives = text("Endless", theme.MUTED) if status.endless else _figure("Lives", status.lives)
    return [
        spread(_figure("Level", status.level), lives, WIDTH),
        spread(text("Exp", theme.MUTED), text(str(status.exp)) + goal, WIDTH),
        spread(text("Gold", theme.MUTED), text(str(status.gold), theme.GOLD), WIDTH),
    ]


def _vitals(state: GameState, status: Status) -> list[Row]:
    rows = [health_bar(state.vitals, WIDTH)]
    mana, most = state.vitals.mana, state.vitals.max_mana
    if most > 0:
        rows.append(bar("Mana", f"{mana}/{most}", mana / most, WIDTH, theme.BAR_MANA))
    if status.speed == "Normal":
        speed = _figure("Speed", status.speed)
    else:
        speed = text(status.speed, theme.GOOD if "Fast" in status.speed else theme.BAD)
    return [*rows, spread(_figure("AC", status.ac), speed, WIDTH)]


def _stats(status: Status) -> list[Row]:
    cells = []
    for stat, value in status.stats.items():
        if stat in status.drained:
            cells.append(text(f"{stat.capitalize()}↓{value}", theme.WARNING))
        else:
            cells.append(_figure(stat.capitalize(), value))
    pairs = zip_longest(cells[::2], cells[1::2], fillvalue=Row())
    return [fit(left, WIDTH // 2 + 1) + right for left, right in pairs]


def _place(state: GameState) -> list[Row]:
    floor = state.floor
    if floor is None:
        return []
    rows = wrap(floor.name, WIDTH, theme.STRONG)
    if floor.region:
        rows += wrap(floor.region, WIDTH, theme.NOTICE)
    if floor.depth and not (state.band and state.band.battlefield):
        rows.append(_figure("Depth", floor.depth) + text(f" of {floor.last_depth}", theme.MUTED))
    if tier := state.feeling.tier:
        rows.append(text(FEELINGS[tier], theme.FEELINGS[tier]))
    elif state.feeling.wait:
        rows.append(text(f"Feeling in {math.ceil(state.feeling_wait)} s", theme.MUTED))
    if state.feeling.commanding:
        rows.append(text("A commanding presence", theme.BAD + theme.UNIQUE))
    return rows + _flowed([text(law, theme.WARNING) for law in state.laws])


def _flowed(labels: list[Row]) -> list[Row]:
    """As many to a row as fit whole."""
    rows: list[Row] = []
    for label in labels:
        if rows and length(rows[-1]) + 2 + length(label) <= WIDTH:
            rows[-1] += text(", ", theme.MUTED) + label
        else:
            rows.append(label)
    return rows


def _party(state: GameState) -> list[Row]:
    rows = []
    for member in state.party.members[:MOST_MEMBERS] if state.party else ():
        hurt = member.health is not None and member.health <= 10 * PERIL
        health = text(member_health(member), theme.BAD if hurt else theme.GOOD)
        name, place = text(member.name), text(member_place(state, member), theme.MUTED)
        if length(name + place + health) + 2 <= WIDTH:
            rows.append(spread(name + text(" ") + place, health, WIDTH))
        else:
            depth = text(str(member.depth), theme.MUTED) if member.depth else []
            if member.cell is None:
                place = spread(text(member.place or "", theme.MUTED), depth, WIDTH - 1)
            rows += [spread(name, health, WIDTH), text(" ") + place]
    return rows


def _named(state: GameState, command: Command | None) -> str:
    match command:
        case None:
            return "?"
        case Walk():
            return command.direction.upper()
        case Run():
            return f"run {command.direction.upper()}"
        case Use() if item := state.items.get(command.item):
            return "heal" if item.heals else "escape" if item.escapes else item.verb or "use"
        case Cast():
            return next((s.name for s in state.spells if s.id == command.spell), "cast")
    return snake_case(type(command).__name__).replace("_", " ")


def _passing(ui: Ui, status: Status) -> list[Row]:
    state, labels = ui.state, []
    for condition in status.conditions:
        # Marked, since colour alone must not tell a boon from an ailment.
        label, turns = "+" * condition.good + condition.label, state.timers.get(condition.label)
        style = theme.GOOD if condition.good else theme.BAD
        labels.append(text(f"{label} {turns}" if turns else label, style))
    states = {
        "Ghost": status.ghost and all(c.label != "Ghost" for c in status.conditions),
        "Searching": status.searching,
        PACES.get(state.pace, ""): state.pace in PACES,
        "Patient when alone": status.patient and state.pace != "patient",
        "Till kill": ui.habits.till_kill,
        f"Watched by {len(state.watchers)}": bool(state.watchers),
    }
    labels += [text(label, theme.NOTICE) for label, applies in states.items() if applies]
    rows = _flowed(labels)
    if status.can_learn:
        waiting = f" {counted(status.can_learn, 'spell')} to learn"
        rows.append(text(key_for("learn"), theme.KEY) + text(waiting, theme.NOTICE))
    activity = state.activity
    if activity.label and activity.steps:
        figure, share = f"{activity.step}/{activity.steps}", activity.step / activity.steps
        rows.append(bar(activity.label, figure, share, WIDTH, theme.BAR_ACTIVITY))
    elif activity.label:
        rows.append(bar(f"{activity.label}…", "", 1, WIDTH, theme.BAR_ACTIVITY))
    if state.queue:
        waiting = ", ".join(_named(state, command) for command in ui.session.queued)
        rows += wrap(waiting, WIDTH, lead=text("Next: ", theme.MUTED))[:2]
    return rows
