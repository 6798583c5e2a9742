"""What a character could know, worked out from the true world without the server's sight code."""

import re
from collections import Counter, defaultdict, deque
from fractions import Fraction
from functools import cache

from barrowdeep.content.grammar import plural, singular
from barrowdeep.grid.grid import LIT
from barrowdeep.rules.monsters.monster import Monster
from barrowdeep.view.words.wording import FEELINGS
from barrowdeep_client.state import GameState
from barrowdeep_protocol.codec import server_decoder

RANGE = 20
FEELING_SECONDS = 60


class Moment:
    """One character's surroundings at one instant. It errs, on exact ties, towards seeing."""

    def __init__(self, player):
        floor = player.floor
        self.floor, self.width, self.origin = floor, floor.grid.width, player.cell
        self.terrain, self.flags = bytes(floor.grid.terrain), bytes(floor.grid.flags)
        self.lamps = [(other.cell, other.figures.light) for other in floor.players]
        self.traits, self.infravision = player.traits, player.figures.infravision

    def offset(self, cell, origin):
        return cell % self.width - origin % self.width, cell // self.width - origin // self.width

    def gap(self, one, other):
        short, long = sorted(map(abs, self.offset(one, other)))
        return long + short // 2

    def opaque(self, cell):
        return self.floor.content.palette[self.terrain[cell]].opaque

    def in_line(self, cell, ties=any):
        """A straight line reaches an open square's centre, or any part of a wall's near face."""
        dx, dy = self.offset(cell, self.origin)
        if self.gap(cell, self.origin) > RANGE:
            return False
        for depth, column, along, across in ((dx, dy, 1, self.width), (dy, dx, self.width, 1)):
            if abs(depth) >= abs(column):
                along, depth = along if depth > 0 else -along, abs(depth)
                for rise, run in self._slopes(depth, column, self.opaque(cell)):
                    if all(
                        self._passes(row, rise, run, along, across, ties) for row in range(1, depth)
                    ):
                        return True
        return False

    def _slopes(self, depth, column, wall):
        yield column, depth
        if wall:
            # If any line gets through, one that grazes an edge does.
            low, high = Fraction(2 * column - 1, 2 * depth), Fraction(2 * column + 1, 2 * depth)
            for row in range(depth, 0, -1):
                for edge in range(int(2 * row * low) - 1, int(2 * row * high) + 2):
                    if edge % 2 and low <= Fraction(edge, 2 * row) <= high:
                        yield edge, 2 * row

    def _passes(self, row, rise, run, along, across, ties):
        column, rest = divmod(2 * row * rise + run, 2 * run)
        cell = self.origin + row * along + column * across
        return ties(not self.opaque(side) for side in ([cell] if rest else [cell, cell - across]))

    def is_lit(self, cell, ties=any):
        dx, dy = self.offset(self.origin, cell)
        near_side = cell + (dx > 0) - (dx < 0) + ((dy > 0) - (dy < 0)) * self.width
        if self.flags[cell] & LIT and (not self.opaque(cell) or self.flags[near_side] & LIT):
            return True
        return any(
            radius and self.gap(lamp, cell) <= radius and self.in_line(lamp, ties)
            for lamp, radius in self.lamps
        )

    def shows(self, cell, ties=any):
        sighted = "blind" not in self.traits
        return cell == self.origin or (
            sighted and self.is_lit(cell, ties) and self.in_line(cell, ties)
        )

    def shows_actor(self, actor, ties=any):
        if "blind" in self.traits or not self.in_line(actor.cell, ties):
            return False
        warm = "cold_blooded" not in actor.traits
        visible = "invisible" not in actor.traits or "see_invisible" in self.traits
        return (visible and self.is_lit(actor.cell, ties)) or (
            warm and self.gap(actor.cell, self.origin) <= self.infravision
        )


def _finder(names):
    pattern = re.compile(rf"\b({'|'.join(map(re.escape, sorted(names, key=len, reverse=True)))})\b")
    return lambda text: {names[found] for found in pattern.findall(text)}


@cache
def _flavoured_kinds_in(content):
    kinds = [kind for kind in content.items.values() if kind.land == "main"]
    kinds = [kind for kind in kinds if content.categories[kind.category].flavours]
    return _finder(
        {
            name: kind.id
            for kind in kinds
            for name in (kind.id, singular(kind.name), plural(kind.name))
        }
    )


@cache
def _monsters_in(content):
    return _finder(
        {
            article + kind.name: kind.id
            for kind in content.monsters.values()
            if kind.land == "main"
            for article in ([""] if kind.unique else ["the ", "The "])
        }
    )


class Oracle(deque):
    """Audits one character's frames. It stands in for the inbox, to witness events as they happen.

    Call `observe` whenever the character may have seen something new. It knows no magic that
    reveals the floor.
    """

    def __init__(self, world, player):
        super().__init__(player.inbox)
        self.world, self.player, player.inbox = world, player, self
        self.client = GameState()
        self.moments, self.met = [], set()
        self.floor, self.stay_began, self.former_stay_began = None, world.now, world.now
        self.terrain, self.piles = defaultdict(dict), defaultdict(dict)
        """What has been rightly learnt, by floor."""
        self.tally = Counter()
        """What was put to the test, so that a run in which nothing was hidden cannot pass."""

    def observe(self):
        if self.player.floor is not self.floor:
            self.floor = self.player.floor
            self.former_stay_began, self.stay_began = self.stay_began, self.world.now
        self.moments.append(Moment(self.player))

    def append(self, event):
        for actor in (event.actor, event.target):
            if isinstance(actor, Monster) and Moment(self.player).shows_actor(actor):
                self.met.add(actor.kind.id)
        super().append(event)

    def audit(self, data):
        frame = server_decoder.decode(data)
        self.client.apply(frame)
        self.observe()
        moments = [moment for moment in self.moments if moment.floor is self.floor]
        self._audit_cells(frame, moments)
        self._audit_piles(frame, moments)
        self._audit_flashes(frame, moments)
        self._audit_actors(moments[-1])
        self._audit_items(frame)
        self._audit_words(frame)
        # What it saw as it left another floor is first sent when it goes back there.
        elsewhere = [moment for moment in self.moments if moment.floor is not self.floor]
        self.moments, self.met = elsewhere + moments[-1:], set()

    def _audit_cells(self, frame, moments):
        floor, known = self.floor, self.terrain[self.floor.serial]
        cells = frame.cells or []
        if frame.floor:
            self.tally["floors"] += 1
        for cell, value in zip(cells[::2], cells[1::2], strict=True):
            number, in_view = divmod(value, 2)
            witnessed = (moment for moment in reversed(moments) if moment.terrain[cell] == number)
            if in_view:
                assert any(moment.shows(cell) for moment in witnessed), f"unseen square {cell}"
            elif floor.depth and known.get(cell) != number:
                assert any(
                    moment.gap(cell, moment.origin) == 1 or moment.shows(cell)
                    for moment in witnessed
                ), f"unexplored square {cell}"
            known[cell] = number
            if secret := floor.hidden.get(cell):
                shown = floor.content.palette[number]
                assert not (shown.trap or shown.opens_to), f"{secret.id} given away"
                self.tally["hidden traps" if secret.trap else "secret doors"] += 1

    def _audit_piles(self, frame, moments):
        known = self.piles[self.floor.serial]
        changes = dict.fromkeys(frame.piles_gone or ())
        changes |= {pile.cell: (pile.glyph, pile.more) for pile in frame.piles or ()}
        for cell, looks in changes.items():
            if known.get(cell) != looks:
                assert any(moment.shows(cell) for moment in moments), f"unseen pile at {cell}"
                known[cell] = looks
                self.tally["piles"] += 1

    def _audit_flashes(self, frame, moments):
        for flash in frame.flashes or ():
            for cell in flash.cells:
                assert any(moment.shows(cell) for moment in moments), f"unseen flash at {cell}"
            self.tally["flashes"] += 1

    def _audit_actors(self, now):
        shown = {view.cell: view for view in self.client.actors.values()}
        assert shown.keys() <= self.floor.actors.keys(), "an actor where there is none"
        for cell, actor in self.floor.actors.items():
            if cell in shown:
                assert now.shows_actor(actor), f"unseen {shown[cell].name}"
                self.tally["monsters" if shown[cell].kind else "friends"] += 1
            elif actor is not self.player and now.in_line(cell):
                assert not now.shows_actor(actor, ties=all), "someone in plain view is left out"
                self.tally["invisible" if "invisible" in actor.traits else "in the dark"] += 1

    def _audit_items(self, frame):
        player, content = self.player, self.world.content
        views = [*(frame.items or ()), *(frame.underfoot or ())]
        for view in views:
            item = player.pack.find(view.id) or self.floor.pile_at(player.cell).find(view.id)
            if not item.identified:
                assert not re.search(r"[+-]\d|charge|cursed|locked|trapped", view.name), view.name
                for secret in filter(None, (item.ego, item.artifact)):
                    assert secret.name not in view.name
                self.tally["hidden bonuses"] += bool(item.bonus)
            self.tally["unknown kinds"] += not player.knowledge.knows_kind(item)
        named = _flavoured_kinds_in(content)(repr((views, frame.piles, frame.lines)))
        assert named <= player.knowledge.kinds, "an unknown kind is named"

    def _audit_words(self, frame):
        text = " ".join(line.text for line in frame.lines or ())
        assert _monsters_in(self.world.content)(text) <= self.met, f"an unseen monster in {text!r}"
        earned = self.world.now - self.former_stay_began >= FEELING_SECONDS - 1e-3
        if (frame.feeling and frame.feeling.tier) or any(map(text.count, FEELINGS.values())):
            assert earned, "an unearned feeling"
            self.tally["feelings"] += 1
        elif frame.floor and self.floor.depth:
            self.tally["feelings withheld"] += 1
