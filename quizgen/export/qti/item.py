"""One variant as one item, with its figures and attachments beside it."""

import re
from collections.abc import Sequence
from string import ascii_lowercase

from quizgen.banks.dealing import Item
from quizgen.export.fields import Lowered
from quizgen.export.package import Package
from quizgen.export.qti import xhtml
from quizgen.export.qti.dialect import Dialect, attribute
from quizgen.export.qti.interactions import part_body
from quizgen.export.qti.scoring import SOLUTION, Scoring
from quizgen.render.figures import to_png
from quizgen.variant import Variant

_PNG_WIDTH = slice(16, 20)


def write_item(
    qti: Dialect, package: Package, name: str, item: Item, parts: Sequence[Lowered], shuffle: bool
) -> list[str]:
    """Returns the paths of the item's files, its own first."""
    variant = item.variant
    media = _store_media(package, variant)
    body = [xhtml.blocks(variant.text), *(shown for _, shown in media)]
    scoring = Scoring(qti, item.points)
    weights = sum(part.weight for part in parts)
    for place, part in enumerate(parts):
        label = _label(place) if len(parts) > 1 else ""
        fields = part.fields
        points = item.points * part.weight / weights / len(fields)
        responses = [scoring.add(field, points, label) for field in fields]
        body.append(part_body(qti, part, label, iter(responses), shuffle))
    body.append(f"<p><small>Question code {item.code}</small></p>")

    # Modal, since a reader that does not know feedback in the body would show it as text.
    feedback = [
        _modal(qti, identifier, f"Feedback {label}".strip(), xhtml.paragraph(text))
        for (label, text), identifier in scoring.feedback.items()
    ]
    if variant.solution:
        feedback.append(_modal(qti, SOLUTION, "Solution", xhtml.blocks(variant.solution)))
    opening, closing = qti.document(
        "assessmentItem",
        identifier=name,
        title=f"{variant.title} ({item.code})",
        adaptive="false",
        timeDependent="false",
    )
    pieces = [
        scoring.declarations(),
        qti.tag("stylesheet", href=xhtml.STYLE_SHEET_PATH, type="text/css"),
        qti.tag("itemBody", *body),
        scoring.processing(),
        *feedback,
    ]
    package.add(f"{name}.xml", "\n".join([opening, *pieces, closing]))
    return [f"{name}.xml", xhtml.STYLE_SHEET_PATH, *dict(media)]


def _store_media(package: Package, variant: Variant) -> list[tuple[str, str]]:
    """The path of each file, and the XHTML that shows it."""
    media = []
    for figure in variant.figures:
        png = to_png(figure)
        path, _ = package.add_once("media", "{}.png", png)
        width = int.from_bytes(png[_PNG_WIDTH]) // 2  # It is drawn at twice its size.
        alt = attribute(figure.alt)
        image = f'<img class="qg-figure" src="{path}" alt="{alt}" width="{width}"/>'
        media.append((path, f"<p>{image}</p>"))
    for attachment in variant.attachments:
        # A name that needs no escaping reads the same as a path and as a URL.
        plain = re.sub(r"[^A-Za-z0-9._-]+", "_", attachment.name)
        path, _ = package.add_once("media", f"{{}}-{plain}", attachment.text.encode())
        media.append((path, f'<p>Download <a href="{path}">{xhtml.text(attachment.name)}</a></p>'))
    return media


def _label(place: int) -> str:
    rounds, letter = divmod(place, len(ascii_lowercase))
    return f"({ascii_lowercase[letter] * (rounds + 1)})"


def _modal(qti: Dialect, identifier: str, title: str, content: str) -> str:
    return qti.tag(
        "modalFeedback",
        qti.content(content),
        outcomeIdentifier="FEEDBACK",
        identifier=identifier,
        showHide="show",
        title=title,
    )
