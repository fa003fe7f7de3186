"""Moodle XML: a category for each pool and for each of its templates, a cloze for each variant."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from itertools import islice
from pathlib import Path

from quizgen.banks.bank import Pool, Source
from quizgen.banks.dealing import Item
from quizgen.export.fields import Lowered
from quizgen.export.job import Job, Report
from quizgen.export.lms_html import lms_html
from quizgen.export.lowering import lower
from quizgen.export.moodle.cloze import outside_gaps, parts_html
from quizgen.export.moodle.files import embedded
from quizgen.render.markdown import printable

NEXT_STEPS = """\
1. In your course, open More > Question bank > Import, and choose Moodle XML format.
2. Leave "Get category from file" ticked, and upload the file.
3. In a quiz, open Questions > Add > a random question, once for each numbered category.
   Tick "Also show questions from subcategories", and add as many as its name says.
4. Set each question's maximum mark to the points in its category's name.
5. In the quiz's Review options, untick General feedback, Specific feedback and Right answer
   everywhere but "After the quiz is closed", or the first to finish will see the solutions."""

# Moodle keeps 255 characters of a name, and the end of ours is what tells them apart.
_LONGEST_TITLE = 150
# Doing each step for many variants in a row is markedly faster than taking turns.
_BATCH = 64


def write(job: Job, path: Path) -> None:
    bank, report = job.bank, job.report
    report.changed("", "Moodle imports no points, so each pool's are in its category's name.")
    if bank.instructions:
        report.changed(
            "", "The instructions are in the top category's info: copy them to the quiz."
        )
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.write('<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n')
        top = _name(bank.title)
        file.write(_category(top, info=lms_html(bank.instructions)))
        for pool in bank.pools:
            middle = _pool_name(pool, len(str(len(bank.pools))))
            file.write(_category(top, middle))
            if len(pool.sources) > 1:
                report.changed(
                    pool.title,
                    "Moodle draws evenly from a pool's variants, not from its templates. To be "
                    "sure of a template, add a random question from its own category.",
                )
            for source in pool.sources:
                file.write(_category(top, middle, f"{_name(source.title)} ({source.id})"))
                file.writelines(_questions(job, pool, source))
        file.write("</quiz>\n")


def _questions(job: Job, pool: Pool, source: Source) -> Iterator[str]:
    title = escape(_name(source.title))
    items = job.items(pool, source)
    while batch := list(islice(items, _BATCH)):
        lowered = [(item, lower(item.variant, job.report)) for item in batch]
        yield "".join(
            [_question(item, parts, title, job.report) for item, parts in lowered if parts]
        )


def _question(item: Item, parts: Sequence[Lowered], title: str, report: Report) -> str:
    code, variant, _ = item
    if variant.hints:
        report.changed("", "Hints are left out.")
    shown, files = embedded(variant, report)
    # Safe in CDATA, since this HTML has a raw > only where a tag ends.
    return (
        f'<question type="cloze">\n<name><text>{title} {code}</text></name>\n'
        '<questiontext format="html"><text><![CDATA['
        f"{outside_gaps(lms_html(variant.text) + shown)}"
        f"{parts_html(parts, variant.template, report)}"
        f'<p style="text-align:right"><small>Code {code}</small></p>'
        f"]]></text>{files}</questiontext>\n"
        '<generalfeedback format="html"><text><![CDATA['
        f"{lms_html(variant.solution)}]]></text></generalfeedback>\n"
        f"<idnumber>{code}</idnumber>\n</question>\n"
    )


def _pool_name(pool: Pool, digits: int) -> str:
    points = f"{pool.points:g} point{'s' * (pool.points != 1)}{' each' * (pool.pick > 1)}"
    return f"{pool.number:0{digits}}. {_name(pool.title)} (pick {pool.pick}, {points})"


def _name(title: str) -> str:
    """Moodle strips tags from a name, and shows the rest as HTML."""
    title = printable(title)[:_LONGEST_TITLE]
    while len(name := escape(title, quote=False)) > _LONGEST_TITLE:
        title = title[:-1]
    return name


def _category(*names: str, info: str = "") -> str:
    # A slash in a name is doubled, and is kept apart from those between names.
    path = "/".join(re.sub(r"^(?=/)|(?<=/)$", " ", name.replace("/", "//")) for name in names)
    return (
        f'<question type="category">\n<category><text>$course$/top/{escape(path)}</text></category>'
        f'\n<info format="html"><text>{escape(info)}</text></info>\n</question>\n'
    )
