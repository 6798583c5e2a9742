"""Failures to open or read a world. The text of each is one sentence for the host."""

from collections.abc import Collection

_MOST_NAMED = 20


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


class MissingContentError(StoreError):
    def __init__(self, ids: Collection[str]) -> None:
        named = ", ".join(sorted(ids)[:_MOST_NAMED])
        more = f" and {len(ids) - _MOST_NAMED} more" if len(ids) > _MOST_NAMED else ""
        super().__init__(
            f"The world uses {named}{more}, which the content no longer defines; put "
            f"{'them' if len(ids) > 1 else 'it'} back, or run barrowdeep-admin content resolve."
        )


def reason_of(failure: BaseException) -> str:
    """A driver's first line. The rest is advice, or the values of a row."""
    said = str(getattr(failure, "orig", None) or failure).strip()
    return " ".join(said.partition("\n")[0].split()).rstrip(".") or repr(failure)
