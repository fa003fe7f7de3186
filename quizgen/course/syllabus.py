"""What students may practise, and the ways of finding it."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import Self

from quizgen.authoring.template import Template
from quizgen.banks import Bank, bank_ids, load_bank
from quizgen.banks.bank import Drawn
from quizgen.banks.marking import Marking
from quizgen.catalog import Catalog
from quizgen.course.errors import NotFound
from quizgen.errors import quoted
from quizgen.ladder import USUAL_LADDER, Ladder
from quizgen.outcomes import OUTCOMES, TOPICS

Templates = list[Template]


class Syllabus:
    def __init__(self, templates: Iterable[Template], banks: Iterable[Bank]) -> None:
        self.templates = {each.id: each for each in sorted(templates, key=_teaching_order)}
        self.banks = {bank.id: bank for bank in banks}

    @classmethod
    def built_in(cls) -> Self:
        """With none of an instructor's own, which may be tomorrow's exam."""
        catalog = Catalog()
        return cls(catalog.templates(), (load_bank(each, catalog) for each in bank_ids(catalog)))

    def exercise(self, template_id: str, bank_id: str = "") -> tuple[Drawn, Ladder]:
        """A template with the pins, marking and ladder of the bank, if one is named."""
        if template_id not in self.templates:
            raise NotFound(f"There is no exercise {quoted(template_id)}.")
        if not bank_id:
            return Drawn(self.templates[template_id], Marking()), USUAL_LADDER
        if template_id not in self.by_bank.get(bank_id, ()):
            raise NotFound(f"There is no bank {quoted(bank_id)} with this exercise.")
        return self.by_bank[bank_id][template_id], self.banks[bank_id].hint_ladder

    def following(self, template: Template, bank_id: str = "") -> str | None:
        """The next exercise in the bank, or else in the topic."""
        ids = [*self.by_bank[bank_id]] if bank_id else [t.id for t in self.by_topic[template.topic]]
        return next(iter(ids[ids.index(template.id) + 1 :]), None)

    def search(self, query: str) -> set[str]:
        """The templates in whose title, id, topic or outcomes each word of the query begins one."""
        words = _words(query).split()
        return {id for id, text in self._texts.items() if all(f" {w}" in text for w in words)}

    @cached_property
    def by_topic(self) -> dict[str, Templates]:
        topics: dict[str, Templates] = {topic: [] for topic in TOPICS}
        for template in self.templates.values():
            topics.setdefault(template.topic, []).append(template)
        return topics

    @cached_property
    def by_bank(self) -> dict[str, dict[str, Drawn]]:
        return {
            id: {s.id: s for pool in bank.pools for s in pool.sources if isinstance(s, Drawn)}
            for id, bank in self.banks.items()
        }

    @cached_property
    def by_outcome(self) -> dict[str, dict[str, Templates]]:
        """Each outcome stands under the topic that has most of its templates."""
        topics: dict[str, dict[str, Templates]] = {topic: {} for topic in self.by_topic}
        for outcome in OUTCOMES:
            if testing := [each for each in self.templates.values() if outcome in each.outcomes]:
                topic = Counter(each.topic for each in testing).most_common(1)[0][0]
                topics[topic][outcome] = testing
        return topics

    @cached_property
    def _texts(self) -> dict[str, str]:
        def about(template: Template) -> list[str]:
            outcomes = [f"{each} {OUTCOMES.get(each, '')}" for each in template.outcomes]
            return [template.title, template.id, TOPICS.get(template.topic, ""), *outcomes]

        return {id: f" {_words(' '.join(about(each)))}" for id, each in self.templates.items()}


def _teaching_order(template: Template) -> tuple[int, str]:
    """Outcomes are listed in the order in which they are taught."""
    places = (n for n, outcome in enumerate(OUTCOMES) if outcome in template.outcomes[:1])
    return next(places, len(OUTCOMES)), template.id


def _words(text: str) -> str:
    """-ize finds -ise."""
    return " ".join(re.findall(r"[\w*]+", text.casefold())).replace("iz", "is")
