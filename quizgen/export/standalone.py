"""For an LMS that grades one number an item: each part as a question that needs no other."""

import re
from dataclasses import replace
from decimal import Decimal
from itertools import zip_longest
from typing import NamedTuple
from zlib import crc32

from quizgen.answers.sequence import SequenceKey
from quizgen.banks.dealing import Item
from quizgen.export.fields import ChoiceField, Field, Lowered, NumberField
from quizgen.export.job import Report
from quizgen.export.lowering import lower
from quizgen.variant import Attachment, NamedMistake, Part, Variant

PLACES = 4
"""Canvas rounds what a student enters to this many decimals."""
CONTEXT = "Earlier steps of this problem, for context. Do not answer them here."

_LEAST_MARGIN = Decimal(1).scaleb(-PLACES)
_FLOAT_DIGITS = 15
_LONGEST_FILE_NAME = 80


class Question(NamedTuple):
    """Shown after the variant's text, figures and attachments."""

    item: Item
    part: str
    earlier: tuple[Part, ...]
    """All that come before, since any prompt may lean on any of them. Show no key of theirs."""
    prompt: str
    """Markdown."""
    task: str
    """Markdown: which entry to give, and at what scale. It may be empty."""
    instructions: str
    """Plain text."""
    cells: tuple[Field | str, ...]
    """One field, unless a sequence is kept whole. A choice has just one right option."""

    @property
    def where(self) -> str:
        return f"{self.item.variant.template}: {self.part}"


class Step(NamedTuple):
    """One part of one variant. Any of its questions can stand for it."""

    weight: float
    questions: list[Question]


def stand_alone(item: Item, report: Report, *, whole_sequences: bool) -> list[Step]:
    variant = item.variant
    if len(variant.parts) > 1:
        report.changed(
            "",
            "Each part is a question of its own, which repeats the text and the earlier prompts. "
            "A student's questions come from different variants.",
        )
    steps = []
    for lowered in lower(variant, report):
        earlier = variant.parts[: variant.parts.index(variant.part(lowered.name))]
        instructions = lowered.instructions.replace("Enter each as", "Enter")
        whole = Question(item, lowered.name, earlier, lowered.prompt, "", instructions, ())
        first, *others = lowered.fields
        if whole_sequences and isinstance(first, ChoiceField) and first.label:
            steps.append(Step(lowered.weight, [whole._replace(cells=lowered.rows[0])]))
            continue
        if others:
            report.changed(whole.where, "A student is asked for one entry or position of it.")
        asked = (_ask(whole, field, report) for field in _telling(item, lowered))
        if questions := [question for question in asked if question]:
            steps.append(Step(lowered.weight, questions))
    return steps


def _telling(item: Item, lowered: Lowered) -> list[Field]:
    """As few fields as will catch every named mistake, so that a big matrix counts as one part."""
    fields = lowered.fields
    if len(fields) == 1:
        return fields
    turn = crc32(f"{item.code} {lowered.name}".encode()) % len(fields)
    by_label = {_label(field): field for field in fields[turn:] + fields[:turn]}
    mistakes = item.variant.part(lowered.name).mistakes
    uncaught = [found for m in mistakes if (found := _spoiled_labels(item.variant, lowered, m))]
    chosen: list[Field] = []
    while uncaught or not chosen:
        best = max(by_label, key=lambda label: sum(label in labels for labels in uncaught))
        uncaught = [labels for labels in uncaught if best not in labels]
        chosen.append(by_label.pop(best))
    # Mistakes often show best where the key is 0, and then typing 0 would always be right.
    if all(map(_accepts_zero, chosen)):
        chosen += [field for field in by_label.values() if not _accepts_zero(field)][:1]
    return chosen


def _accepts_zero(field: Field) -> bool:
    return isinstance(field, NumberField) and abs(field.value) <= field.margin


def _spoiled_labels(variant: Variant, lowered: Lowered, mistake: NamedMistake) -> set[str]:
    """The fields in which the mistake shows."""
    part = variant.part(lowered.name)
    if isinstance(part.key, SequenceKey):
        cells = zip_longest(lowered.rows[0], part.key.value, part.key.read(mistake.answer))
        return {c.label for c, right, made in cells if isinstance(c, ChoiceField) and made != right}
    # Lowered on its own, since a field keeps just one slip for mistakes that agree on it.
    (alone,) = lower(replace(variant, parts=(replace(part, mistakes=(mistake,)),)), Report())
    return {field.label for field in alone.fields if isinstance(field, NumberField) and field.slips}


def _label(field: Field) -> str:
    return field.label if isinstance(field, NumberField | ChoiceField) else ""


def _ask(whole: Question, field: Field, report: Report) -> Question | None:
    if label := _label(field):
        # In ordinals, since a question may number its own rows or classes from 0.
        place = re.sub(r"(\w+) (\d+)", lambda found: f"{_ordinal(found[2])} {found[1]}", label)
        whole = whole._replace(task=f"Give just one item of the answer: **{place}**.")
    if isinstance(field, NumberField):
        return _number(whole, field, report)
    if isinstance(field, ChoiceField):
        field = _with_one_right(whole, field, report)
        whole = whole._replace(instructions="")
    if len(field.options) < 2:
        report.left_out(whole.where, "It has no wrong option.")
        return None
    return whole._replace(cells=(field,))


def _ordinal(digits: str) -> str:
    endings = {} if digits[-2:-1] == "1" else {"1": "st", "2": "nd", "3": "rd"}
    return digits + endings.get(digits[-1], "th")


def _with_one_right(whole: Question, field: ChoiceField, report: Report) -> ChoiceField:
    right = [option for option in field.options if option.right]
    if len(right) == 1:
        return field
    report.changed(whole.where, "Of its several right options, one is offered.")
    kept = right[crc32(whole.item.code.encode()) % len(right)]
    return field._replace(options=tuple(o for o in field.options if o is kept or not o.right))


def _number(whole: Question, field: NumberField, report: Report) -> Question | None:
    value, margin = field.value, field.margin
    finest = margin or Decimal(1).scaleb(int(value.normalize().as_tuple().exponent))
    if value.adjusted() - finest.adjusted() >= _FLOAT_DIGITS:
        report.left_out(
            whole.where, "Its answer has more digits than this LMS can be sure to keep."
        )
        return None
    power = 0
    while finest.scaleb(power) < _LEAST_MARGIN:
        power += 3  # Coarse steps, so that the scale says little about the answer's size.
    if not power:
        return whole._replace(cells=(field,))
    report.changed(whole.where, "An answer that needs over four decimals is entered scaled up.")
    slips = tuple(
        slip._replace(value=slip.value.scaleb(power), margin=slip.margin.scaleb(power))
        for slip in field.slips
    )
    factor = "1000" if power == 3 else f"$10^{{{power}}}$"
    return whole._replace(
        task=f"{whole.task} **Multiply your answer by {factor}, and enter the result.**".strip(),
        instructions=f"{whole.instructions} That tolerance applies before multiplying."
        if margin
        else whole.instructions,
        cells=(NumberField(value.scaleb(power), margin.scaleb(power), slips, field.label),),
    )


def numeral(number: Decimal) -> str:
    """With no exponent and no trailing zeros."""
    text = f"{number:f}"
    return text.rstrip("0").rstrip(".") if "." in text else text


def file_name(attachment: Attachment) -> str:
    """One that needs no escaping in an address, and cannot name another folder."""
    return re.sub(r"[^A-Za-z0-9.]+", "-", attachment.name)[-_LONGEST_FILE_NAME:]
