"""The ways that people spell one symbol: Unicode look-alikes, Greek, and function names."""

import re
import unicodedata

from quizgen.formula.arithmetic import COUNTING, FUNCTIONS

GREEK = dict(
    zip(
        "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ",
        [
            *("alpha", "beta", "gamma", "delta", "epsilon", "zeta", "eta", "theta", "iota"),
            *("kappa", "lambda", "mu", "nu", "xi", "pi", "rho", "sigma", "tau", "upsilon", "phi"),
            *("chi", "psi", "omega", "Gamma", "Delta", "Theta", "Lambda", "Xi", "Pi", "Sigma"),
            *("Phi", "Psi", "Omega"),
        ],
        strict=True,
    )
)

FUNCTION_NAMES = {name: name for name in FUNCTIONS | COUNTING} | {
    **dict.fromkeys(("binom", "dbinom", "tbinom", "comb", "ncr", "nchoosek"), "binomial"),
    "ln": "log",
    "loge": "log",
    "sigma": "sigmoid",
    "logistic": "sigmoid",
    "expit": "sigmoid",
    "ceiling": "ceil",
    "maximum": "max",
    "minimum": "min",
    "sgn": "sign",
    "arcsin": "asin",
    "arccos": "acos",
    "arctan": "atan",
}
"""Each spelling, in lower case, and the function that it means."""

SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ"
SUBSCRIPTS = "₀₁₂₃₄₅₆₇₈₉ₐₑₒₓₖₘₙₜᵢⱼ"
FROM_SUPERSCRIPT = str.maketrans(SUPERSCRIPTS, "0123456789+-abcdefghijklmnoprstuvwxyz")
FROM_SUBSCRIPT = str.maketrans(SUBSCRIPTS, "0123456789aeoxkmntij")

_BARE = str.maketrans(GREEK | dict.fromkeys("_{}\\", ""))

DOTS = "·⋅∙•"
_LOOK_ALIKES = {
    "-": "−‐‑‒–—﹣➖",
    "+": "﹢➕",
    "*": f"×{DOTS}∗✕✖",
    "/": "÷∕⁄➗",
    "^": "ˆ",
    "|": "∣",
    "'": "‘’′",
    '"': "“”",
    ",": "、",
    ".": "。٫",
    "≈": "≃≅∼",
    "(": "⟨〈",
    ")": "⟩〉",
    "ε": "ϵ",
    "φ": "ϕ",
    "θ": "ϑ",
    "μ": "µ",
    "Δ": "∆",
    "h": "ℎ",
    "e": "ℯ",
    "\n": "\u0085\u2028\u2029",
    " ": "\u00a0\u00ad\u202f\u205f\u2060\u2061\u2062\u3000\ufe0f\ufeff"
    + "".join(map(chr, range(0x2000, 0x2010))),
}

# One character for one, so that a message can point into what was typed. General Unicode folding
# would not do: it turns 10² into 102.
LOOK_ALIKES = {ord(odd): plain for plain, odds in _LOOK_ALIKES.items() for odd in odds}
LOOK_ALIKES |= {code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}  # full-width
LOOK_ALIKES |= {zero + n: str(n) for zero in (0x660, 0x6F0, 0x966) for n in range(10)}
# The italic and bold letters that come with a copy of rendered mathematics.
LOOK_ALIKES |= {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0x1D400, 0x1D800)}

_VARIANT = re.compile(r"\\var(?=epsilon|theta|phi|rho)")


def bare(name: str) -> str:
    """One form for all of `x_1`, `x_{1}`, `x1` and `x₁`, and for `α`, `\\alpha` and `alpha`."""
    return (
        name
        if name.isascii() and name.isalnum()
        else _VARIANT.sub("", name).translate(FROM_SUBSCRIPT).translate(_BARE)
    )
