"""`quizgen transfer`: from SQLite to PostgreSQL."""

import click

from quizgen.cli.options import db_option
from quizgen.store.transfer import copy_to_postgresql


@click.command("transfer")
@click.argument("url")
@db_option
def command(url: str, db: str | None) -> None:
    """Copy the SQLite database into an empty PostgreSQL one.

    Stop the server first: what it stores during the copy is left behind. Keys, links and students'
    cookies go on working. If anything fails, the PostgreSQL database stays empty.

    \b
    Examples:
      quizgen transfer postgresql://quizgen@db.example.edu/quizgen --db quizgen.db
    """
    counts = copy_to_postgresql(db, url)
    click.echo(
        f"Copied {sum(counts.values()):,} rows in {len(counts)} tables. "
        "Now give that URL to `quizgen serve --db`."
    )
