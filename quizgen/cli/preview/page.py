"""The preview page: each variant as a student sees it, beside all that a student must not."""

import json
from collections.abc import Mapping, Sequence
from html import escape
from pathlib import Path
from string import Template as PageTemplate
from typing import Any, NamedTuple

from quizgen.catalog import Catalog
from quizgen.errors import QuizgenError
from quizgen.render.html import question_html, to_html, to_inline_html
from quizgen.render.standalone import data_url, embedded_css, headed, listed, mistakes_html
from quizgen.variant import Attachment, Part, Variant


class Selection(NamedTuple):
    """What to show. A name is a template's id or a topic."""

    names: Sequence[str]
    content: Path | None
    seed: int
    variants: int
    pins: Mapping[str, Any]

    def template_ids(self, catalog: Catalog) -> list[str]:
        ids: list[str] = []
        for name in self.names:
            members = [] if "." in name else [t.id for t in catalog.templates() if t.topic == name]
            ids += members or [name]
        return list(dict.fromkeys(ids))


def render(selection: Selection, footer: str = "") -> tuple[str, list[str]]:
    """The whole page, from the templates as they now are on disk; and the errors that it shows."""
    catalog = Catalog(selection.content)
    errors: list[str] = []
    sections: list[str] = []

    def report(message: str) -> None:
        if message not in errors:
            errors.append(message)
            sections.append(error_html(message))

    for template_id in selection.template_ids(catalog):
        try:
            template = catalog.get(template_id)
        except QuizgenError as error:
            report(str(error))
            continue
        sections.append(f"<h1>{escape(template.title)} <code>{escape(template.id)}</code></h1>")
        for seed in range(selection.seed, selection.seed + selection.variants):
            try:
                sections.append(_variant(template.draw(seed, selection.pins)))
            except QuizgenError as error:
                report(str(error))
    return page(selection, "".join(sections), footer), errors


def page(selection: Selection, main: str, footer: str) -> str:
    return PageTemplate(Path(__file__).with_name("page.html").read_text("utf-8")).substitute(
        title=escape(f"Preview of {', '.join(selection.names)}"),
        question_css=embedded_css(),
        main=main,
        footer=footer,
    )


def error_html(message: str) -> str:
    return f'<p class="error" role="alert">{escape(message)}</p>'


def _variant(variant: Variant) -> str:
    view = variant.student_view()
    parameters = ", ".join(
        f"{name}={value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)}"
        for name, value in variant.parameters.items()
    )
    question = [
        f"<h2>Seed {variant.seed}</h2>",
        question_html(view),
        *(_folded("Alt text", f"<p>{escape(figure.alt)}</p>") for figure in variant.figures),
        *map(_attachment, variant.attachments),
        *map(_prompt, view["parts"]),
    ]
    key = [
        headed("Answers", "".join(map(_answer, variant.parts))),
        headed("Hints", listed("ol", map(to_inline_html, variant.hints))),
        headed("Solution", to_html(variant.solution)),
        _folded("Parameters", f"<code>{escape(parameters)}</code>"),
    ]
    return (
        f'<article><section class="question">{"".join(question)}</section>'
        f'<section class="key">{"".join(key)}</section></article>'
    )


def _prompt(part: Mapping[str, Any]) -> str:
    options = (
        f"<code>{escape(option['label'])}</code> "
        + (to_inline_html(option["text"]) if option["text"] != option["label"] else "")
        for option in part.get("options", ())
    )
    return (
        f'<div class="part"><code>[{escape(part["name"])}]</code> {to_inline_html(part["prompt"])}'
        f'{listed("ul", options)}<div class="note">{escape(part["instructions"])}</div></div>'
    )


def _answer(part: Part) -> str:
    mistakes = (
        (f'<code>{escape(answer)}</code> <span class="note">({escape(name)})</span>', feedback)
        for name, answer, feedback in part.mistakes
    )
    return (
        f'<p><code>[{escape(part.name)}]</code> <code class="answer">{escape(part.answer)}</code>'
        f"</p>{mistakes_html(mistakes)}"
    )


def _attachment(attachment: Attachment) -> str:
    name = escape(attachment.name)
    address = data_url("application/octet-stream", attachment.text.encode())
    return _folded(
        f"Attachment: {name}",
        f'<a download="{name}" href="{address}">Download</a><pre>{escape(attachment.text)}</pre>',
    )


def _folded(summary: str, html: str) -> str:
    return f'<details><summary class="note">{summary}</summary>{html}</details>'
