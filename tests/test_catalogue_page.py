"""docs/catalogue.md is written from the templates. Run this file to write it again."""

from itertools import groupby
from pathlib import Path

import quizgen
from quizgen.outcomes import OUTCOMES, TOPICS

PAGE = Path(__file__).parents[1] / "docs" / "catalogue.md"
INTRODUCTION = """\
# The catalogue

<!-- Generated from the templates by `python tests/test_catalogue_page.py`. -->

There are {count} built-in templates. `quizgen show ID` draws one. `quizgen list --json` says
what each parameter is drawn from and what it may be pinned to. `quizgen list` also filters by
`--topic`, `--outcome` and words.
"""


def page():
    templates = quizgen.Catalog().templates()
    by_topic = {topic: list(group) for topic, group in groupby(templates, lambda t: t.topic)}
    lines = [INTRODUCTION.format(count=len(templates)), "## By topic"]
    for topic, title in TOPICS.items():
        lines += ["", f"### {title}", "", "| Template | Asks about | Parameters |", "|---|---|---|"]
        lines += [f"| `{t.id}` | {t.title} | {', '.join(t.parameters)} |" for t in by_topic[topic]]
    lines += [
        "",
        "## By learning outcome",
        "",
        "| Outcome | A student can | Templates |",
        "|---|---|---|",
    ]
    for outcome, wording in OUTCOMES.items():
        ids = ", ".join(f"`{t.id}`" for t in templates if outcome in t.outcomes)
        lines.append(f"| `{outcome}` | {wording} | {ids} |")
    return "\n".join(lines) + "\n"


def test_the_page_is_current():
    assert PAGE.read_text(encoding="utf-8") == page(), "Run: python tests/test_catalogue_page.py"


def test_every_outcome_has_a_template():
    templates = quizgen.Catalog().templates()
    assert {outcome for template in templates for outcome in template.outcomes} == OUTCOMES.keys()
    assert {template.topic for template in templates} == TOPICS.keys()


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
