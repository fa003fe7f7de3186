"""What an instructor should know about an assessment that is allowed, but may not be meant."""

from datetime import timedelta

from quizgen.banks import Bank
from quizgen.banks.bank import Drawn
from quizgen.catalog import built_in_files
from quizgen.course.assessing import papers
from quizgen.course.site import Site
from quizgen.course.times import between
from quizgen.errors import QuizgenError
from quizgen.store import Database, publications
from quizgen.store.assessments import Assessment

_NAMED = 4


def about(site: Site, assessment: Assessment) -> list[str]:
    """Plain text, for instructors alone."""
    if broken := fault(site, assessment):
        return [broken]
    bank = papers.source(site, assessment).bank
    found = known_keys(site.database, assessment.course_id, bank) if assessment.is_exam else []
    limit = timedelta(minutes=assessment.minutes or 0)
    if not assessment.late and limit > between(assessment.opens_at, assessment.closes_at):
        found.append(
            f"It is open for less than its time limit, so nobody gets {assessment.minutes} minutes."
        )
    if assessment.released_at and site.database.timestamp() < assessment.last_closes_at:
        found.append(
            "The results are out while it is still open. Each student sees their solutions as "
            "soon as they finish, and could pass them on."
        )
    return found


def fault(site: Site, assessment: Assessment) -> str | None:
    """A template may have been removed or broken since the assessment was set."""
    try:
        papers.source(site, assessment)
    except QuizgenError as error:
        cause = site.library.without_paths(str(error))
        return f"No more papers can be drawn until this is mended. {cause}"
    return None


def known_keys(database: Database, course_id: str, bank: Bank) -> list[str]:
    """How students could get at the keys of an exam from this bank."""
    found = []
    sources = [each for pool in bank.pools for each in pool.sources]
    drawn = {each.id for each in sources if isinstance(each, Drawn)}
    if public := sorted(drawn & built_in_files().keys()):
        more = f" and {len(public) - _NAMED} more" if len(public) > _NAMED else ""
        found.append(
            f"This exam draws on public templates ({', '.join(public[:_NAMED])}{more}). Anyone can "
            "install quizgen at home, type in the numbers from their paper and compute its keys. "
            "Supervise the exam, or use templates of your own."
        )
    has_own = any(each.id not in public for each in sources)
    if has_own and bank.id in publications.names(database, course_id, "bank"):
        found.append(
            "This exam's bank is published for practice, so students can see your own questions "
            "and their solutions beforehand."
        )
    return found
