"""What a run of letters means: a declared name, a function, a constant, or a product of them."""

import re
from functools import lru_cache
from typing import Any

from quizgen.errors import suggest
from quizgen.formula.spelling import FUNCTION_NAMES, SUPERSCRIPTS, bare
from quizgen.formula.tree import CONSTANTS, symbol
from quizgen.formula.typed import Typed

Meaning = tuple[str, Any]
"""A token's kind and value."""

_PROSE = {"or", "and", "not", "if", "else", "to", "maybe"}
_NOT_NUMBERS = {"nan", "inf", "infinity", "infty"}
_CHOOSE = re.compile(r"\\?choose|C\d+")
_LONGEST_WORD = 60
_UNSPACED_CALL = re.compile(r"(?P<factor>\w{0,9}?)(?P<function>ln|log|sqrt)(?P<argument>\w+)")


class Names:
    """The names that one answer may use."""

    def __init__(self, declared: tuple[str, ...]) -> None:
        self.declared = declared
        self._known: dict[str, Meaning] = {name: ("name", c) for name, c in CONSTANTS.items()}
        self._known |= {bare(name): ("name", symbol(name)) for name in declared}
        self._known |= {name: ("name", symbol(name)) for name in declared}

    def read(self, typed: Typed, start: int, end: int, word: str) -> list[Meaning]:
        if meaning := self._known.get(word):
            return [meaning]
        plain = bare(word)
        if meaning := self._known.get(plain) or _function(plain):
            return [meaning]
        if typed.text.startswith("(", end):
            if plain.lower() in ("pow", "power"):
                return [("function", "^")]
            if plain == "C" and not self.declared:
                return [("function", "binomial")]
        if plain.lower() in _PROSE:
            raise typed.refusal(start, end, "is a word. Give one answer, and nothing else.")
        if plain.lower() in _NOT_NUMBERS:
            raise typed.refusal(start, end, "is not a finite number.")
        raised = typed.text.startswith(("^", "**", *SUPERSCRIPTS), end)
        products = self._products(plain, raised) if len(plain) <= _LONGEST_WORD else []
        if len(products) > 1:
            one, other = ("*".join(pieces) for pieces in products)
            raise typed.ambiguity(start, end, one, other)
        if products:
            return [self._known.get(p) or ("function", FUNCTION_NAMES[p]) for p in products[0]]
        call = _UNSPACED_CALL.fullmatch(plain)
        if call and (argument := self._known.get(call["argument"])):
            factor = [self._known.get(call["factor"])] if call["factor"] else []
            meanings = [*factor, _function(call["function"]), argument]
            if all(meanings):
                return list(filter(None, meanings))
        raise typed.refusal(start, end, f"is not a name that can be used here. {self._offer(word)}")

    def _products(self, word: str, raised: bool) -> list[list[str]]:
        """Up to two ways to cut `word` into declared names, of which a function may be the last."""
        factors = {bare(name) for name in self.declared} | {"pi"}
        # Without the power, any word that ends in e might pass for a product.
        endings = FUNCTION_NAMES.keys() | ({"e"} if raised else set())
        ways: dict[int, list[list[str]]] = {len(word): [[]]}
        for at in reversed(range(len(word))):
            if word[at:] in endings:
                ways[at] = [[word[at:]]]
                continue
            heads = sorted(name for name in factors if word.startswith(name, at))
            ways[at] = [[head, *rest] for head in heads for rest in ways[at + len(head)]][:2]
        return ways.get(0, []) if word else []

    def _offer(self, word: str) -> str:
        if _CHOOSE.fullmatch(word):
            return "Write 5 choose 2 as binomial(5, 2)."
        if not self.declared:
            return "Give a number."
        same_but_for_case = [
            name for name in self.declared if bare(name).lower() == bare(word).lower()
        ]
        if same_but_for_case:
            return suggest(word, same_but_for_case)
        if len(self.declared) == 1:
            return f"The only variable is {self.declared[0]}."
        return f"The variables are {', '.join(self.declared)}."


def _function(word: str) -> Meaning | None:
    name = FUNCTION_NAMES.get(word.lower())
    return ("function", name) if name else None


names_for = lru_cache(maxsize=512)(Names)
