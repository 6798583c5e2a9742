"""What an administrator can do to a world. The same code runs whether or not a server does."""

# Importing each registers its operations.
from barrowdeep.admin.operations import (  # noqa: F401
    accounts,
    artifacts,
    characters,
    moderation,
    places,
    server,
)
from barrowdeep.admin.operations.dispatch import perform

__all__ = ["perform"]
