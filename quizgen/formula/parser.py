"""The one grammar: tokens to a formula, or a refusal that says where and why.

It is written by hand because a parsing library alone takes longer than a whole verdict may
(`make bench` measures this), and cannot offer both readings of ambiguous text.
"""

from functools import lru_cache, reduce

from flint import fmpq

from quizgen.formula.arithmetic import COUNTING, ONE, TEN, NoValue, is_sharp, magnitude
from quizgen.formula.digits import MAX_EXPONENT
from quizgen.formula.names import names_for
from quizgen.formula.tokens import Token, tokenize
from quizgen.formula.tree import Formula, apply, literal
from quizgen.formula.typed import Refusal, Typed

MAX_DEPTH = 30

_STARTS_FACTOR = {"number", "vulgar", "name", "function", "frac", "open", "|"}
_OF_TWO, _OF_SEVERAL = {"^", "binomial"}, {"max", "min", "pick"}
_LARGEST, _SMALLEST = TEN ** (MAX_EXPONENT + 1), TEN**-MAX_EXPONENT


def parse(typed: Typed, variables: tuple[str, ...] = (), whole_number: bool = False) -> Formula:
    """Read what a student typed. Raises `Refusal`."""
    tokens = tokenize(typed, names_for(variables), whole_number, stored=False)
    return _Parser(typed, tokens, MAX_DEPTH).whole()


@lru_cache(maxsize=4096)
def parse_stored(text: str, variables: tuple[str, ...] = ()) -> Formula:
    """Read a formula from a key or a variant, where `@name` is an earlier part."""
    typed = Typed(text, 0, len(text))
    tokens = tokenize(typed, names_for(variables), whole_number=False, stored=True)
    return _Parser(typed, tokens, 3 * MAX_DEPTH).whole()


class _Parser:
    __slots__ = ("at", "depth_left", "in_bars", "kind", "tokens", "typed")

    def __init__(self, typed: Typed, tokens: list[Token], depth: int) -> None:
        self.typed = typed
        self.tokens = tokens
        self.at = 0
        self.kind = tokens[0][0]
        self.depth_left = depth
        self.in_bars = False

    def whole(self) -> Formula:
        tree = self.sum()
        if self.kind != "end":
            raise self.unexpected()
        return tree

    def sum(self) -> Formula:
        first = self.at
        tree = self.product()
        while (op := self.kind) == "+" or op == "-":
            self.take()
            tree = self.build(first, op, tree, self.product())
        return tree

    def product(self) -> Formula:
        first = self.at
        tree = self.signed()
        while True:
            if (op := self.kind) == "*" or op == "/":
                self.take()
                operand = self.at
                tree = self.build(first, op, tree, self.signed())
                if op == "/" and self.factor_follows():
                    raise self.unclear_reach(first, operand)
            elif op in _STARTS_FACTOR and self.factor_follows():
                self.check_juxtaposition(first)
                tree = self.build(first, "*", tree, self.signed())
            else:
                return tree

    def signed(self) -> Formula:
        first = self.at
        self.depth_left -= 1
        if self.depth_left < 0:
            raise Refusal(f"This nests brackets, signs or powers more than {MAX_DEPTH} deep.")
        if self.kind == "-":
            self.take()
            tree = self.build(first, "neg", self.signed())
        elif self.kind == "+":
            self.take()
            tree = self.signed()
        else:
            tree = self.atom()
            if self.kind == "!":
                self.take()
                tree = self.build(first, "factorial", tree)
            if self.kind == "^" or self.kind == "raised":
                tree = self.build(first, "^", tree, self.exponent(first, tree))
            if self.kind == "%":
                self.take()
                tree = self.build(first, "percent", tree)
                if self.factor_follows():
                    raise self.unexpected()
        self.depth_left += 1
        return tree

    def exponent(self, first: int, base: Formula) -> Formula:
        kind, value, _, _ = self.take()
        if kind == "raised":
            exponent: Formula = value
            return exponent
        start = self.at
        exponent = self.signed()
        last_kind, _, _, last_end = self.tokens[self.at - 1]
        if last_kind != "close" and self.tokens[self.at][2] <= last_end:
            # x^2y is clear enough, but e^2x, x^ab and x^1/2 are not.
            polynomial = base.number is None and exponent.number is not None
            if self.factor_follows() and not polynomial:
                raise self.unclear_reach(first, start)
            if self.kind == "/" and exponent.number is not None and abs(exponent.number) == ONE:
                self.take()
                raise self.unclear_reach(first, start, joint=self.at - 1)
        return exponent

    def atom(self) -> Formula:
        first = self.at
        kind = self.kind
        if kind == "number" or kind == "name" or kind == "vulgar":
            leaf: Formula = self.take()[1]
            return leaf
        if kind == "open":
            pair = self.tokens[first][1]
            (tree,) = self.bracketed()
            return self.build(first, pair, tree) if pair in ("floor", "ceil") else tree
        if kind == "function":
            return self.call()
        if kind == "frac":
            return self.fraction()
        if kind != "|":
            raise self.unexpected()
        self.take()
        outer, self.in_bars = self.in_bars, True
        tree = self.sum()
        self.in_bars = outer
        self.close(first, "|", None)
        return self.build(first, "abs", tree)

    def bracketed(self, several: bool = False) -> list[Formula]:
        first = self.at
        pair = self.take()[1]
        outer, self.in_bars = self.in_bars, False
        trees = [self.sum()]
        while several and self.kind == ",":
            self.take()
            trees.append(self.sum())
        self.in_bars = outer
        self.close(first, "close", pair)
        return trees

    def close(self, opening: int, kind: str, pair: str | None) -> None:
        if self.kind == "end":
            raise self.refusal(opening, opening + 1, "is never closed.")
        if self.tokens[self.at][:2] != (kind, pair):
            raise self.unexpected()
        self.take()

    def fraction(self) -> Formula:
        first = self.at
        self.take()
        digits = self.text(self.at, self.at + 1)
        if self.kind == "number" and len(digits) == 2 and digits.isdigit():  # \frac12
            self.take()
            return self.build(first, "/", *(literal(fmpq(int(digit))) for digit in digits))
        return self.build(first, "/", self.braced(), self.braced())

    def braced(self) -> Formula:
        """A group, or the one name or digit that LaTeX lets stand for a group."""
        is_digit = self.kind == "number" and len(self.text(self.at, self.at + 1)) == 1
        if self.kind not in ("open", "name") and not is_digit:
            raise self.unexpected()
        return self.atom()

    def call(self) -> Formula:
        first = self.at
        name = self.take()[1]
        power = None
        if self.kind == "raised" or self.kind == "^":  # tanh^2(x)
            if self.kind == "^":
                self.take()
            power = self.take()[1] if self.kind in ("raised", "number") else self.braced()
            if power.number is None or not power.number > 0:
                raise self.refusal(first, self.at, "is unclear. Put the power after the brackets.")
        if self.kind != "open":
            tree = self.bare_call(first, name)
        elif name in _OF_TWO:
            tree = self.build(first, name, *self.pair(first))
        elif name in _OF_SEVERAL:
            operands = self.bracketed(several=True)
            if len(operands) < 2:
                raise self.refusal(first, self.at, "needs two or more values, separated by commas.")
            if name == "pick":
                return self.build(first, name, *operands)
            tree = reduce(lambda a, b: self.build(first, name, a, b), operands)
        else:
            tree = self.bracketed_call(first, name)
        return tree if power is None else self.build(first, "^", tree, power)

    def pair(self, first: int) -> list[Formula]:
        """`(5, 2)`, or LaTeX's `{5}{2}`."""
        is_latex = self.tokens[self.at][1] == "{"
        operands = self.bracketed(several=True)
        if is_latex and self.kind == "open":
            operands.append(self.atom())
        if len(operands) != 2:
            raise self.refusal(first, self.at, "needs two values, separated by a comma.")
        return operands

    def bracketed_call(self, first: int, name: str) -> Formula:
        opening = self.at
        operand = self.atom()
        if name == "sqrt" and self.tokens[opening][1] == "[" and self.kind == "open":
            root = self.build(first, "/", literal(ONE), operand)
            return self.build(first, "^", self.atom(), root)
        if name == "log" and operand.op == "number" and operand.real >= ONE:
            value, comma, base = self.text(opening + 1, self.at - 1).partition(",")
            if comma and value.isdigit() and base.isdigit():
                one, other = f"log({value})/log({base})", f"log({value}.{base})"
                raise self.typed.ambiguity(*self.span(first, self.at), one, other)
        return self.build(first, name, operand)

    def bare_call(self, first: int, name: str) -> Formula:
        """`ln x` or `√2`, so long as it is plain where the argument ends."""
        if name in _OF_SEVERAL | _OF_TWO or self.kind == "end":
            raise self.refusal(first, first + 1, "needs an argument in brackets.")
        start = self.at
        tree = self.build(first, name, self.signed())
        if self.kind == "/" and self.tokens[self.at + 1][0] != "function" and name != "sqrt":
            self.take()
            raise self.unclear_reach(first, start, joint=self.at - 1)
        if self.kind != "function" and self.factor_follows():
            raise self.unclear_reach(first, start)
        return tree

    def factor_follows(self) -> bool:
        return self.kind in _STARTS_FACTOR and not (self.kind == "|" and self.in_bars)

    def check_juxtaposition(self, first: int) -> None:
        """Refuse the neighbours that are not surely a product: `2 3`, `x 2` and `2\\frac{1}{2}`."""
        before = self.tokens[self.at - 1][0]
        if self.kind in ("number", "vulgar") and before not in ("close", "|", "!"):
            problem = "has no sign between its two pieces. Give one answer, with * for a product."
            raise self.refusal(self.at - 1, self.at + 1, problem)
        if self.kind == "frac" and before == "number":
            at, kind = self.at, self.kind
            if self.fraction().number is not None:
                whole, part = self.text(at - 1, at), self.text(at, self.at)
                span = self.span(at - 1, self.at)
                raise self.typed.ambiguity(*span, f"{whole} + {part}", f"{whole} * {part}")
            self.at, self.kind = at, kind

    def build(self, first: int, op: str, *operands: Formula) -> Formula:
        try:
            tree = apply(op, *operands)
        except NoValue as error:
            raise self.refusal(first, self.at, f"{error}.") from None
        number = tree.number
        if number is None:
            if op in COUNTING:
                raise self.refusal(first, self.at, "works only on numbers. Write it as a product.")
            divisor = operands[-1].number
            if op == "/" and divisor is not None and divisor == 0:
                raise self.refusal(first, self.at, "divides by zero.")
        elif not (type(number) is fmpq and number.height_bits() < MAX_EXPONENT):
            size = magnitude(number)
            if size > _LARGEST or 0 < size < _SMALLEST:
                limits = f"1e-{MAX_EXPONENT} to 1e{MAX_EXPONENT}"
                raise self.refusal(first, self.at, f"is outside the sizes allowed, {limits}.")
            if not is_sharp(number, size + ONE):
                raise self.refusal(first, self.at, "cannot be worked out precisely. Simplify it.")
        return tree

    def take(self) -> Token:
        self.at += 1
        self.kind = self.tokens[self.at][0]
        return self.tokens[self.at - 1]

    def span(self, first: int, stop: int) -> tuple[int, int]:
        return self.tokens[first][2], self.tokens[stop - 1][3]

    def text(self, first: int, stop: int) -> str:
        return self.typed.text[slice(*self.span(first, stop))]

    def refusal(self, first: int, stop: int, problem: str) -> Refusal:
        return self.typed.refusal(*self.span(first, stop), problem)

    def unexpected(self) -> Refusal:
        if self.kind == "end":
            if self.at == 0:
                return Refusal(f"Nothing can be read at character {self.typed.start + 1}.")
            return self.refusal(self.at - 1, self.at, "needs something after it.")
        problem = {
            "close": "has nothing before it to close, or is the wrong kind of bracket.",
            ",": "makes a list, but one value is needed here.",
        }.get(self.kind, "is not expected there.")
        return self.refusal(self.at, self.at + 1, problem)

    def unclear_reach(self, first: int, operand: int, joint: int | None = None) -> Refusal:
        """Does the operand that starts at token `operand` take in the factor that comes next?"""
        joint = self.at if joint is None else joint
        head, near = self.text(first, operand).rstrip(), self.spelt(operand, joint)
        if self.tokens[first][0] == "function" and self.tokens[first][3] > self.tokens[operand][2]:
            head = self.tokens[first][1]  # as in lnx, it shares a word with its argument
        after = self.at
        link = self.text(joint, after) if after > joint else "*"
        self.signed()
        far = self.spelt(after, self.at)
        one, other = f"({head} {near}){link}{far}", f"{head}({near}{link}{far})"
        if head[-1] in "/^*":
            one = f"({head}{near}){link}{far}"
        return self.typed.ambiguity(*self.span(first, self.at), one, other)

    def spelt(self, first: int, stop: int) -> str:
        """Like `text`, but right for one name out of several that were typed as a word."""
        kind, value, _, _ = self.tokens[stop - 1]
        if kind != "name":
            return self.text(first, stop)
        name: str = value.name
        return self.typed.text[self.tokens[first][2] : self.tokens[stop - 1][2]] + name
