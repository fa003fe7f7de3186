"""A question's parts as `part.html` shows them, wherever the question is asked."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from flask import Response, get_template_attribute, jsonify, request

from quizgen.answers.array import ArrayKey
from quizgen.course.errors import Invalid
from quizgen.formula.typed import Refusal
from quizgen.previews import preview
from quizgen.store.submissions import Submission
from quizgen.variant import Part, Variant

from . import grids
from .inputs import Input


class RightAnswer(NamedTuple):
    options: list[str]
    """Markdown, for a part that is chosen from a menu."""
    mathml: str | None


class Row(NamedTuple):
    input: Input
    verdict: Mapping[str, Any] | None = None
    right_answer: RightAnswer | None = None


def right_answer(part: Part) -> RightAnswer:
    if part.options and Input(part).widget in ("radios", "ticks"):
        labels = Input.from_answer(part, part.answer).values
        texts = [option.text for option in part.options if option.label in labels]
        return RightAnswer(texts or ["None of these"], None)
    return RightAnswer([], preview(part.key, part.answer).mathml)


def judged_rows(
    variant: Variant,
    submission: Submission | None,
    retyped: Sequence[Input] = (),
    *,
    with_answers: bool = False,
) -> list[Row]:
    """A submission's answers and verdicts, or what has been typed over them since."""
    answers = submission.answers if submission else {}

    def row(each: Input) -> Row:
        name = each.part.name
        # A verdict stands only beside the answer that earned it.
        is_edited = retyped and (each.reading.error or each.reading.answer != answers.get(name))
        verdict = submission.parts[name] if submission and not is_edited else None
        needs_answer = with_answers and not (verdict and verdict["status"] == "correct")
        return Row(each, verdict, right_answer(each.part) if needs_answer else None)

    submitted = (Input.from_answer(part, answers.get(part.name, "")) for part in variant.parts)
    return [row(each) for each in retyped or submitted]


def readable_answers(inputs: Sequence[Input]) -> dict[str, str]:
    if any(each.reading.error for each in inputs):
        raise Invalid("An answer could not be read, so nothing was marked. This costs no attempt.")
    return {each.part.name: each.reading.answer for each in inputs}


def preview_reply(variant: Variant) -> Response:
    """How the part that the form names is read. If a whole array was pasted, its boxes too."""
    part = variant.part(request.form["part"])
    typed, boxes = Input.from_form(part, request.form), None
    if isinstance(part.key, ArrayKey) and (pasted := request.form.get("pasted", "").strip()):
        with suppress(Refusal):
            boxes = grids.spread(part.key, pasted)
    if boxes:
        typed = Input(part, tuple(boxes))
    return jsonify(html=get_template_attribute("part.html", "reading")(typed), boxes=boxes)
