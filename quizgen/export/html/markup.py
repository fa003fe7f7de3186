"""A paper and its key as HTML, which layout.css styles."""

from html import escape

from quizgen.export.paper import Booklet, Question, Task
from quizgen.export.paper.spaces import Space
from quizgen.render.html import illustrated, to_html, to_inline_html
from quizgen.render.standalone import headed, mistakes_html


def paper_html(booklet: Booklet, number: int) -> str:
    fields = "".join(f"<span>{field}</span>" for field in booklet.fields)
    front = f'<div class="fields">{fields}</div>{to_html(booklet.instructions)}'
    questions = "".join(map(_question, booklet.questions))
    return _booklet(booklet, booklet.name, number, front + questions)


def key_html(booklet: Booklet, number: int) -> str:
    return _booklet(booklet, booklet.key_name, number, "".join(map(_solved, booklet.questions)))


def _booklet(booklet: Booklet, name: str, number: int, body: str) -> str:
    # A page's own counter cannot be reset, so each paper names its pages and counts them itself.
    page = f"paper{number}"
    return (
        f"<style>@page {page} {{ counter-increment: {page}; "
        f'@bottom-left {{ content: "{name}" }} '
        f'@bottom-right {{ content: "Page " counter({page}) }} }}</style>\n'
        f'<article style="page: {page}"><header><h1>{escape(booklet.title)}</h1>'
        f"<p>{name}\u2003{to_inline_html(booklet.summary)}</p></header>{body}</article>\n"
    )


def _head(question: Question) -> str:
    return (
        f"<h2><span>{question.number}.\u2002{escape(question.title)}</span> "
        f"<small>{question.code}</small> <span>{to_inline_html(question.points)}</span></h2>"
    )


def _question(question: Question) -> str:
    stem = illustrated("\n\n".join((question.text, *question.files)), question.figures)
    tasks = "".join(map(_task, question.tasks))
    return f'\n<section class="question">{_head(question)}{stem}{tasks}</section>'


def _part(task: Task, body: str) -> str:
    if not task.label:
        return f'<div class="part"><div>{body}</div></div>'
    points = f'<span class="note">{to_inline_html(task.points)}</span>'
    return f'<div class="part labelled"><span>{task.label}</span><div>{body}</div>{points}</div>'


def _task(task: Task) -> str:
    instructions = f'<span class="note">{to_inline_html(task.instructions)}</span>'
    return _part(task, f"{to_inline_html(task.prompt)} {instructions}{_space(task.space)}")


def _space(space: Space) -> str:
    html = "".join(f'<div class="legend">{to_inline_html(entry)}</div>' for entry in space.legend)
    html += f'<div style="height: {space.room}mm"></div>' * bool(space.room)
    if space.cells:
        rows = "".join(f"<tr>{''.join(map(_cell, row))}</tr>" for row in space.cells)
        html += f'<table class="cells">{rows}</table>'
    html += '<div class="line"></div>' * space.line
    if space.ticks:
        ticks = "".join(f"<li><div>{to_inline_html(text)}</div></li>" for text in space.ticks)
        html += f'<ul class="ticks{" across" * space.ticks_in_a_row}">{ticks}</ul>'
    return html


def _cell(label: str) -> str:
    return f'<td class="note">{to_inline_html(label)}</td>'


def _solved(question: Question) -> str:
    solution = headed("Solution", to_html(question.solution))
    return (
        f"\n<section>{_head(question)}{''.join(map(_marked, question.tasks))}{solution}</section>"
    )


def _marked(task: Task) -> str:
    answer, rules, mistakes = task.scheme
    right = f'{to_inline_html(answer)}\u2003<span class="note">{to_inline_html(rules)}</span>'
    wrong = mistakes_html((to_inline_html(given), why) for given, why in mistakes)
    body = f'<div class="answer">{right}</div><div class="mistakes">{wrong}</div>'
    return _part(task, to_inline_html(task.prompt) + body)
