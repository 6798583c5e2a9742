"""Saves a small world with most kinds of state, for later releases to go on opening.

    python -m tests.store.make_old_world

It writes old_worlds/REVISION.sql.gz. Once that revision is released, never write its file again.
"""

import gzip
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from barrowdeep.rules.monsters.spawning import spawn_beside
from barrowdeep.rules.statuses import afflict
from barrowdeep.store.revisions import REVISION
from tests.store.exploits import EXPLOITS, lacking
from tests.store.saved_world import SavedWorld
from tests.store.small_world import small_content

OLD_WORLDS = Path(__file__).with_name("old_worlds")


def _everyday_things(saved):
    saved.artifact("sting", saved.join("Shopper").floor.shops["weaponsmith"])
    player = saved.join("Novice", "priest", "barrow_downs", 2)
    afflict(player, "poisoned", 9)
    saved.item("dagger", player.pack, inscription="mine", cursed=True)
    thief = spawn_beside(player.floor, saved.content.monsters["cutpurse"], player.cell, 9)
    saved.artifact("aeglos", thief.pack)
    saved.world.withdraw(player)


def main():
    with TemporaryDirectory() as directory:
        saved = SavedWorld(Path(directory) / "world.db", 1, small_content())
        for deed in (*EXPLOITS, _everyday_things):
            deed(saved)
        saved.save()
        assert lacking(saved.reload()) == []
        saved.database.close()
        with closing(sqlite3.connect(saved.address)) as database:
            dump = "\n".join(database.iterdump())
    (OLD_WORLDS / f"{REVISION}.sql.gz").write_bytes(gzip.compress(dump.encode(), mtime=0))


if __name__ == "__main__":
    main()
