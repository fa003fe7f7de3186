"""Every error that quizgen raises on purpose. Each message is one line, fit to show a user."""

from collections.abc import Iterable, Mapping
from typing import Self


class QuizgenError(Exception):
    """The base of all the others."""


class UnknownTemplate(QuizgenError, LookupError):
    """No template has this id."""


class UnknownPart(QuizgenError, LookupError):
    """An answer names a part that the variant does not have."""


class BadSeed(QuizgenError, ValueError):
    """A seed is not a whole number in range."""


class BadPin(QuizgenError, ValueError):
    """A pin names no parameter, is past a limit, or leaves the question undefined."""


class BadKey(QuizgenError, ValueError):
    """The data given for a key does not describe one."""


class UnknownBank(QuizgenError, LookupError):
    """No bank has this id."""


class BadBank(QuizgenError, ValueError):
    """A bank's file is at fault. The message says where."""


class ExportError(QuizgenError):
    """An export cannot be written or found."""


class TemplateError(QuizgenError):
    """A template is at fault: it cannot be loaded, it raised, or it rejects every draw."""

    @classmethod
    def at(cls, path: str, line: int, error: BaseException, context: str) -> Self:
        """Blame the last line of `path` that `error` passed through, or else `line`."""
        trace = error.__traceback__
        while trace is not None:
            if trace.tb_frame.f_code.co_filename == path:
                line = trace.tb_lineno
            trace = trace.tb_next
        message = str(error)
        if isinstance(error, SyntaxError) and error.filename == path:
            line, message = error.lineno or line, error.msg
        cause = message if isinstance(error, cls) else f"{type(error).__name__}: {message}"
        return cls(f"{path}, line {line} ({context}): {' '.join(cause.split())}")


class Unreadable(QuizgenError, ValueError):
    """Typed answers could not be read, so nothing was graded. `errors` maps part to message."""

    def __init__(self, errors: Mapping[str, str]) -> None:
        super().__init__(errors)
        self.errors = dict(errors)

    def __str__(self) -> str:
        return " ".join(f"{part}: {message}" for part, message in self.errors.items())


def suggest(name: str, known: Iterable[str]) -> str:
    """A sentence that offers the known names nearest to a mistyped one, or else lists a few."""
    from difflib import get_close_matches

    names, wanted = list(known), name[:100].lower()
    by_case = {known_name.lower(): known_name for known_name in names}
    containing = [each for each in by_case if len(wanted) > 2 and wanted in each]
    nearest = list(dict.fromkeys(containing + get_close_matches(wanted, by_case)))[:3]
    if nearest:
        return f"Did you mean {' or '.join(by_case[each] for each in nearest)}?"
    if not names:
        return "There are none."
    return f"Choose from {', '.join(names[:12])}{', …' if len(names) > 12 else '.'}"


def quoted(text: object, limit: int = 40) -> str:
    """Someone's input, made short, printable and one line, for use in a message."""
    try:
        line = " ".join(str(text)[: 4 * limit].split())
    except ValueError:  # Python will not write out a whole number of thousands of digits
        return "a very long number"
    shown = "".join(c if c.isprintable() else "\ufffd" for c in line[:limit])
    return f"“{shown}{'…' if len(line) > limit else ''}”"
