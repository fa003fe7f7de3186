"""How commands print."""

import json
import shutil
from collections.abc import Sequence

import click

_WIDEST = 100


def line_width() -> int:
    return min(shutil.get_terminal_size().columns, _WIDEST)


def print_json(data: object) -> None:
    click.echo(json.dumps(data, indent=2, ensure_ascii=False))


def print_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    for row in (header, *rows):
        click.echo("  ".join(map(str.ljust, row, widths)).rstrip())


def key_status(revoked_at: str | None) -> str:
    return f"revoked {revoked_at[:10]}" if revoked_at else "active"


def bold(text: str) -> str:
    """click drops the style when the output is not a terminal."""
    return click.style(text, bold=True)


def labelled(label: str, markdown: str, width: int) -> str:
    """A plain label, with a prompt, an option or feedback wrapped beside it."""
    from quizgen.render.terminal import hanging, to_inline_text

    return hanging(label, to_inline_text(markdown, width - len(label)))
