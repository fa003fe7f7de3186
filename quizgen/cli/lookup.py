"""`quizgen lookup`: the key and solution behind a code on an exported question or paper."""

from pathlib import Path

import click

from quizgen.catalog import Catalog
from quizgen.cli.options import content_option, json_option
from quizgen.cli.output import print_json
from quizgen.cli.variant_text import variant_text
from quizgen.export.lookup import look_up


@click.command("lookup")
@click.argument("code")
@click.argument("record", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@content_option
@json_option
def command(code: str, record: Path, content: Path | None, as_json: bool) -> None:
    """Show the key and solution for the code on an exported question or paper.

    RECORD is the .record.json file that was written beside the export.

    \b
    Example:
      quizgen lookup 7K2M-Q9XD unit-6.xml.record.json
    """
    items = look_up(code, record, Catalog(content))
    if as_json:
        print_json([item.variant.to_dict() | {"code": item.code} for item in items])
        return
    texts = (variant_text(v, f"{v.template}, code {code}", solved=True) for code, v, _ in items)
    click.echo("\n\n\n".join(texts))
