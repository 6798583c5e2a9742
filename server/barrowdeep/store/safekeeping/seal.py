"""A checksum in a backup's own header, since SQLite's checks overlook a changed byte of a value.

It takes the two fields that SQLite leaves to applications, so the file is still a database.
"""

import os
import zlib
from pathlib import Path
from typing import BinaryIO

from barrowdeep.store.errors import StoreError

_SQLITE = b"SQLite format 3\0"
_HEADER_BYTES = 100
_USER_VERSION = slice(60, 64)
_APPLICATION_ID = slice(68, 72)
_SEALED = b"Brwd"


def _checksum(stream: BinaryIO) -> bytes:
    """Of all that follows the header."""
    stream.seek(_HEADER_BYTES)
    crc = 0
    while chunk := stream.read(2**20):
        crc = zlib.crc32(chunk, crc)
    return crc.to_bytes(4)


def seal(file: Path) -> None:
    with file.open("r+b") as stream:
        for field, value in ((_USER_VERSION, _checksum(stream)), (_APPLICATION_ID, _SEALED)):
            stream.seek(field.start)
            stream.write(value)
        stream.flush()
        os.fsync(stream.fileno())


def check_seal(file: Path) -> None:
    """A plain copy of a world's file has none, and passes."""
    with file.open("rb") as stream:
        header = stream.read(_HEADER_BYTES)
        if not header.startswith(_SQLITE):
            raise StoreError(f"{file} is not a Barrowdeep backup; if it is compressed, unpack it.")
        if header[_APPLICATION_ID] == _SEALED and header[_USER_VERSION] != _checksum(stream):
            raise StoreError(f"{file} has been damaged, cut short or edited since it was made.")
