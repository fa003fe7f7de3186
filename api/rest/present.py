"""Variants and verdicts as REST shows them, with HTML beside the Markdown."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from flask import url_for

from quizgen.course.assessing import judging
from quizgen.course.site import Site
from quizgen.render.html import drawn_figures, illustrated, to_html, to_inline_html
from quizgen.store import assessments, people, sittings
from quizgen.store.announcements import Announcement
from quizgen.store.sittings import Sitting
from quizgen.store.submissions import Submission
from quizgen.store.variants import Issued
from quizgen.variant import Variant

_announcement_html = lru_cache(maxsize=256)(to_html)


def question(variant: Variant) -> dict[str, Any]:
    view = variant.student_view()
    for part in view["parts"]:
        part["html"] = to_inline_html(part["prompt"])
        for option in part.get("options", ()):
            option["html"] = to_inline_html(option["text"])
    svgs = drawn_figures(view)
    figures = [{"alt": f["alt"], "svg": svg} for f, svg in zip(view["figures"], svgs, strict=True)]
    return {**view, "html": illustrated(view["text"], svgs), "figures": figures}


def issued_question(site: Site, issued: Issued, shown: Mapping[str, Any]) -> dict[str, Any]:
    """Add to `shown`, which `question` made, what is known once the variant is stored."""
    return {
        "id": issued.id,
        "learner": issued.learner,
        "max_attempts": issued.max_attempts,
        "closed": issued.closed_at is not None,
        "created_at": issued.created_at,
        **shown,
        "attachments": [
            {
                "name": name,
                "media_type": media_type,
                "url": site.public_url
                + url_for("variants.download_attachment", variant_id=issued.id, name=name),
            }
            for name, _, media_type in issued.variant.attachments
        ],
    }


def variant(site: Site, issued: Issued) -> dict[str, Any]:
    """One that is stored. On a paper, it is shown as it is now marked."""
    shown = issued.variant
    if issued.sitting_id:
        sat = sittings.get(site.database, issued.sitting_id)
        shown = judging.corrected(assessments.get(site.database, sat.assessment_id), shown)
        issued = issued._replace(learner=issued.learner or learner(site, sat))
    return issued_question(site, issued, question(shown))


def learner(site: Site, sitting: Sitting) -> str:
    person = people.find(site.database, sitting.course_id, sitting.learner_id)
    assert person is not None
    return person.label


def announcement(told: Announcement) -> dict[str, Any]:
    return {**told._asdict(), "html": _announcement_html(told.text)}


def verdicts(parts: Mapping[str, Mapping[str, Any]]) -> dict[str, Any]:
    return {
        name: {**part, "feedback_html": to_inline_html(part["feedback"])}
        for name, part in parts.items()
    }


def submission(issued: Issued, graded: Submission) -> dict[str, Any]:
    return {
        "id": f"{issued.id}-{graded.attempt}",
        **graded._asdict(),
        "attempts_left": issued.max_attempts and issued.max_attempts - graded.attempt,
        "parts": verdicts(graded.parts),
    }
