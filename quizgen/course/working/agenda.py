"""Where a student stands with each assessment, by their own dates."""

from datetime import timedelta
from typing import Literal, NamedTuple

from quizgen.course.access import Right, require
from quizgen.course.assessing import marks, pausing, setting, sitting
from quizgen.course.assessing.windows import Window, window, window_of
from quizgen.course.errors import Closed
from quizgen.course.people.students import Student
from quizgen.course.site import Site
from quizgen.course.times import between
from quizgen.store import Database, announcements, assessments, queries
from quizgen.store.announcements import Announcement
from quizgen.store.assessments import Assessment
from quizgen.store.candidates import Candidate
from quizgen.store.marks import Mark
from quizgen.store.sittings import Sitting
from quizgen.store.variants import Issued

State = Literal["upcoming", "open", "started", "over", "missed", "excused"]


class Task(NamedTuple):
    """One assessment, for one student, at one moment."""

    assessment: Assessment
    who: Candidate
    now: str

    @property
    def own(self) -> Window:
        return window_of(self.assessment, self.who)

    @property
    def dates(self) -> Window:
        """Those to show. A test student has none, and sees the class's."""
        return window(self.assessment) if self.who.standing == "test" else self.own

    @property
    def state(self) -> State:
        sat = self.who.sitting
        if sat and not sat.is_over(self.now):
            return "started"
        if self.who.allowance.is_excused:
            return "excused"
        if sat:
            return "over"
        if self.own.is_open(self.now):
            return "open"
        return "upcoming" if self.now < self.own.opens_at else "missed"

    @property
    def sitting(self) -> Sitting:
        if self.who.sitting is None:
            raise Closed(f"You have not started this {self.assessment.kind}.")
        return self.who.sitting

    @property
    def mark(self) -> Mark | None:
        return marks.public_mark(self.assessment, self.who, self.now)

    @property
    def deadline(self) -> str | None:
        """Of their sitting, or of one that starts now. A trial with no time limit has none."""
        if self.who.standing == "test" and not self.own.limit:
            return None
        return self.who.sitting.deadline if self.who.sitting else self.own.deadline(self.now)

    @property
    def extra_time(self) -> timedelta:
        limit, minutes = self.own.limit, self.assessment.minutes
        return limit - timedelta(minutes=minutes) if limit and minutes else timedelta()

    def seconds_until(self, time: str) -> float:
        return max(between(self.now, time).total_seconds(), 0)


def tasks(database: Database, student: Student) -> list[Task]:
    """In order of the student's own due dates."""
    require(student, Right.SIT)
    found = (
        _task(database, student, each)
        for each in assessments.of_course(database, student.course_id)
    )
    return sorted(found, key=lambda task: task.dates.due_at)


def find(database: Database, student: Student, assessment_id: str) -> Task:
    """An exam pauses homework, and never another exam."""
    assessment = setting.find(database, student, assessment_id)
    if not assessment.is_exam:
        pausing.check(database, student.id)
    return _task(database, student, assessment)


def start(site: Site, student: Student, task: Task, room_code: str) -> None:
    if task.assessment.room_code and task.state == "open":
        site.limits.count_room_code(student.id)
    sitting.start(site, student, task.assessment, student.id, room_code)


def finish(database: Database, student: Student, task: Task) -> None:
    if not (task.assessment.is_exam or student.is_test):
        raise Closed("Homework needs no handing in: whatever you have earned counts.")
    sitting.finish(database, task.sitting)


def has_results(database: Database, task: Task) -> bool:
    return task.who.sitting is not None and sitting.is_revealed(
        database, task.assessment, task.sitting
    )


def query_state(database: Database, task: Task) -> Literal["", "waiting", "answered"]:
    """Whether they have queried their results, and if so whether every query has its reply."""
    every = queries.of_sitting(database, task.sitting.id) if has_results(database, task) else []
    asked = [each for each in every if each.kind == "query"]
    if not asked:
        return ""
    return "answered" if all(each.closed_at for each in asked) else "waiting"


def news(database: Database, task: Task) -> list[Announcement]:
    """Newest first. They may speak of the questions, so they are for those who have started."""
    if task.who.sitting is None:
        return []
    return announcements.oldest_first(database, task.assessment.id)[::-1]


def readable(database: Database, task: Task, variant_id: str) -> Issued:
    """An exam's questions are shown only while it is being sat."""
    issued = sitting.on_paper(database, task.sitting, variant_id)
    if task.assessment.is_exam and task.state != "started":
        raise Closed("This exam is over, so its questions are no longer shown.")
    return issued


def _task(database: Database, student: Student, assessment: Assessment) -> Task:
    who = sitting.candidate(database, student, assessment, student.id)
    return Task(assessment, who, database.timestamp())
