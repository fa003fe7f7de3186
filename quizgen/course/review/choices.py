"""What there is to choose from when regrading: the questions, and each one's parts."""

from dataclasses import replace
from typing import NamedTuple

from quizgen.answers.labels import LabelKey
from quizgen.banks.fixed import staff_title
from quizgen.render.words import in_words
from quizgen.store import Database, dealt
from quizgen.store.assessments import Assessment
from quizgen.variant import Part, Variant

_SAMPLES = 200


class PartChoices(NamedTuple):
    sample: Part
    mistakes: dict[str, str]
    """Each one's feedback, by its name."""
    options: dict[str, str]
    """Each one's words, by its label."""


def questions(database: Database, assessment: Assessment) -> list[tuple[int, Variant]]:
    """One variant of each template that is on a paper, after its number there."""
    return [
        (number, replace(each, title=staff_title(each.title, each.text)))
        for number, each in dealt.templates(database, assessment.id)
    ]


def parts(
    database: Database, assessment: Assessment, template: str, first: Variant | None = None
) -> list[PartChoices]:
    """Variants differ in their mistakes and options, so these are gathered from many."""
    found: dict[str, PartChoices] = {}
    for variant in filter(
        None, [first, *dealt.samples(database, assessment.id, template, _SAMPLES)]
    ):
        for part in variant.parts:
            choices = found.setdefault(part.name, PartChoices(part, {}, {}))
            for mistake in part.mistakes:
                choices.mistakes.setdefault(mistake.name, mistake.feedback)
            for label in part.key.labels if isinstance(part.key, LabelKey) else ():
                if label not in choices.options:
                    choices.options[label] = in_words(part, label)
    return [*found.values()]
