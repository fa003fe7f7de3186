"""Writes elements under one version's names. Callers use those of QTI 2.1."""

import re
from functools import cache
from html import escape
from typing import NamedTuple

from quizgen.render.markdown import printable

XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'


class Dialect(NamedTuple):
    prefixed: bool
    """Whether `itemBody` is spelt `qti-item-body`, as in 3.0."""
    namespace: str
    schema: str
    manifest_namespace: str
    package_kind: str
    package_version: str
    resource_suffix: str

    def tag(self, name: str, /, *content: str, **attributes: object) -> str:
        """A whole element. Its content is XML; its attributes are plain text."""
        opening, closing = _tags(self.prefixed, name, *attributes)
        if attributes:
            opening = opening.format(*[attribute(str(value)) for value in attributes.values()])
        return f"{opening}>{''.join(content)}{closing}" if content else f"{opening}/>"

    def ends(self, name: str, /, **attributes: object) -> tuple[str, str]:
        """The start and end tags, for content that is too long to hold."""
        opening = self.tag(name, **attributes).removesuffix("/>")
        return f"{opening}>", _tags(self.prefixed, name)[1]

    def document(self, name: str, /, **attributes: object) -> tuple[str, str]:
        opening, closing = self.ends(name, **attributes, toolName="quizgen")
        namespaces = (
            f'xmlns="{self.namespace}" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" '
            f'xsi:schemaLocation="{self.namespace} {self.schema}"'
        )
        return XML_DECLARATION + opening.replace(" ", f" {namespaces} ", 1), f"{closing}\n"

    def content(self, xhtml: str) -> str:
        """What goes inside feedback or a rubric."""
        return self.tag("contentBody", xhtml) if self.prefixed else xhtml


def attribute(plain: str) -> str:
    if plain.isalnum():
        return plain
    # A parser turns a raw tab or newline in an attribute into a space.
    return escape(printable(plain)).replace("\t", "&#9;").replace("\n", "&#10;")


@cache
def _tags(prefixed: bool, name: str, *attributes: str) -> tuple[str, str]:
    names = [name, *(each.removesuffix("_") for each in attributes)]
    if prefixed:
        names = [re.sub("(?=[A-Z])", "-", each).lower() for each in names]
        names[0] = f"qti-{names[0]}"
    return f"<{names[0]}" + "".join(f' {each}="{{}}"' for each in names[1:]), f"</{names[0]}>"
