"""Whether a part's key is in doubt, or the part was only hard.

A hard part and a wrong key both leave few students right. But those who get a hard part right are
the abler ones, and a small class, or a long paper, gives a few lopsided counts by chance.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean

from quizgen.course.statistics.findings import Flag, Part
from quizgen.course.statistics.shares import FEW

MOST_ALIKE, ALIKE_BEYOND_DOUBT, FEWEST_RIGHT = 0.7, 0.8, 0.1
# What a fair part may be like, and the chance anywhere on a paper that it looks worse than that.
_EVEN_SPLIT, _ALIKE_RISK = 0.5, 0.01
_HARD, _FEW_RIGHT_RISK = 0.2, 0.025


def flag(
    part: Part, mistakes: Mapping[str, tuple[int, int]], lead: float, templates: int
) -> Flag | None:
    """`mistakes` has how many made each, and how many could. `lead` is as `lead_of` gives it."""
    for count, out_of, found in _alike(part, mistakes):
        least = ALIKE_BEYOND_DOUBT if lead > 0 else MOST_ALIKE
        if count >= least * out_of and _is_rare(
            out_of - count, out_of, _EVEN_SPLIT, _ALIKE_RISK / templates
        ):
            return found
    # With a wrong formula, each student's right answer differs from the key in its own way.
    if (
        part.right <= FEWEST_RIGHT * part.answered
        and lead <= 1
        and _is_rare(part.right, part.answered, _HARD, _FEW_RIGHT_RISK / templates)
    ):
        said = f"{part.right:,} of the {part.answered:,} who answered the part “{part.name}”"
        return Flag("few-right", f"{said} agree with its key.", part.name)
    return None


def lead_of(right: Sequence[float], wrong: Sequence[float]) -> float:
    """By how many standard errors those who were right did better on the other questions."""
    if not (right and wrong):
        return 0.0
    mean = fmean(both := [*right, *wrong])
    error = math.sqrt(sum((each - mean) ** 2 for each in both) / len(right) / len(wrong))
    return (fmean(right) - fmean(wrong)) / error if error > 1e-9 else 0.0


def chance_of_at_most(count: int, out_of: int, share: float) -> float:
    """The binomial distribution, by logarithms, since a class may be thousands."""
    return sum(
        math.exp(
            (math.lgamma(out_of + 1) - math.lgamma(n + 1) - math.lgamma(out_of - n + 1))
            + (n * math.log(share) + (out_of - n) * math.log(1 - share))
        )
        for n in range(count + 1)
    )


def _is_rare(count: int, out_of: int, share: float, risk: float) -> bool:
    return out_of >= FEW and chance_of_at_most(count, out_of, share) < risk


def _alike(part: Part, mistakes: Mapping[str, tuple[int, int]]) -> Iterator[tuple[int, int, Flag]]:
    """Each way in which several were wrong: how many, out of how many, and the flag for it."""

    def counted(count: int, out_of: int, did: str, **remedy: str | None) -> tuple[int, int, Flag]:
        message = f"{count:,} of {out_of:,} {did}"
        return count, out_of, Flag("same-wrong-answer", message, part.name, **remedy)

    where = f"in the part “{part.name}”"
    for option in part.options:
        did = f"disagree with the key about “{option.text}”"
        yield counted(option.misjudged, option.offered, did, option=option.label)
    for wrong in part.wrong_answers:
        did = f"went wrong in the same way {where}: {mid_sentence(wrong.description)}."
        yield counted(wrong.count, wrong.out_of, did, answer=wrong.answer)
    for name, (made, could) in mistakes.items():
        did = f"gave the answer that is marked as the mistake {name}, {where}."
        yield counted(made, could, did, mistake=name)


def mid_sentence(description: str) -> str:
    return description[:1].lower() + description[1:]
