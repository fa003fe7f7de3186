"""`quizgen new`: a working template to start from."""

import shlex
from pathlib import Path

import click

from quizgen.authoring.template import TEMPLATE_ID
from quizgen.catalog import Catalog
from quizgen.cli import starter
from quizgen.errors import UnknownTemplate, quoted


@click.command("new")
@click.argument("template_id", metavar="ID")
@click.option(
    "--content",
    required=True,
    envvar="QUIZGEN_CONTENT",
    show_envvar=True,
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder for your own templates. It is made if it is new.",
)
@click.option("--from", "model_id", metavar="ID", help="Copy this built-in template.")
def command(template_id: str, content: Path, model_id: str | None) -> None:
    """Write a working template to start from.

    ID is a topic and a name of your choice, like physics.projectile, which goes in
    DIR/templates/physics/projectile.py. Nothing is ever overwritten.

    \b
    Examples:
      quizgen new physics.projectile --content my-course
      quizgen new cnn.my-layer --content my-course --from cnn.conv-layer
    """
    if not TEMPLATE_ID.fullmatch(template_id):
        raise click.UsageError(
            f"{quoted(template_id)} is not an id like physics.projectile-range: a topic, a dot "
            "and a name, in lower-case letters, digits and hyphens."
        )
    _require_unused(template_id, Catalog(content if content.exists() else None))
    model = Catalog().get(model_id) if model_id else starter.question
    source = model.path.read_text(encoding="utf-8").replace(f'"{model.id}"', f'"{template_id}"')

    topic, name = template_id.replace("-", "_").split(".")
    path = content / "templates" / topic / f"{name}.py"
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("x", encoding="utf-8") as file:
        file.write(source)
    arguments = f"{template_id} --content {shlex.quote(str(content))}"
    click.echo(
        f"Wrote {path}\n"
        f"Watch it as you edit:  quizgen preview {arguments}\n"
        f"Then test it:          quizgen check {arguments}"
    )


def _require_unused(template_id: str, catalog: Catalog) -> None:
    try:
        path = catalog.get(template_id).path
    except UnknownTemplate:
        return
    raise click.ClickException(f"The id {template_id} is in use, by {path}. Choose another.")
