"""How a template turns a draw down."""

from contextvars import ContextVar


class Rejected(Exception):
    """This draw will not do. The message is what must hold."""


class Undefined(Rejected):
    """This draw makes no question at all, so not even pins may keep it."""


overridden: ContextVar[list[str] | None] = ContextVar("overridden", default=None)
"""While drawing with pins, the preferences that the current draw has failed."""


def require(condition: object, reason: str) -> None:
    """Guard against an undefined question. Pins that break this are refused, with the reason."""
    if not condition:
        raise Undefined(reason)


def prefer(condition: object, reason: str) -> None:
    """Draw again rather than ask a dull question. Pins override this."""
    if not condition:
        failed = overridden.get()
        if failed is None:
            raise Rejected(reason)
        failed.append(reason)
