"""Carries one corrected fixed question from the course's bank into an assessment's copy of it."""

from quizgen.banks import Bank, toml_text
from quizgen.banks.outline import Outline, read_outline
from quizgen.banks.reading import read_bank
from quizgen.course.banking import banks
from quizgen.course.errors import Invalid
from quizgen.course.site import Site
from quizgen.errors import BadBank, UnknownBank
from quizgen.store.assessments import Assessment


def corrected(site: Site, assessment: Assessment, copy: Bank, template: str) -> Bank:
    """Whatever else has changed in the bank stays out. A template leaves the copy as it is."""
    outline = read_outline(copy.toml)
    ours = _questions(outline)
    if template not in ours:
        return copy
    try:
        theirs = _questions(read_outline(banks.load(site, assessment.course_id, copy.id).toml))
    except (BadBank, UnknownBank) as error:
        raise Invalid(str(error), "template") from None
    # Decimal("12.0") equals 12, and is marked differently.
    if toml_text.write(new := _counterpart(ours, theirs, template)) == toml_text.write(
        ours[template]
    ):
        return copy
    ours[template].clear()
    ours[template].update(new)
    return read_bank(copy.id, toml_text.write(outline), f"The bank {copy.id}", site.catalog)


def _questions(outline: Outline) -> dict[str, Outline]:
    return {
        f"own.pool-{number}-question-{place}": question
        for number, pool in enumerate(outline["pool"], 1)
        for place, question in enumerate(pool.get("question", ()), 1)
    }


def _counterpart(ours: dict[str, Outline], theirs: dict[str, Outline], name: str) -> Outline:
    """The one with its words, wherever that has moved; or else a new one in its place."""
    same = {n: each for n, each in theirs.items() if _words(each) == _words(ours[name])}
    if name in same or len(same) == 1:
        return same.get(name) or same.popitem()[1]
    if name in theirs and _words(theirs[name]) not in map(_words, ours.values()):
        return theirs[name]
    raise Invalid(
        "This question is no longer in the bank. Put it back with its old wording and the right "
        "answer, or accept another answer.",
        "template",
    )


def _words(question: Outline) -> tuple[str, set[str]]:
    return str(question["text"]).strip(), {*map(str, question.get("options", ()))}
