"""`quizgen show`: one variant, in the terminal."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from textwrap import indent
from typing import Any

import click

from quizgen.catalog import Catalog
from quizgen.cli.options import content_option, evaluated_option, json_option, pins_option
from quizgen.cli.output import bold, labelled, line_width, print_json
from quizgen.render.terminal import to_text, wrap
from quizgen.variant import Part, Variant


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
    width = line_width()
    blocks = [
        f"{bold(wrap(variant.title, width))}\n{variant.template}, seed {variant.seed}",
        *_question(variant.student_view(), width),
        *(_solution(variant, width) if solution else ()),
    ]
    click.echo("\n\n".join(blocks))


def _question(view: Mapping[str, Any], width: int) -> Iterator[str]:
    yield to_text(view["text"], width)
    for figure in view["figures"]:
        yield wrap(f"Figure: {figure['alt']}", width)
    for attachment in view["attachments"]:
        yield wrap(f"Attachment: {attachment['name']} (--save DIR writes it)", width)
    for part in view["parts"]:
        details = [_option(**option, width=width - 4) for option in part.get("options", ())]
        details.append(wrap(part["instructions"], width - 4))
        prompt = labelled(f"[{part['name']}] ", part["prompt"], width)
        yield prompt + "\n" + indent("\n".join(details), "    ")


def _option(label: str, text: str, width: int) -> str:
    return f"• {label}" if text == label else labelled("• ", f"`{label}` {text}", width)


def _solution(variant: Variant, width: int) -> Iterator[str]:
    yield "\n".join([bold("Answers"), *(_answer(part, width) for part in variant.parts)])
    if variant.hints:
        hints = [labelled(f"{n}. ", hint, width) for n, hint in enumerate(variant.hints, 1)]
        yield "\n".join([bold("Hints"), *hints])
    if variant.solution:
        yield f"{bold('Solution')}\n{to_text(variant.solution, width)}"


def _answer(part: Part, width: int) -> str:
    lines = [f"[{part.name}] {part.answer}"]
    for mistake in part.mistakes:
        lines.append(f"    Not {mistake.answer} ({mistake.name})")
        lines.append(labelled(" " * 8, mistake.feedback, width))
    return "\n".join(lines)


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
