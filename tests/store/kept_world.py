"""A world run as the server runs it, but for the sockets and the clock, and able to crash."""

import json
from collections import defaultdict

from sqlalchemy import text

from barrowdeep.accounts.service import add_account
from barrowdeep.net.keeper import Keeper
from barrowdeep.net.limits import Limits
from barrowdeep.store.audit import artifact_problems, unregistered
from barrowdeep.store.database import Database


class KeptWorld:
    def __init__(self, address, data, content, tenure):
        self.address, self.data, self.content, self.tenure = address, data, content, tenure
        self._start()
        self.account = self.keeper.database.call(add_account, "Ann", "no hash").id
        self.shown = self.milestones()
        """The last of `milestones` that the server let through to a player."""

    def _start(self):
        limits = Limits(characters_per_account=1000)
        database = Database(self.address, data=self.data)
        self.keeper = Keeper(database, self.content, self.tenure, limits)
        self.keeper.saver.retries = False
        self.world = self.keeper.world

    def crash(self):
        """With no last checkpoint."""
        self.close()
        self._start()

    def close(self):
        self.keeper.database.close()

    def _sql(self, query):
        return self.keeper.database.call(lambda connection: connection.execute(text(query)).all())

    def audit(self):
        return self.keeper.database.call(artifact_problems, unregistered(self.content))

    def _characters(self):
        """The lives, artifacts and slain bosses of each, from memory or else from the database."""
        found = {}
        for number, lives, pack, mind in self._sql(
            "SELECT id, lives, pack.body, mind.body FROM characters"
            " JOIN character_documents pack ON pack.character_id = id AND pack.part = 'pack'"
            " JOIN character_documents mind ON mind.character_id = id AND mind.part = 'mind'"
        ):
            held = [item["artifact"] for item in json.loads(pack) if "artifact" in item]
            found[number] = lives, held, json.loads(mind)["slain"]
        for player in self.world.characters.values():
            held = [item.artifact.id for item in player.pack.items if item.artifact]
            found[player.id] = player.lives, held, player.knowledge.slain
        return {
            number: (lives, sorted(held), self.content.bosses.keys() & slain)
            for number, (lives, held, slain) in found.items()
            if lives or held
        }

    def copies(self):
        """Where each artifact really is, found without asking the registry."""
        places = defaultdict(list)
        for number, (_, held, _) in self._characters().items():
            for artifact_id in held:
                places[artifact_id].append((number, None))
        for floor in self.world.floors:
            holders = [*floor.piles.values(), *floor.shops.values()]
            holders += [monster.pack for monster in floor.monsters]
            for item in (item for holder in holders for item in holder.items if item.artifact):
                places[item.artifact.id].append((None, floor.serial))
        return dict(places)

    def registered(self):
        return {
            artifact_id: [(record.holder, record.floor)]
            for artifact_id, record in self.world.artifacts.records.items()
            if record.state != "pool"
        }

    def milestones(self):
        records = self.world.artifacts.records
        known = {name for name, record in records.items() if record.found_at is not None}
        return self._characters(), known

    def show(self):
        """Tells a player how things stand. Says whether the server let that through at once."""
        state = self.milestones()
        self.keeper.saver.embargo.send(lambda _: setattr(self, "shown", state), b"")
        return self.shown is state
