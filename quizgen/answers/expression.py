"""A formula in declared variables. Any that is the same function is right."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from quizgen.answers.key import Key
from quizgen.answers.restrictions import forbidding_words, load_forbidden, refuse_forbidden
from quizgen.formula.equivalence import defined_somewhere, equivalent
from quizgen.formula.parser import parse, parse_stored
from quizgen.formula.printing import to_latex, to_text
from quizgen.formula.probes import Domain
from quizgen.formula.tree import Formula
from quizgen.formula.typed import Refusal, unwrap

_VARIABLE = re.compile(r"[A-Za-z][A-Za-z0-9]*(?:_[A-Za-z0-9]+)*'*")


@dataclass(frozen=True, kw_only=True, eq=False)
class ExpressionKey(Key[Formula]):
    kind = "expression"
    domain: Domain
    forbid: tuple[str, ...] = ()

    def read(self, text: str) -> Formula:
        tree = parse(unwrap(text), self.domain.variables)
        if self.forbid:
            refuse_forbidden(tree, self.forbid)
        if not defined_somewhere(tree, self.domain):
            raise Refusal("This has no real value that can be found, whatever its variables are.")
        return tree

    def latex(self, text: str) -> str:
        return to_latex(self.read(text))

    def write(self, reading: Formula) -> str:
        return to_text(reading)

    def credit(self, reading: Formula, expected: Formula) -> float:
        return float(equivalent(reading, expected, self.domain))

    def advice(self, reading: Formula) -> str:
        return "Check the sign." if self.credit(-reading, self.value) else ""

    def instructions(self) -> str:
        variables, positive, integer = (", ".join(names) for names in self.domain)
        words = f"An expression in {variables}" if variables else "An exact expression"
        facts = [
            f"{names} {fact}"
            for names, fact in ((positive, "positive"), (integer, "whole"))
            if names
        ]
        words += f" ({'; '.join(facts)})" if facts else ""
        forbidden = forbidding_words(self.forbid)
        return f"{words}. Any equivalent form is right.{forbidden}"

    def form(self) -> dict[str, Any]:
        return super().form() | {
            "variables": list(self.domain.variables),
            "forbid": list(self.forbid),
        }

    def dump(self, reading: Formula) -> str:
        return to_text(reading)

    def settings(self) -> dict[str, Any]:
        return {
            "variables": list(self.domain.variables),
            "positive": list(self.domain.positive) or None,
            "integer": list(self.domain.integer) or None,
            "forbid": list(self.forbid) or None,
        }

    @classmethod
    def load(cls, data: Mapping[str, Any]) -> Self:
        domain = Domain(*(tuple(data.get(field, ())) for field in Domain._fields))
        texts = (data["value"], *data.get("also", ()))
        value, *also = (parse_stored(str(text), domain.variables) for text in texts)
        forbid = load_forbidden(data.get("forbid", ()))
        return cls(value=value, also=tuple(also), domain=domain, forbid=forbid)

    def __post_init__(self) -> None:
        declared = self.domain.variables
        for name in declared:
            if not _VARIABLE.fullmatch(name):
                raise ValueError(f"{name!r} cannot be a variable: use names like x, w_1 or alpha")
        if stray := {*self.value.names(), *self.domain.positive, *self.domain.integer} - {
            *declared
        }:
            raise ValueError(f"{', '.join(sorted(stray))} must be among the variables")
        if not defined_somewhere(self.value, self.domain):
            raise ValueError(f"{self.answer} has no real value")
