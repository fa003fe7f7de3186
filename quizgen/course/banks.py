"""What an API key may do with a bank: list it, issue a paper from it, and export it."""

import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from quizgen.authoring.drawing import choose_seed
from quizgen.banks import Bank
from quizgen.banks.dealing import Dealer, Paper
from quizgen.course.errors import Forbidden, Invalid
from quizgen.course.site import Site
from quizgen.errors import BadBank, UnknownBank, quoted
from quizgen.export import FORMATS, export_bank
from quizgen.export.job import Printing
from quizgen.store.api_keys import ApiKey

MAX_EXPORTED = 5_000
"""Variants in one request, which holds up one of the server's few threads."""


def readable(site: Site, course_id: str) -> Iterator[Bank]:
    """All that the course can set, in order of id. One faulty bank does not hide the rest."""
    for bank_id in site.library.ids(course_id):
        with suppress(BadBank, UnknownBank):
            yield load(site, course_id, bank_id)


def load(site: Site, course_id: str, bank_id: str) -> Bank:
    """One that has questions. Raises `UnknownBank` or `BadBank`."""
    bank = site.library.read(site.library.find(course_id, bank_id))
    if not bank.pools:
        raise BadBank(f"The bank {quoted(bank.title)} has no questions yet.")
    return bank


def draw_paper(bank: Bank, seed: int | str | None) -> Paper:
    return next(Dealer(bank, choose_seed(seed)).papers())


def export(
    caller: ApiKey, bank: Bank, format: str, variants: int, seed: int | str | None, paper: str
) -> bytes:
    """A zip file of the export and its record."""
    if caller.role != "instructor":
        raise Forbidden("Only an instructor's key may export a bank.")
    on_paper = FORMATS[format].on_paper
    total = variants * sum(pool.pick if on_paper else len(pool.sources) for pool in bank.pools)
    if total > MAX_EXPORTED:
        raise Invalid(
            f"That is {total:,} variants in all, and one request may ask for {MAX_EXPORTED:,}. "
            "`quizgen export` has no such limit."
        )
    with TemporaryDirectory() as scratch:
        folder = Path(scratch, "export")
        folder.mkdir()
        path = folder / f"{bank.id}{FORMATS[format].suffix}"
        export_bank(bank, format, path, variants, seed, printing=Printing(paper))
        return Path(shutil.make_archive(str(folder), "zip", folder)).read_bytes()
