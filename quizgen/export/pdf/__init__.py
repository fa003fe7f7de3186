"""Papers and their keys as two PDF files.

Typst holds about 15 MB for each paper that it sets, and writes PDF on one core. So papers are set a
few at a time, side by side, and the pieces are joined.
"""

import os
import re
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock

import pypdfium2

from quizgen.export import paper
from quizgen.export.job import Job
from quizgen.export.pdf.press import Press
from quizgen.export.pdf.source import key_source, paper_source

NEXT_STEPS = paper.NEXT_STEPS.format("pdf")

_DOCUMENTS = {"papers.pdf": paper_source, "keys.pdf": key_source}
_QUESTIONS_IN_A_BATCH = 30
_WORKERS = min(os.cpu_count() or 1, 8)
_PDFIUM = Lock()
"""PDFium is not thread-safe."""
_RANDOM_ID = re.compile(rb"<([0-9A-F]{32})>\]")
_TRAILER_BYTES = 300


def write(job: Job, path: Path) -> None:
    questions = sum(pool.pick for pool in job.bank.pools)
    batch_size = max(_QUESTIONS_IN_A_BATCH // questions, 1)
    booklets = paper.booklets(job, path)
    pieces: dict[str, list[Path]] = {name: [] for name in _DOCUMENTS}
    with TemporaryDirectory(dir=path.parent) as folder, ThreadPoolExecutor(_WORKERS) as workers:
        press = Press(job, Path(folder))
        running: deque[Future[None]] = deque()
        while batch := list(islice(booklets, batch_size)):
            for name, source_of in _DOCUMENTS.items():
                source, piece = (
                    "".join(map(source_of, batch)),
                    Path(folder, f"{len(pieces[name])}-{name}"),
                )
                pieces[name].append(piece)
                running.append(
                    workers.submit(press.typeset, source, press.fonts_for(source), piece)
                )
            while len(running) > 2 * _WORKERS:
                running.popleft().result()
        for future in running:
            future.result()
        for name in _DOCUMENTS:
            _join(pieces[name], path / name)


def _join(pieces: list[Path], whole: Path) -> None:
    with _PDFIUM, pypdfium2.PdfDocument(pieces[0]) as joined:
        for piece in pieces[1:]:
            with pypdfium2.PdfDocument(piece) as more:
                joined.import_pages(more)
        joined.save(whole)
    # PDFium makes half of the file's id at random, and a seed must give the same bytes.
    with whole.open("r+b") as file:
        start = file.seek(-_TRAILER_BYTES, os.SEEK_END)
        for found in _RANDOM_ID.finditer(file.read()):
            file.seek(start + found.start(1))
            file.write(b"0" * len(found[1]))
