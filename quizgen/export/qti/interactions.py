"""What a student sees of one part: its prompt, and the boxes or options to answer with."""

from collections.abc import Iterator, Sequence

from quizgen.export.fields import ChoiceField, Field, Lowered, NumberField, TicksField
from quizgen.export.qti import xhtml
from quizgen.export.qti.dialect import Dialect
from quizgen.export.qti.scoring import option_id

_BOX_WIDTH = 15
"""The same for every key, so that it is no clue."""
_BOXES_IN_A_LINE = 6


def part_body(
    qti: Dialect, part: Lowered, label: str, responses: Iterator[str], shuffle: bool
) -> str:
    """`responses` names each of the part's fields in turn."""
    prompt = xhtml.paragraph(part.prompt, f"<strong>{label}</strong> " if label else "")
    instructions = f"<p><small>{xhtml.text(part.instructions)}</small></p>"
    first = part.fields[0]
    if isinstance(first, NumberField):
        answer = _boxes(qti, part.rows, responses)
    elif isinstance(first, ChoiceField) and first.label:
        answer = _positions(qti, part.rows[0], responses)
    else:
        answer = _options(qti, first, next(responses), shuffle)
    return f'<div class="qg-part">{prompt}{instructions * bool(part.instructions)}{answer}</div>'


def _boxes(qti: Dialect, rows: Sequence[Sequence[Field | str]], responses: Iterator[str]) -> str:
    def shown(cell: Field | str) -> str:
        assert isinstance(cell, NumberField)
        return qti.tag(
            "textEntryInteraction",
            responseIdentifier=next(responses),
            expectedLength=_BOX_WIDTH,
            class_=f"qti-input-width-{_BOX_WIDTH if len(rows[0]) < _BOXES_IN_A_LINE else 6}",
            **({"placeholderText": cell.label} if cell.label else {}),
        )

    if len(rows) == 1:
        return f"<p>{', '.join(map(shown, rows[0]))}</p>"
    lines = ["".join(f"<td>{shown(cell)}</td>" for cell in row) for row in rows]
    body = "".join(f"<tr>{line}</tr>" for line in lines)
    return f'<table class="qg-entries"><tbody>{body}</tbody></table>'


def _positions(qti: Dialect, cells: Sequence[Field | str], responses: Iterator[str]) -> str:
    """Drop-down lists, unless an option has maths or other markup, which those cannot hold."""
    shown = []
    for number, cell in enumerate(cells, 1):
        if isinstance(cell, str):
            shown.append(f'<span class="qg-position">{number}. {xhtml.text(cell)}</span> ')
            continue
        assert isinstance(cell, ChoiceField)
        texts = [xhtml.inline(option.text) for option in cell.options]
        if any("<" in text for text in texts):
            shown.append(f"<p>Position {number}</p>{_options(qti, cell, next(responses), False)}")
            continue
        choices = [qti.tag("inlineChoice", t, identifier=option_id(n)) for n, t in enumerate(texts)]
        menu = qti.tag(
            "inlineChoiceInteraction", *choices, responseIdentifier=next(responses), shuffle="false"
        )
        shown.append(f'<span class="qg-position">{number}. {menu}</span> ')
    return f"<div>{''.join(shown)}</div>"


def _options(qti: Dialect, field: ChoiceField | TicksField, response: str, shuffle: bool) -> str:
    ticks = isinstance(field, TicksField)
    choices = [
        qti.tag(
            "simpleChoice",
            xhtml.inline(option.text),
            identifier=option_id(place),
            # "None of these" stays last.
            **({"fixed": "true"} if ticks and option is field.options[-1] else {}),
        )
        for place, option in enumerate(field.options)
    ]
    return qti.tag(
        "choiceInteraction",
        *choices,
        responseIdentifier=response,
        shuffle=str(shuffle).lower(),
        maxChoices=0 if ticks else 1,
        # A player's own A, B, C would be confused with options such as the nodes of a graph.
        class_="qti-labels-none",
    )
