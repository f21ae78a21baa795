"""The py4j server through which an edition's JVM calls the Python rules."""

import contextlib
import logging
import secrets
import socket
from collections.abc import Iterator

from py4j.java_gateway import CallbackServer, CallbackServerParameters, PythonProxyPool
from py4j.protocol import ENTRY_POINT_OBJECT_ID


@contextlib.contextmanager
def listen(entry_point: object) -> Iterator[tuple[int, str]]:
    """Serve `entry_point` on loopback to callers who know the token. Yields port and token."""
    logging.getLogger("py4j").addHandler(logging.NullHandler())
    token = secrets.token_hex(32)
    pool = PythonProxyPool()
    pool.put(entry_point, ENTRY_POINT_OBJECT_ID)
    parameters = CallbackServerParameters(
        address="127.0.0.1",
        port=0,
        auth_token=token,
        daemonize=True,
        daemonize_connections=True,
    )
    server = CallbackServer(pool, None, callback_server_parameters=parameters)
    server.start()
    server.server_socket.listen()  # py4j's thread does it too, but perhaps after the JVM dials
    port = server.get_listening_port()
    try:
        yield port, token
    finally:
        # py4j's thread sees the flag only when `accept` returns, so knock once.
        server.is_shutdown = True
        with contextlib.suppress(OSError):
            socket.create_connection(("127.0.0.1", port), timeout=1).close()
        server.shutdown()
