"""Markdown to safe HTML for an LMS, which has none of our styles and typesets LaTeX itself."""

from functools import lru_cache
from html import escape

from quizgen.render.html import Emitter
from quizgen.render.markdown import Node, parse, parse_inline, printable

_CELL_STYLE = "border:1px solid #999;padding:4px 10px"


def lms_html(markdown: str) -> str:
    return _EMITTER.emit(parse(markdown))


@lru_cache(maxsize=4096)
def lms_inline_html(markdown: str) -> str:
    """For a prompt, an option or feedback: as `lms_html`, with no paragraph round it."""
    return _EMITTER.emit(parse_inline(markdown))


def lms_text(plain: str) -> str:
    """Text that is not Markdown, such as a title."""
    # MathJax looks for its delimiters within one run of text, so a span breaks them up.
    html = escape(printable(plain), quote=False)
    return html.replace("\\", "<span>\\</span>").replace("$", "<span>$</span>")


class _LmsEmitter(Emitter):
    def element(self, node: Node) -> str:
        match node.kind:
            case "Text":
                return lms_text(node.value)
            case "InlineMath":
                return rf"\({escape(node.value, quote=False)}\)"
            case "DisplayMath":
                # Canvas does not start MathJax for \[ alone.
                return f"$${escape(node.value, quote=False)}$$"
            case "CodeBlock":
                code = "".join([line.value for line in node.children])
                return f"<pre><code>{escape(code, quote=False)}</code></pre>"
        return super().element(node)

    def table(self, content: str) -> str:
        return f'<table style="border-collapse:collapse;margin-bottom:1em">{content}</table>'

    def cell_attributes(self, side: str) -> str:
        return f' style="{_CELL_STYLE};text-align:{"center" if side == "none" else side}"'


_EMITTER = _LmsEmitter()
