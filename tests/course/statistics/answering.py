"""Exams part by part: who is right, who leaves a blank, and which wrong answer the others give."""

from typing import NamedTuple

import numpy as np

from quizgen.course.statistics import doubts
from quizgen.course.statistics.findings import Part
from tests.course.statistics.simulated import Exam, sigmoid

DESIGNS = {
    "one paper": {"templates": 1},
    "pools of 3": {"templates": 3},
    "one hard paper": {"templates": 1, "ease": 0.0},
    "hard pools of 3": {"templates": 3, "ease": 0.0},
}
BLANK, RIGHT, ALONE = -1, 0, 1
"""Higher codes are answers that others give too: named mistakes, 0, the sign, or other options."""
POOLS, GIVES_UP = 10, 0.2


class Asked(NamedTuple):
    """One part of one template."""

    item: int
    given: np.ndarray
    rest: np.ndarray
    """Each of those students' mean score on the other questions."""


def sit(chance, students, templates, ease=0.9, wrong_key=None):
    """Every paper has one question that about a fifth get right, and its others vary widely.

    `wrong_key` is planted in template 0: the "formula" of a number, or the "option" of a choice.
    """
    ability, scores = chance.normal(size=students), np.zeros((students, POOLS))
    dealt, parts = chance.integers(templates, size=scores.shape) + templates * np.arange(POOLS), []
    for pool in range(POOLS):
        level = -1.7 if pool == POOLS - 1 else chance.normal(ease, 0.7)
        odds = level + chance.uniform(0.6, 1.5) * ability + chance.normal(0, 0.6, students)
        count = chance.integers(1, 5)
        for part in range(count):
            options = chance.choice([0, 4, 2], p=[0.75, 0.2, 0.05])
            if is_planted := wrong_key and pool == part == 0:
                options = 4 * (wrong_key == "option")
            given = _answers(chance, odds + chance.normal(0, 0.4), options)
            if is_planted:
                given = np.where(dealt[:, 0] == 0, _miskeyed(chance, given, options), given)
            scores[:, pool] += (given == RIGHT) / count
            parts.append((pool, given))
    rest = (scores.sum(1, keepdims=True) - scores) / (POOLS - 1)
    items = {int(id): (int(id) // templates, dealt == id) for id in np.unique(dealt)}
    asked = [
        Asked(id, given[had], rest[had, pool])
        for pool, given in parts
        for id in range(pool * templates, (pool + 1) * templates)
        if (had := (dealt[:, pool] == id) & (given != BLANK)).any()
    ]
    return Exam(scores, np.ones(scores.shape), [*range(POOLS)], items, 0.0), asked


def doubted(exam, asked):
    """The templates that get either flag for a wrong key."""
    found = []
    for item, given, rest in asked:
        counts = np.bincount(given, minlength=3).tolist()
        part = Part("", "", right=counts[RIGHT], incorrect=len(given) - counts[RIGHT])
        if 2 * part.right < part.answered:
            lead = doubts.lead_of(rest[given == RIGHT].tolist(), rest[given != RIGHT].tolist())
            if doubts.flag(part, {"": (max(counts[2:]), len(given))}, lead, len(exam.items)):
                found.append(item)
    return found


def _answers(chance, odds, options):
    """Wrong answers fall unevenly: a number's favourite often takes half, and sometimes 80%."""
    students = len(odds)
    if options:
        lure = chance.dirichlet([1.5] * (options - 1))
        wrong = 2 + chance.choice(options - 1, students, p=lure)
        # Half of those who do not know are misled, and half guess.
        guess = chance.choice([RIGHT, *range(2, options + 1)], students)
        wrong = np.where(chance.random(students) < 0.5, guess, wrong)
    else:
        lure = chance.dirichlet([1.5, 2, 0.7, 0.5, 0.3])
        wrong = ALONE + chance.choice(len(lure), students, p=lure)
        wrong[chance.random(students) < GIVES_UP] = BLANK
    return np.where(chance.random(students) < sigmoid(odds), RIGHT, wrong)


def _miskeyed(chance, given, options):
    """The key is one of the wrong answers. A formula's truth is then another for each student."""
    key, truth = (chance.integers(2, 5), 9) if options else (4, ALONE)
    return np.select([given == key, given == RIGHT], [RIGHT, truth], given)
