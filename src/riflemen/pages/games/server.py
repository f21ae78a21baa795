"""A loopback server for files in memory, and for news of the games. It never looks at the disk."""

import mimetypes
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from urllib.parse import unquote

from riflemen.errors import InputError

HOST = "127.0.0.1"
FRONT_PAGE = "index.html"
_TYPES = mimetypes.MimeTypes()  # Python's own table: Windows may say that a script is plain text


class Server(ThreadingTCPServer):
    daemon_threads = True
    allow_reuse_address = sys.platform != "win32"  # there it would let two share a port
    request_queue_size = 64

    def __init__(self, port: int) -> None:
        self.files: Mapping[str, bytes] = {}
        self.private: Callable[[str], bytes | None] = lambda _: None  # by path, for our page alone
        try:
            super().__init__((HOST, port), _Handler)
        except OSError as error:
            raise InputError(
                f"cannot listen on port {port}: {error.strerror}. Leave out --port for a free one."
            ) from None

    @property
    def url(self) -> str:
        return f"http://{HOST}:{self.server_address[1]}/"

    @contextmanager
    def serving(self) -> Iterator[None]:
        threading.Thread(target=self.serve_forever, args=(0.1,), daemon=True).start()
        try:
            yield
        finally:
            self.shutdown()

    def handle_error(self, *_: object) -> None:
        """A browser that hangs up is not worth a traceback."""


class _Handler(BaseHTTPRequestHandler):
    server: Server

    def do_GET(self) -> None:
        name = unquote(self.path.partition("?")[0]).removeprefix("/") or FRONT_PAGE
        files = self.server.files
        # Another site's name that resolves to loopback must not get the bot's output.
        if self.headers.get("Host", "").partition(":")[0] not in (HOST, "localhost"):
            self.send_error(HTTPStatus.FORBIDDEN)
        elif (body := (private := self.server.private(name)) or files.get(name)) is None:
            self.send_error(HTTPStatus.NOT_FOUND)
        else:
            self.send_response(HTTPStatus.OK)
            self.send_header("Content-Type", _TYPES.guess_type(name)[0] or "text/plain")
            self.send_header("Content-Length", str(len(body)))
            self.send_header("Cache-Control", "no-store")
            if not private:  # the player's frame is sandboxed, so it has no origin
                self.send_header("Access-Control-Allow-Origin", "*")
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        pass
