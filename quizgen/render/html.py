"""Markdown with `$LaTeX$` to safe HTML with MathML. `assets/question.css` styles it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from html import escape
from typing import Any

from quizgen.errors import quoted
from quizgen.figures import Figure
from quizgen.render.markdown import Node, parse, parse_inline, walk
from quizgen.render.mathml import LatexError, compile_latex, to_mathml

_TAGS = {
    "Paragraph": "p",
    "Emphasis": "em",
    "Strong": "strong",
    "Item": "li",
    "BlockQuote": "blockquote",
}
_EMPTY = {"SoftBreak": "\n", "HardBreak": "<br/>", "Rule": "<hr/>"}
_SCROLLS = 'class="qg-scroll" tabindex="0"'
_LONG_FORMULA = 24
"""Characters on show, past which an inline formula may be wider than a phone."""
_BREAK_AFTER = re.compile(r"<mo>[=≈+,]</mo>")
_QUAD = re.compile(r'<mspace width="[12]em"/>')
_PUNCTUATION = re.compile(r"[.,;:?!)\]’”]+")
_SVG_WIDTH = re.compile(r'\swidth="(\d+)"')
_TAG = re.compile(r"<[^>]*>")


def to_html(markdown: str) -> str:
    return Emitter().emit(_punctuated(parse(markdown)))


# A class meets the same prompts, options and mistakes over and over.
@lru_cache(maxsize=4096)
def to_inline_html(markdown: str) -> str:
    """For a prompt, an option or feedback: as `to_html`, with no paragraph round it."""
    return Emitter().emit(_punctuated(parse_inline(markdown)))


def question_html(view: Mapping[str, Any]) -> str:
    """The text and the figures of `Variant.student_view()`."""
    return illustrated(view["text"], drawn_figures(view))


def drawn_figures(view: Mapping[str, Any]) -> list[str]:
    if not view["figures"]:
        return []
    from quizgen.render.figures import to_svg

    return [to_svg(Figure(**figure)) for figure in view["figures"]]


def illustrated(markdown: str, svgs: Sequence[str]) -> str:
    return to_html(markdown) + "".join(map(_figure, svgs))


def _figure(svg: str) -> str:
    """The style sheet needs the drawing's own width, to limit how far it shrinks."""
    width = _SVG_WIDTH.search(svg)
    style = f' style="--qg-width:{width[1]}px"' if width else ""
    return f'<figure class="qg-figure" tabindex="0"{style}>{svg}</figure>'


def latex_errors(markdown: str) -> list[str]:
    """One line for each piece of LaTeX that will not be shown as its author meant."""
    # Once parsed, an escaped dollar looks like a stray one, so swap it for another escape.
    source = re.sub(r"\\.", lambda match: r"\#" if match[0] == r"\$" else match[0], markdown)
    return [error for node in walk(parse(source)) for error in _errors(node)]


def _errors(node: Node) -> Iterator[str]:
    if node.kind in ("InlineMath", "DisplayMath"):
        try:
            compile_latex(node.value)
        except LatexError as error:
            reason = re.sub(r"^\d+: ", "", str(error))
            yield f"The LaTeX {quoted(node.value)} does not compile: {reason}"
        if re.search(r"(?<!\\)%", node.value):
            yield rf"In the LaTeX {quoted(node.value)}, % hides all that follows it. Write \%."
    elif node.kind == "Text":
        if "$" in node.value:
            yield (
                f"Unpaired $ at {quoted(node.value[node.value.index('$') :])}. Maths needs "
                r"balanced braces and no space just inside its dollars; write \$ for money."
            )
        elif command := re.search(r"\\[a-zA-Z]+", node.value):
            yield f"The LaTeX command {command[0]} is outside maths. Put it between dollars."


class Emitter:
    """Writes a parsed tree. HTML for another host overrides what that host shows differently."""

    def emit(self, nodes: Sequence[Node]) -> str:
        return "".join([self.element(node) for node in nodes])

    def element(self, node: Node) -> str:
        kind, value, children = node
        match kind:
            case "Text":
                return escape(value, quote=False)
            case "InlineMath":
                return _inline_maths(value, self.emit(children))
            case "DisplayMath":
                return f"<span {_SCROLLS}>{_display_maths(value)}</span>"
            case "Code":
                return f"<code>{escape(value)}</code>"
            case "CodeBlock":
                return f"<pre {_SCROLLS}><code>{self.emit(children)}</code></pre>"
            case "Heading":
                return f"<h{value}>{self.emit(children)}</h{value}>"
            case "Link":
                return f'<a href="{escape(value)}" rel="noreferrer">{self.emit(children)}</a>'
            case "List" if value is None:
                return f"<ul>{self.emit(children)}</ul>"
            case "List":
                return f'<ol start="{value}">{self.emit(children)}</ol>'
            case "Table":
                head, *body = children
                rows = "".join([self._row("td", value, row) for row in body])
                return self.table(
                    f"<thead>{self._row('th', value, head)}</thead><tbody>{rows}</tbody>"
                )
            case "Span":
                return self.emit(children)
        return _EMPTY.get(kind) or f"<{_TAGS[kind]}>{self.emit(children)}</{_TAGS[kind]}>"

    def table(self, content: str) -> str:
        return f'<div {_SCROLLS}><table class="qg-table">{content}</table></div>'

    def cell_attributes(self, side: str) -> str:
        """`side` is left, center, right or none."""
        return "" if side == "none" else f' style="text-align:{side}"'

    def _row(self, tag: str, sides: Sequence[str], row: Node) -> str:
        cells = [
            f"<{tag}{self.cell_attributes(side.lower())}>{self.emit(cell.children)}</{tag}>"
            for side, cell in zip(sides, row.children, strict=True)
        ]
        return f"<tr>{''.join(cells)}</tr>"


def _punctuated(nodes: Sequence[Node]) -> list[Node]:
    """Moves the punctuation after inline maths into its node, or a line could break before it."""
    moved: list[Node] = []
    for kind, value, children in nodes:
        follows_maths = kind == "Text" and moved and moved[-1].kind == "InlineMath"
        if follows_maths and (marks := _PUNCTUATION.match(value)):
            moved[-1] = moved[-1]._replace(children=[Node("Text", marks[0])])
            moved.append(Node(kind, value[marks.end() :]))
        else:
            moved.append(Node(kind, value, _punctuated(children)))
    return moved


def _inline_maths(latex: str, punctuation: str) -> str:
    """Chromium never wraps a `<math>`, so a long one is cut after its outermost operators."""
    mathml = to_mathml(latex)
    if len(latex) <= _LONG_FORMULA or len(_TAG.sub("", mathml)) <= _LONG_FORMULA:
        return f'<span class="qg-unbroken">{mathml}{punctuation}</span>' if punctuation else mathml
    terms = _cut(mathml, _BREAK_AFTER)
    terms[-1] += punctuation
    return "".join(f'<span class="qg-term">{term}</span>' for term in terms)


def _display_maths(latex: str) -> str:
    """Formulas that stand side by side may go on to further lines."""
    return "".join(_cut(to_mathml(latex, display=True), _QUAD))


def _cut(mathml: str, after: re.Pattern[str]) -> list[str]:
    opening, _, body = mathml.removesuffix("</math>").partition(">")
    pieces, start = [], 0
    for operator in after.finditer(body):
        piece = body[start : operator.end()]
        if piece.count("<") == 2 * piece.count("</") + piece.count("/>"):
            pieces.append(piece)
            start = operator.end()
    pieces.append(body[start:])
    return [f"{opening}>{piece}</math>" for piece in pieces if piece]
