"""A bank as a package: an item for each variant, and a test that draws from each pool."""

from pathlib import Path

from quizgen.banks.bank import Fixed, Pool, Source
from quizgen.errors import ExportError
from quizgen.export.fields import NumberField
from quizgen.export.job import Job
from quizgen.export.lowering import lower
from quizgen.export.package import Package, Spool, open_package
from quizgen.export.qti import xhtml
from quizgen.export.qti.dialect import Dialect
from quizgen.export.qti.item import write_item
from quizgen.export.qti.manifest import Manifest
from quizgen.export.qti.scoring import score_declarations

IMPORT_STEPS = """\
1. Import the zip, unopened, as a QTI {version} test or content package. \
For Canvas, use --format canvas.
2. Preview the test. It draws each student's questions from the pools.
3. Feedback holds the solutions. Keep it off until the exam is over."""

_LARGEST_EXACT_FLOAT = 2**53


def write_package(qti: Dialect, job: Job, path: Path) -> None:
    with open_package(path) as package:
        _Assessment(qti, job, package).write()


class _Assessment:
    def __init__(self, qti: Dialect, job: Job, package: Package) -> None:
        self._qti = qti
        self._job = job
        self._package = package
        self._manifest = Manifest(qti, package)
        self._references = package.spool()
        self._subsections = package.spool()
        self._sections = package.spool()
        self._name = ""
        self._count = 0

    def write(self) -> None:
        qti, bank = self._qti, self._job.bank
        self._package.add(xhtml.STYLE_SHEET_PATH, xhtml.STYLE_SHEET)
        points = sum(pool.pick * pool.points for pool in bank.pools if self._write_pool(pool))
        if not self._count:
            raise ExportError("No question in this bank has a part that QTI can grade.")
        test, end_test = qti.document("assessmentTest", identifier=self._name, title=bank.title)
        # Nothing is marked until the end, so no solution shows while answers can still change.
        part, end_part = qti.ends(
            "testPart", identifier="part", navigationMode="nonlinear", submissionMode="simultaneous"
        )
        control = qti.tag("itemSessionControl", maxAttempts=1, showFeedback="false")
        total = qti.tag("sum", qti.tag("testVariables", variableIdentifier="SCORE"))
        outcome = qti.tag("setOutcomeValue", total, identifier="SCORE")
        self._package.add_pieces(
            f"{self._name}.xml",
            f"{test}\n{score_declarations(qti, points)}\n{part}{control}\n",
            self._sections,
            f"{end_part}\n{qti.tag('outcomeProcessing', outcome)}{end_test}",
        )
        self._manifest.write(self._name)

    def _write_pool(self, pool: Pool) -> bool:
        """Whether the pool has anything to draw."""
        # With a section for each template, no student gets two variants of one.
        by_template = len(pool.sources) >= max(pool.pick, 2)
        available = 0
        inside = self._subsections if by_template else self._references
        for number, source in enumerate(pool.sources, 1):
            count = self._write_items(pool, source)
            if by_template and count:
                name = f"pool-{pool.number}-{number}"
                rules = self._qti.tag("selection", select=1)
                self._section(inside, self._references, name, source.title, rules, visible=False)
            available += bool(count) if by_template else count
        if available:
            rules = self._selection(pool, available) + self._rubric()
            self._section(self._sections, inside, f"pool-{pool.number}", pool.title, rules)
        else:
            self._job.report.left_out(pool.title, "The pool has nothing that an LMS can grade.")
        return bool(available)

    def _selection(self, pool: Pool, available: int) -> str:
        changed = self._job.report.changed
        if 1 < len(pool.sources) < pool.pick:
            changed(pool.title, "The pool draws from all its variants, not from each template.")
        if available >= pool.pick:
            return self._qti.tag("selection", select=pool.pick)
        changed(pool.title, "The pool has fewer questions than it picks, so some will repeat.")
        return self._qti.tag("selection", select=pool.pick, withReplacement="true")

    def _rubric(self) -> str:
        qti, instructions = self._qti, self._job.bank.instructions
        if not instructions:
            return ""
        use = {"use": "instructions"} if qti.prefixed else {}
        content = qti.content(xhtml.blocks(instructions))
        return qti.tag("rubricBlock", content, view="candidate", **use)

    def _section(
        self, into: Spool, content: Spool, name: str, title: str, rules: str, visible: bool = True
    ) -> None:
        opening, closing = self._qti.ends(
            "assessmentSection", identifier=name, title=title, visible=str(visible).lower()
        )
        into.write(f"{opening}{rules}\n")
        for chunk in content.drain():
            into.write(chunk)
        into.write(f"{closing}\n")

    def _write_items(self, pool: Pool, source: Source) -> int:
        report, before = self._job.report, self._count
        shuffle = isinstance(source, Fixed) and source.shuffle
        for item in self._job.items(pool, source):
            parts = lower(item.variant, report)
            if not parts:
                continue
            if item.variant.hints:
                report.changed("", "Hints are not exported.")
            if any(_is_too_fine(field) for part in parts for field in part.fields):
                report.changed(source.id, "QTI compares only the first 15 digits of a number.")
            self._count += 1
            # Numbered, since among very many variants two may share a code.
            name = f"item-{self._count}-{item.code}"
            # Unlike that of any other export, which an importer might otherwise replace.
            self._name = self._name or f"test-{item.code}"
            paths = write_item(self._qti, self._package, name, item, parts, shuffle)
            self._manifest.add_item(name, paths)
            reference = self._qti.tag("assessmentItemRef", identifier=name, href=paths[0])
            self._references.write(f"{reference}\n")
        return self._count - before


def _is_too_fine(field: object) -> bool:
    return isinstance(field, NumberField) and (
        abs(field.value) > _LARGEST_EXACT_FLOAT * (field.margin or 1)
    )
