"""The catalogue's questions inside a lesson. Like a drill, each is stored by its first answer."""

from collections.abc import Mapping
from typing import NamedTuple

from quizgen.answers.tolerance import Tolerance, load_number
from quizgen.authoring.stream import Stream
from quizgen.banks.bank import Drawn
from quizgen.banks.marking import Marking
from quizgen.course import answering, attempts
from quizgen.course.errors import Closed, NotFound
from quizgen.course.experimenting import lessons
from quizgen.course.experimenting.notebooks import Notebook
from quizgen.errors import TemplateError
from quizgen.ladder import USUAL_LADDER
from quizgen.lessons.lesson import Exercise
from quizgen.store import variants
from quizgen.store.submissions import Submission
from quizgen.store.variants import Issued

MOST_DRAWS = 200


class Worked(NamedTuple):
    issued: Issued
    submission: Submission | None = None
    """The latest."""

    @property
    def solution(self) -> str | None:
        """None until the student may see it."""
        return self.issued.variant.solution if self.issued.closed_at else None


def exercises(book: Notebook) -> dict[int, Worked]:
    """By their place among the lesson's steps. There are none before the prediction."""
    steps = enumerate(book.lesson.steps if book.has_reached("try") else ())
    return {n: _worked(book, n, step) for n, step in steps if isinstance(step, Exercise)}


def find(book: Notebook, question_id: str) -> tuple[int, Worked]:
    lessons.require(book, "try")
    for place, worked in exercises(book).items():
        if worked.issued.id == question_id:
            return place, worked
    raise NotFound("This question was dealt to someone else, or its exercise has since changed.")


def answer(book: Notebook, place: int, issued: Issued, answers: Mapping[str, str]) -> None:
    """Full marks close the question."""
    answering.require_some(answers)
    database, student = book.site.database, book.student
    with database.transaction():
        book.write("exercise", [place, issued.variant.template], issued.id)
        variants.add(database, student.course_id, issued)
        if attempts.submit(database, student, issued.id, answers).submission.score == 1:
            attempts.reveal_solution(database, student, issued.id)


def give_up(book: Notebook, worked: Worked) -> None:
    if worked.submission is None:
        raise Closed("Try the question once first.")
    attempts.reveal_solution(book.site.database, book.student, worked.issued.id)


def _worked(book: Notebook, place: int, exercise: Exercise) -> Worked:
    database = book.site.database
    for id, where in book.all("exercise").items():
        if where == [place, exercise.template]:
            issued = attempts.find(database, book.student, id)
            return Worked(issued, answering.latest(database, issued))
    tolerance = Tolerance(load_number(exercise.within)) if exercise.within else None
    source = Drawn(book.site.catalog.get(exercise.template), Marking(tolerance=tolerance))
    stream = Stream(book.sign("exercise", place))
    for _ in range(MOST_DRAWS):
        if exercise.only((variant := source.draw(stream)).parameters):
            id = book.sign("question", place, variant.to_dict())[:24]
            return Worked(Issued(id, variant, USUAL_LADDER, database.timestamp(), book.student.id))
    raise TemplateError(f"The lesson {book.name} turns down every draw of {exercise.template}.")
