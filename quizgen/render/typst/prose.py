"""The Markdown tree as Typst markup, in which all text is string literals."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from quizgen.render.markdown import Node, parse, parse_inline, walk
from quizgen.render.typst.maths import as_plain_text, equation, string

PRELUDE = """
#let fitted(body) = layout(room => {
  let wanted = measure(body).width
  if wanted <= room.width { align(center, body) } else {
    scale(room.width / wanted * 100%, reflow: true, box(width: wanted, body))
  }
})
#let ruled(sides, ..cells) = grid(
  columns: sides.len(), align: sides, inset: (x: 0.7em, y: 0.38em),
  grid.hline(y: 0, stroke: 0.7pt), grid.hline(y: 1, stroke: 0.4pt),
  ..cells, grid.hline(stroke: 0.7pt),
)
"""
"""What the markup calls. A document starts with this."""

_WRAPPERS = {"Emphasis": "emph", "Strong": "strong", "BlockQuote": "quote(block: true)"}
_EMPTY = {"HardBreak": "#linebreak()", "Rule": "#line(length: 100%)"}
_APOSTROPHE = re.compile(r"(?<=[^\W\d_])'(?=[^\W\d_])")
_WIDE_FORMULA = 60
"""Characters of LaTeX past which a formula is measured, which is slow, and shrunk to fit."""
_SHORT_TABLE = 20
"""Lines up to which a table stays on one page."""
_WIDE_TABLE = 8
"""Columns past which a table is shrunk to fit, since numbers cannot wrap."""


def to_typst(markdown: str) -> str:
    markup = ""
    for are_tables, group in groupby(parse(markdown), _is_short_table):
        nodes = list(group)
        markup += _side_by_side(nodes) if are_tables and len(nodes) > 1 else _emit(nodes)
    return markup


def _is_short_table(node: Node) -> bool:
    if node.kind != "Table":
        return False
    characters = sum(len(each.value) for each in walk(node.children) if isinstance(each.value, str))
    return len(node.children) + characters // 70 <= _SHORT_TABLE


def _side_by_side(tables: Sequence[Node]) -> str:
    boxes = (f"box(baseline: top, {_table(table)})" for table in tables)
    return f"#align(center, par(leading: 1em, {' + h(2em, weak: true) + sym.zws + '.join(boxes)}))"


# Prompts, options and feedback come again from paper to paper.
@lru_cache(maxsize=4096)
def to_inline_typst(markdown: str) -> str:
    return _emit(parse_inline(markdown))


def _emit(nodes: Sequence[Node]) -> str:
    """Neighbouring text becomes one string, since Typst's time goes by the number of pieces."""
    markup, words = [], ""
    for node in nodes:
        if (plain := _plain(node)) is not None:
            words += plain
        else:
            markup += [words and f"#{string(words)}", _element(node)]
            words = ""
    return "".join(markup) + (words and f"#{string(words)}")


def _plain(node: Node) -> str | None:
    match node.kind:
        case "Text":
            return _APOSTROPHE.sub("’", node.value)
        case "SoftBreak":
            return " "
        case "InlineMath":
            return as_plain_text(node.value)
    return None


def _element(node: Node) -> str:
    kind, value, children = node
    match kind:
        case "InlineMath":
            return equation(value)
        case "DisplayMath":
            formula = equation(value, display=True)
            return f"#fitted[{formula}]" if len(value) > _WIDE_FORMULA else formula
        case "Paragraph":
            return f"\n\n{_emit(children)}\n\n"
        case "Code":
            return f"#raw({string(value)})"
        case "CodeBlock":
            code = "".join(child.value for child in children).rstrip("\n").expandtabs(4)
            return f"#raw(block: true, {string(code)})"
        case "Heading":
            return f"#block(sticky: true, strong[{_emit(children)}])"
        case "Link":
            return f"#link({string(value)})[{_emit(children)}]"
        case "List":
            opening = "list(" if value is None else f"enum(start: {value}, "
            return f"#{opening}{_contents(children)})"
        case "Table":
            return f"#align(center, {_table(node)})"
        case "Span":
            return _emit(children)
    return _EMPTY.get(kind) or f"#{_WRAPPERS[kind]}[{_emit(children)}]"


def _contents(nodes: Sequence[Node]) -> str:
    return "".join(f"[{_emit(node.children)}]," for node in nodes)


def _table(node: Node) -> str:
    _, alignments, rows = node
    sides = "".join("left," if side == "None" else f"{side.lower()}," for side in alignments)
    head, *body = (_contents(row.children) for row in rows)
    if _is_short_table(node):
        table = f"block(breakable: false, ruled(({sides}), {head}{''.join(body)}))"
    else:
        table = f"ruled(({sides}), grid.header({head}), {''.join(body)})"
    return f"fitted({table})" if len(alignments) > _WIDE_TABLE else table
