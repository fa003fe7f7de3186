"""`quizgen banks`: the banks that can be exported."""

from pathlib import Path

import click

from quizgen.banks import bank_ids, load_bank
from quizgen.catalog import Catalog
from quizgen.cli import warn
from quizgen.cli.options import content_option, json_option
from quizgen.cli.output import print_json
from quizgen.errors import BadBank


@click.command("banks")
@click.argument("bank", required=False)
@json_option
@content_option
def command(bank: str | None, as_json: bool, content: Path | None) -> None:
    """List the banks, or print the TOML of one to start your own from.

    \b
    Examples:
      quizgen banks
      quizgen banks unit-6
    """
    catalog = Catalog(content)
    if bank:
        loaded = load_bank(bank, catalog)
        if as_json:
            print_json(loaded.describe())
        else:
            click.echo(loaded.toml.rstrip())
        return
    described = []
    for bank_id in bank_ids(catalog):
        try:
            described.append(load_bank(bank_id, catalog).describe())
        except BadBank as error:
            warn(str(error))
    if as_json:
        print_json(described)
        return
    width = max(len(each["id"]) for each in described)
    for each in described:
        size = f"{each['questions']} questions, {each['points']:g} points"
        click.echo(f"{each['id']:{width}}  {each['title']} ({size})")
