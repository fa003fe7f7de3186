"""One template as it was dealt across an assessment's papers, with the work done on it."""

import json
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from quizgen.store import questions, sittings
from quizgen.store.database import Database
from quizgen.store.questions import Question
from quizgen.store.submissions import Submission
from quizgen.store.values import to_json
from quizgen.variant import Variant

_ON_PAPERS = "sittings JOIN questions ON sitting_id = sittings.id"
_OF_TEMPLATE = "assessment_id = :id AND set_aside_at IS NULL AND questions.template = :template"


class Dealt(NamedTuple):
    question: Question
    content: str
    """The variant, as it is stored."""
    learner_id: str | None
    """None on a paper that was drawn ahead."""
    is_open: bool
    counts: bool
    """Whether it is a student's, and not a trial or a paper that was drawn ahead."""
    history: tuple[Submission, ...]

    def variant(self) -> Variant:
        return Variant.from_dict(json.loads(self.content))


def of_template(
    database: Database, assessment_id: str, template: str, sitting_id: str | None = None
) -> list[Dealt]:
    """On one paper, or on all that are not set aside. In order of paper, number and draw."""
    where = _OF_TEMPLATE + (" AND sittings.id = :sitting_id" if sitting_id else "")
    asked = {"id": assessment_id, "template": template, "sitting_id": sitting_id}
    histories = defaultdict(list)
    for variant_id, attempt, answers, score, verdicts, created_at in database.read(
        f"""SELECT submissions.variant_id, attempt, submissions.answers, submissions.score,
            submissions.verdicts, created_at
        FROM {_ON_PAPERS} JOIN submissions ON submissions.variant_id = questions.variant_id
        WHERE {where} AND kind = 'homework' ORDER BY attempt""",
        **asked,
    ):
        histories[variant_id].append(
            Submission(attempt, json.loads(answers), score, json.loads(verdicts), created_at)
        )
    rows = database.read(
        f"""SELECT {questions.COLUMNS}, content, sittings.learner_id, {sittings.IS_OPEN},
            (SELECT standing <> 'test' FROM learners WHERE learners.id = sittings.learner_id)
        FROM {_ON_PAPERS} JOIN variants ON variants.id = variant_id
        WHERE {where} ORDER BY sitting_id, number, draw""",
        now=database.timestamp(),
        **asked,
    )
    return [
        Dealt(
            questions.from_row((*row,)),
            content,
            who,
            bool(is_open),
            bool(counts),
            (*histories[row[0]],),
        )
        for *row, content, who, is_open, counts in rows
    ]


def templates(database: Database, assessment_id: str) -> list[tuple[int, Variant]]:
    """One variant of each that is on a paper, after the first number that it has on any."""
    rows = database.read(
        f"""SELECT number, content FROM variants JOIN (
            SELECT MIN(number) AS number, MIN(variant_id) AS sample FROM {_ON_PAPERS}
            WHERE assessment_id = :id AND set_aside_at IS NULL GROUP BY template
        ) AS samples ON sample = variants.id ORDER BY number, template""",
        id=assessment_id,
    )
    return [(number, Variant.from_dict(json.loads(content))) for number, content in rows]


def samples(database: Database, assessment_id: str, template: str, most: int) -> list[Variant]:
    rows = database.read(
        f"""SELECT content FROM {_ON_PAPERS} JOIN variants ON variants.id = variant_id
        WHERE {_OF_TEMPLATE} LIMIT :most""",
        id=assessment_id,
        template=template,
        most=most,
    )
    return [Variant.from_dict(json.loads(content)) for (content,) in rows]


def remark(database: Database, judged: Iterable[tuple[str, Submission]]) -> None:
    """Replace the verdicts of submissions, each given after its variant's id."""
    database.write_many(
        """UPDATE submissions SET score = :score, verdicts = :verdicts
        WHERE variant_id = :id AND attempt = :attempt""",
        (
            {"id": id, "attempt": new.attempt, "score": new.score, "verdicts": to_json(new.parts)}
            for id, new in judged
        ),
    )
