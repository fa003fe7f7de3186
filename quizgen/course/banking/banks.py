"""Using a course's banks: who sees which, and drawing papers and exports from them."""

import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from quizgen.authoring.drawing import choose_seed
from quizgen.banks import Bank
from quizgen.banks.coverage import Covered, coverage
from quizgen.banks.dealing import Dealer, Paper
from quizgen.banks.outline import read_outline
from quizgen.course.access import Actor, Right, may, require
from quizgen.course.banking.library import Entry
from quizgen.course.errors import Forbidden, Invalid
from quizgen.course.practising.syllabus import Syllabus
from quizgen.course.site import Site
from quizgen.errors import BadBank, UnknownBank, quoted
from quizgen.export import FORMATS, export_bank
from quizgen.export.job import Printing
from quizgen.store import assessments, publications
from quizgen.store.assessments import Assessment

MAX_EXPORTED = 5_000
"""Variants in one request, which holds up one of the server's few threads."""


class Listed(NamedTuple):
    entry: Entry
    is_published: bool
    bank: Bank | None
    problem: str = ""
    """Why there is no `bank`."""

    def sound(self) -> Bank:
        if self.bank is None:
            raise BadBank(self.problem)
        return self.bank

    def usable(self) -> Bank:
        if not (bank := self.sound()).pools:
            raise BadBank(f"The bank {quoted(bank.title)} has no questions yet.")
        return bank


def readable(site: Site, course_id: str) -> Iterator[Bank]:
    """All that the course can set, in order of id. One faulty bank does not hide the rest."""
    for bank_id in site.library.ids(course_id):
        with suppress(BadBank, UnknownBank):
            yield load(site, course_id, bank_id)


def load(site: Site, course_id: str, bank_id: str) -> Bank:
    """One that has questions, whoever asks. Raises `UnknownBank` or `BadBank`."""
    return _listed(site, course_id, bank_id, set()).usable()


def listing(site: Site, actor: Actor) -> Iterator[Listed]:
    """All that `actor` may see, in order of id."""
    published = publications.names(site.database, actor.course_id, "bank")
    for bank_id in site.library.ids(actor.course_id):
        try:
            listed = _listed(site, actor.course_id, bank_id, published)
        except (BadBank, UnknownBank) as error:
            listed = Listed(Entry(bank_id, "folder", ""), False, None, str(error))
        if _may_see(actor, listed):
            yield listed


def find(site: Site, actor: Actor, bank_id: str) -> Listed:
    published = publications.names(site.database, actor.course_id, "bank")
    listed = _listed(site, actor.course_id, bank_id, published)
    if not _may_see(actor, listed):
        raise Forbidden("Until this bank is published, only an instructor may use it.")
    return listed


def text(site: Site, actor: Actor, bank_id: str) -> Entry:
    """Even a published bank's comments are private."""
    require(actor, Right.RUN)
    return site.library.find(actor.course_id, bank_id)


def catalogue(site: Site) -> Syllabus:
    """Every template, published or not."""
    return Syllabus(site.catalog.templates(), ())


def covered(site: Site, bank: Bank) -> dict[str, list[Covered]]:
    """Every outcome that some template tests, by topic, in teaching order."""
    topics = catalogue(site).by_outcome
    found = coverage(bank, (outcome for outcomes in topics.values() for outcome in outcomes))
    return {topic: [found[id] for id in outcomes] for topic, outcomes in topics.items() if outcomes}


def gaps(site: Site, bank: Bank, topic: str) -> list[str]:
    """Outcomes that each need a pool, for every paper to test all of the topic's."""
    outcomes = catalogue(site).by_outcome.get(topic)
    if outcomes is None:
        raise Invalid(f"There is no topic {quoted(topic)}.")
    found, pools = coverage(bank, outcomes), dict[str, set[str]]()
    for outcome in sorted(outcomes, key=lambda each: len(outcomes[each])):
        testing = {each.id for each in outcomes[outcome]}
        if found[outcome].status != "sure" and not any(p <= testing for p in pools.values()):
            pools[outcome] = testing
    return [each for each in outcomes if each in pools]


def set_from_earlier(site: Site, course_id: str, entry: Entry) -> list[Assessment]:
    """Homework and exams that lack an edit to this bank, which may have been to a key."""
    every = assessments.of_course(site.database, course_id) if entry.origin == "course" else ()
    return [
        each
        for each in every
        if each.bank == entry.id
        and read_outline(assessments.bank_toml(site.database, each.id)) != read_outline(entry.toml)
    ]


def draw_paper(site: Site, bank: Bank, seed: int | str | None) -> Paper:
    with site.library.hiding_paths():
        return next(Dealer(bank, choose_seed(seed)).papers())


def export(
    site: Site,
    actor: Actor,
    bank: Bank,
    format: str,
    variants: int,
    seed: int | str | None,
    paper: str,
) -> tuple[bytes, list[str]]:
    """A zip file of the export, its report and its record; and the report, without its seed."""
    require(actor, Right.RUN)
    total = variants * (bank.questions if FORMATS[format].on_paper else len(bank.sources))
    if total > MAX_EXPORTED:
        raise Invalid(
            f"That is {total:,} variants in all, and one request may ask for {MAX_EXPORTED:,}. "
            "`quizgen export` has no such limit.",
            "variants",
        )
    with TemporaryDirectory() as scratch, site.library.hiding_paths():
        folder = Path(scratch, "export")
        folder.mkdir()
        path = folder / f"{bank.id}{FORMATS[format].suffix}"
        exported = export_bank(bank, format, path, variants, seed, printing=Printing(paper))
        report = "\n".join(exported.account(exported.record.name)).strip()
        (folder / "report.txt").write_text(f"{report}\n", "utf-8")
        packed = Path(shutil.make_archive(str(folder), "zip", folder)).read_bytes()
        return packed, [*exported.notes()]


def _listed(site: Site, course_id: str, bank_id: str, published: set[str]) -> Listed:
    entry = site.library.find(course_id, bank_id)
    is_published = entry.origin == "built-in" or bank_id in published
    try:
        return Listed(entry, is_published, site.library.read(entry))
    except BadBank as error:
        return Listed(entry, is_published, None, str(error))


def _may_see(actor: Actor, listed: Listed) -> bool:
    """The answers to an unpublished bank's fixed questions may be an exam's keys."""
    return listed.entry.origin != "course" or listed.is_published or may(actor, Right.RUN)
