"""Drawing an assessment's papers: ahead of time, so that Start has only to claim one."""

from collections.abc import Sequence
from datetime import timedelta
from importlib.metadata import version
from itertools import groupby, islice
from typing import NamedTuple

from quizgen.authoring.drawing import choose_seed
from quizgen.banks import Bank, toml_text
from quizgen.banks.bank import Pool
from quizgen.banks.dealing import Dealer
from quizgen.banks.outline import read_outline
from quizgen.course.assessing import judging
from quizgen.course.banking.library import Entry
from quizgen.course.site import Site
from quizgen.ladder import Ladder
from quizgen.store import Database, assessments, candidates, questions, sittings, variants
from quizgen.store.assessments import Assessment
from quizgen.store.questions import Question
from quizgen.store.values import digest, new_id
from quizgen.store.variants import Packed, pack

DRAWN_AHEAD = timedelta(days=2)
SPARE = 20
BATCH = 5
"""Stored in one transaction, which holds up other writers meanwhile."""

_VERSION = version("quizgen")


class Source(NamedTuple):
    bank: Bank
    edition: str
    """Changes with the bank, its templates or quizgen, and then unclaimed papers are redrawn."""


class Paper(NamedTuple):
    source: Source
    variants: list[Packed]


def source(site: Site, assessment: Assessment) -> Source:
    toml = assessments.bank_toml(site.database, assessment.id)
    edition = digest(f"{_VERSION} {site.catalog.edition} {toml}")[:16]
    return Source(site.library.read(Entry(assessment.bank, "copy", toml)), edition)


def shape(site: Site, assessment: Assessment) -> Bank:
    """Its bank with empty pools. That needs no template, so it works while one is broken."""
    toml = assessments.bank_toml(site.database, assessment.id)
    bare = toml_text.write({**read_outline(toml), "pool": []})
    pools = tuple(
        Pool(slot.pool, slot.title, (), len([*same]), slot.points)
        for slot, same in groupby(assessment.slots)
    )
    return site.library.read(Entry(assessment.bank, "copy", bare))._replace(pools=pools, toml=toml)


def draw(drawn_from: Source, count: int) -> list[Paper]:
    papers = islice(Dealer(drawn_from.bank, choose_seed(None)).papers(), count)
    return [Paper(drawn_from, [pack(item.variant) for item in each.items]) for each in papers]


def stock(database: Database, assessment: Assessment, paper: Paper) -> str:
    """Store a paper that nobody has claimed. Give its id."""
    paper_id, (bank, edition) = new_id(), paper.source
    with database.transaction():
        sittings.add_paper(database, assessment, paper_id, edition)
        placed = [(number, 1, packed) for number, packed in enumerate(paper.variants, 1)]
        put(database, assessment, paper_id, bank.hint_ladder, placed)
    return paper_id


def put(
    database: Database,
    assessment: Assessment,
    sitting_id: str,
    ladder: Ladder,
    placed: Sequence[tuple[int, int, Packed]],
) -> list[Question]:
    """Put variants on a paper, each with its number and its draw."""
    by_id, added = {}, []
    for number, draw, packed in placed:
        question = Question(new_id(), sitting_id, number, draw, packed.variant.template)
        # A correction can give marks for no answer.
        if assessment.corrections:
            question = judging.answered(assessment, question, packed.variant, {})
        by_id[question.variant_id] = packed
        added.append(question)
    limit = None if assessment.is_exam else assessment.attempts
    variants.add_to_paper(database, assessment.course_id, by_id, ladder, limit)
    questions.add(database, assessment.course_id, added)
    sittings.add_up(database, sitting_id)
    return added


def restock(site: Site, assessment: Assessment) -> bool:
    """Draw one batch for an exam that opens soon, and drop outdated ones. Whether it did."""
    database = site.database
    if not assessment.is_exam or assessment.opens_at > database.timestamp(ago=-DRAWN_AHEAD):
        return False
    drawn_from = source(site, assessment)
    editions = sittings.papers(database, assessment.id)
    outdated = [id for id, edition in editions.items() if edition != drawn_from.edition]
    count = min(max(wanted(database, assessment) - len(editions), len(outdated)), BATCH)
    drawn = draw(drawn_from, count)
    if drawn:
        with database.transaction():
            current = assessments.lock(database, assessment.id)
            if current == assessment and source(site, current).edition == drawn_from.edition:
                for paper in drawn:
                    stock(database, assessment, paper)
    # Those with an old key go at once, now that we know that new ones can be drawn.
    for paper_id in outdated:
        sittings.delete(database, paper_id)
    return bool(drawn)


def wanted(database: Database, assessment: Assessment) -> int:
    """How many unclaimed papers there should be."""
    expected = assessment.expected_students or 0
    known = candidates.count_known(database, assessment.course_id)
    return max(max(expected, known) - sittings.count_claimed(database, assessment.id), 0) + SPARE


def discard(database: Database, assessment: Assessment) -> None:
    """All that nobody has claimed."""
    for paper_id in sittings.papers(database, assessment.id):
        sittings.delete(database, paper_id)
