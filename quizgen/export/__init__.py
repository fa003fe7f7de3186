"""Writing a bank out for an LMS, or for paper. Each format is a module with `write(job, path)`."""

import json
import os
import shlex
import shutil
from collections.abc import Iterator
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from quizgen.authoring.drawing import choose_seed
from quizgen.banks import Bank
from quizgen.errors import ExportError, quoted, suggest
from quizgen.export.job import Job, Printing, Progress, Report

MAX_VARIANTS = 1_000_000
MAX_PAPERS = 5_000
_PLACES_SHOWN = 3


class Format(NamedTuple):
    module: str
    suffix: str
    """Empty for a folder."""
    on_paper: bool = False


FORMATS = {
    "moodle": Format("moodle", ".xml"),
    "canvas": Format("canvas", ".zip"),
    "qti21": Format("qti.version21", ".zip"),
    "qti30": Format("qti.version30", ".zip"),
    "blackboard": Format("blackboard", ""),
    "pdf": Format("pdf", "", on_paper=True),
    "html": Format("html", "", on_paper=True),
    "json": Format("json_file", ".json"),
    "csv": Format("csv_file", ".csv"),
}


class Exported(NamedTuple):
    path: Path
    record: Path
    """For staff alone: it holds the seed, and so leads to every key."""
    seed: int
    report: Report
    next_steps: str

    def account(self, record: str) -> Iterator[str]:
        """The report in words, for a reader who knows the record's file as `record`."""
        yield from self.notes()
        yield f"\nThe seed is {self.seed}. It and this report are in {record}."
        yield "Keep that file from students. To find the key for a code on a question or paper:"
        yield f"  quizgen lookup CODE {shlex.quote(record)}"

    def notes(self) -> Iterator[str]:
        """What was left out or changed, and what to do next."""
        sections = self.report.to_dict()
        for heading, notes in (
            ("Left out", sections["left_out"]),
            ("Changed", sections["changed"]),
        ):
            if notes:
                yield f"\n{heading}:"
            for what, places in notes.items():
                # Whatever is left out is named in full.
                shown = places[:_PLACES_SHOWN] if heading == "Changed" else places
                more = f"; and {len(places) - len(shown)} more" * (shown != places)
                yield f"- {what}" + f"\n    {'; '.join(shown)}{more}" * bool(places)
        yield f"\nNext:\n{self.next_steps}"


def export_bank(
    bank: Bank,
    format: str,
    path: Path | str,
    variants: int = 20,
    seed: int | str | None = None,
    *,
    force: bool = False,
    printing: Printing = Printing(),  # noqa: B008
    progress: Progress = lambda _share: None,
) -> Exported:
    """Write `variants` of each template, or that many papers. On any failure, write nothing."""
    if format not in FORMATS:
        raise ExportError(f"There is no format {quoted(format)}. {suggest(format, FORMATS)}")
    chosen = FORMATS[format]
    most = MAX_PAPERS if chosen.on_paper else MAX_VARIANTS
    if not 1 <= variants <= most:
        raise ExportError(f"The number of variants must be from 1 to {most:,} for {format}.")
    path = Path(os.path.abspath(path))  # noqa: PTH100 (resolve() would follow a link)
    if not path.name:
        raise ExportError(f"{path} cannot be exported to. Name a file or a new folder.")
    record = path.with_name(f"{path.name}.record.json")
    _check_place(path, record, chosen, force)
    job = Job(bank, variants, choose_seed(seed), printing, progress)
    module = import_module(f"{__name__}.{chosen.module}")
    try:
        # Beside the destination, so that moving it there is one step.
        with TemporaryDirectory(prefix=".quizgen-", dir=path.parent) as folder:
            draft, draft_record = Path(folder, "export"), Path(folder, "record")
            if not chosen.suffix:
                draft.mkdir()
            module.write(job, draft)
            draft_record.touch(0o600)
            draft_record.write_text(json.dumps(_record(job, format), indent=2) + "\n")
            _check_place(path, record, chosen, force)
            _move(draft, path)
            draft_record.replace(record)
    except OSError as error:
        raise ExportError(f"{path} cannot be written: {error.strerror or error}.") from error
    return Exported(path, record, job.seed, job.report, module.NEXT_STEPS)


def _check_place(path: Path, record: Path, chosen: Format, force: bool) -> None:
    if not path.parent.is_dir():
        raise ExportError(f"The folder {path.parent} does not exist.")
    if path.exists() and path.is_dir() == bool(chosen.suffix):
        is_, wanted = ("a folder", "one file") if chosen.suffix else ("a file", "a folder")
        raise ExportError(f"{path} is {is_}, and this format is written as {wanted}.")
    occupied = any(path.iterdir()) if path.is_dir() else path.exists()
    if not force and (occupied or record.exists()):
        raise ExportError(f"{path if occupied else record} exists. Pass --force to replace it.")


def _move(draft: Path, path: Path) -> None:
    """Into an existing folder file by file, so that whatever else is kept there stays."""
    if path.is_dir():
        # copytree gives it the draft's permissions, which would open a private folder of keys.
        shutil.copymode(path, draft)
        shutil.copytree(draft, path, copy_function=os.replace, dirs_exist_ok=True)
    else:
        draft.replace(path)


def _record(job: Job, format: str) -> dict[str, Any]:
    return {
        "quizgen": version("quizgen"),
        "bank": job.bank.id,
        "format": format,
        "variants": job.count,
        "seed": str(job.seed),
        "paper": job.printing.paper,
        **job.report.to_dict(),
        "toml": job.bank.toml,
    }
