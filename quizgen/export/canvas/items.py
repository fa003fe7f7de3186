"""One question as a QTI 1.2 `item`, in the forms that Canvas itself exports."""

from collections.abc import Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from hashlib import blake2b
from typing import NamedTuple
from xml.sax.saxutils import escape, quoteattr

from quizgen.export.canvas.wording import Wording, menu_name
from quizgen.export.fields import Alternative, ChoiceField, NumberField, TicksField
from quizgen.export.job import Report
from quizgen.export.lms_html import lms_inline_html
from quizgen.export.one_line import inline_one_line
from quizgen.export.standalone import PLACES, Question, numeral
from quizgen.render.markdown import printable

POINTS = "\0"
"""Stands for an item's points until its group's are known. No printable text holds it."""

_LONGEST_NAME = 255
# Canvas discards a text of over 16,384 characters, counted after it has lengthened the links.
_LONGEST_TEXT = 15_500
_RESPONSE = "response1"
_FULL_MARKS = '<setvar action="Set" varname="SCORE">100</setvar>'
_HALF = Decimal("0.5")


class _Marking(NamedTuple):
    type: str
    inputs: str
    conditions: str
    feedback: str = ""
    """`itemfeedback` elements."""
    if_wrong: str = ""
    """HTML for any wrong answer."""


class ItemWriter:
    def __init__(self, wording: Wording, report: Report) -> None:
        self.count = 0
        self.digest = blake2b(digest_size=10)
        """Of all that has been written."""
        self._wording = wording
        self._report = report

    def xml(self, question: Question) -> str | None:
        text = self._wording.text(question)
        if len(text) > _LONGEST_TEXT:
            self._report.left_out(question.where, "Its text is longer than Canvas allows.")
            return None
        self.count += 1
        code, variant = question.item.code, question.item.variant
        marking = _marking(question)
        # Canvas tells the kinds of feedback apart by these names.
        before, solution = _always("general_fb", self._wording.solution(question.item))
        after, if_wrong = _always("general_incorrect_fb", marking.if_wrong)
        title = name(f"{code} {variant.title}: {question.part}")
        xml = (
            f'<item ident="q{code}_{self.count}" title={quoteattr(title)}>'
            f"<itemmetadata><qtimetadata>{metadata('question_type', marking.type)}"
            f"{metadata('points_possible', POINTS)}</qtimetadata></itemmetadata>"
            f"<presentation>{_material(f'<div>{text}</div>')}{marking.inputs}</presentation>"
            "<resprocessing><outcomes>"
            '<decvar maxvalue="100" minvalue="0" varname="SCORE" vartype="Decimal"/></outcomes>'
            f"{before}{marking.conditions}{after}</resprocessing>"
            f"{solution}{if_wrong}{marking.feedback}</item>\n"
        )
        self.digest.update(xml.encode())
        return xml


def name(title: str) -> str:
    return printable(title)[:_LONGEST_NAME]


def metadata(label: str, entry: str) -> str:
    return (
        f"<qtimetadatafield><fieldlabel>{label}</fieldlabel>"
        f"<fieldentry>{entry}</fieldentry></qtimetadatafield>"
    )


def _marking(question: Question) -> _Marking:
    match question.cells:
        case (NumberField() as field,):
            return _number(field)
        case (TicksField(options),):
            ticks = (
                _picks(n) if option.right else f"<not>{_picks(n)}</not>"
                for n, option in enumerate(options, 1)
            )
            right = f"<and>{''.join(ticks)}</and>"
            return _choice("multiple_answers_question", "Multiple", options, right)
        case (ChoiceField(options, ""),):
            return _choice("multiple_choice_question", "Single", options, _picks(_right(options)))
    return _menus(question)


def _number(field: NumberField) -> _Marking:
    value, margin = field.value, _allowing_for_rounding(field)
    bounds = (
        f'<vargte respident="{_RESPONSE}">{numeral(value - margin)}</vargte>'
        f'<varlte respident="{_RESPONSE}">{numeral(value + margin)}</varlte>'
    )
    right = f"<or>{_picks(numeral(value))}<and>{bounds}</and></or>"
    inputs = (
        f'<response_str ident="{_RESPONSE}" rcardinality="Single">'
        '<render_fib fibtype="Decimal"><response_label ident="answer1"/></render_fib>'
        "</response_str>"
    )
    # Not as conditions: Canvas gives full marks for any number that has one.
    advice = "".join(
        f"<p>If you entered {_short(slip.value)}: {lms_inline_html(slip.feedback)}</p>"
        for slip in field.slips
    )
    return _Marking("numerical_question", inputs, _condition(right, _FULL_MARKS), if_wrong=advice)


def _allowing_for_rounding(field: NumberField) -> Decimal:
    """A margin that still holds a right answer once Canvas has rounded it."""
    value, margin = field.value, field.margin
    low = ((value - margin).scaleb(PLACES) - _HALF).to_integral_value(ROUND_CEILING)
    high = ((value + margin).scaleb(PLACES) + _HALF).to_integral_value(ROUND_FLOOR)
    return max(margin, value - low.scaleb(-PLACES), high.scaleb(-PLACES) - value)


def _short(number: Decimal) -> str:
    rounded = Decimal(f"{number:.{max(4, number.adjusted() + 1)}g}")
    return f"{'about ' * (rounded != number)}{numeral(rounded)}"


def _choice(type_: str, cardinality: str, options: Sequence[Alternative], right: str) -> _Marking:
    labels = conditions = feedback = ""
    for ident, option in enumerate(options, 1):
        labels += _label(ident, _material(lms_inline_html(option.text)))
        if option.feedback:
            conditions += _condition(_picks(ident), _shows(f"{ident}_fb"), go_on=True)
            feedback += _feedback(f"{ident}_fb", lms_inline_html(option.feedback))
    inputs = (
        f'<response_lid ident="{_RESPONSE}" rcardinality="{cardinality}">'
        f"<render_choice>{labels}</render_choice></response_lid>"
    )
    # Last, since Canvas keeps the score of the last condition that names an option.
    return _Marking(type_, inputs, conditions + _condition(right, _FULL_MARKS), feedback)


def _menus(question: Question) -> _Marking:
    menus = [cell for cell in question.cells if isinstance(cell, ChoiceField)]
    inputs = conditions = advice = ""
    used = earned = 0
    for place, menu in enumerate(menus, 1):
        blank = menu_name(question, menu)
        labels = "".join(
            _label(ident, _material(inline_one_line(option.text), "plain"))
            for ident, option in enumerate(menu.options, used + 1)
        )
        inputs += (
            f'<response_lid ident="response_{blank}">{_material(blank, "plain")}'
            f"<render_choice>{labels}</render_choice></response_lid>"
        )
        share = 10_000 * place // len(menus) - earned
        adds = f'<setvar action="Add" varname="SCORE">{share / 100:.2f}</setvar>'
        right = _picks(used + _right(menu.options), f"response_{blank}")
        conditions += _condition(right, adds, go_on=True)
        # Canvas imports no feedback for a menu's options.
        advice += "".join(
            f"<p>If you first went wrong at {menu.label}, with {lms_inline_html(option.text)}: "
            f"{lms_inline_html(option.feedback)}</p>"
            for option in menu.options
            if option.feedback
        )
        used, earned = used + len(menu.options), earned + share
    return _Marking("multiple_dropdowns_question", inputs, conditions, if_wrong=advice)


def _right(options: Sequence[Alternative]) -> int:
    return next(ident for ident, option in enumerate(options, 1) if option.right)


def _always(ident: str, html: str) -> tuple[str, str]:
    """The condition that shows some feedback, and that feedback."""
    if not html:
        return "", ""
    return _condition("<other/>", _shows(ident), go_on=True), _feedback(ident, html)


def _condition(test: str, action: str, *, go_on: bool = False) -> str:
    return (
        f'<respcondition continue="{"Yes" if go_on else "No"}">'
        f"<conditionvar>{test}</conditionvar>{action}</respcondition>"
    )


def _picks(answer: int | str, response: str = _RESPONSE) -> str:
    return f'<varequal respident="{response}">{answer}</varequal>'


def _shows(ident: str) -> str:
    return f'<displayfeedback feedbacktype="Response" linkrefid="{ident}"/>'


def _feedback(ident: str, html: str) -> str:
    return f'<itemfeedback ident="{ident}"><flow_mat>{_material(html)}</flow_mat></itemfeedback>'


def _label(ident: int, material: str) -> str:
    return f'<response_label ident="{ident}">{material}</response_label>'


def _material(text: str, kind: str = "html") -> str:
    return f'<material><mattext texttype="text/{kind}">{escape(text)}</mattext></material>'
