"""A variant, written out for a terminal."""

from collections.abc import Iterator, Mapping
from textwrap import indent
from typing import Any

from quizgen.cli.output import bold, labelled, line_width
from quizgen.render.terminal import to_text, wrap
from quizgen.variant import Part, Variant


def variant_text(variant: Variant, subtitle: str, solved: bool) -> str:
    width = line_width()
    blocks = [
        f"{bold(wrap(variant.title, width))}\n{subtitle}",
        *_question(variant.student_view(), width),
        *(_solution(variant, width) if solved else ()),
    ]
    return "\n\n".join(blocks)


def _question(view: Mapping[str, Any], width: int) -> Iterator[str]:
    yield to_text(view["text"], width)
    for figure in view["figures"]:
        yield wrap(f"Figure: {figure['alt']}", width)
    for attachment in view["attachments"]:
        yield wrap(f"Attachment: {attachment['name']} (--save DIR writes it)", width)
    for part in view["parts"]:
        details = [_option(**option, width=width - 4) for option in part.get("options", ())]
        details.append(wrap(part["instructions"], width - 4))
        prompt = labelled(f"[{part['name']}] ", part["prompt"], width)
        yield prompt + "\n" + indent("\n".join(details), "    ")


def _option(label: str, text: str, width: int) -> str:
    return f"• {label}" if text == label else labelled("• ", f"`{label}` {text}", width)


def _solution(variant: Variant, width: int) -> Iterator[str]:
    yield "\n".join([bold("Answers"), *(_answer(part, width) for part in variant.parts)])
    if variant.hints:
        hints = [labelled(f"{n}. ", hint, width) for n, hint in enumerate(variant.hints, 1)]
        yield "\n".join([bold("Hints"), *hints])
    if variant.solution:
        yield f"{bold('Solution')}\n{to_text(variant.solution, width)}"


def _answer(part: Part, width: int) -> str:
    lines = [f"[{part.name}] {part.answer}"]
    for mistake in part.mistakes:
        lines.append(f"    Not {mistake.answer} ({mistake.name})")
        lines.append(labelled(" " * 8, mistake.feedback, width))
    return "\n".join(lines)
