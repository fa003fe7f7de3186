"""What an instructor should know about an assessment that is allowed, but may not be meant."""

from datetime import timedelta

from quizgen.banks import Bank
from quizgen.banks.bank import Drawn
from quizgen.catalog import built_in_files
from quizgen.course.assessing import papers
from quizgen.course.banking import publishing
from quizgen.course.site import Site
from quizgen.course.times import between
from quizgen.errors import QuizgenError, quoted
from quizgen.store.assessments import Assessment

_NAMED = 4


def about(site: Site, assessment: Assessment) -> list[str]:
    """Plain text, for instructors alone."""
    if broken := fault(site, assessment):
        return [broken]
    bank = papers.source(site, assessment).bank
    found = (known_keys if assessment.is_exam else given_away)(site, assessment.course_id, bank)
    limit = timedelta(minutes=assessment.minutes or 0)
    if not assessment.late and limit > between(assessment.opens_at, assessment.closes_at):
        found.append("It is open for less than its time limit, so nobody gets all of that time.")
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


def known_keys(site: Site, course_id: str, bank: Bank) -> list[str]:
    """How students could get at the keys of an exam from this bank."""
    found = []
    drawn = {each.id for each in bank.sources if isinstance(each, Drawn)}
    if public := sorted(drawn & built_in_files().keys()):
        more = f" and {len(public) - _NAMED} more" if len(public) > _NAMED else ""
        found.append(
            f"This exam draws on public templates ({', '.join(public[:_NAMED])}{more}). Anyone can "
            "install quizgen at home, type in the numbers from their paper and compute its keys. "
            "Supervise the exam, or use templates of your own."
        )
    if places := [*publishing.showing(site, course_id, bank)]:
        found.append(
            "Students can see your own questions in this exam, and their solutions, in "
            f"{'; and in '.join(places)}."
        )
    return found


def given_away(site: Site, course_id: str, bank: Bank) -> list[str]:
    """Which exams homework from this bank would give away."""
    return [
        f"This homework shows students your own questions from the exam {quoted(exam.title, 80)}, "
        "whose results are not out."
        for exam in publishing.exams_sharing(site, course_id, bank)
    ]
