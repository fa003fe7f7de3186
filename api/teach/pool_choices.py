"""What a pool's form offers, given what is ticked in it."""

from contextlib import suppress
from functools import lru_cache

from quizgen.authoring.template import Template
from quizgen.banks.marking import takes_tolerance
from quizgen.banks.reading import SAMPLES
from quizgen.course.banking import banks
from quizgen.course.practising.syllabus import Templates
from quizgen.errors import QuizgenError

from ..context import current_site
from . import bank_forms
from .bank_fields import Form, filled

MOST_DETAILED = 12
"""For a pool with more templates, only the parameters and parts that are set are listed."""


class PoolChoices:
    def __init__(self, form: Form) -> None:
        self._form, site = form, current_site()
        ids, outcomes, topics = ({*form.getlist(field)} for field in bank_forms.CONTENTS)
        everything = site.catalog.templates()
        self.catalogue = banks.catalogue(site)
        self.templates = [
            each
            for each in everything
            if each.id in ids or each.topic in topics or outcomes & _outcomes(each)
        ]
        self.parameter_names = {name for each in self.templates for name in each.parameters}
        self.detailed = self.templates if len(self.templates) <= MOST_DETAILED else []
        self.lost = {
            "templates": ids - {each.id for each in everything},
            "outcomes": outcomes.difference(*map(_outcomes, everything)),
            "topics": topics - {each.topic for each in everything},
        }
        """What is ticked, and no longer in the catalogue."""

    @property
    def topics(self) -> list[tuple[str, Templates]]:
        """Those that the pool draws on come first."""
        held = {each.topic for each in self.templates}
        topics = ((topic, each) for topic, each in self.catalogue.by_topic.items() if each)
        return sorted(topics, key=lambda topic: topic[0] not in held)

    @property
    def parameters(self) -> dict[str, str]:
        """With what each is usually drawn from, where the templates agree."""
        usual: dict[str, str] = {}
        for template in self.detailed:
            for name, words in template.describe()["parameters"].items():
                is_agreed = usual.get(name, words) == words
                usual[name] = words if is_agreed else "differs between the templates"
        given = [*filled(self._form, "pins."), *filled(self._form, "draw.")]
        return usual | {name: usual.get(name, "") for name in given}

    @property
    def parts(self) -> dict[str, bool]:
        """With whether each can have a tolerance."""
        found = {name: can for each in self.detailed for name, can in _parts(each).items()}
        return found | dict.fromkeys(bank_forms.parts(self._form), True)


def _outcomes(template: Template) -> set[str]:
    return {outcome.lower() for outcome in template.outcomes}


@lru_cache(maxsize=256)
def _parts(template: Template) -> dict[str, bool]:
    parts: dict[str, bool] = {}
    for seed in range(SAMPLES):
        with suppress(QuizgenError):
            parts |= {part.name: takes_tolerance(part.key) for part in template.draw(seed).parts}
    return parts
