"""A file server for trying a packed game on this machine."""

import sys
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, ClassVar

# A browser keeps saves by address, so the port stays the same where it can.
USUAL_PORT = 8000


class Handler(SimpleHTTPRequestHandler):
    # The registry of Windows may call a script plain text.
    extensions_map: ClassVar[dict[str, str]] = {".js": "text/javascript", ".css": "text/css"}  # type: ignore[misc]

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def log_message(self, format: str, *arguments: Any) -> None:
        """Every request would get a line."""


class Server(ThreadingHTTPServer):
    allow_reuse_address = sys.platform != "win32"  # there it would take a port that is in use


def serve(folder: Path) -> None:
    """Returns on Ctrl+C."""
    handler = partial(Handler, directory=str(folder))
    try:
        server = Server(("127.0.0.1", USUAL_PORT), handler)
    except OSError:
        server = Server(("127.0.0.1", 0), handler)
    with server, suppress(KeyboardInterrupt):
        print(f"Play it at http://127.0.0.1:{server.server_port}/ and stop with Ctrl+C.", flush=True)
        server.serve_forever()
