"""`quizgen backup`: a copy of the database, even while it is being served."""

from pathlib import Path

import click

from quizgen.cli.options import db_option
from quizgen.store.backup import back_up


@click.command("backup")
@click.argument("path", type=click.Path(path_type=Path))
@db_option
def command(path: Path, db: str | None) -> None:
    """Copy the SQLite database to a new file, even while serving.

    The copy is a whole database, readable only by you. To restore it, stop the server and give a
    copy of it to `quizgen serve --db`.

    \b
    Examples:
      quizgen backup before-the-exam.db
    """
    back_up(db, path)
    click.echo(f"Wrote {path} ({path.stat().st_size:,} bytes).")
