"""A variant's figures and attachments, as files inside its Moodle question."""

import re
from base64 import b64encode
from html import escape
from urllib.parse import quote

from quizgen.export.job import Report
from quizgen.export.lms_html import lms_text
from quizgen.render.markdown import printable
from quizgen.variant import Variant

# Moodle drops these from a file's name, but not from the link to it.
_REFUSED_IN_NAMES = re.compile(r"""[\x00-\x1f&<>"`|':\\/]|^[\s.]|\s$""")


def embedded(variant: Variant, report: Report) -> tuple[str, str]:
    """The HTML that shows or links them, and the `<file>` elements that hold them."""
    if not (variant.figures or variant.attachments):
        return "", ""
    from quizgen.render.figures import to_svg

    files: dict[str, str] = {}

    def address(name: str, content: str) -> str:
        while name in files:
            name = f"_{name}"
        files[name] = b64encode(content.encode()).decode()
        return f"@@PLUGINFILE@@/{quote(name)}"

    html = [
        f'<p><img src="{address(f"figure-{number}.svg", to_svg(figure))}" '
        f'alt="{escape(printable(figure.alt))}" style="max-width:100%;height:auto"/></p>'
        for number, figure in enumerate(variant.figures, 1)
    ]
    for name, text, _ in variant.attachments:
        allowed = _REFUSED_IN_NAMES.sub("_", printable(name))
        if allowed != name:
            report.changed(variant.template, "An attachment was renamed, as Moodle requires.")
        html.append(f'<p>Download <a href="{address(allowed, text)}">{lms_text(name)}</a></p>')
    elements = (
        f'<file name="{name}" path="/" encoding="base64">{content}</file>'
        for name, content in files.items()
    )
    return "".join(html), "".join(elements)
