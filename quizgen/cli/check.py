"""`quizgen check`: draw many variants of each template, and report what is wrong."""

import sys
import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from quizgen.checks.checker import PATIENCE, Checker
from quizgen.checks.examination import Plan
from quizgen.checks.faults import Fault
from quizgen.checks.report import Report
from quizgen.cli.options import content_option, json_option
from quizgen.cli.output import bold, line_width, print_json
from quizgen.render.columns import pad, text_width
from quizgen.render.markdown import printable
from quizgen.wording import counted

_HEADER = ("Template", "Distinct", "Guess", "Rejected", "ms", "Mistakes", "Tell", "Faults")


@click.command("check")
@click.argument("names", nargs=-1, metavar="[ID | TOPIC | FOLDER | FILE]...")
@click.option(
    "--variants",
    default=Plan().variants,
    show_default=True,
    metavar="N",
    type=click.IntRange(1, 100_000),
    help="How many to draw of each template.",
)
@click.option(
    "--finished",
    is_flag=True,
    help="Demand what the built-in templates have: variety, mistakes, hints and a solution.",
)
@click.option(
    "--timeout",
    default=PATIENCE,
    show_default=True,
    metavar="SECONDS",
    type=click.FloatRange(0, min_open=True),
    help="How long one variant may take.",
)
@content_option
@json_option
def command(
    names: Sequence[str],
    variants: int,
    finished: bool,
    timeout: float,
    content: Path | None,
    as_json: bool,
) -> None:
    """Test templates over many variants. Exits 1 on a fault.

    With no argument, checks all of your own templates and lessons if there is a content folder,
    or else all the built-in templates.

    \b
    Examples:
      quizgen check --content my-course
      quizgen check cnn rnn.lstm-step --variants 1000
      quizgen check drafts/projectile.py --json
    """
    with Checker(timeout) as checker:
        chosen = checker.find(names, content)
        with click.progressbar(
            length=100,
            label="Checking",
            file=sys.stderr,
            hidden=not sys.stderr.isatty(),
            show_eta=False,
        ) as bar:
            reports = checker.check(
                chosen,
                Plan(variants, finished),
                lambda done: bar.update(round(100 * done) - bar.pos),
            )
    faulty = any(report.faults for report in reports)
    if as_json:
        print_json({"ok": not faulty, "templates": [report.to_dict() for report in reports]})
    else:
        faults = [_described(report, fault) for report in reports for fault in report.faults]
        click.echo("\n\n".join([_table(reports), *faults, _summary(reports)]))
    if faulty:
        raise click.exceptions.Exit(1)


def _table(reports: Sequence[Report]) -> str:
    rows = [_HEADER, *([*_cells(report)] for report in reports)]
    widths = [max(map(text_width, column)) for column in zip(*rows, strict=True)]
    sides = ["Left", *["Right"] * (len(_HEADER) - 1)]
    header, *body = ("  ".join(map(pad, row, widths, sides)) for row in rows)
    return "\n".join([bold(header), *body])


def _cells(report: Report) -> Iterator[str]:
    yield _name(report)
    if figures := report.figures:
        tells = sorted({tell for found in figures.tells.values() for tell in found})
        yield f"{figures.distinct}/{figures.variants}"
        yield f"{figures.guess_score:.0%}"
        yield f"{figures.rejected:.0%}"
        yield f"{figures.milliseconds:.2f}"
        yield str(len(figures.mistakes))
        yield ", ".join(tells) or ("no" if figures.tells else "-")
    else:
        yield from "-" * (len(_HEADER) - 2)
    yield str(len(report.faults) or "none")


def _name(report: Report) -> str:
    return report.template or printable(report.path.name)


def _described(report: Report, fault: Fault) -> str:
    seed = "" if fault.seed is None else f", seed {fault.seed}"
    line = "" if fault.line is None else f", line {fault.line}"
    paragraphs = (
        textwrap.fill(
            printable(text),
            line_width(),
            initial_indent="  ",
            subsequent_indent="  ",
            break_long_words=False,
            break_on_hyphens=False,
        )
        for text in (fault.message, f"To mend: {fault.kind.remedy}")
    )
    heading = bold(f"{_name(report)}: {fault.kind}{seed}")
    return "\n".join([heading, printable(f"  {report.path}{line}"), *paragraphs])


def _summary(reports: Sequence[Report]) -> str:
    faults = sum(len(report.faults) for report in reports)
    checked = f"{counted(len(reports), 'template')} checked"
    return f"{checked}: {faults or 'no'} fault{'s' * (faults != 1)}."
