"""Opening a bank or a lesson to a course's students, without giving an exam away."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from quizgen.banks import Bank
from quizgen.banks.bank import Fixed, Source
from quizgen.catalog import built_in_files
from quizgen.course.access import Actor, Right, may, require
from quizgen.course.assessing import papers
from quizgen.course.banking import banks
from quizgen.course.banking.library import Entry
from quizgen.course.errors import Closed, Forbidden, Invalid, NotFound
from quizgen.course.site import Site
from quizgen.errors import BadBank, QuizgenError, TemplateError, quoted
from quizgen.store import assessments, publications
from quizgen.store.assessments import Assessment
from quizgen.store.publications import Kind
from quizgen.wording import series


class WouldExpose(Closed):
    def __init__(self, exams: list[Assessment], advice: str = "") -> None:
        titles = series(quoted(exam.title, 80) for exam in exams)
        super().__init__(
            f"This would show students questions from {titles}, whose results are not out, "
            f"with their answers. {advice}".strip()
        )


def publish(site: Site, actor: Actor, kind: Kind, name: str, despite_exams: bool = False) -> None:
    _require_choice(site, actor, kind, name)
    exams = _exposed(site, actor.course_id, kind, name)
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


def check_edit(site: Site, course_id: str, old: Entry, new: Bank) -> None:
    """Students see a published bank's edits at once, so it may gain no question that is secret."""
    if old.id not in publications.names(site.database, course_id, "bank"):
        return
    added = _questions(new.sources)
    with suppress(BadBank):  # then students see none of it now
        added -= _questions(site.library.read(old).sources)
    if exams := _sharing(site, course_id, added):
        advice = "Nothing was saved. If you mean to, unpublish this bank first."
        raise WouldExpose(exams, advice)


def withdraw_risks(site: Site, course_id: str) -> None:
    """For a copy: what was published after last year's exam would give away this year's."""
    for kind, name, _ in publications.of_course(site.database, course_id):
        try:
            is_risk = bool(_exposed(site, course_id, kind, name))
        except QuizgenError:  # once it is mended, it may be one
            is_risk = True
        if is_risk:
            publications.delete(site.database, course_id, kind, name)


def showing(site: Site, course_id: str, bank: Bank) -> Iterator[str]:
    """Whatever shows students this bank's own questions, each as a phrase."""
    private = _questions(bank.sources) - built_in_files().keys()
    for kind, name, shown in _published(site, course_id) if private else ():
        if private & shown:
            yield f"the {kind} {quoted(name)}, which is published for practice"
    for work in assessments.of_course(site.database, course_id) if private else ():
        with suppress(QuizgenError):
            if not work.is_exam and private & _questions(papers.source(site, work).bank.sources):
                yield f"the homework {quoted(work.title, 80)}"


def exams_sharing(site: Site, course_id: str, bank: Bank) -> list[Assessment]:
    """Unreleased ones that have one of its own questions."""
    return [each for each in _sharing(site, course_id, _questions(bank.sources)) if each.is_exam]


def require_template(site: Site, actor: Actor, template_id: str) -> None:
    """Whoever may draw it can pin a paper's numbers, and read that paper's key."""
    if template_id not in built_in_files():
        _require_no_secret(site, actor, {template_id})


def require_paper(site: Site, actor: Actor, bank: Bank) -> None:
    """Papers can be drawn until one has an exam's numbers, and a fixed question has one key."""
    _require_no_secret(site, actor, _questions(bank.sources) - built_in_files().keys())


def lesson_problem(site: Site, name: str) -> str:
    """Why a published lesson is missing, if it is."""
    try:
        site.laboratory.shelf.get(name)
    except TemplateError as error:
        return site.library.without_paths(str(error))
    return ""


def _require_no_secret(site: Site, actor: Actor, private: set[str]) -> None:
    if may(actor, Right.RUN) or not private:
        return
    secret = private.difference(*(shown for *_, shown in _published(site, actor.course_id)))
    if secret and any(work.is_exam for work in _sharing(site, actor.course_id, secret)):
        raise Forbidden(
            "This would draw an unpublished question that is on an exam. Until the exam's results "
            "are released, only an instructor may do that."
        )


def _published(site: Site, course_id: str) -> Iterator[tuple[Kind, str, set[str]]]:
    """Each with its questions."""
    for kind, name, _ in publications.of_course(site.database, course_id):
        with suppress(QuizgenError):  # students cannot open it either
            if kind == "bank":
                yield kind, name, _questions(banks.load(site, course_id, name).sources)
            else:
                yield kind, name, _lesson_templates(site, name)


def _exposed(site: Site, course_id: str, kind: Kind, name: str) -> list[Assessment]:
    if kind == "bank":
        return at_risk(site, course_id, banks.load(site, course_id, name))
    return _sharing(site, course_id, _lesson_templates(site, name))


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
