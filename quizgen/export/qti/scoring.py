"""An item's variables, and the rules that turn its responses into a score and feedback."""

from collections.abc import Sequence
from decimal import MAX_PREC, Context, Decimal

from quizgen.export.fields import ChoiceField, Field, NumberField, Slip, TicksField
from quizgen.export.qti.dialect import Dialect

SOLUTION = "SOLUTION"

_EXACT = Context(prec=MAX_PREC)
_ROUNDING = 1e-10


def option_id(place: int) -> str:
    return f"C{place + 1}"


def score_declarations(qti: Dialect, points: float) -> str:
    kind = {"cardinality": "single", "baseType": "float"}
    zero, most = (qti.tag("defaultValue", qti.tag("value", _numeral(x))) for x in (0, points))
    score = qti.tag(
        "outcomeDeclaration", zero, identifier="SCORE", **kind, normalMaximum=_numeral(points)
    )
    return score + qti.tag("outcomeDeclaration", most, identifier="MAXSCORE", **kind)


class Scoring:
    """Gathers one item's fields. Identifiers count places, and so say nothing about a key."""

    def __init__(self, qti: Dialect, points: float) -> None:
        self._qti = qti
        self._tag = qti.tag
        self._points = points
        self._responses: list[str] = []
        self._rules: list[str] = []
        self.feedback: dict[tuple[str, str], str] = {}
        """The identifier that shows each piece of feedback, by its part's label and its text."""

    def add(self, field: Field, points: float, part: str) -> str:
        """Returns the identifier of the field's response."""
        response = f"RESPONSE_{len(self._responses) + 1}"
        match field:
            case NumberField():
                self._number(response, field, points, part)
            case ChoiceField():
                self._choice(response, field, points, part)
            case TicksField():
                self._ticks(response, field, points, part)
        return response

    def declarations(self) -> str:
        feedback = self._tag(
            "outcomeDeclaration",
            identifier="FEEDBACK",
            cardinality="multiple",
            baseType="identifier",
        )
        return "".join(self._responses) + score_declarations(self._qti, self._points) + feedback

    def processing(self) -> str:
        # Thirds add up to a little more or less than the whole.
        nearly_all = self._float(self._points * (1 - _ROUNDING))
        whole = self._tag("gte", self._variable("SCORE"), nearly_all)
        return self._tag(
            "responseProcessing",
            self._set("SCORE", self._float(0)),
            self._set("FEEDBACK", self._tag("multiple", self._identifier(SOLUTION))),
            *self._rules,
            self._first_of([(whole, self._set("SCORE", self._float(self._points)))]),
        )

    def _number(self, response: str, field: NumberField, points: float, part: str) -> None:
        self._declare(response, "single", "float", [_numeral(field.value)])
        cases = [(self._within(response, field), self._award(self._float(points)))]
        cases += [(self._within(response, s), self._show(part, s.feedback)) for s in field.slips]
        self._rules.append(self._first_of(cases))

    def _choice(self, response: str, field: ChoiceField, points: float, part: str) -> None:
        self._declare(response, "single", "identifier", _right_ones(field)[:1])
        cases = []
        for place, option in enumerate(field.options):
            if option.right or option.feedback:
                named = self._identifier(option_id(place))
                chosen = self._tag("match", self._variable(response), named)
                award = self._award(self._float(points)) if option.right else ""
                cases.append((chosen, award + self._show(part, option.feedback)))
        self._rules.append(self._first_of(cases))

    def _ticks(self, response: str, field: TicksField, points: float, part: str) -> None:
        right = _right_ones(field)
        *listed, none_of_these = field.options
        # As quizgen marks a set: ticking every listed option earns nothing.
        sharing_blame = 1 if none_of_these.right else max(len(listed) - len(right), 1)
        entries = [
            self._tag(
                "mapEntry",
                mapKey=option_id(place),
                mappedValue=_numeral(points / (len(right) if option.right else -sharing_blame)),
            )
            for place, option in enumerate(field.options)
        ]
        mapping = self._tag("mapping", *entries, lowerBound=0, defaultValue=0)
        self._declare(response, "multiple", "identifier", right, mapping)
        answered = self._tag("not", self._tag("isNull", self._variable(response)))
        earned = self._tag("mapResponse", identifier=response)
        self._rules.append(self._first_of([(answered, self._award(earned))]))
        for place, option in enumerate(field.options):
            if option.feedback:
                named = self._identifier(option_id(place))
                ticked = self._tag("member", named, self._variable(response))
                self._rules.append(self._first_of([(ticked, self._show(part, option.feedback))]))

    def _declare(
        self, response: str, cardinality: str, kind: str, key: Sequence[str], mapping: str = ""
    ) -> None:
        correct = self._tag("correctResponse", *[self._tag("value", each) for each in key])
        attributes = {"identifier": response, "cardinality": cardinality, "baseType": kind}
        self._responses.append(self._tag("responseDeclaration", correct, mapping, **attributes))

    def _within(self, response: str, target: NumberField | Slip) -> str:
        """Two bounds, since engines ignore the tolerance of `equal`, or fail on a negative key."""
        entered = self._variable(response)
        low = self._float(_EXACT.subtract(target.value, target.margin))
        high = self._float(_EXACT.add(target.value, target.margin))
        return self._tag("and", self._tag("gte", entered, low), self._tag("lte", entered, high))

    def _first_of(self, cases: Sequence[tuple[str, str]]) -> str:
        branches = [
            self._tag("responseElseIf" if place else "responseIf", *case)
            for place, case in enumerate(cases)
        ]
        return self._tag("responseCondition", *branches)

    def _award(self, points: str) -> str:
        return self._set("SCORE", self._tag("sum", self._variable("SCORE"), points))

    def _show(self, part: str, feedback: str) -> str:
        if not feedback:
            return ""
        name = self.feedback.setdefault((part, feedback), f"F{len(self.feedback) + 1}")
        shown = self._tag("multiple", self._variable("FEEDBACK"), self._identifier(name))
        return self._set("FEEDBACK", shown)

    def _set(self, outcome: str, value: str) -> str:
        return self._tag("setOutcomeValue", value, identifier=outcome)

    def _variable(self, name: str) -> str:
        return self._tag("variable", identifier=name)

    def _float(self, value: float | Decimal) -> str:
        return self._tag("baseValue", _numeral(value), baseType="float")

    def _identifier(self, name: str) -> str:
        return self._tag("baseValue", name, baseType="identifier")


def _right_ones(field: ChoiceField | TicksField) -> list[str]:
    return [option_id(place) for place, option in enumerate(field.options) if option.right]


def _numeral(value: float | Decimal) -> str:
    return format(value if isinstance(value, Decimal) else Decimal(f"{value:.14g}"), "f")
