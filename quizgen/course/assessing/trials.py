"""An instructor's go at an assessment as a test student, whom no mark or statistic counts."""

from quizgen.course.access import Actor, Right, require
from quizgen.store import Database, assessments, learners, people, sittings
from quizgen.store.assessments import Assessment
from quizgen.store.people import Person

SCHEME = "trial"


def begin(database: Database, actor: Actor, assessment: Assessment) -> str:
    """The id of this instructor's test student, who is now ready to start afresh."""
    require(actor, Right.RUN)
    with database.transaction():
        learner_id = learners.find_or_create(database, actor.course_id, SCHEME, actor.id)
        people.save(
            database, actor.course_id, [Person(learner_id, "Test student", "", "test", 0, {})]
        )
        _clear(database, assessment, learner_id)
        # An exam that was left half tried would pause this trial.
        while exam_id := sittings.exam_in_progress(database, learner_id):
            _clear(database, assessments.get(database, exam_id), learner_id)
    return learner_id


def _clear(database: Database, assessment: Assessment, learner_id: str) -> None:
    for sitting_id, owner, _ in sittings.owners(database, assessment.id):
        if owner == learner_id:
            sittings.delete(database, sitting_id, learner_id)
