"""The one exception the client raises."""

from barrowdeep_protocol.replies import ErrorCode


class ClientError(Exception):
    """Its text is one plain sentence, fit to show to a player.

    `code` is set when the server refused a request, and `close_code` when it closed the link.
    `passing` says that the same attempt may well succeed a little later. `needs` is what a
    refused login lacked, if the server said.
    """

    def __init__(
        self,
        sentence: str,
        *,
        code: ErrorCode | None = None,
        close_code: int | None = None,
        passing: bool = False,
        needs: str | None = None,
    ) -> None:
        super().__init__(sentence)
        self.code = code
        self.close_code = close_code
        self.passing = passing
        self.needs = needs
