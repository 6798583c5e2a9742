"""Opening the world that the settings describe."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import resources

from barrowdeep.cli.settings import FILE_NAME, Settings
from barrowdeep.content.loading import load_content
from barrowdeep.net.keeper import Keeper
from barrowdeep.net.limits import Limits
from barrowdeep.store.database import Database
from barrowdeep.store.safekeeping.schedule import Schedule
from barrowdeep.world.artifacts import Tenure


def prepare_directory(settings: Settings) -> None:
    # The directory holds password hashes, a private key and the admin socket.
    os.umask(0o077)
    settings.data.mkdir(parents=True, exist_ok=True)
    if not (settings.data / FILE_NAME).exists():
        (settings.data / FILE_NAME).write_bytes(
            (resources.files("barrowdeep_config") / FILE_NAME).read_bytes()
        )


def open_database(settings: Settings, lock_wait: float = 0, thorough: bool = True) -> Database:
    backups = settings.path(settings.backup_directory)
    return Database(settings.database_address, lock_wait, settings.data, backups, thorough)


def backup_schedule(settings: Settings) -> Schedule:
    directory = settings.path(settings.backup_directory)
    return Schedule(
        settings.database_address, directory, settings.backup_hours, settings.backups_kept
    )


def limits_of(settings: Settings) -> Limits:
    return Limits(
        settings.max_connections,
        settings.connections_per_address,
        settings.characters_per_account,
        settings.behind_proxy,
        settings.registration,
        settings.registrations_per_hour,
        settings.proxies,
    )


@contextmanager
def open_world(settings: Settings, lock_wait: float = 0, thorough: bool = True) -> Iterator[Keeper]:
    """Creates it if need be."""
    content = load_content(settings.path(settings.content))
    prepare_directory(settings)
    limits = limits_of(settings)
    database = open_database(settings, lock_wait, thorough)
    try:
        yield Keeper(
            database, content, Tenure(settings.artifact_return, settings.artifact_days), limits
        )
    finally:
        database.close()
