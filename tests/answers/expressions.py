"""Random sympy expressions of the sort that courses ask for."""

import sympy

VARIABLES = ["w", "x", "y"]
SYMBOLS = sympy.symbols(VARIABLES, real=True)


def random_expression(rng):
    while not (expression := _grow(rng, 3)).free_symbols:
        pass
    return expression


def _grow(rng, depth):
    if depth == 0:
        return rng.choice(
            [*SYMBOLS, *SYMBOLS, sympy.Rational(rng.randint(1, 9), rng.choice([1, 2]))]
        )
    a, b = _grow(rng, depth - 1), _grow(rng, rng.randrange(depth))
    inner = rng.choice(SYMBOLS) * rng.choice([1, -1, 2])
    forms = [
        *(lambda: a + b, lambda: a - b, lambda: a * b) * 3,
        lambda: a**2,
        lambda: a / (inner**2 + 1),
        lambda: a * sympy.exp(inner),
        lambda: a + sympy.tanh(inner),
        lambda: a / (1 + sympy.exp(inner)),
        lambda: a + sympy.log(inner**2 + 2),
        lambda: a + sympy.Abs(inner - 1),
    ]
    return rng.choice(forms)()
