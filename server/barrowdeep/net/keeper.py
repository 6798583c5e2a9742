"""A world and its database together: what the server and the admin tools both work through."""

import asyncio
from collections import Counter
from collections.abc import Callable, Container
from functools import partial
from random import Random
from time import monotonic

from barrowdeep.accounts.names import RefusalError, checked_name
from barrowdeep.accounts.service import Accounts, account_with_id
from barrowdeep.content.catalogue import Content, find
from barrowdeep.content.characters import Class, Race
from barrowdeep.content.grammar import listed, with_article
from barrowdeep.net.limits import Limits
from barrowdeep.net.saver import Saver
from barrowdeep.net.vitals import Vitals
from barrowdeep.rules.player import Player
from barrowdeep.store import decrees
from barrowdeep.store.database import Database, utc_now
from barrowdeep.store.forms import characters
from barrowdeep.store.forms.runs import has_tried
from barrowdeep.store.loading import load_world
from barrowdeep.world.artifacts import Tenure
from barrowdeep.world.summary import Summary, summary_of
from barrowdeep.world.world import World


def _origins(content: Content, race_name: str, class_name: str) -> tuple[Race, Class]:
    if not (race := find(content.races, race_name)):
        raise RefusalError(f"The races are {listed(race.name for race in content.races.values())}.")
    # Among the race's own, since two lands may each have a class of one name.
    if not (class_ := find({it: content.classes[it] for it in race.classes}, class_name)):
        options = listed((content.classes[option].name for option in race.classes), "or")
        raise RefusalError(f"The class of {with_article(race.name)} is {options}.")
    return race, class_


class Keeper:
    def __init__(
        self, database: Database, content: Content, tenure: Tenure, limits: Limits
    ) -> None:
        self.database = database
        self.limits = limits
        self.world = World(content, Random(), tenure)
        self.accounts = Accounts(database)
        self.saver = Saver(self.world, database, database.call(load_world, self.world))
        self.vitals = Vitals()
        self.saver.on_saved = self._on_saved
        self.saver.on_taken = partial(self.vitals.note_pause, "checkpoint")
        self.saver.on_written = self.vitals.checkpoints.add
        self._being_read: Counter[int] = Counter()
        self.seated: Container[Player] = ()
        """Those with a connection, which may have yet to be shown how they left play."""
        self.naming = asyncio.Lock()
        """Held while characters are made or renamed, and while an account is deleted."""
        self.motd = database.call(decrees.read_motd)
        self.world.artifacts.barred = database.call(decrees.read_barred)
        for holder in self.world.artifacts.ever_at_hand():
            row = database.call(characters.read_character, holder)
            self.world.characters[holder] = characters.load_character(self.world, row)

    async def character(self, character_id: int) -> Player:
        """The one body of a character. Use it before the next await, or ask again."""
        in_memory = self.world.characters
        if character_id not in in_memory:
            self._being_read[character_id] += 1
            try:
                row = await self.database.run(characters.read_character, character_id)
            finally:
                self._being_read -= Counter([character_id])
            # Someone else may have asked first; theirs is the body, and may have changed since.
            if character_id not in in_memory:
                in_memory[character_id] = characters.load_character(self.world, row)
        return in_memory[character_id]

    def _on_saved(self) -> None:
        self.vitals.saved_at = monotonic()
        self._forget_the_absent()

    def _forget_the_absent(self) -> None:
        world = self.world
        wanted = world.artifacts.ever_at_hand() | self._being_read.keys()
        for player in [player for player in world.characters.values() if not player.present]:
            floor = world.floors.waiting_for(player)
            saved = player not in world.unsaved_players and floor not in world.journal.floors
            if saved and player.id not in wanted and player not in self.seated:
                if floor:
                    world.floors.shelve(floor)
                del world.characters[player.id]
                player.release()

    async def roster(self, account_id: int) -> list[Summary]:
        saved = await self.database.run(characters.characters_of, account_id)
        in_memory = self.world.characters
        return [
            summary_of(in_memory[entry.id]) if entry.id in in_memory else entry for entry in saved
        ]

    async def create_character(
        self,
        account_id: int,
        typed_name: str,
        race_name: str,
        class_name: str,
        mode_name: str | None = None,
        claim_outfit: Callable[[], bool] = lambda: True,
    ) -> Player:
        """`claim_outfit` is asked only if the character is made, and could hand things on."""
        content, name = self.world.content, checked_name(typed_name)
        mode = find(content.modes, mode_name) if mode_name else None
        if mode_name and not mode:
            raise RefusalError(
                f"The modes are {listed(each.name for each in content.modes.values())}."
            )
        mode = mode or next(iter(content.modes.values()))
        if solo := mode.solo:
            race, class_ = content.races[solo.race], content.classes[solo.class_]
        else:
            race, class_ = _origins(content, race_name, class_name)
        # Held until the commit, after which the database speaks for the name.
        async with self.naming:
            if not await self.database.run(account_with_id, account_id):
                raise RefusalError("The account has been deleted.")
            most = self.limits.characters_per_account
            if sum(entry.lives > 0 for entry in await self.roster(account_id)) >= most:
                raise RefusalError(f"An account may have {most} living characters.")
            await self.require_free_name(name)
            today = utc_now().date()
            if (
                solo
                and solo.daily
                and await self.database.run(has_tried, account_id, mode.id, today)
            ):
                raise RefusalError("You have had today's try. The next begins at midnight UTC.")
            player = self.world.create_character(
                account_id, name, race, class_, mode, today, bool(solo) or claim_outfit()
            )
            await self.saver.commit()
        return player

    async def require_free_name(self, name: str, but_for: int | None = None) -> None:
        owner = await self.database.run(characters.character_named, name)
        if owner and owner.id != but_for:
            raise RefusalError(f"There is already a character called {name}, or too nearly so.")

    async def release_artifact(self, artifact_id: str) -> None:
        world = self.world
        # It can change hands while its holder is being read.
        while (
            holder := world.artifacts.records[artifact_id].holder
        ) and holder not in world.characters:
            await self.character(holder)
        world.release_artifact(world.content.artifacts[artifact_id])

    async def reclaim_overdue_artifacts(self) -> None:
        registry = self.world.artifacts
        for artifact_id in registry.overdue():
            if holder := registry.records[artifact_id].holder:
                await self.character(holder)
            if artifact_id in registry.overdue():
                await self.release_artifact(artifact_id)
