"""`quizgen export`: a bank as an LMS pool, or as papers."""

import sys
from pathlib import Path

import click

from quizgen.banks import load_bank
from quizgen.catalog import Catalog
from quizgen.cli.options import content_option
from quizgen.export import FORMATS, export_bank
from quizgen.export.job import PAPER_SIZES, Printing
from quizgen.wording import counted


@click.command("export")
@click.argument("bank")
@click.option(
    "--format", "format_", required=True, type=click.Choice(FORMATS, case_sensitive=False)
)
@click.option("--out", required=True, type=click.Path(path_type=Path), help="The file or folder.")
@click.option(
    "--variants", default=20, show_default=True, help="Of each template; papers for pdf and html."
)
@click.option("--seed", help="To repeat an export. By default it is random, and is recorded.")
@click.option("--force", is_flag=True, help="Replace what is at --out.")
@click.option(
    "--paper",
    default="a4",
    show_default=True,
    help="For pdf and html.",
    type=click.Choice(PAPER_SIZES, case_sensitive=False),
)
@click.option(
    "--fonts",
    multiple=True,
    help="A folder of extra fonts, for pdf.",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
)
@content_option
def command(
    bank: str,
    format_: str,
    out: Path,
    variants: int,
    seed: str | None,
    force: bool,
    paper: str,
    fonts: tuple[Path, ...],
    content: Path | None,
) -> None:
    """Turn a bank into an exam pool for an LMS, or into papers.

    BANK is a name from `quizgen banks`, or a TOML file. blackboard, pdf and html write a folder.
    Beside the export goes a .record.json file with its seed: keep that from students.

    \b
    Examples:
      quizgen export unit-6 --format moodle --variants 5 --out unit-6.xml
      quizgen export features --format pdf --variants 2 --paper letter --out papers
    """
    is_file = bank.lower().endswith(".toml") or len(Path(bank).parts) > 1
    loaded = load_bank(Path(bank) if is_file else bank, Catalog(content))
    with click.progressbar(
        length=100, label="Exporting", file=sys.stderr, hidden=not sys.stderr.isatty()
    ) as bar:
        exported = export_bank(
            loaded,
            format_,
            out,
            variants,
            seed,
            force=force,
            printing=Printing(paper, fonts),
            progress=lambda share: bar.update(int(100 * share) - bar.pos),
        )
        bar.update(100 - bar.pos)
    papers = f" on {counted(variants, 'paper')}" * FORMATS[format_].on_paper
    count = exported.report.variants
    click.echo(f"Wrote {counted(count, 'variant')}{papers} to {out}.")
    click.echo("\n".join(exported.account(str(exported.record))))
