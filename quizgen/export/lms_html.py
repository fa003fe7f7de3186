"""Markdown to safe HTML for an LMS, which has none of our styles and typesets LaTeX itself."""

import re
from functools import lru_cache
from html import escape

from quizgen.render.html import Emitter
from quizgen.render.markdown import Node, parse, parse_inline, printable

_CELL_STYLE = "border:1px solid #999;padding:4px 10px"
_NUMERAL = re.compile(r"([0-9][0-9]*(?:\.[0-9]+)?)")
# A letter, so that Markdown reads what is beside it as it would beside a digit.
_BLANK = "\ua66e"
# Where digits mean something to Markdown: entities, tags, links, and the numbers of a list.
_DIGITS_MATTER = re.compile(
    rf"&#|&\w+;|<[^\s=]|\][:(]|^[\s>*+-]*{_BLANK}[.)](?:\s|$)", re.MULTILINE
)


def lms_html(markdown: str) -> str:
    """Variants' texts differ mostly in their numbers, so what lies between is converted once."""
    pieces = _NUMERAL.split(markdown)
    pattern = _pattern(_BLANK.join(pieces[::2]), len(pieces) // 2)
    return _EMITTER.emit(parse(markdown)) if pattern is None else pattern % tuple(pieces[1::2])


@lru_cache(maxsize=4096)
def lms_inline_html(markdown: str) -> str:
    """For a prompt, an option or feedback: as `lms_html`, with no paragraph round it."""
    return _EMITTER.emit(parse_inline(markdown))


def lms_text(plain: str) -> str:
    """Text that is not Markdown, such as a title."""
    # MathJax looks for its delimiters within one run of text, so a span breaks them up.
    html = escape(printable(plain), quote=False)
    return html.replace("\\", "<span>\\</span>").replace("$", "<span>$</span>")


@lru_cache(maxsize=1024)
def _pattern(blanked: str, numerals: int) -> str | None:
    """The HTML with `%s` for each numeral, or None if it could depend on what they are."""
    if blanked.count(_BLANK) != numerals or _DIGITS_MATTER.search(blanked):
        return None
    html = _EMITTER.emit(parse(blanked))
    return html.replace("%", "%%").replace(_BLANK, "%s") if html.count(_BLANK) == numerals else None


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
