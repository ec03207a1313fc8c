"""Two things that uvicorn has no setting for."""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.http11 import Request


def impatient_http(seconds: float) -> type[asyncio.Protocol]:
    """Closes a connection that takes longer than this to send a whole request."""

    class ImpatientHttp(HttpToolsProtocol):
        _limit: asyncio.TimerHandle | None = None

        def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
            super().connection_made(transport)
            self._expect_request()

        def data_received(self, data: bytes) -> None:
            # Any byte ends uvicorn's own wait between two requests, even if it begins none.
            self._expect_request()
            super().data_received(data)

        def on_message_begin(self) -> None:
            self._expect_request()
            super().on_message_begin()

        def on_message_complete(self) -> None:
            self._stop_expecting()
            super().on_message_complete()

        def connection_lost(self, exc: Exception | None) -> None:
            self._stop_expecting()
            super().connection_lost(exc)

        def _expect_request(self) -> None:
            self._limit = self._limit or self.loop.call_later(seconds, self.transport.close)

        def _stop_expecting(self) -> None:
            if self._limit is not None:
                self._limit.cancel()
                self._limit = None

    return ImpatientHttp


class PatchesCompressed(WebSocketsSansIOProtocol):
    """Compresses only for those who ask for patches. A whole state takes too long."""

    def handle_connect(self, event: Request) -> None:
        if "patches=true" not in event.path:
            self.conn.available_extensions = None
        super().handle_connect(event)
