"""Faults in how a variant marks: its own answers, its mistakes, and honest rounding."""

from collections.abc import Iterator, Sequence

from quizgen.answers.array import ArrayKey
from quizgen.answers.numeric import NumericKey
from quizgen.authoring.question import Question
from quizgen.checks.faults import Fault, Kind
from quizgen.errors import Unreadable, quoted
from quizgen.formula.arithmetic import NoValue, Real, centre, compute, rounded
from quizgen.formula.tree import Formula
from quizgen.grading import PartResult, grade
from quizgen.numerals import rounded_text
from quizgen.variant import Variant

_DIGITS_KEPT = 4


def failing_answers(variant: Variant) -> Iterator[Fault]:
    for part in variant.parts:
        result = _graded(variant, part.name, part.answer)
        if result.status != "correct":
            message = f"{quoted(part.answer)}, the answer to {part.name}, is {result.status}."
            yield Fault(Kind.ANSWER_FAILS, f"{message} {result.feedback}".strip(), part.name)


def misjudged_mistakes(variant: Variant) -> Iterator[Fault]:
    for part in variant.parts:
        for name, answer, _ in part.mistakes:
            result = _graded(variant, part.name, answer)
            if result.score < 1 and result.mistake == name:
                continue
            typed = f"{quoted(answer)}, the mistake {name} in {part.name},"
            if result.score == 1:
                yield Fault(Kind.MISTAKE_PASSES, f"{typed} earns full marks.", name)
            else:
                message = f"{typed} is not recognised. A student is told: {result.feedback}"
                yield Fault(Kind.MISTAKE_MISSED, message, name)


def _graded(variant: Variant, part: str, text: str) -> PartResult:
    try:
        return grade(variant, {part: text}).parts[part]
    except Unreadable as unreadable:
        return PartResult("unreadable", 0.0, unreadable.errors[part])


def harsh_tolerances(question: Question) -> Iterator[Fault]:
    """Parts that fail a student who keeps four significant digits."""
    worked: dict[int, Real] = {}
    for part in question.parts:
        key = part.key
        if not (part.formulas and isinstance(key, NumericKey)):
            continue
        entries = key.value if isinstance(key, ArrayKey) else (key.value,)
        if not any(key.tolerance) and all(centre(entry).q == 1 for entry in entries):
            continue
        try:
            stepwise = [_worked_by_hand(tree, worked) for tree in part.formulas]
        except NoValue:
            message = f"{part.name} has no value when each step is rounded to four digits."
            yield Fault(Kind.ROUNDING, message, part.name)
            continue
        for what, values in (("the key", entries), ("each step", stepwise)):
            typed = tuple(map(_rounded, values))
            if key.score(typed if isinstance(key, ArrayKey) else typed[0]) < 1:
                message = (
                    f"Rounding {what} to four digits gives {_written(typed)} for {part.name}, "
                    f"which fails: it is {key.answer}, marked {key.tolerance.words()}."
                )
                yield Fault(Kind.ROUNDING, message, part.name)


def _worked_by_hand(tree: Formula, worked: dict[int, Real]) -> Real:
    """With every result rounded. A loop, since a long sum is deeper than Python's stack."""
    waiting = [tree]
    while waiting:
        node = waiting[-1]
        if unworked := [operand for operand in node.operands if id(operand) not in worked]:
            waiting += unworked
            continue
        operands = [worked[id(operand)] for operand in waiting.pop().operands]
        if node.op == "number":
            worked[id(node)] = node.real
        elif node.op == "constant":
            worked[id(node)] = _rounded(node.real)
        else:
            result = operands[0] if node.op == "part" else compute(node.op, *operands)
            worked[id(node)] = _rounded(result)
    return worked[id(tree)]


def _rounded(value: Real) -> Real:
    return rounded(value, _DIGITS_KEPT)


def _written(values: Sequence[Real]) -> str:
    return ", ".join(rounded_text(centre(value), _DIGITS_KEPT) for value in values)
