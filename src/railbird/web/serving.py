"""Running the app on a socket."""

import errno
import logging
import os
import signal
import socket
import time
from asyncio import CancelledError
from collections.abc import Callable
from types import FrameType

import uvicorn

from railbird.errors import InputError
from railbird.web.app import create_app
from railbird.web.site import Settings

USUAL_PORT = 8652
MOST_MESSAGE_BYTES = 16_384
_SECONDS_OF_ONE_PRESS = 2.0
_INTERRUPTED = 130


def listen(host: str, port: int | None) -> socket.socket:
    """With no `port`, the usual one, or any if that is taken."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        made = socket.create_server((host, USUAL_PORT if port is None else port), family=family, backlog=1024)
    except (OSError, UnicodeError, TypeError) as error:
        if getattr(error, "errno", None) != errno.EADDRINUSE:
            raise InputError(f"cannot listen on {host!r}: {getattr(error, 'strerror', error)}") from None
        if port is None:
            return listen(host, 0)
        raise InputError(f"port {port} is in use: choose another with --port") from None
    # asyncio turns Nagle's algorithm off only on sockets that say they are TCP. Left on, each answer waits 40 ms.
    return socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP, made.detach())


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    if host in ("0.0.0.0", "::"):
        host = socket.gethostname()
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/"


def _is_no_cancellation(record: logging.LogRecord) -> bool:
    return not (record.exc_info and isinstance(record.exc_info[1], CancelledError))


class Server(uvicorn.Server):
    def __init__(self, settings: Settings, on_ready: Callable[[], None]) -> None:
        self._on_ready = on_ready
        self._pressed: float | None = None
        config = uvicorn.Config(
            create_app(settings),
            log_level=logging.WARNING,
            lifespan="on",
            proxy_headers=False,
            server_header=False,
            ws_max_size=MOST_MESSAGE_BYTES,
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """Uvicorn's answer to a second Ctrl-C skips the app's own shutdown, and ends in a traceback."""
        if sig != signal.SIGINT:
            super().handle_exit(sig, frame)
        elif self._pressed is None:
            self._pressed, self.should_exit = time.monotonic(), True
        elif time.monotonic() > self._pressed + _SECONDS_OF_ONE_PRESS:
            os._exit(_INTERRUPTED)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Requests that are still running are cancelled, which is no fault of theirs.
        logging.getLogger("uvicorn.error").addFilter(_is_no_cancellation)
        await super().shutdown(sockets)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        if self.started:
            self._on_ready()
