"""`quizgen lti`: the LMSs that may launch quizgen, and the key with which it signs."""

import json
from collections.abc import Callable
from typing import Any

import click

from quizgen.cli.options import db_option, url_option
from quizgen.cli.output import print_table
from quizgen.course.lti import configuration, registering, signing, vocabulary
from quizgen.course.site import Settings
from quizgen.store import open_database
from quizgen.store.lti import platforms

Command = Callable[..., None]

_FIELDS = (
    click.option("--name", help="What to call it. By default, its host."),
    click.option("--login-url", metavar="URL", help="Its authentication request URL."),
    click.option("--token-url", metavar="URL", help="Its access token URL."),
    click.option("--keys-url", metavar="URL", help="Its public keyset URL."),
    click.option("--audience", help="Of requests for a token, if not the token URL."),
    click.option(
        "--deployment",
        "deployments",
        multiple=True,
        metavar="ID",
        help="A deployment id to accept. With none, the first to launch is. Repeat for each.",
    ),
    click.option(
        "--origin",
        "origins",
        multiple=True,
        metavar="URL",
        help="A further address of the LMS, which quizgen may call. Repeat for each.",
    ),
)


def _fields(command: Command) -> Command:
    for option in reversed(_FIELDS):
        command = option(command)
    return command


@click.group("lti")
def command() -> None:
    """Register an LMS for LTI 1.3, and look after the signing key.

    \b
    Examples:
      quizgen lti invite https://moodle.example.edu --url https://quiz.example.edu
      quizgen lti list
      quizgen lti rotate
    """


@command.command()
@click.argument("addresses", nargs=-1, required=True)
@click.option("--name", default="", help="What to call the LMS. By default, its host.")
@url_option
@db_option
def invite(addresses: tuple[str, ...], name: str, url: str | None, db: str | None) -> None:
    """Print a link by which the LMS at ADDRESSES registers. It works once, within 14 days."""
    public_url = _public(url)
    click.echo(registering.invite(open_database(db), public_url, addresses, name))


@command.command()
@click.option("--canvas", is_flag=True, help="Print JSON for a Canvas developer key.")
@url_option
def config(canvas: bool, url: str | None) -> None:
    """Print what an LMS asks for when a tool is added by hand."""
    public_url = _public(url)
    if canvas:
        click.echo(json.dumps(configuration.for_canvas(public_url), indent=2))
        return
    for label, path in (
        ("Tool, redirection and content selection URL", vocabulary.LAUNCH_PATH),
        ("Initiate login URL", vocabulary.LOGIN_PATH),
        ("Public keyset URL", vocabulary.KEYS_PATH),
    ):
        click.echo(f"{label}: {public_url}{path}")


@command.command()
@click.option("--client-id", required=True, help="The id that the LMS gave to quizgen.")
@click.option("--issuer", help="Its platform id.")
@click.option("--canvas", metavar="URL", help="Your hosted Canvas. It sets the issuer and URLs.")
@_fields
@url_option
@db_option
def add(canvas: str | None, url: str | None, db: str | None, **given: Any) -> None:
    """Register an LMS by hand."""
    for name, hosted in registering.CANVAS.items():
        given[name] = given[name] or (canvas and hosted)
        if not given[name]:
            raise click.UsageError(f"Give --{name.replace('_', '-')}, or --canvas.")
    given["origins"] = [*filter(None, [canvas]), *given["origins"]]
    public_url = _public(url)
    platform = registering.add(open_database(db), public_url, **given)
    click.echo(f"Registered {platform.id} ({platform.name}).")


@command.command()
@click.argument("id_or_name")
@_fields
@click.option("--enable/--disable", "is_enabled", default=None, help="Let it in, or shut it out.")
@url_option
@db_option
def change(id_or_name: str, url: str | None, db: str | None, **given: Any) -> None:
    """Correct a registration, or add a deployment or an address to it."""
    public_url = _public(url)
    platform = registering.change(open_database(db), public_url, id_or_name, **given)
    click.echo(f"Changed {platform.id} ({platform.name}).")


@command.command("list")
@db_option
def list_platforms(db: str | None) -> None:
    """List the registered LMSs."""
    rows = [
        (
            *(each.id, each.name, each.issuer, each.client_id),
            " ".join(each.deployments),
            " ".join(each.origins),
            (each.problem or "active") if each.is_enabled else "disabled",
        )
        for each in platforms.every(open_database(db))
    ]
    if not rows:
        click.echo("No LMS is registered yet. `quizgen lti invite` makes a link for one.")
        return
    print_table(("ID", "NAME", "ISSUER", "CLIENT", "DEPLOYMENTS", "ADDRESSES", "STATUS"), rows)


@command.command()
@click.option("--withdraw-old", is_flag=True, help="At once, if it has leaked; not in 7 days.")
@db_option
def rotate(withdraw_old: bool, db: str | None) -> None:
    """Sign with a new key. Each LMS fetches it for itself."""
    click.echo(f"Now signing with {signing.rotate(open_database(db), withdraw_old)}.")


def _public(url: str | None) -> str:
    return configuration.require_address(Settings(url=url).url)
