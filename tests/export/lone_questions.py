"""A student who sits questions that stand alone, working from the Variant and the text on show."""

import math
import re
from dataclasses import dataclass, field
from fractions import Fraction

from flint import fmpq

from quizgen.formula.arithmetic import centre
from quizgen.variant import Part

PLACE = re.compile(r"one item of the answer: (\d+)\w\w (\w+)(?:, (\d+)\w\w column)?\.")
SCALE = re.compile(r"Multiply your answer by (1000|\\\(10\^\{\d+\}\\\)|10[⁰¹²³⁴-⁹]+),")
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")


@dataclass
class Asked:
    """What an importer made of one question."""

    code: str
    text: str
    """As a student reads it."""
    bounds: tuple[Fraction, Fraction] | None = None
    menus: list[list[tuple[str, bool]]] = field(default_factory=list)
    ticks: bool = False
    places: int | None = None
    """To which the LMS rounds an entry."""

    def accepts(self, number: Fraction) -> bool:
        entered = number if self.places is None else round(number, self.places)
        return self.bounds[0] <= entered <= self.bounds[1]

    @property
    def scale(self) -> int:
        if not (found := SCALE.search(self.text)):
            return 1
        digits = re.sub(r"\D", "", found[1].translate(_SUPERSCRIPTS))
        return 1000 if digits == "1000" else 10 ** int(digits[2:])


def exact(value) -> Fraction:
    middle = centre(value)
    return Fraction(int(middle.p), int(middle.q))


def number_for(asked: Asked, part: Part, reading) -> Fraction:
    """What someone whose whole answer is `reading` enters."""
    if part.key.kind == "expression":
        at = asked.text.rpartition("your expression at")[2].partition("Enter a")[0]
        sizes = [fmpq(*Fraction(x).as_integer_ratio()) for x in re.findall(r"= ([\d.]+\d|\d)", at)]
        point = dict(zip(part.key.domain.variables, sizes, strict=False))
        return exact(reading.evaluate(point)) * asked.scale
    if not isinstance(reading, tuple):
        return exact(reading) * asked.scale
    entries = [exact(entry) for entry in reading]
    if part.key.kind == "direction":
        anchor = entries[int(re.search(r"entry (\d+) positive", asked.text)[1]) - 1]
        length = Fraction(math.copysign(math.hypot(*entries), anchor))
        entries = [entry / length for entry in entries]
    first, _, column = PLACE.search(asked.text).groups()
    place = (int(first) - 1) * part.key.shape[1] + int(column) if column else int(first)
    return entries[place - 1] * asked.scale


def stated_margin(asked: Asked, right: Fraction) -> Fraction:
    stated = re.findall(r"Enter a decimal, marked to within (.*?)\.(?: |$)", asked.text)
    bounds = re.findall(r"([\d.e-]*\d)(%?)", stated[-1]) if stated else []
    sizes = [Fraction(x) * (abs(right) / 100 if percent else asked.scale) for x, percent in bounds]
    return max(sizes, default=Fraction(0))


def gets_full_marks(asked: Asked, part: Part, answer: str, shown) -> bool:
    """`shown` gives the text that the format displays for some Markdown."""
    key = part.key
    reading = key.read(answer)
    if asked.bounds:
        return asked.accepts(number_for(asked, part, reading))
    if "Choose a right answer from these." in asked.text:
        return _bare(shown(_whole_answer(part, answer))) in {
            _bare(text) for text, right in asked.menus[0] if right
        }
    labels = [*([option.label for option in part.options] or key.labels), None]
    right = [
        {label for label, (_, is_right) in zip(labels, menu, strict=False) if is_right}
        for menu in asked.menus
    ]
    if asked.ticks:
        return right == [set(reading) or {None}]
    if key.kind == "choice":
        return reading in right[0]
    start = int(found[1]) - 1 if (found := PLACE.search(asked.text)) else key.given
    padded = [*reading, *[None] * (start + len(right))]
    return all(label in menu for label, menu in zip(padded[start:], right, strict=False))


def check_marking(questions: list[Asked], part: Part, shown) -> None:
    """`questions` are all that were exported for this part of one variant."""
    for asked in questions:
        assert gets_full_marks(asked, part, part.answer, shown), asked
        if asked.bounds:
            _check_tolerance(asked, part)
        elif not asked.ticks:
            assert all(sum(right for _, right in menu) == 1 for menu in asked.menus), asked
    for mistake in part.mistakes:
        passes = [gets_full_marks(asked, part, mistake.answer, shown) for asked in questions]
        assert not all(passes), (mistake, questions)


def _check_tolerance(asked: Asked, part: Part) -> None:
    right = number_for(asked, part, part.key.value)
    margin = stated_margin(asked, right)
    if any(getattr(part.key, "tolerance", ())):
        own = exact(part.key.tolerance.around(fmpq(*(right / asked.scale).as_integer_ratio())))
        assert margin == own * asked.scale, asked
    assert margin == 0 or margin >= Fraction("0.0001"), asked
    rounding = Fraction("0.0001") if asked.places or not margin else 0
    for side in (-1, 1):
        assert asked.accepts(right + side * margin * Fraction("0.999")), asked
        assert not asked.accepts(right + side * (margin * Fraction("1.001") + rounding)), asked


def _whole_answer(part: Part, answer: str) -> str:
    if not hasattr(part.key, "labels"):
        return f"${part.key.latex(answer)}$"
    texts = dict(part.options)
    return " ".join(texts.get(label, label) for label in part.key.read_labels(answer)) or "None"


def _bare(text: str) -> str:
    return re.sub(r"[\s\\()$*`,;\u2060]", "", text)
