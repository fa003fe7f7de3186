"""`quizgen grade`: mark typed answers."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from quizgen import grade
from quizgen.catalog import Catalog
from quizgen.cli.options import (
    content_option,
    evaluated_option,
    json_option,
    pins_option,
    read_pairs,
)
from quizgen.cli.output import bold, labelled, line_width, print_json


@click.command("grade")
@click.argument("template_id", metavar="ID")
@click.argument("answers", metavar="PART=ANSWER...", nargs=-1)
@click.option("--seed", metavar="N", required=True, help="The seed that `quizgen show` printed.")
@pins_option
@evaluated_option
@content_option
@json_option
def command(
    template_id: str,
    answers: Sequence[str],
    seed: str,
    pins: dict[str, Any],
    evaluated: bool,
    content: Path | None,
    as_json: bool,
) -> None:
    """Grade answers to one variant.

    Give the same seed and pins as to `quizgen show`. A part left out is blank. The exit status is
    0 whatever the score; if an answer cannot be read, it is 1 and nothing is graded.

    \b
    Examples:
      quizgen grade cnn.conv-layer --seed 7 output_size=16 parameters=6,280
      quizgen grade rnn.lstm-step --seed 7 "c=0.5 * 0.8" --json
    """
    typed = read_pairs(answers, "PART=ANSWER")
    variant = Catalog(content).get(template_id).draw(seed, pins)
    result = grade(variant.evaluated() if evaluated else variant, typed)
    if as_json:
        print_json(result.to_dict())
        return
    for name, verdict in result.parts.items():
        mistake = f" ({verdict.mistake})" if verdict.mistake else ""
        click.echo(f"[{name}] {verdict.status}{mistake}")
        if verdict.feedback:
            click.echo(labelled("    ", verdict.feedback, line_width()))
    click.echo(bold(f"Score: {result.score:.0%}"))
