"""Papers and their keys as two HTML files, which need no others and print from a browser."""

from html import escape
from pathlib import Path

from quizgen.export import paper
from quizgen.export.html.markup import key_html, paper_html
from quizgen.export.job import Job
from quizgen.render.standalone import embedded_css

NEXT_STEPS = (
    paper.NEXT_STEPS.format("html")
    + "\n4. Print from Chrome or Edge with default margins: other browsers may drop page numbers."
)

_PAGE_SIZES = {"a4": (210, 297), "letter": (215.9, 279.4)}
"""In millimetres."""


def write(job: Job, path: Path) -> None:
    with (
        (path / "papers.html").open("w", encoding="utf-8", newline="\n") as papers,
        (path / "keys.html").open("w", encoding="utf-8", newline="\n") as keys,
    ):
        papers.write(_opening(job, job.bank.title))
        keys.write(_opening(job, f"Keys: {job.bank.title}"))
        for number, booklet in enumerate(paper.booklets(job, path), 1):
            papers.write(paper_html(booklet, number))
            keys.write(key_html(booklet, number))
        for file in (papers, keys):
            file.write(f"<script>\n{_asset('sheets.js')}</script>\n</body>\n</html>\n")


def _opening(job: Job, title: str) -> str:
    width, height = _PAGE_SIZES[job.printing.paper]
    size = (
        f"@page {{ size: {width}mm {height}mm }}\n"
        f":root {{ --width: {width}mm; --height: {height}mm }}"
    )
    return (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<link rel="icon" href="data:,">\n'
        f"<title>{escape(title)}</title>\n"
        f"<style>\n{embedded_css()}{size}\n{_asset('layout.css')}</style>\n</head>\n<body>\n"
    )


def _asset(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")
