"""Opening papers, to set each wrong answer beside its own key. This is the slow part."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from quizgen.answers.choice import ChoiceKey
from quizgen.answers.selection import SetKey
from quizgen.course.statistics import doubts, likeness
from quizgen.course.statistics.cohort import Cohort, Item, is_wrong
from quizgen.course.statistics.findings import Example, Option, Part, Template, WrongAnswer
from quizgen.formula.typed import Refusal
from quizgen.render.words import in_words, one_line
from quizgen.store import Database, cohorts
from quizgen.store.cohorts import Response
from quizgen.variant import Part as AskedPart

MOST_WRONG_ANSWERS = 6
_ALREADY_SHOWN = 0.8


class _Answer:
    """One student's readable answer to one part."""

    def __init__(self, response: Response, stored: dict[str, Any], verdict: Any) -> None:
        self.response, self.stored = response, stored
        self.is_wrong = is_wrong(verdict)
        self.mistake = verdict["mistake"] if self.is_wrong else None

    @cached_property
    def part(self) -> AskedPart:
        return AskedPart.from_dict(self.stored)

    @cached_property
    def typed(self) -> str:
        return str(json.loads(self.response.answers).get(self.stored["name"], "")).strip()

    def example(self) -> Example:
        shown = (in_words(self.part, text) for text in (self.typed, self.part.answer))
        whose = self.response
        return Example(whose.sitting_id, whose.variant_id, whose.number, *shown)


def examine(database: Database, sat: Cohort, item: Item, found: Template, most: int) -> None:
    """Add to `found` what up to `most` papers show. Ids are random, so the first are a sample."""
    attempted = [each for each in item.responses if item.verdicts[each.verdicts]]
    sample = sorted(attempted, key=lambda each: each.variant_id)[:most]
    contents = cohorts.contents(database, [each.variant_id for each in sample])
    answers = defaultdict(list)
    for response in sample:
        verdicts = item.verdicts[response.verdicts]
        for stored in json.loads(contents[response.variant_id])["parts"]:
            verdict = verdicts.get(stored["name"])
            if verdict and verdict["status"] not in ("blank", "unreadable"):
                answers[stored["name"]].append(_Answer(response, stored, verdict))
    found.examined, is_everyone = len(sample), len(sample) == len(attempted)
    for part in found.parts:
        if given := answers[part.name]:
            part.prompt = part.prompt or given[0].stored["prompt"]
            part.wrong_answers = [*_wrong_answers(given)]
            part.options = _options(given)
            made = _mistakes(part, given, is_everyone)
            # Where many are right, a mistake that few could make says nothing of who they are.
            is_hard = part.right <= part.answered / 3
            lead = doubts.lead_of(*sat.abilities(item, part.name)) if is_hard else 0.0
            found.flags += filter(None, [doubts.flag(part, made, lead, len(sat.items))])
            part.mistakes.sort(key=lambda each: -each.count / (each.could or part.answered))


def _mistakes(part: Part, answers: list[_Answer], is_everyone: bool) -> dict[str, tuple[int, int]]:
    """Give each an example. Of these answers, how many made each, and how many could have."""
    could = Counter(n for each in answers for n in {m["name"] for m in each.stored["mistakes"]})
    counts = {}
    for mistake in part.mistakes:
        made = [each for each in answers if each.mistake == mistake.name]
        out_of = max(could[mistake.name], len(made))
        mistake.example = made[0].example() if made else None
        mistake.could = out_of if is_everyone else None
        counts[mistake.name] = len(made), out_of
    return counts


def _wrong_answers(answers: list[_Answer]) -> Iterator[WrongAnswer]:
    """The largest groups of two or more, but for those that say little more than a larger one."""
    groups: dict[object, list[_Answer]] = defaultdict(list)
    descriptions: dict[object, str] = {}
    for answer in (each for each in answers if each.is_wrong and not each.mistake):
        for identity, description in likeness.traits(answer.part, answer.typed):
            groups[identity].append(answer)
            descriptions.setdefault(identity, description)
    has_one_key = len({each.stored["answer"] for each in answers}) == 1
    shown: set[_Answer] = set()
    room = MOST_WRONG_ANSWERS
    for identity, group in sorted(groups.items(), key=lambda each: -len(each[1])):
        if len(group) < 2 or not room:
            return
        if len(shown.intersection(group)) < _ALREADY_SHOWN * len(group):
            shown.update(group)
            room -= 1
            first = group[0]
            example, description = first.example(), descriptions[identity]
            typed = None if description else _portable(first, has_one_key)
            description = description or _value_of(group, example.answer, has_one_key)
            yield WrongAnswer(description, len(group), len(answers), typed, example)


def _portable(answer: _Answer, has_one_key: bool) -> str | None:
    """An option's label means the same on every paper; other answers do only with one key."""
    if isinstance(key := answer.part.key, ChoiceKey):
        return key.read(answer.typed)
    return answer.typed if has_one_key else None


def _value_of(group: list[_Answer], value: str, has_one_key: bool) -> str:
    first = group[0]
    relations = likeness.traits(first.part, first.typed)[1:] if has_one_key else []
    related = "".join(f" ({doubts.mid_sentence(r.description)})" for r in relations[:1])
    return f"{'Chose' if first.part.options else 'Answered'} “{value}”{related}"


def _options(answers: list[_Answer]) -> list[Option]:
    """A named mistake covers one misjudged option alone, so this also counts those among others."""
    found: dict[str, Option] = {}
    for answer in answers:
        if answer.stored["key"]["kind"] != "multi-select":
            continue
        for option in answer.stored["options"]:
            if (label := option["label"]) not in found:
                found[label] = Option(label, one_line(option["text"]))
            found[label].offered += 1
        for label in _misjudged(answer) & found.keys():
            found[label].misjudged += 1
    return sorted(found.values(), key=lambda o: (-o.misjudged / o.offered, o.label))


def _misjudged(answer: _Answer) -> frozenset[str]:
    if not answer.is_wrong or not isinstance(key := answer.part.key, SetKey):
        return frozenset()
    try:
        return key.read(answer.typed) ^ key.value
    except Refusal:  # its options were recomputed
        return frozenset()
