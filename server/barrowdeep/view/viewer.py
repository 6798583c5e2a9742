"""Frames: the difference between what a character knows and what its client has been sent."""

from __future__ import annotations

from math import inf

from barrowdeep.content.places import Dungeon
from barrowdeep.content.vocabulary import Law
from barrowdeep.rules.characters import spellbook
from barrowdeep.rules.items.item import Item
from barrowdeep.rules.player import Player
from barrowdeep.rules.space.sight import Sight
from barrowdeep.view import panel
from barrowdeep.view.actors import Actors
from barrowdeep.view.bands.frames import BandWatch
from barrowdeep.view.bands.overheard import band_lines
from barrowdeep.view.company import Company
from barrowdeep.view.items import item_view, pile_view
from barrowdeep.view.pages.atlas import known_sites
from barrowdeep.view.words.laws import law_labels
from barrowdeep.view.words.lines import line_for
from barrowdeep.world.world import World
from barrowdeep_protocol.frames import (
    Activity,
    FeelingView,
    FloorView,
    Frame,
    ItemView,
    RunView,
    ShopView,
    Status,
    Vitals,
)

_MOST_UNDERFOOT = 52
_NO_ITEMS: tuple[Item, ...] = ()


class Viewer:
    """One connection's view of one character. A new one starts with everything."""

    def __init__(self, world: World, player: Player) -> None:
        self.world = world
        self.player = player
        self._shown = player
        """Whose pack, figures and square the client has: in a band, the member in hand."""
        self._band = BandWatch(player)
        self._sight: Sight | None = None
        self._bare = Frame(ack=-1)
        """What a frame with no news would be."""
        self._at = -1
        self._run: RunView | None = None
        self._feeling_near = inf
        """From when to ask whether the floor's feeling has been earned."""
        self._laws: frozenset[Law] | None = None
        self._sites = -1
        self._actors = Actors(player)
        self._item_lore = -1
        self._pack = self._underfoot = _NO_ITEMS
        self._items: dict[int, tuple[Item, ItemView]] = {}
        self._vitals = (0, 0, 0, -1)
        self._status_inputs: tuple[object, ...] = ()
        self._status: Status | None = None
        self._spell_inputs: tuple[object, ...] = ()
        self._activity = Activity()
        self._company = Company(world, player)
        self._shop = ShopView()
        self._shop_inputs: tuple[object, ...] = ()

    def frame(self) -> Frame | None:
        """None if there is nothing to tell."""
        player = self.player
        band = player.band
        waiting = band.head.queue or band.in_hand.queue if band else player.queue
        queue = [command.seq for command in waiting] if waiting else None
        frame = Frame(player.last_seq, queue)
        if band or self._band.is_showing:
            self._add_band(frame)
        knowledge = player.knowledge
        relabel = self._item_lore != (item_lore := len(knowledge.kinds) + len(knowledge.tried))
        self._item_lore = item_lore
        if player.present:
            self._add_map(frame, relabel)
            self._actors.add_to(frame)
            self._add_surroundings(frame, relabel)
            self._company.add_to(frame)
        if relabel or self._shown.pack.items is not self._pack:
            self._add_pack(frame, relabel)
        self._add_character(frame)
        if player.inbox:
            events = list(player.inbox)
            player.inbox.clear()
            frame.lines = (
                band_lines(band, events)
                if band
                else [line for event in events if (line := line_for(player, event)).text]
            ) or None
        if frame == self._bare:
            return None
        self._bare.ack, self._bare.queue = player.last_seq, queue
        return frame

    def whole_picture(self) -> Frame | None:
        """All that has been shown, for a latecomer who will get the same frames from now on.

        Call it straight after `frame`.
        """
        if picture := Viewer(self.world, self.player).frame():
            picture.actors = self._actors.views() or None
        return picture

    def _add_band(self, frame: Frame) -> None:
        player = shown = self.player
        if band := player.band:
            band.keep_together()
            shown = band.in_hand
        if shown is not self._shown:
            self._shown, self._spell_inputs, self._shop_inputs = shown, (), (None,)
            frame.spells = []
        if shown is not player:
            # Part of its status is the leader's.
            self._status_inputs = ()
        self._band.add_to(frame)

    def _add_map(self, frame: Frame, relabel: bool) -> None:
        player = self.player
        floor, sight = player.floor, player.sight
        if sight.stale:
            sight.look()
        if sight is not self._sight:
            self._begin_floor(frame)
            relabel = True
        if self.world.now >= self._feeling_near and not self.world.feeling_wait(player):
            self._feeling_near = inf
            commanding = floor.commanding and floor.challenge is not None
            frame.feeling = FeelingView(floor.feeling, commanding=commanding)
        if floor.laws is not self._laws:
            self._laws = floor.laws
            frame.laws = law_labels(floor.laws) if floor.depth else None
        if floor.sites and self._sites != (
            lore := len(player.knowledge.discovered) + len(player.knowledge.visited)
        ):
            self._sites = lore
            frame.sites = known_sites(player, floor)
        if self._shown.cell != self._at:
            frame.at = self._at = self._shown.cell
        if sight.cell_news is None or sight.cell_news:
            frame.cells = sight.cell_news or sight.whole_map()
            sight.cell_news = []
        if relabel:
            sight.pile_news.update(sight.memory.piles)
        if sight.pile_news:
            piles = sight.memory.piles
            cells = sorted(sight.pile_news)
            sight.pile_news.clear()
            frame.piles = [
                pile_view(player, cell, piles[cell]) for cell in cells if cell in piles
            ] or None
            frame.piles_gone = [cell for cell in cells if cell not in piles] or None

    def _begin_floor(self, frame: Frame) -> None:
        player = self.player
        floor, self._sight = player.floor, player.sight
        place, grid = floor.place, floor.grid
        last_depth = place.last_depth if isinstance(place, Dungeon) else 0
        frame.floor = FloorView(
            place.id, place.name, floor.depth, last_depth, grid.width, grid.height
        )
        frame.feeling, self._feeling_near = FeelingView(wait=0), inf
        if floor.depth and "no_feelings" not in floor.laws:
            wait = self.world.feeling_wait(player)
            frame.feeling.wait, self._feeling_near = round(wait, 2), self.world.now + wait - 1
        frame.floor.region = floor.theme.name if floor.theme is not place else None
        self._laws, self._sites = None, -1
        self._actors.forget()
        self._at = -1
        player.sight.cell_news = None

    def _add_surroundings(self, frame: Frame, relabel: bool) -> None:
        player = self._shown
        floor = player.floor
        pile = floor.piles.get(player.cell)
        underfoot = pile.items if pile else _NO_ITEMS
        if underfoot is not self._underfoot or (underfoot and (relabel or frame.floor)):
            self._underfoot = underfoot
            frame.underfoot = [
                item_view(player, item) for item in reversed(underfoot[-_MOST_UNDERFOOT:])
            ]
        if floor.shops or self._shop_inputs:
            stock = None if player.ghost else floor.shop_at(player.cell)
            inputs = (
                (stock.items, player.pack.items, player.figures.stats["chr"], self._item_lore)
                if stock
                else ()
            )
            if inputs != self._shop_inputs:
                self._shop_inputs = inputs
                if (shop := panel.shop_view(player, stock)) != self._shop:
                    frame.shop = self._shop = shop

    def _add_pack(self, frame: Frame, relabel: bool) -> None:
        player, before = self._shown, self._items
        self._pack, self._items = player.pack.items, {}
        changed = []
        for item in self._pack:
            sent = before.pop(item.id, None)
            view = sent[1] if sent and sent[0] is item and not relabel else item_view(player, item)
            self._items[item.id] = item, view
            if not sent or view != sent[1]:
                changed.append(view)
        frame.items, frame.items_gone = changed or None, list(before) or None

    def _add_character(self, frame: Frame) -> None:
        player = self._shown
        figures = player.figures
        vitals = (player.hp if player.hp > 0 else 0, player.max_hp, player.mana, figures.max_mana)
        if vitals != self._vitals:
            self._vitals = vitals
            frame.vitals = Vitals(*vitals)
        if player.run and (run := panel.run_view(player, player.run)) != self._run:
            frame.run = self._run = run
        doer = player.band.head if player.band and not player.routine else player
        if doer.routine or self._activity.label:
            activity = panel.activity_of(doer)
            if activity != self._activity:
                frame.activity = self._activity = activity
        # Whatever else the status shows makes new figures when it changes.
        inputs = (figures, player.exp, player.gold, player.lives, player.food)
        if inputs == self._status_inputs:
            return
        self._status_inputs = inputs
        if (status := panel.status_of(player)) != self._status:
            frame.status = self._status = status
        if casting := player.class_.casting:
            books = [spell.id for spell in spellbook.readable(player)]
            spell_inputs = (
                books,
                player.level,
                figures.stats[casting.stat],
                len(player.knowledge.spells),
                player.band and player.pack.worn_in("body"),
            )
            if spell_inputs != self._spell_inputs:
                self._spell_inputs = spell_inputs
                frame.spells = panel.spells_of(player)
