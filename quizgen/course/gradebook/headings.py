"""What each assessment's column is called in a file, so that an LMS reads it and tells it apart."""

import re
from collections.abc import Mapping, Sequence
from itertools import count

from quizgen.course.errors import Invalid
from quizgen.course.gradebook import spreadsheet
from quizgen.course.gradebook.layouts import Heading, Layout
from quizgen.errors import quoted
from quizgen.store.assessments import Assessment

MAX_PASTED = 400


def for_course(
    layout: Layout, every: Sequence[Assessment], pasted: Mapping[str, str]
) -> dict[str, Heading]:
    """By id. `pasted` has headings from the LMS's own export, for columns that it has already.

    Titles are told apart over the whole course, oldest first. So two assessments with one title
    never go to the same column, even in separate files.
    """
    found: dict[str, Heading] = {}
    taken: set[str] = set()
    for assessment in sorted(every, key=lambda a: (a.id not in pasted, a.created_at, a.id)):
        wanted, column_id = assessment.title, ""
        if assessment.id in pasted:
            wanted, column_id = _read(layout, pasted[assessment.id])
        title = _readable(layout, wanted, assessment.kind)
        if assessment.id in pasted and (column_id or title.casefold()) in taken:
            raise Invalid(f"Two assessments cannot both go in {quoted(wanted)}.", "columns")
        titles = (title if n == 1 else f"{title} no. {n}" for n in count(1))
        title = next(each for each in titles if each.casefold() not in taken)
        taken |= {title.casefold(), column_id}
        found[assessment.id] = Heading(title, column_id, assessment.out_of)
    return found


def _read(layout: Layout, pasted: str) -> tuple[str, str]:
    pasted = " ".join(pasted.split()).strip('"')
    parts = layout.pasted.fullmatch(pasted[:MAX_PASTED])
    if len(pasted) > MAX_PASTED or not pasted.isprintable() or not parts or not parts["title"]:
        raise Invalid(
            f"A column's heading must have a title, and at most {MAX_PASTED} printable characters.",
            "columns",
        )
    return parts["title"], parts["id"] or ""


def _readable(layout: Layout, wanted: str, kind: str) -> str:
    title = layout.title(wanted)
    reserved = (name.casefold() for name in (*layout.reserved, *layout.headers.values()))
    is_number = re.fullmatch(r"[-\d.,%]+", title)
    if is_number or title.casefold() in reserved or spreadsheet.text(title).startswith("'"):
        title = f"{kind.capitalize()} {title}"
    return spreadsheet.text(title)
