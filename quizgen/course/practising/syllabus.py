"""What students may practise, and the ways of finding it."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import cached_property
from textwrap import shorten

from quizgen.authoring.stream import Stream
from quizgen.authoring.template import Template
from quizgen.banks import Bank
from quizgen.banks.bank import Drawn, Fixed, Source
from quizgen.banks.fixed import UNTITLED
from quizgen.banks.marking import Marking
from quizgen.course.errors import NotFound
from quizgen.errors import quoted
from quizgen.ladder import USUAL_LADDER, Ladder
from quizgen.outcomes import OUTCOMES, TOPICS
from quizgen.render.terminal import to_inline_text
from quizgen.variant import Variant

# What students look for, by the words that our titles and outcomes have for it.
_OTHER_NAMES = {
    "a*": "astar",
    "bayes theorem": "rule",
    "belief network": "bayesian bayes net",
    "breadth first": "bfs",
    "convolutional": "convnet neural",
    "depth first": "dfs",
    "ε": "epsilon",
    "feedforward": "neural mlp multilayer perceptron",
    "gradient descent": "sgd",
    "information gain": "entropy",
    "iterative deepening": "ids iddfs",
    "least cost first": "lcfs ucs uniform dijkstra",
    "monte carlo": "mc",
    "recurrent": "neural",
    "td 0": "temporal difference",
}


@dataclass(frozen=True)
class Recalled:
    """A bank's fixed question, as an exercise. It cannot vary, so a try is new after a rest."""

    fixed: Fixed
    topic: str = "from-your-course"
    outcomes: tuple[str, ...] = ()
    rest: timedelta = timedelta(hours=12)

    @cached_property
    def id(self) -> str:
        return f"own.{self.fixed.fingerprint}"

    @cached_property
    def title(self) -> str:
        """In a list, several called “Question” could not be told apart."""
        if self.fixed.title != UNTITLED:
            return self.fixed.title
        return shorten(to_inline_text(self.fixed.variant.text, 1000), 70, placeholder="…")

    def draw(self, stream: Stream) -> Variant:
        variant = self.fixed.draw(stream)
        return replace(variant, template=self.id, parameters={"try": stream.below(1 << 48)})


Exercise = Template | Recalled
Templates = list[Exercise]


class Syllabus:
    """It holds `templates`, and whatever the banks draw on."""

    def __init__(
        self, templates: Iterable[Template], banks: Iterable[Bank], lessons: Iterable[str] = ()
    ) -> None:
        self.banks = {bank.id: bank for bank in banks if bank.pools}
        self.lessons = tuple(lessons)
        self.by_bank = {
            id: {each.id: each for each in map(_practised, bank.sources)}
            for id, bank in self.banks.items()
        }
        sources = (each for bank in self.by_bank.values() for each in bank.values())
        listed = [*templates, *(s.template if isinstance(s, Drawn) else s for s in sources)]
        self.templates = {each.id: each for each in sorted(listed, key=_teaching_order)}

    def exercise(self, template_id: str, bank_id: str = "") -> tuple[Drawn | Recalled, Ladder]:
        """A template with the pins, marking and ladder of the bank, if one is named."""
        if template_id not in self.templates:
            raise NotFound(f"There is no exercise {quoted(template_id)}.")
        if not bank_id:
            found = self.templates[template_id]
            return Drawn(found, Marking()) if isinstance(found, Template) else found, USUAL_LADDER
        if template_id not in self.by_bank.get(bank_id, ()):
            raise NotFound(f"There is no bank {quoted(bank_id)} with this exercise.")
        return self.by_bank[bank_id][template_id], self.banks[bank_id].hint_ladder

    def following(self, template: Exercise, bank_id: str = "") -> str | None:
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
    def by_outcome(self) -> dict[str, dict[str, Templates]]:
        """Each outcome stands under the topic that has most of its templates."""
        topics: dict[str, dict[str, Templates]] = {topic: {} for topic in self.by_topic}
        named = (outcome for each in self.templates.values() for outcome in each.outcomes)
        for outcome in dict.fromkeys([*OUTCOMES, *named]):
            if testing := [each for each in self.templates.values() if outcome in each.outcomes]:
                topic = Counter(each.topic for each in testing).most_common(1)[0][0]
                topics[topic][outcome] = testing
        return topics

    @cached_property
    def _texts(self) -> dict[str, str]:
        def about(template: Exercise) -> str:
            outcomes = [f"{each} {OUTCOMES.get(each, '')}" for each in template.outcomes]
            names = [template.title, template.id, topic_title(template.topic), *outcomes]
            text = f" {_words(' '.join(names))}"
            others = (other for ours, other in _OTHER_NAMES.items() if f" {ours}" in text)
            return " ".join([text, *others])

        return {id: about(each) for id, each in self.templates.items()}


def topic_title(topic: str) -> str:
    return TOPICS.get(topic) or _spelt_out(topic)


def outcome_title(outcome: str) -> str:
    return OUTCOMES.get(outcome) or _spelt_out(outcome)


def _spelt_out(id: str) -> str:
    """An instructor's own topics and outcomes have nothing but an id."""
    return id[:1].upper() + id[1:].replace("-", " ")


def _practised(source: Source) -> Drawn | Recalled:
    return Recalled(source) if isinstance(source, Fixed) else source


def _teaching_order(template: Exercise) -> tuple[int, str]:
    """Outcomes are listed in the order in which they are taught."""
    places = (n for n, outcome in enumerate(OUTCOMES) if outcome in template.outcomes[:1])
    return next(places, len(OUTCOMES)), template.id


def _words(text: str) -> str:
    """-ize finds -ise."""
    return " ".join(re.findall(r"[\w*]+", text.casefold())).replace("iz", "is")
