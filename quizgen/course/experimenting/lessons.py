"""Taking a lesson: what a student may do, and when. What needs a run may raise `Pending`."""

import json
from collections import Counter
from collections.abc import Mapping
from typing import Any

from quizgen.authoring.stream import Stream
from quizgen.course.errors import Closed, Invalid, NotFound
from quizgen.course.experimenting.notebooks import Call, Notebook, notebook
from quizgen.course.lti import reporting
from quizgen.errors import TemplateError
from quizgen.lessons.lesson import GATE_SIZE, Settings, Variation

MOST_TAKEAWAY_CHARACTERS = 400

_TOO_EARLY = {
    "try": "Make your prediction first.",
    "compare": "First watch, to their end, the runs that the comparison needs.",
    "gate": "Compare your prediction with what happened first.",
    "takeaway": "Pass the gate first.",
}


def require(book: Notebook, stage: str) -> None:
    if not book.has_reached(stage):
        raise Closed(_TOO_EARLY[stage])


def predict(book: Notebook, label: str) -> None:
    options = book.lesson.prediction.observation.options
    _require_option(label, options)
    if not book.write("prediction", {"label": label, "text": options[label]}):
        raise Closed("Your prediction is made, and cannot be changed.")


def run(book: Notebook, selected: Settings, call_id: str = "") -> str:
    """JSON for the player: of the gate's variant if one is named, or else of the selected run."""
    return book.site.laboratory.run(book.name, book.seed, _allowed(book, selected, call_id))


def finish_watching(book: Notebook, selected: Settings, call_id: str = "") -> None:
    settings = _allowed(book, selected, call_id)
    book.write("run", settings, json.dumps(settings, sort_keys=True), overwrite=True)


def show_hint(book: Notebook) -> None:
    rung = next((rung for rung in book.rungs if rung.state != "shown"), None)
    if rung is None or rung.state == "locked":
        raise Closed("No further hint is open.")
    book.write("hint", None, rung.name)


def compare(book: Notebook) -> None:
    require(book, "compare")
    observation, runs, describe = book.lesson.prediction
    findings = book.site.laboratory.findings(book.name, book.seed, runs)
    label = findings[0][observation.finding]
    outcome = observation.options.get(label, "Too close to call")
    book.write("comparison", {"label": label, "text": outcome, "account": describe(*findings)})


def open_gate(book: Notebook) -> None:
    """Issue variants that the student has met least, with keys measured from their own runs."""
    require(book, "gate")
    if not book.needs_round:
        raise Closed("The gate has no new variants for you now.")
    number = len(book.rounds) + 1
    met = Counter(call.text for calls in book.rounds for call in calls)
    shuffled = Stream(book.sign("gate", number)).shuffled(book.lesson.gate)
    pool = sorted(shuffled, key=lambda variation: met[variation.text])
    issued: list[dict[str, Any]] = []
    while missing := GATE_SIZE - len(issued):
        batch, pool = pool[:missing], pool[missing:]
        if not batch:
            raise TemplateError(f"Too few of the gate's runs in {book.name} end as it expects.")
        findings = book.site.laboratory.findings(book.name, book.seed, [v.settings for v in batch])
        for variation, found in zip(batch, findings, strict=True):
            if (key := found[variation.observation.finding]) == variation.expected:
                issued.append(_issued(variation, key))
    book.write("gate", issued, str(number))


def call(book: Notebook, call_id: str, label: str) -> None:
    _require_option(label, _call(book, call_id).options)
    database, student = book.site.database, book.student
    with database.transaction():
        if not book.write("call", label, call_id):
            raise Closed("You have called this variant, and a call cannot be changed.")
        if notebook(book.site, student, book.name).has_passed:
            reporting.achieved(database, student.course_id, student.id, book.name)


def save_takeaway(book: Notebook, text: str) -> None:
    require(book, "takeaway")
    line = " ".join(text.split())
    if not 0 < len(line) <= MOST_TAKEAWAY_CHARACTERS or "\0" in line:
        raise Invalid(f"Write a takeaway of 1 to {MOST_TAKEAWAY_CHARACTERS} characters.")
    book.write("takeaway", line, overwrite=True)


def _allowed(book: Notebook, selected: Settings, call_id: str) -> Settings:
    """The one rule about which runs a student may have."""
    require(book, "try")
    if call_id:
        if (settings := _call(book, call_id).settings) is None:
            raise Closed("Call this variant before you run it.")
        return settings
    if not book.lesson.offers(selected):
        raise NotFound("This lesson has no such run.")
    return selected


def _call(book: Notebook, call_id: str) -> Call:
    for calls in book.rounds:
        for each in calls:
            if each.id == call_id:
                return each
    raise NotFound("Your gate has no such variant.")


def _issued(variation: Variation, key: str) -> dict[str, Any]:
    text, settings, (_, prompt, options), _, why = variation
    asked = {"text": text, "prompt": prompt, "options": dict(options)}
    return {**asked, "key": key, "why": why, "settings": dict(settings)}


def _require_option(label: str, options: Mapping[str, str]) -> None:
    if label not in options:
        raise Invalid("Choose one of the options first.")
