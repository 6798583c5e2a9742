"""Keeping a command that writes a file from destroying one that the world needs."""

from collections.abc import Iterator
from pathlib import Path

from barrowdeep.admin import control
from barrowdeep.admin.control import AdminError
from barrowdeep.cli.admin.asking import confirm
from barrowdeep.cli.admin.target import Target
from barrowdeep.cli.locations import absolute

_DATABASE_FILES = ("", "-wal", "-shm", "-journal", ".lock")


def make_way(target: Target, file: Path, yes: bool) -> None:
    """`file` is absolute, with its links followed."""
    for own, what in _own_files(target):
        # A hard link, or a disk that ignores letter case, gives one file several names.
        same = file.exists() and own.exists() and file.samefile(own)
        if same or file.is_relative_to(absolute(own)):
            raise AdminError(f"{file} is {what}; choose another name.")
    if file.exists():
        if not file.is_file():
            raise AdminError(f"{file} is not a plain file; give the name of one to write.")
        confirm(f"Replace {file}?", yes)


def _own_files(target: Target) -> Iterator[tuple[Path, str]]:
    """Whether or not they exist yet."""
    from barrowdeep.cli import logs
    from barrowdeep.cli.listening import OWN_CERTIFICATE
    from barrowdeep.cli.settings import FILE_NAME

    settings, data = target.settings(), target.data
    for address in {target.address_in_use(), settings.database_address}:
        if isinstance(address, Path):
            for suffix in _DATABASE_FILES:
                yield Path(f"{address}{suffix}"), "the world itself"
    for file in (data / control.SOCKET_NAME, data / logs.FILE_NAME, *data.glob("*.lock")):
        yield file, "one of the server's own files"
    for file in (data / FILE_NAME, absolute(target.config or data / FILE_NAME)):
        yield file, "the world's settings"
    for name in filter(None, (OWN_CERTIFICATE, settings.tls_certificate, settings.tls_key)):
        yield settings.path(name), "the server's certificate or key"
    yield settings.path(settings.content), "part of the world's content"
