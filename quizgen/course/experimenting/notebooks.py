"""One student's record of one lesson, and what it lets them see."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from inspect import cleandoc
from typing import Any, NamedTuple

from quizgen.course.errors import NotFound
from quizgen.course.hints import Rung
from quizgen.course.people import students
from quizgen.course.people.students import Student
from quizgen.course.site import Site
from quizgen.errors import quoted, suggest
from quizgen.lessons.lesson import LADDER, TO_PASS, Lesson, Settings, Step
from quizgen.store import lesson_entries
from quizgen.store.lesson_entries import Entry, Kind

STAGES = ("predict", "try", "compare", "gate", "takeaway", "done")


class Call(NamedTuple):
    """One variant of the gate. What follows its options is None until it is called."""

    id: str
    text: str
    prompt: str
    options: dict[str, str]
    called: str | None = None
    key: str | None = None
    why: str | None = None
    settings: Settings | None = None

    @property
    def is_right(self) -> bool:
        return self.called is not None and self.called == self.key


@dataclass(frozen=True)
class Notebook:
    site: Site
    student: Student
    name: str
    entries: Sequence[Entry]

    @property
    def lesson(self) -> Lesson:
        return self.site.laboratory.shelf.get(self.name).lesson

    @property
    def seed(self) -> int:
        own = int(self.sign("seed")[:16], 16)
        return own % self.lesson.seeds if self.lesson.seeds else own

    @property
    def stage(self) -> str:
        """The first that is not finished."""
        if self.one("comparison"):
            return "gate" if not self.has_passed else "done" if self.one("takeaway") else "takeaway"
        if not self.one("prediction"):
            return "predict"
        return "compare" if all(map(self.has_watched, self.lesson.prediction.runs)) else "try"

    def has_reached(self, stage: str) -> bool:
        return STAGES.index(self.stage) >= STAGES.index(stage)

    @property
    def runs_watched(self) -> int:
        return sum(entry.times for entry in self.entries if entry.kind == "run")

    def has_watched(self, settings: Settings) -> bool:
        return settings in self.all("run").values()

    @property
    def next_step(self) -> Step:
        """The first whose run is still to be watched, or else the first."""
        steps = [step for step in self.lesson.steps if isinstance(step, Step)]
        return min(steps, key=lambda step: self.has_watched(step.settings))

    @property
    def rungs(self) -> list[Rung]:
        def rung(name: str, opens_after: int, text: str) -> Rung:
            if name in self.all("hint"):
                return Rung(name, "shown", 0, cleandoc(text))
            to_go = max(opens_after - self.runs_watched, 0)
            return Rung(name, "locked" if to_go else "open", to_go, None)

        return list(map(rung, LADDER._fields, LADDER, (*self.lesson.hints, self.lesson.answer)))

    @cached_property
    def rounds(self) -> list[list[Call]]:
        """Of the gate, oldest first. This is all of them that the student may see."""

        def call(id: str, issued: dict[str, Any]) -> Call:
            if called := self.all("call").get(id):
                return Call(id, called=called, **issued)
            return Call(id, issued["text"], issued["prompt"], issued["options"])

        return [
            [call(f"{number}-{place}", issued) for place, issued in enumerate(variants, 1)]
            for number, variants in sorted((int(n), each) for n, each in self.all("gate").items())
        ]

    @property
    def has_passed(self) -> bool:
        return any(sum(call.is_right for call in calls) >= TO_PASS for calls in self.rounds)

    @property
    def needs_round(self) -> bool:
        return self.stage == "gate" and all(c.called for calls in self.rounds for c in calls)

    def all(self, kind: Kind) -> dict[str, Any]:
        return {entry.name: entry.content for entry in self.entries if entry.kind == kind}

    def one(self, kind: Kind) -> Any:
        return self.all(kind).get("")

    def sign(self, *values: object) -> str:
        return self.site.sign("lesson", self.student.id, self.name, *values)

    def write(self, kind: Kind, content: object, name: str = "", overwrite: bool = False) -> bool:
        """Whether it was stored. Of racing first entries, only one is."""
        database, student = self.site.database, self.student
        with database.transaction():
            students.enrol(self.site, student)
            entry = Entry(self.name, kind, name, content)
            return lesson_entries.add(
                database, student.course_id, student.id, entry, overwrite=overwrite
            )


def notebooks(site: Site, student: Student) -> dict[str, Notebook]:
    """One for each lesson that students may take."""
    entries, names = _entries(site, student), site.syllabi.of_student(student).lessons
    return {name: Notebook(site, student, name, entries[name]) for name in names}


def notebook(site: Site, student: Student, name: str) -> Notebook:
    found = notebooks(site, student)
    if name not in found:
        raise NotFound(f"There is no lesson {quoted(name)}. {suggest(name, found)}")
    return found[name]


def begun(site: Site, student: Student) -> list[Notebook]:
    """Even of lessons that have since been withdrawn."""
    return [Notebook(site, student, *each) for each in _entries(site, student).items()]


def _entries(site: Site, student: Student) -> dict[str, list[Entry]]:
    by_lesson: dict[str, list[Entry]] = defaultdict(list)
    for entry in lesson_entries.of_learner(site.database, student.id):
        by_lesson[entry.lesson].append(entry)
    return by_lesson
