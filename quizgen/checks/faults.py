"""The kinds of fault, and how to mend each."""

import re
from enum import StrEnum
from typing import NamedTuple

from quizgen.authoring.holes import UnfilledHole
from quizgen.errors import TemplateError

_BLAME = re.compile(r", line (?P<line>\d+) \([^()]*\): (?P<cause>.*)")


class Kind(StrEnum):
    """The values are stable, for scripts that read `--json`."""

    remedy: str

    def __new__(cls, name: str, remedy: str = "") -> "Kind":
        kind = str.__new__(cls, name)
        kind._value_, kind.remedy = name, remedy
        return kind

    LOAD = "does-not-load", "Correct the file, or start its name with _ to have it skipped."
    DUPLICATE_ID = "duplicate-id", "Give one of the two another id."
    EXCEPTION = "exception", "Correct the code, or rule such values out with qg.require."
    HANG = "never-ends", "Bound the loop, or keep the parameters small with allow= or qg.require."
    CRASH = "kills-process", "Do not exit from a template; turn a draw down with qg.require."
    NO_DRAW = "no-draw", "Change the domains so that this can hold, or drop the condition."
    MOSTLY_REJECTS = "mostly-rejects", "Draw values that fit, with qg.given or qg.drawn."
    MISTAKE_PASSES = (
        "mistake-passes",
        "Give the mistake a when= for the cases where it is no mistake, tighten the tolerance, "
        "or draw values that set it apart from the key.",
    )
    GUESS_PASSES = "guess-passes", "Tighten the tolerance, or draw values that give a larger key."
    VARIES = (
        "varies",
        "Take all randomness from the parameters, read no clock, keep no state between calls, "
        "and sort a set before you loop over it.",
    )
    UNFILLED_HOLE = (
        "unfilled-hole",
        "Pass the value to .where(), fill a piece of text with qg.fill, or write @@ for a plain @.",
    )
    KEY_SHOWN = "key-shown", "Keep a part's hole for the hints, the feedback and the solution."
    NAMES_TELL = "names-tell", "Give labels= or variables=, with all that the question mentions."
    LATEX = "latex", "Correct the LaTeX, and write it in a raw string."
    NO_ALT_TEXT = "no-alt-text", "Give the figure alt text with all that is needed to answer."
    FIGURE = "figure-fails", "Build the figure with qg.figures, from finite numbers."
    ANSWER_FAILS = "answer-fails", "Make the key obey the part's own rules, such as forbid=."
    MISTAKE_MISSED = "mistake-missed", "Give the mistake a value that could be typed for this part."
    ROUNDING = (
        "rounding",
        "Loosen the tolerance (give abs= as well as rel= where terms cancel), or avoid such "
        "draws with qg.prefer.",
    )
    JSON = "json", "Put only strings, finite numbers, lists and dicts in figures and attachments."
    OWN_PINS = "own-pins", "Make each qg.drawn return just the form that its like= domain reads."
    LESSON = "lesson-fails", "Correct the experiment, or what the lesson expects of it."
    ODD_PIN = "odd-pin", "Refuse such a pin with allow= or qg.require, or make it work."
    FEW_VARIANTS = "few-variants", "Widen the domains, or add a parameter."
    GUESSABLE = "guessable", "Draw the parameters so that this part's answers are spread evenly."
    TELL = "tell", "Shuffle the options, and write right and wrong ones of like length."
    FEW_MISTAKES = "few-mistakes", "Add a qg.Mistake for each slip that students really make."
    HINTS = "hints", "Give hints=qg.Hints(question=..., narrowing=..., fragment=...)."
    NO_SOLUTION = "no-solution", "Give solution=, worked in the variant's own numbers."
    OUTCOMES = "outcomes", "Give outcomes=[...], from those in quizgen.outcomes."


class Fault(NamedTuple):
    kind: Kind
    message: str
    subject: str = ""
    """What is at fault, such as a part. Of each kind, line and subject, one fault is reported."""
    seed: int | None = None
    line: int | None = None


def fault_of(error: TemplateError) -> Fault:
    """The engine's one-line account of an exception, taken apart."""
    kind = Kind.UNFILLED_HOLE if isinstance(error.__cause__, UnfilledHole) else Kind.EXCEPTION
    blame = _BLAME.search(str(error))
    assert blame is not None
    return Fault(kind, blame["cause"], type(error.__cause__).__name__, line=int(blame["line"]))
