"""Several figures as one."""

from collections.abc import Mapping

from quizgen.figures.figure import Figure
from quizgen.figures.values import check_size, described, text_of

MOST_PANELS = 12


def side_by_side(
    panels: Mapping[str, Figure], *, description: str = "", alt: str | None = None
) -> Figure:
    """Figures of any kind under their titles, in rows that wrap to fit a page."""
    check_size("panels", len(panels), MOST_PANELS)
    data = {
        "panels": [
            {"title": text_of(title), "kind": figure.kind, "data": figure.data}
            for title, figure in panels.items()
        ]
    }
    sentences = [f"{title}: {figure.alt}" for title, figure in panels.items()]
    return described("panels", data, sentences, description, alt)
