"""Practice: dealing a student's next question, and what they then do with it.

The next question is drawn from a keyed digest of who the student is and how many they have had.
So any worker can draw it again with nothing stored, and the student can neither learn its seed nor
shop for another. It is stored by the first answer, hint or surrender, and that act alone decides
whether it was right first time.
"""

import sys
from collections.abc import Mapping
from typing import NamedTuple

from quizgen.authoring.stream import Stream
from quizgen.course import answering, attempts, hints
from quizgen.course.errors import NotFound
from quizgen.course.people import students
from quizgen.course.people.students import Student
from quizgen.course.practising import mastery
from quizgen.course.practising.syllabus import Recalled
from quizgen.course.redrawing import draw_unseen
from quizgen.course.site import Site
from quizgen.grading import grade
from quizgen.store import drills, mistakes, variants
from quizgen.store.drills import Outcome, Series
from quizgen.store.values import digest, to_json
from quizgen.store.variants import Issued
from quizgen.variant import Variant


class Drill(NamedTuple):
    issued: Issued
    series: Series
    outcome: Outcome | None
    """None until it is stored, unless it is a repeat."""
    number: int | None = None
    """The place in its series that it will take; None once it is stored."""


def deal(
    site: Site, student: Student, template_id: str, bank_id: str = "", *, resume: bool = True
) -> Drill:
    """The question that was left unfinished, or else the next. This stores nothing."""
    source, ladder = site.syllabi.of_student(student).exercise(template_id, bank_id)
    series = Series(student.id, template_id, bank_id)
    last, unfinished = drills.last(site.database, series)
    if resume and unfinished:
        return find(site, student, template_id, bank_id, unfinished)
    stream = Stream(site.sign("practice", series, last))
    variant, is_seen = draw_unseen(
        source.draw,
        stream,
        lambda each: drills.has_seen(site.database, student.id, _fingerprint(each)),
    )
    if isinstance(source, Recalled):
        is_seen = mastery.Mastery(site, student).is_within(template_id, source.rest)
    # From the whole question, so that no answer is marked against one that has since been edited.
    id = site.sign("question", series, last, variant.to_dict())[:24]
    issued = Issued(id, variant, ladder, site.database.timestamp(), student.id)
    return Drill(issued, series, "repeat" if is_seen else None, last + 1)


def find(site: Site, student: Student, template_id: str, bank_id: str, question_id: str) -> Drill:
    """One of the student's own questions: the next, or any that is stored."""
    site.syllabi.of_student(student).exercise(template_id, bank_id)
    series = Series(student.id, template_id, bank_id)
    if stored := _stored(site, student, series, question_id):
        return stored
    upcoming = deal(site, student, template_id, bank_id, resume=False)
    if upcoming.issued.id == question_id:
        return upcoming
    # A racing request may have stored it since we first looked.
    if stored := _stored(site, student, series, question_id):
        return stored
    raise NotFound("This question was dealt to someone else, or its exercise has since changed.")


def answer(
    site: Site, student: Student, drill: Drill, answers: Mapping[str, str]
) -> attempts.Submitted:
    """Full marks close the question, since its solution is then shown."""
    answering.require_some(answers)
    is_right = drill.number is not None and grade(drill.issued.variant, answers).score == 1
    with site.database.transaction():
        _begin(site, student, drill, is_right)
        submitted = attempts.submit(site.database, student, drill.issued.id, answers)
        if submitted.submission.score == 1:
            attempts.reveal_solution(site.database, student, drill.issued.id)
        elif submitted.is_new:
            _count_mistakes(site, student, submitted.issued)
    return submitted


def show_hint(site: Site, student: Student, drill: Drill, number: int) -> None:
    with site.database.transaction():
        _begin(site, student, drill, is_right=False)
        hints.show(site.database, student, drill.issued.id, number)


def give_up(site: Site, student: Student, drill: Drill) -> None:
    with site.database.transaction():
        _begin(site, student, drill, is_right=False)
        attempts.reveal_solution(site.database, student, drill.issued.id)


def _stored(site: Site, student: Student, series: Series, question_id: str) -> Drill | None:
    try:
        issued = attempts.find(site.database, student, question_id)
    except NotFound:
        return None
    outcome = drills.outcome(site.database, issued.id, series.template)
    return Drill(issued, series, outcome) if outcome else None


def _begin(site: Site, student: Student, drill: Drill, is_right: bool) -> None:
    """Of racing first acts, the one that stores the variant is the one that counts."""
    database, issued = site.database, drill.issued
    students.enrol(site, student)
    if drill.number is None or not variants.add(database, student.course_id, issued):
        return
    is_unseen = drills.see(database, student.course_id, student.id, _fingerprint(issued.variant))
    is_unseen &= drill.outcome != "repeat"
    outcome: Outcome = "repeat" if not is_unseen else "right" if is_right else "missed"
    drills.add(database, student.course_id, issued.id, drill.series, drill.number, outcome)
    mastery.record(database, student, drill.series.template, is_right, is_unseen)


def _count_mistakes(site: Site, student: Student, issued: Issued) -> None:
    """Those of the latest attempt, unless they were already made in this question."""
    *earlier, latest = attempts.history(site.database, issued, after=0, limit=sys.maxsize)
    known = {None, *(part["mistake"] for each in earlier for part in each.parts.values())}
    made = {part["mistake"]: part["feedback"] for part in latest.parts.values()}
    for name in made.keys() - known:
        template = issued.variant.template
        mistakes.count(site.database, student.course_id, student.id, template, name, made[name])


def _fingerprint(variant: Variant) -> str:
    """The same for the same numbers, whatever the seed, the wording or the order of options."""
    return digest(to_json([variant.template, sorted(variant.parameters.items())]))[:32]
