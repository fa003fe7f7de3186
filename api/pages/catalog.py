"""The catalogue: by topic, bank or learning outcome, with search."""

from typing import NamedTuple

from flask import Blueprint, Response, request

from quizgen.course.practising.syllabus import (
    Exercise,
    Syllabus,
    Templates,
    outcome_title,
    topic_title,
)

from ..context import current_site
from .visitor import admit, student_page

blueprint = Blueprint("catalog", __name__)
blueprint.add_app_template_filter(topic_title)
blueprint.add_app_template_filter(outcome_title)

VIEWS = {"topic": "Topics", "bank": "Banks", "outcome": "Outcomes"}
MAX_QUERY_LENGTH = 100


class Section(NamedTuple):
    id: str
    title: str
    lists: dict[str, Templates]
    """By subheading, which may be empty."""

    @property
    def templates(self) -> dict[str, Exercise]:
        return {each.id: each for templates in self.lists.values() for each in templates}

    def only(self, wanted: set[str]) -> "Section":
        kept = {name: [t for t in each if t.id in wanted] for name, each in self.lists.items()}
        return self._replace(lists={name: each for name, each in kept.items() if each})


@blueprint.get("/")
def browse() -> Response:
    student = admit()
    syllabus = current_site().syllabi.of_student(student)
    by = request.args["by"] if request.args.get("by") in VIEWS else "topic"
    query = request.args.get("q", "")[:MAX_QUERY_LENGTH].strip()
    found = syllabus.search(query)
    matching = (section.only(found) for section in sections(syllabus, by))
    # A link from an LMS leads to one bank.
    only = request.args.get("bank")
    shown = [section for section in matching if section.lists and only in (None, section.id)]
    count = len({id for section in shown for id in section.templates})
    return student_page(
        "catalog.html", student, views=VIEWS, by=by, query=query, sections=shown, count=count
    )


def sections(syllabus: Syllabus, by: str) -> list[Section]:
    if by == "bank":
        return [
            Section(
                id, syllabus.banks[id].title, {"": [syllabus.templates[each] for each in drawn]}
            )
            for id, drawn in sorted(syllabus.by_bank.items(), key=lambda bank: len(bank[1]))
        ]
    if by == "outcome":
        return [
            Section(
                topic,
                topic_title(topic),
                {outcome_title(id): each for id, each in outcomes.items()},
            )
            for topic, outcomes in syllabus.by_outcome.items()
            if outcomes
        ]
    return [Section(id, topic_title(id), {"": each}) for id, each in syllabus.by_topic.items()]
