"""The part of a frame about who else is in view."""

from collections.abc import Callable
from random import Random

from barrowdeep.rules.actor import Actor
from barrowdeep.rules.bands.band import Band
from barrowdeep.rules.monsters.monster import Monster
from barrowdeep.rules.player import Player
from barrowdeep_protocol.frames import ActorView, Frame

# Hallucinations must not draw on the dice of the game.
_fancy = Random()


def health_in(parts: int, actor: Actor) -> int:
    """Rounded up, so that only the dead have none."""
    return parts if actor.hp >= actor.max_hp else -(-parts * actor.hp // actor.max_hp)


def _seen_by(band: Band) -> dict[Actor, None]:
    """The other members wherever they are, and whatever the leader or the one in hand sees."""
    seen: dict[Actor, None] = dict.fromkeys(it for it in band.members if it.present)
    for sight in (band.leader.sight, band.in_hand.sight):
        seen.update(dict.fromkeys(filter(sight.sees, list(sight.candidates()))))
    seen.pop(band.in_hand, None)
    return seen


class Actors:
    """Numbers them as they are seen, so that an id says nothing of those that are not."""

    def __init__(self, player: Player) -> None:
        self.player = player
        self._sent: dict[Actor, list[int]] = {}
        """The id the client knows each by, then its cell and looks as last sent."""
        self._last_id = 0

    def forget(self) -> None:
        self._sent.clear()

    def views(self) -> list[ActorView]:
        """Everyone the client has been sent, under the same ids."""
        return [self._view(actor, sent[0]) for actor, sent in self._sent.items()]

    def add_to(self, frame: Frame) -> None:
        sight, before = self.player.sight, self._sent
        candidates = sight.candidates()
        sees: Callable[[Actor], bool] = sight.sees
        if (band := self.player.band) and self.player.floor.depth:
            candidates = _seen_by(band)
            sees = candidates.__contains__
        if not (candidates or before):
            return
        self._sent = now = {}
        raving = "hallucinating" in self.player.traits
        changed: list[ActorView] = []
        moves: list[int] = []
        for actor in candidates:
            if not sees(actor):
                continue
            # One number that changes whenever anything in its view but its square would.
            if isinstance(actor, Monster):
                looks = (
                    4 * health_in(100 if actor.kind.unique else 10, actor)
                    + 2 * raving
                    + (actor.sleep > 0)
                )
            elif isinstance(actor, Player):
                looks = 4 * health_in(10, actor) + 2 * actor.ghost + self._is_ally(actor)
                if actor.band:
                    looks += 64 * actor.band.members.index(actor)
            if not (sent := before.pop(actor, None)):
                self._last_id += 1
                sent = [self._last_id, -1, -1]
            now[actor] = sent
            if sent[2] != looks:
                changed.append(self._view(actor, sent[0]))
            elif sent[1] != actor.cell:
                moves += sent[0], actor.cell
            sent[1], sent[2] = actor.cell, looks
        if before:
            frame.gone = [sent[0] for sent in before.values()]
        frame.actors, frame.moves = changed or None, moves or None

    def _is_ally(self, other: Player) -> bool:
        party = other.party
        return other.id == self.player.id or (party is not None and party is self.player.party)

    def _view(self, actor: Actor, actor_id: int) -> ActorView:
        player, health = self.player, health_in(10, actor)
        if isinstance(actor, Player):
            view = ActorView(actor_id, actor.cell, actor.name, "@", "light_blue", health)
            view.ally, view.ghost = self._is_ally(actor), actor.ghost
            view.companion = actor is player or actor is not actor.leader
            if player.band and actor.band is player.band:
                view.glyph, view.colour = str(player.band.members.index(actor) + 1), "light_green"
            else:
                view.name = actor.public_name
            view.colour = "grey" if actor.ghost else view.colour
            return view
        assert isinstance(actor, Monster)
        kind, content = actor.kind, player.realm.content
        if "hallucinating" in player.traits:
            kind = _fancy.choice(content.roaming_monsters[kind.land] or [kind])
        elif kind.id not in player.knowledge.lore:
            player.knowledge.meet(kind)
            player.realm.unsaved_players[player] = None
        view = ActorView(actor_id, actor.cell, kind.name, kind.glyph, kind.colour, health, kind.id)
        view.unaware, view.unique = actor.sleep > 0, kind.unique
        view.ally = "friendly" in kind.traits
        if kind.id in content.bosses or kind.haunt:
            view.boss_percent = health_in(100, actor)
        return view
