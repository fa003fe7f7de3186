"""Markdown to the small part of XHTML that QTI allows."""

import re
from collections.abc import Sequence
from functools import lru_cache
from html import escape
from urllib.parse import quote

from quizgen.export.qti.maths import strict_mathml
from quizgen.render.html import Emitter
from quizgen.render.markdown import Node, parse, parse_inline, printable

STYLE_SHEET_PATH = "quizgen.css"
STYLE_SHEET = """\
.qg-table { border-collapse: collapse; margin: 0.75em 0; width: auto; }
.qg-table th, .qg-table td { border: 1px solid #999; padding: 4px 10px; }
.qg-entries { margin-bottom: 0.75em; width: auto; }
.qg-entries td { padding: 3px; text-align: center; }
.qg-figure { max-width: 100%; }
.qg-part { margin-top: 1.25em; }
.qg-part > p { margin: 0.3em 0; }
.qg-position { display: inline-block; margin: 0 1em 0.5em 0; }
"""

_BLOCKS = {"Paragraph", "Heading", "List", "Table", "CodeBlock", "BlockQuote", "Rule"}


def blocks(markdown: str) -> str:
    return _EMITTER.emit(parse(markdown))


@lru_cache(maxsize=4096)
def inline(markdown: str) -> str:
    """For an option, which may hold blocks too."""
    return _EMITTER.emit(parse_inline(markdown))


@lru_cache(maxsize=4096)
def paragraph(markdown: str, lead: str = "") -> str:
    """A prompt or feedback as a block that starts with `lead`, which is XHTML."""
    nodes = parse_inline(markdown)
    tag = "div" if any(node.kind in _BLOCKS for node in nodes) else "p"
    return f"<{tag}>{lead}{_EMITTER.emit(nodes)}</{tag}>"


def text(plain: str) -> str:
    # A player that compiles an item as a Vue template would take {{ for the start of code.
    return escape(printable(plain), quote=False).replace("{{", "<span>{</span><span>{</span>")


def _uri(address: str) -> str:
    """The schemas refuse much that a browser lets by."""
    address = re.sub(r"%(?![0-9A-Fa-f]{2})", "%25", address)
    return "#".join(quote(half, safe="/:?@!$&'()*+,;=%") for half in address.split("#", 1))


class _QtiEmitter(Emitter):
    def element(self, node: Node) -> str:
        kind, value, children = node
        match kind:
            case "Text":
                return text(value)
            case "InlineMath" | "DisplayMath":
                return strict_mathml(value, kind == "DisplayMath")
            case "Code":
                return f"<code>{text(value)}</code>"
            case "CodeBlock":
                return f"<pre>{self.emit(children)}</pre>"
            case "Link":
                return f'<a href="{escape(_uri(value))}">{self.emit(children)}</a>'
            case "List" if value is not None:
                return self._numbered(value, children)
        return super().element(node)

    def table(self, content: str) -> str:
        if content.endswith(empty := "<tbody></tbody>"):
            content = content.removesuffix(empty).replace("thead>", "tbody>")
        return f'<table class="qg-table">{content}</table>'

    def cell_attributes(self, side: str) -> str:
        return f' align="{"center" if side == "none" else side}"'

    def _numbered(self, first: int, items: Sequence[Node]) -> str:
        if first == 1:
            return f"<ol>{self.emit(items)}</ol>"
        # An `ol` has no `start` here.
        numbered = enumerate(items, first)
        return "".join(f"<div>{n}. {self.emit(item.children)}</div>" for n, item in numbered)


_EMITTER = _QtiEmitter()
