"""`quizgen login`: an instructor's way in to /teach."""

import click

from quizgen.cli import warn
from quizgen.cli.links import server_address
from quizgen.cli.options import db_option, url_option
from quizgen.course.people import staff
from quizgen.course.people.credentials import DEFAULT_COURSE
from quizgen.errors import quoted
from quizgen.store import open_database
from quizgen.store.staff import taught_courses


@click.command("login")
@click.option("--course", default=DEFAULT_COURSE, show_default=True, help="Created if it is new.")
@url_option
@db_option
def command(course: str, url: str | None, db: str | None) -> None:
    """Print a link that signs an instructor in. It works once, within a day.

    \b
    Examples:
      quizgen login
      quizgen login --course "CMPUT 261" --url https://quiz.example.edu
    """
    address, database = server_address(url), open_database(db)
    taught = taught_courses(database)
    click.echo(address + staff.operator_link(database, course))
    if course == DEFAULT_COURSE and taught and course not in taught:
        others = ", ".join(map(quoted, taught[:5]))
        warn(f"This link is for a new course. For {others}, give --course.")
