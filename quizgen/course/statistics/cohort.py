"""The finished sittings of an assessment, sorted by the template that each pool dealt."""

import json
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean
from typing import Any, NamedTuple

from quizgen.store import Database, cohorts
from quizgen.store.assessments import Assessment
from quizgen.store.cohorts import Response, Sitter

Verdicts = dict[str, Any]


@dataclass
class Item:
    """One template in one pool. In another pool it may have other pins, and so is another item."""

    pool: int
    template: str
    responses: list[Response]
    voided: set[str]
    """The names of its void parts. The empty name stands for the whole question."""

    @cached_property
    def verdicts(self) -> dict[str, Verdicts]:
        """Each stored text, decoded once, without void parts. Empty if nothing was answered."""
        decoded = {}
        for text in () if self.is_void else self.times:
            parts = {n: v for n, v in json.loads(text).items() if n not in self.voided}
            decoded[text] = parts if any(v["status"] != "blank" for v in parts.values()) else {}
        return decoded

    @cached_property
    def times(self) -> Counter[str]:
        return Counter(each.verdicts for each in self.responses)

    @cached_property
    def is_void(self) -> bool:
        if not self.voided or "" in self.voided:
            return bool(self.voided)
        return all(json.loads(text).keys() <= self.voided for text in self.times)


class Cohort(NamedTuple):
    assessment: Assessment
    sitters: list[Sitter]
    unfinished: int
    items: list[Item]

    def score(self, response: Response) -> float:
        if response.override is None:
            return response.score
        worth = self.assessment.slots[response.number - 1].points
        return response.override / worth if worth else response.score

    def abilities(self, item: Item, part: str) -> tuple[list[float], list[float]]:
        """Mean scores on the other questions, of those who got this part right and of the wrong."""
        elsewhere = defaultdict(list)
        for other in (each for each in self.items if each is not item and not each.is_void):
            for response in other.responses:
                elsewhere[response.sitting_id].append(self.score(response))
        right, wrong = list[float](), list[float]()
        for response in (each for each in item.responses if each.sitting_id in elsewhere):
            verdict = item.verdicts[response.verdicts].get(part)
            if verdict and (is_wrong(verdict) or verdict["score"] == 1):
                (wrong if is_wrong(verdict) else right).append(
                    fmean(elsewhere[response.sitting_id])
                )
        return right, wrong


def of(database: Database, assessment: Assessment, so_far: bool = False) -> Cohort:
    """With `so_far`, homework that most are still doing gives its attempts, and no `sitters`."""
    everyone = cohorts.sitters(database, assessment.id)
    finished = [each for each in everyone if not each.is_open]
    is_early = so_far and not assessment.is_exam and 2 * len(finished) < len(everyone)
    counted = {each.sitting_id for each in (everyone if is_early else finished)}
    pools, dealt = [slot.pool for slot in assessment.slots], defaultdict(list)
    for response in cohorts.responses(database, assessment) if counted else ():
        if response.sitting_id in counted and not (is_early and response.answers == "{}"):
            dealt[pools[response.number - 1], response.template].append(response)
    voided = defaultdict(set)
    for correction in assessment.corrections:
        if correction["kind"] == "void":
            voided[correction["template"]].add(correction["part"])
    items = [Item(*key, dealt[key], voided[key[1]]) for key in sorted(dealt)]
    return Cohort(assessment, [] if is_early else finished, len(everyone) - len(finished), items)


def is_wrong(verdict: Verdicts) -> bool:
    """An answer that a regrade accepted keeps its mistake's name, and is wrong no longer."""
    return verdict["status"] in ("incorrect", "partial")
