"""What an instructor asks for when a question was wrong, and the correction that it leaves."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from flint import fmpq

from quizgen.answers.number import NumberKey
from quizgen.answers.numeric import NumericKey
from quizgen.answers.selection import SetKey
from quizgen.answers.tolerance import Tolerance
from quizgen.banks.fixed import staff_title
from quizgen.course.assessing.judging import Correction, widest
from quizgen.course.errors import Invalid
from quizgen.errors import quoted, suggest
from quizgen.formula.arithmetic import ZERO, centre
from quizgen.formula.typed import Refusal
from quizgen.render.words import in_words
from quizgen.store.values import digest, to_json
from quizgen.variant import Part, Variant

STANDING = ("void", "tolerance", "accept", "compensate")
"""The kinds that leave a correction, which holds for later work too."""
KINDS = (*STANDING, "recompute", "override", "withdraw")

_BOUNDS = {"abs": (fmpq(10**9), "a billion"), "rel": (fmpq(1, 2), "50%")}


class Remedy(NamedTuple):
    kind: str
    template: str = ""
    part: str = ""
    abs: str = ""
    rel: str = ""
    mistake: str = ""
    answer: str = ""
    option: str = ""
    """Of a part with several to tick: it then counts as right, ticked or not."""
    percent: int = 100
    variant: str = ""
    """Whose mark to override; or the variant with whose numbers alone to accept an answer."""
    points: float | None = None
    """None lifts an override."""
    correction: str = ""
    """The id of one to withdraw."""


def correction_for(
    remedy: Remedy, variants: Sequence[Variant], standing: Iterable[Correction]
) -> Correction:
    """`variants` are all that it may bear on. It replaces any that is standing with its id."""
    target = {"kind": remedy.kind, "template": remedy.template, "part": remedy.part}
    parts = [part for variant in variants for part in variant.parts if part.name == remedy.part]
    if remedy.kind == "compensate" and remedy.part:
        raise Invalid("Marks are given back for a whole question, so name no part.", "part")
    if not parts and (remedy.part or remedy.kind not in ("void", "compensate")):
        advice = suggest(remedy.part, dict.fromkeys(p.name for v in variants for p in v.parts))
        problem = f"There is no part {quoted(remedy.part)}." if remedy.part else "Name a part."
        raise Invalid(f"{problem} {advice}", "part")
    where = named(variants[0]) + (f", part {remedy.part}" if remedy.part else "")
    terms: dict[str, Any] = {}
    if remedy.kind == "accept":
        accepted, words = _accepted(remedy, parts)
        if remedy.variant and variants[0].parameters:
            accepted["parameters"] = variants[0].parameters
            where += ", for one set of numbers"
        target |= accepted
        terms = {"percent": remedy.percent}
        words += f" for {remedy.percent}% of the marks" * (remedy.percent < 100)
    correction_id = digest(to_json(target))[:16]
    if remedy.kind == "tolerance":
        tolerance = _tolerance(remedy, parts)
        for earlier in (each for each in standing if each["id"] == correction_id):
            tolerance = widest(tolerance, Tolerance.load(earlier))
        terms, words = tolerance.to_dict(), f"marked {tolerance.words()}"
    if remedy.kind == "compensate":
        if not 1 <= remedy.percent <= 99:
            raise Invalid("Give back from 1 to 99 percent, or else void it.", "percent")
        terms, words = {"percent": remedy.percent}, f"{remedy.percent}% of lost marks given back"
    if remedy.kind == "void":
        words = "void, with full marks for everyone"
    return {"id": correction_id, **target, **terms, "summary": f"{where}: {words}"}


def named(variant: Variant) -> str:
    return f"“{staff_title(variant.title, variant.text)}”"


def _accepted(remedy: Remedy, parts: Sequence[Part]) -> tuple[dict[str, Any], str]:
    if [remedy.mistake, remedy.answer.strip(), remedy.option].count("") != 2:
        raise Invalid("Give one thing to accept: a mistake, an answer or an option.", "answer")
    if not 1 <= remedy.percent <= 100:
        raise Invalid("The share of the marks is from 1 to 100 percent.", "percent")
    if name := remedy.mistake:
        known = dict.fromkeys(mistake.name for part in parts for mistake in part.mistakes)
        if name not in known:
            advice = suggest(name, known)
            raise Invalid(f"This part has no mistake {quoted(name)}. {advice}", "mistake")
        return {"mistake": name}, f"the mistake {name} is accepted"
    if label := remedy.option:
        for part in parts:
            if isinstance(part.key, SetKey) and label in part.key.labels:
                words = quoted(in_words(part, label), 120)
                return {"option": label}, f"{words} is accepted, ticked or not"
        raise Invalid(f"This part has no option {quoted(label)} among several to tick.", "option")
    answer, why = remedy.answer.strip(), ""
    for part in parts:
        try:
            part.key.read(answer)
        except Refusal as refusal:
            why = why or str(refusal)
        else:
            return {"answer": answer}, f"{quoted(in_words(part, answer), 120)} is accepted"
    raise Invalid(f"That answer cannot be read: {why}", "answer")


def _tolerance(remedy: Remedy, parts: Sequence[Part]) -> Tolerance:
    keys = [part.key for part in parts if isinstance(part.key, NumericKey)]
    if not keys:
        raise Invalid("This part is not made of numbers, so it has no tolerance.", "part")
    asked = Tolerance(_bound("abs", remedy.abs), _bound("rel", remedy.rel))
    if all(widest(key.tolerance, asked) == key.tolerance for key in keys):
        now = keys[0].tolerance.words()
        raise Invalid(f"This part is marked {now}. Give a wider tolerance than that.", "abs")
    return asked


def _bound(name: str, typed: str) -> fmpq:
    most, in_full = _BOUNDS[name]
    try:
        bound = centre(NumberKey(value=ZERO).read(typed)) if typed.strip() else ZERO
    except Refusal as refusal:
        raise Invalid(f"That tolerance cannot be read: {refusal}", name) from None
    if not 0 <= bound <= most or bound.height_bits() > 128:
        raise Invalid(f"That tolerance must be a short number from 0 to {in_full}.", name)
    return bound
