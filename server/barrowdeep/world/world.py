"""The live world. It is synchronous: whoever runs it tells it the time."""

import logging
from datetime import date
from functools import partial
from math import inf
from random import Random

from barrowdeep.content.catalogue import Content
from barrowdeep.content.characters import Class, Mode, Race
from barrowdeep.content.items import Artifact
from barrowdeep.generation.town import town_square
from barrowdeep.rules.bands.companion import Companion
from barrowdeep.rules.bands.guild import disband
from barrowdeep.rules.characters.creation import new_character
from barrowdeep.rules.events import Fact
from barrowdeep.rules.floor import Floor
from barrowdeep.rules.items import custody
from barrowdeep.rules.monsters.haunts import match_company
from barrowdeep.rules.monsters.monster import Monster
from barrowdeep.rules.party import Party
from barrowdeep.rules.player import Player
from barrowdeep.rules.realm import ByDeath, ByRetiring, Deck, Departure
from barrowdeep.rules.timing import turns
from barrowdeep.rules.timing.pacing import adjust_pace
from barrowdeep.world import legacies
from barrowdeep.world.agenda import Agenda
from barrowdeep.world.artifacts import ArtifactRegistry, Tenure
from barrowdeep.world.chronicle import Chronicle
from barrowdeep.world.company import parties, trades
from barrowdeep.world.death import die, retire
from barrowdeep.world.floors import Floors
from barrowdeep.world.journal import Announcement, Journal
from barrowdeep.world.moving import travel
from barrowdeep.world.moving.continents import keep_echo
from barrowdeep.world.runs import new_run
from barrowdeep_protocol.commands import Command

log = logging.getLogger(__name__)


class World:
    def __init__(self, content: Content, rng: Random, tenure: Tenure | None = None) -> None:
        self.content = content
        self.rng = rng
        self.now = 0.0
        """Seconds that this world has run, over all its starts."""
        self.last_item_id = self.last_floor_serial = self.last_character_id = 0
        self.chronicle = Chronicle(seed=rng.getrandbits(48))
        self.chronicle.keep_decks(content)
        self.agenda = Agenda()
        self.floors = Floors(self)
        self.artifacts = ArtifactRegistry(self, tenure or Tenure())
        self.live_uniques: set[str] = set()
        self.parties: dict[int, Party] = {}
        self.rolls: dict[int, list[Companion]] = {}
        self.grants: dict[int, dict[str, int]] = {}
        self._outfits_restored_at: dict[int, float] = {}
        """When each account has its whole ration again. Not saved: no player can cause a start."""
        self.trades: dict[Player, trades.Trade] = {}
        self.last_trade_version = 0
        self.actions = 0
        self.characters: dict[int, Player] = {}
        """Those in memory: in play, or lately so."""
        self.news: dict[Player, None] = {}
        self.announcements: list[Announcement] = []
        self.unsaved_players: dict[Player, None] = {}
        self.journal = Journal()

    @property
    def seed(self) -> int:
        return self.chronicle.seed

    @property
    def entrances(self) -> dict[str, dict[str, tuple[int, int]]]:
        return self.chronicle.entrances

    @property
    def decks(self) -> dict[str, Deck]:
        return self.chronicle.decks

    @property
    def unmade(self) -> set[str]:
        return self.chronicle.unmade

    # Time.

    def advance(self, now: float) -> None:
        """Does everything due by `now`, each thing at its own time."""
        agenda = self.agenda
        while (due := agenda.next_time()) <= now:
            if due > self.now:
                self.now = due
            try:
                agenda.pop()()
            except Exception:
                log.exception("a world timer failed")
        if now > self.now:
            self.now = now

    def command(self, player: Player, command: Command) -> None:
        """Takes a command at the present time."""
        if player.present:
            turns.run_floor(player.floor, self.now)
            if player.floor.departures:
                self.settle(player.floor)
        if player.present:
            floor = player.floor
            turns.submit(player, command)
            self.settle(floor)
            if trade := self.trades.get(player):
                trades.review(self, trade)

    def _run(self, floor: Floor) -> None:
        turns.run_floor(floor, self.now)
        self.settle(floor)

    def settle(self, floor: Floor) -> None:
        """Call after anything has happened on a floor."""
        while floor.departures:
            self._see_off(floor, *floor.departures.pop(0))
        if floor.players:
            self.journal.floors[floor] = None
            due = adjust_pace(floor, self.now) if floor.depth else inf
            if (alarm := floor.clock.next_time()) is not None and alarm < due:
                due = alarm
            if due < self.agenda.time_of(floor):
                self.agenda.set(floor, due, partial(self._run, floor))
            return
        self.agenda.cancel(floor)
        if self.floors.exists(floor):
            self.journal.floors[floor] = None
            self.floors.plan_expiry(floor)

    def _see_off(self, floor: Floor, player: Player, departure: Departure) -> None:
        self._note_leaving(player)
        try:
            if isinstance(departure, ByDeath):
                die(self, player, departure)
            elif isinstance(departure, ByRetiring):
                retire(self, player, departure)
            else:
                travel.travel(self, player, departure)
        except Exception:
            log.exception(
                "character %d could not leave %s:%d", player.id, floor.place.id, floor.depth
            )
            player.tell(Fact.MISHAP)
            if player.lives and not player.present:
                player.hp = max(0, player.hp)
                travel.return_to_play(self, player)
        if (
            "turn_based" in floor.laws
            and (player.present or not player.lives)
            and not floor.players
        ):
            self.floors.discard(floor)

    def _note_leaving(self, player: Player) -> None:
        player.floor_seconds += self.now - player.present_since
        self.agenda.cancel(("feeling", player.id))
        self.floors.note_leaving(player.floor, player)
        match_company(player.floor)
        parties.note_absence(self, player)
        if trade := self.trades.get(player):
            trades.review(self, trade)

    # Characters.

    def create_character(
        self,
        account_id: int,
        name: str,
        race: Race,
        class_: Class,
        mode: Mode | None = None,
        today: date | None = None,
        in_full: bool = True,
    ) -> Player:
        """`today` is needed for a daily mode."""
        mode = mode or next(iter(self.content.modes.values()))
        run = new_run(mode.solo, self.seed, self.rng, today) if mode.solo else None
        self.last_character_id += 1
        player = new_character(
            self,
            Random(run.seed) if run else self.rng,
            self.last_character_id,
            account_id,
            name,
            race,
            class_,
            mode,
            in_full,
        )
        where, player.run = player.whereabouts, run
        if mode.solo:
            where.place = mode.solo.dungeon
            where.depth = self.content.dungeons[where.place].first_depth
        else:
            where.x, where.y = town_square(self.content.towns[where.place])
        self.characters[player.id] = player
        self.note_milestone(player)
        return player

    def claim_outfit(self, account_id: int) -> bool:
        """Gold and supplies can be handed on, so starting or dying often must not be a living."""
        tuning = self.content.tuning
        owed = max(0.0, self._outfits_restored_at.get(account_id, 0) - self.now)
        if granted := round(owed) <= (tuning.outfits_at_once - 1) * tuning.outfit_seconds:
            self._outfits_restored_at[account_id] = self.now + owed + tuning.outfit_seconds
        return granted

    def enter(self, player: Player) -> None:
        """Its player is here. A character still lingering simply carries on."""
        self.agenda.cancel(("linger", player.id))
        player.last_seq = 0
        player.queue.clear()
        if not player.present:
            travel.return_to_play(self, player)
        self.artifacts.saw(player)
        while player.lost_artifacts:
            player.tell(Fact.ARTIFACT_LOST, text=player.lost_artifacts.pop(0))

    def abandon(self, player: Player) -> None:
        """Its player has gone. Outside a town it stays a while, so that leaving is no escape."""
        if player.band:
            player.band.hand_back()
            player.band.in_hand.stop()
        player.queue.clear()
        if player.present and player.floor.laws.isdisjoint(("peaceful", "turn_based")):
            # A rest would hurry the floor through minutes of danger with nobody watching.
            player.stop()
            self.settle(player.floor)
            time = self.now + self.content.tuning.linger_seconds
            self.agenda.set(("linger", player.id), time, partial(self.withdraw, player))
        else:
            self.withdraw(player)

    def withdraw(self, player: Player) -> None:
        """Takes a character out of play at once."""
        if player.present and "turn_based" in player.floor.laws:
            # Or leaving in the middle of a turn would take the monsters' half of it away.
            player.stop()
            turns.finish_turn(player)
            if player.run and player.present:
                player.run.count_to(player.floor.clock.now)
            self.settle(player.floor)
        if player.present:
            floor = player.floor
            floor.remove(player)
            self._note_leaving(player)
            self.artifacts.saw(player)
            self.floors.hold(floor, player)
            self.settle(floor)

    def delete_character(self, player: Player) -> None:
        """For good, with all it carries."""
        self.note_milestone(player)
        self.withdraw(player)
        parties.part_company(self, player.id)
        self.chronicle.abandon_dives(player.id)
        if player.band:
            disband(player.band)
        for item in player.pack.items:
            custody.destroy(item, player.pack)
        player.lives = 0
        if waiting := self.floors.waiting_for(player):
            self.floors.discard(waiting)
        for floor in self.floors:
            floor.memories.pop(player.id, None)
        self.journal.deleted_characters.append(player.id)

    def feeling_wait(self, player: Player) -> float:
        wait = player.feeling_after - player.seconds_on_floor(self.now)
        return wait if wait > 1e-6 else 0

    def plan_feeling(self, player: Player) -> None:
        floor = player.floor
        if "no_feelings" in floor.laws:
            return

        def reveal() -> None:
            player.tell(Fact.FEELING, text=floor.feeling)
            if floor.commanding and floor.challenge:
                player.tell(Fact.COMMANDING)

        if wait := self.feeling_wait(player):
            self.agenda.set(("feeling", player.id), self.now + wait, reveal)
        else:
            reveal()

    # What must be saved.

    def note_milestone(self, site: Player | Floor) -> None:
        """Keeps those at `site`, and a player's party, from seeing more until the next commit.

        Call before the deed, if that may break up a party.
        """
        witnesses = self.journal.witnesses
        if isinstance(site, Floor):
            witnesses.update((site, *site.players))
            return
        witnesses.add(site.leader)
        if party := site.party:
            witnesses.update(parties.members_in_play(self, party))
        if floor := getattr(site, "floor", None):
            self.note_milestone(floor)

    def note_roll(self, account_id: int) -> None:
        self.rolls.setdefault(account_id, [])
        self.journal.rolls.add(account_id)

    def forget_roll(self, account_id: int) -> None:
        """Of an account that is being deleted, with its row."""
        self.rolls.pop(account_id, None)
        self.grants.pop(account_id, None)
        self._outfits_restored_at.pop(account_id, None)
        self.journal.rolls.discard(account_id)

    # Items and uniques.

    def new_item_id(self) -> int:
        self.last_item_id += 1
        return self.last_item_id

    def release_artifact(self, artifact: Artifact) -> None:
        """Returns it to the pool from wherever it is. Its holder, if any, must be in memory."""
        if not (record := self.artifacts.records.get(artifact.id)):
            return
        holder = None if record.holder is None else self.characters[record.holder]
        floor = self.floors.with_serial(record.floor)
        for container in [*holder.packs()] if holder else floor.containers() if floor else []:
            for item in container.items:
                if item.artifact is artifact:
                    custody.destroy(item, container)
        if holder and holder.present:
            holder.tell(Fact.ARTIFACT_LOST, text=artifact.name)
        elif holder:
            holder.lost_artifacts.append(artifact.name)
        if holder:
            keep_echo(holder, artifact)
        if floor:
            self.journal.floors[floor] = None
        if not self.artifacts.is_free(artifact):
            # The registry named a place that did not have it.
            self.artifacts.destroyed(artifact)

    def notable_slain(self, monster: Monster, credited: list[Player]) -> None:
        legacies.record_kill(self, monster, credited)

    def artifact_unmade(self, artifact: Artifact, by: Player) -> None:
        legacies.record_unmaking(self, artifact, by)
