"""Advice given once, when it first applies."""

from collections.abc import Callable
from dataclasses import dataclass
from time import monotonic

from barrowdeep_client import preferences
from barrowdeep_client.state import GameState
from barrowdeep_client.ui.keys import BINDINGS, key_for
from barrowdeep_client.ui.mode import Ui
from barrowdeep_client.ui.play.reflexes import enemies

READING_SECONDS = 5


@dataclass(frozen=True)
class Tip:
    applies: Callable[[GameState], object]
    words: str
    """An action in braces stands for its key."""
    pressing: bool = False


def _health(state: GameState) -> float:
    return state.vitals.hp / state.vitals.max_hp if state.vitals.max_hp > 0 else 1


def _threatened(state: GameState) -> bool:
    return not state.on_surface and bool(enemies(state))


TIPS = {
    "hurt": Tip(
        lambda s: _health(s) < 0.5 and _threatened(s),
        "{heal} heals you and {escape} teleports you away, if you carry the means.",
        pressing=True,
    ),
    "slowed": Tip(lambda s: s.pace == "slowed", "time slows briefly when you are near death."),
    "start": Tip(
        lambda s: s.on_surface,
        "arrows move, {go_to} walks to a shop or the stairs, and {palette} finds any command.",
    ),
    "enemy": Tip(_threatened, "walk into a monster to attack it. {in_view} lists what you see."),
    "bow": Tip(
        lambda s: _threatened(s) and s.has_bow,
        "{shoot} shoots the nearest enemy; {till_kill} keeps it up until the kill.",
    ),
    "learn": Tip(lambda s: s.status and s.status.can_learn and s.spells, "{learn} learns a spell."),
    "spell": Tip(
        lambda s: any(spell.state == "known" for spell in s.spells),
        "{cast} casts a spell, and {cast_again} casts the same one again.",
    ),
    "dungeon": Tip(
        lambda s: s.floor and s.floor.depth,
        "{explore} explores, {run} and a direction runs, {go_to} walks to known stairs.",
    ),
    "item": Tip(lambda s: s.underfoot, "{pick_up} picks up; {hotbar} puts an item on a key."),
    "rest": Tip(lambda s: _health(s) < 0.7 and not enemies(s), "{rest} rests until you are well."),
    "unknown": Tip(
        lambda s: not enemies(s) and any(not item.identified for item in s.items.values()),
        "{study} studies your finds, to learn what they are.",
    ),
    "patient": Tip(
        lambda s: s.floor and s.floor.depth > 1 and not s.party,
        "alone on a floor, {patient} makes it move only when you do.",
    ),
    "train": Tip(
        lambda s: s.band and not s.band.battle and any(it.may_train for it in s.band.members),
        "+ marks who has earned a level. Train at any city's guild to gain it.",
    ),
    "runes": Tip(
        lambda s: any(item.runes for item in s.items.values()),
        "a found scroll is no use until its runes are read: {band}, then R.",
    ),
    "player": Tip(
        lambda s: any(it.kind is None and not it.companion for it in s.actors.values()),
        "another player! {chat} talks, {party} invites to a party, {trade} trades.",
    ),
    "party": Tip(
        lambda s: s.party and s.party.members,
        "{aid} heals or blesses a friend. Begin a chat line with !: for the party.",
    ),
}


class Adviser:
    def __init__(self, ui: Ui) -> None:
        self._ui = ui
        self._seen = preferences.load().hints_seen
        self._quiet_until = 0.0

    def advise(self) -> None:
        ui, state = self._ui, self._ui.state
        if not ui.settings.hints or state.watching or state.ghost or state.status is None:
            return
        # One at a time, or they would push each other out of a log of four lines.
        ready = monotonic() >= self._quiet_until
        for name, tip in TIPS.items():
            if name not in self._seen and (ready or tip.pressing) and tip.applies(state):
                words = tip.words.format_map({action: key_for(action) for action in BINDINGS})
                ui.log.add(f"Tip: {words}", "notice")
                self._seen.add(name)
                self._quiet_until = monotonic() + READING_SECONDS
                with preferences.changing() as kept:
                    kept.hints_seen.add(name)
                return
