"""MathML for QTI, whose schemas know MathML 2 and 3 but not what MathML Core has added."""

import re
from functools import lru_cache
from xml.etree.ElementTree import Element, fromstring, tostring

from quizgen.render.mathml import to_mathml

_NAMESPACE = ' xmlns="http://www.w3.org/1998/Math/MathML"'
_UNUSUAL = re.compile('class=|id=|style=|scriptlevel=|<mpadded|rem"|<(?!/?m)|\u0332')
_STYLE_SWITCHES = ("displaystyle", "scriptlevel")
_FONTS = {"b": "bold", "i": "italic", "em": "italic", "code": "monospace"}
_RULES = {"mover": "\u00af", "munder": "_"}


@lru_cache(maxsize=4096)
def strict_mathml(latex: str, display: bool) -> str:
    mathml = to_mathml(latex, display)
    if not _UNUSUAL.search(mathml):
        return mathml
    root = fromstring(mathml.replace(_NAMESPACE, "", 1))
    root[:] = map(_conforming, root)
    return tostring(root, encoding="unicode").replace("<math", f"<math{_NAMESPACE}", 1)


def _conforming(element: Element) -> Element:
    element.attrib = {
        name: re.sub("rem$", "em", value)
        for name, value in element.items()
        if name not in ("class", "id", "voffset")
    }
    if element.tag == "mtext":
        _flatten(element)
    element[:] = map(_conforming, element)
    style = element.get("style", "")
    if element.tag == "mtd" and (side := re.search(r"text-align: (left|right)", style)):
        element.set("columnalign", side[1])
    elif element.tag in _RULES and element[-1].text == "\u0332":
        # The combining line shows only with our own style sheet.
        element[-1].text = _RULES[element.tag]
    elif element.tag == "menclose":
        element.set("notation", element.attrib["notation"].split()[0])
    elif element.tag == "mpadded":
        element.attrib.update({name: "0em" for name, size in element.items() if size == "0"})
    elif element.tag == "mtable" and element.get("scriptlevel") == "0":
        del element.attrib["scriptlevel"]
        return element
    switches = {name: element.attrib.pop(name) for name in _STYLE_SWITCHES if element.get(name)}
    if not switches:
        return element
    wrapper = Element("mstyle", switches)
    wrapper.append(element)
    return wrapper


def _flatten(text: Element) -> None:
    """HTML inside an `mtext` becomes the nearest font."""
    fonts = [_FONTS[inner.tag] for inner in text.iter() if inner.tag in _FONTS]
    text.text = "".join(text.itertext())
    del text[:]
    if fonts:
        text.set("mathvariant", fonts[0])
