"""Failures to open or read a world. The text of each is one sentence for the host."""


class StoreError(Exception):
    pass


class WorldInUseError(StoreError):
    pass
