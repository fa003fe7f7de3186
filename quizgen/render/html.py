"""Markdown with `$LaTeX$` to safe HTML with MathML. `assets/question.css` styles it."""

import re
from collections.abc import Iterator, Mapping, Sequence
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
_LONG_FORMULA = 24
"""Characters on show, past which an inline formula may be wider than a phone."""
_BREAK_AFTER = re.compile(r"<mo>[=≈+,]</mo>")
_TAG = re.compile(r"<[^>]*>")


def to_html(markdown: str) -> str:
    return _emit(parse(markdown))


def to_inline_html(markdown: str) -> str:
    """For a prompt, an option or feedback: as `to_html`, with no paragraph round it."""
    return _emit(parse_inline(markdown))


def question_html(view: Mapping[str, Any]) -> str:
    """The text and the figures of `Variant.student_view()`."""
    return illustrated(view["text"], drawn_figures(view))


def drawn_figures(view: Mapping[str, Any]) -> list[str]:
    if not view["figures"]:
        return []
    from quizgen.render.figures import to_svg

    return [to_svg(Figure(**figure)) for figure in view["figures"]]


def illustrated(markdown: str, svgs: Sequence[str]) -> str:
    return to_html(markdown) + "".join(f'<figure class="qg-figure">{s}</figure>' for s in svgs)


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


def _emit(nodes: Sequence[Node]) -> str:
    return "".join([_element(node) for node in nodes])


def _element(node: Node) -> str:
    kind, value, children = node
    match kind:
        case "Text":
            return escape(value, quote=False)
        case "InlineMath":
            return _inline_maths(value)
        case "DisplayMath":
            return f'<span class="qg-scroll" tabindex="0">{to_mathml(value, display=True)}</span>'
        case "Code":
            return f"<code>{escape(value)}</code>"
        case "CodeBlock":
            return f'<pre class="qg-scroll" tabindex="0"><code>{_emit(children)}</code></pre>'
        case "Heading":
            return f"<h{value}>{_emit(children)}</h{value}>"
        case "Link":
            return f'<a href="{escape(value)}" rel="noreferrer">{_emit(children)}</a>'
        case "List" if value is None:
            return f"<ul>{_emit(children)}</ul>"
        case "List":
            return f'<ol start="{value}">{_emit(children)}</ol>'
        case "Table":
            return _table(value, children)
        case "Span":
            return _emit(children)
    return _EMPTY.get(kind) or f"<{_TAGS[kind]}>{_emit(children)}</{_TAGS[kind]}>"


def _inline_maths(latex: str) -> str:
    """Chromium never wraps a `<math>`, so a long one is cut after its outermost operators."""
    mathml = to_mathml(latex)
    if len(latex) <= _LONG_FORMULA or len(_TAG.sub("", mathml)) <= _LONG_FORMULA:
        return mathml
    opening, _, body = mathml.removesuffix("</math>").partition(">")
    pieces, start = [], 0
    for operator in _BREAK_AFTER.finditer(body):
        piece = body[start : operator.end()]
        if piece.count("<") == 2 * piece.count("</") + piece.count("/>"):
            pieces.append(piece)
            start = operator.end()
    pieces.append(body[start:])
    return "".join(f'<span class="qg-term">{opening}>{p}</math></span>' for p in pieces if p)


def _table(alignments: Sequence[str], rows: Sequence[Node]) -> str:
    styles = [
        "" if side == "None" else f' style="text-align:{side.lower()}"' for side in alignments
    ]

    def row_html(row: Node, tag: str) -> str:
        cells = zip(styles, row.children, strict=True)
        return f"<tr>{''.join(f'<{tag}{s}>{_emit(c.children)}</{tag}>' for s, c in cells)}</tr>"

    head, *body = rows
    return (
        '<div class="qg-scroll" tabindex="0"><table class="qg-table">'
        f"<thead>{row_html(head, 'th')}</thead>"
        f"<tbody>{''.join(row_html(row, 'td') for row in body)}</tbody></table></div>"
    )
