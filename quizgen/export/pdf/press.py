"""Running Typst, with fonts that have every character. Left alone, it prints boxes in silence."""

from collections.abc import Collection
from itertools import islice
from pathlib import Path

import typst

from quizgen.errors import ExportError
from quizgen.export.job import Job
from quizgen.render.typst import PRELUDE, string

_PAPER_NAMES = {"a4": "a4", "letter": "us-letter"}
_MOST_NAMED = 8


class Press:
    """This computer's own fonts are a last resort, so that most exports are the same anywhere."""

    def __init__(self, job: Job, scratch: Path) -> None:
        self._job = job
        # An empty folder is all that a document may read.
        self._root = scratch / "root"
        self._root.mkdir()
        self._fonts = self._find_fonts(on_system=False)
        self._covered = set(map(chr, range(128)))
        layout = Path(__file__).with_name("layout.typ").read_text(encoding="utf-8")
        style = f"{string(job.bank.title)}, {string(_PAPER_NAMES[job.printing.paper])}"
        self._preamble = f"{PRELUDE}{layout}#show: document-style.with({style})\n"

    def fonts_for(self, source: str) -> typst.Fonts:
        new = set(source) - self._covered
        if new and not self._covers(new):
            self._fonts = self._find_fonts(on_system=True)
            if not self._covers(new):
                raise ExportError(self._complaint(new))
            self._job.report.changed("", "Some characters are set in this computer's own fonts.")
        self._covered |= new
        return self._fonts

    def typeset(self, source: str, fonts: typst.Fonts, output: Path) -> None:
        compiler = typst.Compiler(root=self._root, font_paths=fonts)
        try:
            pdf = compiler.compile((self._preamble + source).encode(), pdf_tags=False)
        except typst.TypstError as error:
            raise ExportError(f"A paper cannot be typeset: {error.message}.") from error
        assert isinstance(pdf, bytes)
        output.write_bytes(pdf)

    def _find_fonts(self, on_system: bool) -> typst.Fonts:
        return typst.Fonts(on_system, font_paths=list(self._job.printing.fonts))

    def _covers(self, characters: Collection[str]) -> bool:
        """PDF/A forbids a missing glyph, so a trial in that standard finds one."""
        trial = "#" + string(" ".join(sorted(characters)))
        compiler = typst.Compiler(root=self._root, font_paths=self._fonts)
        try:
            compiler.compile(trial.encode(), pdf_standards="a-2b", timestamp=0)
        except typst.TypstError:
            return False
        return True

    def _complaint(self, characters: Collection[str]) -> str:
        missing = (each for each in sorted(characters) if not self._covers(each))
        named = ", ".join(f"{each} (U+{ord(each):04X})" for each in islice(missing, _MOST_NAMED))
        return (
            f"No font here has {named}, which would print as boxes. Install a font that does, "
            "pass its folder with --fonts, or export as html."
        )
