"""Real servers on loopback."""

import socket
import time
from contextlib import closing, contextmanager, suppress
from threading import Thread

from werkzeug.serving import make_server
from werkzeug.wsgi import ClosingIterator

from quizgen.cli.serve import free_address


def free_port():
    """For a server in another process. No other test is given it meanwhile."""
    return free_address("127.0.0.1", 0)[1]


def await_closing(port):
    """Killed workers may keep their port for a moment after their parent has gone."""
    with suppress(ConnectionRefusedError):
        while True:
            with suppress(ConnectionResetError):
                socket.create_connection(("127.0.0.1", port)).close()
            time.sleep(0.02)


@contextmanager
def serving(app):
    """Gives its address."""

    def closing_its_replies(environ, start_response):
        """If a browser hangs up, Werkzeug leaves the file open, and the warning fails some test."""
        with closing(ClosingIterator(app(environ, start_response))) as reply:
            yield from reply

    server = make_server("127.0.0.1", 0, closing_its_replies, threaded=True)
    Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
    try:
        yield f"http://127.0.0.1:{server.port}"
    finally:
        server.shutdown()
        server.server_close()
