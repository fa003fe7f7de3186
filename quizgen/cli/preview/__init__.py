"""`quizgen preview`: variants with their keys, in the browser, as a template is written."""

import webbrowser
from collections.abc import Sequence
from pathlib import Path
from threading import Thread
from typing import Any

import click

from quizgen.catalog import Catalog
from quizgen.cli.options import content_option, pins_option
from quizgen.cli.preview.page import Selection, render


@click.command("preview")
@click.argument("names", metavar="ID...", nargs=-1, required=True)
@click.option(
    "--variants",
    default=4,
    show_default=True,
    metavar="N",
    type=click.IntRange(1, 200),
    help="How many of each template.",
)
@click.option(
    "--seed",
    default=1,
    show_default=True,
    metavar="N",
    type=click.IntRange(min=0),
    help="The first variant's seed; the others count on from it.",
)
@pins_option
@click.option(
    "--port",
    default=0,
    metavar="P",
    type=click.IntRange(0, 65535),
    help="The port on 127.0.0.1. The default is any free one.",
)
@click.option("--no-browser", is_flag=True, help="Print the address, but do not open it.")
@click.option(
    "--out",
    metavar="FILE",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write one self-contained HTML file instead of serving.",
)
@content_option
def command(
    names: Sequence[str],
    variants: int,
    seed: int,
    pins: dict[str, Any],
    port: int,
    no_browser: bool,
    out: Path | None,
    content: Path | None,
) -> None:
    """See variants, with keys and solutions, in the browser.

    Each ID is a template or a whole topic. The page reloads when you save a template, and shows any
    error with its file, line and seed. Only this computer can reach it.

    \b
    Examples:
      quizgen preview physics.projectile --content my-course
      quizgen preview cnn.conv-layer --variants 10 --set kernel=5
      quizgen preview cnn rnn.lstm-step --out review.html
    """
    selection = Selection(names, content, seed, variants, pins)
    # A name that is simply unknown is a slip in the command, and not something to wait out.
    catalog = Catalog(content)
    if not catalog.problems():
        for template_id in selection.template_ids(catalog):
            catalog.get(template_id)
    if out:
        html, errors = render(selection)
        out.write_text(html, encoding="utf-8")
        click.echo(f"Wrote {out}")
        if errors:
            raise click.ClickException(errors[0])
        return

    from quizgen.cli.preview.server import PreviewServer

    with PreviewServer(selection, port) as server:
        click.echo(f"Previewing at {server.url}\nPress Ctrl-C to stop.")
        if not no_browser:
            # A text-mode browser does not return until it is closed.
            Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        server.serve_forever()
