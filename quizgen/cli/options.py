"""Options that several commands share."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from quizgen.errors import quoted


def _read_pins(_context: click.Context, _option: object, settings: Sequence[str]) -> dict[str, Any]:
    return {name: _read_value(text) for name, text in read_pairs(settings, "NAME=VALUE").items()}


def _read_value(text: str) -> Any:
    try:
        # A decimal stays text, which the engine reads exactly.
        return json.loads(text, parse_float=str, parse_constant=str)
    except (ValueError, RecursionError):
        return text


def read_pairs(arguments: Sequence[str], form: str) -> dict[str, str]:
    """Arguments like `name=text`, each name once."""
    pairs: dict[str, str] = {}
    for argument in arguments:
        name, equals, text = (piece.strip() for piece in argument.partition("="))
        if not (name and equals):
            raise click.UsageError(
                f"Expected {form}, not {quoted(argument)}. Put quotes round a value with spaces."
            )
        if name in pairs:
            raise click.UsageError(f"{quoted(name)} is given twice.")
        pairs[name] = text
    return pairs


content_option = click.option(
    "--content",
    envvar="QUIZGEN_CONTENT",
    show_envvar=True,
    metavar="DIR",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder that holds your own templates/.",
)
pins_option = click.option(
    "--set",
    "pins",
    multiple=True,
    metavar="NAME=VALUE",
    callback=_read_pins,
    help="Pin a parameter. VALUE is JSON, a fraction or a bare word. Repeat for each.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
evaluated_option = click.option(
    "--evaluated", is_flag=True, help="Demand numbers: refuse arithmetic left undone, like 3*4."
)

url_option = click.option(
    "--url", envvar="QUIZGEN_URL", show_envvar=True, metavar="URL", help="The public address."
)
db_option = click.option(
    "--db",
    envvar="QUIZGEN_DB",
    show_envvar=True,
    metavar="FILE|URL",
    help="A SQLite file or a postgresql:// URL. By default, a file in your application folder.",
)
