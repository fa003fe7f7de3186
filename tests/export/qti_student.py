"""Enters a part's answers in a QTI item, going by what the item shows and never by its key."""

import math
import re
from fractions import Fraction

from flint import fmpq
from lxml import etree

from quizgen.formula.arithmetic import centre
from quizgen.render.html import to_inline_html
from tests.export.qti_reader import INTERACTIONS, text_of
from tests.export.samples import as_markdown


def exact(value) -> Fraction:
    return Fraction(str(centre(value)))


def right_responses(item, variant) -> dict:
    pairs = zip(item.parts, variant.parts, strict=True)
    return {k: v for shown, part in pairs for k, v in enter(shown, part, part.answer).items()}


def enter(shown, part, answer: str) -> dict:
    """The responses that stand for a typed answer, by their identifiers."""
    boxes = list(shown.iter(*INTERACTIONS))
    key = part.key
    if boxes[0].tag == "textentryinteraction":
        values = _numbers(shown, key, key.value if answer == part.answer else key.read(answer))
    elif "Choose a right answer from these." in text_of(shown):
        values = [_option(boxes[0], _whole_answer(part, answer))]
    else:
        texts = [_label_text(part, label) for label in key.read_labels(answer)]
        if key.kind == "choice":
            values = [_option(boxes[0], *texts)]
        elif key.kind == "sequence":
            values = [_option(*pair) for pair in zip(boxes, texts[key.given :], strict=False)]
            for box in boxes[len(values) :]:
                values.append(_option(box, "(no more)") if "(no more)" in text_of(box) else None)
        else:
            values = [[_option(boxes[0], text) for text in texts or ["None of these"]]]
    return {box.get("responseidentifier"): x for box, x in zip(boxes, values, strict=True)}


def _numbers(shown, key, reading) -> list[Fraction]:
    prompt = text_of(shown[0]).replace("−", "-")
    if key.kind == "expression":
        stated = re.findall(r"=([\d./]+)", prompt.rpartition("your expression at")[2])
        values = [fmpq(*Fraction(each.rstrip(".")).as_integer_ratio()) for each in stated]
        return [exact(reading.evaluate(dict(zip(key.domain.variables, values, strict=True))))]
    if key.kind in ("integer", "number"):
        return [exact(reading)]
    entries = [exact(entry) for entry in reading]
    if key.kind == "direction":
        anchor = entries[int(re.search(r"entry (\d+) positive", prompt)[1]) - 1]
        length = Fraction(math.copysign(math.hypot(*entries), anchor)) or 1
        return [entry / length for entry in entries]
    return list(entries)


def _whole_answer(part, answer: str) -> str:
    if not hasattr(part.key, "labels"):
        return f"${part.key.latex(answer)}$"
    return " ".join(_label_text(part, label) for label in part.key.read_labels(answer)) or "None"


def _label_text(part, label: str) -> str:
    return dict(part.options).get(label) or as_markdown(label)


def _option(box, markdown: str) -> str:
    def gist(element):
        return re.sub("[\\s,;\u00af\u0332]", "", text_of(element))

    wanted = gist(etree.fromstring(f"<p>{to_inline_html(markdown)}</p>"))
    (found,) = [choice.get("identifier") for choice in box if gist(choice) == wanted]
    return found
