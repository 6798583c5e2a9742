"""The client's mirror of all that its character knows."""

import time
from collections import deque

from barrowdeep_protocol.bands import Adventurer, BandView, HouseView
from barrowdeep_protocol.codec import ServerMessage
from barrowdeep_protocol.common import STEPS, Direction
from barrowdeep_protocol.frames import (
    Activity,
    ActorView,
    FeelingView,
    Flash,
    FloorView,
    Frame,
    ItemView,
    Line,
    LockerView,
    PartyView,
    PileView,
    Proposal,
    RunView,
    ShopView,
    SiteView,
    SpellView,
    Status,
    TradeView,
    Vitals,
)
from barrowdeep_protocol.replies import Entered, Paused, Roster, TerrainView, Watchers

KEPT_LINES = 500
KEPT_PROPOSALS = 8
PROPOSAL_SECONDS = 60
MAX_FLOOR_SIDE = 1024
LANDMARKS = ("down", "up", "shop", "locker")
UNKNOWN = TerrainView("unknown", " ", "dark_grey", passable=False)


def sane_side(side: int) -> int:
    """Of a map. The server is not trusted with this machine's memory."""
    return max(1, min(side, MAX_FLOOR_SIDE))


class GameState:
    """Give `apply` every message from the server, in order. A square is `y * width + x`."""

    def __init__(self) -> None:
        self.paused = False
        self._begin(Entered("", "", "", [], [], 0))
        self.playing = False

    def _begin(self, entered: Entered) -> None:
        self.playing = True
        self.character = entered.character
        self.race = entered.race
        self.class_ = entered.class_
        self.terrain = entered.terrain
        self.slots = entered.slots
        self.pack_size = entered.pack_size
        self.watching = entered.watching
        self.solo, self.symbols = entered.solo, entered.symbols
        self.run: RunView | None = None

        self.floor: FloorView | None = None
        self.width = self.height = 0
        self.cells: list[int] = []
        """For each square, twice its terrain's index, plus 1 while in view."""
        self.at = 0
        self.actors: dict[int, ActorView] = {}
        """Everyone else in view, by id."""
        self.piles: dict[int, PileView] = {}
        """By square."""
        self.sites: dict[int, SiteView] = {}
        """The overland's towns and known entrances, by square."""
        self.laws: list[str] = []
        self.changed_rows: set[int] = set()
        """Map rows that look different. Whoever draws them clears this."""
        self.feeling = FeelingView()
        self._feeling_due = 0.0

        self.underfoot: list[ItemView] = []
        self.items: dict[int, ItemView] = {}
        self.vitals = Vitals(0, 0, 0, 0)
        self.status: Status | None = None
        self.activity = Activity()
        self.spells: list[SpellView] = []
        self.shop: ShopView | None = None
        self.locker: LockerView | None = None
        self.timers: dict[str, int] = {}
        self.pace = "normal"
        self.party: PartyView | None = None
        self.trade: TradeView | None = None
        self.band: BandView | None = None
        self.house = HouseView()
        self._proposals: list[tuple[Proposal, float]] = []
        self.watchers: list[str] = []
        self.flashes: list[Flash] = []
        """Those of the latest frame."""
        self.ack = 0
        self.queue: list[int] = []
        self.lines: deque[Line] = deque(maxlen=KEPT_LINES)

    def apply(self, message: ServerMessage) -> None:
        """Messages that are not about the game's state are ignored."""
        match message:
            case Frame():
                self.ack = message.ack
                self.queue = message.queue or []
                self._apply_map(message)
                self._apply_occupants(message)
                self._apply_character(message)
                self._apply_company(message)
                self.flashes = message.flashes or []
            case Entered():
                self._begin(message)
            case Roster():
                self.playing = False
            case Watchers():
                self.watchers = message.accounts
            case Paused():
                self.paused = message.paused

    def finished(self, seq: int) -> bool:
        """Whether the server is done with the command of that number."""
        return seq <= self.ack and seq not in self.queue

    def xy(self, cell: int) -> tuple[int, int]:
        y, x = divmod(cell, self.width or 1)
        return x, y

    def neighbour(self, cell: int, direction: Direction) -> int | None:
        """None beyond the edge of the floor."""
        (x, y), (dx, dy) = self.xy(cell), STEPS[direction]
        inside = 0 <= x + dx < self.width and 0 <= y + dy < self.height
        return cell + dy * self.width + dx if inside else None

    def terrain_at(self, cell: int) -> TerrainView:
        index = self.cells[cell] >> 1 if 0 <= cell < len(self.cells) else 0
        return self.terrain[index] if 0 <= index < len(self.terrain) else UNKNOWN

    def in_view(self, cell: int) -> bool:
        return 0 <= cell < len(self.cells) and bool(self.cells[cell] & 1)

    def actor_at(self, cell: int) -> ActorView | None:
        return next((actor for actor in self.actors.values() if actor.cell == cell), None)

    def landmarks(self) -> list[int]:
        """The known stairs, shops and lockers, nearest first."""
        wanted = {i for i, terrain in enumerate(self.terrain) if terrain.feature in LANDMARKS}
        found = (cell for cell, value in enumerate(self.cells) if value >> 1 in wanted)
        return sorted(found, key=self.distance)

    @property
    def on_surface(self) -> bool:
        """In a town or on the overland."""
        return self.floor is not None and self.floor.depth == 0

    @property
    def pack(self) -> list[ItemView]:
        """What is carried but not worn, in the order to list it."""
        carried = (item for item in self.items.values() if item.worn is None)
        return sorted(carried, key=lambda item: (item.order, item.id))

    @property
    def equipment(self) -> list[ItemView]:
        """What is worn, in the order of the slots."""
        rank = {slot: position for position, slot in enumerate(self.slots)}
        worn = (item for item in self.items.values() if item.worn is not None)
        return sorted(worn, key=lambda item: (rank.get(item.worn or "", len(rank)), item.id))

    @property
    def has_bow(self) -> bool:
        return any(item.worn and item.fits == "bow" for item in self.items.values())

    @property
    def feeling_wait(self) -> float:
        """Seconds from now until the floor feeling is earned."""
        return max(0.0, self._feeling_due - time.monotonic())

    @property
    def ghost(self) -> bool:
        return self.status is not None and self.status.ghost

    @property
    def proposals(self) -> list[Proposal]:
        """Those that have neither lapsed nor been answered, oldest first."""
        now = time.monotonic()
        return [proposal for proposal, lapses in self._proposals if lapses > now]

    @property
    def in_hand(self) -> Adventurer | None:
        """In a band, the member whose pack and figures these are."""
        band = self.band
        return (
            next((it for it in band.members if it.number == band.in_hand), None) if band else None
        )

    def dismiss(self, proposal: Proposal) -> None:
        self._proposals = [each for each in self._proposals if each[0] != proposal]

    def distance(self, cell: int) -> int:
        """In steps from the character, if nothing were in the way."""
        (x, y), (from_x, from_y) = self.xy(cell), self.xy(self.at)
        return max(abs(x - from_x), abs(y - from_y))

    def _apply_map(self, frame: Frame) -> None:
        if frame.floor is not None:
            self.floor = frame.floor
            self.width, self.height = sane_side(frame.floor.width), sane_side(frame.floor.height)
            self.cells = [0] * (self.width * self.height)
            self.actors.clear()
            self.piles.clear()
            self.sites, self.laws = {}, []
            self.changed_rows = set(range(self.height))
        if frame.feeling is not None:
            self.feeling = frame.feeling
            self._feeling_due = time.monotonic() + frame.feeling.wait
        if frame.laws is not None:
            self.laws = frame.laws
        if frame.sites is not None:
            before, self.sites = self.sites, {site.cell: site for site in frame.sites}
            for cell in before.keys() | self.sites.keys():
                self._touch(cell)
        if frame.at is not None:
            self._touch(self.at)
            self.at = frame.at
            self._touch(self.at)
        if frame.cells:
            cells, width, size, changed = self.cells, self.width, len(self.cells), self.changed_rows
            for cell, value in zip(frame.cells[::2], frame.cells[1::2], strict=False):
                if 0 <= cell < size:
                    cells[cell] = value
                    changed.add(cell // width)

    def _apply_occupants(self, frame: Frame) -> None:
        for actor_id in frame.gone or ():
            if gone := self.actors.pop(actor_id, None):
                self._touch(gone.cell)
        for actor in frame.actors or ():
            if before := self.actors.get(actor.id):
                self._touch(before.cell)
            self.actors[actor.id] = actor
            self._touch(actor.cell)
        if frame.moves:
            for actor_id, cell in zip(frame.moves[::2], frame.moves[1::2], strict=False):
                if mover := self.actors.get(actor_id):
                    self._touch(mover.cell)
                    mover.cell = cell
                    self._touch(cell)
        for cell in frame.piles_gone or ():
            self.piles.pop(cell, None)
            self._touch(cell)
        for pile in frame.piles or ():
            self.piles[pile.cell] = pile
            self._touch(pile.cell)

    def _apply_character(self, frame: Frame) -> None:
        if frame.underfoot is not None:
            self.underfoot = frame.underfoot
        for item_id in frame.items_gone or ():
            self.items.pop(item_id, None)
        for item in frame.items or ():
            self.items[item.id] = item
        if frame.vitals is not None:
            self.vitals = frame.vitals
        if frame.status is not None:
            self.status = frame.status
        if frame.run is not None:
            self.run = frame.run
        if frame.activity is not None:
            self.activity = frame.activity
        if frame.spells is not None:
            self.spells = frame.spells
        if frame.shop is not None:
            self.shop = frame.shop if frame.shop.name is not None else None
        if frame.locker is not None:
            self.locker = frame.locker if frame.locker.size else None
        if frame.timers is not None:
            self.timers = frame.timers
        if frame.pace is not None:
            self.pace = frame.pace
        if frame.lines:
            self.lines.extend(frame.lines)

    def _apply_company(self, frame: Frame) -> None:
        if frame.party is not None:
            for member in (*(self.party.members if self.party else ()), *frame.party.members):
                if member.cell is not None:
                    self._touch(member.cell)
            self.party = frame.party if frame.party.name is not None else None
            for member in frame.party.members:
                self.dismiss(Proposal("party", member.name))
        if frame.trade is not None:
            self.trade = frame.trade if frame.trade.partner is not None else None
            self.dismiss(Proposal("trade", frame.trade.partner or ""))
        if frame.band is not None:
            self.band = frame.band if frame.band.members else None
        if frame.house is not None:
            self.house = frame.house
        for proposal in frame.proposals or ():
            self.dismiss(proposal)
            self._proposals.append((proposal, time.monotonic() + PROPOSAL_SECONDS))
            del self._proposals[:-KEPT_PROPOSALS]

    def _touch(self, cell: int) -> None:
        if 0 <= cell < len(self.cells):
            self.changed_rows.add(cell // self.width)
