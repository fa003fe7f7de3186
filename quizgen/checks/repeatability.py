"""Whether a variant can be had again: from JSON, from its parameters, and in another process."""

import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from hashlib import blake2b
from types import FrameType
from typing import Any

from quizgen.authoring.drawing import Draw, draw
from quizgen.authoring.template import Template
from quizgen.checks.faults import Fault, Kind
from quizgen.errors import BadPin, TemplateError
from quizgen.variant import Variant

_CLOCKS = {
    *("time", "time_ns", "localtime", "gmtime", "strftime", "ctime", "asctime"),
    *("date.today", "datetime.today", "datetime.now", "datetime.utcnow"),
}


def fingerprint(variant: Variant) -> bytes:
    return blake2b(repr(variant.to_dict()).encode(errors="replace"), digest_size=8).digest()


def lost_in_json(variant: Variant) -> Iterator[Fault]:
    try:
        restored = Variant.from_dict(json.loads(json.dumps(variant.to_dict(), allow_nan=False)))
    except (TypeError, ValueError) as error:
        yield Fault(Kind.JSON, f"The variant cannot be stored as JSON and read back: {error}")
        return
    if restored != variant:
        changed = [f for f in Variant.__slots__ if getattr(restored, f) != getattr(variant, f)]
        yield Fault(Kind.JSON, f"Storing the variant as JSON changes its {' and '.join(changed)}.")


def lost_in_pins(drawn: Draw, variant: Variant) -> Iterator[Fault]:
    try:
        again = draw(drawn.template, drawn.seed + 1, variant.parameters)
    except BadPin as refusal:
        yield Fault(Kind.OWN_PINS, f"The variant's own parameters are refused as pins: {refusal}")
        return
    if [part.key for part in again.question.parts] != [part.key for part in drawn.question.parts]:
        yield Fault(Kind.OWN_PINS, "The variant's own parameters, as pins, give other keys.")


def clock_readings(template: Template, seed: int) -> list[Fault]:
    """Two processes would agree on the date, so watch one draw for calls that ask for it."""
    faults = []
    filename = template.body.__code__.co_filename

    def watch(frame: FrameType, event: str, called: Any) -> None:
        own = event == "c_call" and frame.f_code.co_filename == filename
        if own and called.__qualname__ in _CLOCKS:
            message = f"It reads the clock, with {called.__qualname__}()."
            faults.append(Fault(Kind.VARIES, message, seed=seed, line=frame.f_lineno))

    sys.setprofile(watch)
    try:
        with suppress(TemplateError):
            draw(template, seed)
    finally:
        sys.setprofile(None)
    return faults
