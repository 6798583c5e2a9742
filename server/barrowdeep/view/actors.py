"""The part of a frame about who else is in view."""

from collections.abc import Callable, Container
from random import Random

from barrowdeep.rules.actor import Actor
from barrowdeep.rules.bands.band import Band
from barrowdeep.rules.monsters.monster import Monster
from barrowdeep.rules.player import Player
from barrowdeep_protocol.frames import ActorView, Frame

# Hallucinations must not draw on the dice of the game.
_fancy = Random()
CROWD = 16
"""With more than this in view, those who stand still are not looked at again for each passer."""


def health_in(parts: int, actor: Actor) -> int:
    """Rounded up, so that one hit point still shows."""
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
        self._ids: dict[Actor, int] = {}
        self._sent: dict[Actor, int] = {}
        """Each one's looks and cell as last sent, in one number: a crowd's worth is kept."""
        self._last_id = 0

    def forget(self) -> None:
        self._ids.clear()
        self._sent.clear()

    def views(self) -> list[ActorView]:
        """Everyone the client has been sent, under the same ids."""
        return [self._view(actor, actor_id) for actor, actor_id in self._ids.items()]

    def add_to(self, frame: Frame) -> None:
        sight, sent = self.player.sight, self._sent
        candidates = sight.candidates()
        sees: Callable[[Actor], bool] = sight.sees
        if (band := self.player.band) and self.player.floor.depth:
            candidates = _seen_by(band)
            sees = candidates.__contains__
        if not (candidates or sent):
            return
        passers = self.player.passers if sent else None
        looked_for = candidates if passers is None else filter(candidates.__contains__, passers)
        seen, cells = list(filter(sees, looked_for)), sight.floor.grid.size
        raving, allies = "hallucinating" in self.player.traits, self._allies()
        changed: list[ActorView] = []
        moves: list[int] = []
        for actor in seen:
            # One number that changes whenever anything in its view but its square would.
            if isinstance(actor, Monster):
                looks = (
                    4 * health_in(100 if actor.kind.unique else 10, actor)
                    + 2 * raving
                    + (actor.sleep > 0)
                )
            elif isinstance(actor, Player):
                looks = 4 * health_in(10, actor) + 2 * actor.ghost + (actor.id in allies)
                if actor.band:
                    looks += 64 * actor.band.members.index(actor)
            state, was = looks * cells + actor.cell, sent.get(actor)
            if state == was:
                continue
            sent[actor] = state
            if was is None:
                self._ids[actor] = self._last_id = self._last_id + 1
            if was is not None and was // cells == looks:
                moves += self._ids[actor], actor.cell
            else:
                changed.append(self._view(actor, self._ids[actor]))
        if passers or (passers is None and len(sent) > len(seen)):
            frame.gone = self._drop((sent.keys() & (passers or sent)).difference(seen)) or None
        # Underground, a passer's lamp changes who else is seen.
        self.player.passers = {} if len(sent) > CROWD and not sight.floor.depth else None
        frame.actors, frame.moves = changed or None, moves or None

    def _drop(self, gone: set[Actor]) -> list[int]:
        for actor in gone:
            del self._sent[actor]
        return sorted(map(self._ids.pop, gone))

    def _allies(self) -> Container[int]:
        """Their characters' ids."""
        player = self.player
        return party.members if (party := player.party) else (player.id,)

    def _view(self, actor: Actor, actor_id: int) -> ActorView:
        player, health = self.player, health_in(10, actor)
        if isinstance(actor, Player):
            view = ActorView(actor_id, actor.cell, actor.name, "@", "light_blue", health)
            view.ally, view.ghost = actor.id in self._allies(), actor.ghost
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
