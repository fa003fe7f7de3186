"""Markdown with `$LaTeX$` to plain text for a terminal."""

import textwrap
from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest

from quizgen.render.columns import pad, text_width
from quizgen.render.markdown import Node, parse, parse_inline, printable
from quizgen.render.unicode_maths import to_unicode

_BLOCKS = {"Paragraph", "Heading", "BlockQuote", "CodeBlock", "List", "Table", "Rule"}
_GLUE = "\xa0"
"""A space at which no line breaks."""
_SHORT_FORMULA = 30
_GAP = "  "


def to_text(markdown: str, width: int = 80) -> str:
    return _finish(_blocks(parse(markdown), width))


def to_inline_text(markdown: str, width: int = 80) -> str:
    """For a prompt, an option or feedback, which is not the start of a list however it begins."""
    return _finish(_blocks(parse_inline(markdown), width))


def wrap(text: str, width: int) -> str:
    """Plain text, not Markdown, in lines of at most this width where the words allow."""
    return "\n".join(
        textwrap.fill(line, max(width, 1), break_long_words=False, break_on_hyphens=False)
        for line in printable(text).split("\n")
    )


def hanging(label: str, text: str) -> str:
    """The label, then the text with all its lines starting in the same column."""
    return label + textwrap.indent(text, " " * len(label))[len(label) :]


def _finish(text: str) -> str:
    lines = text.expandtabs(4).replace(_GLUE, " ").split("\n")
    return "\n".join(line.rstrip() for line in lines)


def _blocks(nodes: Sequence[Node], width: int, gap: str = "\n\n") -> str:
    blocks: list[str] = []
    for is_block, group in groupby(nodes, lambda node: node.kind in _BLOCKS):
        run = list(group)
        blocks += [_block(node, width) for node in run] if is_block else _flow(run, width)
    return gap.join(filter(None, blocks))


def _block(node: Node, width: int) -> str:
    kind, value, children = node
    match kind:
        case "Heading":
            title = wrap(_inline(children), width)
            return f"{title}\n{'─' * min(width, text_width(title))}"
        case "BlockQuote":
            return textwrap.indent(_blocks(children, width - 2), "│ ", lambda _line: True)
        case "CodeBlock":
            return textwrap.indent("".join(child.value for child in children).rstrip(), "    ")
        case "List":
            labels = ["• " if value is None else f"{value + i}. " for i in range(len(children))]
            return "\n".join(
                hanging(label, _blocks(item.children, width - len(label), gap="\n"))
                for label, item in zip(labels, children, strict=True)
            )
        case "Table":
            return _table(
                value, [[_inline(c.children) for c in r.children] for r in children], width
            )
        case "Rule":
            return "─" * width
    return _blocks(children, width)


def _flow(nodes: Sequence[Node], width: int) -> Iterator[str]:
    """Running text, wrapped, with each display formula set apart."""
    for is_display, run in groupby(nodes, lambda node: node.kind == "DisplayMath"):
        if not is_display:
            yield wrap(_inline(list(run)).strip(), width)
            continue
        for node in run:
            formula = to_unicode(node.value, display=True)
            yield textwrap.indent(formula if "\n" in formula else wrap(formula, width - 4), "    ")


def _inline(nodes: Sequence[Node]) -> str:
    return "".join(map(_phrase, nodes))


def _phrase(node: Node) -> str:
    match node.kind:
        case "Text":
            return str(node.value)
        case "Code":
            return f"`{node.value}`"
        case "InlineMath" | "DisplayMath":
            formula = to_unicode(node.value)
            return formula.replace(" ", _GLUE) if len(formula) <= _SHORT_FORMULA else formula
        case "SoftBreak":
            return " "
        case "HardBreak":
            return "\n"
        case "Link" if not node.value.endswith(words := _inline(node.children)):
            return f"{words} ({node.value})"
    return _inline(node.children)


def _table(sides: Sequence[str], rows: list[list[str]], width: int) -> str:
    columns = list(zip(*rows, strict=True))
    widths = [max(map(text_width, column)) for column in columns]
    narrowest = [max(map(text_width, " ".join(column).split(" "))) for column in columns]
    while sum(widths) + len(_GAP) * (len(widths) - 1) > width and widths != narrowest:
        widths[max(range(len(widths)), key=lambda i: widths[i] - narrowest[i])] -= 1

    def lines(row: Sequence[str]) -> Iterator[str]:
        cells = [
            [cell] if text_width(cell) <= room else wrap(cell, room).split("\n")
            for cell, room in zip(row, widths, strict=True)
        ]
        for line in zip_longest(*cells, fillvalue=""):
            yield _GAP.join(map(pad, line, widths, sides))

    rows.insert(1, ["─" * room for room in widths])
    return "\n".join(line for row in rows for line in lines(row))
