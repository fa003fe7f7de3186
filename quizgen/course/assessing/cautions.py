"""What an instructor should know about an assessment that is allowed, but may not be meant."""

from datetime import timedelta

from quizgen.banks import Bank
from quizgen.banks.bank import Drawn
from quizgen.catalog import built_in_files
from quizgen.course.assessing import papers
from quizgen.course.site import Site
from quizgen.course.times import between
from quizgen.errors import QuizgenError
from quizgen.store.assessments import Assessment

_NAMED = 4


def about(site: Site, assessment: Assessment) -> list[str]:
    """Plain text, for instructors alone."""
    if broken := fault(site, assessment):
        return [broken]
    found = [public_keys(papers.source(site, assessment).bank)] if assessment.is_exam else []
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
    return [*filter(None, found)]


def fault(site: Site, assessment: Assessment) -> str | None:
    """A template may have been removed or broken since the assessment was set."""
    try:
        papers.source(site, assessment)
    except QuizgenError as error:
        cause = site.library.without_paths(str(error))
        return f"No more papers can be drawn until this is mended. {cause}"
    return None


def public_keys(bank: Bank) -> str | None:
    """For an exam that draws on templates which come with quizgen."""
    drawn = {each.id for pool in bank.pools for each in pool.sources if isinstance(each, Drawn)}
    public = sorted(drawn & built_in_files().keys())
    if not public:
        return None
    named = ", ".join(public[:_NAMED])
    if len(public) > _NAMED:
        named += f" and {len(public) - _NAMED} more"
    return (
        f"This exam draws on public templates ({named}). Anyone can install quizgen at home, "
        "type in the numbers from their paper and compute its keys. Supervise the exam, or use "
        "templates of your own."
    )
