"""`quizgen show`: one variant, in the terminal."""

from pathlib import Path
from typing import Any

import click

from quizgen.catalog import Catalog
from quizgen.cli.options import content_option, evaluated_option, json_option, pins_option
from quizgen.cli.output import print_json
from quizgen.cli.variant_text import variant_text
from quizgen.variant import Variant


@click.command("show")
@click.argument("template_id", metavar="ID")
@click.option("--seed", metavar="N", help="Which variant. The default is a random one.")
@pins_option
@click.option("--solution", is_flag=True, help="Add the answers, mistakes, hints and solution.")
@evaluated_option
@click.option(
    "--save",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Write the attachments, and the figures as SVG, to this folder.",
)
@content_option
@json_option
def command(
    template_id: str,
    seed: str | None,
    pins: dict[str, Any],
    solution: bool,
    evaluated: bool,
    save: Path | None,
    content: Path | None,
    as_json: bool,
) -> None:
    """Show one variant of a template.

    The same ID, seed and pins always give the same variant. The JSON is the whole of it, keys
    included.

    \b
    Examples:
      quizgen show cnn.conv-layer
      quizgen show cnn.conv-layer --seed 7 --set kernel=5 --solution
      quizgen show rnn.lstm-step --set c_prev=1/3 --json
    """
    variant = Catalog(content).get(template_id).draw(seed, pins)
    if evaluated:
        variant = variant.evaluated()
    if save:
        _save_files(variant, save)
    if as_json:
        print_json(variant.to_dict())
        return
    click.echo(variant_text(variant, f"{variant.template}, seed {variant.seed}", solution))


def _save_files(variant: Variant, folder: Path) -> None:
    files = {Path(each.name).name: each.text for each in variant.attachments}
    for number, figure in enumerate(variant.figures, 1):
        from quizgen.render.figures import to_svg

        files[f"figure-{number}.svg"] = to_svg(figure)
    if not files:
        click.echo("This variant has no attachment or figure to save.", err=True)
    for name, text in files.items():
        folder.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8", newline="")
        click.echo(f"Wrote {folder / name}", err=True)
