"""Failures to open or read a world. The text of each is one sentence for the host."""


class StoreError(Exception):
    pass


class WorldInUseError(StoreError):
    def __init__(self, where: str) -> None:
        super().__init__(f"The world in {where} is in use by another server.")


class WorldLostError(StoreError):
    """The database no longer holds the world that is in memory, so saving could only spoil it."""


class DamagedError(StoreError):
    def __init__(self, what: str, reason: object) -> None:
        super().__init__(f"{what} is damaged ({reason}); restore the world from a backup.")
        self.reason = reason


def reason_of(failure: BaseException) -> str:
    """A driver's first line. The rest is advice, or the values of a row."""
    said = str(getattr(failure, "orig", None) or failure).strip()
    return " ".join(said.partition("\n")[0].split()).rstrip(".") or repr(failure)
