"""Each part's verdicts and named mistakes, counted without opening a paper."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from quizgen.course.statistics.cohort import Item, is_wrong
from quizgen.course.statistics.findings import Mistake, Part

_COUNTED_AS = {"correct": "right", "follow-through": "right", "partial": "partly_right"}


def skipped(item: Item) -> int:
    return sum(item.times[text] for text, parts in item.verdicts.items() if not parts)


def parts(item: Item, prompts: Mapping[str, str]) -> list[Part]:
    """Those in `prompts` come first, in its order."""
    found = {name: Part(name, prompt) for name, prompt in prompts.items()}
    told: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for text, verdicts in item.verdicts.items():
        times = item.times[text]
        for name, verdict in verdicts.items():
            part = found.get(name) or found.setdefault(name, Part(name, ""))
            status = _COUNTED_AS.get(verdict["status"], verdict["status"])
            setattr(part, status, getattr(part, status) + times)
            part.count += times
            part.mean += times * verdict["score"]
            if is_wrong(verdict) and verdict["mistake"]:
                told[name, verdict["mistake"]][verdict["feedback"]] += times
            elif is_wrong(verdict):
                part.unnamed += times
    for (name, mistake), feedback in sorted(told.items(), key=lambda e: (-e[1].total(), e[0])):
        commonest = min(feedback, key=lambda text: (-feedback[text], text))
        found[name].mistakes.append(Mistake(mistake, commonest, feedback.total()))
    for part in found.values():
        part.mean /= part.count or 1
    return [part for part in found.values() if part.count]
