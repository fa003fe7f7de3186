"""Parts as the text of a cloze, with a gap such as `{1:NUMERICAL:=0.5:0.01}` for each field."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import ceil, gcd, lcm

from quizgen.export.fields import ChoiceField, Field, Lowered, NumberField, TicksField
from quizgen.export.job import Report
from quizgen.export.lms_html import lms_inline_html, lms_text

Rows = tuple[tuple[Field | str, ...], ...]

# The weights add up to the question's mark, for which Moodle's database has five digits.
_LARGEST_TOTAL = 50_000
_LIKE_A_GAP = re.compile(r"\{(?=#\d|\d*:)")
_NOT_FOR_A_MENU = re.compile(r"<|\\\(|\$\$")
_TICKS_WARNING = "<div><small>Wrong choices cancel right ones.</small></div>"
# A box is as wide as its longest answer, which would hint at the key. So all the boxes of a part
# get one more wrong answer, of one of these two lengths.
_NARROW, _WIDE = "-0.99999", "-0.99999999999999"


def outside_gaps(html: str) -> str:
    return _LIKE_A_GAP.sub("&#123;", html)


def parts_html(parts: Sequence[Lowered], template: str, report: Report) -> str:
    weights, exact = _gap_weights(tuple([(part.weight, len(part.fields)) for part in parts]))
    if not exact:
        report.changed(template, "The weights of its parts were rounded, as Moodle requires.")
    return "".join(
        [
            _part(part.prompt, part.instructions, part.rows, weight)
            for part, weight in zip(parts, weights, strict=True)
        ]
    )


@lru_cache(maxsize=256)
def _gap_weights(parts: tuple[tuple[float, int], ...]) -> tuple[list[int], bool]:
    """From each part's weight and number of gaps, the least whole weights in that proportion."""
    shares = [Fraction(f"{weight:.12g}") / gaps for weight, gaps in parts]
    scale = Fraction(lcm(*(s.denominator for s in shares)), gcd(*(s.numerator for s in shares)))
    largest = _LARGEST_TOTAL / Fraction(sum(weight for weight, _ in parts))
    return [max(round(share * min(scale, largest)), 1) for share in shares], scale <= largest


@lru_cache(maxsize=512)
def _part(prompt: str, instructions: str, rows: Rows, weight: int) -> str:
    return f"{_heading(prompt, instructions)}{_answer(rows, weight)}</div>"


@lru_cache(maxsize=1024)
def _heading(prompt: str, instructions: str) -> str:
    advice = f"<div><small>{lms_text(instructions)}</small></div>" if instructions else ""
    return outside_gaps(f'<div style="margin:1em 0"><div>{lms_inline_html(prompt)}</div>{advice}')


def _answer(rows: Rows, weight: int) -> str:
    first = rows[0][0]
    if isinstance(first, NumberField) and not first.label:
        return _number(first, weight, _filler([first]))
    numbers = [cell for row in rows for cell in row if isinstance(cell, NumberField)]
    if not numbers:
        return _choices(rows[0], weight)
    filler = _filler(numbers)
    lines = (
        "".join(
            f'<td style="padding:2px 4px;text-align:center">{_number(cell, weight, filler)}</td>'
            for cell in row
            if isinstance(cell, NumberField)
        )
        for row in rows
    )
    body = "".join(f"<tr>{line}</tr>" for line in lines)
    return f'<div style="overflow-x:auto"><table><tbody>{body}</tbody></table></div>'


def _filler(fields: Sequence[NumberField]) -> str:
    for field in fields:
        for value, *_ in (field, *field.slips):
            if len(str(value)) > len(_NARROW):
                return _WIDE
    return _NARROW


def _number(field: NumberField, weight: int, filler: str) -> str:
    # The key goes first, since the first answer that matches is the one that counts.
    slips = "".join(
        [f"~%0%{x!s}:{margin!s}#{_inside_gap(text)}" for x, margin, text in field.slips]
    )
    return f"{{{weight}:NUMERICAL:={field.value!s}:{field.margin!s}{slips}~%0%{filler}}}"


def _choices(cells: Sequence[Field | str], weight: int) -> str:
    """One list of options, or the positions of a sequence."""
    items = []
    for cell in cells:
        if isinstance(cell, str):
            items.append(outside_gaps(lms_text(cell)))
        elif not isinstance(cell, NumberField):
            items.append(_options(cell, weight))
    if len(items) == 1:
        return items[0]
    return f"<ol>{''.join(f'<li>{item}</li>' for item in items)}</ol>"


def _options(field: ChoiceField | TicksField, weight: int) -> str:
    if isinstance(field, TicksField):
        # By Moodle's own rule, ticking all could earn most of the marks. By this one it earns 0,
        # even without "None of these".
        others = sum(not option.right for option in field.options) - 1
        kind, wrong = "MULTIRESPONSE", f"%-{ceil(100 / max(others, 1))}%"
    else:
        # A drop-down menu keeps a sequence short, but cannot show maths or markup.
        shown = "".join(lms_inline_html(option.text) for option in field.options)
        in_menu = field.label and not _NOT_FOR_A_MENU.search(shown)
        kind, wrong = "MULTICHOICE" if in_menu else "MULTICHOICE_V", "%0%"
    answers = (
        f"{'=' if right else wrong}{_inside_gap(text) or '&nbsp;'}"
        + (f"#{_inside_gap(feedback)}" if feedback else "")
        for text, right, feedback in field.options
    )
    gap = f"{{{weight}:{kind}:{'~'.join(answers)}}}"
    return _TICKS_WARNING + gap if isinstance(field, TicksField) else gap


@lru_cache(maxsize=4096)
def _inside_gap(markdown: str) -> str:
    r"""Moodle decodes entities once, then turns `\}` and `\#` into `}` and `#`. `~` has no escape.

    No `#` is left bare, even in an entity, since some versions take it for the start of feedback.
    """
    html = lms_inline_html(markdown).replace("~", "&#126;")
    return html.replace("&", "&amp;").replace("}", r"\}").replace("#", r"\#")
