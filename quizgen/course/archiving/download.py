"""All of a course's data, as a zip of files that can be read without quizgen."""

import io
from collections.abc import Iterator
from contextlib import ExitStack
from tempfile import TemporaryFile
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from quizgen.course.access import Actor, Right, require
from quizgen.course.archiving.tables import SECRET_COLUMN, TABLES, Table
from quizgen.course.assessing import settling
from quizgen.course.gradebook import book, plain
from quizgen.store import Database, assessments, courses, whole_course
from quizgen.store.learners import BROWSER_SCHEME, SIGNED_IN_SCHEME
from quizgen.store.values import to_json

_README = """# {name}

All that quizgen held on this course at {now}.
It has students' personal data, and answer keys. It has no API key, link or token.

- `gradebook.csv` has a row for each student and a column for each assessment.
- `banks/` has the bank of each assessment, under the assessment's id.
- `data/` has a file for each table below, with a JSON object on each line. Times are in UTC.
  A field such as `learner_id` is the `id` of a line in `learners.jsonl`.
"""


def zipped(database: Database, actor: Actor) -> IO[bytes]:
    """A temporary file, which is deleted when it is closed."""
    require(actor, Right.RUN)
    settling.catch_up(database)
    with ExitStack() as on_failure:
        file = on_failure.enter_context(TemporaryFile())
        with (
            ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive,
            whole_course.snapshot(database),
        ):
            _fill(archive, database, actor)
        on_failure.pop_all()
    file.seek(0)
    return file


def _fill(archive: ZipFile, database: Database, actor: Actor) -> None:
    course = courses.find(database, actor.course_id)
    readme = _README.format(name=course and course.name, now=database.timestamp())
    archive.writestr("gradebook.csv", plain.write(book.read(database, actor)))
    for each in assessments.of_course(database, actor.course_id):
        archive.writestr(f"banks/{each.id}.toml", assessments.bank_toml(database, each.id))
    for name, every in whole_course.tables(database).items():
        table = TABLES.get(name, Table(""))
        if not table.about:
            continue
        columns = [c for c in every if c != "course_id" and not SECRET_COLUMN.search(c)]
        readme += f"\n## data/{name}.jsonl\n\n{table.about}\n\nFields: {', '.join(columns)}.\n"
        member = archive.open(f"data/{name}.jsonl", "w", force_zip64=True)
        with io.TextIOWrapper(member, encoding="utf-8", newline="") as text:
            text.writelines(_lines(database, name, columns, actor.course_id))
    archive.writestr("README.md", readme)


def _lines(database: Database, table: str, columns: list[str], course_id: str) -> Iterator[str]:
    documents = TABLES[table].json.split()
    for row in whole_course.rows(database, table, columns, course_id):
        fields = dict(zip(columns, row, strict=True))
        # These identifiers stand for a browser's cookie.
        if fields.get("scheme") not in (BROWSER_SCHEME, SIGNED_IN_SCHEME):
            stored = "".join(f',"{name}":{fields.pop(name) or "null"}' for name in documents)
            yield f"{to_json(fields)[:-1]}{stored}}}\n"
