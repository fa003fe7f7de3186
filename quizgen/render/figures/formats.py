"""A figure as SVG or PNG."""

from quizgen.figures import Figure
from quizgen.render.figures.drawing import draw

_PAGE = b"""#set page(width: auto, height: auto, margin: 0pt, fill: white)
#image(bytes(sys.inputs.svg), width: float(sys.inputs.width) * 1pt)"""
_PNG_SCALE = 2
_LONGEST_PNG_SIDE = 4000


def to_svg(figure: Figure) -> str:
    """An `<svg>` element with no ids, styles or scripts, to inline in HTML or save as a file."""
    return draw(figure.kind, figure.data).svg(figure.alt)


def to_png(figure: Figure) -> bytes:
    """Black on white, at twice the SVG's size so that it stays sharp on dense screens."""
    import typst

    canvas = draw(figure.kind, figure.data)
    size = canvas.frame().size
    scale = min(_PNG_SCALE, _LONGEST_PNG_SIDE / max(size.real, size.imag))
    inputs = {"svg": canvas.svg(figure.alt), "width": str(size.real * scale)}
    image = typst.compile(_PAGE, format="png", ppi=72, sys_inputs=inputs, ignore_system_fonts=True)
    assert isinstance(image, bytes)
    return image
