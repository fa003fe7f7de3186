"""`quizgen serve`: the web service, under granian."""

import errno
import os
import socket
import threading
import time
from contextlib import suppress
from functools import partial
from ipaddress import IPv4Address, IPv6Address, ip_address
from pathlib import Path

import click

from quizgen.cli import warn, worker
from quizgen.cli.links import LOCAL_ADDRESS
from quizgen.cli.options import content_option, db_option, url_option
from quizgen.course.site import Settings, Site
from quizgen.errors import quoted
from quizgen.store import StoreError

THREADS_PER_WORKER = 4
MOST_WAITING = 4096
"""Requests. When a whole hall presses Start at once, a slow answer is better than a 503."""
SECONDS_TO_FINISH = 30


@click.command("serve")
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port", default=8000, show_default=True, type=click.IntRange(0, 65535), help="0 for any."
)
@click.option(
    "--workers", default=1, show_default=True, type=click.IntRange(1, 256), help="Processes to run."
)
@url_option
@click.option(
    "--open/--no-open",
    "open_practice",
    default=None,
    envvar="QUIZGEN_OPEN",
    show_envvar=True,
    help="Let anyone practise the built-in templates. Assumed on loopback with no --url.",
)
@db_option
@content_option
def command(
    host: str,
    port: int,
    workers: int,
    url: str | None,
    open_practice: bool | None,
    db: str | None,
    content: Path | None,
) -> None:
    """Run the REST API and the pages.

    \b
    Examples:
      quizgen serve
      quizgen serve --workers 2 --url https://quiz.example.edu --open
    """
    from granian import Granian
    from granian.constants import Interfaces
    from granian.log import LogLevels

    address, port = free_address(host, port)
    if open_practice is None:
        open_practice = address.is_loopback and not url
    settings = Settings(db, content, url, open_practice, background=True)
    # Opened here first, so that a fault is one line and not a traceback from each worker.
    site = Site(settings)
    for problem in site.catalog.problems():
        warn(problem)
    threading.Thread(target=_announce, args=(site, db, address, port), daemon=True).start()
    Granian(
        worker.APP_FACTORY,
        address=str(address),
        port=port,
        interface=Interfaces.WSGI,
        workers=workers,
        blocking_threads=THREADS_PER_WORKER,
        backlog=MOST_WAITING,
        backpressure=MOST_WAITING,
        backpressure_timeout=10_000,
        respawn_failed_workers=True,
        workers_kill_timeout=SECONDS_TO_FINISH,
        log_level=LogLevels.error,
    ).serve(target_loader=partial(worker.start, settings, site.database.check), wrap_loader=False)
    # The last connection to close folds SQLite's log into its file.
    with suppress(StoreError):
        site.database.tables()
        site.database.disconnect()


def free_address(host: str, port: int) -> tuple[IPv4Address | IPv6Address, int]:
    """Granian would share a busy port without a word, so try it first."""
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, *_, address = min(found, key=lambda each: each[0] != socket.AF_INET)
        with socket.create_server(address, family=family) as probe:
            bound, chosen = ip_address(probe.getsockname()[0]), probe.getsockname()[1]
            if not port:
                # After hanging up on a connection, the system offers its port to nobody else for
                # a minute. Otherwise another program could be given it before a worker is ready.
                with socket.create_connection((str(_reachable(bound)), chosen)):
                    probe.accept()[0].close()
            return bound, chosen
    except (socket.gaierror, UnicodeError) as error:
        raise click.ClickException(f"The host {quoted(host)} is not known.") from error
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = f"Port {port} is already in use. Choose another with --port."
        else:
            message = f"Cannot listen on {host}, port {port}: {os.strerror(error.errno or 0)}."
        raise click.ClickException(message) from error


def _reachable(address: IPv4Address | IPv6Address) -> IPv4Address | IPv6Address:
    if address.is_unspecified:
        return ip_address("127.0.0.1" if address.version == 4 else "::1")
    return address


def _announce(site: Site, db: str | None, address: IPv4Address | IPv6Address, port: int) -> None:
    """Say where to go, once a worker is there to answer."""
    address = _reachable(address)
    while True:
        try:
            socket.create_connection((str(address), port)).close()
            break
        except OSError:
            time.sleep(0.02)
    local = f"http://{address}:{port}" if address.version == 4 else f"http://[{address}]:{port}"
    public = site.public_url or local
    practice = f"{public}/" if site.open_course_id else "by `quizgen links create`, or --open"
    # `quizgen login` cannot know of this server's options.
    login = "quizgen login" + f" --url {public}" * (public != LOCAL_ADDRESS)
    login += " --db ..." * (db not in (None, os.environ.get("QUIZGEN_DB")))
    click.echo(
        f"quizgen is serving at {local}\n"
        f"  Practice  {practice}\n"
        f"  Teach     {public}/teach\n"
        f"            To sign in, run `{login}` in another terminal and open its link.\n"
        f"  REST      {public}/docs\n"
        f"  Database  {site.database.name}\n"
        "Press Ctrl-C to stop."
    )
