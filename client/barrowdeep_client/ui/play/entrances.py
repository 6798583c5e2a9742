"""Which entrances deserve a second thought, by what the atlas says of their dungeons."""

from typing import NamedTuple

from barrowdeep_client.session import Session
from barrowdeep_protocol.codec import ServerMessage
from barrowdeep_protocol.frames import Frame
from barrowdeep_protocol.replies import Atlas, DungeonEntry
from barrowdeep_protocol.requests import AskAtlas

DAUNTING_DEPTHS = 5
"""A first floor this much deeper than the character's level is asked about."""
ONE_WAY = "One way"


class Caution(NamedTuple):
    place: str
    warning: str


class Entrances:
    def __init__(self, session: Session) -> None:
        self._session, self._state = session, session.state
        self._dungeons: list[DungeonEntry] | None = None
        self._abroad = False

    def hear(self, message: ServerMessage) -> None:
        if isinstance(message, Atlas):
            self._dungeons = message.dungeons
        elif isinstance(message, Frame) and message.floor is not None:
            state = self._state
            if self._abroad != bool(state.band):
                # Each land has an atlas of its own.
                self._abroad, self._dungeons = bool(state.band), None
            # Asked ahead, so that a stair key never has to wait for the answer.
            if self._dungeons is None and state.on_surface and not state.watching:
                self._session.send(AskAtlas())

    def caution_at(self, cell: int) -> Caution | None:
        site, dungeon = self._state.sites.get(cell), self._dungeon_at(cell)
        warnings = [site.warning] if site and site.warning else []
        if dungeon and not warnings and ONE_WAY in dungeon.laws:
            warnings.append("No stairs lead back.")
        if dungeon and (status := self._state.status) and _is_daunting(dungeon, status.level):
            warnings.append(
                f"It begins at depth {dungeon.first_depth}, and you are only level {status.level}."
            )
        place = site or dungeon
        return Caution(place.name, " ".join(warnings)) if place and warnings else None

    def _dungeon_at(self, cell: int) -> DungeonEntry | None:
        site = self._state.sites.get(cell)
        place = site.place if site else self._state.terrain_at(cell).leads_to
        return next((each for each in self._dungeons or [] if each.id == place), None)


def _is_daunting(dungeon: DungeonEntry, level: int) -> bool:
    # Depths go on far past the top level, where only the advised level means anything.
    return dungeon.first_depth >= level + DAUNTING_DEPTHS and level < dungeon.advised_level
