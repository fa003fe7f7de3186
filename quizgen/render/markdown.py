"""Markdown with `$LaTeX$`, parsed to a small tree that every emitter reads.

What is unsafe is settled here, once: raw HTML becomes text, and a link with a strange scheme or an
image leaves only its words.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import pyromark

_PARSER = pyromark.Markdown(options=pyromark.Options.ENABLE_MATH | pyromark.Options.ENABLE_TABLES)
_DEEPEST = 40
_SAFE_LINK = re.compile(r"https?://|mailto:|#|/(?![/\\\s])", re.IGNORECASE)
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
# Code and escapes are matched too, so that a `$$` inside them is passed over.
_DISPLAY_MATHS = re.compile(
    r"(?P<ticks>`+|~~~+).*?(?P=ticks)|\\.|(?P<maths>\$\$(?:[^$\\\n]|\\.|\n(?![ \t]*\n))+\$\$)",
    re.DOTALL,
)


class Node(NamedTuple):
    """One element, under pyromark's name for it.

    `value` is the source of a Text, Code, InlineMath or DisplayMath, a Link's address, a Heading's
    level, a List's first number (None for bullets) or a Table's alignments. A Span is its children.
    """

    kind: str
    value: Any = None
    children: Sequence["Node"] = ()


def printable(text: str) -> str:
    """The text without the characters that XML refuses or that a terminal would obey."""
    return _CONTROL.sub("\ufffd", text.replace("\r\n", "\n"))


def parse(markdown: str) -> list[Node]:
    source = printable(markdown)
    if "$$" in source:
        source = _DISPLAY_MATHS.sub(_on_one_line, source)
    open_lists: list[list[Node]] = [[]]
    event: Any
    for event in _PARSER.events(source):
        if isinstance(event, str):
            open_lists[-1].append(Node(event))
            continue
        ((kind, value),) = event.items()
        if len(open_lists) > _DEEPEST:
            # The emitters recurse, so this is shown as it was typed.
            return [Node("Paragraph", None, [Node("Text", printable(markdown))])]
        if kind == "Start":
            children: list[Node] = []
            open_lists[-1].append(Node(*_container(value), children))
            open_lists.append(children)
        elif kind == "End":
            open_lists.pop()
        else:
            # Again, since an entity such as &#27; has only now become a character.
            open_lists[-1].append(Node("Text" if "Html" in kind else kind, printable(value)))
    return open_lists[0]


def parse_inline(markdown: str) -> Sequence[Node]:
    """As `parse`, for a prompt or an option: a lone paragraph gives just what it holds."""
    # An option such as "3." or "> 0.5" is not the start of a list or a quotation.
    if "\n" not in markdown.strip():
        markdown = re.sub(r"^\s*(\d+(?=[.)](?:\s|$))|(?=>|[-+*#](?:\s|$)))", r"\1\\", markdown)
    nodes = parse(markdown)
    return nodes[0].children if [node.kind for node in nodes] == ["Paragraph"] else nodes


def walk(nodes: Sequence[Node]) -> Iterator[Node]:
    """Every node in reading order, less the inside of code blocks."""
    for node in nodes:
        yield node
        if node.kind != "CodeBlock":
            yield from walk(node.children)


def _container(tag: str | dict[str, Any]) -> tuple[str, Any]:
    if isinstance(tag, str):
        return "Paragraph" if tag == "HtmlBlock" else tag, None
    ((kind, details),) = tag.items()
    if kind == "Heading":
        return kind, int(details["level"][1])
    if kind in ("Link", "Image"):
        scheme = "mailto:" if details["link_type"] == "Email" else ""
        address = scheme + printable(details["dest_url"])
        return ("Link", address) if _SAFE_LINK.match(address) and kind == "Link" else ("Span", None)
    return kind, details


def _on_one_line(match: re.Match[str]) -> str:
    """Otherwise a line of a formula that starts with `- ` would begin a list."""
    if not match["maths"]:
        return match[0]
    line_so_far = match.string[match.string.rfind("\n", 0, match.start()) + 1 : match.start()]
    in_quotation = line_so_far.lstrip().startswith(">")
    return re.sub(r"\n[ \t>]*" if in_quotation else r"\n", " ", match[0])
