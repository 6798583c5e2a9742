"""Phrases that several screens share."""

from barrowdeep_client.state import GameState
from barrowdeep_protocol.frames import Member
from barrowdeep_protocol.replies import CharacterEntry

ASKING = "Asking the server…"


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def pounds(tenths: int) -> str:
    return f"{tenths // 10}.{tenths % 10} lb"


def sentence_case(words: str) -> str:
    return words[:1].upper() + words[1:]


def slot_name(slot: str) -> str:
    return slot.replace("_", " ")


def calling(character: CharacterEntry) -> str:
    return f"level {character.level} {character.race} {character.class_}"


def whereabouts(character: CharacterEntry) -> str:
    return f"{character.place}, depth {character.depth}" if character.depth else character.place


def bearing(state: GameState, cell: int) -> str:
    """As in "12 NE"."""
    (x, y), (from_x, from_y) = state.xy(cell), state.xy(state.at)
    east, south = x - from_x, y - from_y
    upright = ("S" if south > 0 else "N") if 2 * abs(south) > abs(east) else ""
    across = ("E" if east > 0 else "W") if 2 * abs(east) > abs(south) else ""
    return f"{state.distance(cell)} {upright}{across}" if east or south else "here"


def member_health(member: Member) -> str:
    if member.health is None:
        return "away"
    return "ghost" if member.ghost else f"{member.health * 10}%"


def member_place(state: GameState, member: Member) -> str:
    if member.cell is not None:
        return bearing(state, member.cell)
    return f"{member.place or ''} {member.depth or ''}".strip()
