"""A paper and its key as Typst source, which calls the functions in layout.typ."""

import re
from collections.abc import Iterable

from quizgen.export.paper import Booklet, Question, Task
from quizgen.export.paper.spaces import Space
from quizgen.render.typst import string, to_inline_typst, to_typst

_LINES_KEPT_TOGETHER = 32
_SIZE = re.compile(r'width="(\d+)" height="(\d+)"')


def paper_source(booklet: Booklet) -> str:
    fields = "".join(f"{string(field)}," for field in booklet.fields)
    front = f"#front(({fields}))[{to_typst(booklet.instructions)}]"
    questions = "".join(map(_question, booklet.questions))
    return _booklet(booklet, booklet.name, front + questions)


def key_source(booklet: Booklet) -> str:
    return _booklet(booklet, booklet.key_name, "".join(map(_solved, booklet.questions)))


def _booklet(booklet: Booklet, name: str, body: str) -> str:
    names = f"{string(booklet.title)}, {string(name)}"
    masthead = f"#masthead({names}, {_contents([booklet.summary])})"
    return f"#booklet({string(name)})[{masthead}{body}]\n"


def _contents(markdowns: Iterable[str]) -> str:
    return "".join(f"[{to_inline_typst(markdown)}]," for markdown in markdowns)


def _head(question: Question) -> str:
    title = string(f"{question.number}.\u2002{question.title}")
    return f"\n#question-head({title}, {string(question.code)}, {_contents([question.points])})"


def _question(question: Question) -> str:
    stem = "".join(map(to_typst, (question.text, *question.files)))
    pictures = "".join(map(_picture, question.figures))
    tasks = (_task(task, task is question.tasks[-1]) for task in question.tasks)
    # Last, where the foot of a page can swallow it, so that it never pushes a part overleaf.
    room = f"#v({sum(task.space.room for task in question.tasks)}mm)"
    return f"{_head(question)}#stem[{stem}{pictures}]{''.join(tasks)}{room}"


def _picture(svg: str) -> str:
    size = _SIZE.search(svg)
    assert size
    return f"#picture({string(svg)}, {size[1]}, {size[2]})"


def _task(task: Task, is_last: bool) -> str:
    asked = f"{to_inline_typst(task.prompt)} #note[{to_inline_typst(task.instructions)}]"
    margins = _contents([task.label, task.points])
    space = task.space
    tall = _may_fill_a_page([task.prompt, *space.legend, *space.ticks], 2 * len(space.cells))
    source = f"#task({tall}, {str(is_last).lower()}, {margins} [{asked}], [{_space(space)}])"
    return source + "#more-room;" * (is_last or space.room > 0)


def _may_fill_a_page(markdowns: Iterable[str], other_lines: int = 0) -> str:
    """As Typst writes it. Such a part must be free to break, or it would run off the page."""
    lines = sum(1 + len(text) // 70 + text.count("\n") + text.count(r"\\") for text in markdowns)
    return str(lines + other_lines > _LINES_KEPT_TOGETHER).lower()


def _space(space: Space) -> str:
    source = f"#legend({_contents(space.legend)})" * bool(space.legend)
    if space.cells:
        cells = "".join(map(_contents, space.cells))
        source += f"#cells({len(space.cells[0])}, {cells})"
    source += "#answer-line;" * space.line
    if space.ticks:
        source += f"#ticks-{'across' if space.ticks_in_a_row else 'down'}({_contents(space.ticks)})"
    return source


def _solved(question: Question) -> str:
    solution = f"#solution[{to_typst(question.solution)}]" * bool(question.solution)
    return _head(question) + "".join(map(_marked, question.tasks)) + solution


def _marked(task: Task) -> str:
    answer, rules, mistakes = task.scheme
    wrong = "\n\n".join(
        f'#"Not ";{to_inline_typst(given)}#": ";{to_inline_typst(why)}' for given, why in mistakes
    )
    texts = [task.prompt, answer, rules, *map(" ".join, mistakes)]
    contents = _contents([task.label, task.points, task.prompt, answer, rules])
    return f"#marked({_may_fill_a_page(texts)}, {contents}[{wrong}])"
