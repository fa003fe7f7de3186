"""A course's banks: the list, one bank at a glance, and publishing."""

from flask import Response, request, url_for

from quizgen.banks import toml_text
from quizgen.banks.outline import Outline, has_comments, read_outline
from quizgen.course.access import Right
from quizgen.course.banking import bank_editing, banks, publishing
from quizgen.course.banking.publishing import WouldExpose
from quizgen.course.errors import Closed, Invalid
from quizgen.errors import BadBank, QuizgenError, quoted
from quizgen.store import publications
from quizgen.store.publications import Kind
from quizgen.store.staff import Staff

from ..context import current_site
from ..pages.visitor import done
from . import bank_forms
from .bank_fields import blamed
from .desk import course_blueprint, staff_route, teach_page

blueprint = course_blueprint("banks")


@staff_route(blueprint, "GET /banks", Right.RUN)
def index(member: Staff) -> Response:
    return _index(member)


@staff_route(blueprint, "POST /banks", Right.RUN)
def create(member: Staff) -> Response:
    try:
        entry = bank_editing.create(current_site(), member, _titled(request.form["title"]))
    except BadBank as error:
        return _index(member, blamed(error, request.form))
    except (Invalid, Closed) as error:
        return _index(member, error)
    return done("Now choose its questions.", url_for(".show", bank_id=entry.id))


@staff_route(blueprint, "GET /banks/<bank_id>", Right.RUN)
def show(member: Staff, bank_id: str) -> Response:
    site = current_site()
    entry, is_published, bank, problem = banks.find(site, member, bank_id)
    # A faulty file may not even be TOML, but a course's own always is.
    outline = read_outline(entry.toml) if bank or entry.origin == "course" else {"pool": []}
    is_exposed = is_published and entry.origin != "built-in"
    return teach_page(
        "bank.html",
        member,
        entry=entry,
        bank=bank,
        problem=problem,
        is_published=is_published,
        outline=outline,
        notes=[*map(_notes, outline["pool"])],
        has_comments=entry.origin == "course" and has_comments(entry.toml),
        outdated=banks.set_from_earlier(site, member.course_id, entry),
        covered=banks.covered(site, bank) if bank else {},
        at_risk=publishing.at_risk(site, member.course_id, bank) if bank and is_exposed else [],
    )


@staff_route(blueprint, "POST /banks/<bank_id>/outcomes", Right.RUN)
def add_outcome(member: Staff, bank_id: str) -> Response:
    site, topic = current_site(), request.form.get("topic")
    if topic:
        outcomes = banks.gaps(site, banks.find(site, member, bank_id).sound(), topic)
    else:
        outcomes = [request.form["outcome"]]
    pools = [{"outcomes": [each]} for each in outcomes]
    bank_editing.edit(site, member, bank_id, None, lambda bank: bank["pool"].extend(pools))
    notice = f"Every paper now tests {'all of that topic' if topic else 'that outcome'}."
    return done(notice, url_for(".show", bank_id=bank_id, added=outcomes[:1], _anchor="coverage"))


@staff_route(blueprint, "POST /banks/<bank_id>/copy", Right.RUN)
def copy(member: Staff, bank_id: str) -> Response:
    entry = bank_editing.copy(current_site(), member, bank_id)
    return done("This copy is yours to change.", url_for(".show", bank_id=entry.id))


@staff_route(blueprint, "POST /banks/<bank_id>/delete", Right.RUN)
def delete(member: Staff, bank_id: str) -> Response:
    bank_editing.delete(current_site(), member, bank_id)
    return done(f"The bank {quoted(bank_id)} is deleted.", url_for(".index"))


@staff_route(blueprint, "POST /banks/<bank_id>/publication", Right.RUN)
def publish_bank(member: Staff, bank_id: str) -> Response:
    return _publish(member, "bank", bank_id, url_for(".show", bank_id=bank_id))


@staff_route(blueprint, "POST /lessons/<name>/publication", Right.RUN)
def publish_lesson(member: Staff, name: str) -> Response:
    try:
        return _publish(member, "lesson", name, url_for(".index"))
    except Invalid as error:
        return _index(member, error)


def _titled(title: str) -> str:
    """The TOML of a bank with no pools yet."""
    if not (title := " ".join(title.split())):
        raise Invalid("A bank needs a title.", "title")
    return toml_text.write({"title": title})


def _publish(member: Staff, kind: Kind, name: str, back: str) -> Response:
    if "withdraw" in request.form:
        publishing.withdraw(current_site(), member, kind, name)
        return done(f"Students no longer see this {kind}.", back)
    try:
        publishing.publish(current_site(), member, kind, name, "despite_exams" in request.form)
    except WouldExpose as warning:
        return teach_page("bank-exposing.html", member, 409, warning=warning, back=back)
    return done(f"This course's students can now practise with this {kind}.", back)


def _index(member: Staff, error: QuizgenError | None = None) -> Response:
    site = current_site()
    published = publications.names(site.database, member.course_id, "lesson")
    lessons = [
        (
            name,
            name in published,
            publishing.lesson_problem(site, name) if name in published else "",
        )
        for name in site.laboratory.shelf.own_names()
    ]
    listing, status = list(banks.listing(site, member)), 422 if error else 200
    return teach_page("banks.html", member, status, listing=listing, lessons=lessons, error=error)


def _notes(pool: Outline) -> list[str]:
    """What a pool sets, in a few words each."""
    notes, form = [], bank_forms.pool_form(pool, ())
    for box, text in form.items():
        match box.split("."):
            case "pins", name:
                notes.append(f"{name} = {text}")
            case "draw", name:
                notes.append(f"{name} from {text}")
            case "parts", name, "omit" if text == "true":
                notes.append(f"without part {name}")
            case "parts", name, "weight":
                notes.append(f"part {name} weighs {text}")
            case "parts", name, "abs" | "rel" | "places":
                notes.append(f"own tolerance for {name}")
            case "tolerance", _:
                notes.append("own tolerance")
            case ["evaluated"]:
                notes.append("worked-out answers" if text == "true" else "arithmetic allowed")
            case ["follow_through"]:
                notes.append("follow-through" if text == "true" else "no follow-through")
    return list(dict.fromkeys(notes))
