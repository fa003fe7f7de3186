"""`quizgen keys`: API keys for the REST service."""

import click

from quizgen.cli.options import db_option
from quizgen.cli.output import key_status, print_table
from quizgen.course.people import keys
from quizgen.course.people.credentials import DEFAULT_COURSE
from quizgen.store import open_database
from quizgen.store.api_keys import ApiKey


@click.group("keys")
def command() -> None:
    """Create, list and revoke API keys.

    \b
    Examples:
      quizgen keys create --role lms --name moodle
      quizgen keys list
      quizgen keys revoke moodle
    """


@command.command()
@click.option("--role", required=True, type=click.Choice(keys.ROLES), help="Who will hold it.")
@click.option("--name", required=True, help="What to call it in the list.")
@click.option("--course", default=DEFAULT_COURSE, show_default=True, help="Created if it is new.")
@db_option
def create(role: str, name: str, course: str, db: str | None) -> None:
    """Print a new key. It cannot be shown again."""
    click.echo(keys.create(open_database(db), role, name, course))


@command.command("list")
@click.option("--course", help="Only this course's keys.")
@db_option
def list_keys(course: str | None, db: str | None) -> None:
    """List the keys, by course and name."""
    rows = [
        (key.id, key.name, key.role, key.course, key.created_at[:10], _status(key))
        for key in keys.listed(open_database(db), course)
    ]
    if not rows:
        click.echo("There are no keys yet. `quizgen keys create` makes one.")
        return
    print_table(("ID", "NAME", "ROLE", "COURSE", "CREATED", "STATUS"), rows)


@command.command()
@click.argument("id_or_name")
@db_option
def revoke(id_or_name: str, db: str | None) -> None:
    """Stop a key from working, at once."""
    key = keys.revoke(open_database(db), id_or_name)
    click.echo(f"Revoked {key.id} ({key.name}).")


def _status(key: ApiKey) -> str:
    return "paused" if key.is_paused and not key.revoked_at else key_status(key.revoked_at)
