"""Expression trees: parse typed text, evaluate, compare, print, and convert to and from sympy."""
