"""Listens on loopback, and runs the app there."""

import os
import socket
from collections.abc import Sequence
from contextlib import suppress

import uvicorn
from starlette.types import ASGIApp

from marksheet.apps.keystrokes import prepare_for_keystrokes
from marksheet.core.errors import MarksheetError

_LOOPBACK = "127.0.0.1"


def listen(ports: Sequence[int]) -> socket.socket:
    """A socket on the first port that is free."""
    for port in ports:
        try:
            listener = socket.create_server((_LOOPBACK, port))
        except OSError as error:
            cause = os.strerror(error.errno or 0).lower()
        else:
            # Connections inherit this. Without it, each reply waits 40 ms for an acknowledgement.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise MarksheetError(f"cannot listen on port {port} ({cause}); choose another with --port")


def address_of(listener: socket.socket) -> str:
    return f"http://{_LOOPBACK}:{listener.getsockname()[1]}/"


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Stop at once. There is nothing to save, and a judge cannot be interrupted."""
        os._exit(0)


def run(app: ASGIApp, listener: socket.socket) -> None:
    """Serve until Ctrl-C ends the process."""
    prepare_for_keystrokes()
    # An access log would hold the names of files.
    config = uvicorn.Config(
        app, log_level="error", access_log=False, lifespan="off", ws="none", proxy_headers=False
    )
    with suppress(KeyboardInterrupt):
        _Server(config).run([listener])
