"""Serves the preview page on loopback, and tells it when a template has been saved."""

import multiprocessing
import re
import sys
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.resources import files
from pathlib import Path
from typing import Any

import click

from quizgen.cli.preview.page import Selection, error_html, page, render

_HOST = "127.0.0.1"
_SECONDS_TO_DRAW = 60
_FOOTER = """
<nav><a href="/?seed={next_seed}">More variants</a></nav>
<script>
const watch = async () => {{
  const version = await fetch("/version").then((reply) => reply.text()).catch(() => "{version}");
  if (version === "{version}") setTimeout(watch, 300);
  else location.reload();
}};
watch();
</script>
"""


class PreviewServer(ThreadingHTTPServer):
    def __init__(self, selection: Selection, port: int) -> None:
        try:
            super().__init__((_HOST, port), _Handler)
        except OSError as error:
            message = f"Cannot listen on port {port}: {error.strerror}. Choose another with --port."
            raise click.ClickException(message) from error
        self.selection = selection
        self.url = f"http://{_HOST}:{self.server_port}/"

    def version(self) -> str:
        """Changes whenever a template, or a module beside one, is saved, added or removed."""
        folders = [Path(str(files("quizgen_templates")))]
        if self.selection.content:
            folders.append(self.selection.content / "templates")
        stamps = set()
        for path in (path for folder in folders for path in folder.rglob("*.py")):
            # An editor may save by removing the file and then renaming another.
            with suppress(FileNotFoundError):
                stamps.add((path, path.stat().st_mtime_ns, path.stat().st_size))
        return str(hash(frozenset(stamps)))

    def page(self, seed: int) -> str:
        """Drawn in a new process, so that no module is stale and no template can hang this one."""
        selection = self.selection._replace(seed=seed)
        footer = _FOOTER.format(version=self.version(), next_seed=seed + selection.variants)
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            try:
                return pool.apply_async(render, (selection, footer)).get(_SECONDS_TO_DRAW)[0]
            except multiprocessing.TimeoutError:
                message = f"Still drawing after {_SECONDS_TO_DRAW} seconds. Does a loop never end?"
            except Exception as error:
                message = f"The variants cannot be shown. {type(error).__name__}: {error}"
        return page(selection, error_html(message), footer)

    def handle_error(self, request: Any, client_address: Any) -> None:
        # A page that reloads drops its connections.
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: PreviewServer

    def do_GET(self) -> None:
        # The page holds keys, so another site's name for this address must not reach it.
        if self.headers.get("Host", "").partition(":")[0] not in (_HOST, "localhost"):
            self.send_error(HTTPStatus.MISDIRECTED_REQUEST)
        elif self.path == "/version":
            self._send("text/plain", self.server.version())
        elif match := re.fullmatch(r"/(?:\?seed=([0-9]{1,40}))?", self.path):
            self._send("text/html", self.server.page(int(match[1] or self.server.selection.seed)))
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def log_message(self, format: str, *args: Any) -> None:
        """The page asks for the version three times a second, which is not news."""

    def _send(self, media_type: str, text: str) -> None:
        body = text.encode(errors="replace")
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", f"{media_type}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        self.wfile.write(body)
