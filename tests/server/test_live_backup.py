"""The storage commands beside a real server, which was given its database by an option."""

import json

from tests.store.saved_world import dump
from tests.support.postgresql import PASSWORD
from tests.support.server import run_command


async def test_a_backup_is_of_the_world_that_the_server_has(process, data, postgresql):
    process.start(BARROWDEEP_DATABASE=postgresql.new_schema())
    ann = await process.join("Ann")

    backup = run_command("barrowdeep-admin", "--data", data, "--json", "backup", data / "live.db")
    assert json.loads(backup.stdout)["characters"] == len(dump(data / "live.db")["characters"]) == 1
    restore = run_command("barrowdeep-admin", "--data", data, "restore", data / "live.db", "--yes")
    assert restore.returncode == 1 and "stop it first" in restore.stderr
    assert await ann.is_served() and process.terminate() == 0
    assert PASSWORD not in process.output() + (data / "server.log").read_text() + backup.stdout
