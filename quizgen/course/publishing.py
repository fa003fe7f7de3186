"""Opening a bank or a lesson to a course's students, without giving an exam away."""

from collections.abc import Iterable

from quizgen.banks import Bank
from quizgen.banks.bank import Fixed, Source
from quizgen.catalog import built_in_files
from quizgen.course import banks
from quizgen.course.access import Actor, Right, require
from quizgen.course.assessing import papers
from quizgen.course.errors import Closed, Invalid, NotFound
from quizgen.course.site import Site
from quizgen.errors import QuizgenError, TemplateError, quoted
from quizgen.store import assessments, publications
from quizgen.store.assessments import Assessment
from quizgen.store.publications import Kind


class WouldExpose(Closed):
    def __init__(self, exams: list[Assessment]) -> None:
        titles = " and ".join(quoted(exam.title, 80) for exam in exams)
        super().__init__(
            f"This would show students questions from {titles}, whose results are not out, "
            "with their answers."
        )


def publish(site: Site, actor: Actor, kind: Kind, name: str, despite_exams: bool = False) -> None:
    _require_choice(site, actor, kind, name)
    if kind == "bank":
        exams = at_risk(site, actor.course_id, banks.load(site, actor.course_id, name))
    else:
        exams = _sharing(site, actor.course_id, _lesson_templates(site, name))
    if exams and not despite_exams:
        raise WouldExpose(exams)
    publications.add(site.database, actor.course_id, kind, name)


def withdraw(site: Site, actor: Actor, kind: Kind, name: str) -> None:
    """Students' records of it are kept, and come back if it is published again."""
    _require_choice(site, actor, kind, name)
    publications.delete(site.database, actor.course_id, kind, name)


def at_risk(site: Site, course_id: str, bank: Bank) -> list[Assessment]:
    """Unreleased exams that were set from it or share a question that is not built in, and
    homework that shares a fixed question."""
    return _sharing(site, course_id, _questions(bank.sources), bank.id)


def lesson_problem(site: Site, name: str) -> str:
    """Why a published lesson is missing, if it is."""
    try:
        site.laboratory.shelf.get(name)
    except TemplateError as error:
        return site.library.without_paths(str(error))
    return ""


def _require_choice(site: Site, actor: Actor, kind: Kind, name: str) -> None:
    require(actor, Right.RUN)
    if kind == "lesson" and name not in site.laboratory.shelf.own_names():
        raise NotFound(f"The content folder has no lesson {quoted(name)}.")
    if kind == "bank" and site.library.find(actor.course_id, name).origin == "built-in":
        raise Closed("The built-in banks are always open for practice.")


def _lesson_templates(site: Site, name: str) -> set[str]:
    try:
        return {*site.laboratory.shelf.load_own(name).templates}
    except TemplateError as error:
        raise Invalid(site.library.without_paths(str(error))) from error


def _questions(sources: Iterable[Source]) -> set[str]:
    return {each.fingerprint if isinstance(each, Fixed) else each.id for each in sources}


def _sharing(
    site: Site, course_id: str, questions: set[str], bank_id: str | None = None
) -> list[Assessment]:
    private, now = questions - built_in_files().keys(), site.database.timestamp()

    def is_at_risk(work: Assessment) -> bool:
        if work.is_exam and work.bank == bank_id:
            return True
        try:
            sources = papers.source(site, work).bank.sources
        except QuizgenError:
            # While one of its templates is broken, we cannot tell that it is not.
            return bool(private)
        secrets = (each for each in sources if work.is_exam or isinstance(each, Fixed))
        return bool(private & _questions(secrets))

    everything = assessments.of_course(site.database, course_id)
    return [each for each in everything if not each.is_released(now) and is_at_risk(each)]
