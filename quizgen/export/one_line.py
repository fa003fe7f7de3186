"""Markdown as one line of plain text, with maths in Unicode, for places that take nothing else."""

from collections.abc import Sequence
from functools import lru_cache

from quizgen.render.markdown import Node, parse, parse_inline
from quizgen.render.unicode_maths import to_unicode

_maths = lru_cache(maxsize=4096)(to_unicode)


def one_line(markdown: str) -> str:
    return " ".join(_text(parse(markdown)).split())


@lru_cache(maxsize=4096)
def inline_one_line(markdown: str) -> str:
    """For a prompt or an option, which is not the start of a list however it begins."""
    return " ".join(_text(parse_inline(markdown)).split())


def _text(nodes: Sequence[Node]) -> str:
    return "".join([_node(node) for node in nodes])


def _node(node: Node) -> str:
    kind, value, children = node
    match kind:
        case "Text" | "Code":
            return str(value)
        case "InlineMath":
            return _maths(value)
        case "DisplayMath":
            return f" {_maths(value)} "
        case "Emphasis" | "Strong" | "Span":
            return _text(children)
        case "Link":
            words = _text(children)
            return words if value.endswith(words) else f"{words} ({value})"
        case "List":
            marks = ("•" if value is None else f"({value + n})" for n in range(len(children)))
            return "".join(f" {m}{_node(item)}" for m, item in zip(marks, children, strict=True))
        case "Table":
            rows = (" | ".join(_text(cell.children) for cell in row.children) for row in children)
            return f" Table, row by row: {' '.join(f'[{row}]' for row in rows)} "
    return f" {_text(children)} "
