"""`quizgen list`: the catalogue."""

from collections.abc import Collection, Sequence
from itertools import groupby
from pathlib import Path

import click

from quizgen.authoring.template import Template
from quizgen.catalog import Catalog
from quizgen.cli import warn
from quizgen.cli.options import content_option, json_option
from quizgen.cli.output import bold, print_json
from quizgen.errors import quoted, suggest
from quizgen.outcomes import OUTCOMES, TOPICS


@click.command("list")
@click.argument("words", nargs=-1)
@click.option("--topic", help="Only this topic: the part of an id before the dot.")
@click.option("--outcome", help="Only templates that assess this learning outcome.")
@content_option
@json_option
def command(
    words: Sequence[str],
    topic: str | None,
    outcome: str | None,
    content: Path | None,
    as_json: bool,
) -> None:
    """List the templates.

    With WORDS, only those that have them all in their id, title, topic or outcomes. The JSON also
    gives each template's outcomes, and the parameters that --set can pin.

    \b
    Examples:
      quizgen list
      quizgen list lstm
      quizgen list --topic cnn --json
    """
    catalog = Catalog(content)
    templates = catalog.templates()
    for problem in catalog.problems():
        warn(problem)
    _require_known("topic", topic, {*TOPICS, *(each.topic for each in templates)})
    _require_known("outcome", outcome, {*OUTCOMES, *(o for t in templates for o in t.outcomes)})
    found = [
        template
        for template in templates
        if topic in (None, template.topic)
        and outcome in (None, *template.outcomes)
        and _mentions(template, words)
    ]
    if as_json:
        print_json([template.describe() for template in found])
    elif found:
        click.echo(_by_topic(found))
    else:
        click.echo("No template matches.", err=True)


def _require_known(what: str, name: str | None, known: Collection[str]) -> None:
    if name is not None and name not in known:
        raise click.UsageError(f"There is no {what} {quoted(name)}. {suggest(name, sorted(known))}")


def _mentions(template: Template, words: Sequence[str]) -> bool:
    outcomes = [f"{each} {OUTCOMES.get(each, '')}" for each in template.outcomes]
    text = " ".join([template.id, template.title, TOPICS.get(template.topic, ""), *outcomes])
    return all(word.casefold() in text.casefold() for word in words)


def _by_topic(templates: Sequence[Template]) -> str:
    id_width = max(len(template.id) for template in templates)
    return "\n\n".join(
        "\n".join(
            [bold(TOPICS.get(topic, topic))]
            + [f"  {template.id:{id_width}}  {template.title}" for template in members]
        )
        for topic, members in groupby(templates, lambda template: template.topic)
    )
