"""The HTML that a student reads in Canvas, and the files that it links to."""

import re
from functools import lru_cache
from hashlib import blake2b
from html import escape

from quizgen.banks.dealing import Item
from quizgen.export.fields import ChoiceField
from quizgen.export.lms_html import lms_html, lms_inline_html, lms_text
from quizgen.export.package import Package
from quizgen.export.standalone import CONTEXT, Question, file_name
from quizgen.figures import Figure
from quizgen.render.markdown import printable
from quizgen.variant import Attachment, Part

_FILES = "%24IMS-CC-FILEBASE%24"
_ASIDE = "border-left:3px solid #999;padding-left:12px;margin:1em 0;color:#555"
_PNG_WIDTH = slice(16, 20)

# Every question of a variant repeats these.
_block_html = lru_cache(maxsize=2)(lms_html)


class Wording:
    def __init__(self, package: Package) -> None:
        self.resources = package.spool()
        """For the manifest: a `resource` for each figure and attachment."""
        self._package = package
        self._images: dict[bytes, str] = {}
        self._last_stem: tuple[Item | None, str] = None, ""

    def text(self, question: Question) -> str:
        html = self._stem(question.item)
        if question.earlier:
            steps = "".join(map(_earlier_step, question.earlier))
            html += f'<div style="{_ASIDE}"><p>{CONTEXT}</p><ol>{steps}</ol></div>'
        lead = "<strong>Question:</strong> " * bool(question.earlier)
        html += f"<div>{lead}{lms_inline_html(question.prompt)}</div>"
        if task := f"{lms_inline_html(question.task)} {lms_text(question.instructions)}".strip():
            html += f"<p>{task}</p>"
        return f"{html}{_positions(question)}<p><small>Code {question.item.code}</small></p>"

    def solution(self, item: Item) -> str:
        return _block_html(item.variant.solution)

    def _stem(self, item: Item) -> str:
        if self._last_stem[0] is not item:
            variant = item.variant
            files = [*map(self._figure, variant.figures), *map(self._link, variant.attachments)]
            self._last_stem = item, lms_html(variant.text) + "".join(files)
        return self._last_stem[1]

    def _figure(self, figure: Figure) -> str:
        mark = blake2b(repr((figure.kind, figure.data)).encode(), digest_size=16).digest()
        if mark not in self._images:
            from quizgen.render.figures import to_png

            png = to_png(figure)
            width = int.from_bytes(png[_PNG_WIDTH]) // 2  # It is drawn at twice its size.
            self._images[mark] = f'src="{self._store("images", "{}.png", png)}" width="{width}"'
        alt = escape(printable(figure.alt))
        return f'<p><img {self._images[mark]} alt="{alt}" style="max-width:100%"/></p>'

    def _link(self, attachment: Attachment) -> str:
        address = self._store("files", f"{{}}-{file_name(attachment)}", attachment.text.encode())
        return f'<p>File: <a href="{address}">{lms_text(attachment.name)}</a></p>'

    def _store(self, folder: str, name: str, content: bytes) -> str:
        path, is_new = self._package.add_once(folder, name, content)
        if is_new:
            self.resources.write(
                f'<resource identifier="{path.replace("/", "_")}" type="webcontent" href="{path}">'
                f'<file href="{path}"/></resource>\n'
            )
        return f"{_FILES}/{path}"


def menu_name(question: Question, menu: ChoiceField) -> str:
    """Canvas puts the menu where this first stands in brackets, so no author's text may hold it."""
    return re.sub(r"\W", "_", f"{menu.label} {question.item.code}").lower()


def _positions(question: Question) -> str:
    lines = [
        lms_text(cell) if isinstance(cell, str) else f"[{menu_name(question, cell)}]"
        for cell in question.cells
        if isinstance(cell, str) or (isinstance(cell, ChoiceField) and cell.label)
    ]
    return f"<ol><li>{'</li><li>'.join(lines)}</li></ol>" if lines else ""


def _earlier_step(part: Part) -> str:
    options = " • ".join(lms_inline_html(option.text) for option in part.options)
    return f"<li>{lms_inline_html(part.prompt)}{f' (Options: {options})' * bool(options)}</li>"
