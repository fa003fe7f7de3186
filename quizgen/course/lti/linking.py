"""Keeping track of an LMS's links, and giving each the marks that were earned before it."""

from quizgen.course.assessing import marks, settling
from quizgen.course.experimenting import notebooks
from quizgen.course.lti import items, reporting
from quizgen.course.lti.items import Item, Target
from quizgen.course.people.students import Pass, Student
from quizgen.course.practising import mastery
from quizgen.course.site import Site
from quizgen.store import assessments
from quizgen.store.lti import contexts, links, members, scores
from quizgen.store.lti.contexts import Context
from quizgen.store.lti.links import Link
from quizgen.store.values import new_id


def note(site: Site, context: Context, lms_id: str, title: str, item: str, column_url: str) -> Link:
    """What the LMS has just said of one of its links."""
    database, (kind, _, _) = site.database, items.read(site, item)

    def as_told(old: Link | None) -> Link:
        ids = (new_id(), context.course_id, context.id, lms_id)
        link = old or Link(*ids, "", item, kind, "", (), "", context.platform_id)
        if link.item != item:
            link = link._replace(item=item, kind=kind, name="")
        link = link._replace(title=title or link.title, column_url=column_url or link.column_url)
        return leading_to(site, link, link.name or _own_name(site, link))

    link = links.find(database, context.id, lms_id)
    if link is None or as_told(link) != link:
        with database.transaction():
            contexts.lock(database, context.id)
            old = links.find(database, context.id, lms_id)
            save(site, old, link := as_told(old))
    return link


def target(site: Site, link: Link) -> Target | None:
    """None for a copy that is not set up, or if what it led to has gone."""
    return items.target(site, Item(link.kind, link.course_id, link.name))


def leading_to(site: Site, link: Link, name: str) -> Link:
    found = target(site, link := link._replace(name=name))
    return link._replace(goals=found.goals, title=link.title or found.title) if found else link


def save(site: Site, old: Link | None, link: Link) -> None:
    if link == old:
        return
    # As this ends, it gives out every mark of homework and exams, to the new link too.
    with settling.changing_people(site.database, link.course_id):
        links.save(site.database, link)
        if old and (old.kind, old.name) != (link.kind, link.name):
            reporting.take_back(site.database, link)
        if old and old.column_url != link.column_url:
            scores.send_again(site.database, link.id, even_delivered=True)
        report_practice(site, link)


def catch_up(site: Site, context: Context, learner_id: str) -> None:
    """Send all that a student earned before the LMS told us of them. Lock them first."""
    database = site.database
    with database.transaction():
        own = [k for k in links.graded(database, context.course_id) if k.context_id == context.id]
        for link in own:
            report_practice(site, link, learner_id)
        for name in sorted({link.name for link in own if link.kind == "assessment"}):
            if assessment := assessments.find(database, context.course_id, name):
                marks.publish(database, assessment, learner_id)


def report_practice(site: Site, link: Link, learner_id: str | None = None) -> None:
    """Of one learner or all, who must be locked."""
    if link.goals and link.column_url:
        for learner, subject in members.students(site.database, link.context_id, learner_id):
            reporting.share(site.database, link, subject, _achievements(site, link, learner))


def _achievements(site: Site, link: Link, learner_id: str) -> set[str]:
    if link.kind != "lesson":
        return mastery.ever_mastered(site.database, learner_id)
    student = Student(learner_id, "", Pass(link.course_id, None, ""))
    return {book.name for book in notebooks.begun(site, student) if book.has_passed}


def _own_name(site: Site, link: Link) -> str:
    """What the link's item is in this course, which may be a copy of the one that it names."""
    item = items.read(site, link.item)
    if item.course_id == link.course_id:
        return item.name
    for twin in links.with_item(site.database, link.item):
        if twin.course_id == link.course_id:
            return twin.name
    return item.name if items.target(site, item._replace(course_id=link.course_id)) else ""
