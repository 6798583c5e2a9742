"""Failures to open or read a world. The text of each is one sentence for the host."""


class StoreError(Exception):
    pass


class WorldInUseError(StoreError):
    pass


class DamagedError(StoreError):
    def __init__(self, what: str, reason: object) -> None:
        super().__init__(f"{what} is damaged ({reason}); restore the world from a copy.")
