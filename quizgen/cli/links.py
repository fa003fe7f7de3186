"""`quizgen links`: the links that let students practise."""

import click

from quizgen.cli.options import db_option, url_option
from quizgen.cli.output import key_status, print_table
from quizgen.course.people import links
from quizgen.course.people.credentials import DEFAULT_COURSE
from quizgen.course.site import Settings
from quizgen.store import open_database

LOCAL_ADDRESS = "http://127.0.0.1:8000"


def server_address(url: str | None) -> str:
    return (Settings(url=url).url or LOCAL_ADDRESS).rstrip("/")


@click.group("links")
def command() -> None:
    """Create, list and revoke course links, which let students practise.

    \b
    Examples:
      quizgen links create --name autumn --course "CMPUT 261" --url https://quiz.example.edu
      quizgen links list
      quizgen links revoke autumn
    """


@command.command()
@click.option("--name", default="students", show_default=True, help="What to call it in the list.")
@click.option("--course", default=DEFAULT_COURSE, show_default=True, help="Created if it is new.")
@url_option
@db_option
def create(name: str, course: str, url: str | None, db: str | None) -> None:
    """Print a new link. It cannot be shown again."""
    click.echo(server_address(url) + links.create(open_database(db), name, course))


@command.command("list")
@click.option("--course", help="Only this course's links.")
@db_option
def list_links(course: str | None, db: str | None) -> None:
    """List the links, by course and name."""
    rows = [
        (link.id, link.name, link.course, link.created_at[:10], key_status(link.revoked_at))
        for link in links.listed(open_database(db), course)
    ]
    if not rows:
        click.echo("There are no links yet. `quizgen links create` makes one.")
        return
    print_table(("ID", "NAME", "COURSE", "CREATED", "STATUS"), rows)


@command.command()
@click.argument("id_or_name")
@db_option
def revoke(id_or_name: str, db: str | None) -> None:
    """Shut out everyone who came by a link. Their progress waits for a new one."""
    link = links.revoke(open_database(db), id_or_name)
    click.echo(f"Revoked {link.id} ({link.name}).")
