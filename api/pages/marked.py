"""A marked paper's parts, as `marked.html` shows them to its student and to the staff."""

from flask import Blueprint

from quizgen.course.review.marked_papers import Paper, Work
from quizgen.render.words import in_words

from .inputs import Input
from .rows import Row, right_answer

blueprint = Blueprint("marked", __name__)
blueprint.add_app_template_global(in_words, "answer_in_words")


@blueprint.app_template_global()
def marked_rows(paper: Paper, work: Work) -> list[Row]:
    rows = []
    for part in work.issued.variant.parts:
        typed = work.question.answers.get(part.name, "")
        verdict = work.verdicts[part.name] if paper.shows_marks else None
        key = right_answer(part) if paper.shows_keys and typed != part.answer else None
        rows.append(Row(Input.from_answer(part, typed), verdict, key))
    return rows
