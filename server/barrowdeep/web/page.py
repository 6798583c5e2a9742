"""The world's web page. However many ask for it, it is made at most once in a while."""

import asyncio
import gzip
import logging
import shlex
from http import HTTPStatus
from math import inf
from time import monotonic

from jinja2 import Environment, PackageLoader, StrictUndefined
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from barrowdeep.net.keeper import Keeper
from barrowdeep.web.facts import gather_facts

log = logging.getLogger(__name__)

FRESH_SECONDS = 10
_PATIENCE_SECONDS = 2
_HEADERS = {
    "Connection": "close",
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}

_templates = Environment(
    loader=PackageLoader("barrowdeep.web", ""),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.filters["grouped"] = "{:,}".format


def _render(facts: dict[str, object]) -> tuple[bytes, bytes]:
    plain = _templates.get_template("page.html").render(facts).encode()
    return plain, gzip.compress(plain, 6)


def _response(status: HTTPStatus, body: bytes, headers: dict[str, str]) -> Response:
    every = {"Content-Type": "text/plain", "Content-Length": str(len(body))} | _HEADERS | headers
    return Response(status.value, status.phrase, Headers(every), body)


def _plainly(status: HTTPStatus, **headers: str) -> Response:
    return _response(status, f"{status.phrase}\n".encode(), headers)


class WebPage:
    def __init__(self, keeper: Keeper, name: str, join_url: str) -> None:
        self._keeper = keeper
        self._fixed = {"name": name, "join": f"barrowdeep {shlex.quote(join_url)}"}
        self._bodies: tuple[bytes, bytes] | None = None
        """Plain, and compressed."""
        self._made_at = -inf
        self._making: asyncio.Task[None] | None = None

    async def __call__(self, request: Request) -> Response:
        if request.path.partition("?")[0] != "/":
            return _plainly(HTTPStatus.NOT_FOUND)
        if getattr(request, "method", "GET") not in ("GET", "HEAD"):
            return _plainly(HTTPStatus.METHOD_NOT_ALLOWED, Allow="GET, HEAD")
        if not self._making and monotonic() - self._made_at > FRESH_SECONDS:
            self._making = asyncio.create_task(self._make())
        if self._making:
            # Past that, an old page is better than none.
            await asyncio.wait([self._making], timeout=_PATIENCE_SECONDS)
        if not self._bodies:
            return _plainly(HTTPStatus.SERVICE_UNAVAILABLE)
        packed = "gzip" in ",".join(request.headers.get_all("Accept-Encoding"))
        headers = {
            "Content-Type": "text/html; charset=utf-8",
            "Cache-Control": f"max-age={FRESH_SECONDS}",
            "Vary": "Accept-Encoding",
        } | ({"Content-Encoding": "gzip"} if packed else {})
        return _response(HTTPStatus.OK, self._bodies[packed], headers)

    async def _make(self) -> None:
        try:
            if not self._keeper.saver.paused:
                facts = await gather_facts(self._keeper) | self._fixed
                self._bodies = await asyncio.to_thread(_render, facts)
        except Exception:
            log.exception("The web page could not be made")
        finally:
            self._made_at, self._making = monotonic(), None
